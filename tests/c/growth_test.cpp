// A program that was built when the structs were shorter keeps working.
#include "c/support.hpp"

#include <cstring>

namespace carom::test {
namespace {

using CGrowth = CWorld;

// The start of carom_body_def, and then whatever the old program has next in its memory.
struct OldBodyDef {
    std::size_t size;
    const char* name;
    std::int64_t tag;
    std::uint64_t user_data;
    carom_body_type type;
    carom_vec2 position;
    float angle;
    std::array<std::uint8_t, sizeof(carom_body_def)> neighbours;

    OldBodyDef() { neighbours.fill(0xFF); }
    carom_body_def* c() { return reinterpret_cast<carom_body_def*>(this); }
};
constexpr std::size_t old_body_def_size = offsetof(OldBodyDef, neighbours);

TEST_F(CGrowth, NewerFieldsTakeTheirDefaults) {
    OldBodyDef old;
    EXPECT_OK(carom_body_def_init(old.c(), old_body_def_size));
    EXPECT_EQ(old.size, old_body_def_size);
    EXPECT_THAT(old.neighbours, testing::Each(0xFF));

    old.position = {1, 2};
    EXPECT_OK(carom_body_create(world, old.c(), nullptr));
    EXPECT_EQ(world->cpp.def(world->cpp.bodies().at(0)), (BodyDef{.position = {1, 2}}));
}

TEST_F(CGrowth, AnOldDefLeavesNewerFieldsAsTheyAre) {
    BodyDef expected{.name = "crate", .linear_damping = 3, .bullet = true, .mass = 5};
    const BodyId body = world->cpp.create_body(expected);
    carom_body_id id;
    std::size_t count = 0;
    EXPECT_OK(carom_world_get_bodies(world, &id, 1, &count));

    OldBodyDef old;
    EXPECT_OK(carom_body_get_def(world, id, old.c(), old_body_def_size));
    EXPECT_THAT(old.neighbours, testing::Each(0xFF));
    old.tag = expected.tag = 4;
    EXPECT_OK(carom_body_set_def(world, id, old.c()));
    EXPECT_EQ(world->cpp.def(body), expected);
}

TEST_F(CGrowth, OldJointParamsTakeTheDefaultsOfTheirTypeAndThenKeepWhatIsSet) {
    carom_joint_params old;
    std::memset(&old, 0xFF, sizeof old);
    constexpr std::size_t size = offsetof(carom_joint_params, axis) / sizeof(void*) * sizeof(void*) + sizeof(void*);
    EXPECT_OK(carom_joint_params_init(&old, size, CAROM_JOINT_WHEEL));
    carom_joint_id joint;
    EXPECT_OK(carom_joint_create(world, {}, add({0, 0}).body, &old, nullptr, &joint));

    carom_joint_params whole = get(carom_joint_get_params, joint);
    EXPECT_EQ(whole.axis.y, 1);
    EXPECT_EQ(whole.max, unlimited);
    whole.stiffness = 50;
    EXPECT_OK(carom_joint_set_params(world, joint, &whole));
    old.anchor_a = {0, 1};
    EXPECT_OK(carom_joint_set_params(world, joint, &old));
    EXPECT_EQ(get(carom_joint_get_params, joint).stiffness, 50);
    EXPECT_EQ(get(carom_joint_get_params, joint).anchor_a.y, 1);
}

TEST_F(CGrowth, AListIsPackedAtTheOldSize) {
    const std::array things{add({2, 0}), add({4, 0})};
    struct OldHit {
        carom_body_id body;
        carom_shape_id shape;
    };
    std::array<OldHit, 3> hits{};
    std::size_t count = 0;
    EXPECT_OK(carom_world_cast_ray_all(world, {0, 0}, {9, 0}, nullptr, reinterpret_cast<carom_cast_hit*>(hits.data()),
                                       sizeof(OldHit), 2, &count));
    EXPECT_EQ(hits[0].shape.value, things[0].shape.value);
    EXPECT_EQ(hits[1].shape.value, things[1].shape.value);
    EXPECT_EQ(hits[2].body.value, 0U);
}

TEST_F(CGrowth, ASizeThatNoReleaseHadIsRefused) {
    carom_body_def def = defaults(carom_body_def_init);
    for (const std::size_t size : {std::size_t{0}, sizeof(void*), sizeof def - 1, sizeof def + 8}) {
        def.size = size;
        EXPECT_ERROR(carom_body_create(world, &def, nullptr), INVALID_ARGUMENT, "carom_body_def has a size of");
        EXPECT_ERROR(carom_body_def_init(&def, size), INVALID_ARGUMENT, "has a size of");
    }
    EXPECT_TRUE(world->cpp.bodies().empty());
}

}  // namespace
}  // namespace carom::test
