// Flush static shapes act as one surface, and real steps still block.
#include "random_worlds.hpp"
#include "stage.hpp"

namespace carom::test {
namespace {

class Seams : public Framed {};
INSTANTIATE_TEST_SUITE_P(, Seams, ::testing::ValuesIn(framings), framing_name);

const ShapeDef ice{.friction = 0};

/// Each stands on y = 0 when its origin is at y = 0.4.
std::vector<NamedGeometry> sliders() {
    return {{"box", Box{0.7F, 0.8F}},
            {"sled", Box{2.6F, 0.8F}},
            {"rounded box", Box{0.7F, 0.7F, 0.05F}},
            {"circle", Circle{0.4F}},
            {"capsule", Capsule{{-0.4F, 0}, {0.4F, 0}, 0.4F}}};
}

/// Tiles from x = -2 to 30, with their tops at y = 0, each drawn up to `error` of its size out of place.
std::vector<BodyId> add_tiles(Stage& stage, float size, float error = 0) {
    Dice dice(6);
    std::vector<BodyId> tiles;
    for (int i = 0; static_cast<float>(i) * size < 32; ++i) {
        const Vec2 place{(static_cast<float>(i) + 0.5F) * size - 2, -size / 2};
        tiles.push_back(stage.add_static(place + dice.vector(error * size / 2), Box{size, size}, ice));
    }
    return tiles;
}

/// Slides each shape over the ground at several speeds. None may lose speed, or rise by more than `hop`.
template <class Build>
void expect_smooth(Framing framing, float hop, Build build_ground) {
    for (const auto& [name, slider] : sliders()) {
        for (const float speed : {1.5F, 7.0F, 40.0F}) {
            Stage stage(framing);
            build_ground(stage);
            const BodyId body = stage.add({.position = {0.13F, 0.4F + hop / 2}}, slider, ice);
            stage.run(20);
            stage.set_velocity(body, {speed, 0});
            float slowest = speed;
            float highest = 0;
            for (int i = 0; i < repeats(240, 60) && stage.position(body).x < 26; ++i) {
                stage.run(1);
                slowest = std::min(slowest, stage.velocity(body).x);
                highest = std::max(highest, stage.position(body).y - 0.4F);
            }
            EXPECT_GT(slowest, 0.98F * speed) << name << " at " << speed;
            EXPECT_LT(highest, hop) << name << " at " << speed;
        }
    }
}

TEST_P(Seams, SeparateTilesOfAnySizeAreOneFloor) {
    for (const float size : {0.25F, 1.0F, 3.0F}) {
        SCOPED_TRACE(size);
        expect_smooth(GetParam(), 0.005F, [&](Stage& stage) { add_tiles(stage, size); });
    }
}

TEST_P(Seams, TilesDrawnAHundredthOutOfPlaceAreOneFloor) {
    expect_smooth(GetParam(), 0.02F, [](Stage& stage) { add_tiles(stage, 1, 0.01F); });
}

// It is too far above the low tile to touch that, and under the top of the next. It may feel the floor's mean slope.
TEST_P(Seams, ABodyThatSkimsALowTileDoesNotCatchOnTheNext) {
    Dice dice(10);
    for (int trial = 0; trial < repeats(200, 20); ++trial) {
        const float size = dice.between(1, 4);
        const float rise = size * dice.between(0.012F, 0.02F);
        const float half = rise * dice.between(2.5F, 10);
        const float speed = std::pow(60.0F, dice.between(0, 1));
        Stage stage(GetParam(), {0, 0});
        stage.add_static({-size / 2, -size / 2 - rise}, Box{size, size}, ice);
        stage.add_static({size / 2, -size / 2}, Box{size, size}, ice);
        const BodyDef def{.position = {-half - dice.between(0.1F, 0.5F), half - rise * dice.between(0.05F, 0.5F)},
                          .velocity = {speed, 0},
                          .fixed_rotation = true};
        const BodyId body = stage.add(def, trial % 2 == 0 ? Geometry{Circle{half}} : Box{2 * half, 2 * half}, ice);
        stage.run(1 + static_cast<int>((0.6F + 2 * half) / speed / dt));
        EXPECT_TRUE(within(stage.velocity(body), {speed, 0}, 0.025F * speed)) << trial;
    }
}

TEST_P(Seams, AFlatBodySlidesOverAnyGapThatItSpans) {
    Dice dice(9);
    for (int trial = 0; trial < repeats(60, 10); ++trial) {
        const float length = dice.between(0.3F, 3);
        const float gap = dice.between(0.05F, 0.4F) * length;
        const float speed = 0.3F * std::pow(100.0F, dice.between(0, 1));
        const bool upright = trial % 2 == 0;
        Stage stage(GetParam());
        stage.add_static({-5, -0.5F}, Box{10, 1}, ice);
        stage.add_static({gap + 50, -0.5F}, Box{100, 1}, ice);
        const BodyId body =
            stage.add({.position = {dice.between(-0.2F, 0) - length / 2, 0.25F}, .fixed_rotation = upright});
        // A piece of it may be shorter than the gap.
        for (int i = 0, pieces = trial % 3 == 0 ? 4 : 1; i < pieces; ++i) {
            const float middle = length * ((real(i) + 0.5F) / real(pieces) - 0.5F);
            stage.add_shape(body, Box{length / real(pieces), 0.5F}, {.offset = {middle, 0}, .friction = 0});
        }
        stage.run(20);
        stage.set_velocity(body, {speed, 0});
        stage.run(static_cast<int>(60 * (length + 0.5F) / speed) + 2);
        EXPECT_NEAR(stage.velocity(body).x, speed, 0.01F * speed)
            << length << " m over " << gap << " m, trial " << trial;
    }
}

// It has left the near side by the end of the step in which it reaches the far one.
TEST_P(Seams, AFlatBodyCrossesAGapWithinOneStep) {
    Dice dice(10);
    for (int trial = 0; trial < repeats(30, 6); ++trial) {
        const float length = dice.between(0.3F, 0.6F);
        const float gap = dice.between(0.1F, 0.4F) * length;
        const float speed = dice.between(1.05F, 1.5F) * length / dt;
        Stage stage(GetParam());
        stage.add_static({-5, -0.5F}, Box{10, 1}, ice);
        stage.add_static({gap + 50, -0.5F}, Box{100, 1}, ice);
        const BodyId body = stage.add({.position = {-length / 2, 0.25F}}, Box{length, 0.5F}, ice);
        stage.run(20);
        stage.set_velocity(body, {speed, 0});
        stage.run(4);
        EXPECT_NEAR(stage.velocity(body).x, speed, 0.01F * speed) << length << " m over " << gap << " m";
    }
}

TEST_P(Seams, AHigherStepBeyondAGapStillBlocks) {
    for (const float speed : {0.5F, 3.0F, 20.0F}) {
        Stage stage(GetParam());
        stage.add_static({-5, -0.5F}, Box{10, 1}, ice);
        stage.add_static({5.2F, -0.45F}, Box{10, 1}, ice);
        const BodyId body = stage.add({.position = {-0.7F, 0.25F}, .fixed_rotation = true}, Box{1, 0.5F}, ice);
        stage.run(20);
        stage.set_velocity(body, {speed, 0});
        stage.run(90);
        EXPECT_NEAR(stage.position(body).x, -0.3F, 0.02F) << speed;
    }
}

TEST_P(Seams, ShapesOfOneBodyAreOneFloor) {
    expect_smooth(GetParam(), 0.005F, [](Stage& stage) {
        const BodyId ground = stage.add_static({}, Box{4, 1}, {.offset = {0, -0.5F}, .friction = 0});
        for (int i = 0; i < 30; ++i) {
            stage.add_shape(ground, Box{1, 1}, {.offset = {2.5F + static_cast<float>(i), -0.5F}, .friction = 0});
        }
    });
}

TEST_P(Seams, TrianglesAndOverlappingSlabsAreOneFloor) {
    expect_smooth(GetParam(), 0.005F, [](Stage& stage) {
        for (int i = -1; i < 10; ++i) {
            const Vec2 place{3 * static_cast<float>(i), 0};
            stage.add_static(place, Polygon{{{0, 0}, {1, 0}, {1, -1}}}, ice);
            stage.add_static(place, Polygon{{{0, 0}, {1, -1}, {0, -1}}}, ice);
            stage.add_static(place + Vec2{2, -0.2F}, Box{2.6F, 0.4F}, ice);
        }
    });
}

TEST_P(Seams, SegmentsEndToEndAreOneFloor) {
    expect_smooth(GetParam(), 0.005F, [](Stage& stage) {
        for (int i = -2; i < 30; ++i) {
            stage.add_static({static_cast<float>(i), 0}, Segment{{0, 0}, {1, 0}}, ice);
        }
    });
}

TEST_P(Seams, AChainIsSmoothFromBothSides) {
    for (const float sign : {1.0F, -1.0F}) {
        expect_smooth(GetParam(), 0.005F, [&](Stage& stage) {
            Chain chain;
            for (int i = -60; i <= 60; ++i) {
                chain.points.push_back({sign * 0.5F * static_cast<float>(i), i % 2 == 0 ? 0 : 1e-5F});
            }
            stage.add_static({}, chain, ice);
        });
    }
}

TEST_P(Seams, ThePiecesOfAConcavePolygonAreOneFloor) {
    expect_smooth(GetParam(), 0.005F, [](Stage& stage) {
        Polygon saw;
        for (int i = -2; i <= 30; ++i) {
            saw.points.push_back({static_cast<float>(i), i % 2 == 0 ? -2.0F : -0.5F});
        }
        for (int i = 30; i >= -2; --i) {
            saw.points.push_back({static_cast<float>(i), i % 2 == 0 ? 0 : -1e-4F});
        }
        stage.add_static({}, saw, ice);
    });
}

TEST_P(Seams, OneWayTilesAreOneFloor) {
    expect_smooth(GetParam(), 0.005F, [](Stage& stage) {
        for (int i = -2; i < 30; ++i) {
            stage.add_static({static_cast<float>(i), -0.1F}, Box{1, 0.2F}, {.friction = 0, .one_way = Vec2{0, 1}});
        }
    });
}

TEST_P(Seams, ABodyPressedIntoAWallOfTilesSlidesAlongIt) {
    for (const float error : {0.0F, 0.01F}) {
        for (const auto& [name, slider] : sliders()) {
            Stage stage(GetParam(), {});
            add_tiles(stage, 1, error);
            const BodyId body = stage.add({.position = {0, 0.5F}, .fixed_rotation = true}, slider, ice);
            for (int i = 0; i < 120; ++i) {
                stage.set_velocity(body, {3, -8});
                stage.run(1);
            }
            EXPECT_TRUE(within(stage.position(body), {6, 0.4F}, 0.06F)) << name << ", error " << error;
        }
    }
}

TEST_P(Seams, ARampOfTriangleTilesIsOneSlope) {
    for (const float rise : {0.5F, 1.0F}) {
        for (const auto& [name, slider] : sliders()) {
            Stage stage(GetParam());
            for (int i = -3; i < 25; ++i) {
                const Vec2 corner = static_cast<float>(i) * Vec2{1, rise};
                stage.add_static(corner, Polygon{{{0, 0}, {1, 0}, {1, rise}}}, ice);
                stage.add_static(corner + Vec2{0.5F, -0.5F}, Box{1, 1}, ice);
            }
            const Vec2 up = normalized({1, rise});
            const Vec2 start = 0.4F * perpendicular(up);
            const BodyId body =
                stage.add({.position = start, .angle = Rotation{up.x, up.y}.angle(), .velocity = 12 * up}, slider, ice);
            stage.run(180);
            EXPECT_TRUE(within(stage.position(body), start + (36 - 45 * up.y) * up, 0.15F))
                << name << ", rise " << rise;
        }
    }
}

TEST_P(Seams, ABallKeepsItsEnergyInAHalfPipe) {
    Stage stage(GetParam());
    Chain pipe;
    for (int i = 0; i <= 120; ++i) {
        pipe.points.push_back(6 * direction(pi + degrees(1.5F) * static_cast<float>(i)));
    }
    stage.add_static({}, pipe, ice);
    const BodyId ball = stage.add({.position = 5.5F * direction(degrees(210))}, Circle{0.5F}, ice);
    float farthest = 0;
    for (int i = 0; i < 180; ++i) {
        stage.run(1);
        farthest = std::max(farthest, stage.position(ball).x);
    }
    EXPECT_NEAR(farthest, 5.5F * direction(degrees(30)).x, 0.15);
}

TEST_P(Seams, ARealStepBlocks) {
    for (const float height : {0.06F, 0.25F, 1.0F}) {
        Stage stage(GetParam());
        add_tiles(stage, 1);
        stage.add_static({4.5F, height - 0.5F}, Box{1, 1}, ice);
        const BodyId box =
            stage.add({.position = {0, 0.4F}, .velocity = {5, 0}, .fixed_rotation = true}, Box{0.8F, 0.8F}, ice);
        stage.run(90);
        EXPECT_TRUE(within(stage.position(box), {3.6F, 0.4F}, 0.02F)) << height;
    }
}

TEST_P(Seams, AnEdgeExposedByLosingATileIsSolidAgain) {
    for (int way = 0; way < 3; ++way) {
        Stage stage(GetParam(), {});
        const std::vector<BodyId> tiles = add_tiles(stage, 1);
        stage.run(2);
        const BodyId hole = tiles.at(5);
        if (way == 0) {
            stage.world().destroy(hole);
        } else if (way == 1) {
            stage.world().set_enabled(hole, false);
        } else {
            stage.world().set_filter(hole, {.mask = 0});
        }
        const BodyId box =
            stage.add({.position = {3.5F, 0.1F}, .velocity = {2, 0}, .fixed_rotation = true}, Box{0.4F, 0.4F}, ice);
        stage.run(60);
        EXPECT_TRUE(within(stage.position(box), {3.8F, 0.1F}, 0.02F)) << "way " << way;
    }
}

TEST_P(Seams, ASensorOrOneWayNeighbourHidesNoEdge) {
    for (const ShapeDef& neighbour : {ShapeDef{.sensor = true}, ShapeDef{.one_way = Vec2{0, 1}}}) {
        Stage stage(GetParam(), {});
        stage.add_static({-1, 0}, Box{1, 1}, neighbour);
        stage.add_static({}, Box{1, 1});
        const BodyId ball = stage.add({.position = {-3, 0}, .velocity = {4, 0}}, Circle{0.2F});
        stage.run(60);
        EXPECT_TRUE(within(stage.position(ball), {-0.7F, 0}, 0.02F));
    }
}

TEST_P(Seams, ABallBouncesStraightUpFromASeam) {
    for (const float x : {3.0F, 3.02F, 2.9F}) {
        Stage stage(GetParam(), {});
        add_tiles(stage, 1);
        const BodyId ball = stage.add({.position = {x, 2}, .velocity = {0, -9}}, Circle{0.3F}, {.restitution = 1});
        stage.run(30);
        EXPECT_TRUE(within(stage.velocity(ball), {0, 9}, 0.05F)) << x;
    }
}

TEST_P(Seams, ABallRollsOverRoughTilesAsOverASlab) {
    Stage stage(GetParam());
    for (int i = -2; i < 30; ++i) {
        stage.add_static({static_cast<float>(i), -0.5F}, Box{1, 1});
    }
    const BodyId ball = stage.add({.position = {0, 0.25F}, .velocity = {6, 0}}, Circle{0.25F}, {.restitution = 0.5F});
    stage.run(300);
    EXPECT_TRUE(within(stage.velocity(ball), {4, 0}, 0.05F));
}

TEST_P(Seams, ABodyStartedInTheGroundComesOutOnTop) {
    for (const auto& [name, slider] : sliders()) {
        for (const float x : {3.0F, 3.3F, 3.5F}) {
            Stage stage(GetParam());
            add_tiles(stage, 1);
            const BodyId body = stage.add({.position = {x, 0.05F}, .fixed_rotation = true}, slider);
            stage.run(90);
            EXPECT_TRUE(within(stage.position(body), {x, 0.4F}, 0.05F)) << name;
        }
    }
}

}  // namespace
}  // namespace carom::test
