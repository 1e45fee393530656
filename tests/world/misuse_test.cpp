// Every call can be misused. Each misuse must be explained and change nothing.
#include "random_worlds.hpp"

#include <cmath>
#include <limits>

namespace carom::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr std::array not_finite{not_a_number, unlimited, -unlimited};

class Misuse : public ::testing::Test {
  protected:
    void SetUp() override {
        world.destroy(gone);
        run(world, 3);
        // The freed slots are taken again, so a stale id that went unnoticed would hit a live object.
        const BodyId heir = add(world, {.position = {5, 0.5F}});
        world.create_joint({}, heir, MotorJoint{});
        world.set_error_handler([this](const Error& error) { errors.push_back(error); });
        before = everything();
    }

    [[nodiscard]] std::string everything() const {
        Snapshot snapshot;
        world.snapshot(snapshot);
        return snapshot.encode();
    }

    /// Whether the call that gave `result` was refused with one error, and left the world as it was.
    template <class Outcome>
    ::testing::AssertionResult refused(const Outcome& result, ErrorCode code = ErrorCode::invalid_argument) {
        const std::vector<Error> told = std::exchange(errors, {});
        if (std::exchange(before, everything()) != everything()) {
            return ::testing::AssertionFailure() << "the world changed";
        }
        if (!(result == Outcome{})) {
            return ::testing::AssertionFailure() << "the call did not give the default value";
        }
        if (told.size() != 1 || told[0].code != code || told[0].message.empty()) {
            return ::testing::AssertionFailure() << told.size() << " errors: " << (told.empty() ? "" : told[0].message);
        }
        return ::testing::AssertionSuccess();
    }

    template <class Outcome>
    ::testing::AssertionResult stale(const Outcome& result) {
        return refused(result, ErrorCode::stale_id);
    }

    World world = strict_world();
    BodyId floor = add_floor(world);
    BodyId body = add(world, {.position = {0, 0.5F}});
    ShapeId shape = shape_of(world, body);
    BodyId lift = add(world, {.type = BodyType::kinematic, .position = {-5, 5}});
    JointId joint = world.create_joint({}, body, LimitJoint{.max = 9});
    BodyId gone = add(world, {.position = {9, 9}});
    ShapeId gone_shape = shape_of(world, gone);
    JointId gone_joint = world.create_joint({}, gone, MotorJoint{});
    std::vector<Error> errors;
    std::string before;
};

TEST_F(Misuse, ReadingABodyThatIsNotThere) {
    for (const BodyId id : {gone, BodyId{}, BodyId{1'000'000, 1}, BodyId{UINT32_MAX, UINT32_MAX}}) {
        EXPECT_FALSE(world.exists(id));
        EXPECT_TRUE(stale(world.def(id)));
        EXPECT_TRUE(stale(world.position(id)));
        EXPECT_TRUE(stale(world.angle(id)));
        EXPECT_TRUE(stale(world.transform(id)));
        EXPECT_TRUE(stale(world.velocity(id)));
        EXPECT_TRUE(stale(world.angular_velocity(id)));
        EXPECT_TRUE(stale(world.velocity_at(id, {1, 1})));
        EXPECT_TRUE(stale(world.mass_properties(id).mass));
        EXPECT_TRUE(stale(world.type(id)));
        EXPECT_TRUE(stale(world.is_awake(id)));
        EXPECT_TRUE(stale(world.is_enabled(id)));
        EXPECT_TRUE(stale(world.tag(id)));
        EXPECT_TRUE(stale(world.user_data(id)));
        EXPECT_TRUE(stale(world.shapes(id).size()));
        EXPECT_TRUE(stale(world.joints(id).size()));
        EXPECT_TRUE(stale(world.contacts(id).size()));
    }
}

TEST_F(Misuse, ChangingABodyThatIsNotThere) {
    for (const BodyId id : {gone, BodyId{}, BodyId{1'000'000, 1}}) {
        EXPECT_TRUE(stale(world.set_def(id, {})));
        EXPECT_TRUE(stale(world.set_type(id, BodyType::fixed)));
        EXPECT_TRUE(stale(world.set_enabled(id, false)));
        EXPECT_TRUE(stale(world.set_awake(id, false)));
        EXPECT_TRUE(stale(world.teleport(id, {1, 1}, 1)));
        EXPECT_TRUE(stale(world.drive_to(id, {1, 1}, 1)));
        EXPECT_TRUE(stale(world.set_velocity(id, {1, 1})));
        EXPECT_TRUE(stale(world.set_angular_velocity(id, 1)));
        EXPECT_TRUE(stale(world.apply_force(id, {1, 1})));
        EXPECT_TRUE(stale(world.apply_torque(id, 1)));
        EXPECT_TRUE(stale(world.apply_impulse(id, {1, 1})));
        EXPECT_TRUE(stale(world.apply_angular_impulse(id, 1)));
        EXPECT_TRUE(stale(world.add_shape(id, Circle{1})));
        EXPECT_TRUE(stale(world.set_filter(id, {})));
        EXPECT_TRUE(stale(world.create_joint(body, id, MotorJoint{})));
        EXPECT_TRUE(stale(world.listen(scope::Body{id}, {})));
        EXPECT_TRUE(stale(world.listen(scope::Bodies{body, id}, {})));
    }
    EXPECT_TRUE(stale(world.create_joint(gone, body, MotorJoint{})));
    EXPECT_TRUE(stale(world.listen(scope::AllContacts{}, {.owner = gone})));
}

TEST_F(Misuse, AShapeThatIsNotThere) {
    for (const ShapeId id : {gone_shape, ShapeId{}, ShapeId{1'000'000, 1}}) {
        EXPECT_TRUE(stale(world.body(id)));
        EXPECT_TRUE(stale(world.def(id)));
        EXPECT_TRUE(stale(world.geometry(id)));
        EXPECT_TRUE(stale(world.bounds(id)));
        EXPECT_TRUE(stale(world.filter(id)));
        EXPECT_TRUE(stale(world.set_def(id, {})));
        EXPECT_TRUE(stale(world.set_geometry(id, Circle{1})));
        EXPECT_TRUE(stale(world.set_filter(id, {})));
        EXPECT_TRUE(stale(world.listen(scope::Shape{id}, {})));
        EXPECT_TRUE(stale(world.listen(scope::Shapes{shape, id}, {})));
    }
}

TEST_F(Misuse, AJointThatIsNotThere) {
    for (const JointId id : {gone_joint, JointId{}, JointId{1'000'000, 1}}) {
        EXPECT_TRUE(stale(world.bodies(id)));
        EXPECT_TRUE(stale(world.joint(id).index()));
        EXPECT_TRUE(stale(world.def(id)));
        EXPECT_TRUE(stale(world.reaction(id).force));
        EXPECT_TRUE(stale(world.set_joint(id, MotorJoint{1})));
        EXPECT_TRUE(stale(world.set_def(id, {})));
    }
}

TEST_F(Misuse, RemovingTwiceIsHarmlessAndSilent) {
    EXPECT_FALSE(world.destroy(gone));
    EXPECT_FALSE(world.destroy(gone_shape));
    EXPECT_FALSE(world.destroy(gone_joint));
    EXPECT_FALSE(world.destroy(ListenerId{3, 3}));
    EXPECT_TRUE(errors.empty());
    EXPECT_TRUE(everything() == before);
}

TEST_F(Misuse, MotionThatIsNotFinite) {
    for (const float bad : not_finite) {
        EXPECT_TRUE(refused(world.set_gravity({0, bad})));
        EXPECT_TRUE(refused(world.teleport(body, {bad, 0}, 0)));
        EXPECT_TRUE(refused(world.teleport(body, {1, 1}, bad)));
        EXPECT_TRUE(refused(world.drive_to(lift, {0, bad}, 0)));
        EXPECT_TRUE(refused(world.drive_to(lift, {}, bad)));
        EXPECT_TRUE(refused(world.drive_to(lift, {}, 0, bad)));
        EXPECT_TRUE(refused(world.set_velocity(body, {1, bad})));
        EXPECT_TRUE(refused(world.set_angular_velocity(body, bad)));
        EXPECT_TRUE(refused(world.apply_force(body, {bad, 1})));
        EXPECT_TRUE(refused(world.apply_force(body, {1, 1}, Vec2{bad, 0})));
        EXPECT_TRUE(refused(world.apply_torque(body, bad)));
        EXPECT_TRUE(refused(world.apply_impulse(body, {1, bad})));
        EXPECT_TRUE(refused(world.apply_impulse(body, {1, 1}, Vec2{0, bad})));
        EXPECT_TRUE(refused(world.apply_angular_impulse(body, bad)));
    }
}

TEST_F(Misuse, OnlyAKinematicBodyIsDrivenAndOnlyForwardInTime) {
    EXPECT_TRUE(refused(world.drive_to(body, {1, 1}, 0)));
    EXPECT_TRUE(refused(world.drive_to(floor, {1, 1}, 0)));
    EXPECT_TRUE(refused(world.drive_to(lift, {1, 1}, 0, -1)));
}

TEST_F(Misuse, NonsenseInGameplaySettings) {
    const Chain two_segments{{{0, 0}, {1, 0}, {2, 1}}};
    for (const float bad : {not_a_number, unlimited, -1.0F}) {
        EXPECT_TRUE(refused(world.create_body({.sleep_speed = bad})));
        EXPECT_TRUE(refused(world.set_damping(body, 1, bad)));
        EXPECT_TRUE(refused(world.set_friction(shape, bad)));
        EXPECT_TRUE(refused(world.set_def(shape, {.rolling_resistance = bad})));
        EXPECT_TRUE(refused(world.set_def(shape, {.field = Field{.density = bad}})));
        EXPECT_TRUE(refused(world.set_def(shape, {.field = Field{.drag = bad}})));
        EXPECT_TRUE(refused(world.add_shape(floor, two_segments, {.materials = {{.friction = bad}}})));
        EXPECT_TRUE(refused(world.explode({.radius = bad, .impulse = 1})));
        EXPECT_TRUE(refused(world.create_joint({}, body, LimitJoint{.pulley = Pulley{.ratio = bad}})));
        EXPECT_TRUE(refused(world.create_joint({}, body, FixedJoint{.bend_frequency = bad})));
        EXPECT_TRUE(refused(world.create_joint({}, body, PinJoint{.stiffness = bad})));
    }
    for (const float bad : not_finite) {
        EXPECT_TRUE(refused(world.set_gravity_scale(body, bad)));
        EXPECT_TRUE(refused(world.set_def(shape, {.surface_speed = bad})));
        EXPECT_TRUE(refused(world.set_def(shape, {.field = Field{.attraction = bad}})));
        EXPECT_TRUE(refused(world.explode({.radius = 1, .impulse = bad})));
        EXPECT_TRUE(refused(world.set_motor_rate(world.joints().back(), bad)));
        EXPECT_TRUE(refused(world.create_joint({}, body, SliderJoint{.target = bad})));
    }
    EXPECT_TRUE(refused(world.set_motor_strength(world.joints().back(), -1)));
    EXPECT_TRUE(refused(world.add_shape(floor, two_segments, {.field = Field{}})));
    EXPECT_TRUE(refused(world.add_shape(floor, two_segments, {.materials = {{}, {}, {}}})));
    EXPECT_TRUE(refused(world.set_def(shape, {.materials = {SegmentMaterial{}}})));
    EXPECT_TRUE(refused(world.set_ignored(body, body, true)));
    EXPECT_TRUE(refused(world.set_motor_rate(joint, 1)));
    EXPECT_TRUE(refused(world.set_mouse_target(joint, {})));
    EXPECT_TRUE(stale(world.set_ignored(body, gone, true)));
    EXPECT_TRUE(stale(world.set_motor_strength(gone_joint, 1)));
    EXPECT_TRUE(stale(world.joint_state(gone_joint).travel));
    EXPECT_TRUE(stale(world.shape_tag(gone_shape)));
}

TEST_F(Misuse, BadStepSizes) {
    for (const float bad : {-dt, 1e-9F, 11.0F, not_a_number, unlimited}) {
        EXPECT_TRUE(refused(world.step(bad))) << bad;
    }
}

TEST_F(Misuse, BadWorldDefs) {
    const std::vector<WorldDef> defs{{.gravity = {not_a_number, 0}},
                                     {.units_per_meter = 0},
                                     {.units_per_meter = not_a_number},
                                     {.units_per_meter = 32},
                                     {.substeps = 0},
                                     {.substeps = 1001},
                                     {.friction_mix = static_cast<Mix>(9)},
                                     {.restitution_threshold = -1},
                                     {.max_speed = 0},
                                     {.max_speed = not_a_number},
                                     {.max_angular_speed = -1},
                                     {.substep_budget = -1},
                                     {.sweep_distance = -1},
                                     {.sweep_distance = not_a_number},
                                     {.report_when = static_cast<ReportWhen>(9)},
                                     {.threads = 0},
                                     {.threads = 65},
                                     {.simd = supported_simd().back() == Simd::neon ? Simd::avx2 : Simd::neon}};
    for (std::size_t i = 0; i < defs.size(); ++i) {
        EXPECT_TRUE(refused(world.set_def(defs[i]))) << "def " << i;
    }
    EXPECT_TRUE(world.def() == WorldDef{});
}

TEST_F(Misuse, BadBodyDefs) {
    std::vector<BodyDef> defs{{.type = static_cast<BodyType>(9)},
                              {.linear_damping = -1},
                              {.angular_damping = -1},
                              {.mass = 0},
                              {.mass = -1},
                              {.inertia = -1}};
    for (const float bad : not_finite) {
        defs.insert(defs.end(), {{.position = {bad, 0}},
                                 {.angle = bad},
                                 {.velocity = {0, bad}},
                                 {.angular_velocity = bad},
                                 {.linear_damping = bad},
                                 {.gravity_scale = bad},
                                 {.mass = bad},
                                 {.inertia = bad},
                                 {.center_of_mass = Vec2{bad, 0}}});
    }
    for (std::size_t i = 0; i < defs.size(); ++i) {
        EXPECT_TRUE(refused(world.create_body(defs[i]))) << "def " << i;
        EXPECT_TRUE(refused(world.set_def(body, defs[i]))) << "def " << i;
    }
    EXPECT_TRUE(refused(world.set_type(body, static_cast<BodyType>(9))));
}

TEST_F(Misuse, BadShapeDefs) {
    std::vector<ShapeDef> defs{{.density = -1}, {.friction = -1}, {.restitution = -1}, {.one_way = Vec2{0, 0}}};
    for (const float bad : not_finite) {
        defs.insert(defs.end(), {{.offset = {bad, 0}},
                                 {.angle = bad},
                                 {.density = bad},
                                 {.friction = bad},
                                 {.restitution = bad},
                                 {.one_way = Vec2{bad, 1}},
                                 {.surface_velocity = {0, bad}}});
    }
    for (std::size_t i = 0; i < defs.size(); ++i) {
        EXPECT_TRUE(refused(world.add_shape(body, Circle{1}, defs[i]))) << "def " << i;
        EXPECT_TRUE(refused(world.set_def(shape, defs[i]))) << "def " << i;
    }
}

TEST_F(Misuse, DegenerateGeometry) {
    const std::vector<Geometry> forms{Circle{0},
                                      Circle{-1},
                                      Circle{not_a_number},
                                      Circle{1e30F},
                                      Box{0, 0},
                                      Box{1, -1},
                                      Box{1, 1, -1},
                                      Box{unlimited, 1},
                                      Polygon{},
                                      Polygon{{{0, 0}, {1, 1}}},
                                      Polygon{{{-1, 0}, {0, 0}, {1, 0}}},
                                      Polygon{{{0, 0}, {2, 2}, {2, 0}, {0, 1}}},
                                      Polygon{{{0, 0}, {1, 0}, {not_a_number, 1}}},
                                      Capsule{{0, 0}, {1, 0}, -1},
                                      Capsule{{0, 0}, {not_a_number, 0}, 1},
                                      Segment{{1, 1}, {1, 1}},
                                      Chain{},
                                      Chain{{{1, 1}}}};
    for (std::size_t i = 0; i < forms.size(); ++i) {
        EXPECT_TRUE(refused(world.add_shape(body, forms[i]))) << "form " << i;
        EXPECT_TRUE(refused(world.set_geometry(shape, forms[i]))) << "form " << i;
    }
}

TEST_F(Misuse, NonsenseJoints) {
    const std::vector<Joint> joints{FixedJoint{.anchor = Vec2{not_a_number, 0}},
                                    FixedJoint{.reference_angle = unlimited},
                                    PinJoint{.min_angle = 1, .max_angle = -1},
                                    PinJoint{.min_angle = not_a_number},
                                    PinJoint{.min_angle = unlimited},
                                    PinJoint{.motor_rate = unlimited},
                                    PinJoint{.motor_rate = 1, .max_motor_torque = -1},
                                    DistanceJoint{.anchor_b = {0, not_a_number}},
                                    DistanceJoint{.length = -1},
                                    LimitJoint{.min = 2, .max = 1},
                                    LimitJoint{.min = -1},
                                    SpringJoint{.rest_length = -1},
                                    SpringJoint{.stiffness = -1},
                                    SpringJoint{.damping = not_a_number},
                                    RotarySpringJoint{.damping = -1},
                                    RotaryLimitJoint{1, -1},
                                    RatchetJoint{.tooth = 0},
                                    RatchetJoint{.tooth = 1, .phase = not_a_number},
                                    GearJoint{.ratio = 0},
                                    GearJoint{.ratio = unlimited},
                                    MotorJoint{not_a_number},
                                    GrooveJoint{.start = {1, 1}, .end = {1, 1}},
                                    SliderJoint{.axis = {0, 0}},
                                    SliderJoint{.min = 1, .max = 0},
                                    WheelJoint{.axis = {0, 0}},
                                    WheelJoint{.stiffness = -1},
                                    MouseJoint{.target = {not_a_number, 0}},
                                    MouseJoint{.frequency = -1}};
    for (std::size_t i = 0; i < joints.size(); ++i) {
        EXPECT_TRUE(refused(world.create_joint({}, body, joints[i]))) << "joint " << i;
    }
    EXPECT_TRUE(refused(world.create_joint(body, body, MotorJoint{})));
    EXPECT_TRUE(refused(world.set_joint(joint, LimitJoint{.min = 2, .max = 1})));
    EXPECT_TRUE(refused(world.set_joint(joint, MotorJoint{})));
    for (const JointDef& def : {JointDef{.max_force = -1},
                                {.max_torque = not_a_number},
                                {.break_force = not_a_number},
                                {.break_torque = -1}}) {
        EXPECT_TRUE(refused(world.create_joint({}, body, MotorJoint{}, def)));
        EXPECT_TRUE(refused(world.set_def(joint, def)));
    }
}

TEST_F(Misuse, AJointWhoseMeasuredAngleIsOutOfRange) {
    world.teleport(lift, {-5, 5}, -9e7F);
    world.teleport(body, {0, 5}, 9e7F);
    const JointId weld = world.create_joint(lift, body, FixedJoint{.reference_angle = 0});
    before = everything();
    EXPECT_TRUE(refused(world.create_joint(lift, body, FixedJoint{})));
    EXPECT_TRUE(refused(world.set_joint(weld, FixedJoint{})));
}

TEST_F(Misuse, AnEmptySnapshotOrLayerName) {
    EXPECT_TRUE(refused(world.restore(Snapshot{})));
    EXPECT_TRUE(refused(world.layer("")));
}

TEST_F(Misuse, SteppingOrRollingBackFromACallback) {
    Snapshot saved;
    world.snapshot(saved);
    world.listen(scope::Body{body}, {.post_solve = [&](const Contact&) {
                     Snapshot inside;
                     EXPECT_FALSE(world.step(dt));
                     EXPECT_FALSE(world.snapshot(inside));
                     EXPECT_FALSE(world.restore(saved));
                 }});
    EXPECT_TRUE(world.step(dt));
    ASSERT_EQ(errors.size(), 3U);
    for (const Error& error : errors) {
        EXPECT_EQ(error.code, ErrorCode::inside_step);
    }
    EXPECT_EQ(world.step_count(), 4U);
}

TEST_F(Misuse, OverridesThatAreNotFiniteDoNotReachTheSolver) {
    world.listen(scope::Body{body}, {.pre_solve = [](Contact& contact) {
                     contact.friction = not_a_number;
                     contact.restitution = -unlimited;
                     contact.surface_velocity = {not_a_number, unlimited};
                     return true;
                 }});
    run(world, 5);
    EXPECT_TRUE(within(world.position(body), {0, 0.5F}, 0.01F));
    EXPECT_TRUE(world.is_enabled(body));
    EXPECT_FALSE(errors.empty());
}

TEST_F(Misuse, TheDefaultHandlerPrintsTheCause) {
    world.set_error_handler({});
    ::testing::internal::CaptureStderr();
    world.add_shape(body, Circle{-1});
    const World fallback({.substeps = 0});
    const std::string printed = ::testing::internal::GetCapturedStderr();
    EXPECT_NE(printed.find("radius"), std::string::npos) << printed;
    EXPECT_NE(printed.find("substeps"), std::string::npos) << printed;
    EXPECT_TRUE(fallback.def() == WorldDef{});
}

TEST(Overflow, ABodyThatOverflowsIsIsolatedAndTheRestGoOn) {
    World world;
    std::vector<ErrorCode> errors;
    world.set_error_handler([&](const Error& error) { errors.push_back(error.code); });
    add_floor(world);
    const BodyId healthy = add(world, {.position = {5, 0.5F}});
    const BodyId doomed = add(world, {.position = {0, 3}, .mass = 0.01F});
    world.apply_force(doomed, {0, -3e38F});
    const std::vector<Event> events = run(world, 10);
    ASSERT_EQ(story(events), "isolated");
    EXPECT_EQ(events[0].body, doomed);
    EXPECT_EQ(errors, std::vector{ErrorCode::non_finite});
    EXPECT_FALSE(world.is_enabled(doomed));
    EXPECT_EQ(world.position(doomed), (Vec2{0, 3}));
    EXPECT_EQ(world.velocity(doomed), (Vec2{0, 0}));
    EXPECT_TRUE(within(world.position(healthy), {5, 0.5F}, 0.01F));
}

TEST(Overflow, DoesNotSpreadToWhatTheBodyTouchesOrIsJoinedTo) {
    World world;
    world.set_error_handler([](const Error&) {});
    add_floor(world);
    const BodyId below = add(world, {.position = {0, 0.5F}});
    const BodyId doomed = add(world, {.position = {0, 1.5F}, .mass = 0.5F});
    const BodyId joined = add(world, {.position = {3, 0.5F}});
    world.create_joint(doomed, joined, DistanceJoint{});
    run(world, 5);
    world.apply_force(doomed, {0, -3e38F});
    EXPECT_EQ(story(run(world, 10)), "isolated");
    EXPECT_TRUE(within(world.position(below), {0, 0.5F}, 0.01F));
    EXPECT_TRUE(within(world.position(joined), {3, 0.5F}, 0.01F));
}

}  // namespace
}  // namespace carom::test
