// Fields, blasts, pulleys and chains through carom.h, against mechanics.
#include "c/support.hpp"

namespace carom::test {
namespace {

using CGameplay = CWorld;

TEST_F(CGameplay, ACrateFloatsAtTheDepthOfItsDensity) {
    carom_shape_def water = defaults(carom_shape_def_init);
    water.has_field = true;
    water.field.density = 4;
    water.field.drag = 10;
    add({0, -5}, c_box(20, 10), CAROM_BODY_FIXED, &water);
    const Thing raft = add({0, 0}, c_box(4, 1));
    run(300);
    EXPECT_NEAR(get(carom_body_get_position, raft.body).y, 0.25, 0.02);
}

TEST_F(CGameplay, ABlastPushesByTheWidthThatIsShown) {
    const Thing plate = add({0, 50}, c_box(1, 0.1F));
    carom_explosion blast = defaults(carom_explosion_init);
    blast.radius = 100;
    blast.impulse = 2;
    EXPECT_OK(carom_world_explode(world, &blast));
    EXPECT_NEAR(get(carom_body_get_velocity, plate.body).y, 2 * 0.5 / 0.1, 0.1);
}

TEST_F(CGameplay, APulleyMakesAnAtwoodMachine) {
    const Thing light = add({-2, 0});
    const Thing heavy = add({2, 0}, c_box(1, 3));
    carom_joint_params rope = defaults(carom_joint_params_init, CAROM_JOINT_LIMIT);
    rope.has_pulley = true;
    rope.pulley.ground_a = {-2, 10};
    rope.pulley.ground_b = {2, 10};
    carom_joint_id joint;
    EXPECT_OK(carom_joint_create(world, light.body, heavy.body, &rope, nullptr, &joint));
    run(60);
    EXPECT_NEAR(get(carom_body_get_velocity, light.body).y, 10.0 * (3 - 1) / (3 + 1), 0.05);
    EXPECT_NEAR(get(carom_joint_get_state, joint).travel, 20, 0.01);
}

TEST_F(CGameplay, ASlidersSpringGoesToItsTarget) {
    carom_joint_params slider = defaults(carom_joint_params_init, CAROM_JOINT_SLIDER);
    slider.stiffness = 100;
    slider.damping = 20;
    slider.target_travel = 2;
    carom_joint_id joint;
    EXPECT_OK(carom_joint_create(world, {}, add({0, 0}).body, &slider, nullptr, &joint));
    run(120);
    EXPECT_NEAR(get(carom_joint_get_state, joint).travel, 2, 0.02);
    EXPECT_OK(carom_joint_set_spring_target(world, joint, -1));
    EXPECT_EQ(get(carom_joint_get_params, joint).target_travel, -1);
}

TEST_F(CGameplay, AChainKeepsItsMaterialsUntilTheirCountIsCleared) {
    const std::array<carom_vec2, 3> points{{{-9, 0}, {0, 0}, {9, 0}}};
    const std::array<carom_segment_material, 2> materials{{{1, 0, 0, 0}, {0, 0, 0, 0}}};
    carom_geometry chain = defaults(carom_geometry_init, CAROM_GEOMETRY_CHAIN);
    chain.points = points.data();
    chain.point_count = points.size();
    chain.solid_side = CAROM_SIDE_LEFT;
    carom_shape_def def = defaults(carom_shape_def_init);
    def.materials = materials.data();
    def.material_count = materials.size();
    const Thing ground = add({0, 0}, chain, CAROM_BODY_FIXED, &def);
    def = get(carom_shape_get_def, ground.shape);
    EXPECT_OK(carom_shape_set_def(world, ground.shape, &def));

    const Thing skater = add({2, 0.5F});
    EXPECT_OK(carom_body_set_velocity(world, skater.body, {1, 0}));
    run(30);
    carom_contact contact;
    std::size_t count = 0;
    EXPECT_OK(carom_body_get_contacts(world, skater.body, &contact, sizeof contact, 1, &count));
    EXPECT_EQ(contact.segment_a, -1);
    EXPECT_EQ(contact.segment_b, 1);
    EXPECT_NEAR(get(carom_body_get_velocity, skater.body).x, 1, 1e-3);

    def.material_count = 0;
    EXPECT_OK(carom_shape_set_def(world, ground.shape, &def));
    EXPECT_OK(carom_shape_get_materials(world, ground.shape, nullptr, 0, &count));
    EXPECT_EQ(count, 0U);
}

}  // namespace
}  // namespace carom::test
