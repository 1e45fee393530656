// Heavy loads hold, chains keep their length, and bounces keep their energy, all with default settings.
#include "stage.hpp"

namespace carom::test {
namespace {

class Loads : public Framed {};
INSTANTIATE_TEST_SUITE_P(, Loads, ::testing::ValuesIn(framings), framing_name);

const ShapeDef elastic{.friction = 0, .restitution = 1};

/// How far the body gets below `height` in that many steps.
float worst_drop(Stage& stage, BodyId body, float height, int steps) {
    float worst = 0;
    for (int i = 0; i < steps; ++i) {
        stage.run(1);
        worst = std::max(worst, height - stage.position(body).y);
    }
    return worst;
}

TEST_P(Loads, LightBoxesCarryAThousandTimesTheirWeight) {
    for (const float size : {0.4F, 2.0F}) {
        for (const int layers : {1, 3}) {
            Stage stage(GetParam());
            stage.add_static({0, -1}, Box{40, 2});
            for (int i = 0; i < layers; ++i) {
                stage.add({.position = {0, size * (static_cast<float>(i) + 0.5F)}}, Box{size, size});
            }
            const float height = size * (static_cast<float>(layers) + 0.5F);
            const BodyId heavy = stage.add({.position = {0.1F * size, height}}, Box{size, size}, {.density = 1000});
            EXPECT_LT(worst_drop(stage, heavy, height, 240), 0.05) << layers << " of size " << size;
        }
    }
}

TEST_P(Loads, TwoLightPillarsCarryAHeavySlab) {
    Stage stage(GetParam());
    stage.add_static({0, -1}, Box{40, 2});
    stage.add({.position = {-2, 0.5F}, .mass = 1}, Box{1, 1});
    stage.add({.position = {2, 0.5F}, .mass = 1}, Box{1, 1});
    const BodyId slab = stage.add({.position = {0, 1.5F}, .mass = 2000}, Box{6, 1});
    EXPECT_LT(worst_drop(stage, slab, 1.5F, 240), 0.05);
}

TEST_P(Loads, ALightBoxSurvivesAHeavyOneLandingOnIt) {
    Stage stage(GetParam());
    stage.add_static({0, -1}, Box{40, 2});
    const BodyId light = stage.add({.position = {0, 0.5F}}, Box{1, 1});
    stage.run(60);
    const BodyId heavy = stage.add({.position = {0, 2.5F}}, Box{1, 1}, {.density = 1000});
    // The island gets its extra substeps only once it is strained, so the load sinks in for a step or two at first.
    EXPECT_LT(worst_drop(stage, heavy, 1.5F, 240), 3 * dt * std::sqrt(20.0F));
    EXPECT_NEAR(stage.position(heavy).y, 1.5, 0.05);
    EXPECT_NEAR(stage.position(light).y, 0.5, 0.02);
}

TEST_P(Loads, ATallColumnBarelySags) {
    for (const float size : {0.5F, 1.5F}) {
        Stage stage(GetParam());
        stage.add_static({0, -1}, Box{40, 2});
        BodyId top;
        for (int i = 0; i < 40; ++i) {
            top = stage.add({.position = size * Vec2{i % 3 == 0 ? 0.01F : 0, static_cast<float>(i) + 0.5F}},
                            Box{size, size});
        }
        EXPECT_LT(worst_drop(stage, top, 39.5F * size, repeats(600, 90)), 0.25) << size;
        EXPECT_NEAR(stage.position(top).x, 0, size / 2);
    }
}

// A plain solver lets columns of these boxes buckle from about 13 high.
TEST_P(Loads, ColumnsOfSmallBoxesStandAloneOrSideBySide) {
    constexpr float size = 0.25F;
    constexpr int rows = 18;
    for (const int columns : {1, repeats(25, 3)}) {
        Stage stage(GetParam());
        stage.add_static({0, -1}, Box{40, 2});
        BodyId corner;
        for (int i = 0; i < rows * columns; ++i) {
            const int row = i / columns;
            const Vec2 cell{static_cast<float>(i % columns + 1 - columns), static_cast<float>(row) + 0.5F};
            corner = stage.add({.position = size * cell + Vec2{row % 3 == 0 ? 0.001F : 0, 0}}, Box{size, size});
        }
        stage.run(repeats(400, 120));
        EXPECT_TRUE(within(stage.position(corner), {0, size * (rows - 0.5F)}, size / 4)) << columns << " columns";
    }
}

/// The sum of the gaps in all pins, in metres.
float pin_gaps(Stage& stage) {
    const World& world = stage.world();
    float sum = 0;
    for (const JointId id : world.joints()) {
        const auto pin = std::get<PinJoint>(world.joint(id));
        const auto [a, b] = world.bodies(id);
        const Vec2 on_a = a ? to_world(world.transform(a), pin.anchor_a) : pin.anchor_a;
        sum += length(to_world(world.transform(b), pin.anchor_b) - on_a);
    }
    return sum / stage.scale();
}

/// Pins 1 kg links end to end, from the origin along x, and returns them.
std::vector<BodyId> add_links(Stage& stage, int links, float pitch) {
    std::vector<BodyId> chain;
    for (int i = 0; i < links; ++i) {
        const Vec2 start{pitch * static_cast<float>(i), 0};
        const BodyId link = stage.add({.position = start + Vec2{pitch / 2, 0}, .mass = 1},
                                      Capsule{{-pitch / 2, 0}, {pitch / 2, 0}, 0.05F}, {.filter = {.group = -1}});
        stage.world().create_joint(chain.empty() ? BodyId{} : chain.back(), link,
                                   PinJoint{.anchor = stage.outward(start)});
        chain.push_back(link);
    }
    return chain;
}

TEST_P(Loads, AWreckingBallsChainKeepsItsLength) {
    for (const auto& [links, mass] : {std::pair{12, 500.0F}, std::pair{40, 100.0F}}) {
        Stage stage(GetParam());
        const Vec2 end{0.4F * static_cast<float>(links), 0};
        const BodyId last = add_links(stage, links, 0.4F).back();
        const BodyId ball = stage.add({.position = end, .mass = mass}, Circle{0.5F}, {.filter = {.group = -1}});
        stage.world().create_joint(last, ball, PinJoint{.anchor = stage.outward(end)});
        float worst = 0;
        float farthest = 0;
        for (int i = 0; i < 300; ++i) {
            stage.run(1);
            worst = std::max(worst, pin_gaps(stage));
            farthest = std::min(farthest, stage.position(ball).x);
        }
        EXPECT_LT(worst, 0.01F * end.x) << links << " links";
        EXPECT_LT(farthest, -0.85F * end.x) << links << " links";
    }
}

TEST_P(Loads, ARopeOfLimitJointsKeepsItsLength) {
    Stage stage(GetParam());
    BodyId last;
    for (int i = 1; i <= 20; ++i) {
        const BodyDef def{.position = 0.5F * static_cast<float>(i) * direction(-1), .mass = i == 20 ? 200.0F : 1.0F};
        const BodyId knot = stage.add(def, Circle{0.1F});
        stage.world().create_joint(last, knot, LimitJoint{});
        last = knot;
    }
    float longest = 0;
    for (int i = 0; i < 240; ++i) {
        stage.run(1);
        longest = std::max(longest, length(stage.position(last)));
    }
    EXPECT_LT(longest, 10.1);
}

TEST_P(Loads, ABridgeHoldsAHeavyCrate) {
    Stage stage(GetParam());
    const std::vector<BodyId> planks = add_links(stage, 20, 0.5F);
    stage.world().create_joint({}, planks.back(), PinJoint{.anchor = stage.outward({10, 0})});
    const BodyId crate = stage.add({.position = {5, 0.55F}, .mass = 100}, Box{1, 1});
    stage.run(240);
    EXPECT_LT(pin_gaps(stage), 0.1);
    EXPECT_GT(stage.position(crate).y, -0.3);
}

TEST_P(Loads, AnElasticBallKeepsItsHeight) {
    for (const auto& [radius, height] : {std::pair{0.1F, 1.0F}, std::pair{0.3F, 3.3F}, std::pair{1.0F, 20.0F}}) {
        Stage stage(GetParam());
        stage.add_static({}, Segment{{-20, 0}, {20, 0}});
        const BodyId ball = stage.add({.position = {0, radius + height}}, Circle{radius}, elastic);
        const int period = static_cast<int>(2 * std::sqrt(height / 5) / dt) + 1;
        stage.run(20 * period);
        float highest = 0;
        for (int i = 0; i < period; ++i) {
            stage.run(1);
            highest = std::max(highest, stage.position(ball).y - radius);
        }
        EXPECT_NEAR(highest, height, 0.02F * height);
    }
}

TEST_P(Loads, ACradleSendsOffAsManyBallsAsStruckIt) {
    for (const float gap : {0.0F, 0.002F, -0.001F}) {
        for (const int strikers : {1, 2, 3}) {
            Stage stage(GetParam(), {});
            std::vector<BodyId> balls;
            for (int i = 0; i < 7; ++i) {
                const float x = (0.4F + gap) * static_cast<float>(i) - (i < strikers ? 0.33F : 0);
                balls.push_back(
                    stage.add({.position = {x, 0}, .velocity = {i < strikers ? 3.0F : 0, 0}}, Circle{0.2F}, elastic));
            }
            stage.run(40);
            for (int i = 0; i < 7; ++i) {
                EXPECT_NEAR(stage.velocity(balls.at(static_cast<std::size_t>(i))).x, i < 7 - strikers ? 0 : 3, 0.15)
                    << "ball " << i << " of a cradle with gaps of " << gap << ", struck by " << strikers;
            }
        }
    }
}

TEST_P(Loads, AHangingCradleSwingsBackAndForth) {
    Stage stage(GetParam());
    std::vector<BodyId> balls;
    for (int i = 0; i < 5; ++i) {
        const Vec2 hook{0.5F * static_cast<float>(i), 0};
        balls.push_back(
            stage.add({.position = hook + 2 * direction(degrees(i == 0 ? -135 : -90))}, Circle{0.25F}, elastic));
        stage.world().create_joint({}, balls.back(), DistanceJoint{.anchor_a = stage.outward(hook)});
    }
    stage.run(300);
    float highest = -2;
    for (int i = 0; i < 180; ++i) {
        stage.run(1);
        highest = std::max(highest, stage.position(balls[4]).y);
        ASSERT_NEAR(stage.position(balls[2]).x, 1, 0.1);
    }
    EXPECT_NEAR(highest, -std::sqrt(2.0), 0.06);
}

}  // namespace
}  // namespace carom::test
