// An impact on a body feels the ground behind that body.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

enum class Under { crate, stack, tiles, cart, trestle };

constexpr std::array all_under{Under::crate, Under::stack, Under::tiles, Under::cart, Under::trestle};

struct Top {
    BodyId body;
    float height;
};

/// Loose things on a floor, whose top is level from x = -1 to 1.
Top build(World& world, Dice& dice, Under under) {
    if (under == Under::tiles) {
        for (int i = -9; i < 9; ++i) {
            add_static(world, {0.7F * real(i) + 0.1F, -0.35F}, Box{0.7F, 0.7F});
        }
    } else {
        add_floor(world);
    }
    if (under == Under::cart) {
        const BodyId chassis = add(world, {.position = {0, 0.8F}}, Box{3, 0.4F});
        for (const float x : {-1.2F, 1.2F}) {
            const BodyId wheel = add(world, {.position = {x, 0.3F}}, Circle{0.3F});
            world.create_joint(chassis, wheel, PinJoint{.anchor = Vec2{x, 0.3F}}, {.collide = false});
        }
        return {chassis, 1};
    }
    if (under == Under::trestle) {
        for (const float x : {-1.0F, 1.0F}) {
            add(world, {.position = {x, 0.4F}}, Box{0.8F, 0.8F});
        }
        return {add(world, {.position = {0, 0.9F}}, Box{3, 0.2F}), 1};
    }
    Top top{};
    for (int count = under == Under::stack ? 2 + dice.below(5) : 1; count > 0; --count) {
        top = {add(world, {.position = {0, top.height + 0.5F}}, Box{2.2F, 1}), top.height + 1};
    }
    return top;
}

TEST(Backing, ABallBouncesOffLooseThingsAsOffTheFloorUnderThem) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(400, 10); ++trial) {
        // Without gravity they only touch, as a crate does a wall in a game that is seen from above.
        World world = strict_world({.gravity = {0, dice.one_in(3) ? 0.0F : -10.0F}});
        const Top top = build(world, dice, all_under[static_cast<std::size_t>(trial) % all_under.size()]);
        run(world, dice.below(90));
        const bool bullet = dice.one_in(2);
        const float speed = dice.between(4, bullet ? 80 : 10);
        const float restitution = dice.between(0.3F, 1);
        const BodyId ball = add(world,
                                {.position = {dice.between(-0.9F, 0.9F), top.height + dice.between(0.35F, 0.6F)},
                                 .velocity = {0, -speed},
                                 .gravity_scale = 0,
                                 .bullet = bullet,
                                 .mass = spread(dice, 0.05F, 1000) * world.mass_properties(top.body).mass},
                                Circle{0.3F}, {.restitution = restitution});
        run(world, 12);
        EXPECT_NEAR(world.velocity(ball).y, restitution * speed, 0.03F * speed) << trial;
    }
}

TEST(Backing, AWallThatACrateDoesNotTouchDoesNotBackIt) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(100, 4); ++trial) {
        World world = strict_world(weightless);
        add_floor(world);
        const BodyId crate = add(world, {.position = {0, dice.between(1, 2)}, .mass = 1});
        const float ratio = spread(dice, 0.05F, 20);
        const float restitution = dice.between(0.3F, 1);
        // This one lies beside the blow's path.
        add_static(world, world.position(crate) + Vec2{1, 0}, Box{1, 0.5F}, {.friction = 0});
        const BodyId ball =
            add(world, {.position = world.position(crate) + Vec2{0, 0.8F}, .velocity = {0, -3}, .mass = ratio},
                Circle{0.3F}, {.restitution = restitution});
        run(world, 2);
        EXPECT_NEAR(world.velocity(ball).y, 3 * (restitution - ratio) / (1 + ratio), 0.03F) << trial;
    }
}

TEST(Backing, TheFloorReportsTheBlowThatItBears) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(100, 4); ++trial) {
        World world = strict_world(weightless);
        const BodyId floor = add_floor(world);
        add(world, {.position = {0, 0.5F}, .mass = 1});
        const float mass = spread(dice, 0.05F, 100);
        const float restitution = dice.between(0.3F, 1);
        add(world, {.position = {0, 1.3F}, .velocity = {0, -4}, .mass = mass}, Circle{0.3F},
            {.restitution = restitution});
        run(world, 1);
        const float expected = (1 + restitution) * 4 * mass;
        EXPECT_NEAR(world.contacts(floor).at(0).normal_impulse, expected, 0.02F * expected) << trial;
    }
}

TEST(Backing, AHeavyWeightThatLandsOnLooseThingsStopsThere) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(200, 6); ++trial) {
        World world = strict_world(weightless);
        const Top top = build(world, dice, dice.pick(std::vector{Under::crate, Under::stack, Under::trestle}));
        const float speed = dice.between(2, 10);
        const Vec2 place{dice.between(-0.3F, 0.3F), top.height + 0.4F};
        const BodyId weight = add(world,
                                  {.position = place,
                                   .velocity = {0, -speed},
                                   .mass = spread(dice, 10, 1000) * world.mass_properties(top.body).mass},
                                  Box{1.5F, 0.8F});
        for (int step = 0; step < 5; ++step) {
            world.step(dt);
            ASSERT_NEAR(world.velocity(weight).y, 0, 0.05F * speed) << trial;
        }
        EXPECT_NEAR(world.position(weight).y, place.y, 0.02F) << trial;
    }
}

TEST(Backing, ASlabLandsFlatOnARowOfCratesWhicheverWasMadeFirst) {
    Dice dice(6);
    for (int trial = 0; trial < repeats(200, 6); ++trial) {
        World world = strict_world(weightless);
        add_floor(world);
        const int count = 2 + dice.below(19);
        const float speed = dice.between(2, 10);
        const float restitution = dice.one_in(2) ? 0 : dice.between(0.3F, 1);
        const auto add_slab = [&] {
            return add(world, {.position = {0, 1.4F}, .velocity = {0, -speed}, .mass = spread(dice, 10, 1000)},
                       Box{real(count), 0.8F}, {.restitution = restitution});
        };
        const BodyId early = dice.one_in(2) ? add_slab() : BodyId{};
        for (int i = 0; i < count; ++i) {
            add(world, {.position = {real(i) - real(count - 1) / 2, 0.5F}, .mass = 1}, Box{0.8F, 1});
        }
        const BodyId slab = early ? early : add_slab();
        run(world, 5);
        EXPECT_NEAR(world.velocity(slab).y, restitution * speed, 0.05F * speed) << trial;
        EXPECT_NEAR(world.angular_velocity(slab) * real(count) / 2, 0, 0.05F * speed) << trial;
    }
}

// Threads and widths sort the islands into other groups, and a group looks for backing only if it has a use for it.
TEST(Backing, GivesTheSameBitsAtEveryWidthAndThreadCount) {
    const auto play = [](const WorldDef& def) {
        World world = strict_world(def);
        add_static(world, {0, -1}, Box{800, 2});
        Dice dice(5);
        for (int i = 0; i < repeats(900, 200); ++i) {
            const int heap = dice.one_in(2) ? 0 : dice.below(30);
            const Vec2 place{12 * real(heap) + dice.between(-3, 3), dice.between(1, heap == 0 ? 60 : 10)};
            const BodyDef body{.position = place, .mass = spread(dice, 0.1F, 10)};
            const BodyId first = dice.one_in(5) ? add(world, body, Circle{0.3F}, {.restitution = 0.6F})
                                                : add(world, body, Box{0.8F, 0.4F});
            if (dice.one_in(10)) {
                const BodyId second = add(world, {.position = place + Vec2{0.8F, 0}}, Box{0.8F, 0.4F});
                world.create_joint(first, second, PinJoint{.anchor = place + Vec2{0.4F, 0}}, {.collide = false});
            }
        }
        run(world, repeats(200, 70));
        return world.state_hash();
    };
    const auto expected = play({.simd = Simd::scalar});
    for (const Simd simd : supported_simd()) {
        EXPECT_EQ(play({.threads = 3, .adaptive_threads = false, .simd = simd}), expected) << to_string(simd);
    }
}

}  // namespace
}  // namespace carom::test
