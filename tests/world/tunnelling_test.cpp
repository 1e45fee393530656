// No fast body passes through static or kinematic shapes, and no bullet through dynamic ones.
#include "random_worlds.hpp"
#include "stage.hpp"

namespace carom::test {
namespace {

class Tunnelling : public Framed {};
INSTANTIATE_TEST_SUITE_P(, Tunnelling, ::testing::ValuesIn(framings), framing_name);

std::vector<NamedGeometry> missiles() {
    return {{"pellet", Circle{0.02F}},
            {"box", Box{0.3F, 0.2F}},
            {"capsule", Capsule{{-0.3F, 0}, {0.3F, 0}, 0.05F}},
            {"triangle", regular_polygon(3, 0.15F)},
            {"plank", Box{2, 0.06F}},
            {"hook",
             Polygon{{{-0.3F, -0.3F}, {0.3F, -0.3F}, {0.3F, -0.2F}, {-0.2F, -0.2F}, {-0.2F, 0.3F}, {-0.3F, 0.3F}}}}};
}

/// Each lies along x = 0.
std::vector<NamedGeometry> walls() {
    Chain zigzag;
    for (int i = -40; i <= 40; ++i) {
        zigzag.points.push_back({i % 2 == 0 ? 0 : 0.01F, static_cast<float>(i)});
    }
    return {{"box", Box{0.04F, 80}}, {"segment", Segment{{0, -40}, {0, 40}}}, {"chain", zigzag}};
}

/// Starts left of x = 0 at a random phase of the step, and flies at it.
BodyDef random_shot(Dice& dice, float speed) {
    return {.position = {-2 - speed * dt * dice.between(0, 1), 0},
            .angle = dice.between(-pi, pi),
            .velocity = speed * direction(dice.between(-0.6F, 0.6F)),
            .angular_velocity = dice.one_in(2) ? 0 : dice.between(-80, 80)};
}

/// Whether the body crosses x = 0 before it leaves by an end of the wall. That is in the wall's frame, if it is named.
bool crosses(Stage& stage, BodyId body, BodyId wall = {}) {
    const World& world = stage.world();
    for (int i = 0; i < 25; ++i) {
        stage.run(1);
        const Vec2 place = to_world(world.transform(body), world.mass_properties(body).center);
        const Vec2 center = wall ? to_local(world.transform(wall), place) / stage.scale() : stage.inward(place);
        if (std::abs(center.y) > 38) {
            return false;
        }
        if (center.x > 0.02F) {
            return true;
        }
    }
    return false;
}

TEST_P(Tunnelling, NoShapePassesAnyThinWall) {
    Dice dice(1);
    for (const auto& [wall_name, wall] : walls()) {
        for (const auto& [name, missile] : missiles()) {
            int passed = 0;
            for (int shot = 0; shot < repeats(40, 4); ++shot) {
                Stage stage(GetParam(), {});
                stage.add_static({}, wall, {.restitution = shot % 3 == 0 ? 0.8F : 0});
                const float speed = dice.pick(std::array{12.0F, 40.0F, 150.0F, 900.0F});
                passed += static_cast<int>(crosses(stage, stage.add(random_shot(dice, speed), missile)));
            }
            EXPECT_EQ(passed, 0) << name << " against " << wall_name;
        }
    }
}

TEST_P(Tunnelling, NoShapePassesAThinKinematicWall) {
    Dice dice(9);
    for (const auto& [wall_name, wall] : walls()) {
        for (const auto& [name, missile] : missiles()) {
            int passed = 0;
            for (int shot = 0; shot < repeats(24, 3); ++shot) {
                Stage stage(GetParam(), {});
                const bool moves = shot % 3 != 0;
                const BodyId door = stage.add({.type = BodyType::kinematic,
                                               .velocity = moves ? dice.vector(3) : Vec2{},
                                               .angular_velocity = moves ? dice.between(-0.3F, 0.3F) : 0,
                                               .awake = shot % 6 != 0},
                                              wall, {.restitution = shot % 4 == 0 ? 0.8F : 0});
                const BodyId body = stage.add(random_shot(dice, dice.pick(std::array{20.0F, 150.0F, 900.0F})), missile);
                passed += static_cast<int>(crosses(stage, body, door));
            }
            EXPECT_EQ(passed, 0) << name << " against " << wall_name;
        }
    }
}

TEST_P(Tunnelling, AFigureLandsOnAThinLiftInOnePiece) {
    Dice dice(10);
    for (int drop = 0; drop < repeats(30, 4); ++drop) {
        Stage stage(GetParam());
        const float rise = dice.between(-4, 4);
        const BodyId lift = stage.add({.type = BodyType::kinematic, .velocity = {0, rise}}, Box{60, 0.05F});
        const Vec2 start{0, dice.between(2, 4)};
        const Vec2 velocity{dice.between(-5, 5), -dice.between(25, 120)};
        const BodyId frame = stage.add({.position = start, .velocity = velocity}, Box{2, 0.3F});
        std::vector<BodyId> wheels;
        for (const float side : {-1.0F, 1.0F}) {
            const Vec2 axle = start + Vec2{side, -0.2F};
            wheels.push_back(stage.add({.position = axle, .velocity = velocity}, Circle{0.3F}));
            stage.world().create_joint(frame, wheels.back(), PinJoint{.anchor = stage.outward(axle)});
        }
        for (int i = 0; i < 30; ++i) {
            stage.run(1);
            for (const BodyId wheel : wheels) {
                ASSERT_GT(stage.position(wheel).y, stage.position(lift).y + 0.1F) << velocity << " on " << rise;
                ASSERT_NEAR(length(stage.position(wheel) - stage.position(frame)), length(Vec2{1, 0.2F}), 0.01);
            }
        }
    }
}

// With no budget, nothing stiffens the contact, and the plate sinks slowly. Its core must stay out.
TEST_P(Tunnelling, AHeavyLoadDoesNotPressAPlateThroughAThinLift) {
    for (const float load : {1e3F, 4e3F, 1e4F}) {
        Stage stage(GetParam());
        WorldDef def = stage.world().def();
        def.substep_budget = 0;
        stage.world().set_def(def);
        const Vec2 velocity{9, 0};
        const BodyId lift = stage.add({.type = BodyType::kinematic, .velocity = velocity}, Segment{{-5, 0}, {5, 0}});
        const BodyId plate = stage.add({.position = {0, 0.1F}, .velocity = velocity, .mass = 1}, Box{1, 0.2F});
        stage.add({.position = {0, 0.7F}, .velocity = velocity, .mass = load}, Box{1, 1});
        for (int i = 0; i < 60; ++i) {
            stage.run(1);
            ASSERT_GT(stage.position(plate).y - stage.position(lift).y, 0.02F) << load;
        }
    }
}

TEST_P(Tunnelling, AFlailKeepsItsPivotWhenItHitsAMovingWall) {
    for (const float rate : {15.0F, 30.0F, 60.0F}) {
        Stage stage(GetParam(), {});
        stage.add({.type = BodyType::kinematic, .position = {0, 1.8F}, .velocity = {5, 0}}, Box{40, 0.05F});
        const BodyId flail =
            stage.add({.position = {1, 0}, .velocity = {0, rate}, .angular_velocity = rate}, Box{2, 0.1F});
        stage.world().create_joint({}, flail, PinJoint{.anchor = Vec2{}});
        for (int i = 0; i < 20; ++i) {
            stage.run(1);
            const Vec2 pivot = to_world(stage.world().transform(flail), {-stage.scale(), 0});
            ASSERT_TRUE(within(stage.inward(pivot), {}, 0.01F)) << rate;
        }
    }
}

TEST_P(Tunnelling, BouncingBodiesStayInATurningDrum) {
    Dice dice(11);
    for (int round = 0; round < repeats(6, 1); ++round) {
        Stage stage(GetParam());
        const BodyId drum = stage.add(
            {.type = BodyType::kinematic, .velocity = dice.vector(1), .angular_velocity = dice.between(-0.2F, 0.2F)},
            Chain{regular_polygon(7, 5).points, true});
        std::vector<BodyId> bodies;
        for (const Geometry& geometry : {Geometry{Circle{0.1F}}, Geometry{Box{0.3F, 0.2F}}, missiles()[3].geometry}) {
            bodies.push_back(
                stage.add({.position = dice.vector(2), .velocity = dice.vector(200)}, geometry, {.restitution = 0.9F}));
        }
        stage.run(repeats(200, 60));
        for (const BodyId body : bodies) {
            EXPECT_LT(length(stage.position(body) - stage.position(drum)), 5) << body;
        }
    }
}

TEST_P(Tunnelling, BouncingBodiesStayInAClosedRoom) {
    Dice dice(2);
    Stage stage(GetParam());
    stage.add_static({}, Chain{regular_polygon(5, 4).points, true});
    std::vector<BodyId> bodies;
    for (int i = 0; i < 3; ++i) {
        for (const auto& [name, missile] : missiles()) {
            const BodyDef def{
                .position = dice.vector(1.5F), .velocity = dice.vector(300), .angular_velocity = dice.between(-40, 40)};
            bodies.push_back(stage.add(def, missile, {.restitution = 0.9F}));
        }
    }
    stage.run(repeats(300, 60));
    for (const BodyId body : bodies) {
        EXPECT_LT(length(stage.position(body)), 4.1) << body;
    }
}

TEST_P(Tunnelling, ABodyKnockedToSpeedWithinAStepStopsAtTheWall) {
    for (const float speed : {30.0F, 120.0F, 600.0F}) {
        Stage stage(GetParam(), {});
        stage.add_static({}, Segment{{0, -40}, {0, 40}});
        const BodyId puck = stage.add({.position = {-0.4F, 0}}, Circle{0.1F});
        stage.add({.position = {-3, 0}, .velocity = {speed, 0}, .bullet = true}, Box{0.5F, 0.5F}, {.density = 20});
        EXPECT_FALSE(crosses(stage, puck)) << speed;
    }
}

TEST_P(Tunnelling, AHugeForceDoesNotPushABodyThrough) {
    Stage stage(GetParam(), {50'000, 0});
    stage.add_static({}, Box{0.04F, 80});
    EXPECT_FALSE(crosses(stage, stage.add({.position = {-1, 0}}, Box{0.2F, 0.2F})));
}

TEST_P(Tunnelling, ASpinningPlankDoesNotSweepThroughAPeg) {
    for (const float rate : {30.0F, 100.0F, 400.0F}) {
        Stage stage(GetParam(), {});
        stage.add_static({0, 1.5F}, Circle{0.05F}, {.filter = reports_all});
        const BodyId plank = stage.add({.angular_velocity = rate}, Box{4, 0.05F});
        EXPECT_GE(count(stage.run(5), EventType::begin), 1) << rate;
        // A dead stop of the point 1.5 from the centre leaves I / (I + m r^2) of the spin.
        EXPECT_LT(stage.world().angular_velocity(plank), 0.45F * rate);
    }
}

TEST_P(Tunnelling, ABulletHandsItsMomentumToAMovingTarget) {
    Dice dice(3);
    for (const BodyType type : {BodyType::dynamic, BodyType::kinematic}) {
        for (int shot = 0; shot < repeats(20, 4); ++shot) {
            Stage stage(GetParam(), {});
            const float speed = dice.between(40, 900);
            const BodyId target = stage.add({.type = type, .velocity = {-10, 0}, .mass = 9}, Box{0.05F, 6});
            const Vec2 start{-3 - speed * dt * dice.between(0, 1), 0};
            const BodyId bullet =
                stage.add({.position = start, .velocity = {speed, 0}, .bullet = true, .mass = 1}, Box{0.2F, 0.1F});
            stage.run(8);
            EXPECT_LT(stage.position(bullet).x, stage.position(target).x) << speed;
            EXPECT_NEAR(stage.velocity(target).x, type == BodyType::dynamic ? (speed - 90) / 10 : -10, 0.01 * speed);
        }
    }
}

TEST_P(Tunnelling, TwoBulletsMeetHeadOn) {
    Stage stage(GetParam(), {});
    const BodyId left = stage.add({.position = {-7, 0}, .velocity = {310, 0}, .bullet = true}, Box{0.1F, 0.3F});
    const BodyId right = stage.add({.position = {7, 0}, .velocity = {-310, 0}, .bullet = true}, Box{0.1F, 0.3F});
    stage.run(5);
    EXPECT_LT(stage.position(left).x, stage.position(right).x);
}

TEST_P(Tunnelling, AFastBounceKeepsItsEnergyAndAngle) {
    for (const auto& [name, wall] : {walls()[0], walls()[1]}) {
        for (const Vec2 velocity : {Vec2{35, 0}, Vec2{200, 90}, Vec2{800, -300}}) {
            Stage stage(GetParam(), {});
            stage.add_static({}, wall);
            const BodyId ball = stage.add({.position = {-3, 0}, .velocity = velocity}, Circle{0.08F},
                                          {.friction = 0, .restitution = 1});
            stage.run(10);
            EXPECT_TRUE(within(stage.velocity(ball), {-velocity.x, velocity.y}, 0.01F * velocity.x)) << name;
        }
    }
}

TEST_P(Tunnelling, AFastNearMissIsSilentAndUndisturbed) {
    Dice dice(4);
    for (int shot = 0; shot < repeats(30, 6); ++shot) {
        Stage stage(GetParam(), {});
        stage.add_static({0, -1}, shot % 2 == 0 ? Geometry{Box{2, 2}} : Circle{1}, {.filter = reports_all});
        stage.add_static({4, -1}, Box{2, 2}, {.filter = reports_all, .sensor = true});
        const Vec2 velocity{dice.between(20, 400), 0};
        const BodyId ball = stage.add({.position = {dice.between(-9, -3), 0.13F}, .velocity = velocity}, Circle{0.1F});
        EXPECT_EQ(story(stage.run(45)), "") << velocity;
        EXPECT_TRUE(within(stage.velocity(ball), velocity, 0.01F));
    }
}

TEST_P(Tunnelling, EveryShapeTripsEveryThinSensorOnce) {
    Dice dice(5);
    for (const auto& [wall_name, wall] : walls()) {
        for (const auto& [name, missile] : missiles()) {
            Stage stage(GetParam(), {});
            stage.add_static({}, wall, {.filter = reports_all, .sensor = true});
            BodyDef shot = random_shot(dice, dice.between(100, 900));
            shot.angular_velocity = 0;
            const BodyId body = stage.add(shot, missile);
            EXPECT_EQ(story(stage.run(8)), "begin separate") << name << " through " << wall_name;
            EXPECT_TRUE(within(stage.velocity(body), shot.velocity, 0.01F));
        }
    }
}

TEST_P(Tunnelling, ASensorBehindAWallIsNotTripped) {
    Stage stage(GetParam(), {});
    stage.add_static({}, Box{0.1F, 4});
    stage.add_static({1, 0}, Box{0.1F, 4}, {.filter = reports_all, .sensor = true});
    stage.add({.position = {-2, 0}, .velocity = {500, 0}}, Circle{0.1F});
    EXPECT_EQ(story(stage.run(5)), "");
}

TEST_P(Tunnelling, AFastSensorReportsWhatItCrosses) {
    Stage stage(GetParam(), {});
    stage.add_static({}, Box{0.1F, 4});
    stage.add({.position = {-2, 0}, .velocity = {500, 0}}, Circle{0.1F}, {.filter = reports_all, .sensor = true});
    EXPECT_EQ(story(stage.run(5)), "begin separate");
}

TEST_P(Tunnelling, AFastBodyPassesWhatItShouldAndStopsAtTheWallBehind) {
    for (const float speed : {60.0F, 700.0F}) {
        Stage stage(GetParam(), {});
        const Box pane{0.05F, 4};
        stage.add_static({-4, 0}, pane, {.filter = {.mask = 0}});
        stage.add_static({-3, 0}, pane, {.one_way = Vec2{1, 0}});
        stage.world().listen(scope::Body{stage.add_static({-2, 0}, pane)},
                             {.begin = [](const Contact&) { return false; }});
        stage.world().listen(scope::Body{stage.add_static({-1, 0}, pane)},
                             {.pre_solve = [](Contact&) { return false; }});
        const BodyId glass = stage.add_static({-0.5F, 0}, pane);
        stage.world().listen(scope::Body{glass},
                             {.begin = [&](const Contact&) { return stage.world().destroy(glass); }});
        stage.add_static({}, pane, {.one_way = Vec2{-1, 0}});
        const BodyId ball = stage.add({.position = {-6, 0}, .velocity = {speed, 0}}, Circle{0.1F});
        const std::vector<Event> events = stage.run(20);
        EXPECT_TRUE(within(stage.position(ball), {-0.125F, 0}, 0.01F)) << speed;
        EXPECT_EQ(count(events, EventType::begin), 3);
        EXPECT_EQ(count(events, EventType::separate), 3);
    }
}

TEST_P(Tunnelling, NoShapeSlipsThroughTheSeamsOfAThinWall) {
    Dice dice(6);
    for (const auto& [name, missile] : missiles()) {
        int passed = 0;
        for (int shot = 0; shot < repeats(30, 3); ++shot) {
            Stage stage(GetParam(), {});
            for (int i = -40; i < 40; ++i) {
                stage.add_static(Vec2{0, static_cast<float>(i) + 0.5F} + dice.vector(0.005F), Box{0.04F, 1});
            }
            BodyDef def = random_shot(dice, dice.between(15, 500));
            def.position.y = def.position.x * def.velocity.y / def.velocity.x;  // Aims at the seam at y = 0.
            passed += static_cast<int>(crosses(stage, stage.add(def, missile)));
        }
        EXPECT_EQ(passed, 0) << name;
    }
}

TEST_P(Tunnelling, NoShapeIsDrivenThroughTheTipOfAFunnel) {
    Dice dice(7);
    for (const auto& [name, missile] : missiles()) {
        int passed = 0;
        for (int shot = 0; shot < repeats(20, 3); ++shot) {
            Stage stage(GetParam(), {});
            stage.add_static({}, Chain{{{-20, 5}, {0, 0}, {-20, -5}}, true});
            const BodyId body =
                stage.add({.position = {-9, dice.between(-1, 1)}, .velocity = {dice.between(30, 600), 0}}, missile,
                          {.friction = 0});
            stage.run(40);
            const Vec2 end = stage.position(body);
            passed += static_cast<int>(4 * std::abs(end.y) > -end.x || end.x < -20);
        }
        EXPECT_EQ(passed, 0) << name;
    }
}

TEST_P(Tunnelling, OneBounceIsOneBeginAtAnySpeed) {
    Dice dice(8);
    for (int shot = 0; shot < repeats(100, 10); ++shot) {
        Stage stage(GetParam(), {});
        const bool loose = shot % 3 == 0;
        stage.add({.type = loose ? BodyType::dynamic : BodyType::fixed, .awake = false}, Box{0.2F, 80},
                  {.filter = reports_all});
        const float speed = dice.between(2, shot % 2 == 0 ? 15 : 500);
        const BodyDef def{.position = {-dice.between(0.3F, 0.9F), 0},
                          .velocity = speed * direction(dice.between(-0.6F, 0.6F)),
                          .bullet = loose};
        stage.add(def, Circle{0.1F}, {.restitution = 1});
        EXPECT_EQ(story(stage.run(50)), "begin separate") << def.velocity << (loose ? ", loose" : "");
    }
}

TEST(SweepDistance, NoLandingSinksDeeperThanIt) {
    Dice dice(1);
    for (int trial = 0; trial < 100; ++trial) {
        const float distance = dice.between(0.01F, 0.05F);
        World world = strict_world({.sweep_distance = distance});
        const Vec2 rise{0, dice.one_in(2) ? 0 : dice.between(0, 1)};
        const BodyType type = rise == Vec2{} ? BodyType::fixed : BodyType::kinematic;
        const BodyId ground = add(world, {.type = type, .position = {0, -1}, .velocity = rise}, Box{200, 2});
        const BodyId body = add(
            world, {.position = {0, dice.between(3, 10)}, .velocity = {dice.between(-5, 5), 0}, .fixed_rotation = true},
            random_convex(dice, dice.between(1, 3)));
        for (int step = 0; step < 120; ++step) {
            world.step(dt);
            const float gap = world.closest_points(shape_of(world, ground), shape_of(world, body))->distance;
            ASSERT_GT(gap, -(distance + rise.y * dt)) << trial;
        }
    }
}

}  // namespace
}  // namespace carom::test
