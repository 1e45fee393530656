// Pulleys, springs with targets, soft welds, linear motors, and the short calls that steer joints.
#include "random_worlds.hpp"

#include <cmath>

namespace carom::test {
namespace {

/// Ties the body into a net, with slack ropes between so many others that it cannot be solved exactly.
void entangle(World& world, BodyId body) {
    std::vector<BodyId> knots{body};
    while (knots.size() < 20) {
        const BodyId knot = world.create_body({.position = {static_cast<float>(knots.size()), 99}, .gravity_scale = 0});
        for (const BodyId other : knots) {
            world.create_joint(other, knot, LimitJoint{.max = 1e4F});
        }
        knots.push_back(knot);
    }
}

/// Each test runs in a mechanism, and in a net.
class JointSettings : public testing::TestWithParam<bool> {
  protected:
    static JointId join(World& world, BodyId a, BodyId b, const Joint& joint, const JointDef& def = {}) {
        if (GetParam()) {
            entangle(world, b);
        }
        return world.create_joint(a, b, joint, def);
    }
};

INSTANTIATE_TEST_SUITE_P(, JointSettings, testing::Bool());

TEST_P(JointSettings, APulleyIsAtwoodsMachineAtAnyMassesAndRatio) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(12, 3); ++trial) {
        const float heavy = std::exp(dice.between(-4, 4));
        const float ratio = std::exp(dice.between(-1.2F, 1.2F));
        World world = strict_world();
        const BodyId a = add(world, {.mass = heavy});
        const BodyId b = add(world, {.position = {3, 0}, .mass = 1});
        const JointId rope = join(world, a, b, LimitJoint{.pulley = Pulley{{0, 40}, {3, 40}, ratio}});
        run(world, 60);
        const float tension = 10 * (1 + ratio) / (1 / heavy + ratio * ratio);
        EXPECT_NEAR(world.velocity(a).y, tension / heavy - 10, 0.05) << heavy << ' ' << ratio;
        EXPECT_NEAR(world.velocity(b).y, ratio * tension - 10, 0.05);
        EXPECT_NEAR(world.reaction(rope).force.y, ratio * tension, 0.01F * ratio * tension);
        EXPECT_NEAR(world.joint_state(rope).travel, 40 * (1 + ratio), 0.005);
    }
}

TEST_P(JointSettings, APulleysRopeGoesSlack) {
    World world = strict_world(weightless);
    const BodyId a = add(world, {.velocity = {0, 2}});
    const BodyId b = add(world, {.position = {3, 0}});
    const JointId rope = join(world, a, b, LimitJoint{.pulley = Pulley{{0, 10}, {3, 10}}});
    run(world, 60);
    EXPECT_EQ(world.velocity(b), Vec2{});
    EXPECT_NEAR(world.joint_state(rope).travel, 18, 1e-3);
    EXPECT_NEAR(world.joint_state(rope).speed, -2, 1e-3);
}

TEST(Pulley, SwingingWeightsKeepTheirEnergy) {
    World world = strict_world({.sleep = false});
    const BodyId a = add(world, {.position = {-4, 2}, .angle = 1});
    const BodyId b = add(world, {.position = {20, 0}, .mass = 1.1F});
    const JointId rope =
        world.create_joint(a, b, LimitJoint{.anchor_a = {0.1F, 0.1F}, .pulley = Pulley{{0, 10}, {20, 10}}});
    const auto energy = [&] {
        return kinetic_energy(world, a) + kinetic_energy(world, b) + 10 * world.position(a).y +
               11 * world.position(b).y;
    };
    const float start = energy();
    const float length = world.joint_state(rope).travel;
    for (int step = 0; step < 300; ++step) {
        run(world, 1);
        ASSERT_NEAR(energy(), start, 0.5) << step;
        ASSERT_LT(world.joint_state(rope).travel, length + 0.002F);
    }
}

TEST(Pulley, AWeightThatIsHauledAllTheWayUpStopsThere) {
    for (const float heavy : {2.0F, 100.0F}) {
        World world = strict_world();
        const BodyId a = add(world, {.mass = heavy});
        const BodyId b = add(world, {.position = {5.2F, 0}});
        world.create_joint(a, b, LimitJoint{.anchor_b = {0, 0.5F}, .pulley = Pulley{{0, 4}, {5, 4}}});
        run(world, 600);
        EXPECT_TRUE(within(to_world(world.transform(b), {0, 0.5F}), {5, 4}, 0.02F)) << heavy;
        EXPECT_TRUE(within(world.position(a), {0, -3.5F}, 0.03F)) << heavy;
    }
}

TEST_P(JointSettings, ASpringOnAPinOrASliderRingsAboutItsTarget) {
    World world = strict_world(weightless);
    const BodyId wheel = add(world, {.angle = 3, .inertia = 2});
    const BodyId drawer = add(world, {.position = {5, 0}, .mass = 2});
    const float stiffness = 2 * (2 * pi) * (2 * pi);
    const JointId pin = join(world, {}, wheel, PinJoint{.stiffness = stiffness, .target_angle = 0.5F});
    const JointId rail = join(
        world, {}, drawer, SliderJoint{.anchor = Vec2{5, 0}, .axis = {0, 3}, .stiffness = stiffness, .target = 0.5F});
    for (int step = 1; step <= 60; ++step) {
        run(world, 1);
        const float phase = 2 * pi * dt * static_cast<float>(step);
        ASSERT_NEAR(world.joint_state(pin).angle, 0.5F - 0.5F * std::cos(phase), 0.01);
        ASSERT_NEAR(world.joint_state(rail).travel, 0.5F - 0.5F * std::cos(phase), 0.01);
        ASSERT_NEAR(world.joint_state(pin).rate, pi * std::sin(phase), 0.06);
        ASSERT_NEAR(world.joint_state(rail).speed, pi * std::sin(phase), 0.06);
    }
}

TEST_P(JointSettings, StopsStayWhereTheyAreWhenTheTargetMoves) {
    World world = strict_world(weightless);
    const JointId pin =
        join(world, {}, add(world, {}), PinJoint{.min_angle = -0.2F, .max_angle = 0.4F, .stiffness = 20, .damping = 2});
    const JointId rail =
        join(world, {}, add(world, {.position = {0, 5}}),
             SliderJoint{.anchor = Vec2{0, 5}, .min = -0.2F, .max = 0.4F, .stiffness = 50, .damping = 10});
    for (const float target : {1.0F, 0.1F, -3.0F}) {
        world.set_spring_target(pin, target);
        world.set_spring_target(rail, target);
        run(world, 120);
        EXPECT_NEAR(world.joint_state(pin).angle, std::clamp(target, -0.2F, 0.4F), 0.005);
        EXPECT_NEAR(world.joint_state(rail).travel, std::clamp(target, -0.2F, 0.4F), 0.005);
    }
}

TEST_P(JointSettings, ABrakeBesideASpringIsDryFriction) {
    // Each half swing loses twice the friction over the stiffness, and it sticks once the spring is the weaker.
    World world = strict_world(weightless);
    const JointId rail = join(world, {}, add(world, {}),
                              SliderJoint{.motor_speed = 0, .max_motor_force = 6, .stiffness = 40, .target = 1});
    run(world, 30);
    EXPECT_NEAR(world.joint_state(rail).travel, 1.7, 0.01);
    run(world, 150);
    EXPECT_NEAR(world.joint_state(rail).travel, 1.1, 0.01);
    EXPECT_NEAR(world.joint_state(rail).speed, 0, 1e-3);
}

TEST_P(JointSettings, AMotorWindsItsSpringUntilItStalls) {
    World world = strict_world();
    const JointId pin =
        join(world, {}, add(world, {}), PinJoint{.motor_rate = 1, .max_motor_torque = 8, .stiffness = 4, .damping = 1});
    run(world, 60);
    EXPECT_NEAR(world.joint_state(pin).angle, 1, 0.02);
    run(world, 300);
    EXPECT_NEAR(world.joint_state(pin).angle, 2, 0.01);
}

TEST(SoftWeld, RingsAtItsFrequenciesWhateverItHolds) {
    for (const float density : {0.01F, 300.0F}) {
        World world = strict_world(weightless);
        const BodyId bob = add(world, {.position = {0, 9}, .velocity = {0, 1}});
        const BodyId beam =
            add(world, {.position = {1, 0}, .velocity = {0, 0.1F}, .angular_velocity = 0.1F}, Box{2, 0.2F});
        world.create_joint({}, bob, FixedJoint{.anchor = Vec2{0, 9}, .stretch_frequency = 2, .damping_ratio = 0});
        world.create_joint({}, beam, FixedJoint{.anchor = Vec2{}, .bend_frequency = 1, .damping_ratio = 0});
        for (const BodyId body : {bob, beam}) {
            world.set_def(shape_of(world, body), {.density = density});
        }
        for (int step = 1; step <= 60; ++step) {
            run(world, 1);
            const float phase = 2 * pi * dt * static_cast<float>(step);
            ASSERT_NEAR(4 * pi * (world.position(bob).y - 9), std::sin(2 * phase), 0.03);
            ASSERT_NEAR(20 * pi * world.angle(beam), std::sin(phase), 0.03);
        }
    }
}

TEST_P(JointSettings, ALinearMotorAtRestIsFrictionInEveryDirection) {
    for (const float bearing : {0.0F, 0.7F, 2.5F}) {
        World world = strict_world(weightless);
        const BodyId puck =
            world.create_body({.velocity = 4 * direction(bearing), .angular_velocity = 3, .mass = 2, .inertia = 8});
        join(world, {}, puck, MotorJoint{.velocity = Vec2{}}, {.max_force = 8, .max_torque = 16});
        world.add_shape(puck, Circle{0.5F}, {.offset = {1, 0}});
        run(world, 120);
        EXPECT_TRUE(within(to_world(world.transform(puck), {1, 0}), Vec2{1, 0} + 2 * direction(bearing), 0.02F));
        EXPECT_NEAR(world.angle(puck), 2.25, 0.02);
        EXPECT_TRUE(within(world.velocity(puck), {}, 1e-3F));
    }
}

TEST_P(JointSettings, ALinearMotorRunsInTheFrameOfA) {
    World world = strict_world({.gravity = {0, 0}});
    const BodyId table = world.create_body({.type = BodyType::fixed, .angle = pi / 2});
    const BodyId puck = add(world, {});
    const JointId motor = join(world, table, puck, MotorJoint{.velocity = Vec2{3, 0}}, {.max_force = 6});
    run(world, 15);
    EXPECT_TRUE(within(world.velocity(puck), {0, 1.5F}, 0.01F));
    world.set_motor_velocity(motor, {0, 0.02F});
    run(world, 200);
    EXPECT_TRUE(within(world.velocity(puck), {-0.02F, 0}, 1e-4F)) << "a running motor must keep it awake";
}

TEST_P(JointSettings, ALockedAxisHoldsAgainstAJoint) {
    // A bead on a wire, with a weight on a rod, swings about their common centre.
    World world = strict_world({.sleep = false});
    const BodyId bead = add(world, {.lock_y = true}, Circle{0.1F});
    const BodyId bob = add(world, {.position = {2, -1}}, Circle{0.1F});
    join(world, bead, bob, DistanceJoint{});
    for (int step = 0; step < 120; ++step) {
        run(world, 1);
        ASSERT_EQ(world.position(bead).y, 0);
        ASSERT_NEAR(world.position(bead).x + world.position(bob).x, 2, 1e-3);
        ASSERT_NEAR(length(world.position(bead) - world.position(bob)), std::sqrt(5.0F), 0.005);
    }
}

TEST(JointControls, SteerEveryKindOfMotor) {
    for (const Joint& kind : std::vector<Joint>{PinJoint{}, WheelJoint{}, SliderJoint{}, MotorJoint{}}) {
        World world = strict_world(weightless);
        const JointId joint = world.create_joint({}, add(world, {.inertia = 1}), kind);
        const auto rate = [&] { return world.joint_state(joint).rate + world.joint_state(joint).speed; };
        world.set_motor_rate(joint, 3);
        world.set_motor_strength(joint, 2);
        run(world, 60);
        EXPECT_NEAR(rate(), 2, 0.01) << kind.index();
        run(world, 60);
        EXPECT_NEAR(rate(), 3, 0.01) << kind.index();
    }
}

TEST(JointControls, WakeNothingUnlessTheValueChanges) {
    World world = strict_world();
    const BodyId body = add(world, {});
    const JointId mouse = world.create_joint({}, body, MouseJoint{});
    const JointId motor = world.create_joint({}, body, MotorJoint{});
    for (int step = 0; step < 120; ++step) {
        world.set_mouse_target(mouse, {1, 0});
        world.set_motor_rate(motor, 0);
        world.set_motor_strength(motor, 5);
        world.set_gravity_scale(body, 0);
        world.set_damping(body, 1, 1);
        world.set_friction(shape_of(world, body), 0.1F);
        run(world, 1);
    }
    EXPECT_FALSE(world.is_awake(body));
    EXPECT_TRUE(within(world.position(body), {1, 0}, 0.01F));
    world.set_mouse_target(mouse, {2, 0});
    EXPECT_TRUE(world.is_awake(body));
}

TEST(JointState, TravelIsMeasuredOnATurningAxis) {
    World world = strict_world(weightless);
    const BodyId arm = world.create_body({.type = BodyType::kinematic, .angle = pi / 2, .angular_velocity = 2});
    const BodyId bead = add(world, {.position = {0, 3}, .velocity = {-6, 0.5F}});
    const JointState state =
        world.joint_state(world.create_joint(arm, bead, GrooveJoint{.start = {1, 0}, .end = {5, 0}}));
    EXPECT_NEAR(state.travel, 2, 1e-5);
    EXPECT_NEAR(state.speed, 0.5, 1e-5);
    EXPECT_NEAR(state.angle, -pi / 2, 1e-5);
    EXPECT_EQ(state.rate, -2);
}

}  // namespace
}  // namespace carom::test
