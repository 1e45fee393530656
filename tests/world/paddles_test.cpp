// A flipper or a kicker strikes a bullet where and when they meet, even if it has turned away or stopped by the next
// step.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

constexpr float paddle_mass = 5;
constexpr float half_thickness = 0.1F;

BodyId add_ball(World& world, Vec2 position, float radius, float mass, float restitution) {
    return add(world, {.position = position, .bullet = true, .mass = mass}, Circle{radius},
               {.friction = 0, .restitution = restitution});
}

TEST(Paddles, AFlipperSendsABallAlongItsNormalAtTheMomentOfTheBlow) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(300, 20); ++trial) {
        const float rate = dice.between(10, 25);
        const float stroke = rate * dt * (real(2 + dice.below(3)) + dice.between(0.95F, 1));
        const float blow = dice.between(0.1F, stroke - 0.05F);
        const float reach = dice.between(1, 1.6F);
        const float radius = dice.between(0.1F, 0.25F);
        const float restitution = dice.between(0.7F, 1);
        World world = strict_world({.gravity = {0, 0}});
        const BodyId flipper = add(world, {.velocity = {0, rate}, .angular_velocity = rate, .mass = paddle_mass},
                                   Capsule{{}, {2, 0}, half_thickness}, {.friction = 0});
        world.create_joint(world.create_body({.type = BodyType::fixed}), flipper,
                           PinJoint{.anchor = Vec2{}, .min_angle = 0, .max_angle = stroke, .motor_rate = rate});
        const Rotation facing = Rotation::from_angle(blow);
        const BodyId ball = add_ball(world, rotate(facing, {reach, half_thickness + radius}), radius,
                                     dice.between(0.01F, 0.1F), restitution);
        // Only until the blow, since the flipper may catch the ball again.
        for (int step = 0; step < 8 && world.velocity(ball) == Vec2{}; ++step) {
            world.step(dt);
        }
        const float speed = (1 + restitution) * rate * reach;
        EXPECT_TRUE(within(world.velocity(ball), rotate(facing, {0, speed}), 0.12F * speed)) << trial;
        ASSERT_TRUE(is_valid(world)) << trial;
    }
}

TEST(Paddles, AKickerStrikesInTheLastStepOfItsStroke) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(300, 20); ++trial) {
        const float speed = dice.between(8, 40);
        const float stroke = speed * dt * (real(1 + dice.below(3)) + dice.between(0.95F, 1));
        const float radius = dice.between(0.1F, 0.25F);
        const float restitution = dice.between(0.2F, 1);
        const float angle = dice.between(0, 2 * pi);
        const Vec2 way = direction(angle);
        World world = strict_world({.gravity = {0, 0}});
        const BodyId kicker =
            add(world, {.angle = angle, .velocity = speed * way, .mass = paddle_mass}, Box{2 * half_thickness, 1});
        world.create_joint(world.create_body({.type = BodyType::fixed}), kicker,
                           SliderJoint{.anchor = Vec2{}, .axis = way, .min = 0, .max = stroke});
        const float blow = stroke - speed * dt * dice.between(0.4F, 0.9F);
        const BodyId ball =
            add_ball(world, (blow + half_thickness + radius) * way, radius, dice.between(0.01F, 0.1F), restitution);
        run(world, 8);
        EXPECT_TRUE(within(world.velocity(ball), (1 + restitution) * speed * way, 0.15F * speed)) << trial;
    }
}

TEST(Paddles, AFreeVaneGivesBallsNoMoreEnergyThanItHas) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(1500, 5); ++trial) {
        World world = strict_world(weightless);
        const BodyId vane = add(world, {.angular_velocity = dice.between(10, 40), .mass = dice.between(0.5F, 5)},
                                Capsule{{-2, 0}, {2, 0}, half_thickness}, {.friction = 0});
        world.create_joint(world.create_body({.type = BodyType::fixed}), vane, PinJoint{.anchor = Vec2{}});
        for (int i = 0; i < 8; ++i) {
            const float side = i % 2 == 0 ? 1 : -1;
            const Vec2 place = side * (0.7F + 0.15F * real(i)) * direction(dice.between(0.6F, 2.5F));
            add_ball(world, place, 0.1F, dice.between(0.02F, 0.5F), 1);
        }
        const double first = total_energy(world);
        run(world, 30);
        EXPECT_LT(total_energy(world), 1.001F * first) << trial;
        EXPECT_LT(kinetic_energy(world, vane), 0.99F * first) << trial;
    }
}

}  // namespace
}  // namespace carom::test
