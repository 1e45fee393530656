#include "import/fixture.hpp"

namespace carom {
namespace {

using testing::HasSubstr;

const std::string one_block = tmx(tileset() + tile_layer("ground", 1, 1, "1", solid));

TEST_F(Import, AWorldJoinsTheMapsThatItLists) {
    write("maps/west.tmx", one_block);
    write("maps/east.tmj", R"({"type": "map", "tilewidth": 32, "tileheight": 32, "layers": [
        {"type": "objectgroup", "name": "walls", "offsetx": 1, "objects": [{"name": "wall", "x": 2, "width": 4, "height": 8}]}]})");
    load(R"({"type": "world", "maps": [{"fileName": "maps/west.tmx", "x": -48, "y": 16},
        {"fileName": "maps\\east.tmj", "x": 100, "y": -200}, {"fileName": "maps/west.tmx"}]})",
         {.solid_layers = {"walls"}});
    EXPECT_TRUE(spans("ground", {-48, 16}, {-32, 32}));
    EXPECT_TRUE(spans("wall", {103, -200}, {107, -192}));
    EXPECT_TRUE(spans("ground (2)", {0, 0}, {16, 16}));
    EXPECT_EQ(world().def().units_per_meter, 16);
    EXPECT_EQ(warnings, "");
}

TEST_F(Import, AWorldFindsMapsByAPattern) {
    write("room-n02-p01.tmx", one_block);
    write("room-n00-p00.tmx", one_block);
    write("room-n00-p00.tmx.png", "\x89PNG");
    write("hall.tmx", one_block);
    load(R"({"patterns": [
        {"regexp": "room-n0*(\\d+)-p0*(\\d+)\\.tmx", "multiplierX": -16, "multiplierY": 16, "offsetX": 32},
        {"regexp": "cave(\\d)(\\d)\\.tmx"}]})");
    EXPECT_EQ(picture({0, 0}, 3, 2, 16), "..#/#..");
    EXPECT_THAT(warnings, HasSubstr("it is left out of the world"));
    EXPECT_THAT(warnings, HasSubstr("patterns[1]: the pattern \"cave"));
}

TEST_F(Import, ABadWorldIsRefusedWithThePlaceAndTheCause) {
    EXPECT_THAT(refusal(R"({"type": "world"})"), HasSubstr("the world has no maps"));
    EXPECT_THAT(refusal(R"({"maps": [{"x": 1}]})"), HasSubstr("maps[0]: \"fileName\" is missing"));
    EXPECT_THAT(refusal(R"({"maps": [{"fileName": "gone.tmx"}]})"),
                HasSubstr("maps[0]: the map \"gone.tmx\" is missing"));
    EXPECT_THAT(refusal(R"({"maps": [{"fileName": "level"}]})"), HasSubstr("not a Tiled map"));
    EXPECT_THAT(refusal(R"({"patterns": [{"regexp": "room"}]})"), HasSubstr("must capture two numbers"));
    EXPECT_THAT(refusal(R"({"patterns": [{"regexp": "room(["}]})"), HasSubstr("not a regular expression"));
}

}  // namespace
}  // namespace carom
