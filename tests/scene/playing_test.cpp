// Scripts, built-in listeners, snapshots and export.
#include "scene_testing.hpp"

namespace carom::test {
namespace {

// Each step's hash and events, by name.
std::vector<std::string> record(Scene& scene, int steps) {
    std::vector<std::string> log;
    for (int i = 0; i < steps; ++i) {
        run(scene, 1);
        log.push_back(std::to_string(scene.world().state_hash()));
        for (const Event& event : scene.world().events()) {
            log.back() += ' ' + std::to_string(static_cast<int>(event.type)) + scene.name(event.contact.a.body) +
                          scene.name(event.contact.b.body);
        }
    }
    return log;
}

TEST(Script, ActsJustBeforeItsStepAndInOrder) {
    Scene scene = scene_with(R"("gravity": [0, 0], "dt": 0.5, "script": [
        {"step": 5, "remove": "b"}, {"step": 6, "remove": "b"}, {"step": 6, "set": "b", "angle": 1},
        {"step": 3, "add": {"bodies": [{"name": "b"}]}}, {"step": 3, "set": "b", "velocity": [2, 0]}])");
    run(scene, 2);
    EXPECT_FALSE(scene.find_body("b"));
    run(scene, 2);
    EXPECT_EQ(scene.world().position(scene.find_body("b")), (Vec2{2, 0}));
    run(scene, 2);
    EXPECT_TRUE(scene.world().bodies().empty());
}

TEST(Script, ReusesTheNamesOfWhatItRemoved) {
    Scene scene =
        scene_with(R"("bodies": [{"name": "b"}], "joints": [{"type": "pin", "name": "j", "b": "b"}], "script": [
        {"step": 1, "remove": "b"},
        {"step": 1, "add": {"bodies": [{"name": "b", "tag": 2}], "joints": [{"type": "fixed", "name": "j", "b": "b"}]}}])");
    run(scene, 1);
    EXPECT_EQ(scene.world().tag(scene.find_body("b")), 2);
    EXPECT_TRUE(std::holds_alternative<FixedJoint>(scene.world().joint(scene.find_joint("j"))));
}

TEST(Script, SetChangesOnlyWhatItNames) {
    Scene scene = scene_with(R"("bodies": [{"name": "b", "position": [1, 2], "awake": false,
        "shapes": [{"circle": 1, "mask": 3}, {"circle": 2, "mask": 4}]}], "script": [{"step": 1, "set": "b", "angle": 9, "group": 7}])");
    const BodyId body = scene.find_body("b");
    EXPECT_FALSE(scene.world().is_awake(body));
    EXPECT_FALSE(scene.run_script());
    EXPECT_TRUE(scene.world().is_awake(body));
    EXPECT_EQ(scene.world().position(body), (Vec2{1, 2}));
    EXPECT_EQ(scene.world().angle(body), 9);
    EXPECT_EQ(scene.world().filter(shape_of(scene, "b", 0)), (Filter{.mask = 3, .group = 7}));
    EXPECT_EQ(scene.world().filter(shape_of(scene, "b", 1)), (Filter{.mask = 4, .group = 7}));
}

TEST(Script, SkipsAJointToABodyThatTheGameRemoved) {
    Scene scene = scene_with(
        R"("bodies": [{"name": "b"}], "script": [{"step": 1, "add": {"joints": [{"type": "pin", "b": "b"}]}}])");
    scene.world().destroy(scene.find_body("b"));
    run(scene, 1);
    EXPECT_TRUE(scene.world().joints().empty());
}

TEST(Names, OutliveWhatAKillZoneTakes) {
    Scene scene = scene_with(
        R"("bodies": [{"name": "zone", "type": "static", "on_begin": "remove_other", "shapes": [{"circle": 1}]}],
        "script": [{"step": 1, "add": {"bodies": [{"name": "moth", "shapes": [{"circle": 1, "mask": 0}, {"name": "wing", "circle": 1}]}]}}])");
    std::vector<std::string> heard;
    for (int i = 0; i < 3; ++i) {
        run(scene, 1);
        for (const Event& event : scene.world().events()) {
            const ContactSide& side =
                event.contact.a.body == scene.find_body("zone") ? event.contact.b : event.contact.a;
            heard.push_back(scene.name(side.body) + '.' + scene.name(side.shape) +
                            std::to_string(scene.index(side.shape)));
        }
    }
    EXPECT_FALSE(scene.find_body("moth"));
    EXPECT_EQ(heard, (std::vector<std::string>{"moth.wing1", "moth.wing1"}));
}

TEST(Names, OutliveABrokenJoint) {
    Scene scene = scene_with(
        R"("bodies": [{"name": "b"}], "joints": [{"type": "pin", "name": "nail", "b": "b", "break_force": 1}])");
    run(scene, 1);
    ASSERT_EQ(scene.world().events().size(), 1U);
    EXPECT_EQ(scene.name(scene.world().events()[0].broken.joint), "nail");
}

TEST(SceneSnapshot, GoesOnExactlyFromAnyStep) {
    constexpr int length = 100;
    Scene undisturbed = stored_scene();
    const std::vector<std::string> whole = record(undisturbed, length);
    ASSERT_FALSE(undisturbed.find_body("coin")) << "the kill zone should be part of the test";

    Scene scene = stored_scene();
    Snapshot snapshot;
    for (int step = 0; step < length; step += 3) {
        const std::vector<std::string> rest(whole.begin() + step, whole.end());
        ASSERT_TRUE(scene.snapshot(snapshot));
        Scene from_file = checked(Scene::parse(snapshot.encode()));
        ASSERT_EQ(record(from_file, length - step), rest) << "from a file at step " << step;
        ASSERT_EQ(record(scene, length - step), rest) << "after a rewind to step " << step;
        ASSERT_FALSE(scene.restore(snapshot));
        run(scene, 3);
    }
}

TEST(SceneSnapshot, OfABareWorldOpensWithDefaults) {
    World world;
    world.create_body({.name = "b"});
    Snapshot snapshot;
    world.snapshot(snapshot);
    snapshot.attachment = "the game's own";
    const Scene scene = checked(Scene::parse(snapshot.encode()));
    EXPECT_TRUE(scene.find_body("b"));
    EXPECT_EQ(scene.settings(), SceneSettings{});
}

// Saved games must open in every later release.
TEST(SceneSnapshot, TheFirstVersionOfTheAttachmentKeepsItsMeaning) {
    World world;
    const BodyId zone = world.create_body({.name = "zone", .type = BodyType::fixed});
    world.add_shape(zone, Circle{1});
    Snapshot snapshot;
    world.snapshot(snapshot);
    snapshot.attachment = R"({"carom_scene": 1, "dt": 0.01, "y_down": true, "next_entry": 1, "on_begin": [{"id": )" +
                          std::to_string(zone.index) + R"(, "generation": )" + std::to_string(zone.generation) +
                          R"(, "action": "remove_other"}], "departed_shapes": [], "departed_joints": [], )"
                          R"("departed_bodies": [{"id": 9, "generation": 2, "name": "gone", "index": 0, "step": 0}]}
[{"step": 1, "remove": "zone"}, {"step": 1, "add": {"bodies": [{"name": "moth", "shapes": [{"circle": 1}]}]}}])";
    Scene scene = checked(Scene::parse(snapshot.encode()));
    EXPECT_EQ(scene.settings(), (SceneSettings{.dt = 0.01F, .y_down = true}));
    EXPECT_EQ(scene.name(BodyId{9, 2}), "gone");
    EXPECT_FALSE(scene.run_script());
    EXPECT_TRUE(scene.find_body("moth"));
    run(scene, 1);
    EXPECT_EQ(scene.world().bodies(), std::vector{zone});
}

TEST(SceneSnapshot, ABadOneChangesNothing) {
    Scene scene = stored_scene();
    Snapshot snapshot;
    scene.snapshot(snapshot);
    snapshot.attachment += "junk";
    run(scene, 15);
    const std::string before = scene.to_text();
    EXPECT_TRUE(scene.restore(snapshot));
    EXPECT_TRUE(scene.restore(Snapshot{}));
    EXPECT_EQ(scene.to_text(), before);
}

TEST(Export, OfAFreshSceneRunsTheSame) {
    Scene scene = stored_scene();
    Scene copy = checked(Scene::parse(scene.to_text()));
    EXPECT_EQ(record(copy, 100), record(scene, 100));
}

TEST(Export, OfARunningSceneReadsBackExactly) {
    Scene scene = stored_scene();
    for (int i = 0; i < 12; ++i) {
        run(scene, 9);
        const Scene copy = checked(Scene::parse(scene.to_text()));
        ASSERT_EQ(copy.to_text(), scene.to_text());
        for (const BodyId body : scene.world().bodies()) {
            ASSERT_EQ(copy.world().def(copy.find_body(scene.name(body))), scene.world().def(body)) << scene.name(body);
        }
    }
}

TEST(Export, KeepsTheRestOfTheScriptOnTime) {
    Scene scene = stored_scene();
    run(scene, 80);
    Scene copy = checked(Scene::parse(scene.to_text()));
    run(copy, 9);
    EXPECT_TRUE(copy.find_body("cup"));
    run(copy, 1);
    EXPECT_FALSE(copy.find_body("cup"));
}

TEST(Export, CopesWithNamesThatAFileCannotHold) {
    World world;
    world.next_category();
    world.layer("first");
    const Categories third = world.layer("third");
    const BodyId unnamed = world.create_body();
    world.add_shape(unnamed, Circle{1}, {.filter = {.category = third}});
    for (const char* name : {"twin", "twin", "twin#2", "\"\n\\", "\xFF"}) {
        world.create_joint(unnamed, world.create_body({.name = name}), PinJoint{}, {.name = "same"});
    }
    const Scene scene = checked(Scene::parse(export_scene(world)));
    const std::vector<BodyId> bodies = scene.world().bodies();
    ASSERT_EQ(bodies.size(), 6U);
    EXPECT_EQ(scene.find_body("twin"), bodies[1]);
    EXPECT_EQ(scene.find_body("twin#2"), bodies[3]);
    EXPECT_EQ(scene.find_body("\"\n\\"), bodies[4]);
    EXPECT_EQ(scene.world().filter(scene.world().shapes(bodies[0]).at(0)).category, third);
    for (std::size_t i = 1; i < bodies.size(); ++i) {
        EXPECT_EQ(scene.world().bodies(scene.world().joints().at(i - 1)), std::pair(bodies[0], bodies[i]));
    }
}

}  // namespace
}  // namespace carom::test
