// One-way shapes, conveyors and driven bodies.
#include "random_worlds.hpp"
#include "stage.hpp"

namespace carom::test {
namespace {

class Platforms : public Framed {};
INSTANTIATE_TEST_SUITE_P(, Platforms, ::testing::ValuesIn(framings), framing_name);

const ShapeDef one_way_up{.one_way = Vec2{0, 1}};

/// Each has its top at y = 0.
std::vector<NamedGeometry> ledges() {
    return {{"slab", Polygon{{{-3, 0}, {3, 0}, {3, -0.8F}, {-3, -0.8F}}}},
            {"segment", Segment{{-3, 0}, {3, 0}}},
            {"chain", Chain{{{3, 0}, {0.1F, 0.001F}, {-3, 0}}}}};
}

/// Each reaches 0.4 below its origin.
std::vector<NamedGeometry> jumpers() {
    return {{"box", Box{0.6F, 0.8F}}, {"circle", Circle{0.4F}}, {"capsule", Capsule{{0, -0.2F}, {0, 0.2F}, 0.2F}}};
}

TEST_P(Platforms, ABodyOfSeveralShapesLandsOnALedgeOnlyByItsFeet) {
    Dice dice(21);
    for (int trial = 0; trial < repeats(150, 6); ++trial) {
        const float radius = dice.between(0.15F, 0.4F);
        const float height = radius * dice.between(1.5F, 4);
        const float clearance = dice.one_in(4) ? dice.between(0.1F, 1) : -dice.between(0.15F, height + 3 * radius);
        Stage stage(GetParam());
        stage.add_static({}, dice.pick(ledges()).geometry, one_way_up);
        stage.add_static({0, -4.5F}, Box{9, 1});
        const Vec2 leap{0, std::sqrt(20 * (4 + clearance))};
        const BodyId body =
            stage.add({.position = {dice.between(-1, 1), -4}, .velocity = leap, .fixed_rotation = true});
        stage.add_shape(body, Circle{radius}, {.offset = {0, radius}});
        stage.add_shape(body, Box{2 * radius, height}, {.offset = {0, radius + height / 2}});
        if (dice.one_in(2)) {
            stage.add_shape(body, Circle{radius}, {.offset = {0, height + 2 * radius}});
        }
        stage.run(180);
        EXPECT_NEAR(stage.position(body).y, clearance > 0 ? 0 : -4, 0.02) << trial << " with " << clearance;
    }
}

TEST_P(Platforms, AJumpLandsOnAOneWayLedgeOnlyIfItClearsIt) {
    for (const auto& [ledge_name, ledge] : ledges()) {
        for (const auto& [name, jumper] : jumpers()) {
            for (const float clearance : {-0.6F, -0.15F, 0.1F, 3.0F}) {
                Stage stage(GetParam());
                stage.add_static({}, ledge, one_way_up);
                stage.add_static({0, -3.5F}, Box{9, 1});
                const Vec2 leap{0, std::sqrt(20 * (3 + clearance))};
                const BodyId body =
                    stage.add({.position = {0, -2.6F}, .velocity = leap, .fixed_rotation = true}, jumper);
                stage.run(150);
                EXPECT_NEAR(stage.position(body).y, clearance > 0 ? 0.4 : -2.6, 0.02)
                    << name << " and " << ledge_name << " with " << clearance << " to spare";
            }
        }
    }
}

TEST_P(Platforms, AOneWayLedgeStopsAFallAtAnySpeed) {
    for (const auto& [ledge_name, ledge] : ledges()) {
        for (const float speed : {0.0F, 25.0F, 400.0F}) {
            Stage stage(GetParam());
            stage.add_static({}, ledge, one_way_up);
            const BodyId ball = stage.add({.position = {1, 2}, .velocity = {0, -speed}}, Circle{0.1F});
            stage.run(60);
            EXPECT_NEAR(stage.position(ball).y, 0.1, 0.02) << ledge_name << " at " << speed;
        }
    }
}

TEST_P(Platforms, AOneWayLedgeLetsEveryShapeThroughItsEnds) {
    for (const auto& [name, jumper] : jumpers()) {
        for (const float height : {-0.5F, 0.0F, 0.15F}) {
            Stage stage(GetParam(), {});
            stage.add_static({}, ledges()[0].geometry, one_way_up);
            const BodyId body = stage.add({.position = {-5, height}, .velocity = {6, 0}}, jumper);
            stage.run(100);
            EXPECT_TRUE(within(stage.position(body), {5, height}, 0.01F)) << name;
        }
    }
}

TEST_P(Platforms, AMovingOneWayLedgeCarriesAStack) {
    for (const Vec2 velocity : {Vec2{0, 0}, Vec2{0, 2}, Vec2{0, -2}, Vec2{1, 1}}) {
        Stage stage(GetParam());
        const BodyId lift =
            stage.add({.type = BodyType::kinematic, .velocity = velocity}, ledges()[0].geometry, one_way_up);
        BodyId top;
        for (int i = 0; i < 5; ++i) {
            const BodyDef def{.position = {0, 0.4F + 0.8F * static_cast<float>(i)}, .velocity = velocity};
            top = stage.add(def, Box{1, 0.8F}, {.density = i == 4 ? 20.0F : 1.0F});
        }
        stage.run(180);
        EXPECT_TRUE(within(stage.position(top) - stage.position(lift), {0, 3.6F}, 0.05F)) << velocity;
    }
}

TEST_P(Platforms, AOneWayLedgeComesDownThroughABodyAndLiftsItOnTheWayBack) {
    Stage stage(GetParam());
    stage.add_static({0, -0.5F}, Box{9, 1});
    const BodyId box = stage.add({.position = {0, 0.5F}}, Box{1, 1});
    const BodyId lift =
        stage.add({.type = BodyType::kinematic, .position = {0, 2}, .velocity = {0, -2}}, Box{3, 0.2F}, one_way_up);
    stage.run(90);
    EXPECT_TRUE(within(stage.position(box), {0, 0.5F}, 0.01F));
    stage.set_velocity(lift, {0, 2});
    stage.run(90);
    EXPECT_TRUE(within(stage.position(box), {0, 2.6F}, 0.02F));
}

TEST_P(Platforms, AConveyorDragsAlongItsSurfaceWhicheverWasMadeFirst) {
    Stage stage(GetParam(), {-2, -10});
    const BodyId early = stage.add({.position = {0, 0.25F}}, Box{1, 0.5F});
    stage.add_static({0, -0.5F}, Box{60, 1}, {.surface_velocity = {1.5F, 9}});
    const BodyId late = stage.add({.position = {3, 0.25F}}, Box{1, 0.5F});
    stage.run(180);
    EXPECT_TRUE(within(stage.velocity(early), {1.5F, 0}, 0.01F));
    EXPECT_TRUE(within(stage.velocity(late), {1.5F, 0}, 0.01F));
}

TEST_P(Platforms, ATreadDrivesItsOwnBody) {
    Stage stage(GetParam());
    stage.add_static({0, -0.5F}, Box{60, 1});
    const BodyId tank = stage.add({.position = {0, 0.25F}}, Box{2, 0.5F}, {.surface_velocity = {-2, 0}});
    stage.run(120);
    EXPECT_TRUE(within(stage.velocity(tank), {2, 0}, 0.01F));
}

TEST_P(Platforms, StartingAConveyorWakesItsLoad) {
    Stage stage(GetParam());
    const ShapeId belt = shape_of(stage.world(), stage.add_static({0, -0.5F}, Box{60, 1}));
    const BodyId box = stage.add({.position = {0, 0.25F}}, Box{1, 0.5F});
    stage.run(120);
    stage.world().set_def(belt, {.surface_velocity = {stage.scale(), 0}});
    stage.run(60);
    EXPECT_NEAR(stage.velocity(box).x, 1, 0.01);
}

TEST_P(Platforms, ASlowConveyorThatStartsUnderAnAwakeLoadKeepsItAwake) {
    Stage stage(GetParam());
    const ShapeId belt = shape_of(stage.world(), stage.add_static({0, -0.5F}, Box{60, 1}));
    const BodyId box = stage.add({.position = {0, 0.25F}}, Box{1, 0.5F});
    stage.run(10);
    stage.world().set_def(belt, {.surface_velocity = {0.02F * stage.scale(), 0}});
    stage.run(120);
    EXPECT_NEAR(stage.position(box).x, 0.04, 0.002);
}

TEST_P(Platforms, ADrivenBodyArrivesOnTimeWithItsRiderAndStops) {
    Stage stage(GetParam());
    const BodyId lift = stage.add({.type = BodyType::kinematic}, Box{4, 0.5F});
    const BodyId rider = stage.add({.position = {0, 0.5F}}, Box{1, 0.5F});
    stage.run(120);
    stage.world().drive_to(lift, stage.outward({2, 1}), GetParam().turn, 2.51F);
    stage.run(75);
    EXPECT_TRUE(within(stage.position(lift), {1, 0.5F}, 0.01F));
    stage.run(150);
    EXPECT_TRUE(within(stage.position(lift), {2, 1}, 1e-4F));
    EXPECT_EQ(stage.velocity(lift), (Vec2{0, 0}));
    EXPECT_TRUE(within(stage.position(rider), {2, 1.5F}, 0.1F));
}

TEST_P(Platforms, ABodyDrivenEveryStepFollowsItsPath) {
    Stage stage(GetParam());
    const BodyId arm = stage.add({.type = BodyType::kinematic}, Box{2, 0.5F}, {.offset = {1, 0}});
    for (int i = 1; i <= 60; ++i) {
        const float time = static_cast<float>(i) * dt;
        stage.world().drive_to(arm, stage.outward({time, time * time}), GetParam().turn + 9 * time);
        stage.run(1);
        ASSERT_TRUE(within(stage.position(arm), {time, time * time}, 1e-3F));
    }
    stage.run(5);
    EXPECT_NEAR(stage.world().angle(arm), GetParam().turn + 9, 1e-3);
}

TEST_P(Platforms, FlushOneWayPartsHoldWhateverLandsOnThem) {
    for (std::uint64_t seed = 0; seed < repeats(300, 30); ++seed) {
        Dice dice(seed);
        Stage stage(GetParam());
        const Box tile{dice.between(0.15F, 2), dice.between(0.05F, 1)};
        const int kind = dice.below(4);
        Chain chain;
        for (float x = -30; x < 30; x += tile.width) {
            if (kind < 2) {
                stage.add_static({x, -tile.height / 2}, tile, kind == 1 && dice.one_in(2) ? ShapeDef{} : one_way_up);
            }
            chain.points.push_back({x, kind == 2 ? 0 : 0.3F * direction(x / 2).y});
        }
        if (kind >= 2) {
            stage.add_static({}, chain, one_way_up);
        }
        const float size = dice.between(0.2F, 2);
        const Geometry geometry = dice.one_in(3) ? random_convex(dice, size) : Circle{size / 2};
        const Vec2 velocity{dice.between(-12, 12), dice.one_in(3) ? dice.between(-40, 0) : 0};
        const BodyId body = stage.add({.position = {0, dice.between(1.5F, 6)}, .velocity = velocity}, geometry);
        stage.run(100);
        EXPECT_GT(stage.position(body).y, -0.3) << seed;
    }
}

TEST_P(Platforms, ABodyThatRubsACliffStillPassesTheLedgeAtItsTop) {
    Stage stage(GetParam(), {-3, -10});
    stage.add_static({-2, -3}, Box{4, 6}, {.friction = 0});
    stage.add_static({1, -0.1F}, Box{2, 0.2F}, one_way_up);
    // Its centre gets above the ledge, but not all of it.
    const BodyId box = stage.add({.position = {0.4F, -2}, .velocity = {0, std::sqrt(20 * 2.25F)}}, Box{0.8F, 0.8F});
    stage.run(90);
    EXPECT_LT(stage.position(box).y, -2);
}

TEST(OneSidedRoads, HoldTheWheelsOfACarThatLandsAtSpeed) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(300, 10); ++trial) {
        World world = strict_world();
        Chain road{.solid_side = Side::left};
        const float piece = dice.between(0.3F, 2);
        for (int i = -5; real(i) * piece < 100; ++i) {
            road.points.push_back({real(i) * piece, 0});
        }
        add_static(world, {}, road, {.friction = 1});
        const float radius = dice.between(0.25F, 0.45F);
        const float height = radius + dice.between(1, 8);
        const Vec2 velocity{dice.between(10, 30), 0};
        const BodyId car =
            add(world, {.position = {0, height + 0.6F}, .velocity = velocity, .mass = 1000}, Box{3, 0.4F});
        std::vector<BodyId> wheels;
        for (const Vec2 hub : {Vec2{-1.2F, height}, Vec2{1.2F, height}}) {
            wheels.push_back(add(
                world, {.position = hub, .velocity = velocity, .angular_velocity = -velocity.x / radius, .mass = 25},
                Circle{radius}));
            world.create_joint(
                car, wheels.back(),
                WheelJoint{.anchor = hub, .stiffness = 80000, .damping = 5000, .min = -0.2F, .max = 0.2F},
                {.collide = false});
        }
        for (int step = 0; step < 120; ++step) {
            world.step(dt);
            ASSERT_GT(std::min(world.position(wheels[0]).y, world.position(wheels[1]).y), 0) << trial;
        }
    }
}

}  // namespace
}  // namespace carom::test
