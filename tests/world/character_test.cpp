#include <carom/carom.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace carom {
namespace {

constexpr float dt = 1.0F / 60;
constexpr float degree = pi / 180;

enum class Form { box, capsule, circle };

// Every test runs with each form, in metres with y up and in pixels with y down. Tests speak in metres with y up.
// The character is 0.75 wide and, unless it is a circle, 1.5 tall.
class CharacterTest : public testing::TestWithParam<std::tuple<Form, bool>> {
  protected:
    CharacterTest() {
        world.set_error_handler([this](const Error& error) { errors.push_back(error.message); });
    }

    void TearDown() override { EXPECT_EQ(errors, std::vector<std::string>{}); }

    [[nodiscard]] Vec2 units(Vec2 v) const { return {scale * v.x, flip * scale * v.y}; }
    [[nodiscard]] Vec2 metres(Vec2 v) const { return {v.x / scale, flip * v.y / scale}; }
    [[nodiscard]] Vec2 feet() const { return metres(hero.position) - Vec2{0, height / 2}; }

    BodyId block(Vec2 low, Vec2 high, const ShapeDef& def = {}, BodyType type = BodyType::fixed) {
        const BodyId body = world.create_body({.type = type, .position = units(0.5F * (low + high))});
        world.add_shape(body, Box{scale * (high.x - low.x), scale * (high.y - low.y)}, def);
        return body;
    }

    void floor() { block({-50, -1}, {50, 0}); }

    void terrain(std::vector<Vec2> points, bool as_chain) {
        points.insert(points.end(), {{points.back().x, -50}, {points.front().x, -50}});
        for (Vec2& point : points) {
            point = units(point);
        }
        world.add_shape(world.create_body({.type = BodyType::fixed}),
                        as_chain ? Geometry{Chain{points, true}} : Polygon{points});
    }

    void spawn(Vec2 at, const ShapeDef& def = {}) {
        const std::array<Geometry, 3> forms{Box{0.75F * scale, 1.5F * scale},
                                            Capsule{units({0, -0.375F}), units({0, 0.375F}), 0.375F * scale},
                                            Circle{0.375F * scale}};
        world.destroy(hero.body);
        hero = create_character(world, forms[static_cast<std::size_t>(form)], units(at + Vec2{0, height / 2}), def);
        tick(0);
    }

    void tick(float speed) {
        world.step(dt);
        hero.velocity = Vec2{scale * speed, hero.velocity.y} + dt * world.def().gravity;
        move_character(world, hero, dt);
    }

    // Returns how many of the steps ended in the air.
    int run(float speed, int steps) {
        int airborne = 0;
        for (int step = 0; step < steps; ++step) {
            tick(speed);
            airborne += hero.ground ? 0 : 1;
        }
        return airborne;
    }

    // Returns the greatest height reached.
    float jump(float speed) {
        hero.velocity = units({0, speed});
        float highest = feet().y;
        for (int step = 0; step < 90; ++step) {
            tick(0);
            highest = std::max(highest, feet().y);
        }
        return highest;
    }

    Form form = std::get<0>(GetParam());
    float height = form == Form::circle ? 0.75F : 1.5F;
    float scale = std::get<1>(GetParam()) ? 32 : 1;
    float flip = std::get<1>(GetParam()) ? -1 : 1;
    ShapeDef one_way{.one_way = Vec2{0, flip}};
    World world{{.gravity = units({0, -30}), .units_per_meter = scale}};
    Character hero;
    std::vector<std::string> errors;
};

std::string case_name(const testing::TestParamInfo<CharacterTest::ParamType>& test) {
    const std::array<std::string, 3> names{"Box", "Capsule", "Circle"};
    return names[static_cast<std::size_t>(std::get<0>(test.param))] +
           (std::get<1>(test.param) ? "InPixels" : "InMetres");
}

INSTANTIATE_TEST_SUITE_P(EachFormAndUnit, CharacterTest,
                         testing::Combine(testing::Values(Form::box, Form::capsule, Form::circle), testing::Bool()),
                         case_name);

TEST_P(CharacterTest, LandsFlushAndRestsExactly) {
    floor();
    spawn({0, 3});
    EXPECT_FALSE(hero.ground);
    run(0, 60);
    EXPECT_NEAR(feet().y, 0, 1e-3);
    EXPECT_NEAR(hero.ground.normal.y, flip, 1e-6);
    EXPECT_EQ(hero.velocity, Vec2{});
    const Vec2 rest = hero.position;
    EXPECT_EQ(run(0, 60), 0);
    EXPECT_EQ(hero.position, rest);
    EXPECT_NEAR(length(metres(world.position(hero.body) - rest)), 0, 1e-4);
}

TEST_P(CharacterTest, StopsAtWallsAndCeilingsAtAnySpeed) {
    floor();
    const BodyId wall = block({5, 0}, {5.01F, 9});
    block({-9, 2}, {9, 2.01F});
    spawn({0, 0});
    EXPECT_EQ(run(2000, 3), 0);
    EXPECT_NEAR(feet().x, 5 - 0.375, 1e-3);
    EXPECT_EQ(hero.wall.body, wall);
    EXPECT_EQ(hero.velocity.x, 0);
    hero.velocity = units({0, 2000});
    tick(0);
    EXPECT_TRUE(hero.ceiling);
    EXPECT_FALSE(hero.wall);
    EXPECT_NEAR(feet().y, 2 - height, 1e-3);
    EXPECT_EQ(hero.velocity.y, 0);
}

TEST_P(CharacterTest, RoughTilesAreOneSurface) {
    std::mt19937 random(1);
    const auto error = [&] { return static_cast<float>(random() % 201) / 10000 - 0.01F; };
    for (int i = 0; i < 30; ++i) {
        const auto along = static_cast<float>(i);
        block({along + error(), -1}, {along + 1 + error(), error()});
        block({30 + error(), along + error()}, {31, along + 1 + error()});
    }
    for (int offset = 0; offset < 10; ++offset) {
        const float start = 1 + 0.137F * static_cast<float>(offset);
        spawn({start, 0});
        hero.step_height = 0;
        run(0, 5);
        EXPECT_EQ(run(6.25F, 240), 0);
        EXPECT_NEAR(feet().x, start + 25, 0.05);

        spawn({29.6F, start + 20});
        EXPECT_EQ(run(6.25F, 59), 59);
        EXPECT_NEAR(metres(hero.velocity).y, -30, 1e-3);
        EXPECT_NEAR(feet().y, start + 20 - 15.25, 0.05);
    }
}

TEST_P(CharacterTest, FitsAGapOfItsOwnSize) {
    floor();
    block({2, height}, {5, 4});
    spawn({0, 0});
    run(4, 90);
    EXPECT_NEAR(feet().x, 6, 0.01);
}

TEST_P(CharacterTest, CrossesHillsWithoutLeavingTheGroundOrLosingSpeed) {
    for (const bool as_chain : {false, true}) {
        const float base = as_chain ? 100 : 0;
        terrain({{base - 5, 0},
                 {base + 2, 0},
                 {base + 5, 3},
                 {base + 8, 0},
                 {base + 11, -1},
                 {base + 14, 1},
                 {base + 30, 1}},
                as_chain);
        spawn({base, 0});
        EXPECT_EQ(run(6, 180), 0);
        EXPECT_NEAR(feet().x, base + 18, 0.02);
        EXPECT_EQ(run(-6, 180), 0);
        EXPECT_NEAR(feet().x, base, 0.04);
        EXPECT_NEAR(feet().y, 0, 1e-3);
    }
}

TEST_P(CharacterTest, StandsOnSlopesUpToTheLimitAndNoSteeper) {
    terrain({{-5, 0}, {0, 0}, {10, 10 * std::tan(55 * degree)}}, false);
    spawn({-2, 0});
    run(5, 120);
    EXPECT_LT(feet().y, 0.05);
    EXPECT_TRUE(hero.wall);

    hero.max_slope = 55 * degree;
    run(2, 120);
    EXPECT_GT(feet().y, 5);
    const Vec2 rest = hero.position;
    EXPECT_EQ(run(0, 60), 0);
    EXPECT_EQ(hero.position, rest);

    hero.max_slope = 50 * degree;
    EXPECT_GT(run(0, 120), 20);
    EXPECT_LT(feet().y, 0.05);
}

TEST_P(CharacterTest, RestsInASteepNotch) {
    terrain({{-2, 6}, {0, 0}, {2, 6}}, true);
    spawn({0.7F, 5});
    run(0, 90);
    EXPECT_NEAR(feet().x, 0, 0.03);
    EXPECT_EQ(run(0, 30), 0);
    EXPECT_EQ(hero.velocity, Vec2{});
}

TEST_P(CharacterTest, ClimbsStairsAtAnyPaceButNotAHigherLedge) {
    floor();
    for (const float stair : {1.0F, 2.0F, 3.0F}) {
        block({stair, 0}, {9, 0.3F * stair});
    }
    block({5, 0}, {9, 0.9F + 0.36F});
    for (const float speed : {0.5F, 3.0F, 15.0F}) {
        spawn({0, 0});
        hero.step_height = hero.snap_distance = 0.32F * scale;
        const auto steps = static_cast<int>(60 * 5.5F / speed);
        EXPECT_EQ(run(speed, steps), 0) << speed;
        EXPECT_NEAR(feet().x, 5 - 0.375, 0.02) << speed;
        EXPECT_NEAR(feet().y, 0.9, 1e-3) << speed;
        EXPECT_EQ(run(-speed, steps), 0) << speed;
        EXPECT_NEAR(feet().y, 0, 1e-3) << speed;
    }
}

TEST_P(CharacterTest, FallsOffACliff) {
    floor();
    block({-5, 0}, {0, 3});
    spawn({-1, 3});
    EXPECT_NEAR(run(4, 90), 60 * std::sqrt(2 * 3.0 / 30), 3);
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_P(CharacterTest, PassesOneWayShapesFromBelowAndFromTheSide) {
    floor();
    const BodyId shelf = block({-2, 2.4F}, {2, 2.6F}, one_way);
    block({3, 0.1F}, {4, 0.6F}, one_way);
    spawn({0, 0});
    EXPECT_NEAR(jump(10), 10.0 * 10 / 60, 0.1);
    EXPECT_NEAR(feet().y, 0, 1e-3);
    EXPECT_NEAR(jump(15), 15.0 * 15 / 60, 0.15);
    EXPECT_EQ(hero.ground.body, shelf);
    EXPECT_NEAR(feet().y, 2.6, 1e-3);

    hero.drop_through = true;
    run(0, 5);
    hero.drop_through = false;
    run(0, 60);
    run(6, 60);
    EXPECT_NEAR(length(feet() - Vec2{6, 0}), 0, 1e-3);
}

TEST_P(CharacterTest, RidesPlatforms) {
    for (const ShapeDef& def : {ShapeDef{}, one_way}) {
        const BodyId lift = block({-2, -0.2F}, {2, 0}, def, BodyType::kinematic);
        spawn({0, 0});
        Vec2 expected;
        for (const Vec2 velocity : {Vec2{2, 0}, Vec2{0, 40}, Vec2{-30, -40}}) {
            world.set_velocity(lift, units(velocity));
            EXPECT_EQ(run(0, 30), 0);
            expected += 0.5F * velocity;
            EXPECT_NEAR(length(feet() - expected), 0, 0.01);
            EXPECT_NEAR(length(metres(hero.ground_velocity) - velocity), 0, 0.01);
        }
        world.drive_to(lift, units({5, 4.9F}), 0, 0.5F);
        EXPECT_EQ(run(0, 40), 0);
        EXPECT_NEAR(length(feet() - Vec2{5, 5}), 0, 0.01);
        world.destroy(lift);
        EXPECT_EQ(run(0, 5), 5);
    }
}

TEST_P(CharacterTest, IsCaughtByARisingOneWayLift) {
    const BodyId lift = block({-2, -3.1F}, {2, -3}, one_way, BodyType::kinematic);
    world.set_velocity(lift, units({0, 12}));
    spawn({0, 0});
    run(0, 59);
    EXPECT_EQ(hero.ground.body, lift);
    EXPECT_NEAR(feet().y, 9, 0.01);
}

TEST_P(CharacterTest, DoesNotHoldBackADynamicLift) {
    const BodyId lift = block({-2, -0.5F}, {2, 0}, {}, BodyType::dynamic);
    BodyDef def = world.def(lift);
    def.gravity_scale = -0.1F;
    def.fixed_rotation = true;
    world.set_def(lift, def);
    spawn({0, 0});
    EXPECT_EQ(run(0, 119), 0);
    EXPECT_NEAR(feet().y, 0.5 * 3 * 2 * 2, 0.6);
}

TEST_P(CharacterTest, IsCarriedByAConveyorUntilAWallStopsIt) {
    block({-9, -1}, {9, 0}, {.surface_velocity = units({3, 0})});
    block({5, 0}, {6, 3});
    spawn({0, 0});
    run(-1, 60);
    EXPECT_NEAR(feet().x, 2, 1e-3);
    EXPECT_NEAR(metres(hero.ground_velocity).x, 3, 1e-4);
    run(0, 120);
    EXPECT_NEAR(feet().x, 5 - 0.375, 1e-3);
}

TEST_P(CharacterTest, IsPushedAndThenCrushedButNeverForcedThroughAWall) {
    floor();
    block({3, 0}, {3.05F, 5});
    const BodyId piston = block({-5, 0}, {-1, 5}, {}, BodyType::kinematic);
    spawn({0, 0});
    world.set_velocity(piston, units({3, 0}));
    run(0, 40);
    EXPECT_NEAR(feet().x, 1.375, 0.02);
    EXPECT_FALSE(hero.crushed);
    run(0, 35);
    EXPECT_TRUE(hero.crushed);
    EXPECT_NEAR(feet().x, 3 - 0.375, 0.02);
}

TEST_P(CharacterTest, ClimbsOutOfTheFloorThatItStartsIn) {
    block({-1, -1}, {0, 0});
    block({0, -1}, {1, 0});
    spawn({0.05F, -0.2F});
    EXPECT_TRUE(hero.ground);
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_P(CharacterTest, CollectsCoinsAndHeedsItsFilter) {
    floor();
    block({1, 0}, {2, 3}, {.filter = {.category = 2}});
    for (const float x : {3.0F, 6.0F, 9.0F, 30.0F}) {
        block({x, 0.3F}, {x + 0.1F, 0.4F}, {.sensor = true, .tag = 7});
    }
    spawn({0, 0}, {.filter = {.mask = 1}, .tag = 1});
    int coins = 0;
    world.listen(scope::Tags{1, 7}, {.begin = [&](const Contact& contact) {
                     coins += world.destroy(contact.b.body) ? 1 : 0;
                     return true;
                 }});
    run(120, 6);
    EXPECT_NEAR(feet().x, 12, 1e-3);
    EXPECT_TRUE(teleport_character(world, hero, units({40, height / 2})));
    run(0, 5);
    EXPECT_EQ(coins, 3);
    EXPECT_NEAR(feet().x, 40, 1e-3);
}

TEST_P(CharacterTest, RollsBackWithTheWorld) {
    static_assert(std::is_trivially_copyable_v<Character>);
    floor();
    world.set_angular_velocity(block({-3, 1}, {3, 1.3F}, {}, BodyType::kinematic), 0.3F);
    block({4, 0}, {5, 1}, {}, BodyType::dynamic);
    spawn({0, 2});
    hero.strength = 100 * scale * hero.mass;
    run(1, 30);
    Snapshot snapshot;
    world.snapshot(snapshot);
    const Character saved = hero;
    run(3, 120);
    const Character first = hero;
    const std::uint64_t hash = world.state_hash();
    world.restore(snapshot);
    hero = saved;
    run(3, 120);
    EXPECT_EQ(hero, first);
    EXPECT_EQ(world.state_hash(), hash);
}

TEST_P(CharacterTest, NeverSinksIntoAJumbleOfObstacles) {
    std::mt19937 random(2);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    terrain({{-12, 40}, {12, 40}}, true);
    floor();
    for (int i = 0; i < 40; ++i) {
        const BodyId body = world.create_body(
            {.type = BodyType::fixed, .position = units({between(-12, 12), between(0, 5)}), .angle = between(0, 3)});
        const float size = scale * between(0.1F, 1);
        const std::array<Geometry, 3> forms{Box{2 * size, size}, Circle{size / 2}, Segment{{-size, 0}, {size, 0}}};
        world.add_shape(body, forms[random() % 3]);
    }
    spawn({0, 9});
    float speed = 0;
    for (int step = 0; step < 4000; ++step) {
        speed = step % 25 == 0 ? between(-12, 12) : speed;
        if (hero.ground && random() % 30 == 0) {
            hero.velocity = units({0, 16});
        }
        const Vec2 before = feet();
        tick(speed);
        ASSERT_LT(std::abs(feet().x - before.x), 0.6) << step;
        ASSERT_FALSE(hero.crushed) << step;
        const auto near = world.closest_points(world.geometry(hero.shape), {hero.position}, 0, {.ignore = hero.body});
        ASSERT_TRUE(near.empty() || near[0].distance > -0.05F * scale) << step;
    }
}

TEST_P(CharacterTest, RefusesBadInputAndChangesNothing) {
    EXPECT_FALSE(create_character(world, Segment{{0, 0}, {1, 0}}, {}).body);
    EXPECT_FALSE(create_character(world, Circle{-1}, {}).body);
    EXPECT_TRUE(world.bodies().empty());
    spawn({0, 0});
    const auto refuses = [&](auto member, auto value) {
        Character bad = hero;
        bad.*member = value;
        return !move_character(world, bad, dt) && bad.position == hero.position;
    };
    EXPECT_TRUE(refuses(&Character::velocity, Vec2{std::nanf(""), 0}));
    EXPECT_TRUE(refuses(&Character::up, Vec2{}));
    EXPECT_TRUE(refuses(&Character::max_slope, 45.0F));
    EXPECT_TRUE(refuses(&Character::step_height, -1.0F));
    EXPECT_TRUE(refuses(&Character::strength, std::nanf("")));
    EXPECT_TRUE(refuses(&Character::mass, 0.0F));
    EXPECT_FALSE(move_character(world, hero, 0));
    EXPECT_FALSE(teleport_character(world, hero, {unlimited, 0}));
    world.destroy(hero.body);
    EXPECT_FALSE(move_character(world, hero, dt));
    ASSERT_EQ(errors.size(), 11U);
    EXPECT_NE(errors[4].find("radians"), std::string::npos);
    errors.clear();
}

}  // namespace
}  // namespace carom
