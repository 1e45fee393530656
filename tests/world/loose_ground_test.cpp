// Dynamic bodies make one surface too, whether it is the shapes of one body or many bodies side by side.
#include "stage.hpp"
#include "terrain.hpp"

namespace carom::test {
namespace {

class LooseGround : public Framed {};
INSTANTIATE_TEST_SUITE_P(, LooseGround, ::testing::ValuesIn(framings), framing_name);

/// Fills `count` cells from x = 0, each from y = 0 to `cell.y`, with boxes or with triangles.
void add_cells(Stage& stage, BodyId body, Vec2 cell, int count, bool split, ShapeDef def) {
    for (int i = 0; i < count; ++i) {
        def.offset = {real(i) * cell.x, 0};
        if (split) {
            stage.add_shape(body, Polygon{{{}, {0, cell.y}, cell}}, def);
            stage.add_shape(body, Polygon{{{}, cell, {cell.x, 0}}}, def);
        } else {
            stage.add_shape(body, Polygon{{{}, {0, cell.y}, cell, {cell.x, 0}}}, def);
        }
    }
}

/// The share of its speed that a body has after sliding that far.
float share_kept(Stage& stage, BodyId body, float speed, float distance) {
    stage.set_velocity(body, {speed, 0});
    stage.run(static_cast<int>(distance / speed / dt));
    return stage.velocity(body).x / speed;
}

/// It is twice as wide as it is high, and stands on y = 0 just past x = 0.
BodyId add_sled(Stage& stage, Dice& dice, float height) {
    return stage.add(
        {.position = {1.2F * height, height / 2}, .fixed_rotation = dice.one_in(2), .bullet = dice.one_in(4)},
        Box{2 * height, height}, smooth);
}

TEST_P(LooseGround, TheShapesOfABargeAreOneDeck) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(100, 4); ++trial) {
        const Vec2 cell{spread(dice, 0.3F, 2), -spread(dice, 0.3F, 1.5F)};
        const float height = spread(dice, 0.1F, 1.5F);
        const int count = 3 + dice.below(8) + static_cast<int>(4 * height / cell.x);
        Stage stage(GetParam());
        stage.add_static({0, cell.y - 1}, Box{200, 2});
        add_cells(stage, stage.add({.mass = 2 * height * height * spread(dice, 5, 200)}), cell, count, trial % 2 == 0,
                  {});
        const BodyId body = dice.one_in(3) ? stage.add({.position = {height, height / 2}}, Circle{height / 2}, smooth)
                                           : add_sled(stage, dice, height);
        stage.run(dice.below(30));
        EXPECT_NEAR(share_kept(stage, body, spread(dice, 1, 20), real(count) * cell.x - 3 * height), 1, 0.02) << trial;
    }
}

TEST_P(LooseGround, ABeamOfManyShapesSlidesOverPegs) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(100, 4); ++trial) {
        const Vec2 cell{spread(dice, 0.3F, 2), spread(dice, 0.3F, 1.5F)};
        const float size = spread(dice, 0.05F, 0.3F);
        const Geometry peg = dice.pick(std::array<Geometry, 3>{Box{2 * size, 2 * size}, Circle{size},
                                                               Polygon{{{0, size}, {-size, -size}, {size, -size}}}});
        Stage stage(GetParam());
        stage.add_static({7 * cell.x, -size}, peg);
        stage.add_static({14 * cell.x, -size}, peg);
        const BodyId beam = stage.add({});
        add_cells(stage, beam, cell, 16, trial % 2 == 0, smooth);
        stage.run(20);
        EXPECT_NEAR(share_kept(stage, beam, spread(dice, 1, 20), 5 * cell.x), 1, 0.02) << trial;
    }
}

TEST_P(LooseGround, ABeamThatLandsWithASeamOnANeedleStaysOnIt) {
    Dice dice(9);
    for (int trial = 0; trial < repeats(200, 6); ++trial) {
        const Vec2 cell{spread(dice, 0.1F, 2), spread(dice, 0.05F, 1)};
        const float size = spread(dice, 0.003F, 0.1F);
        const Geometry needle = dice.pick(std::array<Geometry, 3>{Circle{size}, Segment{{0, size}, {0, -2}},
                                                                  Polygon{{{0, size}, {-size, -2}, {size, -2}}}});
        Stage stage(GetParam());
        stage.add_static({cell.x + (dice.one_in(2) ? 0 : dice.between(-size, size)), -size}, needle);
        const BodyId beam = stage.add({.position = {0, spread(dice, 0.01F, 2)},
                                       .velocity = {0, -spread(dice, 0.1F, 100)},
                                       .fixed_rotation = true});
        add_cells(stage, beam, cell, 3, trial % 2 == 0, {});
        stage.run(90);
        EXPECT_NEAR(stage.position(beam).y, 0, 0.01F) << trial;
    }
}

/// A star, a wheel of slices or a clump of squares.
void add_outline(Stage& stage, Dice& dice, BodyId body, float size) {
    const int count = 5 + dice.below(12);
    const Polygon rim = regular_polygon(count, size);
    const int kind = dice.below(3);
    Polygon star;
    for (std::size_t i = 0; i < rim.points.size(); ++i) {
        star.points.push_back(dice.between(0.6F, 1) * rim.points[i]);
        if (kind == 0) {
            stage.add_shape(body, Polygon{{{}, rim.points[i], rim.points[(i + 1) % rim.points.size()]}}, smooth);
        } else if (kind == 1 && i < 4) {
            const Vec2 cell = std::array<Vec2, 4>{{{-1, 0}, {0, 0}, {1, 0}, {real(count % 3 - 1), 1}}}.at(i);
            stage.add_shape(body, Box{0.4F * size, 0.4F * size}, {.offset = 0.4F * size * cell, .friction = 0});
        }
    }
    if (kind == 2) {
        stage.add_shape(body, star, smooth);
    }
}

// Both sides have hidden corners, and neither's true edge may be set against one of the other's.
TEST_P(LooseGround, TilesTakeNoSpeedFromACompoundThatTumblesOverThem) {
    Dice dice(10);
    for (int trial = 0; trial < repeats(200, 6); ++trial) {
        const float size = spread(dice, 0.15F, 2);
        const float tile = spread(dice, 0.3F, 2);
        const float speed = spread(dice, 3, 15);
        Stage stage(GetParam());
        add_cells(stage, stage.add({.type = BodyType::fixed}), {tile, -1}, static_cast<int>(20 / tile), false, {});
        const BodyId body = stage.add({.position = {3, size + dice.between(0, 1.5F)},
                                       .angle = dice.between(0, 7),
                                       .angular_velocity = dice.between(-6, 6)});
        add_outline(stage, dice, body, size);
        EXPECT_NEAR(share_kept(stage, body, speed, 10), 1, 0.02) << trial;
    }
}

TEST_P(LooseGround, AShapeThatABodyPassesThroughHidesNoEdgeOfTheNext) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        Stage stage(GetParam(), {});
        const float size = spread(dice, 0.3F, 2);
        const BodyId wall = stage.add({.mass = 1e6F}, Box{size, size});
        const bool by_listener = trial % 2 == 0;
        stage.add_shape(wall, Box{size, size},
                        {.offset = {-size, 0}, .filter = {.mask = by_listener ? all_categories : 0}});
        stage.world().listen(scope::Shape{stage.world().shapes(wall)[1]},
                             {.begin = [](const Contact&) { return false; }});
        // It clips the corner by less than would be a seam.
        const BodyId body = stage.add({.position = {-3 * size, 0.75F * size - 0.004F}, .fixed_rotation = true},
                                      Box{size / 2, size / 2}, smooth);
        EXPECT_NEAR(share_kept(stage, body, spread(dice, 0.5F, 2), 3 * size), 0, 0.02) << trial;
    }
}

enum class Causeway { crates, spaced, welded, bridge, between_blocks };

/// Its top is level with y = 0, from x = 0 on.
void add_causeway(Stage& stage, Dice& dice, Causeway kind, Vec2 cell, int count, float mass) {
    World& world = stage.world();
    stage.add_static({0, kind == Causeway::bridge ? -50 : -cell.y - 1}, Box{200, 2});
    const float gap = kind == Causeway::spaced           ? dice.between(0.002F, 0.02F)
                      : kind == Causeway::between_blocks ? 0.002F
                                                         : 0;
    BodyId last;
    for (int i = 0; i < count; ++i) {
        const bool is_fixed = kind == Causeway::between_blocks && dice.one_in(2);
        const BodyId next = stage.add({.type = is_fixed ? BodyType::fixed : BodyType::dynamic,
                                       .position = {(real(i) + 0.5F) * cell.x, -cell.y / 2},
                                       .mass = mass},
                                      Box{cell.x - gap, cell.y});
        const Vec2 anchor = stage.outward({real(i) * cell.x, -cell.y / 2});
        if (kind == Causeway::bridge) {
            world.create_joint(last, next, PinJoint{.anchor = anchor}, {.collide = false});
        } else if (kind == Causeway::welded && last) {
            world.create_joint(last, next, FixedJoint{.anchor = anchor}, {.collide = false});
        }
        last = next;
    }
    if (kind == Causeway::bridge) {
        world.create_joint({}, last, PinJoint{.anchor = stage.outward({real(count) * cell.x, -cell.y / 2})});
    }
}

TEST_P(LooseGround, ABoxSlidesAlongARowOfBodies) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(200, 5); ++trial) {
        const float width = spread(dice, 0.4F, 2);
        const float height = spread(dice, 0.2F, 1.5F);
        const int count = 8 + static_cast<int>(4 * height / width);
        Stage stage(GetParam());
        add_causeway(stage, dice, static_cast<Causeway>(trial % 5), {width, width * dice.between(0.3F, 1)}, count,
                     2 * height * height * spread(dice, 1, 30));
        const BodyId sled = add_sled(stage, dice, height);
        stage.run(60);
        // A bridge's sag makes a gentle hill.
        EXPECT_NEAR(share_kept(stage, sled, spread(dice, 3, 20), real(count) * width - 3 * height), 1, 0.05) << trial;
    }
}

// A landing leaves it centimetres deep in a crate for a while. One that comes down right at a corner can still catch.
TEST_P(LooseGround, ARunnerWhoLandsOnCratesSeldomCatches) {
    Dice dice(8);
    const int trials = repeats(100, 10);
    int caught = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const float size = spread(dice, 0.4F, 1.5F);
        const float height = spread(dice, 0.5F, 2);
        const float speed = spread(dice, 2, 10);
        Stage stage(GetParam());
        add_causeway(stage, dice, Causeway::crates, {size, size}, 30, spread(dice, 1, 3));
        const BodyId runner = stage.add({.position = {size, height / 2 + dice.between(0.1F, 2)},
                                         .fixed_rotation = true,
                                         .mass = spread(dice, 0.3F, 3)},
                                        Box{height / 2, height}, smooth);
        caught += share_kept(stage, runner, speed, std::min(25 * size, 1.5F * speed)) < 0.95F ? 1 : 0;
    }
    EXPECT_LE(caught, 1 + trials / 50);
}

TEST_P(LooseGround, AForceStartsABoxThatStandsRightAtASeam) {
    Dice dice(5);
    for (int trial = 0; trial < repeats(30, 2); ++trial) {
        const float size = spread(dice, 0.3F, 2);
        const float acceleration = spread(dice, 1, 5) * size;
        Stage stage(GetParam());
        add_causeway(stage, dice, Causeway::crates, {size, size}, 6, 10);
        const BodyId box =
            stage.add({.position = {size / 2, size / 2}, .fixed_rotation = true, .mass = 1}, Box{size, size}, smooth);
        stage.run(dice.below(60));
        for (int i = 0; i < 60; ++i) {
            stage.world().apply_force(box, stage.outward({acceleration, 0}));
            stage.run(1);
        }
        EXPECT_NEAR(stage.velocity(box).x / acceleration, 1, 0.02) << trial;
    }
}

TEST_P(LooseGround, AHigherCrateStillBlocksAndACoinIsStillPushed) {
    Dice dice(6);
    for (int trial = 0; trial < repeats(60, 4); ++trial) {
        const bool is_coin = trial % 2 == 0;
        const float step = is_coin ? dice.between(0.004F, 0.01F) : dice.between(0.015F, 0.1F);
        Stage stage(GetParam());
        stage.add_static({is_coin ? 0 : -48.0F, -0.5F}, Box{100, 1});
        stage.add_static({0, -2}, Box{100, 2});
        const Vec2 size = is_coin ? Vec2{0.1F, step} : Vec2{1, 1 + step};
        const BodyId obstacle =
            stage.add({.position = {2.51F, step - size.y / 2}, .fixed_rotation = true, .mass = is_coin ? 0.1F : 1000},
                      Box{size.x, size.y});
        const BodyId box = stage.add({.position = {0, 0.5F}, .fixed_rotation = true, .mass = 1}, Box{1, 1}, smooth);
        stage.run(10);
        share_kept(stage, box, dice.between(0.5F, 1.5F), 4);
        EXPECT_LT(stage.position(box).x + 0.5F, stage.position(obstacle).x - size.x / 2 + 0.02F) << trial;
    }
}

TEST_P(LooseGround, ABoxGoesDownWithItsLiftPastTheCratesOnEitherSide) {
    Dice dice(7);
    for (int trial = 0; trial < repeats(30, 2); ++trial) {
        const float size = spread(dice, 0.3F, 2);
        const float apart = size + dice.between(0.0005F, 0.008F);
        Stage stage(GetParam());
        for (const float x : {-apart, apart}) {
            stage.add_static({x, -2 * size}, Box{size / 2, 2 * size});
            stage.add({.position = {x, -size / 2}, .fixed_rotation = true}, Box{size, size});
        }
        const BodyId lift = stage.add({.type = BodyType::kinematic, .position = {0, -size / 2}}, Box{size, size});
        const BodyId box = stage.add({.position = {0, size / 2}, .fixed_rotation = true}, Box{size, size}, smooth);
        stage.run(20);
        stage.set_velocity(lift, {0, -size});
        stage.run(90);
        EXPECT_NEAR(stage.position(box).y, -size, 0.01F) << trial;
    }
}

TEST(LooseGroundEdits, ASecondShapeGivesSeamsToThePairsThatABodyHasAndTheLastTakesThemAway) {
    World world = strict_world();
    add_floor(world);
    const BodyId barge = add(world, {.position = {0, 0.5F}, .mass = 100}, Box{2, 1});
    add(world, {.position = {0, 1.25F}}, Box{0.5F, 0.5F});
    run(world, 5);
    const ShapeId second = world.add_shape(barge, Box{2, 1}, {.offset = {2, 0}});
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(is_valid(world));
        run(world, 1);
        EXPECT_TRUE(is_valid(world));
        world.destroy(second);
    }
}

}  // namespace
}  // namespace carom::test
