// A face bears a load as one contact does, however many tiles or pieces share it.
#include "stage.hpp"
#include "terrain.hpp"

namespace carom::test {
namespace {

class Footings : public Framed {};
INSTANTIATE_TEST_SUITE_P(, Footings, ::testing::ValuesIn(framings), framing_name);

void add_tiled_floor(Stage& stage, Framing framing, Dice& dice, int trial, float piece) {
    TerrainBuilder(stage.world(), dice, {.angle = framing.turn, .scale = framing.units_per_meter}, piece)
        .build(static_cast<Build>(trial % build_count), {{-3 - dice.between(0, 1), 0}, {3, 0}});
}

BodyId add_box_of_pieces(Stage& stage, Dice& dice, const BodyDef& def, Vec2 size, ShapeDef shape = {}) {
    const BodyId body = stage.add(def);
    const int count = 2 + dice.below(3);
    for (int i = 0; i < count; ++i) {
        shape.offset.x = size.x * ((real(i) + 0.5F) / real(count) - 0.5F);
        stage.add_shape(body, Box{size.x / real(count), size.y}, shape);
    }
    return body;
}

bool falls_asleep(Stage& stage, BodyId body, int seconds) {
    for (int step = 0; step < 60 * seconds && stage.world().is_awake(body); ++step) {
        stage.run(1);
    }
    return !stage.world().is_awake(body);
}

float fastest_rise(Stage& stage, BodyId body) {
    float fastest = 0;
    for (int step = 0; step < 40; ++step) {
        stage.run(1);
        fastest = std::max(fastest, stage.velocity(body).y);
    }
    return fastest;
}

TEST_P(Footings, AStatueThatIsNudgedOnTilesStopsRocking) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(3, 1) * build_count; trial += repeats(1, 5)) {
        const float width = spread(dice, 0.6F, 2);
        const float height = width * dice.between(0.5F, 2);
        Stage stage(GetParam());
        add_tiled_floor(stage, GetParam(), dice, trial, width * spread(dice, 0.15F, 0.7F));
        const BodyId foot = stage.add({.position = {0, 0.1F}}, Box{width, 0.2F});
        const BodyId statue =
            stage.add({.position = {0, 0.2F + height / 2}, .velocity = {dice.between(0.05F, 0.3F), 0}},
                      Box{0.6F * width, height}, {.density = spread(dice, 1, 100)});
        stage.world().create_joint(foot, statue, FixedJoint{.anchor = stage.outward({0, 0.2F})}, {.collide = false});
        EXPECT_TRUE(falls_asleep(stage, statue, 6)) << trial;
    }
}

// Nothing has any restitution.
TEST_P(Footings, AWeightThatFallsOnABallOnASeamIsNotThrownBack) {
    Dice dice(6);
    for (int trial = 0; trial < repeats(40, 2); ++trial) {
        const float radius = dice.between(0.2F, 0.5F);
        const float speed = dice.between(2, 5);
        Stage stage(GetParam());
        stage.add_static({-0.5F, -0.5F}, Box{1, 1});
        stage.add_static({0.5F, -0.5F}, Box{1, 1});
        stage.add({.position = {0, radius}}, Circle{radius});
        const BodyId weight =
            stage.add({.position = {0, 2 * radius + 0.5F}, .velocity = {0, -speed}, .fixed_rotation = true},
                      Box{2, 0.8F}, {.density = spread(dice, 1, 100)});
        EXPECT_LT(fastest_rise(stage, weight), 0.25F * speed) << trial;
    }
}

// Its forces must balance, or it would be driven up one side.
TEST_P(Footings, ASlickSledStaysPutAcrossAShallowValley) {
    Dice dice(7);
    for (int trial = 0; trial < repeats(20, 2); ++trial) {
        const float width = dice.between(1, 3);
        const float slope = dice.between(0.005F, 0.015F);
        Stage stage(GetParam());
        stage.add_static({}, Chain{{{-10, 10 * slope}, {0, 0}, {10, 10 * slope}}}, smooth);
        const BodyId sled = stage.add({.position = {0, 0.25F + slope * width / 2}, .can_sleep = false});
        for (const float side : {-0.5F, 0.5F}) {
            stage.add_shape(sled, Circle{0.25F}, {.offset = {side * width, 0}, .friction = 0});
        }
        stage.run(240);
        EXPECT_NEAR(stage.position(sled).x, 0, 0.1F * width) << trial;
    }
}

TEST_P(Footings, ATopHeavyStackOfCompoundsStopsSwaying) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(40, 2); ++trial) {
        const float height = spread(dice, 0.3F, 1);
        Stage stage(GetParam());
        stage.add_static({0, -1}, Box{20, 2});
        BodyId top;
        for (int i = 0, count = 2 + dice.below(3); i < count; ++i) {
            top =
                add_box_of_pieces(stage, dice, {.position = height * Vec2{dice.between(-0.05F, 0.05F), real(i) + 0.5F}},
                                  {2.5F * height, height}, {.density = i + 1 == count ? spread(dice, 3, 300) : 1});
        }
        stage.set_velocity(top, {dice.between(0.1F, 0.5F), 0});
        EXPECT_TRUE(falls_asleep(stage, top, 6)) << trial;
    }
}

// Nothing has any restitution.
TEST_P(Footings, AWeightThatFallsOnACrateIsNotThrownBack) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(5, 1) * build_count; trial += repeats(1, 5)) {
        const float height = spread(dice, 0.3F, 1);
        const float speed = dice.between(2, 5);
        Stage stage(GetParam());
        add_tiled_floor(stage, GetParam(), dice, trial, spread(dice, 0.2F, 1));
        add_box_of_pieces(stage, dice, {.position = {0, height / 2}}, {2.5F * height, height});
        const BodyId weight = add_box_of_pieces(
            stage, dice, {.position = {0, 1.5F * height + dice.between(0.05F, 0.2F)}, .velocity = {0, -speed}},
            {2 * height, height}, {.density = spread(dice, 1, 200)});
        EXPECT_LT(fastest_rise(stage, weight), 0.25F * speed) << trial;
    }
}

// Newton's law of impact, and the conservation of momentum.
TEST_P(Footings, CompoundsThatMeetFaceToFaceBounceStraight) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(100, 5); ++trial) {
        const float height = spread(dice, 0.3F, 1);
        const float speed = dice.between(2, 8);
        const float restitution = dice.between(0.2F, 1);
        Stage stage(GetParam(), {0, 0});
        const BodyId deck =
            add_box_of_pieces(stage, dice, {.position = {0, -0.5F}}, {5, 1}, {.density = spread(dice, 1, 100)});
        const BodyId crate = add_box_of_pieces(stage, dice, {.position = {0, height}, .velocity = {0, -speed}},
                                               {height * dice.between(1.5F, 3), height}, {.restitution = restitution});
        stage.run(20);
        const float mass = stage.world().mass_properties(crate).mass;
        const float share = mass / (mass + stage.world().mass_properties(deck).mass);
        EXPECT_TRUE(within(stage.velocity(crate), {0, speed * ((1 + restitution) * (1 - share) - 1)}, 0.01F * speed))
            << trial;
        EXPECT_NEAR(stage.world().angular_velocity(crate) * height, 0, 0.01F * speed) << trial;
    }
}

// By the law of the lever.
TEST_P(Footings, TheTilesUnderABeamsEndsReportItsWeight) {
    Dice dice(5);
    for (int trial = 0; trial < repeats(40, 2); ++trial) {
        const int count = 2 + dice.below(8);
        const float half = real(count) / 2 - dice.between(0.2F, 0.8F);
        const float offset = half * dice.between(-0.6F, 0.6F);
        Stage stage(GetParam());
        std::vector<BodyId> tiles(static_cast<std::size_t>(count));
        float x = -real(count + 1) / 2;
        std::generate(tiles.begin(), tiles.end(), [&] { return stage.add_static({x += 1, -0.5F}, Box{1, 1}); });
        const BodyId beam =
            stage.add({.position = {0, 0.15F}, .center_of_mass = Vec2{stage.scale() * offset, 0}}, Box{2 * half, 0.3F});
        stage.run(25);
        const float weight = 10 * stage.scale() * dt * stage.world().mass_properties(beam).mass;
        const auto borne_by = [&](BodyId tile) { return stage.world().contacts(tile).at(0).normal_impulse / weight; };
        EXPECT_NEAR(borne_by(tiles.front()), (1 - offset / half) / 2, 0.01) << trial;
        EXPECT_NEAR(borne_by(tiles.back()), (1 + offset / half) / 2, 0.01) << trial;
        EXPECT_EQ(stage.world().contacts(beam).size(), tiles.size()) << trial;
    }
}

}  // namespace
}  // namespace carom::test
