// How the work is done never changes a bit of the result.
#include "random_worlds.hpp"

#include <cfenv>
#include <thread>

namespace carom::test {
namespace {

// Enough bodies for the work to be shared out, and enough steps for them to pile up.
constexpr int pile_size = repeats(700, 540);
constexpr int pile_steps = repeats(150, 70);

Record play_pile(const WorldDef& def) {
    World world = strict_world(def);
    add_busy_scene(world, pile_size, reports_all);
    return record_steps(world, pile_steps);
}

const Record& reference_pile() {
    static const Record record = play_pile({});
    return record;
}

class BackwardJobs : public JobSystem {
  public:
    void run(int count, Job job, void* context) override {
        ++batches;
        for (int i = count - 1; i >= 0; --i) {
            job(context, i);
        }
    }

    int batches = 0;
};

class ThreadPerJob : public JobSystem {
  public:
    void run(int count, Job job, void* context) override {
        std::vector<std::thread> threads;
        threads.reserve(static_cast<std::size_t>(count));
        for (int i = 0; i < count; ++i) {
            threads.emplace_back(job, context, i);
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    }
};

TEST(Determinism, EveryVectorWidthGivesTheSameBits) {
    for (const Simd simd : supported_simd()) {
        EXPECT_EQ(World({.simd = simd}).statistics().simd, simd);
        EXPECT_EQ(play_pile({.simd = simd}), reference_pile()) << to_string(simd);
    }
}

// Lanes without a stop have one that is very far away, which a long enough lever can reach.
TEST(Determinism, AJointWithoutStopsIgnoresThoseOfTheNextLane) {
    const auto play = [](Simd simd) {
        World world({.gravity = {}, .simd = simd});
        world.set_error_handler([](const Error&) {});
        world.create_joint({}, world.create_body(), SliderJoint{.min = -1, .max = 1});
        const BodyId rail = world.create_body({.position = {1e4F, 0}, .mass = 1, .inertia = 1e-4F});
        const BodyId rider = world.create_body({.mass = 1, .inertia = 1e6F});
        world.create_joint(rail, rider, SliderJoint{.anchor_b = {1, 1}, .axis = {1, 2}});
        run(world, 3);
        return world.state_hash();
    };
    EXPECT_EQ(play(Simd::automatic), play(Simd::scalar));
}

// Each plank has more contacts than there are colours: one with the ground, and the other with boxes.
TEST(Determinism, CrowdedContactsWithTheGroundAndWithBodiesKeepTheirOwnStiffness) {
    const auto play = [](Simd simd) {
        World world = strict_world({.simd = simd});
        for (int i = -20; i < 20; ++i) {
            add_static(world, {real(i) + 0.5F, -0.5F}, Box{1, 1});
            add(world, {.position = {real(i) + 0.5F, 6.4F}}, Box{0.8F, 0.8F});
        }
        add(world, {.position = {0, 0.5F}}, Box{38, 1});
        add(world, {.position = {0, 5.5F}}, Box{40, 1});
        return record_steps(world, 80);
    };
    for (const Simd simd : supported_simd()) {
        EXPECT_EQ(play(simd), play(Simd::scalar)) << to_string(simd);
    }
}

TEST(Determinism, EveryThreadCountGivesTheSameBits) {
    for (const int threads : {2, 3, 8}) {
        EXPECT_EQ(play_pile({.threads = threads, .adaptive_threads = false}), reference_pile()) << threads;
    }
}

TEST(Determinism, ASerialJobSystemGivesTheSameBits) {
    BackwardJobs jobs;
    EXPECT_EQ(play_pile({.threads = 4, .job_system = &jobs, .adaptive_threads = false}), reference_pile());
    EXPECT_GT(jobs.batches, pile_steps / 2);
}

TEST(Determinism, ThreadsThatComeAndGoGiveTheSameBits) {
    EXPECT_EQ(play_pile({.threads = 2, .adaptive_threads = true}), reference_pile());
}

TEST(Determinism, AGamesOwnThreadsGiveTheSameBits) {
    ThreadPerJob jobs;
    EXPECT_EQ(play_pile({.threads = 3, .job_system = &jobs, .adaptive_threads = false}), reference_pile());
}

TEST(Determinism, WidthAndThreadsMayChangeBetweenSteps) {
    World world = strict_world();
    add_busy_scene(world, pile_size, reports_all);
    Dice dice(2);
    Record record;
    for (int i = 0; i < pile_steps; ++i) {
        if (i % 10 == 0) {
            world.set_def(
                {.threads = 1 + dice.below(3), .adaptive_threads = false, .simd = dice.pick(supported_simd())});
        }
        world.step(dt);
        record.add_step(world);
    }
    EXPECT_EQ(record, reference_pile());
}

TEST(Determinism, WorldsOnDifferentThreadsShareNothing) {
    Record other;
    std::thread thread([&] { other = play_pile({}); });
    EXPECT_EQ(play_pile({}), reference_pile());
    thread.join();
    EXPECT_EQ(other, reference_pile());
}

/// All its arguments are exact, so that only the library's own arithmetic can round.
Record make_every_sort_of_call() {
    World world = strict_world();
    Record record;
    add_floor(world);
    const BodyId box = add(world, {.position = {0, 2}, .angle = 0.3F}, Box{0.7F, 0.3F}, {.angle = 0.1F});
    const BodyId dart =
        add(world, {.position = {1.1F, 2.3F}, .angle = 7}, Polygon{{{0, 0}, {0.7F, 0.1F}, {0.3F, 0.3F}, {0.1F, 0.9F}}});
    world.create_joint(box, dart, SpringJoint{.anchor_a = {0.1F, 0.1F}, .stiffness = 3});
    world.teleport(dart, {1.3F, 2.1F}, 6.9F);
    Character walker = create_character(world, Capsule{{0, -0.3F}, {0, 0.3F}, 0.3F}, {-3, 0.7F});
    Runner runner;
    for (int i = 0; i < 60; ++i) {
        world.apply_impulse(box, {0.001F, 0.003F}, Vec2{0.1F, 2.1F});
        world.apply_force(dart, {0.1F, 0.3F}, Vec2{0.1F, 2.1F});
        runner.advance(world, 0.021);
        walker.velocity = {0.7F, -1.1F};
        move_character(world, walker, dt);
        Snapshot saved;
        world.snapshot(saved);
        world.restore(*Snapshot::decode(saved.encode()));

        record.add_step(world);
        record.add(walker.position);
        record.add(Vec2{world.angle(dart), world.transform(dart).rotation.angle()});
        record.add(lerp(world.transform(box), world.transform(dart), runner.blend()).position);
        record.add(world.velocity_at(box, {0.1F, 0.7F}));
        record.add(world.bounds(shape_of(world, dart)).max);
        record.add(world.cast_ray({0.1F, 9}, {0.3F, -1})->point);
        record.add(world.cast_shape(Circle{0.3F}, {{1.1F, 9}}, {0.1F, -11})->point);
        record.add(world.closest_points(shape_of(world, box), shape_of(world, dart))->point_a);
        for (const Contact& contact : world.contacts()) {
            record.add(contact);
        }
    }
    return record;
}

TEST(Determinism, TheCallersRoundingModeChangesNoCall) {
    const Record wanted = make_every_sort_of_call();
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        ASSERT_EQ(std::fesetround(mode), 0);
        const Record record = make_every_sort_of_call();
        const int mode_after = std::fegetround();
        std::fesetround(FE_TONEAREST);
        EXPECT_EQ(mode_after, mode);
        EXPECT_EQ(record, wanted) << mode;
    }
}

TEST(Determinism, ListeningNeverChangesTheMotion) {
    World quiet = strict_world();
    World heard = strict_world();
    add_busy_scene(quiet, 150);
    add_busy_scene(heard, 150, reports_all);
    int calls = 0;
    const ContactListener listener{.begin = [&](const Contact&) { return ++calls > 0; },
                                   .pre_solve = [&](Contact&) { return ++calls > 0; },
                                   .post_solve = [&](const Contact&) { ++calls; },
                                   .separate = [&](const Contact&) { ++calls; }};
    heard.listen(scope::AllContacts{}, listener);
    for (int i = 0; i < repeats(300, 100); ++i) {
        if (i % 40 == 20) {
            heard.listen(scope::Tags{0, i % 3}, listener);
        }
        quiet.step(dt);
        heard.step(dt);
        ASSERT_EQ(heard.state_hash(), quiet.state_hash()) << i << ": " << first_difference(heard, quiet)->message;
    }
    EXPECT_GT(calls, 1000);
}

TEST(Determinism, ReadingNeverChangesTheMotion) {
    World quiet = strict_world();
    World watched = strict_world();
    add_busy_scene(quiet, 100, reports_all);
    add_busy_scene(watched, 100, reports_all);
    Snapshot snapshot;
    for (int i = 0; i < 90; ++i) {
        EXPECT_TRUE(watched.cast_ray({0.1F, 50}, {0.1F, -5}).has_value());
        EXPECT_LE(watched.contacts().size(), watched.statistics().pairs);
        watched.snapshot(snapshot);
        ASSERT_EQ(record_steps(watched, 1), record_steps(quiet, 1)) << i;
    }
}

}  // namespace
}  // namespace carom::test
