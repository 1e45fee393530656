// Rolling resistance, belts, and chains with sides and materials.
#include "random_worlds.hpp"

#include <cmath>

namespace carom::test {
namespace {

TEST(Rolling, ADiscSlowsByTwoThirdsOfTheLargerCoefficient) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(12, 4); ++trial) {
        const float radius = dice.between(0.1F, 2);
        const float speed = dice.between(1, 4);
        const float resistance = dice.between(0.05F, 0.3F);
        const bool in_floor = trial % 2 == 0;
        World world = strict_world();
        add_floor(world, {.rolling_resistance = in_floor ? resistance : 0.02F});
        const BodyId ball =
            add(world, {.position = {0, radius}, .velocity = {speed, 0}, .angular_velocity = -speed / radius},
                Circle{radius}, {.density = dice.between(0.1F, 50), .rolling_resistance = in_floor ? 0 : resistance});
        run(world, 800);
        const float distance = speed * speed / (2 * 10 * resistance * 2 / 3);
        EXPECT_NEAR(world.position(ball).x, distance, 0.02F * distance);
        EXPECT_FALSE(world.is_awake(ball));
    }
}

TEST(Rolling, ABallStaysOnASlopeWhoseTangentIsBelowTheCoefficient) {
    for (const float slope : {0.18F, 0.26F}) {
        const float angle = std::atan(slope);
        World world = strict_world({.gravity = 10 * Vec2{std::sin(angle), -std::cos(angle)}, .sleep = false});
        add_floor(world);
        const BodyId ball = add(world, {.position = {0, 0.5F}}, Circle{0.5F}, {.rolling_resistance = 0.2F});
        run(world, 300);
        const float acceleration = std::max(10 * std::cos(angle) * (slope - 0.2F) * 2 / 3, 0.0F);
        EXPECT_NEAR(world.position(ball).x, acceleration * 25 / 2, 0.002F + 0.2F * acceleration);
    }
}

TEST(Belts, TheSurfaceRunsClockwiseOnEverySide) {
    for (const Geometry& belt :
         std::vector<Geometry>{Box{20, 20}, Chain{{{-10, -10}, {-10, 10}, {10, 10}, {10, -10}}, true}}) {
        for (int side = 0; side < 4; ++side) {
            const Vec2 up = direction(static_cast<float>(side) * pi / 2);
            World world = strict_world({.gravity = -10 * up});
            add_static(world, {}, belt, {.surface_speed = 2});
            const BodyId crate = add(world, {.position = 10.5F * up});
            run(world, 90);
            EXPECT_TRUE(within(world.velocity(crate), -2 * perpendicular(up), 0.01F)) << side;
        }
    }
}

TEST(Belts, ATrackedBodyDrivesItself) {
    World world = strict_world();
    const BodyId tank = add(world, {.position = {0, 0.5F}}, Capsule{{-1, 0}, {1, 0}, 0.5F}, {.surface_speed = 2});
    add_floor(world);
    run(world, 90);
    EXPECT_TRUE(within(world.velocity(tank), {2, 0}, 0.01F));
}

TEST(Chains, OneSideIsSolidRoundTheWholeLoopAtAnySpeed) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(120, 24); ++trial) {
        const bool from_inside = trial % 2 == 0;
        const bool holds_in = trial % 4 < 2;
        World world = strict_world(weightless);
        add_static(world, {},
                   Chain{regular_polygon(3 + dice.below(9), 4).points, true, holds_in ? Side::left : Side::right},
                   {.friction = 0});
        const Vec2 way = direction(dice.between(-pi, pi));
        const float speed = std::exp(dice.between(1, 5));
        const BodyId body = add(world, {.position = from_inside ? Vec2{} : -6 * way, .velocity = speed * way},
                                random_convex(dice, 0.8F));
        bool crossed = false;
        for (int step = 0; step < 240; ++step) {
            run(world, 1);
            const float distance = length(world.position(body));
            crossed = crossed ||
                      (from_inside ? distance > 4.5F : !world.cast_ray({}, world.position(body), {.ignore = body}));
        }
        EXPECT_EQ(crossed, from_inside != holds_in) << trial;
    }
}

TEST(Chains, TheTipOfASpikeIsSolid) {
    for (const Side side : {Side::left, Side::right}) {
        World world = strict_world();
        const float x = side == Side::left ? -0.2F : 0.2F;
        add_static(world, {}, Chain{{{x, -3}, {0, 0}, {-x, -3}}, false, side});
        const BodyId plank = add(world, {.position = {0, 1}, .fixed_rotation = true}, Box{2, 0.2F});
        run(world, 120);
        EXPECT_NEAR(world.position(plank).y, 0.1, 0.01);
    }
}

TEST(Chains, AJumpFromBelowPassesAJoinAndLandsOnTop) {
    for (const float x : {0.0F, 0.1F, -0.45F}) {
        World world = strict_world();
        add_static(world, {}, Chain{{{-4, 0}, {0, 0}, {4, 0}}, false, Side::left});
        const BodyId ball = add(world, {.position = {x, -1}, .velocity = {0, 7}}, Circle{0.5F});
        run(world, 150);
        EXPECT_TRUE(within(world.position(ball), {x, 0.5F}, 0.01F));
    }
}

TEST(Chains, EachSegmentHasItsMaterialAndContactsNameIt) {
    World world = strict_world();
    const BodyId road =
        add_static(world, {}, Chain{{{-1, 0}, {5, 0}, {5, 0}, {10, 0}, {30, 0}}},
                   {.friction = 0.9F, .materials = {{.friction = 0}, {.restitution = 1}, {.friction = 0.1F}}});
    const BodyId puck = add(world, {.position = {0, 0.05F}, .velocity = {5, 0}, .fixed_rotation = true}, Circle{0.05F},
                            {.friction = 0.1F});
    std::vector<int> segments;
    for (int step = 0; step < 300; ++step) {
        run(world, 1);
        const Contact contact = world.contacts(puck).at(0);
        ASSERT_EQ(contact.a.segment, -1);
        segments.push_back(contact.b.segment);
    }
    segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
    EXPECT_EQ(segments, (std::vector{0, 2, 3}));
    // The middle stretch takes 10 of its 25 m^2/s^2, and the last slows it at 3 m/s^2.
    EXPECT_NEAR(world.position(puck).x, 12.5, 0.1);
    EXPECT_EQ(world.contacts(road).at(0).a.segment, 3);
}

TEST(Chains, ASweptHitHasTheSegmentAndItsBounce) {
    World world = strict_world(weightless);
    add_static(world, {}, Chain{{{-9, 0}, {-3, 0}, {3, 0}}}, {.materials = {{}, {.restitution = 0.5F}}});
    const BodyId shot = add(world, {.position = {0, 3}, .velocity = {0, -400}}, Circle{0.05F});
    int segment = -1;
    world.listen(scope::Body{shot},
                 {.begin = [&](const Contact& contact) { return segment = contact.b.segment, true; }});
    run(world, 1);
    EXPECT_EQ(segment, 1);
    EXPECT_NEAR(world.velocity(shot).y, 200, 0.1);
}

}  // namespace
}  // namespace carom::test
