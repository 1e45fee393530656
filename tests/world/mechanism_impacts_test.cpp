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

/// Boxes of 1 m in height, welded in a row along x. `def` is that of the whole, whose mass is spread unevenly but
/// symmetrically.
std::vector<BodyId> add_welded_bar(World& world, Dice& dice, BodyDef def, float span, const ShapeDef& shape) {
    const int count = 2 + dice.below(dice.one_in(3) ? 40 : 6);
    const float pitch = span / real(count);
    const float core_density = spread(dice, 1 / 30.0F, 30);
    const float left = def.position.x - span / 2;
    std::vector<BodyId> pieces;
    for (int i = 0; i < count; ++i) {
        def.position.x = left + (real(i) + 0.5F) * pitch;
        ShapeDef piece = shape;
        piece.density = i == 0 || i == count - 1 ? 1 : core_density;
        pieces.push_back(add(world, def, Box{pitch, 1}, piece));
        if (i > 0) {
            world.create_joint(pieces[pieces.size() - 2], pieces.back(),
                               FixedJoint{.anchor = def.position - Vec2{pitch / 2, 0}}, {.collide = false});
        }
    }
    return pieces;
}

float mass_of(const World& world, const std::vector<BodyId>& bodies) {
    float mass = 0;
    for (const BodyId body : bodies) {
        mass += world.mass_properties(body).mass;
    }
    return mass;
}

TEST(Mechanisms, AWeldedBarThatLandsFlatBouncesAsOneBody) {
    Dice dice(11);
    for (int trial = 0; trial < repeats(200, 6); ++trial) {
        World world = strict_world(weightless);
        add_floor(world);
        const float restitution = dice.between(0.2F, 1);
        const float speed = dice.between(2, 12);
        const std::vector<BodyId> bar =
            add_welded_bar(world, dice, {.position = {0, dice.between(0.55F, 1)}, .velocity = {0, -speed}},
                           dice.between(2, 10), {.restitution = restitution});
        run(world, 25);
        for (const BodyId end : {bar.front(), bar.back()}) {
            EXPECT_TRUE(within(world.velocity(end), {0, restitution * speed}, 0.02F * speed)) << trial;
        }
    }
}

// Coulomb's law takes as much from its slide as the friction times what the floor takes from its fall.
TEST(Mechanisms, AWeldedBarThatLandsFlatWithoutRestitutionStaysDown) {
    Dice dice(12);
    for (int trial = 0; trial < repeats(200, 6); ++trial) {
        World world = strict_world(weightless);
        const ShapeDef surface{.friction = dice.between(0, 0.6F)};
        add_floor(world, surface);
        const Vec2 velocity{dice.between(0, 8), -dice.between(2, 12)};
        const std::vector<BodyId> bar =
            add_welded_bar(world, dice, {.position = {0, 0.5F}, .velocity = velocity}, dice.between(2, 10), surface);
        run(world, 5);
        const Vec2 expected{std::max(velocity.x + surface.friction * velocity.y, 0.0F), 0};
        for (const BodyId end : {bar.front(), bar.back()}) {
            EXPECT_TRUE(within(world.velocity(end), expected, -0.05F * velocity.y)) << trial;
        }
    }
}

TEST(Mechanisms, AHeavyCartBouncesOnBothItsWheelsAtOnce) {
    Dice dice(13);
    for (int trial = 0; trial < repeats(200, 6); ++trial) {
        World world = strict_world(weightless);
        add_floor(world);
        const float restitution = dice.between(0.2F, 1);
        const Vec2 velocity{0, -dice.between(2, 12)};
        const Vec2 place{0, dice.between(0.85F, 1.2F)};
        const BodyId chassis =
            add(world, {.position = place, .velocity = velocity, .mass = spread(dice, 1, 1000)}, Box{3, 0.4F});
        for (const float side : {-1.0F, 1.0F}) {
            const Vec2 axle = place + Vec2{side * dice.between(0.4F, 1.5F), -0.4F};
            const BodyId wheel = add(world, {.position = axle, .velocity = velocity, .mass = 1}, Circle{0.4F},
                                     {.friction = 0, .restitution = restitution});
            world.create_joint(chassis, wheel, PinJoint{.anchor = axle}, {.collide = false});
        }
        run(world, 25);
        EXPECT_TRUE(within(world.velocity(chassis), -restitution * velocity, -0.02F * velocity.y)) << trial;
        EXPECT_NEAR(world.angular_velocity(chassis), 0, -0.02F * velocity.y) << trial;
    }
}

TEST(Mechanisms, ASlabAndAWeldedBarMeetByNewtonsLaw) {
    Dice dice(14);
    for (int trial = 0; trial < repeats(200, 6); ++trial) {
        World world = strict_world(weightless);
        const float restitution = dice.between(0.2F, 1);
        const float speed = dice.between(2, 8);
        const float span = dice.between(2, 10);
        const std::vector<BodyId> bar = add_welded_bar(world, dice, {}, span, {});
        const float ratio = spread(dice, 1 / 30.0F, 30);
        const BodyId slab =
            add(world, {.position = {0, 1}, .velocity = {0, -speed}, .mass = ratio * mass_of(world, bar)}, Box{span, 1},
                {.restitution = restitution});
        run(world, 5);
        EXPECT_TRUE(within(world.velocity(slab), {0, speed * (restitution - ratio) / (1 + ratio)}, 0.02F * speed))
            << trial;
        EXPECT_NEAR(world.angular_velocity(slab) * span / 2, 0, 0.02F * speed) << trial;
    }
}

// The motor can hold the blow or part of it, and then gives way in the rebound.
TEST(Mechanisms, ABrakeThatGivesWayInABounceAddsNoEnergy) {
    Dice dice(15);
    for (int trial = 0; trial < repeats(300, 5); ++trial) {
        World world = strict_world(weightless);
        const BodyId paddle = add(world, {.mass = spread(dice, 0.01F, 1)}, Box{2, 0.25F});
        const float speed = dice.between(2, 8);
        const float stopping_torque = 4 * speed / dt;
        world.create_joint(
            {}, paddle,
            PinJoint{
                .anchor = Vec2{-1, 0}, .motor_rate = 0, .max_motor_torque = stopping_torque * dice.between(0.2F, 3)});
        add(world, {.position = {0, 0.5F}, .velocity = {0, -speed}, .mass = 1}, Circle{0.3F},
            {.restitution = dice.between(0.3F, 1)});
        ASSERT_TRUE(energy_stays_under(world, 1.02F)) << trial;
    }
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
TEST(Mechanisms, BouncesThatDriveAJointToItsStopGainNoEnergy) {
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
        ASSERT_TRUE(energy_stays_under(world, 1.02F)) << trial;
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
        const float hub_mass = spread(dice, 1, 300);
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
