// An impact on a jointed body feels what is behind that body.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

/// Over 5 s, as a multiple of what it starts with.
::testing::AssertionResult energy_stays_under(World& world, float multiple) {
    const double most = multiple * total_energy(world);
    for (int step = 0; step < 300; ++step) {
        world.step(dt);
        if (!(total_energy(world) < most)) {
            return ::testing::AssertionFailure() << total_energy(world) << " is not under " << most;
        }
    }
    return ::testing::AssertionSuccess();
}

TEST(Mechanisms, ABallFeelsWhatIsBehindThePaddleThatItHits) {
    enum class Behind { wall, stop, weight };
    for (const Behind behind : {Behind::wall, Behind::stop, Behind::weight}) {
        for (const float paddle_mass : {0.01F, 1.0F, 50.0F}) {
            World world = strict_world(weightless);
            const BodyId paddle = add(world, {.mass = paddle_mass}, Box{2, 0.25F}, {.friction = 0});
            if (behind == Behind::wall) {
                world.create_joint({}, paddle, FixedJoint{.anchor = Vec2{-1, 0}});
            } else if (behind == Behind::stop) {
                world.create_joint({}, paddle, PinJoint{.anchor = Vec2{-1, 0}, .min_angle = 0});
            } else {
                world.create_joint(paddle, add(world, {.position = {0, -3}, .mass = 9}), DistanceJoint{});
            }
            const BodyId ball = add(world, {.position = {0, 0.83F}, .velocity = {0, -4}, .mass = 1}, Circle{0.3F},
                                    {.restitution = 0.7F});
            run(world, 20);
            const float ratio = behind == Behind::weight ? 1 / (9 + paddle_mass) : 0;
            EXPECT_NEAR(world.velocity(ball).y, 4 * (0.7F - ratio) / (1 + ratio), 0.05)
                << static_cast<int>(behind) << " behind " << paddle_mass << " kg";
        }
    }
}

// The light link gives way as far as its stop, and only then does the wall feel the heavy one.
TEST(Mechanisms, BouncesThatDriveAJointToItsStopGainLittleEnergy) {
    Dice dice(5);
    for (int trial = 0; trial < repeats(300, 5); ++trial) {
        World world = strict_world(weightless);
        add_static(world, {}, Chain{{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}, true}, {.friction = 0, .restitution = 1});
        const Vec2 velocity = dice.between(3, 8) * direction(dice.between(0, 2 * pi));
        const float angle = dice.between(0, 2 * pi);
        const auto add_link = [&](float place, float mass) {
            return add(world,
                       {.position = place * direction(angle), .angle = angle, .velocity = velocity, .mass = mass},
                       Capsule{{-0.3F, 0}, {0.3F, 0}, 0.1F});
        };
        const BodyId light = add_link(-0.3F, 1);
        const BodyId heavy = add_link(0.3F, dice.between(10, 30));
        const float play = dice.between(0.3F, 1);
        world.create_joint(light, heavy, PinJoint{.anchor = Vec2{}, .min_angle = -play, .max_angle = play},
                           {.collide = false});
        ASSERT_TRUE(energy_stays_under(world, 1.15F)) << trial;
    }
}

TEST(Mechanisms, ALightBallOnARodBouncesWithoutGainingEnergy) {
    Dice dice(6);
    for (int trial = 0; trial < repeats(300, 5); ++trial) {
        World world = strict_world(weightless);
        add_static(world, {}, Chain{{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}, true}, {.friction = 0, .restitution = 1});
        const Vec2 velocity = dice.between(6, 12) * direction(dice.between(0, 2 * pi));
        const BodyId light = add(world, {.velocity = velocity, .mass = 1}, Circle{0.2F});
        const BodyId heavy =
            add(world, {.position = {dice.between(0.5F, 2), 0}, .velocity = velocity, .mass = dice.between(10, 30)},
                Circle{0.2F});
        world.create_joint(light, heavy, DistanceJoint{});
        ASSERT_TRUE(energy_stays_under(world, 1.02F)) << trial;
    }
}

// Newton's law along the normal. Along the floor, friction stops the slip if Coulomb's law lets it.
TEST(Mechanisms, ALightTyreOnAHeavyHubBouncesAsOneBody) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(200, 8); ++trial) {
        World world = strict_world(weightless);
        const ShapeDef rubber{.friction = dice.between(0.05F, 1), .restitution = dice.between(0.3F, 1)};
        add_floor(world, rubber);
        const float radius = dice.between(0.3F, 1);
        const float hub_mass = std::pow(300.0F, dice.between(0, 1));
        const Vec2 velocity{dice.between(-8, 8), -dice.between(2, 12)};
        const float spin = dice.between(-10, 10);
        BodyDef def{.position = {0, radius + 0.5F}, .velocity = velocity, .angular_velocity = spin, .mass = 1};
        const BodyId tyre = add(world, def, Circle{radius}, rubber);
        def.mass = hub_mass;
        const BodyId hub = add(world, def, Circle{radius / 2});
        world.create_joint(tyre, hub, FixedJoint{.anchor = def.position}, {.collide = false});
        run(world, 30);

        const float mass_over_inertia = (1 + hub_mass) / (0.5F + hub_mass / 8);  // With the radius as 1.
        const float most = rubber.friction * (1 + rubber.restitution) * -velocity.y;
        const float gripped = std::clamp((velocity.x + spin * radius) / (1 + mass_over_inertia), -most, most);
        EXPECT_TRUE(within(world.velocity(hub), {velocity.x - gripped, -rubber.restitution * velocity.y}, 0.02F))
            << trial;
    }
}

}  // namespace
}  // namespace carom::test
