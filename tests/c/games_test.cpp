// Each part of the engine, played through carom.h.
#include "c/support.hpp"

#include <filesystem>
#include <random>

namespace carom::test {
namespace {

using CGames = CWorld;

TEST_F(CGames, APileMovesAsItDoesInCpp) {
    World twin;
    add_floor();
    twin.add_shape(twin.create_body({.type = BodyType::fixed, .position = {0, -0.5F}}), Box{100, 1});
    for (float height = 1; height < 12; ++height) {
        add({height / 8, height});
        twin.add_shape(twin.create_body({.position = {height / 8, height}}), Box{1, 1});
    }
    for (int i = 0; i < 100; ++i) {
        run(1);
        twin.step(1.0F / 60);
    }
    std::uint64_t hash = 0;
    EXPECT_OK(carom_world_get_state_hash(world, &hash));
    EXPECT_EQ(hash, twin.state_hash());
}

TEST_F(CGames, TheSelfTestPasses) {
    bool passed = false;
    EXPECT_OK(carom_self_test(&passed));
    EXPECT_TRUE(passed);
}

TEST_F(CGames, EachScopeHearsItsPairWithSideAFirst) {
    carom_shape_def def = defaults(carom_shape_def_init);
    def.filter = {.category = 2, .mask = CAROM_ALL_CATEGORIES, .contact_test = 1, .group = 3};
    def.tag = 7;
    def.has_tag = true;
    const Thing floor = add_floor();
    const Thing crate = add({0, 0.5F}, c_box(1, 1), CAROM_BODY_DYNAMIC, &def);
    add({5, 0.5F});

    std::array<std::vector<std::int64_t>, 8> first_tags;
    for (carom_scope scope = 0; scope < 8; ++scope) {
        carom_listener_def listener = listener_of(crate.body);
        listener.scope = scope;
        listener.body_b = floor.body;
        listener.shape_a = crate.shape;
        listener.shape_b = floor.shape;
        listener.group = 3;
        listener.tag_a = 7;
        listener.layers_a = 2;
        listener.layers_b = 1;
        listener.context = &first_tags.at(static_cast<std::size_t>(scope));
        listener.begin = [](void* context, carom_world*, const carom_contact* contact) {
            static_cast<std::vector<std::int64_t>*>(context)->push_back(contact->a.tag);
            return true;
        };
        EXPECT_OK(carom_listener_create(world, &listener, nullptr));
    }
    run(1);
    EXPECT_THAT(first_tags[0], testing::SizeIs(1));
    EXPECT_THAT(std::span(first_tags).subspan(1), testing::Each(testing::ElementsAre(7)));
}

TEST_F(CGames, PreSolveChangesAContactAndBeginVetoesOne) {
    add_floor();
    const Thing skater = add({0, 0.5F});
    const Thing ghost = add({-5, 0.5F});
    EXPECT_OK(carom_body_set_velocity(world, skater.body, {2, 0}));
    carom_listener_def ice = listener_of(skater.body);
    ice.pre_solve = [](void*, carom_world*, carom_contact* contact) {
        contact->friction = 0;
        return true;
    };
    carom_listener_def veto = listener_of(ghost.body);
    veto.begin = [](void*, carom_world*, const carom_contact*) { return false; };
    EXPECT_OK(carom_listener_create(world, &ice, nullptr));
    EXPECT_OK(carom_listener_create(world, &veto, nullptr));
    run(60);
    EXPECT_NEAR(get(carom_body_get_velocity, skater.body).x, 2, 1e-3);
    EXPECT_NEAR(get(carom_body_get_velocity, ghost.body).y, -10, 1e-3);

    carom_contact contact;
    std::size_t count = 0;
    EXPECT_OK(carom_body_get_contacts(world, skater.body, &contact, sizeof contact, 1, &count));
    EXPECT_EQ(contact.point_count, 2);
    EXPECT_NEAR(contact.normal.y, -1, 1e-4);
    EXPECT_NEAR(contact.normal_impulse, 10.0 / 60, 1e-3);
}

TEST_F(CGames, ABrokenJointIsHeardAndListed) {
    const carom_joint_params pin = defaults(carom_joint_params_init, CAROM_JOINT_PIN);
    carom_joint_def def = defaults(carom_joint_def_init);
    def.break_force = 5;  // The crate weighs 10.
    def.user_data = 42;
    carom_joint_id joint;
    EXPECT_OK(carom_joint_create(world, {}, add({0, 0}).body, &pin, &def, &joint));
    carom_joint_break heard{};
    const auto note = [](void* context, carom_world*, const carom_joint_break* broken) {
        *static_cast<carom_joint_break*>(context) = *broken;
    };
    EXPECT_OK(carom_listener_create_for_breaks(world, note, &heard, nullptr));
    run(1);

    carom_event event;
    std::size_t count = 0;
    EXPECT_OK(carom_world_get_events(world, &event, sizeof event, 1, &count));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(event.type, CAROM_EVENT_JOINT_BREAK);
    EXPECT_EQ(event.broken.joint.value, joint.value);
    EXPECT_EQ(heard.user_data, 42U);
    EXPECT_FALSE(carom_joint_exists(world, joint));
}

TEST_F(CGames, AQueryTakesAGeometryAsItIsOrPrepared) {
    const Thing crate = add({5, 0});
    const carom_geometry plain = c_circle(1);
    carom_geometry ready = c_circle(0);
    carom_prepared_geometry* prepared = nullptr;
    EXPECT_OK(carom_prepared_geometry_create(&plain, &prepared));
    ready.prepared = prepared;

    const carom_transform origin{{0, 0}, {1, 0}};
    for (const carom_geometry& ball : {plain, ready}) {
        carom_cast_hit hit;
        EXPECT_OK(carom_world_cast_shape(world, &ball, origin, {7, 0}, nullptr, &hit, sizeof hit));
        EXPECT_EQ(hit.shape.value, crate.shape.value);
        EXPECT_NEAR(hit.fraction, 0.5, 1e-3);
        carom_closest_points points;
        EXPECT_OK(carom_geometry_closest_points(&ball, origin, &plain, {{3, 4}, {1, 0}}, &points, sizeof points));
        EXPECT_NEAR(points.distance, 3, 1e-5);
    }
    EXPECT_ERROR(carom_shape_create(world, crate.body, &ready, nullptr, nullptr), INVALID_ARGUMENT, "only for queries");
    EXPECT_OK(carom_prepared_geometry_destroy(prepared));
}

TEST_F(CGames, ARunnerWalksACharacterUpToAWall) {
    const Thing floor = add_floor();
    const Thing wall = add({3, 2}, c_box(1, 4), CAROM_BODY_FIXED);
    const carom_geometry box = c_box(1, 2);
    carom_character hero;
    EXPECT_OK(carom_character_create(world, &box, {0, 1.2F}, nullptr, &hero, sizeof hero));
    const auto walk = [](void* context, carom_world* stepped, float dt) {
        auto* character = static_cast<carom_character*>(context);
        character->velocity = {4, -1};
        EXPECT_OK(carom_character_move(stepped, character, dt));
    };
    carom_runner runner = defaults(carom_runner_init);
    runner.dt = 0.125F;
    std::int32_t steps = 0;
    EXPECT_OK(carom_runner_advance(world, &runner, 0.9375, nullptr, walk, &hero, &steps));
    float blend = 0;
    EXPECT_OK(carom_runner_get_blend(&runner, &blend));
    EXPECT_EQ(steps, 7);
    EXPECT_EQ(blend, 0.5F);
    EXPECT_NEAR(hero.position.x, 2, 0.03);
    EXPECT_EQ(hero.ground.body.value, floor.body.value);
    EXPECT_EQ(hero.wall.body.value, wall.body.value);
}

TEST_F(CGames, ASnapshotGoesThroughBytesAndAFileIntoAnotherWorld) {
    const Thing crate = add({0, 3});
    run(10);
    std::array<carom_snapshot*, 3> snapshots{};
    for (carom_snapshot*& snapshot : snapshots) {
        EXPECT_OK(carom_snapshot_create(&snapshot));
    }
    const auto [taken, decoded, loaded] = snapshots;
    EXPECT_OK(carom_world_snapshot(world, taken));
    std::array<std::uint8_t, 2> score{0, 255};
    EXPECT_OK(carom_snapshot_set_attachment(taken, score.data(), score.size()));

    std::size_t count = 0;
    EXPECT_OK(carom_snapshot_encode(taken, nullptr, 0, &count));
    std::vector<std::uint8_t> bytes(count);
    EXPECT_OK(carom_snapshot_encode(taken, bytes.data(), bytes.size(), &count));
    EXPECT_EQ(carom_snapshot_decode(decoded, bytes.data(), count - 1), CAROM_ERROR_BAD_FILE);
    EXPECT_OK(carom_snapshot_decode(decoded, bytes.data(), count));
    const std::string path = testing::TempDir() + "碰撞" + std::to_string(std::random_device()());
    EXPECT_OK(carom_snapshot_save(decoded, path.c_str()));
    EXPECT_OK(carom_snapshot_load(loaded, path.c_str()));
    EXPECT_TRUE(std::filesystem::remove(path));
    score = {};
    EXPECT_OK(carom_snapshot_get_attachment(loaded, score.data(), score.size(), &count));
    EXPECT_THAT(score, testing::ElementsAre(0, 255));

    carom_world* other = nullptr;
    EXPECT_OK(carom_world_create(nullptr, &other));
    EXPECT_OK(carom_world_restore(other, loaded));
    carom_body_id differs;
    EXPECT_OK(carom_world_first_difference(world, other, &differs, nullptr, 0, &count));
    EXPECT_EQ(differs.value, 0U);
    run(1);
    EXPECT_OK(carom_world_first_difference(world, other, &differs, nullptr, 0, &count));
    EXPECT_EQ(differs.value, crate.body.value);

    carom_world_destroy(other);
    std::ranges::for_each(snapshots, carom_snapshot_destroy);
}

TEST_F(CGames, ACanvasGetsACircleOrElseItsLines) {
    const Thing ball = add({3, 4}, c_circle(2));
    struct Picture {
        std::vector<float> radii;
        carom_color edge = 0;
    } picture;
    carom_debug_canvas canvas = defaults(carom_debug_canvas_init);
    canvas.context = &picture;
    canvas.line = [](void* context, const carom_vec2*, const carom_vec2* to, carom_color) {
        static_cast<Picture*>(context)->radii.push_back(std::hypot(to->x - 3, to->y - 4));
    };
    EXPECT_OK(carom_world_debug_draw(world, &canvas, nullptr));
    EXPECT_THAT(picture.radii, testing::SizeIs(testing::Gt(8)));
    EXPECT_THAT(picture.radii, testing::Each(testing::FloatNear(2, 0.01F)));

    canvas.circle = [](void* context, const carom_vec2*, float, carom_color, carom_color edge) {
        static_cast<Picture*>(context)->edge = edge;
    };
    EXPECT_OK(carom_world_debug_draw(world, &canvas, nullptr));
    const DebugColor color = debug_color(world->cpp, world->cpp.shapes(world->cpp.bodies()[0])[0], ColorBy::body);
    carom_color legend = 0;
    EXPECT_OK(carom_shape_get_debug_color(world, ball.shape, CAROM_COLOR_BY_BODY, &legend));
    EXPECT_EQ(legend, ((color.red * 256U + color.green) * 256 + color.blue) * 256 + color.alpha);
    EXPECT_EQ(picture.edge, legend);
}

}  // namespace
}  // namespace carom::test
