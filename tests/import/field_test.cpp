// Water, wind and gravity as Tiled's properties.
#include "import/fixture.hpp"

namespace carom {
namespace {

std::string zone(const std::string& inside) {
    return tmx("<objectgroup><object name='zone' width='64' height='64'>" + inside + "</object></objectgroup>");
}

TEST_F(Import, AFieldNeedsNoSolidAndKeepsItsValues) {
    load(zone(properties({{"solid", "false"},
                          {"fieldDensity", "2"},
                          {"field_drag", "3"},
                          {"fieldFlowX", "40"},
                          {"fieldGravityY", "0"},
                          {"fieldAttraction", "-5"}})));
    EXPECT_EQ(shape("zone").field,
              (Field{.gravity = Vec2{}, .attraction = -5, .density = 2, .drag = 3, .flow = {40, 0}}));
    EXPECT_FALSE(solid_at(30, 30));
    EXPECT_EQ(warnings, "");
}

TEST_F(Import, TheZerosOfAClassMakeNoField) {
    const auto with_drag = [](const std::string& drag) {
        return zone("<properties><property name='solid' value='true'/><property name='field' type='class'>" +
                    properties({{"gravityX", "0"}, {"gravityY", "0"}, {"density", "0"}, {"drag", drag}}) +
                    "</property></properties>");
    };
    load(with_drag("0"));
    EXPECT_TRUE(solid_at(30, 30));
    load(with_drag("4"));
    EXPECT_EQ(shape("zone").field, Field{.drag = 4});
    EXPECT_EQ(warnings, "");
}

TEST_F(Import, AFieldThatMakesNoSenseIsNamed) {
    load(zone(properties({{"fieldDensity", "-1"}, {"fieldFlowX", "40"}})));
    EXPECT_THAT(warnings, testing::HasSubstr("\"fieldDensity\" is ignored: it must be a number of at least 0"));
    EXPECT_THAT(warnings, testing::HasSubstr("\"fieldFlowX\" is ignored: a flow acts only through"));
    EXPECT_TRUE(world().bodies().empty());
}

TEST_F(Import, ACrateFloatsInWaterTilesAsDeepAsItsDensitySays) {
    const std::string water = "<tile id='2'>" + properties({{"fieldDensity", "1"}, {"fieldDrag", "4"}}) + "</tile>";
    load(tmx(tileset("", water) + tile_layer("sea", 3, 3, "3,3,3,3,3,3,3,3,0") +
             "<objectgroup><object name='crate' x='4' y='-10' width='24' height='8'>" +
             properties({{"bodyType", "dynamic"}, {"density", "0.25"}}) + "</object></objectgroup>"));
    EXPECT_EQ(shapes("sea").size(), 2U);
    for (int step = 0; step < 600; ++step) {
        ASSERT_FALSE(scene->step());
    }
    EXPECT_NEAR(body("crate").position.y, 0.25 * 8 - 4, 0.1);
    EXPECT_EQ(warnings, "");
}

TEST_F(Import, LocksSleepRollingAndBeltsAreRead) {
    load(zone(properties({{"bodyType", "dynamic"},
                          {"lockX", "true"},
                          {"allowSleep", "false"},
                          {"rollingResistance", "0.25"},
                          {"surfaceSpeed", "30"}})));
    EXPECT_TRUE(body("zone").lock_x && !body("zone").lock_y && !body("zone").can_sleep);
    EXPECT_EQ(shape("zone").rolling_resistance, 0.25F);
    EXPECT_EQ(shape("zone").surface_speed, -30);
    EXPECT_EQ(warnings, "");
}

}  // namespace
}  // namespace carom
