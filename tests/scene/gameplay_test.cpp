// Fields, blasts, pulleys and the like, as scene files and snapshots keep them.
#include "scene/scene_testing.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

// Neither file may ever be written again. The snapshot is of the scene before its first step.
constexpr const char* gameplay_scene = CAROM_SOURCE_DIR "/tests/scene/data/gameplay.json";
constexpr const char* gameplay_snapshot = CAROM_SOURCE_DIR "/tests/scene/data/gameplay_version_3.snapshot";

template <class Kind>
Kind joint_named(const Scene& scene, std::string_view name) {
    return std::get<Kind>(scene.world().joint(scene.find_joint(name)));
}

void expect_gameplay_settings(const Scene& scene) {
    const World& world = scene.world();
    EXPECT_EQ(world.def(shape_of(scene, "pool")).field, (Field{.density = 2, .drag = 3, .flow = {0.5F, 0}}));
    EXPECT_TRUE(world.def(shape_of(scene, "pool")).sensor);
    EXPECT_EQ(world.def(shape_of(scene, "planet")).field, (Field{.gravity = Vec2{}, .attraction = 45}));
    EXPECT_EQ(std::get<Chain>(world.geometry(shape_of(scene, "road"))).solid_side, Side::left);
    EXPECT_THAT(world.def(shape_of(scene, "road")).materials,
                testing::ElementsAre(SegmentMaterial{0.25F, 0.5F, 0, 1}, SegmentMaterial{1, 0, 0.125F, 0}));
    EXPECT_EQ(world.def(shape_of(scene, "road")).surface_speed, 1);
    EXPECT_EQ(world.def(shape_of(scene, "moon")).rolling_resistance, 0.0625F);
    EXPECT_TRUE(world.def(scene.find_body("raft")).lock_x && world.def(scene.find_body("puck")).lock_y);
    EXPECT_EQ(world.def(scene.find_body("raft")).sleep_speed, 0.25F);
    EXPECT_FALSE(world.def(scene.find_body("moon")).can_sleep);
    EXPECT_EQ(world.ignored(scene.find_body("left")), std::vector{scene.find_body("right")});

    const auto hoist = joint_named<LimitJoint>(scene, "hoist");
    EXPECT_EQ(std::tuple(hoist.min, hoist.max, hoist.pulley.value_or(Pulley{}).ratio), std::tuple(1, 15, 2));
    EXPECT_EQ(joint_named<MotorJoint>(scene, "table").velocity, (Vec2{1, 0}));
    const auto weld = joint_named<FixedJoint>(scene, "weld");
    EXPECT_EQ(std::tuple(weld.stretch_frequency, weld.bend_frequency, weld.damping_ratio), std::tuple(4, 2, 0.5F));
}

void expect_gameplay_motion(Scene& scene) {
    const World& world = scene.world();
    run(scene, 60);
    // Half way to the radius, and a metre wide.
    EXPECT_NEAR(world.velocity(scene.find_body("spark")).x, 2, 0.01);
    EXPECT_EQ(world.ignored(scene.find_body("road")), std::vector{scene.find_body("spark")});
    // With a ratio of 2, equal masses give the one on the single rope two fifths of gravity.
    EXPECT_NEAR(world.velocity(scene.find_body("left")).y, -4, 0.02);
    run(scene, 240);
    EXPECT_NEAR(length(world.position(scene.find_body("moon")) - Vec2{50, 0}), 5, 0.02);
    EXPECT_NEAR(world.velocity(scene.find_body("puck")).x, 1, 0.01);
    EXPECT_NEAR(world.angle(scene.find_body("door")), 0.5, 0.01);
    EXPECT_NEAR(world.position(scene.find_body("drawer")).x, -47, 0.02);
}

TEST(GameplayKeys, KeepTheirMeaningInAFileAnExportAndASnapshot) {
    const Scene original = checked(Scene::load(gameplay_scene));
    EXPECT_EQ(checked(Scene::parse(original.to_text())).to_text(), original.to_text());
    for (const int source : {0, 1, 2}) {
        SCOPED_TRACE(source);
        Scene scene = checked(source == 0 ? Scene::parse(original.to_text())
                                          : Scene::load(source == 1 ? gameplay_scene : gameplay_snapshot));
        expect_gameplay_settings(scene);
        expect_gameplay_motion(scene);
    }
}

TEST(GameplayKeys, AnExportNamesBodiesThatIgnoreEachOther) {
    World world;
    const BodyId first = world.create_body();
    world.set_ignored(world.create_body(), first, true);
    const Scene scene = checked(Scene::parse(export_scene(world)));
    const std::vector<BodyId> bodies = scene.world().bodies();
    EXPECT_EQ(scene.world().ignored(bodies.at(0)), std::vector{bodies.at(1)});
}

TEST(GameplayKeys, MistakesNameTheirPlace) {
    const auto shape = [](const std::string& keys) { return R"("bodies": [{"shapes": [{)" + keys + "}]}]"; };
    const std::string crate = R"("bodies": [{"name": "crate"}], )";
    const std::vector<std::pair<std::string, std::string>> cases{
        {shape(R"("circle": 1, "field": {"drag": -1})"), "shapes[0].field.drag"},
        {shape(R"("circle": 1, "field": {"densty": 1})"), R"(did you mean "density")"},
        {shape(R"("circle": 1, "field": 3)"), "shapes[0].field"},
        {shape(R"("segment": [[0, 0], [1, 0]], "field": {})"), "a field needs a shape with an inside"},
        {shape(R"("chain": [[0, 0], [1, 0]], "materials": [{}, {}])"), "more materials than segments"},
        {shape(R"("chain": [[0, 0], [1, 0]], "solid_side": "up")"), "shapes[0].solid_side"},
        {crate + R"("ignore": [["crate", "crat"]])", "ignore[0][1]"},
        {crate + R"("ignore": [["crate", "crate"]])", "ignores itself"},
        {crate + R"("ignore": ["crate"])", "ignore[0]"},
        {crate + R"("joints": [{"type": "pulley", "b": "crate", "ground_a": [0, 1]}])", "ground_b"},
        {crate + R"("script": [{"step": 9, "add": {"ignore": [["crate", "ghost"]]}}])", "script[0].add.ignore[0][1]"},
        {R"("script": [{"step": 9, "explode": {"position": [0, 0], "radius": 0, "impulse": 1}}])", "explode.radius"},
        {R"("script": [{"step": 9, "explode": {"position": [0, 0], "radius": 1e30, "impulse": 1}}])",
         "script[0].explode"},
    };
    for (const auto& [keys, wanted] : cases) {
        const Result<Scene> scene = Scene::parse(wrapped(keys));
        EXPECT_THAT(scene ? "accepted" : scene.error().message, testing::HasSubstr(wanted)) << keys;
    }
}

}  // namespace
}  // namespace carom::test
