// Ground acts as its outline, however it is cut into shapes.
#include "terrain.hpp"
#include "stage.hpp"

namespace carom::test {
namespace {

class Terrain : public Framed {};
INSTANTIATE_TEST_SUITE_P(, Terrain, ::testing::ValuesIn(framings), framing_name);

/// Its lowest point is `radius` under its origin.
Geometry random_slider(Dice& dice, float radius) {
    return dice.pick(std::array<Geometry, 4>{Circle{radius}, Box{3 * radius, 2 * radius},
                                             Capsule{{-radius, 0}, {radius, 0}, radius},
                                             Box{2 * radius, 1.6F * radius, 0.2F * radius}});
}

BodyId add_slider(Stage& stage, Dice& dice, BodyDef def, float radius) {
    def.fixed_rotation = dice.one_in(3);
    def.bullet = dice.one_in(4);
    return stage.add(def, random_slider(dice, radius), smooth);
}

void add_ground(Stage& stage, Framing framing, Dice& dice, Build build, const std::vector<Vec2>& outline, float piece) {
    const Site site{.angle = framing.turn, .scale = framing.units_per_meter};
    TerrainBuilder(stage.world(), dice, site, piece).build(build, outline);
}

/// What share of its speed a body keeps that comes down on y = 0 from that height, and slides for 5 m.
float speed_kept(Stage& stage, Dice& dice, float radius, float drop) {
    const float speed = spread(dice, 2, 40);
    const BodyId body = add_slider(stage, dice, {.position = {0, radius + drop}, .velocity = {speed, 0}}, radius);
    stage.run(static_cast<int>(5 / speed / dt));
    return stage.velocity(body).x / speed;
}

TEST_P(Terrain, LevelGroundTakesNoSpeedFromASlide) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(60, 2) * build_count; ++trial) {
        const auto build = static_cast<Build>(trial % build_count);
        const float piece = dice.between(0.3F, 1.5F);
        Stage stage(GetParam());
        add_ground(stage, GetParam(), dice, build, {{-3, 0}, {9, 0}}, piece);
        // It would sink right through a plank.
        const float drop = build != Build::planks_and_blocks && dice.one_in(2) ? dice.between(0, 1.5F) : 0;
        EXPECT_NEAR(speed_kept(stage, dice, dice.between(0.1F, 0.6F), drop), 1, 0.02) << trial;
    }
}

TEST_P(Terrain, SlantedTrianglesUnderThinTurfTakeNoSpeedFromASlide) {
    Dice dice(5);
    for (int trial = 0; trial < repeats(200, 8); ++trial) {
        const Vec2 piece{dice.between(0.2F, 1.5F), 0};
        const Vec2 down{dice.between(-2, 2), -dice.between(0.6F, 3)};
        const float turf = trial % 2 == 0 ? 0 : 0.025F;
        Stage stage(GetParam());
        for (int i = 0; real(i) * piece.x < 12; ++i) {
            const Vec2 corner{real(i) * piece.x - 3, -turf};
            stage.add_static(corner, Polygon{{{}, piece, down}});
            stage.add_static(corner, Polygon{{piece, piece + down, down}});
            if (turf > 0) {
                stage.add_static(corner + Vec2{piece.x, turf} / 2, Box{piece.x, turf});
            }
        }
        EXPECT_NEAR(speed_kept(stage, dice, dice.between(0.1F, 0.6F), dice.between(0, 1.5F)), 1, 0.02) << trial;
    }
}

TEST_P(Terrain, HillsPushAlongNoNormalThatIsSteeperThanTheirs) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(400, 16); ++trial) {
        const float piece = dice.between(0.2F, 2);
        const float slope = dice.between(0.02F, 0.25F);
        const float wave = piece * dice.between(1, 5);
        const float radius = piece * dice.between(0.1F, 0.8F);
        std::vector<Vec2> line;
        for (int i = -10; i <= 30; ++i) {
            line.push_back({real(i) * piece, slope * wave * direction(real(i) * piece / wave).y});
        }
        Stage stage(GetParam());
        const Build build =
            dice.pick(std::array{Build::chain, Build::concave_polygon, Build::columns, Build::triangles});
        add_ground(stage, GetParam(), dice, build, line, piece);
        const BodyDef def{.position = {0, 1.5F * radius + dice.between(0.02F, 1)},
                          .velocity = {spread(dice, 2, 30), 0}};
        const BodyId body = add_slider(stage, dice, def, radius);
        float steepest = 0;
        const auto note = [&](const Contact& contact) {
            const float speed = contact.normal_impulse / stage.world().mass_properties(body).mass / stage.scale();
            steepest = std::max(steepest, speed > 0.05F ? stage.scale() * std::abs(stage.inward(contact.normal).x) : 0);
        };
        stage.world().listen(scope::Body{body}, {.post_solve = note});
        for (int step = 0; step < 120 && std::abs(stage.position(body).x - 10 * piece) < 14 * piece; ++step) {
            stage.run(1);
        }
        EXPECT_LT(steepest, slope + 0.06F) << trial;
    }
}

// Newton's law, for a face that lands flat. The slow ones are struck in the solver, and the fast ones in their sweep.
TEST_P(Terrain, ACrateLandsOnTilesAsOnOneFloor) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(240, 12); ++trial) {
        const float width = dice.between(0.5F, 3);
        const float height = width * dice.between(0.15F, 1);
        const float tile = width / dice.between(1, 8);
        const float speed = dice.between(4, 30);
        const ShapeDef material{.friction = dice.between(0, 1),
                                .restitution = trial % 2 == 0 ? 0 : dice.between(0.2F, 1)};
        const float lift = trial % 3 == 0 ? dice.between(0.5F, 2) : 0;
        Stage stage(GetParam(), {0, 0});
        for (float x = -width - tile * dice.between(0, 1); x < width; x += tile) {
            stage.add({.type = lift > 0 ? BodyType::kinematic : BodyType::fixed,
                       .position = {x, -0.5F},
                       .velocity = {0, lift}},
                      Box{tile, 1}, material);
        }
        const BodyDef def{.position = {0, height / 2 + dice.between(0.05F, 0.4F)}, .velocity = {0, lift - speed}};
        const BodyId crate = stage.add(def, Box{width, height}, material);
        float impulse = 0;
        stage.world().listen(scope::Body{crate},
                             {.post_solve = [&](const Contact& contact) { impulse += contact.normal_impulse; }});
        stage.run(12);
        const float tolerance = 0.01F * speed;
        const Vec2 velocity = stage.velocity(crate);
        EXPECT_TRUE(within(velocity, {0, lift + material.restitution * speed}, tolerance)) << trial;
        EXPECT_NEAR(stage.world().angular_velocity(crate) * width / 2, 0, tolerance) << trial;
        const float mass = stage.world().mass_properties(crate).mass;
        EXPECT_NEAR(impulse / mass / stage.scale(), velocity.y - def.velocity.y, 0.001F * speed) << trial;
    }
}

TEST_P(Terrain, ACrateBouncesAlikeOffAnyLevelGround) {
    Dice dice(8);
    for (int trial = 0; trial < repeats(20, 1) * build_count; ++trial) {
        const float width = dice.between(0.5F, 3);
        const float height = width * dice.between(0.15F, 1);
        const float speed = spread(dice, 2, 30);
        const float restitution = dice.between(0.2F, 1);
        Stage stage(GetParam(), {0, 0});
        add_ground(stage, GetParam(), dice, static_cast<Build>(trial % build_count),
                   {{-3 - dice.between(0, 1), 0}, {3, 0}}, width / dice.between(1, 8));
        const BodyDef def{.position = {0, height / 2 + dice.between(0.05F, 0.3F)}, .velocity = {0, -speed}};
        const BodyId crate = stage.add(def, Box{width, height}, {.restitution = restitution});
        stage.run(12);
        EXPECT_TRUE(within(stage.velocity(crate), {0, restitution * speed}, 0.01F * speed)) << trial;
        EXPECT_NEAR(stage.world().angular_velocity(crate) * width / 2, 0, 0.01F * speed) << trial;
    }
}

// The same law, with no restitution. Struck by one tile after another, each limb would be levered up again.
TEST_P(Terrain, AJointedFigureThatLandsFlatStaysDown) {
    Dice dice(7);
    for (int trial = 0; trial < repeats(10, 1) * build_count; ++trial) {
        const float limb = dice.between(0.3F, 1);
        const float radius = spread(dice, 0.05F, 0.2F);
        const float speed = dice.between(3, 10);
        Stage stage(GetParam());
        add_ground(stage, GetParam(), dice, static_cast<Build>(trial % build_count), {{-3, 0}, {9, 0}},
                   limb * spread(dice, 0.25F, 1.5F));
        const float height = radius + dice.between(0.1F, 0.4F);
        const Vec2 velocity{dice.between(-2, 2), -speed};
        std::vector<BodyId> limbs;
        for (int i = 0, count = 2 + dice.below(5); i < count; ++i) {
            limbs.push_back(stage.add({.position = {limb * real(i), height}, .velocity = velocity},
                                      Capsule{{}, {limb, 0}, radius}, {.filter = {.group = -1}}));
            if (i > 0) {
                stage.world().create_joint(limbs[limbs.size() - 2], limbs.back(),
                                           PinJoint{.anchor = stage.world().position(limbs.back())});
            }
        }
        float rebound = 0;
        for (int step = 0; step < 30; ++step) {
            stage.run(1);
            float sum = 0;
            for (const BodyId body : limbs) {
                sum += stage.velocity(body).y;
            }
            rebound = std::max(rebound, sum / static_cast<float>(limbs.size()));
        }
        EXPECT_LT(rebound, 0.2F * speed) << trial;
    }
}

TEST_P(Terrain, ARampThatABodyPassesThroughHidesNoneOfTheFloor) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(90, 9); ++trial) {
        const float tile = dice.between(0.25F, 1);
        const float radius = dice.between(0.2F, 0.6F);
        const float speed = dice.between(1, 12);
        Stage stage(GetParam());
        for (int i = 0; real(i) * tile < 14; ++i) {
            stage.add_static({real(i) * tile - 3, -tile / 2}, Box{tile, tile}, smooth);
        }
        const bool one_way = trial % 3 == 0;
        const Polygon wedge{{{1, 0}, {7, 0}, {one_way || dice.one_in(2) ? 1.0F : 7.0F, dice.between(0.3F, 4)}}};
        const BodyId ramp =
            stage.add_static({}, wedge, {.one_way = one_way ? std::optional(Vec2{0, 1}) : std::nullopt});
        if (trial % 3 == 1) {
            stage.world().listen(scope::Body{ramp}, {.begin = [](const Contact& /*contact*/) { return false; }});
        } else if (trial % 3 == 2) {
            stage.world().listen(scope::Body{ramp}, {.pre_solve = [](Contact& /*contact*/) { return false; }});
        }
        const BodyId body = add_slider(stage, dice, {.position = {-1, radius}, .velocity = {speed, 0}}, radius);
        for (int step = 0; real(step) * dt * speed < 9; ++step) {
            stage.run(1);
            ASSERT_NEAR(stage.position(body).y, radius, 0.005) << trial;
            ASSERT_NEAR(stage.velocity(body).x / speed, 1, 0.02) << trial;
        }
        EXPECT_TRUE(is_valid(stage.world()));
    }
}

}  // namespace
}  // namespace carom::test
