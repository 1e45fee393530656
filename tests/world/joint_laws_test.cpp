// Each joint against its law. Unless a test says otherwise, a body is a 1 kg box with an inertia of 1/6.
#include "support.hpp"

#include <cmath>
#include <functional>

namespace carom::test {
namespace {

constexpr WorldDef restless{.sleep = false};

/// A quantity after each step.
class Trace {
  public:
    Trace(World& world, int steps, const std::function<float()>& read) {
        for (int i = 0; i < steps; ++i) {
            world.step(dt);
            values_.push_back(read());
        }
    }

    [[nodiscard]] float least() const { return *std::min_element(values_.begin(), values_.end()); }
    [[nodiscard]] float most() const { return *std::max_element(values_.begin(), values_.end()); }

    /// The mean time between rises through `middle`.
    [[nodiscard]] float period(float middle) const {
        std::vector<float> rises;
        for (std::size_t i = 1; i < values_.size(); ++i) {
            if (values_[i - 1] < middle && middle <= values_[i]) {
                rises.push_back(static_cast<float>(i) - (values_[i] - middle) / (values_[i] - values_[i - 1]));
            }
        }
        return rises.size() < 3 ? 0 : dt * (rises.back() - rises.front()) / static_cast<float>(rises.size() - 1);
    }

  private:
    std::vector<float> values_;
};

Vec2 point_of(const World& world, BodyId body, Vec2 local) { return to_world(world.transform(body), local); }

TEST(FixedJointLaw, TwoBodiesMoveAsOne) {
    World world = strict_world(weightless);
    const BodyId a = add(world, {.position = {-1, 0}, .angle = 0.3F});
    const BodyId b = add(world, {.position = {1, 0}, .angle = -7, .velocity = {0, 2}});
    world.create_joint(a, b, FixedJoint{.anchor = Vec2{0.2F, 0.4F}});
    run(world, 240);
    // An angular momentum of 2 about the common centre, and an inertia of 2 * (1 + 1/6).
    EXPECT_NEAR(world.angular_velocity(a), 6.0 / 7, 0.02);
    EXPECT_NEAR(world.angle(b) - world.angle(a), -7.3, 0.005);
    EXPECT_NEAR(length(world.position(b) - world.position(a)), 2, 0.005);
}

TEST(FixedJointLaw, LocalAnchorsPullTheBodyIntoPlace) {
    World world = strict_world(weightless);
    const BodyId b = add(world, {.position = {2, 1}});
    world.create_joint({}, b, FixedJoint{.anchor_a = {2, 2}, .anchor_b = {1, 0}, .reference_angle = pi / 2});
    run(world, 120);
    EXPECT_NEAR(world.angle(b), pi / 2, 0.005);
    EXPECT_TRUE(within(world.position(b), {2, 1}, 0.005F));
}

TEST(PinJointLaw, APlankSwingsAsACompoundPendulum) {
    World world = strict_world(restless);
    const BodyId plank = add(world, {.angle = 0.05F}, Box{0.2F, 3}, {.offset = {0, -1.5F}});
    world.create_joint({}, plank, PinJoint{});
    const Trace angle(world, 600, [&] { return world.angle(plank); });
    EXPECT_NEAR(angle.period(0), 2 * pi * std::sqrt((9.04 / 12 + 2.25) / 15), 0.01);
    EXPECT_TRUE(within(world.position(plank), {0, 0}, 0.002F));
}

TEST(PinJointLaw, StopsAreMeasuredFromTheReferenceAngle) {
    for (const auto& [rate, stop] : {std::pair{3.0F, 9.0F}, std::pair{-3.0F, 1.5F}}) {
        World world = strict_world(weightless);
        const BodyId b = add(world, {.angle = 2});
        world.create_joint({}, b,
                           PinJoint{.min_angle = -0.5F, .max_angle = 7, .motor_rate = rate, .max_motor_torque = 9});
        run(world, 200);
        EXPECT_NEAR(world.angle(b), stop, 0.01);
    }
}

TEST(PinJointLaw, AMotorHoldsOnlyWhatItsTorqueAllows) {
    for (const auto& [torque, acceleration] : {std::pair{11.0F, 0.0F}, std::pair{3.0F, -6.0F}}) {
        World world = strict_world(restless);
        const BodyId arm = add(world, {.position = {1, 0}});
        world.create_joint({}, arm, PinJoint{.anchor = Vec2{0, 0}, .motor_rate = 0, .max_motor_torque = torque});
        run(world, 12);
        EXPECT_NEAR(world.angular_velocity(arm), 0.2F * acceleration, 0.03);
    }
}

TEST(DistanceJointLaw, ARodWhirlsABodyWithCentripetalForce) {
    World world = strict_world(weightless);
    const BodyId b = add(world, {.position = {7, 5}, .velocity = {0, 3}});
    const JointId rod = world.create_joint({}, b, DistanceJoint{.anchor_a = {5, 5}});
    const Trace radius(world, 120, [&] { return length(world.position(b) - Vec2{5, 5}); });
    EXPECT_NEAR(radius.least(), 2, 0.005);
    EXPECT_NEAR(radius.most(), 2, 0.005);
    EXPECT_TRUE(within(world.reaction(rod).force, 4.5F * normalized(Vec2{5, 5} - world.position(b)), 0.2F));
}

TEST(DistanceJointLaw, ARodPushesAndCanStartWithItsAnchorsTogether) {
    World world = strict_world(weightless);
    const BodyId b = add(world, {});
    world.create_joint({}, b, DistanceJoint{.length = 1.5F});
    world.apply_impulse(b, {0.1F, 0});
    run(world, 120);
    EXPECT_NEAR(length(world.position(b)), 1.5, 0.01);
}

TEST(LimitJointLaw, IsSlackBetweenItsStops) {
    for (const auto& [speed, stop] : {std::pair{4.0F, 5.0F}, std::pair{-4.0F, 1.5F}}) {
        World world = strict_world(weightless);
        const BodyId a = add(world, {.mass = 3});
        const BodyId b = add(world, {.position = {3, 0}, .velocity = {speed, 0}});
        world.create_joint(a, b, LimitJoint{.min = 1.5F, .max = 5});
        run(world, 15);
        EXPECT_EQ(world.velocity(b).x, speed);
        run(world, 45);
        EXPECT_NEAR(world.position(b).x - world.position(a).x, stop, 0.02);
        EXPECT_NEAR(world.velocity(a).x, speed / 4, 0.02);
    }
}

TEST(SpringJointLaw, TwoMassesOscillateByTheirReducedMass) {
    World world = strict_world(weightless);
    const BodyId a = add(world, {.mass = 3});
    const BodyId b = add(world, {.position = {3.5F, 0}, .mass = 6});
    world.create_joint(a, b, SpringJoint{.rest_length = 3, .stiffness = 50});
    const Trace distance(world, 400, [&] { return world.position(b).x - world.position(a).x; });
    EXPECT_NEAR(distance.period(3), 2 * pi / 5, 0.01);
    EXPECT_NEAR(distance.least(), 2.5, 0.03);
}

TEST(SpringJointLaw, ADamperAloneGivesATerminalSpeed) {
    World world = strict_world(restless);
    const BodyId b = add(world, {.position = {0, -1}});
    world.create_joint({}, b, SpringJoint{.damping = 8});
    run(world, 120);
    EXPECT_NEAR(world.velocity(b).y, -1.25, 0.01);
}

TEST(SpringJointLaw, HoldsAWeightAtAnyStiffness) {
    for (const float stiffness : {1e2F, 1e4F, 1e7F, 1e12F, 1e30F}) {
        World world = strict_world(restless);
        const BodyId b = add(world, {.position = {0, -2}});
        const JointId spring = world.create_joint({}, b, SpringJoint{.stiffness = stiffness, .damping = 10});
        run(world, 180);
        EXPECT_NEAR(world.position(b).y, -2 - 10 / stiffness, 0.002) << stiffness;
        EXPECT_NEAR(world.reaction(spring).force.y, 10, 0.2) << stiffness;
    }
}

TEST(SpringJointLaw, AStiffWebGainsNoEnergy) {
    World world = strict_world(weightless);
    std::vector<BodyId> knots;
    for (int i = 0; i < 5; ++i) {
        knots.push_back(add(world, {.position = 2 * direction(degrees(72) * static_cast<float>(i))}, Circle{0.3F}));
        for (std::size_t j = 0; j + 1 < knots.size(); ++j) {
            world.create_joint(knots[j], knots.back(), SpringJoint{.anchor_a = {0.2F, 0}, .stiffness = 1e9F});
        }
    }
    world.set_velocity(knots[0], {0, 5});
    const float start = kinetic_energy(world, knots[0]);
    const Trace energy(world, 300, [&] {
        float sum = 0;
        for (const BodyId knot : knots) {
            sum += kinetic_energy(world, knot);
        }
        return sum;
    });
    EXPECT_LE(energy.most(), start);
}

TEST(RotarySpringJointLaw, OscillatesAboutItsRestAngle) {
    World world = strict_world(weightless);
    const BodyId a = add(world, {.angle = 1, .inertia = 2});
    const BodyId b = add(world, {.position = {3, 0}, .angle = 8.5F, .inertia = 2});
    world.create_joint(a, b, RotarySpringJoint{.rest_angle = 7, .stiffness = 16});
    const Trace angle(world, 400, [&] { return world.angle(b) - world.angle(a); });
    EXPECT_NEAR(angle.period(7), 2 * pi / 4, 0.01);
    EXPECT_NEAR(angle.least(), 6.5, 0.03);
}

TEST(RotarySpringJointLaw, BalancesATorqueAtAnyStiffness) {
    for (const float stiffness : {10.0F, 1e4F, 1e12F}) {
        World world = strict_world(weightless);
        const BodyId b = add(world, {.angle = 1});
        world.create_joint({}, b, RotarySpringJoint{.stiffness = stiffness, .damping = 2});
        for (int i = 0; i < 180; ++i) {
            world.apply_torque(b, 5);
            world.step(dt);
        }
        EXPECT_NEAR(world.angle(b), 1 + 5 / stiffness, 0.005) << stiffness;
    }
}

TEST(RotaryLimitJointLaw, DragsTheOtherBodyAlongAtAStop) {
    for (const auto& [rate, stop] : {std::pair{20.0F, 10.0F}, std::pair{-20.0F, -0.5F}}) {
        World world = strict_world(weightless);
        const BodyId a = add(world, {});
        const BodyId b = add(world, {.position = {3, 0}, .angular_velocity = rate});
        world.create_joint(a, b, RotaryLimitJoint{-0.5F, 10});
        run(world, 60);
        EXPECT_NEAR(world.angle(b) - world.angle(a), stop, 0.03);
        EXPECT_NEAR(world.angular_velocity(a), rate / 2, 0.05);
    }
}

TEST(RatchetJointLaw, RunsOneWayAndFallsBackOnlyToTheLastTooth) {
    for (const float sign : {1.0F, -1.0F}) {
        World world = strict_world(weightless);
        const BodyId b = add(world, {.angular_velocity = 8 * sign});
        world.create_joint({}, b, RatchetJoint{.tooth = 0.7F * sign, .phase = 0.1F * sign});
        run(world, 60);
        EXPECT_NEAR(world.angle(b), 8 * sign, 0.01);
        world.set_angular_velocity(b, 0);
        for (int i = 0; i < 120; ++i) {
            world.apply_torque(b, -5 * sign);
            world.step(dt);
        }
        EXPECT_NEAR(world.angle(b), 7.8F * sign, 0.01);
    }
}

TEST(GearJointLaw, SharesATorqueByTheRatio) {
    World world = strict_world(weightless);
    const BodyId a = add(world, {.angle = 1, .inertia = 1});
    const BodyId b = add(world, {.position = {3, 0}, .angle = 2, .inertia = 9});
    world.create_joint(a, b, GearJoint{.ratio = -3});
    for (int i = 0; i < 120; ++i) {
        world.apply_torque(a, 10);
        world.step(dt);
    }
    // Seen from A, B weighs in with 9 / 3^2.
    EXPECT_NEAR(world.angular_velocity(a), 10, 0.02);
    EXPECT_NEAR(world.angular_velocity(b), -10.0 / 3, 0.01);
    EXPECT_NEAR(-3 * world.angle(b) - world.angle(a), -7, 0.02);
}

TEST(GearJointLaw, PullsOntoAGivenPhase) {
    World world = strict_world(weightless);
    const BodyId b = add(world, {});
    world.create_joint({}, b, GearJoint{.ratio = 2, .phase = 1});
    run(world, 120);
    EXPECT_NEAR(world.angle(b), 0.5, 0.005);
}

TEST(MotorJointLaw, TurnsBothBodiesAndKeepsAngularMomentum) {
    World world = strict_world(weightless);
    const BodyId a = add(world, {.inertia = 3});
    const BodyId b = add(world, {.position = {3, 0}, .inertia = 1});
    world.create_joint(a, b, MotorJoint{8}, {.max_torque = 3});
    run(world, 60);
    EXPECT_NEAR(world.angular_velocity(b), 3, 0.01);
    run(world, 120);
    EXPECT_NEAR(world.angular_velocity(b), 6, 0.01);
    EXPECT_NEAR(world.angular_velocity(a), -2, 0.01);
}

TEST(GrooveJointLaw, ABeadSlidesToTheEndAndSpinsFreely) {
    World world = strict_world(restless);
    const BodyId rail = world.create_body({.type = BodyType::fixed, .position = {1, 1}, .angle = degrees(-30)});
    const BodyId bead = add(world, {.position = {1, 1}, .angular_velocity = 2});
    world.create_joint(rail, bead, GrooveJoint{.start = {-1, 0}, .end = {4, 0}});
    run(world, 60);
    EXPECT_TRUE(within(world.position(bead), point_of(world, rail, {2.5F, 0}), 0.02F));
    run(world, 60);
    EXPECT_TRUE(within(world.position(bead), point_of(world, rail, {4, 0}), 0.01F));
    world.set_gravity({0, 10});
    run(world, 180);
    EXPECT_TRUE(within(world.position(bead), point_of(world, rail, {-1, 0}), 0.01F));
    EXPECT_NEAR(world.angular_velocity(bead), 2, 1e-3);
}

TEST(SliderJointLaw, SlidesAlongItsAxisWithoutTurning) {
    World world = strict_world(restless);
    const BodyId b = add(world, {.angle = 0.4F, .angular_velocity = 3}, Box{1, 1}, {.offset = {0.5F, 0}});
    world.create_joint({}, b, SliderJoint{.axis = {4, 3}, .min = -5});
    run(world, 60);
    EXPECT_TRUE(within(world.position(b), {-2.4F, -1.8F}, 0.03F));
    run(world, 60);
    EXPECT_TRUE(within(world.position(b), {-4, -3}, 0.01F));
    EXPECT_NEAR(world.angle(b), 0.4, 0.01);
}

TEST(SliderJointLaw, AMotorLiftsWithTheForceThatItHas) {
    World world = strict_world(restless);
    const BodyId b = add(world, {});
    world.create_joint({}, b, SliderJoint{.axis = {0, 1}, .max = 6, .motor_speed = 3, .max_motor_force = 12});
    run(world, 60);
    EXPECT_NEAR(world.velocity(b).y, 2, 0.01);
    run(world, 60);
    EXPECT_NEAR(world.velocity(b).y, 3, 0.01);
    run(world, 90);
    EXPECT_NEAR(world.position(b).y, 6, 0.01);
}

TEST(SliderJointLaw, TheAxisTurnsWithBodyA) {
    World world = strict_world(weightless);
    const BodyId arm = world.create_body({.type = BodyType::kinematic, .angular_velocity = 1});
    const BodyId bead = add(world, {.position = {1, 0}, .velocity = {0, 1}, .angular_velocity = 1});
    world.create_joint(arm, bead, SliderJoint{});
    run(world, 90);
    EXPECT_TRUE(within(world.position(bead), std::cosh(1.5F) * direction(1.5F), 0.02F));
}

TEST(WheelJointLaw, TheSpringCarriesTheLoadUpToItsStop) {
    for (const auto& [stop, sag] : {std::pair{-1.0F, -0.25F}, std::pair{-0.1F, -0.1F}}) {
        World world = strict_world(restless);
        const BodyId wheel = add(world, {.velocity = {3, 0}, .angular_velocity = 4});
        world.create_joint({}, wheel, WheelJoint{.stiffness = 40, .damping = 8, .min = stop});
        run(world, 180);
        EXPECT_TRUE(within(world.position(wheel), {0, sag}, 0.005F));
        EXPECT_NEAR(world.angular_velocity(wheel), 4, 1e-3);
    }
}

TEST(WheelJointLaw, ACarDrivesAtTheSpeedOfItsTyres) {
    World world = strict_world();
    add_floor(world);
    const BodyId chassis = add(world, {.position = {0, 1}}, Box{3, 0.5F}, {.density = 4});
    for (const Vec2 hub : {Vec2{-1, 0.4F}, Vec2{1, 0.4F}}) {
        const BodyId wheel = add(world, {.position = hub}, Circle{0.4F});
        const WheelJoint axle{.anchor = hub, .stiffness = 300, .damping = 40, .motor_rate = -10, .max_motor_torque = 4};
        world.create_joint(chassis, wheel, axle, {.collide = false});
    }
    run(world, 300);
    EXPECT_TRUE(within(world.velocity(chassis), {4, 0}, 0.03F));
    EXPECT_NEAR(world.position(chassis).y, 0.9, 0.01);
}

TEST(MouseJointLaw, RingsAtItsFrequencyWhateverTheMass) {
    for (const float mass : {0.01F, 500.0F}) {
        World world = strict_world(weightless);
        const BodyId b = add(world, {.mass = mass});
        world.create_joint({}, b, MouseJoint{.target = {1, 0}, .anchor_b = Vec2{}, .frequency = 1, .damping_ratio = 0});
        EXPECT_NEAR(Trace(world, 300, [&] { return world.position(b).x; }).period(1), 1, 0.01) << mass;
    }
}

TEST(MouseJointLaw, DragsThePointThatWasGrabbed) {
    World world = strict_world(weightless);
    const BodyId b = add(world, {.position = {2, 2}, .angular_damping = 5});
    const JointId mouse = world.create_joint({}, b, MouseJoint{.target = {2.4F, 2.3F}});
    auto drag = std::get<MouseJoint>(world.joint(mouse));
    drag.target = {-3, 5};
    world.set_joint(mouse, drag);
    run(world, 180);
    EXPECT_TRUE(within(point_of(world, b, {0.4F, 0.3F}), {-3, 5}, 0.01F));
}

}  // namespace
}  // namespace carom::test
