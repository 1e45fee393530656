// What is given in C is what the engine gets, and comes back the same.
#include "c/support.hpp"

#include <cstring>

namespace carom::test {
namespace {

class CDefs : public CWorld {
  protected:
    World& cpp() { return world->cpp; }
    ShapeId last_shape() { return cpp().shapes(cpp().bodies().back()).back(); }
};

template <class C>
bool same_bytes(const C& a, const C& b) {
    return std::memcmp(&a, &b, sizeof a) == 0;  // NOLINT(*-memory-comparison): carom zeroes the padding.
}

TEST_F(CDefs, TheDefaultsAreThoseOfCpp) {
    const carom_world_def world_def = defaults(carom_world_def_init);
    EXPECT_OK(carom_world_set_def(world, &world_def));
    const carom_shape_def shape_def = defaults(carom_shape_def_init);
    const Thing crate = add({0, 0}, c_box(1, 1), CAROM_BODY_DYNAMIC, &shape_def);
    const carom_joint_params pin = defaults(carom_joint_params_init, CAROM_JOINT_PIN);
    const carom_joint_def joint_def = defaults(carom_joint_def_init);
    EXPECT_OK(carom_joint_create(world, {}, crate.body, &pin, &joint_def, nullptr));

    EXPECT_EQ(cpp().def(), WorldDef{});
    EXPECT_EQ(cpp().def(cpp().bodies().back()), BodyDef{});
    EXPECT_EQ(cpp().def(last_shape()), ShapeDef{});
    EXPECT_EQ(cpp().def(cpp().joints().back()), JointDef{});
}

TEST_F(CDefs, AShapesOptionalValuesCountOnlyWithTheirFlags) {
    carom_shape_def def = defaults(carom_shape_def_init);
    def.name = "foot";
    def.tag = -5;
    def.one_way = {0, 1};
    def.has_one_way = true;
    def.filter = {.category = 2, .mask = 4, .contact_test = 8, .group = -3};
    const Thing thing = add({0, 0}, c_circle(1), CAROM_BODY_DYNAMIC, &def);
    ShapeDef expected{.name = "foot", .filter = {2, 4, -3, 8}, .one_way = Vec2{0, 1}};
    EXPECT_EQ(cpp().def(last_shape()), expected);

    def = get(carom_shape_get_def, thing.shape);
    EXPECT_EQ(def.name, nullptr);
    def.has_one_way = false;
    def.has_tag = true;
    EXPECT_OK(carom_shape_set_def(world, thing.shape, &def));
    expected.one_way.reset();
    expected.tag = 0;
    EXPECT_EQ(cpp().def(last_shape()), expected);

    std::array<char, 8> name{};
    std::size_t length = 0;
    EXPECT_OK(carom_shape_get_name(world, thing.shape, name.data(), name.size(), &length));
    EXPECT_STREQ(name.data(), "foot");
}

TEST_F(CDefs, EachGeometryUsesItsOwnFields) {
    const std::array<carom_vec2, 3> corners{{{0, 0}, {2, 0}, {0, 1}}};
    const std::vector<Vec2> points{{0, 0}, {2, 0}, {0, 1}};
    const std::vector<std::pair<carom_geometry_type, Geometry>> cases{
        {CAROM_GEOMETRY_CIRCLE, Circle{0.25F}},
        {CAROM_GEOMETRY_BOX, Box{2, 3, 0.25F}},
        {CAROM_GEOMETRY_POLYGON, Polygon{points, 0.25F}},
        {CAROM_GEOMETRY_CAPSULE, Capsule{{4, 5}, {6, 7}, 0.25F}},
        {CAROM_GEOMETRY_SEGMENT, Segment{{4, 5}, {6, 7}}},
        {CAROM_GEOMETRY_CHAIN, Chain{points, true}}};
    for (const auto& [type, expected] : cases) {
        carom_geometry given = c_box(2, 3);
        given.type = type;
        given.radius = 0.25F;
        given.a = {4, 5};
        given.b = {6, 7};
        given.points = corners.data();
        given.point_count = corners.size();
        given.loop = true;
        const Thing thing = add({0, 0}, given);
        EXPECT_EQ(cpp().geometry(last_shape()), expected);

        carom_geometry back = get(carom_shape_get_geometry, thing.shape);
        std::vector<carom_vec2> outline(back.point_count);
        EXPECT_OK(carom_shape_get_points(world, thing.shape, outline.data(), outline.size(), &back.point_count));
        back.points = outline.data();
        add({0, 0}, back);
        EXPECT_EQ(cpp().geometry(last_shape()), expected);
    }
}

TEST_F(CDefs, EachTypeOfJointIsItsTwinAndComesBackTheSame) {
    const std::vector<std::pair<carom_joint_type, Joint>> cases{{CAROM_JOINT_FIXED, FixedJoint{}},
                                                                {CAROM_JOINT_PIN, PinJoint{}},
                                                                {CAROM_JOINT_DISTANCE, DistanceJoint{}},
                                                                {CAROM_JOINT_LIMIT, LimitJoint{}},
                                                                {CAROM_JOINT_SPRING, SpringJoint{}},
                                                                {CAROM_JOINT_ROTARY_SPRING, RotarySpringJoint{}},
                                                                {CAROM_JOINT_ROTARY_LIMIT, RotaryLimitJoint{}},
                                                                {CAROM_JOINT_RATCHET, RatchetJoint{}},
                                                                {CAROM_JOINT_GEAR, GearJoint{}},
                                                                {CAROM_JOINT_MOTOR, MotorJoint{}},
                                                                {CAROM_JOINT_GROOVE, GrooveJoint{}},
                                                                {CAROM_JOINT_SLIDER, SliderJoint{}},
                                                                {CAROM_JOINT_WHEEL, WheelJoint{}},
                                                                {CAROM_JOINT_MOUSE, MouseJoint{}}};
    ASSERT_EQ(cases.size(), std::variant_size_v<Joint>);
    for (const auto& [type, twin] : cases) {
        carom_joint_params params = defaults(carom_joint_params_init, type);
        params.tooth = 1;
        params.end = {1, 0};
        carom_joint_id joint;
        EXPECT_OK(carom_joint_create(world, {}, add({3, 4}).body, &params, nullptr, &joint));
        EXPECT_EQ(cpp().joint(cpp().joints().back()).index(), twin.index());

        EXPECT_OK(carom_joint_get_params(world, joint, &params, sizeof params));
        EXPECT_OK(carom_joint_set_params(world, joint, &params));
        carom_joint_params again;
        EXPECT_OK(carom_joint_get_params(world, joint, &again, sizeof again));
        EXPECT_TRUE(same_bytes(again, params)) << type;
        EXPECT_EQ(params.has_length ? params.length : 0, type == CAROM_JOINT_DISTANCE ? 5 : 0);

        params = defaults(carom_joint_params_init, type == CAROM_JOINT_PIN ? CAROM_JOINT_FIXED : CAROM_JOINT_PIN);
        EXPECT_EQ(carom_joint_set_params(world, joint, &params), CAROM_ERROR_INVALID_ARGUMENT);
    }
}

}  // namespace
}  // namespace carom::test
