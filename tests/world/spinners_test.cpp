// Bodies that turn together, with only a contact between them, move as one body would: they keep their energy and
// their places on each other.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

Vec2 turned(float angle, Vec2 v) { return rotate(Rotation::from_angle(angle), v); }

Vec2 place_on(const World& world, BodyId carrier, BodyId load) {
    return to_local(world.transform(carrier), world.position(load));
}

/// Four walls round a square of that half width.
BodyId add_drum(World& world, BodyType type, float radius) {
    const BodyId drum = world.create_body({.type = type, .mass = 1});
    for (int side = 0; side < 4; ++side) {
        const float angle = real(side) * pi / 2;
        world.add_shape(drum, Box{0.2F * radius, 2 * radius},
                        {.offset = turned(angle, {1.1F * radius, 0}), .angle = angle});
    }
    return drum;
}

TEST(Spinners, ALoadedDrumKeepsItsEnergyAndItsLoad) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(90, 6); ++trial) {
        const float radius = dice.between(0.7F, 3);
        const float spin = dice.between(1, 8) * (dice.one_in(2) ? 1.0F : -1.0F);
        const float side = radius * dice.between(0.1F, 0.6F);
        const float mass = std::exp(dice.between(-3, 0));
        const bool is_free = trial % 3 == 0;
        const bool is_pinned = trial % 3 == 1;
        const int layers = 1 + trial % 2;

        World world = strict_world(weightless);
        const BodyId drum = add_drum(world, is_free || is_pinned ? BodyType::dynamic : BodyType::kinematic, radius);
        if (is_pinned) {
            world.create_joint({}, drum, PinJoint{.anchor = Vec2{}});
        }
        const float depth = side / real(layers);
        BodyId top;
        for (int layer = 0; layer < layers; ++layer) {
            const Vec2 place{radius - depth * (real(layer) + 0.5F), 0};
            top = add(world, {.position = place, .mass = mass / real(layers)}, Box{depth, side});
        }
        const Vec2 axis{is_free ? mass / (1 + mass) * (radius - side / 2) : 0, 0};
        for (const BodyId body : world.bodies()) {
            world.set_velocity(body, spin * perpendicular(world.position(body) - axis));
            world.set_angular_velocity(body, spin);
        }
        const double start = total_energy(world);
        const Vec2 place = place_on(world, drum, top);
        run(world, 300);
        if (is_free || is_pinned) {
            EXPECT_LT(total_energy(world), 1.001 * start) << trial;
        }
        EXPECT_GT(total_energy(world), 0.95 * start) << trial;
        EXPECT_TRUE(within(place_on(world, drum, top), place, 0.01F * radius)) << trial;
    }
}

/// How high above its lowest the centre of mass gets, within a few swings.
float greatest_rise(World& world, float lowest) {
    float highest = lowest;
    for (int i = 0; i < 240; ++i) {
        world.step(dt);
        float moment = 0;
        float mass = 0;
        for (const BodyId body : world.bodies()) {
            moment += world.mass_properties(body).mass * world.position(body).y;
            mass += world.mass_properties(body).mass;
        }
        highest = std::max(highest, moment / mass);
    }
    return highest - lowest;
}

TEST(Spinners, ASwingKeepsItsHeightUnderLooseBoxes) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(60, 4); ++trial) {
        const float rope = dice.between(1.5F, 4);
        const float angle = dice.between(0.2F, 0.8F);
        const float seat_width = dice.between(0.6F, 1.5F);
        const float width = seat_width * dice.between(0.2F, 0.9F);
        const float height = width * dice.between(0.4F, 1);
        const float load = std::exp(dice.between(-1.6F, 2.3F));
        const int layers = 1 + trial % 2;

        World world = strict_world({.sleep = false});
        const auto hang = [&](float depth, Box box, float mass) {
            return add(world, {.position = turned(angle, {0, -depth}), .angle = angle, .mass = mass}, box);
        };
        world.create_joint({}, hang(rope + 0.05F, {seat_width, 0.1F}, 1), PinJoint{.anchor = Vec2{}});
        for (int layer = 0; layer < layers; ++layer) {
            const float each = height / real(layers);
            hang(rope - each * (real(layer) + 0.5F), {width, each}, load / real(layers));
        }
        const float arm = (rope + 0.05F + load * (rope - height / 2)) / (1 + load);
        const float released = arm * (1 - std::cos(angle));
        run(world, 900);
        const float reached = greatest_rise(world, -arm);
        EXPECT_LT(reached, 1.005F * released) << trial;
        EXPECT_GT(reached, 0.93F * released) << trial;
    }
}

// A bead on a slick arm that turns steadily goes out as the hyperbolic cosine of the angle.
TEST(Spinners, ABallLeavesASlickArmAtTheRateOfMechanics) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        const float spin = dice.between(0.5F, 6);
        const float radius = dice.between(0.1F, 0.3F);
        const float start = dice.between(0.5F, 1);
        World world = strict_world(weightless);
        const BodyId arm = add(world, {.type = BodyType::kinematic, .angular_velocity = spin}, Box{40, 1},
                               {.offset = {0, -0.5F - radius}, .friction = 0});
        const BodyId ball = add(world, {.position = {start, 0}, .velocity = {0, spin * start}}, Circle{radius});
        const int steps = static_cast<int>(2 / (spin * dt));
        run(world, steps);
        const float expected = start * std::cosh(spin * dt * real(steps));
        EXPECT_NEAR(place_on(world, arm, ball).x, expected, 0.015F * expected) << trial;
    }
}

// However wrong a step is about such a turn, it must not feed it.
TEST(Spinners, WhatSpinsTooFastToFollowGainsNothing) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(60, 4); ++trial) {
        const float radius = dice.between(0.3F, 2);
        const float spin = std::exp(dice.between(2.3F, 4.6F));
        const float side = radius * dice.between(0.2F, 0.9F);
        World world = strict_world(weightless);
        const BodyId drum = add_drum(world, BodyType::dynamic, radius);
        const BodyId load = add(world, {.position = dice.vector(radius / 3), .mass = std::exp(dice.between(-3, 0.7F))},
                                random_convex(dice, side));
        world.set_velocity(load, spin * perpendicular(world.position(load)));
        world.set_angular_velocity(drum, spin);
        world.set_angular_velocity(load, spin);
        run(world, 120);
        const double settled = total_energy(world);
        run(world, 600);
        EXPECT_LT(total_energy(world), 1.005 * settled) << trial << " at " << spin << " rad/s";
    }
}

}  // namespace
}  // namespace carom::test
