#include "import/fixture.hpp"

namespace carom {
namespace {

using testing::HasSubstr;

std::string encoded_layer(const std::string& format, const std::string& data) {
    return tmx(tileset() + "<layer name='ground' width='3' height='2'>" + solid + "<data " + format + ">" + data +
               "</data></layer>");
}

std::string json_layer(const std::string& keys) {
    return R"({"type": "map", "tilewidth": 16, "tileheight": 16, "width": 3, "height": 2,
        "tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": 3, "height": 2,
                    "properties": [{"name": "solid", "type": "bool", "value": true}], )" +
           keys + "}]}";
}

TEST_F(Import, AMapKeepsItsPixelsAndItsAxes) {
    load(tmx(tileset() + tile_layer("ground", 1, 1, "1", solid), "tilewidth='16' tileheight='24'"));
    EXPECT_EQ(world().def().units_per_meter, 24);
    EXPECT_EQ(world().def().gravity, (Vec2{0, 240}));
    EXPECT_TRUE(scene->settings().y_down);
    EXPECT_EQ(body("ground").type, BodyType::fixed);
    EXPECT_EQ(warnings, "");
}

TEST_F(Import, EveryEncodingGivesTheSameScene) {
    load(encoded_layer("encoding='csv'", "\n1,0,2147483649,\r\n1,1,0\n"));
    ASSERT_EQ(picture({}, 3, 2, 16), "#.#/##.");
    const std::string expected = text;
    // Packed by Python's base64, zlib and gzip modules, and by the zstd command.
    const std::pair<std::string, std::string> packed[] = {
        {"", "AQAAAAAAAAABAACAAQAAAAEAAAAAAAAA"},
        {"zlib", "eJxjZIAARgaGBkYIDQYABtQAhQ=="},
        {"gzip", "H4sIAAAAAAACA2NkgABGBoYGRggNBgBwV+l7GAAAAA=="},
        {"zstd", "KLUv/QRYwQAAAQAAAAAAAAABAACAAQAAAAEAAAAAAAAAuadTTA=="}};
    for (const auto& [compression, data] : packed) {
        load(encoded_layer("encoding='base64' compression='" + compression + "'", "\n   " + data + "\n  "));
        EXPECT_EQ(text, expected) << compression;
        load(json_layer(R"("encoding": "base64", "compression": ")" + compression + R"(", "data": ")" + data + '"'));
        EXPECT_EQ(text, expected) << compression;
    }
    load(encoded_layer("", "<tile gid='1'/><tile/><tile gid='2147483649'/><tile gid='1'/><tile gid='1'/><tile/>"));
    EXPECT_EQ(text, expected);
    load(json_layer(R"("data": [1, 0, -2147483647, 1.0, 1, 0])"));
    EXPECT_EQ(text, expected);
}

TEST_F(Import, BadLayerDataIsNamed) {
    const std::string zlib = "encoding='base64' compression='zlib'";
    const std::string zstd = "encoding='base64' compression='zstd'";
    EXPECT_THAT(refusal(encoded_layer("encoding='csv'", "1,1,1,1,1")),
                HasSubstr("line 3: layer \"ground\": the data has 5 tiles"));
    EXPECT_THAT(refusal(encoded_layer("encoding='csv'", "1,1,x,1,1,1")), HasSubstr("\"x\" is not a tile id"));
    EXPECT_THAT(refusal(encoded_layer("encoding='hex'", "00")), HasSubstr("\"hex\""));
    EXPECT_THAT(refusal(encoded_layer("encoding='base64' compression='lz4'", "AAAA")), HasSubstr("\"lz4\""));
    EXPECT_THAT(refusal(encoded_layer("encoding='base64'", "A*AA")), HasSubstr("not base64"));
    EXPECT_THAT(refusal(encoded_layer(zlib, "AAAAAAAA")), HasSubstr("damaged"));
    EXPECT_THAT(refusal(encoded_layer(zstd, "AAAAAAAAAAAAAAAA")), HasSubstr("damaged"));
    EXPECT_THAT(refusal(encoded_layer(zlib, "eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB")), HasSubstr("more tiles"));
    EXPECT_THAT(refusal(encoded_layer(zstd, "KLUv/QRYTQAAEAAAAQCb9wEWGPorsw==")), HasSubstr("more tiles"));
    EXPECT_THAT(refusal(json_layer(R"("data": [1])")), HasSubstr("layers[0].data: "));
    EXPECT_THAT(refusal(tmx(tileset() + tile_layer("vast", 100000, 100000, "1"))), HasSubstr("more than 67108864"));
    EXPECT_THAT(refusal(tmx(tile_layer("ground", 1, 1, "7"))), HasSubstr("tile 7 is in none of the tilesets"));
}

TEST_F(Import, FlipsApplyDiagonalFirst) {
    // By the top three bits of the id: horizontal, vertical, diagonal.
    const char* const expected[] = {".#../..../..../....", "..../#.../..../....", "..../..../..../.#..",
                                    "..../..../#.../....", "..#./..../..../....", "..../...#/..../....",
                                    "..../..../..../..#.", "..../..../...#/...."};
    for (std::uint32_t flags = 0; flags < 8; ++flags) {
        // The fourth bit means nothing here, but must be cleared.
        load(tmx(tileset() + tile_layer("ground", 2, 2, "0,0,0," + std::to_string(flags << 29 | 1U << 28 | 2))));
        EXPECT_EQ(picture({16, 16}, 4, 4, 4), expected[flags]) << flags;
    }
}

TEST_F(Import, WhatIsSolid) {
    const std::string set =
        tileset("", "<tile id='2'>" + solid + "</tile><tile id='3'>" + properties({{"solid", "false"}}) +
                        "</tile><tile id='4'>" + properties({{"collides", "true"}}) + "</tile>");
    // Plain, with a collision shape, marked solid, marked not solid, and marked by another name.
    const auto row = [&](const std::string& inside, const ImportOptions& options) {
        load(tmx(set + tile_layer("ground", 5, 1, "1,2,3,4,5", inside)), options);
        return picture({-2, -6}, 5, 1, 16);
    };
    EXPECT_EQ(row("", {}), ".##..");
    EXPECT_EQ(row("", {.solid_properties = {"collides"}}), ".##.#");
    EXPECT_EQ(row("", {.solid_layers = {"ground"}}), "###.#");
    EXPECT_EQ(row(solid, {}), "###.#");
    EXPECT_FALSE(solid_at(24, 12)) << "collision shapes take the place of the box";
    EXPECT_EQ(row(properties({{"Solid", "False"}}), {.solid_layers = {"ground"}}), ".....");
    EXPECT_THAT(warnings, HasSubstr("\"ground\" stays out"));
    EXPECT_THAT(warnings, HasSubstr("nothing in the map is solid"));
    EXPECT_THAT(warnings, HasSubstr("\"collides\""));
    EXPECT_THAT(refusal(tmx(set + tile_layer("ground", 1, 1, "1")), {.solid_layers = {"Grund"}}),
                HasSubstr("no layer \"Grund\" to make solid; the layers are \"ground\""));
}

TEST_F(Import, GroupsPassDownOffsetsAndProperties) {
    load(tmx(tileset() + "<group name='outer' offsetx='100' offsety='-3'>" + properties({{"friction", "0.25"}}) +
             "<group name='inner' offsetx='0.5' visible='0' parallaxx='2'>" + tile_layer("ground", 2, 1, "0,1") +
             "</group>" + tile_layer("sky", 1, 1, "1") + "</group>"),
         {.solid_layers = {"outer/inner"}});
    EXPECT_TRUE(spans("ground", {116.5F, -3}, {132.5F, 13}));
    EXPECT_EQ(shape("ground").friction, 0.25F);
    EXPECT_EQ(world().bodies().size(), 1U);
    EXPECT_THAT(warnings, HasSubstr("parallax of layer \"ground\""));
}

TEST_F(Import, InfiniteMapsJoinAcrossNegativeChunks) {
    load(tmx(tileset() + "<layer name='ground' width='3' height='2'>" + solid + R"(<data encoding='csv'>
                 <chunk x='0' y='-2' width='2' height='2'>0,0,1,0</chunk>
                 <chunk x='-2' y='-2' width='2' height='2'>0,0,1,1</chunk></data></layer>
                 <layer name='empty' width='3' height='2'><data encoding='csv'/></layer>)",
             "tilewidth='16' tileheight='16' infinite='1'"));
    EXPECT_TRUE(spans("ground", {-32, -16}, {16, 0}));
    const std::string expected = text;
    load(json_layer(R"("chunks": [{"x": 0, "y": -2, "width": 2, "height": 2, "data": [0, 0, 1, 0]},
                                  {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 1, 1]}])"));
    EXPECT_EQ(text, expected);
}

TEST_F(Import, JoinedCellsCoverExactlyTheSolidOnes) {
    const std::string set = tileset("", "<tile id='2'>" + properties({{"friction", "0"}}) + "</tile>");
    std::mt19937 random(8);
    for (int trial = 0; trial < 20; ++trial) {
        std::vector<unsigned> ids(9 * 7);
        std::string csv;
        for (unsigned& id : ids) {
            id = std::array{0U, 1U, 1U, 1U, 1U, 3U}[random() % 6];
            csv += std::to_string(id) + ",";
        }
        load(tmx(set + tile_layer("ground", 9, 7, csv, solid)));
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const std::size_t row = i / 9;
            const auto hits =
                world().overlap_point(16 * Vec2{static_cast<float>(i % 9), static_cast<float>(row)} + Vec2{8, 8});
            ASSERT_EQ(hits.size(), ids[i] == 0 ? 0U : 1U);
            EXPECT_TRUE(hits.empty() || (world().def(hits[0]).friction == 0) == (ids[i] == 3));
        }
    }
    load(tmx(set + tile_layer("ground", 3, 2, "1,1,1,1,1,1", solid)));
    EXPECT_EQ(shapes("ground").size(), 1U);
}

TEST_F(Import, PlatformsAndSensorsStayApart) {
    load(tmx(tileset() + tile_layer("ledges", 2, 2, "1,1,1,1", properties({{"solid", "true"}, {"oneWay", "true"}})) +
             tile_layer("coins", 2, 2, "1,1,1,1", properties({{"solid", "true"}, {"sensor", "true"}}))));
    EXPECT_EQ(shapes("ledges").size(), 2U);
    EXPECT_EQ(shape("ledges").one_way, (Vec2{0, -1}));
    EXPECT_EQ(shapes("coins").size(), 4U);
}

TEST_F(Import, LargeTilesStandOnTheBottomLeftOfTheirCell) {
    const auto tall = [](const std::string& attributes, const std::string& id) {
        return tmx("<tileset firstgid='1' tilewidth='64' tileheight='64' " + attributes +
                   "><tileoffset x='2' y='4'/><tile id='0'><image width='16' height='32'/></tile></tileset>" +
                   tile_layer("ground", 2, 1, "0," + id, solid));
    };
    load(tall("", "1"));
    EXPECT_TRUE(spans("ground", {18, -12}, {34, 20}));
    load(tall("", "536870913"));  // Flipped diagonally.
    EXPECT_TRUE(spans("ground", {18, 4}, {50, 20}));
    load(tall("tilerendersize='grid'", "1"));
    EXPECT_TRUE(spans("ground", {18, 2}, {34, 18}));
    load(tall("tilerendersize='grid' fillmode='preserve-aspect-fit'", "1"));
    EXPECT_TRUE(spans("ground", {21, 2}, {29, 18}));
}

TEST_F(Import, ABallRollsOverTilesThatWereDrawnByHand) {
    const std::string set = tileset("", R"(<tile id='2'><objectgroup><object x='0.09' y='15.87'>
        <polygon points='0,0 0.03,-7.98 15.78,-7.75 15.8,0.06'/></object></objectgroup></tile>)");
    load(tmx(set + tile_layer("ground", 8, 1, "3,3,3,3,3,3,3,3")));
    EXPECT_TRUE(spans("ground", {0, 8}, {16, 16}));
    const BodyId ball = world().create_body({.position = {8, 0}, .velocity = {40, 0}});
    world().add_shape(ball, Circle{4}, {.friction = 0});
    for (int step = 0; step < 150; ++step) {
        ASSERT_FALSE(scene->step());
    }
    EXPECT_NEAR(world().position(ball).x, 108, 0.5);
    EXPECT_NEAR(world().position(ball).y, 4, 0.1);
}

TEST_F(Import, ADynamicTileIsABodyOfItsOwn) {
    load(tmx(tileset("", "<tile id='2'>" + properties({{"bodyType", "dynamic"}}) + "</tile>") +
             tile_layer("crates", 2, 1, "0,3")));
    EXPECT_EQ(body("crates#1,0").type, BodyType::dynamic);
    EXPECT_EQ(body("crates#1,0").position, (Vec2{24, 8}));
}

TEST_F(Import, SlantedCellsHaveTheirOwnOutline) {
    const auto one_cell = [&](const std::string& attributes) {
        load(tmx(tileset() + tile_layer("ground", 2, 2, "0,0,0,1", solid),
                 "tilewidth='32' tileheight='16' " + attributes));
    };
    one_cell("orientation='isometric'");
    EXPECT_TRUE(spans("ground", {16, 16}, {48, 32}));
    EXPECT_FALSE(solid_at(18, 18));
    one_cell("orientation='staggered' staggeraxis='y' staggerindex='odd'");
    EXPECT_TRUE(spans("ground", {48, 8}, {80, 24}));
    one_cell("orientation='staggered' staggeraxis='y' staggerindex='even'");
    EXPECT_TRUE(spans("ground", {32, 8}, {64, 24}));
    one_cell("orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='16'");
    EXPECT_TRUE(spans("ground", {24, 24}, {56, 40}));
    EXPECT_TRUE(solid_at(33, 25));
    EXPECT_FALSE(solid_at(26, 25));
    one_cell("orientation='oblique' skewx='4'");
    EXPECT_TRUE(spans("ground", {36, 16}, {72, 32}));
    EXPECT_THAT(refusal(tmx("", "tilewidth='1' tileheight='1' orientation='spherical'")), HasSubstr("\"spherical\""));
}

}  // namespace
}  // namespace carom
