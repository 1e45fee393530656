// Whatever in a map bears on physics is either honoured, or named in a warning with its place.
#include "import/fixture.hpp"

namespace carom {
namespace {

using testing::HasSubstr;

// A map whose line 3 is an object called "it".
std::string one_object(const std::string& attributes, const std::string& inside) {
    return tmx("<objectgroup><object name='it' width='4' height='4' " + attributes + "><properties>" + inside +
               "</properties></object></objectgroup>");
}

std::string one_json_object(const std::string& keys) {
    return R"({"type": "map", "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": [
        {"name": "it", "width": 4, "height": 4, )" +
           keys + "}]}]}";
}

std::string class_valued(const std::string& name, const std::string& type, const std::string& members) {
    return "<property name='" + name + "' type='class' propertytype='" + type + "'><properties>" + members +
           "</properties></property>";
}

const std::string is_solid = "<property name='solid' type='bool' value='true'/>";

TEST_F(Import, FlagsWithNoneTickedAreNoCategory) {
    load(one_object("", is_solid + "<property name='mask' propertytype='Layers' value=''/>"
                                   "<property name='category' value=''/>"));
    EXPECT_EQ(shape("it").filter, (Filter{.category = 1, .mask = 0}));

    // In JSON only the project knows a member's type.
    write("game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "Filter", "members": [
        {"name": "mask", "type": "string", "propertyType": "Layers", "value": "foe"}]}]})");
    load(one_json_object(R"("properties": [{"name": "solid", "value": true},
        {"name": "filter", "type": "class", "propertytype": "Filter", "value": {"mask": ""}}])"));
    EXPECT_EQ(shape("it").filter.mask, 0U);
    EXPECT_EQ(warnings, "");
}

TEST_F(Import, AListIsTheUnionOfItsItems) {
    load(one_object("", is_solid + R"(<property name='category' type='list'><item value='hero'/></property>
        <property name='mask' type='list'><item value='foe'/><item type='list'><item type='int' value='16'/></item></property>
        <property name='contactTest' type='list'/>)"));
    EXPECT_EQ(shape("it").filter, (Filter{.category = 2, .mask = 4 | 16}));
    const std::string expected = text;
    load(one_json_object(R"("properties": [{"name": "solid", "value": true},
        {"name": "category", "type": "list", "value": [{"type": "string", "value": "hero"}]},
        {"name": "mask", "type": "list", "value": [{"type": "string", "value": "foe"},
                                                   {"type": "list", "value": [{"type": "int", "value": 16}]}]}])"));
    EXPECT_EQ(text, expected);
    EXPECT_EQ(warnings, "");
    load(one_object("", is_solid + "<property name='mask' type='list'/>"));
    EXPECT_EQ(shape("it").filter.mask, 0U);
}

TEST_F(Import, AListWhereOneValueBelongsIsNamed) {
    load(one_object("", is_solid +
                            "<property name='density' type='list'><item value='3'/></property>"
                            "<property name='mask' type='list'><item type='class'/></property>"
                            "<property name='fixtures' type='list'><item type='class'>" +
                            properties({{"friction", "0.25"}}) + "</item></property>"));
    EXPECT_EQ(shape("it"), ShapeDef());
    EXPECT_THAT(
        warnings,
        HasSubstr("line 3: the property \"density\" is ignored: it must be a number of at least 0, not a list"));
    EXPECT_THAT(warnings, HasSubstr("line 3: the property \"mask\" is ignored"));
    EXPECT_THAT(warnings, HasSubstr("line 3: the property \"fixtures[].friction\" is ignored: it is in a list"));
}

TEST_F(Import, ClassesInTheWordsOfBox2DAreRead) {
    write("game.tiled-project", R"({"propertyTypes": [
        {"type": "class", "name": "Body", "useAs": ["object", "property"], "members": [
            {"name": "type", "type": "string", "propertyType": "BodyType", "value": "Static"},
            {"name": "fixture", "type": "class", "propertyType": "Fixture", "value": {}}]},
        {"type": "class", "name": "Fixture", "useAs": ["property"], "members": [
            {"name": "filter", "type": "class", "propertyType": "Filter", "value": {"categoryBits": 2, "maskBits": 6}}]},
        {"type": "class", "name": "Filter", "useAs": ["property"], "members": [
            {"name": "categoryBits", "type": "int", "value": 0}, {"name": "maskBits", "type": "int", "value": 0},
            {"name": "groupIndex", "type": "int", "value": -4}]}]})");
    const std::string dynamic = "<property name='type' propertytype='BodyType' value='Dynamic'/>";
    for (const std::string& level :
         {one_object("type='Body'", dynamic), one_object("", class_valued("stuff", "Body", dynamic)),
          one_json_object(R"("type": "Body", "properties": [{"name": "type", "value": "Dynamic"}])")}) {
        load(level);
        EXPECT_EQ(body("it").type, BodyType::dynamic);
        EXPECT_EQ(shape("it").filter, (Filter{.category = 2, .mask = 6, .group = -4}));
        EXPECT_EQ(warnings, "");
    }
    load(one_object("type='Body'", "<property name='restitutionThreshold' value='3'/>"));
    EXPECT_EQ(body("it").type, BodyType::fixed);
    EXPECT_THAT(warnings, HasSubstr("line 3: the property \"restitutionThreshold\" is ignored"));

    load(one_object("", is_solid + "<property name='type' value='dynamic'/>"));  // The game's own.
    EXPECT_EQ(body("it").type, BodyType::fixed);
}

TEST_F(Import, TheNearestValueWinsByEitherOfItsNames) {
    load(tmx("<objectgroup>" + properties({{"solid", "true"}, {"mask", "1"}, {"sensor", "false"}}) +
             "<object name='it' width='4' height='4'>" + properties({{"maskBits", "6"}, {"isSensor", "true"}}) +
             "</object></objectgroup>"));
    EXPECT_EQ(shape("it"), (ShapeDef{.filter = {.mask = 6}, .sensor = true}));
}

TEST_F(Import, AClassWhereOneValueBelongsIsNamed) {
    load(one_object("", is_solid + class_valued("mask", "Ticks", "<property name='foe' value='true'/>")));
    EXPECT_THAT(warnings, HasSubstr("line 3: the property \"mask\" is ignored"));
}

TEST_F(Import, AClassWithoutAProjectIsNamed) {
    const std::string level = one_object("type='Crate'", is_solid + class_valued("loot", "Gem", ""));
    load(level);
    EXPECT_THAT(warnings, HasSubstr("line 3: no Tiled project was found"));
    EXPECT_THAT(warnings, HasSubstr("\"Crate\", \"Gem\""));
    write("GAME.TILED-PROJECT", R"({"folders": ["."]})");
    load(level);
    EXPECT_EQ(warnings, "");
}

TEST_F(Import, MembersCountOnlyInAClassAboutPhysics) {
    const std::string sensor = "<property name='sensor' value='true'/>";
    load(tmx(solid_objects("<object name='it' width='4' height='4'><properties>" +
                           class_valued("loot", "Gem", "<property name='solid' value='false'/>") +
                           "</properties></object>")));
    EXPECT_TRUE(solid_at(2, 2));
    EXPECT_THAT(warnings, HasSubstr("line 3: the property \"loot.solid\" is ignored"));

    load(one_object(
        "", is_solid + class_valued("foe", "Foe",
                                    "<property name='group' value='3'/>" + class_valued("hit", "Collider", sensor))));
    EXPECT_EQ(shape("it"), (ShapeDef{.sensor = true}));
    EXPECT_THAT(warnings, HasSubstr("\"foe.group\" is ignored"));

    load(one_object("", class_valued("ice", "Ice", is_solid + "<property name='friction' value='0'/>")));
    EXPECT_EQ(shape("it").friction, 0);
}

TEST_F(Import, AMissingTilesetMattersOnlyIfItIsUsed) {
    const std::string sets = tileset() +
                             "<tileset firstgid='9' source=':/automap-tiles.tsx'/>"
                             "<tileset firstgid='14' source='gone.tsx'/>";
    load(tmx(sets + tile_layer("ground", 2, 1, "1,0", solid) + tile_layer("rules", 2, 1, "0,9")));
    EXPECT_EQ(picture({0, 0}, 2, 1, 16), "#.");
    EXPECT_EQ(warnings, "");
    for (const std::string& use : {tile_layer("ground", 1, 1, "14"), solid_objects("<object gid='15'/>")}) {
        EXPECT_THAT(refusal(tmx(sets + use)), HasSubstr("line 3: the tileset \"gone.tsx\" is missing"));
    }
}

TEST_F(Import, AnOlderProjectNamesItsFileOfObjectTypes) {
    write("game.tiled-project", R"({"folders": ["."], "objectTypesFile": "data/types"})");
    load(one_object("type='Crate'", is_solid));
    EXPECT_THAT(warnings, HasSubstr("\"data/types\" is missing"));
    for (const char* types :
         {"<objecttypes><objecttype name='Crate'><property name='bodyType' "
          "default='dynamic'/></objecttype></objecttypes>",
          R"([{"name": "Crate", "properties": [{"name": "bodyType", "type": "string", "value": "dynamic"}]}])"}) {
        write("data/types", types);
        load(one_object("type='Crate'", ""));
        EXPECT_EQ(body("it").type, BodyType::dynamic);
    }
}

TEST_F(Import, AClassGivesDefaultsOnlyToWhatItIsFor) {
    write("game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "Ice", "useAs": ["tile"],
        "members": [{"name": "friction", "type": "float", "value": 0}]}]})");
    load(tmx(tileset("", "<tile id='2' type='Ice'/>") + tile_layer("ground", 1, 1, "3", solid) +
             solid_objects("<object name='it' type='Ice' width='4' height='4'/>")));
    EXPECT_EQ(shape("ground").friction, 0);
    EXPECT_EQ(shape("it").friction, ShapeDef().friction);
    EXPECT_THAT(warnings, HasSubstr("line 3: the default values of the class \"Ice\" are not used here"));
}

TEST_F(Import, PropertiesOfATilesObjectGroupAreTheTiles) {
    load(tmx(tileset("", "<tile id='2'>" + properties({{"friction", "0.25"}}) + "<objectgroup>" +
                             properties({{"friction", "0.75"}, {"bodyType", "dynamic"}}) +
                             "<object width='4' height='4'/></objectgroup></tile>") +
             tile_layer("crates", 1, 1, "3")));
    EXPECT_EQ(body("crates#0,0").type, BodyType::dynamic);
    EXPECT_EQ(shape("crates#0,0").friction, 0.25F);
}

TEST_F(Import, AStaticTileStaysBehindWhenItsLayerMoves) {
    load(tmx(tileset("", "<tile id='2'>" + properties({{"bodyType", "static"}}) + "</tile>") +
             tile_layer("lift", 2, 1, "2,3", properties({{"bodyType", "kinematic"}}))));
    EXPECT_EQ(body("lift").type, BodyType::kinematic);
    EXPECT_EQ(body("lift#1,0").type, BodyType::fixed);
}

TEST_F(Import, APropertyWhereItHasNoEffectIsNamed) {
    const std::string dynamic = properties({{"bodyType", "dynamic"}});
    const std::vector<std::pair<std::string, std::string>> cases{
        {tmx(tileset() + tile_layer("raft", 2, 1, "1,2", dynamic)),
         R"(layer "raft" has a "bodyType" but is not solid)"},
        {tmx(tileset("", "<tile id='2'><objectgroup><object width='4' height='4'>" + dynamic +
                             "</object></objectgroup></tile>") +
             tile_layer("ground", 1, 1, "3")),
         R"(the property "bodyType" is ignored: a collision object)"},
        {tmx(tileset("", "<tile id='2'>" + properties({{"solid", "true"}, {"mass", "3"}}) + "</tile>") +
             tile_layer("raft", 1, 1, "3", dynamic)),
         R"(the property "mass" is ignored: a tile without)"},
        {one_object("", "<property name='sensor' value='true'/>"),
         R"(object "it" is not solid and has no "bodyType", so these properties are ignored: "sensor")"},
        {one_object("", is_solid + "<property name='velocityX' value='5'/>"),
         R"(the property "velocityX" is ignored: without)"}};
    for (const auto& [level, warning] : cases) {
        load(level);
        EXPECT_THAT(warnings, HasSubstr("line 3: " + warning));
    }
    load(tmx(properties({{"gravity", "500"}, {"music", "march"}})));
    EXPECT_THAT(warnings, HasSubstr("these properties are ignored: \"gravity\"\n"));
}

TEST_F(Import, ParallaxFactorsMultiply) {
    const auto nested = [](const std::string& outer, const std::string& inner) {
        return tmx("<group parallaxx='" + outer + "'><objectgroup parallaxx='" + inner + "'>" + solid +
                   "<object width='4' height='4'/></objectgroup></group>");
    };
    load(nested("2", "0.5"));
    EXPECT_EQ(warnings, "");
    load(nested("3", "0.333333"));
    EXPECT_EQ(warnings, "");
    load(nested("2", "1"));
    EXPECT_THAT(warnings, HasSubstr("parallax"));
}

}  // namespace
}  // namespace carom
