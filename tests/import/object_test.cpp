#include "import/fixture.hpp"

namespace carom {
namespace {

using testing::HasSubstr;

TEST_F(Import, EveryObjectShape) {
    load(tmx(solid_objects(R"(
        <object name='box' x='10' y='20' width='30' height='8'/>
        <object name='turned' x='10' y='20' width='30' height='8' rotation='90'/>
        <object name='circle' x='10' y='20' width='8' height='8'><ellipse/></object>
        <object name='oval' x='100' y='0' width='40' height='20'><ellipse/></object>
        <object name='pill' x='10' y='20' width='8' height='30'><capsule/></object>
        <object name='cup' x='200' y='0'><polygon points='0,0 10,20 20,0 20,30 0,30'/></object>
        <object name='line' x='1' y='2'><polyline points='0,0 5,5 5,5 9,0'/></object>
        <object name='ring' x='1' y='2'><polyline points='0,0 5,5 9,0 0,0'/></object>
        <object name='flat' x='1' y='2' width='10'/>
        <object name='sign' x='1' y='2' width='10' height='4'><text>Hello</text></object>)")));
    EXPECT_EQ(warnings, "");
    EXPECT_EQ(geometry("box"), Geometry(Box{30, 8}));
    EXPECT_EQ(body("box").position, (Vec2{25, 24}));
    EXPECT_TRUE(spans("turned", {2, 20}, {10, 50}));
    EXPECT_FLOAT_EQ(body("turned").angle, pi / 2);
    EXPECT_EQ(geometry("circle"), Geometry(Circle{4}));
    EXPECT_TRUE(spans("circle", {10, 20}, {18, 28}));
    EXPECT_TRUE(spans("oval", {100, 0}, {140, 20}));
    EXPECT_TRUE(solid_at(120 + 14.0F, 10 + 7.0F));  // The ellipse passes through (14.14, 7.07) from its middle.
    EXPECT_FALSE(solid_at(120 + 14.3F, 10 + 7.2F));
    EXPECT_EQ(geometry("pill"), Geometry(Capsule{{0, -11}, {0, 11}, 4}));
    EXPECT_EQ(picture({200, 5}, 4, 3, 5), "#..#/#..#/####");
    EXPECT_EQ(geometry("line"), Geometry(Chain{{{-4.5F, -2.5F}, {0.5F, 2.5F}, {4.5F, -2.5F}}, false}));
    EXPECT_TRUE(std::get<Chain>(geometry("ring")).loop);
    EXPECT_EQ(geometry("flat"), Geometry(Segment{{-5, 0}, {5, 0}}));
    EXPECT_TRUE(spans("sign", {1, 2}, {11, 6}));
}

TEST_F(Import, WhatCannotBeImportedIsNamed) {
    load(tmx(tileset() + solid_objects(R"(
        <object id='7' name='bow' x='0' y='0'><polygon points='0,0 30,30 30,0 0,20'/></object>
        <object id='8' name='start' x='5' y='6'><point/></object>
        <object id='9' name='far' x='3e38' y='0' width='3e38' height='1'/>
        <object id='10' gid='50' x='0' y='0' width='4' height='4'/>)") +
             "<imagelayer name='backdrop'>" + solid + "</imagelayer><voxellayer/>"));
    EXPECT_THAT(warnings, HasSubstr("line 4: object 7 \"bow\" is imported as a hollow outline"));
    EXPECT_TRUE(std::get<Chain>(geometry("bow")).loop);
    EXPECT_THAT(warnings, HasSubstr("object 8 \"start\" has no size"));
    EXPECT_EQ(body("start").position, (Vec2{5, 6}));
    EXPECT_THAT(warnings, HasSubstr("object 9 \"far\" is left out"));
    EXPECT_THAT(warnings, HasSubstr("tile 49 of tileset \"set\", which has no such tile"));
    EXPECT_THAT(warnings, HasSubstr("image layer \"backdrop\""));
    EXPECT_THAT(warnings, HasSubstr("\"voxellayer\""));
}

TEST_F(Import, WhichObjectsBecomeBodies) {
    const std::string objects =
        "<object name='plain' width='4' height='4'/><object name='tile' gid='1'/>"
        "<object name='shaped' gid='2'/><object name='typed' width='4' height='4'>" +
        properties({{"bodyType", "kinematic"}}) + "</object>";
    const auto names = [&](const std::string& inside) {
        load(tmx(tileset() + "<objectgroup>" + inside + objects + "</objectgroup>"));
        std::string all;
        for (const BodyId id : world().bodies()) {
            all += scene->name(id) + " ";
        }
        return all;
    };
    EXPECT_EQ(names(""), "shaped typed ");
    EXPECT_EQ(names(solid), "plain tile shaped typed ");
    EXPECT_EQ(names(properties({{"solid", "false"}})), "typed ");
    EXPECT_EQ(names(properties({{"bodyType", "dynamic"}})), "plain tile shaped typed ");
    EXPECT_EQ(body("plain").type, BodyType::dynamic);
    EXPECT_EQ(body("typed").type, BodyType::kinematic);
}

TEST_F(Import, TileObjectsHangFromTheirAlignment) {
    const auto place = [&](const std::string& alignment, const std::string& attributes) {
        load(tmx(tileset(alignment) +
                 solid_objects("<object name='it' x='100' y='200' width='32' height='64' " + attributes + "/>")));
    };
    place("", "gid='1'");
    EXPECT_TRUE(spans("it", {100, 136}, {132, 200}));
    place("objectalignment='topright'", "gid='1'");
    EXPECT_TRUE(spans("it", {68, 200}, {100, 264}));
    place("objectalignment='center'", "gid='1' rotation='-90'");
    EXPECT_TRUE(spans("it", {68, 184}, {132, 216}));
    place("", "gid='2'");
    EXPECT_TRUE(spans("it", {108, 136}, {116, 152}));
    place("", "gid='2147483650'");  // A flip stays inside the object's box.
    EXPECT_TRUE(spans("it", {116, 136}, {124, 152}));
    place("", "gid='2147483650' rotation='90'");
    EXPECT_TRUE(spans("it", {148, 216}, {164, 224}));
}

TEST_F(Import, AStretchedCircleBecomesAnOval) {
    const std::string set = tileset(
        "", "<tile id='2'><objectgroup><object width='16' height='16'><ellipse/></object></objectgroup></tile>");
    load(tmx(set + solid_objects("<object name='round' gid='3' width='32' height='32'/>"
                                 "<object name='oval' gid='3' y='16' width='32' height='16'/>")));
    EXPECT_EQ(geometry("round"), Geometry(Circle{16}));
    EXPECT_TRUE(spans("oval", {0, 0}, {32, 16}));
}

TEST_F(Import, IsometricObjectsAreProjected) {
    load(tmx(tileset() + solid_objects("<object name='floor' x='16' y='0' width='16' height='16'/>"
                                       "<object name='tree' gid='1' x='16' y='16' width='16' height='16'/>"),
             "orientation='isometric' tilewidth='32' tileheight='16'"));
    EXPECT_TRUE(spans("floor", {32, 8}, {64, 24}));
    EXPECT_TRUE(spans("tree", {24, 0}, {40, 16}));
}

TEST_F(Import, NamesAreUniqueAndStayText) {
    load(tmx(tileset() + tile_layer("wall", 1, 1, "1", solid) + solid_objects(R"(
        <object id='1' name='wall' gid='1'/><object id='2' name='wall' gid='1'/><object id='3' type='coin' gid='1'/>
        <object id='4' gid='1'/><object id='5' name='&quot;},\ 球' gid='1'/>)")));
    for (const char* name : {"wall layer", "wall", "wall (2)", "coin#3", "object#4", "\"},\\ 球"}) {
        EXPECT_TRUE(scene->find_body(name)) << name;
    }
}

TEST_F(Import, PropertiesGivePhysicsValues) {
    load(tmx("<objectgroup><object name='it' width='4' height='4'>" +
             properties({{"body_type", "Dynamic"},
                         {"density", "2"},
                         {"Friction", "0.25"},
                         {"restitution", "0.5"},
                         {"isSensor", "true"},
                         {"category", "player"},
                         {"mask", "default, foe"},
                         {"contactTest", "0x6"},
                         {"group", "-3"},
                         {"oneWay", "left"},
                         {"surfaceVelocityX", "9"},
                         {"tag", "77"},
                         {"mass", "5"},
                         {"gravityScale", "0.5"},
                         {"fixedRotation", "true"},
                         {"bullet", "true"},
                         {"linearDamping", "0.125"},
                         {"velocityY", "-8"}}) +
             "</object></objectgroup>"));
    EXPECT_EQ(warnings, "");
    EXPECT_EQ(body("it"), (BodyDef{.name = "it",
                                   .position = {2, 2},
                                   .velocity = {0, -8},
                                   .linear_damping = 0.125F,
                                   .gravity_scale = 0.5F,
                                   .fixed_rotation = true,
                                   .bullet = true,
                                   .mass = 5,
                                   .tag = 77}));
    EXPECT_EQ(shape("it"), (ShapeDef{.density = 2,
                                     .friction = 0.25F,
                                     .restitution = 0.5F,
                                     .filter = {.category = 2, .mask = 5, .group = -3, .contact_test = 6},
                                     .sensor = true,
                                     .one_way = Vec2{-1, 0},
                                     .surface_velocity = {9, 0},
                                     .tag = 77}));
    EXPECT_THAT(world().layer_names(), testing::ElementsAre("default", "player", "foe"));
}

TEST_F(Import, APropertyThatMakesNoSenseIsAWarning) {
    load(tmx("<objectgroup><object name='it' width='4' height='4'>" +
             properties({{"bodyType", "dinamic"}, {"friction", "0,5"}, {"density", "-1"}}) +
             "</object></objectgroup>"));
    EXPECT_EQ(body("it").type, BodyType::fixed);
    EXPECT_EQ(shape("it"), ShapeDef());
    for (const char* word : {"\"dinamic\"", "\"0,5\"", "\"density\""}) {
        EXPECT_THAT(warnings, HasSubstr(word));
    }
}

TEST_F(Import, AJsonMapReadsXmlTemplatesWithTheirOwnTilesets) {
    write("sets/boxes.tsj", R"({"type": "tileset", "name": "boxes", "tilewidth": 8, "tileheight": 8, "tiles": [
        {"id": 4, "properties": [{"name": "restitution", "value": 0.5}, {"name": "friction", "value": 0.1}],
         "objectgroup": {"objects": [{"name": "lid", "x": 0, "y": 0, "width": 8, "height": 2}]}}]})");
    write("templates/crate.tx",
          "<template><tileset firstgid='1' source='..\\sets\\boxes.tsj'/>"
          "<object name='crate' gid='5' width='16' height='16'>" +
              properties({{"bodyType", "dynamic"}, {"friction", "0.2"}, {"density", "3"}}) + "</object></template>");
    load(R"({"type": "map", "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 100, "source": "sets/boxes.tsj"}],
        "layers": [{"type": "objectgroup", "offsety": 1, "objects": [
            {"template": "templates/crate.tx", "x": 10, "y": 50},
            {"template": "templates/crate.tx", "name": "other", "x": 10, "y": 50, "gid": 1073741928, "width": 32,
             "height": 32, "properties": [{"name": "density", "type": "float", "value": 4}]}]}]})");
    EXPECT_TRUE(spans("crate", {10, 35}, {26, 39}));
    EXPECT_TRUE(spans("other", {10, 43}, {42, 51}));
    EXPECT_EQ(body("other").type, BodyType::dynamic);
    EXPECT_EQ(shape("other").name, "lid");
    EXPECT_EQ(shape("other").density, 4);
    EXPECT_EQ(shape("other").friction, 0.2F);
    EXPECT_EQ(shape("other").restitution, 0.5F);
}

TEST_F(Import, ClassesGiveDefaultsFromTheProject) {
    const std::string level = tmx(R"(<objectgroup><object name='a' type='Crate' width='4' height='4'/>
        <object name='b' class='Crate' width='4' height='4'><properties>
          <property name='material' type='class' propertytype='Material'><properties>
            <property name='friction' type='float' value='0.75'/></properties></property>
        </properties></object></objectgroup>)");
    write("game.tiled-project", R"({"propertyTypes": [
        {"type": "class", "name": "Material", "members": [{"name": "friction", "type": "float", "value": 0.25},
                                                          {"name": "density", "type": "float", "value": 2},
                                                          {"name": "again", "type": "class", "propertyType": "Material"}]},
        {"type": "class", "name": "Crate", "members": [
            {"name": "bodyType", "type": "string", "value": "dynamic"},
            {"name": "material", "type": "class", "propertyType": "Material", "value": {}}]}]})");
    load(level);
    EXPECT_EQ(body("a").type, BodyType::dynamic);
    EXPECT_EQ(shape("a").friction, 0.25F);
    EXPECT_EQ(shape("b").friction, 0.75F);
    EXPECT_EQ(shape("b").density, 2);
    load(level, {.project = write("types.xml",
                                  "<objecttypes><objecttype name='Crate' color='#000000'>"
                                  "<property name='bodyType' default='kinematic'/></objecttype></objecttypes>")});
    EXPECT_EQ(body("a").type, BodyType::kinematic);
}

TEST_F(Import, EarlyJsonKeepsPropertiesAndTilesInObjects) {
    load(R"({"tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tileproperties": {"3": {"friction": "0.25"}},
                      "tiles": {"3": {"objectgroup": {"objects": [{"x": 0, "y": 8, "width": 16, "height": 8}]}}}}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [4],
                    "properties": {"restitution": 0.5}}]})");
    EXPECT_TRUE(spans("ground", {0, 8}, {16, 16}));
    EXPECT_EQ(shape("ground").friction, 0.25F);
    EXPECT_EQ(shape("ground").restitution, 0.5F);
}

TEST_F(Import, TextMayBeSavedInManyWays) {
    const std::string level = tmx(solid_objects("<object name='caf\xC3\xA9' width='4' height='4'/>"));
    load(level);
    const std::string expected = text;
    load("\xEF\xBB\xBF" + level);
    EXPECT_EQ(text, expected);
    std::string latin1 = level;
    latin1.replace(latin1.find("\xC3\xA9"), 2, "\xE9");
    EXPECT_THAT(refusal(latin1), HasSubstr("line 3: this is not Unicode"));
    std::string utf16 = "\xFF\xFE";
    for (const char c : latin1) {
        utf16 += {c, '\0'};
    }
    load(utf16);
    EXPECT_EQ(text, expected);
    const auto declaring = [](std::string file, const char* encoding) {
        return file.replace(file.find("UTF-8"), 5, encoding);
    };
    for (const char* encoding : {"ISO-8859-1", "latin-1", "Windows-1252"}) {
        load(declaring(latin1, encoding));
        EXPECT_EQ(text, expected) << encoding;
    }
    // Programs that write through a string often declare what they do not save.
    for (const std::string& file : {declaring(level, "utf-16"), "\xEF\xBB\xBF" + declaring(level, "ISO-8859-1")}) {
        load(file);
        EXPECT_EQ(text, expected);
    }
    EXPECT_THAT(refusal(declaring(latin1, "windows-1251")), HasSubstr("line 3: this is not Unicode"));
    latin1.replace(latin1.find('\xE9'), 1, "\x80");
    EXPECT_THAT(refusal(declaring(latin1, "windows-1252")), HasSubstr("line 3: this is not Unicode"));
}

TEST_F(Import, BadFilesAreRefusedWithThePlaceAndTheCause) {
    EXPECT_THAT(refusal(""), HasSubstr("level: "));
    EXPECT_THAT(refusal("<map>\n<layer>\n</map>"), HasSubstr("line 3: bad XML"));
    EXPECT_THAT(refusal(tmx(std::string(1, '\0'))), HasSubstr("line 3: there is a zero byte"));
    EXPECT_THAT(refusal(tmx("", "tilewidth='16' tileheight='0'")), HasSubstr("line 2: \"tileheight\" must be"));
    EXPECT_THAT(refusal(tmx(solid_objects("<object x='1,5'/>"))), HasSubstr("\"x\" must be a finite number"));
    EXPECT_THAT(refusal(tmx(solid_objects("<object><polygon points='0,0 1'/></object>"))), HasSubstr("x,y"));
    EXPECT_THAT(refusal(tmx(solid_objects("<object x='+-4.5'/>"))), HasSubstr("\"x\" must be a finite number"));
    EXPECT_THAT(refusal(tmx("<tileset firstgid='1' source='level'/>")), HasSubstr("not a Tiled tileset"));
    write("self.tx", "<template><object template='self.tx'/></template>");
    EXPECT_THAT(refusal(tmx(solid_objects("<object template='self.tx'/>"))), HasSubstr("within a template"));
    EXPECT_THAT(refusal(tileset()), HasSubstr("this is a Tiled tileset"));
    EXPECT_THAT(refusal(R"({"carom": 1})"), HasSubstr("a scene already"));
    EXPECT_THAT(refusal("[1, 2]"), HasSubstr("neither a Tiled map"));
    std::string deep;
    for (int i = 0; i < 100000; ++i) {
        deep += "<group>";
    }
    for (int i = 0; i < 100000; ++i) {
        deep += "</group>";
    }
    EXPECT_THAT(refusal(tmx(deep)), HasSubstr("nest more than"));
}

}  // namespace
}  // namespace carom
