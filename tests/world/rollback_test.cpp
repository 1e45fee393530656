// Snapshots in memory: after a restore, the same calls give the same bits, ids and events.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

/// A pusher shoves crates while bullets, joints and listeners' victims come and go. All that it does in a step
/// depends on the world and the step's number alone, as a game's logic must under rollback.
class Game {
  public:
    explicit Game(int threads = 1) : world(strict_world({.threads = threads, .adaptive_threads = false})) {
        add_playground(world);
        pusher_ = add(world, {.type = BodyType::kinematic, .position = {-14, 0.8F}}, Box{0.5F, 1.5F});
        for (int i = 0; i < 20; ++i) {
            add(world, {.position = {static_cast<float>(i) - 12, 0.4F}, .tag = crate}, Box{0.8F, 0.8F},
                {.filter = reports_all});
        }
        const auto strike = [this](const Contact& contact) {
            record_.add(contact);
            return contact.b.body.index % 3 != 0 && world.destroy(contact.a.body);
        };
        world.listen(scope::Tags{bullet, crate}, {.begin = strike, .separate = [this](auto& c) { record_.add(c); }});
    }

    /// Returns all that happened.
    Record step() {
        record_ = {};
        Dice dice(world.step_count());
        world.set_velocity(pusher_, {world.step_count() % 300 < 150 ? 2.0F : -2.0F, 0});
        if (dice.one_in(3)) {
            const BodyDef def{
                .position = {dice.between(-12, 12), 9}, .velocity = dice.vector(70), .bullet = true, .tag = bullet};
            record_.add(add(world, def, Circle{0.1F}, {.restitution = 0.5F}));
        }
        const BodyId body = dice.pick(world.bodies());
        if (world.tag(body) == bullet) {
            world.destroy(body);
        } else if (world.tag(body) == crate && dice.one_in(3)) {
            tamper(body, dice);
        }
        world.step(dt);
        record_.add_step(world);
        return record_;
    }

    World world;

  private:
    static constexpr Tag crate = 1;
    static constexpr Tag bullet = 2;

    void tamper(BodyId body, Dice& dice) {
        const int choice = dice.below(5);
        if (choice == 0) {
            const Joint joint = dice.pick(every_joint(world.position(body)));
            record_.add(world.create_joint({}, body, joint, {.break_force = 60}));
        } else if (choice == 1) {
            world.destroy(dice.pick(world.joints()));
        } else if (choice == 2) {
            world.set_filter(body, {.group = world.next_group(GroupKind::non_colliding), .contact_test = dice.bits()});
        } else if (choice == 3) {
            world.set_geometry(shape_of(world, body), random_convex(dice, 1));
        } else {
            world.apply_force(body, dice.vector(200));
        }
    }

    BodyId pusher_;
    Record record_;
};

TEST(Rollback, GoingBackEightStepsAtEveryStepChangesNothing) {
    constexpr std::size_t depth = 8;
    Game undisturbed;
    Game game;
    std::vector<Record> wanted;
    std::array<Snapshot, depth + 1> ring;
    for (std::size_t now = 0; now < repeats(600, 150); ++now) {
        wanted.push_back(undisturbed.step());
        const std::size_t from = now < depth ? now : now - depth;
        if (from < now) {
            ASSERT_TRUE(game.world.restore(ring.at(from % ring.size())));
        }
        for (std::size_t step = from; step <= now; ++step) {
            game.world.snapshot(ring.at(step % ring.size()));
            ASSERT_EQ(game.step(), wanted[step]) << "step " << step << ", replayed at " << now;
        }
    }
}

TEST(Rollback, AWrongGuessLeavesNoTrace) {
    Game undisturbed;
    Game game(2);
    Snapshot saved;
    Dice dice(9);
    for (int i = 0; i < repeats(200, 60); ++i) {
        game.world.snapshot(saved);
        const BodyId victim = dice.pick(game.world.bodies());
        game.world.teleport(victim, dice.vector(5), 1);
        add_static(game.world, dice.vector(5), Circle{1});
        run(game.world, 1);
        game.world.destroy(victim);
        game.world.set_gravity({3, 3});
        run(game.world, dice.below(3));
        game.world.restore(saved);
        ASSERT_EQ(game.step(), undisturbed.step()) << i;
    }
}

TEST(Rollback, ACopyInAnotherWorldGoesOnExactly) {
    World original = strict_world();
    add_busy_scene(original, 30, reports_all);
    run(original, 110);
    const BodyId marked = add(original, {.name = "marked", .position = {0, 30}, .user_data = 42});
    original.apply_force(marked, {50, 0});
    original.destroy(original.contacts().at(0).b.body);
    Snapshot saved;
    original.snapshot(saved);

    World copy = strict_world(
        {.gravity = {1, 1}, .units_per_meter = 9, .threads = 2, .adaptive_threads = false, .simd = Simd::scalar});
    add_busy_scene(copy, 5);
    ASSERT_TRUE(copy.restore(saved));
    EXPECT_EQ(copy.def().threads, 2);
    EXPECT_FALSE(copy.def().adaptive_threads);
    EXPECT_EQ(copy.bodies(), original.bodies());
    EXPECT_TRUE(copy.def(marked) == original.def(marked));
    EXPECT_EQ(copy.create_body(), original.create_body());
    EXPECT_EQ(record_steps(copy, 180), record_steps(original, 180));
}

TEST(Rollback, APileReplaysExactlyFromOneReusedSnapshot) {
    World world = strict_world();
    add_busy_scene(world, repeats(800, 200));
    Snapshot saved;
    for (int i = 0; i < repeats(120, 40); ++i) {
        world.snapshot(saved);
        const Record first = record_steps(world, 1);
        world.restore(saved);
        ASSERT_EQ(record_steps(world, 1), first) << i;
    }
}

TEST(Rollback, ASnapshotOutlivesItsWorldAndItsCopiesAreIndependent) {
    Snapshot kept;
    Record wanted;
    {
        World world = strict_world();
        add_busy_scene(world, 30);
        run(world, 40);
        Snapshot reused;
        world.snapshot(reused);
        kept = reused;
        wanted = record_steps(world, 40);
        world.set_filter(world.bodies().back(), {.mask = 0});
        world.snapshot(reused);
    }
    World later = strict_world();
    later.restore(kept);
    EXPECT_EQ(record_steps(later, 40), wanted);
}

TEST(Rollback, SleepAndVetoesAreRestored) {
    World world = strict_world();
    add_floor(world);
    const BodyId sleeper = add(world, {.position = {5, 0.5F}});
    run(world, 60);
    const BodyId ghost = add(world, {.position = {0, 0.5F}});
    bool accept = false;
    world.listen(scope::Body{ghost}, {.begin = [&](const Contact&) { return accept; }});
    run(world, 2);
    Snapshot saved;
    world.snapshot(saved);
    accept = true;
    world.set_awake(sleeper, true);
    run(world, 60);
    world.restore(saved);
    EXPECT_FALSE(world.is_awake(sleeper));
    EXPECT_EQ(story(run(world, 60)), "separate");
}

TEST(Rollback, AListenerComesBackWithItsOwner) {
    World world = strict_world();
    add_floor(world);
    const BodyId ball = add(world, {.position = {0, 1}});
    int begins = 0;
    const ListenerId listener =
        world.listen(scope::Body{ball}, {.begin = [&](const Contact&) { return ++begins > 0; }});
    Snapshot saved;
    world.snapshot(saved);
    world.destroy(ball);
    run(world, 5);
    ASSERT_FALSE(world.exists(listener));
    world.restore(saved);
    EXPECT_TRUE(world.exists(listener));
    run(world, 60);
    EXPECT_EQ(begins, 1);
}

TEST(Rollback, AListenerForABodyOfTheAbandonedFutureEnds) {
    World world = strict_world();
    add_floor(world);
    Snapshot saved;
    world.snapshot(saved);
    int begins = 0;
    for (int attempt = 0; attempt < 3; ++attempt) {
        world.restore(saved);
        world.listen(scope::Body{add(world, {.position = {0, 1}})},
                     {.begin = [&](const Contact&) { return ++begins > 0; }});
    }
    run(world, 60);
    EXPECT_EQ(begins, 1);
}

TEST(Rollback, QueriesSeeTheRestoredWorld) {
    World world = strict_world();
    const BodyId wall = add_static(world, {5, 0}, Box{1, 1});
    const BodyId faller = add(world, {});
    Snapshot saved;
    world.snapshot(saved);
    world.destroy(wall);
    run(world, 60);
    EXPECT_TRUE(world.cast_ray_all({-5, 0}, {9, 0}).empty());
    world.restore(saved);
    const std::vector<CastHit> hits = world.cast_ray_all({-5, 0}, {9, 0});
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_EQ(hits[0].body, faller);
    EXPECT_EQ(hits[1].body, wall);
}

TEST(Rollback, TheSmallestDesyncChangesTheHashAndIsNamed) {
    World here = strict_world();
    World there = strict_world();
    BodyId culprit;
    for (World* world : {&here, &there}) {
        add_busy_scene(*world, 10);
        culprit = add(*world, {.name = "culprit", .position = {0, 40}, .velocity = {1, 0}});
    }
    EXPECT_FALSE(first_difference(here, there).has_value());
    there.set_velocity(culprit, {std::nextafter(1.0F, 2.0F), 0});
    EXPECT_NE(here.state_hash(), there.state_hash());
    const Difference difference = first_difference(here, there).value_or(Difference{});
    EXPECT_EQ(difference.body, culprit);
    EXPECT_NE(difference.message.find("culprit"), std::string::npos) << difference.message;
    EXPECT_NE(difference.message.find("velocity"), std::string::npos) << difference.message;
}

TEST(Rollback, ListenersAreRolledBackOnlyOnRequest) {
    for (const bool restore_listeners : {false, true}) {
        World world = strict_world({.restore_listeners = restore_listeners});
        add_floor(world);
        const BodyId ball = add(world, {.position = {0, 1}});
        std::string heard;
        const auto listen = [&](char name) {
            return world.listen(scope::Body{ball},
                                {.begin = [&heard, name](const Contact&) { return heard += name, true; }});
        };
        const ListenerId old = listen('a');
        Snapshot saved;
        world.snapshot(saved);
        world.destroy(old);
        const ListenerId first = listen('b');
        run(world, 5);

        world.restore(saved);
        EXPECT_EQ(world.def().restore_listeners, restore_listeners);
        EXPECT_EQ(listen('c') == first, restore_listeners);
        run(world, 60);
        EXPECT_EQ(heard, restore_listeners ? "ac" : "bc");
    }
}

TEST(Rollback, ABodyThatFallsAsleepAsItEntersASensorBeginsInTheReplayToo) {
    for (int i = 0; i < 20; ++i) {
        World world = strict_world({.gravity = {}});
        add_static(world, {1, 0}, Box{1, 1}, {.filter = reports_all, .sensor = true});
        const float gap = 0.01405F + 1e-4F * static_cast<float>(i);
        const BodyId ball = add(world, {.position = {-gap, 0}, .velocity = {0.03F, 0}}, Circle{0.5F});
        std::string awake;
        while (world.is_awake(ball) && world.step_count() < 100) {
            awake += story(run(world, 1));
        }
        Snapshot saved;
        world.snapshot(saved);
        const std::string first = story(run(world, 2));
        EXPECT_EQ(awake + first, world.position(ball).x > 0 ? "begin" : "") << gap;
        world.listen(scope::Tags{1, 2}, {});
        world.restore(saved);
        EXPECT_EQ(story(run(world, 2)), first) << gap;
    }
}

TEST(Rollback, AListenerWhoseOwnerHadJustGoneEndsInTheReplayToo) {
    for (const bool restores_listeners : {false, true}) {
        World world = strict_world({.restore_listeners = restores_listeners});
        add_floor(world);
        const BodyId box = add(world, {.position = {0, 0.5F}});
        const auto separates = std::make_shared<int>();
        world.listen(scope::Shape{shape_of(world, box)}, {.separate = [separates](const Contact&) { ++*separates; }});
        run(world, 2);
        Snapshot saved;
        world.snapshot(saved);
        world.destroy(box);
        world.snapshot(saved);
        run(world, 1);
        world.restore(saved);
        run(world, 1);
        EXPECT_EQ(*separates, 2);
        saved = {};
        EXPECT_EQ(separates.use_count(), 1) << "the world has let the listener go";
    }
}

}  // namespace
}  // namespace carom::test
