#include "import/fixture.hpp"

namespace carom {
namespace {

using testing::HasSubstr;

std::string plist(const std::string& metadata, const std::string& bodies) {
    return "<?xml version='1.0'?><!DOCTYPE plist><plist version='1.0'><dict><key>metadata</key><dict>" + metadata +
           "</dict><key>bodies</key><dict>" + bodies + "</dict></dict></plist>";
}

const std::string format_1 = "<key>format</key><integer>1</integer>";

TEST_F(Import, MatterShapesKeepTheirPixelsAndFilters) {
    load(R"({"generator_info": "text",
        "lolly": {"type": "fromPhysicsEditor", "isStatic": false, "density": 0.5, "restitution": 0.25, "friction": 0.1,
                  "frictionAir": 0.01, "frictionStatic": 0.5, "collisionFilter": {"group": -2, "category": 4, "mask": 255},
                  "fixtures": [
            {"label": "stick", "isSensor": false, "vertices": [[{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 0, "y": 10}],
                                                               [{"x": 40, "y": 0}, {"x": 40, "y": 10}, {"x": 0, "y": 10}]]},
            {"label": "halo", "isSensor": true, "circle": {"x": 50, "y": 5, "radius": 20}}]},
        "shelf": {"isStatic": true, "frictionStatic": 2, "wobble": 1, "collisionFilter": {"mask": -1},
                  "fixtures": [{"circle": {"x": 0, "y": 0, "radius": 30}}]}})");
    EXPECT_TRUE(scene->settings().y_down);
    EXPECT_EQ(world().def().friction_mix, Mix::min);
    EXPECT_TRUE(spans("lolly", {0, 0}, {40, 10}));
    EXPECT_EQ(shape("lolly", 1), (ShapeDef{.name = "stick",
                                           .density = 0.001F,
                                           .friction = 0.95F,
                                           .restitution = 0.25F,
                                           .filter = {.category = 4, .mask = 255, .group = -2}}));
    EXPECT_EQ(geometry("lolly", 2), Geometry(Circle{20}));
    EXPECT_EQ(shape("lolly", 2).offset, (Vec2{50, 5}));
    EXPECT_TRUE(shape("lolly", 2).sensor);
    EXPECT_NEAR(body("lolly").linear_damping, -60 * std::log(0.99), 1e-6);
    EXPECT_EQ(body("shelf").type, BodyType::fixed);
    EXPECT_EQ(shape("shelf").filter.mask, 0xFFFFFFFFU);
    EXPECT_GT(world().bounds(shapes("shelf").at(0)).min.x, 70);
    EXPECT_THAT(warnings, HasSubstr("\"frictionStatic\" is not imported"));
    EXPECT_THAT(warnings, HasSubstr("shelf: the key \"wobble\" is not imported"));
    EXPECT_THAT(warnings, HasSubstr("lolly: a body's \"density\" is not used"));
}

TEST_F(Import, MatterShapesWeighAndGripAsInPhaser) {
    load(R"({"plank": {"density": 0.8, "friction": 0.05, "fixtures": [
                {"vertices": [[{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 40, "y": 10}, {"x": 0, "y": 10}]]}]},
             "lolly": {"fixtures": [
                {"vertices": [[{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 40, "y": 10}, {"x": 0, "y": 10}]]},
                {"isSensor": true, "density": 0.002, "circle": {"x": 50, "y": 5, "radius": 15}}]},
             "floor": {"isStatic": true, "friction": 0.01, "restitution": 0.5,
                       "fixtures": [{"circle": {"x": 0, "y": 0, "radius": 30}}]}})");
    const MassProperties plank = world().mass_properties(scene->find_body("plank"));
    EXPECT_FLOAT_EQ(plank.mass, 0.4F);
    EXPECT_NEAR(plank.inertia, 4 * 0.4 * (40 * 40 + 10 * 10) / 12, 1e-3);
    EXPECT_FLOAT_EQ(shape("plank").friction, 0.475F);
    // What Phaser 4's PhysicsEditorParser gives. It rounds a circle's corners to a thousandth of a pixel.
    const MassProperties lolly = world().mass_properties(scene->find_body("lolly"));
    EXPECT_NEAR(lolly.mass, 1.77769, 1e-4);
    EXPECT_NEAR(lolly.center.x, 43.2497, 1e-3);
    EXPECT_NEAR(lolly.inertia, 1109.91, 0.1);
    EXPECT_GT(shape("floor").friction, 0.95F);
    EXPECT_EQ(shape("floor").restitution, 0);
    EXPECT_FALSE(world().def().sleep);
}

TEST_F(Import, TheOrderOfKeysDoesNotMatterAndANullIsNamed) {
    const std::string ball = R"({"density": null, "fixtures": [{"circle": {"x": 0, "y": 0, "radius": 5}}]})";
    load(R"({"a": )" + ball + R"(, "b": )" + ball + "}");
    const std::string expected = text;
    load(R"({"b": )" + ball + R"(, "a": )" + ball + "}");
    EXPECT_EQ(text, expected);
    EXPECT_THAT(warnings, HasSubstr("a: \"density\" is null"));
}

TEST_F(Import, CocosShapesHaveAFilterOnEachFixture) {
    load(plist(format_1, R"(<key>kite</key><dict>
        <key>anchorpoint</key><string>{ 0.5,0.5 }</string><key>is_dynamic</key><true/>
        <key>affected_by_gravity</key><false/><key>allows_rotation</key><false/>
        <key>linear_damping</key><real>0.5</real><key>velocity_limit</key><real>300</real>
        <key>fixtures</key><array>
          <dict><key>density</key><real>2</real><key>restitution</key><real>0.25</real><key>friction</key><real>0.75</real>
            <key>tag</key><integer>9</integer><key>group</key><integer>-1</integer>
            <key>category_mask</key><integer>4294967295</integer><key>collision_mask</key><integer>6</integer>
            <key>contact_test_mask</key><integer>2</integer><key>fixture_type</key><string>POLYGON</string>
            <key>polygons</key><array><array><string>{ -10.0,0.0 }</string><string>{ 10.0,0.0 }</string>
                                             <string>{ 0.0,30.5 }</string></array></array></dict>
          <dict><key>fixture_type</key><string>CIRCLE</string><key>circle</key>
            <dict><key>radius</key><real>3</real><key>position</key><string>{ 1.0,-5.0 }</string></dict></dict>
          <dict><key>fixture_type</key><string>SPLINE</string></dict>
        </array></dict>)"));
    EXPECT_FALSE(scene->settings().y_down);
    EXPECT_LT(world().def().gravity.y, 0);
    EXPECT_EQ(world().def().report_when, ReportWhen::both);
    EXPECT_EQ(world().def().restitution_mix, Mix::multiply);
    EXPECT_EQ(body("kite"), (BodyDef{.name = "kite",
                                     .linear_damping = 0.5F,
                                     .gravity_scale = 0,
                                     .fixed_rotation = true,
                                     .center_of_mass = Vec2{}}));
    EXPECT_FALSE(world().def().sleep);
    EXPECT_EQ(world().def().restitution_threshold, 0.0F);
    EXPECT_TRUE(spans("kite", {-10, 0}, {10, 30.5F}));
    EXPECT_EQ(shape("kite"), (ShapeDef{.density = 2,
                                       .friction = 0.75F,
                                       .restitution = 0.25F,
                                       .filter = {.category = 0xFFFFFFFF, .mask = 6, .group = -1, .contact_test = 2},
                                       .tag = 9}));
    EXPECT_EQ(shape("kite", 1).offset, (Vec2{1, -5}));
    EXPECT_THAT(warnings, HasSubstr("\"velocity_limit\" of body \"kite\""));
    EXPECT_THAT(warnings, HasSubstr("\"SPLINE\""));
}

TEST_F(Import, TheBox2DDialectWeighsBySquareMetres) {
    load(
        plist(format_1 + "<key>ptm_ratio</key><real>32</real>", R"(<key>ball</key><dict><key>fixtures</key><array><dict>
        <key>density</key><real>2</real><key>filter_categoryBits</key><integer>8</integer>
        <key>filter_maskBits</key><integer>65535</integer><key>id</key><string>skin</string>
        <key>fixture_type</key><string>CIRCLE</string><key>circle</key>
        <dict><key>radius</key><real>32</real><key>position</key><string>{ 0,0 }</string></dict></dict></array></dict>)"));
    EXPECT_EQ(world().def().units_per_meter, 32);
    EXPECT_FLOAT_EQ(world().mass_properties(scene->find_body("ball")).mass, 2 * pi);
    EXPECT_EQ(shape("ball").filter, (Filter{.category = 8, .mask = 65535}));
    EXPECT_EQ(shape("ball").name, "skin");
}

TEST_F(Import, KeysAroundTheBodiesAreCheckedToo) {
    std::string file = plist(format_1 + "<key>gain</key><real>2</real>", "<key>mass</key><dict/>");
    load(file.insert(file.find("<key>bodies"), "\n<key>zoom</key><real>2</real>"));
    EXPECT_THAT(warnings, HasSubstr("line 1: the key \"gain\" is not imported"));
    EXPECT_THAT(warnings, HasSubstr("line 2: the key \"zoom\" is not imported"));
}

TEST_F(Import, OtherDialectsAreRefusedByName) {
    const auto with_fixture = [](const std::string& keys) {
        return plist(format_1,
                     "<key>pear</key><dict><key>fixtures</key><array><dict>" + keys + "</dict></array></dict>");
    };
    const std::string mass = "<key>mass</key><real>2</real>";
    std::string scaled = with_fixture(mass);
    scaled.insert(scaled.find("<key>bodies"), "<key>scale_factor</key><real>2</real>");
    const std::vector<std::pair<std::string, std::string>> cases{
        {scaled, "\"cocos2d\""},
        {with_fixture(mass), "Chipmunk generic"},
        {with_fixture(mass + "<key>fixture_type</key><key>POLYGON</key>"), "Chipmunk generic"},
        {std::string("PYED\0\0\0\5", 8), "project (.pes)"},
        {"<bodydef><body name='pear'/></bodydef>", "LibGDX"},
        {R"({"pear": [{"density": 2, "shape": [0, 0, 4, 0, 0, 4]}]})", "P2"},
        {"-- made by PhysicsEditor\nlocal shapes = {}", "source code"}};
    for (const auto& [file, name] : cases) {
        EXPECT_THAT(refusal(file),
                    testing::AllOf(HasSubstr(name), HasSubstr("with the exporter \"Phaser (MatterJS)\"")));
    }
}

TEST_F(Import, BadShapeFilesAreRefused) {
    EXPECT_THAT(refusal(plist("<key>format</key><integer>2</integer>", "")), HasSubstr("format \"2\""));
    EXPECT_THAT(refusal(plist(format_1, "<key>lone</key>")), HasSubstr("pairs of a <key> and a value"));
    EXPECT_THAT(refusal("<plist><dict><key>frames</key><dict/></dict></plist>"), HasSubstr("not from PhysicsEditor"));
    EXPECT_THAT(refusal("bplist00"), HasSubstr("binary property lists"));
    EXPECT_THAT(refusal(R"({"a": {"fixtures": [{"circle": {"x": 0, "y": 0}}]}})"),
                HasSubstr("a.fixtures[0].circle: \"radius\" is missing"));
}

}  // namespace
}  // namespace carom
