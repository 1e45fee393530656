// Friction, restitution and their mixing rules, against textbook answers.
#include "random_worlds.hpp"
#include "stage.hpp"

#include <cmath>

namespace carom::test {
namespace {

struct Mixed {
    Mix rule;
    float value;
};

constexpr float low_coefficient = 0.2F;
constexpr float high_coefficient = 0.8F;
constexpr std::array mixes{Mixed{Mix::geometric, 0.4F}, Mixed{Mix::multiply, 0.16F}, Mixed{Mix::min, 0.2F},
                           Mixed{Mix::max, 0.8F}, Mixed{Mix::average, 0.5F}};

TEST(Mixing, FrictionSlowsASledByTheMixedValue) {
    for (const auto [rule, value] : mixes) {
        World world = strict_world({.friction_mix = rule});
        add_floor(world, {.friction = low_coefficient});
        const BodyId sled =
            add(world, {.position = {0, 0.25F}, .velocity = {10, 0}}, Box{2, 0.5F}, {.friction = high_coefficient});
        run(world, 60);
        EXPECT_NEAR(world.velocity(sled).x, 10 - 10 * value, 0.05);
    }
}

TEST(Mixing, ABallReboundsByTheMixedValue) {
    for (const auto [rule, value] : mixes) {
        World world = strict_world({.gravity = {}, .restitution_mix = rule});
        add_floor(world, {.restitution = low_coefficient});
        const BodyId ball =
            add(world, {.position = {0, 1.03F}, .velocity = {0, -5}}, Circle{0.5F}, {.restitution = high_coefficient});
        run(world, 30);
        EXPECT_NEAR(world.velocity(ball).y, 5 * value, 0.02);
    }
}

TEST(Mixing, ANewRuleActsOnATouchingPair) {
    World world = strict_world({.gravity = {3, -10}});
    add_floor(world, {.friction = low_coefficient});
    const BodyId sled = add(world, {.position = {0, 0.25F}}, Box{2, 0.5F}, {.friction = high_coefficient});
    run(world, 20);
    WorldDef def = world.def();
    def.friction_mix = Mix::min;
    world.set_def(def);
    run(world, 60);
    EXPECT_NEAR(world.velocity(sled).x, 1, 0.02);
}

TEST(Mixing, TheThresholdMayBeZero) {
    World world = strict_world({.gravity = {}, .sleep = false, .restitution_threshold = 0});
    add_floor(world);
    const BodyId ball = add(world, {.position = {0, 0.55F}, .velocity = {0, -0.1F}}, Circle{0.5F}, {.restitution = 1});
    run(world, 60);
    EXPECT_NEAR(world.velocity(ball).y, 0.1, 0.002);
}

class Materials : public Framed {};
INSTANTIATE_TEST_SUITE_P(, Materials, ::testing::ValuesIn(framings), framing_name);

TEST_P(Materials, OnlyImpactsOverAMetreASecondBounce) {
    Stage stage(GetParam(), {});
    stage.add_static({0, -1}, Box{20, 2}, {.restitution = 1});
    const BodyId slow = stage.add({.position = {-2, 0.7F}, .velocity = {0, -0.9F}}, Circle{0.5F});
    const BodyId fast = stage.add({.position = {2, 0.7F}, .velocity = {0, -1.1F}}, Circle{0.5F});
    stage.run(30);
    EXPECT_NEAR(stage.velocity(slow).y, 0, 0.02);
    EXPECT_NEAR(stage.velocity(fast).y, 1.1, 0.02);
}

TEST_P(Materials, ABoxSlidesOnlyPastTheAngleOfFriction) {
    for (const float slope : {degrees(25), degrees(28), degrees(50)}) {
        Stage stage(GetParam(), {10 * std::sin(slope), -10 * std::cos(slope)});
        stage.add_static({0, -1}, Box{60, 2}, {.friction = 0.5F});
        const BodyId box = stage.add({.position = {0, 0.2F}}, Box{0.9F, 0.4F}, {.friction = 0.5F});
        stage.run(120);
        const float acceleration = std::max(0.0F, 10 * (std::sin(slope) - 0.5F * std::cos(slope)));
        EXPECT_NEAR(stage.position(box).x, 2 * acceleration, 0.005 + 0.04 * acceleration) << slope;
    }
}

TEST_P(Materials, ASkiddingDiscEndsUpRollingAtTwoThirdsOfItsSpeed) {
    Stage stage(GetParam());
    stage.add_static({0, -1}, Box{60, 2});
    const BodyId disc = stage.add({.position = {0, 0.3F}, .velocity = {6, 0}}, Circle{0.3F});
    stage.run(90);
    EXPECT_NEAR(stage.velocity(disc).x, 4, 0.04);
    EXPECT_NEAR(stage.world().angular_velocity(disc), -4 / 0.3, 0.2);
}

TEST_P(Materials, AGlancingElasticBlowSendsEqualBallsOffAtRightAngles) {
    Stage stage(GetParam(), {});
    const ShapeDef ivory{.friction = 0, .restitution = 1};
    const BodyId cue = stage.add({.position = {-2, 0}, .velocity = {2, 0}}, Circle{0.5F}, ivory);
    const BodyId red = stage.add({.position = {0, 0.5F}}, Circle{0.5F}, ivory);
    stage.run(60);
    EXPECT_TRUE(within(stage.velocity(red), std::sqrt(3.0F) * direction(degrees(30)), 0.05F));
    EXPECT_TRUE(within(stage.velocity(cue), direction(degrees(-60)), 0.05F));
}

TEST_P(Materials, ABoxThatLandsFlatBouncesStraightUp) {
    Stage stage(GetParam(), {});
    stage.add_static({0, -1}, Box{20, 2});
    const BodyId box = stage.add({.position = {0, 1}, .velocity = {0, -4}}, Box{1.4F, 0.6F}, {.restitution = 0.5F});
    stage.run(30);
    EXPECT_TRUE(within(stage.velocity(box), {0, 2}, 0.05F));
    EXPECT_NEAR(stage.world().angular_velocity(box), 0, 0.05);
}

TEST_P(Materials, CollisionsKeepMomentumAndMakeNoEnergy) {
    Stage stage(GetParam(), {});
    Dice dice(5);
    std::vector<BodyId> bodies;
    for (int i = 0; i < 36; ++i) {
        const int row = i / 6;
        const Vec2 place{1.5F * static_cast<float>(i % 6) - 4, 1.5F * static_cast<float>(row) - 4};
        const Geometry geometry = random_convex(dice, 1);
        const ShapeDef shape{.density = dice.between(1, 5), .restitution = 0.7F};
        bodies.push_back(stage.add({.position = place, .velocity = Vec2{1, 0} - place}, geometry, shape));
    }
    const auto totals = [&] {
        std::pair<Vec2, float> sum;
        for (const BodyId body : bodies) {
            sum.first += stage.world().mass_properties(body).mass * stage.velocity(body);
            sum.second += kinetic_energy(stage.world(), body);
        }
        return sum;
    };
    const auto [momentum, energy] = totals();
    stage.run(90);
    EXPECT_TRUE(within(totals().first, momentum, 0.02F));
    EXPECT_LT(totals().second, 0.9F * energy);
}

TEST_P(Materials, OverlapIsUndoneWithoutThrowingBodiesApart) {
    Stage stage(GetParam(), {});
    const BodyId left = stage.add({.position = {-0.2F, 0}}, Box{1, 1});
    const BodyId right = stage.add({.position = {0.2F, 0}}, Box{1, 1});
    stage.run(120);
    EXPECT_NEAR(stage.position(right).x - stage.position(left).x, 1, 0.1);
}

// Friction stops the slip if Coulomb's law lets it, which for a disc takes a third of it.
TEST(Spin, ABallTakesTheSameWhereverInAStepItLands) {
    Dice dice(8);
    for (int trial = 0; trial < repeats(300, 10); ++trial) {
        World world = strict_world(weightless);
        const ShapeDef rubber{.friction = dice.between(0.05F, 1),
                              .restitution = trial % 2 == 0 ? 0 : dice.between(0.3F, 1)};
        add_floor(world, rubber);
        const float radius = dice.between(0.1F, 1);
        const Vec2 velocity{dice.between(-8, 8), -dice.between(2, 12)};
        const float spin = dice.between(-10, 10);
        const BodyId ball = add(world, {.position = {0, radius + 0.5F}, .velocity = velocity, .angular_velocity = spin},
                                Circle{radius}, rubber);
        run(world, 30);

        const float most = rubber.friction * (1 + rubber.restitution) * -velocity.y;
        const float gripped = std::clamp((velocity.x + spin * radius) / 3, -most, most);
        EXPECT_NEAR(world.velocity(ball).x, velocity.x - gripped, 0.03) << trial;
        EXPECT_NEAR(world.angular_velocity(ball) * radius, spin * radius - 2 * gripped, 0.06) << trial;
    }
}

}  // namespace
}  // namespace carom::test
