// What rolls or rocks feels its contact change as it turns: it keeps its period, gains no energy, and follows a tilt.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

constexpr float gravity = 10;

/// Builds a body of about that size, balanced on the ground at the origin, and returns it.
using Toy = BodyId (*)(World& world, BodyId ground, Dice& dice, float size);

BodyId add_weighted_ball(World& world, Dice& dice, float radius, float height, float friction = 0.6F) {
    return add(world, {.position = {0, height}, .center_of_mass = Vec2{0, -radius * dice.between(0.4F, 0.7F)}},
               Circle{radius}, {.friction = friction});
}

/// A bar whose underside is at the origin, with a weight below it.
BodyId add_hook(World& world, float size) {
    const BodyId hook = add(world, {}, Box{size, 0.2F * size}, {.offset = {0, 0.1F * size}});
    world.add_shape(hook, Box{size, size}, {.offset = {0, -1.5F * size}});
    return hook;
}

BodyId ball_on_tiles(World& world, BodyId ground, Dice& dice, float size) {
    const float start = size * dice.between(-4, -3);
    for (int i = 0; i < 8; ++i) {
        world.add_shape(ground, Box{size, size}, {.offset = {start + real(i) * size, -size / 2}});
    }
    return add_weighted_ball(world, dice, size, size);
}

BodyId ball_on_a_hill(World& world, BodyId ground, Dice& dice, float size) {
    const float hill = size * dice.between(6, 20);
    world.add_shape(ground, Circle{hill}, {.offset = {0, -hill}});
    return add_weighted_ball(world, dice, size, size);
}

BodyId ball_between_slick_rollers(World& world, BodyId ground, Dice& dice, float size) {
    for (const float side : {-1.0F, 1.0F}) {
        world.add_shape(ground, Circle{size}, {.offset = {side * size, 0}});
    }
    return add_weighted_ball(world, dice, size, std::sqrt(3.0F) * size, 0);
}

BodyId plank_on_a_log(World& world, BodyId ground, Dice& dice, float size) {
    const float log = size * dice.between(1, 8);
    world.add_shape(ground, Circle{log}, {.offset = {0, -log}});
    return add(world, {.position = {0, 0.2F * size}}, Box{4 * size, 0.4F * size, 0});
}

BodyId capsule_on_a_log(World& world, BodyId ground, Dice& dice, float size) {
    const float log = size * dice.between(1, 8);
    world.add_shape(ground, Circle{log}, {.offset = {0, -log}});
    return add(world, {.position = {0, 0.3F * size}}, Capsule{{-2 * size, 0}, {2 * size, 0}, 0.3F * size});
}

BodyId hook_on_a_nail(World& world, BodyId ground, Dice& dice, float size) {
    const float nail = size * dice.between(0.03F, 0.15F);
    world.add_shape(ground, Circle{nail}, {.offset = {0, -nail}});
    return add_hook(world, size);
}

BodyId hook_on_a_knife_edge(World& world, BodyId ground, Dice& dice, float size) {
    const float half = size * dice.between(0.05F, 0.2F);
    world.add_shape(ground, Polygon{{{0, 0}, {-half, -size / 2}, {half, -size / 2}}});
    return add_hook(world, size);
}

/// The height at which the body would have all its energy at rest.
float head(const World& world, BodyId body) {
    const MassProperties mass = world.mass_properties(body);
    return to_world(world.transform(body), mass.center).y + kinetic_energy(world, body) / (gravity * mass.mass);
}

TEST(Rockers, NoneGainsEnergy) {
    Dice dice(1);
    const std::array<Toy, 7> toys{ball_on_tiles,    ball_on_a_hill, ball_between_slick_rollers, plank_on_a_log,
                                  capsule_on_a_log, hook_on_a_nail, hook_on_a_knife_edge};
    for (int trial = 0; trial < repeats(210, 14); ++trial) {
        const float size = std::exp(dice.between(-1.8F, 0.7F));
        const float step = dt * std::exp2(real(dice.below(3) - 1));
        World world = strict_world({.substeps = dice.one_in(3) ? 8 : 4});
        const BodyId ground = world.create_body({.type = BodyType::fixed});
        const BodyId toy = toys.at(static_cast<std::size_t>(trial) % toys.size())(world, ground, dice, size);
        world.set_angular_velocity(toy, dice.between(-0.3F, 0.3F) / std::sqrt(size));
        const float start = head(world, toy);
        for (float time = 0; time < 10; time += step) {
            world.step(step);
            ASSERT_LT(head(world, toy), start + 1e-3F * size) << trial << " at " << time;
        }
        EXPECT_GT(head(world, toy), start - 0.1F * size) << trial << " fell";
    }
}

// Its contact runs along it faster than a step can follow.
TEST(Rockers, APlankThatIsKickedOnALargeHillGainsNothing) {
    Dice dice(10);
    for (int trial = 0; trial < repeats(200, 10); ++trial) {
        const float length = std::exp(dice.between(-0.7F, 1.8F));
        const float thickness = length * dice.between(0.03F, 0.3F);
        const float hill = length * std::exp(dice.between(0, 5.7F));
        World world = strict_world({.sleep = false});
        add_static(world, {0, -hill}, Circle{hill});
        const BodyId plank = add(world, {.position = {0, thickness / 2}}, Box{length, thickness});
        run(world, 30);
        const float resting = head(world, plank);
        world.set_angular_velocity(plank, std::exp(dice.between(0.7F, 3.7F)));
        const float kick = head(world, plank) - resting;
        for (int i = 0; i < 60; ++i) {
            world.step(dt);
            ASSERT_LT(head(world, plank) - resting, 1.05F * kick) << trial;
        }
    }
}

/// The mean time of the body's first three swings, from its release at rest.
float period(World& world, BodyId body) {
    std::vector<float> turns;
    float before = 0;
    for (int i = 1; i < 6000 && turns.size() < 7; ++i) {
        world.step(dt);
        const float spin = world.angular_velocity(body);
        if (i > 3 && spin * before < 0) {
            turns.push_back(dt * (real(i) - spin / (spin - before)));
        }
        before = spin;
    }
    return (turns.at(6) - turns.at(0)) / 3;
}

TEST(Rockers, AWeightedBallHasThePeriodOfMechanics) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        const float radius = std::exp(dice.between(-1.5F, 0.7F));
        World world = strict_world({.sleep = false});
        add_floor(world);
        const BodyId ball = add_weighted_ball(world, dice, radius, radius);
        world.teleport(ball, {0, radius}, dice.between(0.01F, 0.1F));
        const MassProperties mass = world.mass_properties(ball);
        const float height = radius + mass.center.y;
        const float expected =
            2 * pi * std::sqrt((mass.inertia / mass.mass + height * height) / (-gravity * mass.center.y));
        EXPECT_NEAR(period(world, ball), expected, 0.01F * expected) << trial;
    }
}

TEST(Rockers, APlankOnALogHasThePeriodOfMechanics) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        const float length = std::exp(dice.between(0, 1.5F));
        const float half = length * dice.between(0.03F, 0.1F);
        const float log = length * dice.between(0.25F, 1);
        World world = strict_world({.sleep = false});
        add_static(world, {0, -log}, Circle{log});
        const BodyId plank = add(world, {.position = {0.02F * (log - half), half}}, Box{length, 2 * half});
        const MassProperties mass = world.mass_properties(plank);
        const float expected = 2 * pi * std::sqrt((mass.inertia / mass.mass + half * half) / (gravity * (log - half)));
        EXPECT_NEAR(period(world, plank), expected, 0.02F * expected) << trial;
    }
}

TEST(Rockers, ABoxOnARoundHillComesToRest) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        const float side = dice.between(0.3F, 1);
        const float hill = side * std::exp(dice.between(1.6F, 7));
        World world = strict_world();
        add_static(world, {0, -hill}, Circle{hill});
        const BodyId box = add(world, {.position = {side * dice.between(-0.1F, 0.1F), side / 2}}, Box{side, side});
        run(world, 1200);
        EXPECT_FALSE(world.is_awake(box)) << trial;
    }
}

// By the capstan equation, half a turn with this friction holds over six times the load.
TEST(Rockers, AChainOfLightLinksHoldsStillRoundARoughPeg) {
    constexpr int links = 40;
    constexpr float link = 0.2F;
    constexpr float thickness = 0.05F;
    Dice dice(9);
    for (int trial = 0; trial < repeats(30, 2); ++trial) {
        const float radius = dice.between(0.5F, 1);
        const float load = std::exp(dice.between(0, 2.3F));
        const float hanging = (links * link - pi * radius) / 2;
        const auto place = [&](int joint) {
            const float along = real(joint) * link - hanging;
            const float round = std::clamp(along, 0.0F, pi * radius);
            return radius * direction(pi - round / radius) - Vec2{0, std::abs(along - round)};
        };
        World world = strict_world({.sleep = false});
        add_static(world, {}, Circle{radius - thickness});
        BodyId last{};
        for (int i = 0; i < links; ++i) {
            const Vec2 half = (place(i + 1) - place(i)) / 2;
            const float mass = i == 0 ? load : i == links - 1 ? 3 * load : 0.1F;
            const BodyId body = add(world, {.position = place(i) + half, .mass = mass}, Capsule{-half, half, thickness},
                                    {.filter = {.group = -1}});
            if (last) {
                world.create_joint(last, body, PinJoint{.anchor = place(i)});
            }
            last = body;
        }
        run(world, 120);
        const float height = world.position(last).y;
        run(world, 600);
        EXPECT_NEAR(world.position(last).y, height, 0.005F) << trial;
    }
}

TEST(Tilts, WhatIsRoundOrSlickStartsDownABoardAtOnce) {
    Dice dice(5);
    for (int trial = 0; trial < repeats(60, 6); ++trial) {
        const bool is_ball = trial % 2 == 0;
        const float size = std::exp(dice.between(-2, 0));
        const float tilt = dice.between(0.01F, 0.1F);
        World world = strict_world();
        const BodyId board =
            add(world, {.type = BodyType::kinematic, .angular_velocity = tilt}, Box{40, 1}, {.offset = {0, -0.5F}});
        const BodyId rider =
            add(world, {.position = {0, size}}, is_ball ? Geometry{Circle{size}} : Box{2 * size, 2 * size},
                {.friction = is_ball ? 0.6F : 0});
        run(world, 60);
        world.set_angular_velocity(board, 0);
        run(world, 120);
        // The tilt grew evenly for one second, and held for two. A disc spends a third of the pull on its spin.
        const float expected = (is_ball ? 2.0F / 3 : 1) * gravity * 2.5F * tilt;
        EXPECT_NEAR(length(world.velocity(rider)), expected, 0.02F * expected + 0.002F * gravity * 2.5F) << trial;
    }
}

TEST(Tilts, CargoKeepsItsPlaceOnARollingDeck) {
    Dice dice(7);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        const float size = std::exp(dice.between(-1.5F, 0));
        const float roll = dice.between(0.05F, 0.3F);
        const float rate = dice.between(0.5F, 1.5F);
        World world = strict_world();
        const bool is_hinged = trial % 2 == 0;
        const BodyId deck = add(world, {.type = is_hinged ? BodyType::dynamic : BodyType::kinematic}, Box{10, 0.4F});
        const JointId hinge = is_hinged ? world.create_joint({}, deck, MotorJoint{.velocity = Vec2{}}) : JointId{};
        const Vec2 place{dice.between(-3, 3), 0.2F + size / 4};
        const BodyId cargo = add(world, {.position = place}, Box{size, size / 2});
        for (int i = 0; i < 1800; ++i) {
            const float time = real(i) * dt;
            const float spin = std::min(time / 3, 1.0F) * roll * rate * std::sin(rate * time);
            is_hinged ? world.set_motor_rate(hinge, spin) : world.set_angular_velocity(deck, spin);
            world.step(dt);
        }
        EXPECT_TRUE(within(to_local(world.transform(deck), world.position(cargo)), place, 0.005F)) << trial;
    }
}

TEST(Tilts, AWeightInACentrifugeDoesNotSinkIntoItsWall) {
    Dice dice(8);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        const float radius = dice.between(1, 4);
        const float rate = dice.between(0.5F, 4);
        const float size = dice.between(0.1F, 0.5F);
        World world = strict_world(weightless);
        const BodyId drum = add(world, {.type = BodyType::kinematic, .angular_velocity = rate}, Box{1, 2 * radius},
                                {.offset = {radius + (1 + size) / 2, 0}});
        const BodyId weight =
            add(world, {.position = {radius, 0}, .velocity = {0, rate * radius}, .angular_velocity = rate},
                Box{size, size});
        run(world, 300);
        EXPECT_NEAR(to_local(world.transform(drum), world.position(weight)).x, radius, 0.001F) << trial;
    }
}

TEST(Tilts, ABallLeavesTheTopOfAnotherAtTheRateOfMechanics) {
    Dice dice(6);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        const float radius = std::exp(dice.between(-1.5F, 0));
        const float base = radius * dice.between(0.5F, 2);
        const float arm = radius + base;
        const float angle = dice.between(0.001F, 0.01F);
        World world = strict_world({.sleep = false});
        add_static(world, {}, Circle{base});
        const BodyId ball = add(world, {.position = arm * direction(pi / 2 - angle)}, Circle{radius});
        int steps = 0;
        for (; steps < 1000 && world.position(ball).x < 0.2F * arm; ++steps) {
            world.step(dt);
        }
        const float expected = std::acosh(0.2F / angle) * std::sqrt(1.5F * arm / gravity);
        EXPECT_NEAR(real(steps) * dt, expected, 0.12F * expected) << trial;
    }
}

}  // namespace
}  // namespace carom::test
