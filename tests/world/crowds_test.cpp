// Many of one thing at once: contacts on a body, sleeping touches, bullets, tiles under a slab.
#include "support.hpp"

#include <carom/snapshot.hpp>

#include <random>

namespace carom::test {
namespace {

TEST(Crowds, BodiesInOneSpotGiveTheSameBitsAtEveryWidth) {
    const auto play = [](Simd simd) {
        World world = strict_world({.simd = simd});
        add_floor(world);
        for (int i = 0; i < 160; ++i) {
            const Vec2 position{10 * real(i % 2) + 0.001F * real(i), 0.3F};
            i % 3 == 0 ? add(world, {.position = position}) : add(world, {.position = position}, Circle{0.3F});
        }
        run(world, 10);
        EXPECT_TRUE(is_valid(world));
        return world.state_hash();
    };
    const std::uint64_t scalar = play(Simd::scalar);
    for (const Simd simd : supported_simd()) {
        EXPECT_EQ(play(simd), scalar) << to_string(simd);
    }
}

TEST(Crowds, AStepWithTooManyPairsIsRefusedAndLosesNothing) {
    World world({.threads = 2});
    std::vector<Error> errors;
    world.set_error_handler([&](const Error& error) { errors.push_back(error); });
    World twin = strict_world();
    for (World* each : {&world, &twin}) {
        add_floor(*each);
        add(*each, {.position = {50, 0.6F}});
        run(*each, 5);
    }
    std::vector<BodyId> crowd;
    for (int i = 0; i < 3000; ++i) {  // 4.5 million pairs.
        crowd.push_back(add(world, {.position = {0, 10}}, Circle{0.25F}));
    }
    const std::uint64_t before = world.state_hash();
    EXPECT_FALSE(world.step(dt));
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_EQ(errors[0].code, ErrorCode::limit_reached);
    EXPECT_TRUE(errors[0].message.starts_with("step: too many shapes overlap"));
    EXPECT_EQ(world.state_hash(), before);
    EXPECT_EQ(world.step_count(), 5U);

    for (const BodyId body : crowd) {
        world.destroy(body);
    }
    run(world, 30);
    run(twin, 30);
    EXPECT_TRUE(is_valid(world));
    EXPECT_EQ(world.state_hash(), twin.state_hash());
}

// A restore makes the next step look at every touch, so a world that restores itself all the time is the reference.
TEST(Crowds, SleepingTouchesTellTheSameStoryAsIfAllWereLookedAt) {
    const auto play = [](unsigned seed, bool restoring) {
        std::mt19937 random(seed);
        World world = strict_world({.report_when = ReportWhen::colliding});
        std::vector<BodyId> bodies;
        const auto any_body = [&] { return bodies[random() % bodies.size()]; };
        std::string log;
        const auto note = [&](char kind, const Contact& contact) {
            log += kind + std::to_string(contact.a.shape.index) + "," + std::to_string(contact.b.shape.index);
            if (const BodyId body = any_body(); random() % 200 == 0 && world.exists(body)) {
                random() % 4 == 0 ? world.destroy(body) : world.set_awake(body, true);
            }
            return random() % 50 != 0;
        };
        world.listen(scope::AllContacts{}, {.begin = [&](const Contact& contact) { return note('b', contact); },
                                            .pre_solve = [&](Contact& contact) { return note('p', contact); },
                                            .post_solve = [&](const Contact& contact) { note('q', contact); },
                                            .separate = [&](const Contact& contact) { note('s', contact); }});
        add_floor(world);
        add_static(world, {10, 0}, Box{10, 1}, {.sensor = true});
        for (int i = 0; i < 40; ++i) {
            bodies.push_back(add(world, {.position = {3 * real(i / 2), 0.5F + real(i % 2)}}));
        }
        Snapshot saved;
        std::size_t fewest_awake = bodies.size();
        for (int step = 0; step < 400; ++step) {
            if (const BodyId body = any_body(); step % 25 == 24 && world.exists(body)) {
                const Vec2 above = world.position(body) + Vec2{0, 3};
                random() % 3 == 0
                    ? world.destroy(body)
                    : static_cast<bool>(
                          add(world, {.position = above, .velocity = {0, -90}, .bullet = true}, Circle{0.1F}));
            }
            if (restoring) {
                world.snapshot(saved);
                world.restore(saved);
            }
            log += story(run(world, 1)) + "\n";
            fewest_awake = std::min(fewest_awake, world.statistics().awake_bodies);
        }
        EXPECT_TRUE(is_valid(world));
        EXPECT_LT(fewest_awake, 30U);
        return log;
    };
    for (unsigned seed = 0; seed < 5; ++seed) {
        EXPECT_TRUE(play(seed, false) == play(seed, true)) << seed;
    }
}

// Few sweeps scan the paths and many build a tree of them.
TEST(Crowds, EveryShotCrossesItsSensorAndStrikesItsTarget) {
    for (const int shots : {1, 20, 400}) {
        World world = strict_world(weightless);
        std::vector<BodyId> targets;
        for (int i = 0; i < shots; ++i) {
            const Categories own = Categories{2} << static_cast<unsigned>(i % 60);
            const Vec2 row{0, 2 * real(i)};
            add(world, {.type = BodyType::kinematic, .position = row + Vec2{2, 0}, .velocity = {0, 0.1F}}, Box{0.1F, 1},
                {.filter = {.category = own, .contact_test = own}, .sensor = true});
            targets.push_back(add(world, {.position = row + Vec2{4, 0}}, Box{0.1F, 1}, {.filter = {.mask = own}}));
            add(world, {.position = row, .velocity = {300, 0}, .bullet = i % 2 == 0}, Circle{0.1F},
                {.filter = {.category = own}});
        }
        EXPECT_EQ(count(run(world, 1), EventType::begin), shots);
        for (std::size_t i = 0; i < targets.size(); ++i) {
            EXPECT_EQ(world.velocity(targets[i]).x > 1, i % 2 == 0) << i << " of " << shots;
        }
    }
}

TEST(Crowds, ASlabSlidesOverAnyNumberOfTiles) {
    for (const int length : {10, 60, 300}) {
        World world = strict_world();
        const BodyId level = world.create_body({.type = BodyType::fixed});
        for (int i = -2; i < length + 10; ++i) {
            world.add_shape(level, Box{1, 1}, {.offset = {real(i), -0.5F}});
        }
        const BodyId slab = add(world, {.position = {real(length) / 2, 0.99F}, .velocity = {3, 0}},
                                Box{real(length), 2}, {.friction = 0});
        run(world, 60);
        EXPECT_NEAR(world.velocity(slab).x, 3, 1e-2F) << length;
    }
}

TEST(Crowds, AMaskedRayFollowsEveryChangeOfCategory) {
    std::mt19937 random(1);
    const auto any_category = [&] { return Categories{1} << (random() % 64); };
    World world = strict_world({.gravity = {}});
    std::vector<ShapeId> shapes;
    for (int i = 0; i < 200; ++i) {
        const BodyDef body{
            .type = i % 3 == 0 ? BodyType::fixed : BodyType::dynamic, .position = {real(i), 0}, .awake = i % 3 == 1};
        shapes.push_back(shape_of(world, add(world, body, Circle{0.25F}, {.filter = {.category = any_category()}})));
    }
    for (int round = 0; round < 500; ++round) {
        const Categories mask = any_category();
        const Categories category = round % 3 == 0 ? 0 : mask;
        world.set_filter(shapes[random() % shapes.size()], {.category = category, .group = round % 5 == 0 ? 7 : 0});
        run(world, round % 7 == 0 ? 1 : 0);
        const std::int32_t group = round % 2 == 0 ? 7 : 0;
        std::vector<ShapeId> wanted;
        std::copy_if(shapes.begin(), shapes.end(), std::back_inserter(wanted), [&](ShapeId shape) {
            return (world.filter(shape).category & mask) != 0 || (group != 0 && world.filter(shape).group == group);
        });
        std::vector<ShapeId> found;
        for (const CastHit& hit : world.cast_ray_all({-1, 0}, {200, 0}, {.mask = mask, .group = group})) {
            found.push_back(hit.shape);
        }
        ASSERT_EQ(found, wanted);
        ASSERT_EQ(world.cast_ray_all({-1, 0}, {200, 0}).size(), shapes.size());
    }
}

}  // namespace
}  // namespace carom::test
