// What all joints share: their life, reactions, force limits and breaking.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

std::string kind_name(const ::testing::TestParamInfo<std::size_t>& info) {
    return std::array{"Fixed",   "Pin",  "Distance", "Limit",  "Spring", "RotarySpring", "RotaryLimit",
                      "Ratchet", "Gear", "Motor",    "Groove", "Slider", "Wheel",        "Mouse"}
        .at(info.param);
}

/// Two free bodies, joined, and moving so as to load the joint.
class EveryJoint : public ::testing::TestWithParam<std::size_t> {
  protected:
    World world = strict_world(weightless);
    BodyId a = add(world, {.velocity = {-1, 1}, .angular_velocity = 3, .mass = 2}, Circle{0.3F});
    BodyId b = add(world, {.position = {1, 0}, .velocity = {3, -2}, .angular_velocity = -4, .mass = 3}, Circle{0.3F});
    Joint parameters = every_joint({1, 0}).at(GetParam());
    JointId joint = world.create_joint(a, b, parameters, {.name = "link", .collide = false, .user_data = 5});
};

INSTANTIATE_TEST_SUITE_P(, EveryJoint, ::testing::Range(std::size_t{0}, std::variant_size_v<Joint>), kind_name);

TEST_P(EveryJoint, KeepsMomentum) {
    run(world, 120);
    EXPECT_TRUE(within(2 * world.velocity(a) + 3 * world.velocity(b), {7, -4}, 0.005F));
}

TEST_P(EveryJoint, GoesWithEitherBody) {
    const JointId second = world.create_joint({}, a, parameters);
    EXPECT_EQ(world.joints(a), (std::vector{joint, second}));
    EXPECT_EQ(world.bodies(joint), std::pair(a, b));
    EXPECT_EQ(world.bodies(second), std::pair(BodyId{}, a));
    run(world, 2);
    world.destroy(b);
    EXPECT_EQ(world.joints(), std::vector{second});
    world.destroy(a);
    EXPECT_FALSE(world.exists(second));
    EXPECT_EQ(story(run(world, 2)), "");
}

TEST_P(EveryJoint, DoesNothingWithNoForceOrTorqueToSpend) {
    world.set_def(joint, {.collide = false, .max_force = 0, .max_torque = 0});
    run(world, 60);
    EXPECT_TRUE(within(world.velocity(b), {3, -2}, 1e-5F));
    EXPECT_NEAR(world.angular_velocity(b), -4, 1e-5);
}

TEST_P(EveryJoint, DoesNothingWhileABodyIsDisabled) {
    world.set_enabled(a, false);
    run(world, 10);
    EXPECT_EQ(world.velocity(b), (Vec2{3, -2}));
    EXPECT_EQ(world.angular_velocity(b), -4);
    world.set_enabled(a, true);
    run(world, 60);
    EXPECT_TRUE(world.velocity(b) != (Vec2{3, -2}) || world.angular_velocity(b) != -4);
}

TEST_P(EveryJoint, BreaksOnceUnderLoad) {
    world.set_def(joint, {.break_force = 1e-3F, .break_torque = 1e-3F, .user_data = 5});
    std::vector<JointBreak> heard;
    world.listen_for_breaks([&](const JointBreak& broken) { heard.push_back(broken); });
    const std::vector<Event> events = run(world, 60);
    ASSERT_EQ(story(events), "break");
    ASSERT_EQ(heard.size(), 1U);
    for (const JointBreak& broken : {heard[0], events[0].broken}) {
        EXPECT_EQ(broken.joint, joint);
        EXPECT_EQ(std::pair(broken.a, broken.b), std::pair(a, b));
        EXPECT_EQ(broken.user_data, 5U);
    }
    EXPECT_FALSE(world.exists(joint));
}

TEST_P(EveryJoint, IsUnchangedByItsOwnParameters) {
    run(world, 10);
    Snapshot saved;
    world.snapshot(saved);
    run(world, 30);
    const Vec2 position = world.position(b);
    const float angle = world.angle(b);
    world.restore(saved);
    EXPECT_TRUE(world.set_joint(joint, world.joint(joint)));
    run(world, 30);
    EXPECT_TRUE(within(world.position(b), position, 0.005F));
    EXPECT_NEAR(world.angle(b), angle, 0.02);
    EXPECT_EQ(world.def(joint).name, "link");
}

TEST_P(EveryJoint, WakesItsBodiesWhenChangedOrRemoved) {
    world.set_def(WorldDef{.gravity = {}});
    const auto expect_to_wake = [&](auto change) {
        world.set_awake(a, false);
        ASSERT_FALSE(world.is_awake(b));
        change();
        EXPECT_TRUE(world.is_awake(a) && world.is_awake(b));
    };
    run(world, 1);
    expect_to_wake([&] { world.set_joint(joint, parameters); });
    expect_to_wake([&] { world.set_def(joint, {.max_force = 1}); });
    expect_to_wake([&] { world.destroy(joint); });
}

TEST_P(EveryJoint, IsHarmlessBetweenBodiesThatCannotMoveOrTurn) {
    world.set_def(a, {.fixed_rotation = true});
    world.set_def(b, {.position = {1, 0}, .fixed_rotation = true});
    EXPECT_EQ(story(run(world, 30)), "");
    EXPECT_EQ(world.angle(b), 0);
    world.set_def(a, {.type = BodyType::fixed});
    world.set_def(b, {.type = BodyType::kinematic, .velocity = {1, 0}});
    EXPECT_EQ(story(run(world, 60)), "");
    EXPECT_TRUE(within(world.position(b), {1, 0}, 1e-4F));
}

TEST(Joints, ReadBackWithWhatWasMeasured) {
    World world = strict_world();
    const BodyId a = add(world, {.position = {1, 0}, .angle = pi / 2});
    const BodyId b = add(world, {.position = {4, 5}, .angle = 2});
    const auto pin = std::get<PinJoint>(world.joint(world.create_joint(a, b, PinJoint{.anchor = Vec2{1, 2}})));
    EXPECT_FALSE(pin.anchor.has_value());
    EXPECT_TRUE(within(pin.anchor_a, {2, 0}, 1e-5F));
    EXPECT_NEAR(pin.reference_angle.value_or(0), 2 - pi / 2, 1e-5);
    const auto rope = std::get<LimitJoint>(world.joint(world.create_joint(a, b, LimitJoint{.anchor_a = {1, 0}})));
    EXPECT_NEAR(rope.max.value_or(0), 5, 1e-5);
}

TEST(Joints, ACantileverReactsWithTheWeightAndItsMoment) {
    World world = strict_world();
    const BodyId beam = add(world, {.position = {2, 0}, .mass = 3}, Box{4, 0.5F});
    const JointId wall = world.create_joint({}, beam, FixedJoint{.anchor = Vec2{0, 0}});
    run(world, 240);
    EXPECT_TRUE(within(world.reaction(wall).force, {0, 30}, 0.3F));
    EXPECT_NEAR(world.reaction(wall).torque, 60, 0.6);
    EXPECT_NEAR(world.position(beam).y, 0, 0.02);
}

TEST(Joints, SlipAtTheirForceLimit) {
    const std::vector<Joint> hangers{FixedJoint{.anchor = Vec2{0, -1}},
                                     PinJoint{.anchor = Vec2{0, -1}},
                                     DistanceJoint{},
                                     LimitJoint{},
                                     SpringJoint{.stiffness = 1e6F},
                                     GrooveJoint{.start = {-1, -1}, .end = {1, -1}},
                                     SliderJoint{.anchor = Vec2{0, -1}},
                                     WheelJoint{.anchor = Vec2{0, -1}, .axis = {1, 0}},
                                     MouseJoint{.target = {0, -1}}};
    for (const Joint& hanger : hangers) {
        World world = strict_world();
        const BodyId b = add(world, {.position = {0, -1}});
        const JointId joint = world.create_joint({}, b, hanger, {.max_force = 6});
        run(world, 60);
        EXPECT_NEAR(world.velocity(b).y, -4, 0.1) << "kind " << hanger.index();
        EXPECT_TRUE(within(world.reaction(joint).force, {0, 6}, 0.01F)) << "kind " << hanger.index();
    }
}

TEST(Joints, SlipAtTheirTorqueLimit) {
    const std::vector<Joint> brakes{FixedJoint{},
                                    PinJoint{.max_angle = 0},
                                    RotarySpringJoint{.stiffness = 1e6F},
                                    RotaryLimitJoint{0, 0},
                                    GearJoint{},
                                    MotorJoint{},
                                    SliderJoint{}};
    for (const Joint& brake : brakes) {
        World world = strict_world(weightless);
        const BodyId b = add(world, {.angular_velocity = 5, .inertia = 2});
        const JointId joint = world.create_joint({}, b, brake, {.max_torque = 4});
        run(world, 60);
        EXPECT_NEAR(world.angular_velocity(b), 3, 0.02) << "kind " << brake.index();
        EXPECT_NEAR(world.reaction(joint).torque, -4, 0.01) << "kind " << brake.index();
    }
}

TEST(Joints, OnlyTheOverloadedLinkOfAChainBreaks) {
    World world = strict_world();
    std::vector<JointId> links;
    BodyId above;
    for (int i = 1; i <= 4; ++i) {
        const BodyId bead = add(world, {.position = {0, static_cast<float>(-i)}, .mass = 1}, Circle{0.2F});
        links.push_back(world.create_joint(above, bead, DistanceJoint{}));
        above = bead;
    }
    run(world, 20);
    for (const JointId link : links) {
        world.set_def(link, {.break_force = 35});
    }
    EXPECT_EQ(story(run(world, 60)), "break");
    EXPECT_EQ(world.joints(), std::vector(links.begin() + 1, links.end()));
}

TEST(Joints, ASharpBlowBreaksAJoint) {
    World world = strict_world(weightless);
    const BodyId b = add(world, {});
    world.create_joint({}, b, PinJoint{}, {.break_force = 100});
    run(world, 5);
    world.apply_impulse(b, {10, 0});
    EXPECT_EQ(story(run(world, 1)), "break") << "10 N s in one step is 600 N";
}

TEST(Joints, BodiesCollideAgainOnceTheLastJointThatForbadeItIsGone) {
    World world = strict_world(weightless);
    const BodyId a = add(world, {}, Circle{0.5F});
    const BodyId b = add(world, {.position = {0.5F, 0}}, Circle{0.5F});
    const JointId first = world.create_joint(a, b, MotorJoint{}, {.collide = false});
    const JointId second = world.create_joint(b, a, MotorJoint{}, {.collide = false});
    world.create_joint(a, b, MotorJoint{});
    run(world, 10);
    world.destroy(first);
    run(world, 10);
    EXPECT_EQ(world.position(b).x, 0.5F);
    world.destroy(second);
    run(world, 60);
    EXPECT_GT(world.position(b).x - world.position(a).x, 0.98);
}

TEST(Joints, AWinchHaulsASleepingLoad) {
    World world = strict_world();
    const BodyId load = add(world, {.position = {0, -5}});
    const JointId rope = world.create_joint({}, load, LimitJoint{});
    run(world, 120);
    ASSERT_FALSE(world.is_awake(load));
    for (int i = 1; i <= 120; ++i) {
        world.set_joint(rope, LimitJoint{.max = 5 - static_cast<float>(i) * dt});
        world.step(dt);
    }
    run(world, 60);
    EXPECT_NEAR(world.position(load).y, -3, 0.01);
}

TEST(Joints, AMotorCanBeReversedAndSwitchedOff) {
    World world = strict_world();
    const BodyId wheel = add(world, {});
    const JointId axle = world.create_joint({}, wheel, PinJoint{.motor_rate = 2});
    run(world, 10);
    world.set_joint(axle, PinJoint{.motor_rate = -3});
    run(world, 10);
    EXPECT_NEAR(world.angular_velocity(wheel), -3, 1e-3);
    world.set_joint(axle, PinJoint{});
    world.apply_angular_impulse(wheel, 1);
    run(world, 10);
    EXPECT_NEAR(world.angular_velocity(wheel), 3, 1e-3);
}

TEST(Joints, AnchorsStayPutWhenTheCentreOfMassMoves) {
    World world = strict_world();
    const BodyId b = add(world, {.angular_damping = 4});
    world.create_joint({}, b, PinJoint{});
    run(world, 5);
    world.add_shape(b, Box{1, 1}, {.offset = {2, 0}});
    run(world, 600);
    EXPECT_TRUE(within(world.position(b), {0, 0}, 0.005F));
    EXPECT_NEAR(world.angle(b), -pi / 2, 0.05);
}

TEST(Joints, FollowAnAnchorBodyThatIsMoved) {
    World world = strict_world();
    const BodyId hook = world.create_body({.type = BodyType::fixed});
    const BodyId load = add(world, {.position = {0, -2}});
    world.create_joint(hook, load, DistanceJoint{});
    run(world, 120);
    world.teleport(hook, {0, 0.5F}, 0);
    run(world, 120);
    EXPECT_NEAR(world.position(load).y, -1.5, 0.01);
    world.set_type(hook, BodyType::kinematic);
    run(world, 120);
    world.set_velocity(hook, {0, 1});
    run(world, 60);
    EXPECT_NEAR(world.position(load).y, -0.5, 0.01);
}

}  // namespace
}  // namespace carom::test
