// Water, wind, rooms and planets, against hydrostatics and Kepler's laws.
#include "random_worlds.hpp"

#include <cmath>

namespace carom::test {
namespace {

constexpr Field still_water{.density = 1, .drag = 3};

/// Its surface is at y = 0.
BodyId add_pool(World& world, const Field& field = still_water, float meter = 1) {
    return add_static(world, {0, -10 * meter}, Box{40 * meter, 20 * meter}, {.field = field});
}

TEST(Fields, ARaftOfAnySizeAndDensityFloatsAtItsDraughtAndSleeps) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(24, 6); ++trial) {
        const float meter = trial % 3 == 0 ? 64 : 1;
        const float height = meter * dice.between(0.2F, 1.5F);
        const float density = std::exp(dice.between(-8, -0.15F));
        World world = strict_world({.gravity = {0, -10 * meter}, .units_per_meter = meter});
        add_pool(world, still_water, meter);
        const BodyId raft = add(world, {.position = {0, height}, .angle = dice.between(-0.3F, 0.3F)},
                                Box{height * dice.between(3, 6), height}, {.density = density});
        run(world, 1200);
        EXPECT_NEAR(world.position(raft).y, height * (0.5F - density), 0.01F * meter) << density;
        EXPECT_NEAR(world.angle(raft), 0, 0.02) << density;
        EXPECT_FALSE(world.is_awake(raft)) << density;
    }
}

TEST(Fields, ABallFloatsWhereItsSegmentWeighsAsMuchAsItDoes) {
    for (const float angle : {0.6F, 1.5F, 2.3F}) {
        World world = strict_world({.sleep = false});
        add_pool(world);
        const BodyId ball = add(world, {}, Circle{0.5F}, {.density = (angle - std::sin(2 * angle) / 2) / pi});
        run(world, 900);
        EXPECT_NEAR(world.position(ball).y, 0.5F * std::cos(angle), 0.005);
        EXPECT_NEAR(world.angle(ball), 0, 1e-4);
    }
}

TEST(Fields, ASquareLogOfHalfTheDensityFloatsOnItsCorner) {
    World world = strict_world({.sleep = false});
    add_pool(world);
    const BodyId log = add(world, {.angle = 0.1F}, Box{1, 1}, {.density = 0.5F});
    run(world, 1200);
    EXPECT_NEAR(world.angle(log), pi / 4, 0.01);
}

TEST(Fields, TheLightestRaftCarriesItsLoadAtTheRightDraught) {
    for (const bool welded : {false, true}) {
        for (const float density : {0.2F, 0.002F}) {
            World world = strict_world({.sleep = false});
            add_pool(world);
            const BodyId raft = add(world, {}, Box{6, 1}, {.density = density});
            const BodyId crate = add(world, {.position = {0, 0.75F}, .mass = 2}, Box{2, 0.5F});
            if (welded) {
                world.create_joint(raft, crate, FixedJoint{.anchor = Vec2{0, 0.5F}}, {.collide = false});
            }
            run(world, 900);
            EXPECT_NEAR(world.position(raft).y, 0.5F - density - 2.0F / 6, 0.005) << welded << ' ' << density;
        }
    }
}

TEST(Fields, TilesAndConcavePoolsActAsOneBodyOfWater) {
    const auto drop_into = [](auto add_water) {
        World world = strict_world({.sleep = false});
        add_water(world);
        const BodyId plank = add(world, {.position = {0.3F, 1}, .angle = 0.5F, .velocity = {1, 0}},
                                 Capsule{{-1, 0}, {1, 0}, 0.3F}, {.density = 0.4F});
        run(world, 120);
        return std::pair(world.position(plank), world.angle(plank));
    };
    const auto whole = drop_into([](World& world) { add_pool(world); });
    const auto tiled = drop_into([](World& world) {
        for (int i = 0; i < 16 * 6; ++i) {
            const Vec2 cell{static_cast<float>(i % 16 - 6), std::floor(static_cast<float>(i) / 16)};
            add_static(world, {0.5F * cell.x, -0.5F * cell.y - 0.25F}, Box{0.5F, 0.5F}, {.field = still_water});
        }
    });
    const auto concave = drop_into([](World& world) {
        add_static(world, {}, Polygon{{{-9, 0}, {-9, -9}, {0.5F, -3}, {9, -9}, {9, 0}}}, {.field = still_water});
    });
    for (const auto& [position, angle] : {tiled, concave}) {
        EXPECT_TRUE(within(position, whole.first, 1e-3F));
        EXPECT_NEAR(angle, whole.second, 1e-3);
    }
}

TEST(Fields, ABodySinksOrRisesAtItsTerminalSpeedWhateverTheDrag) {
    for (const float drag : {5.0F, 300.0F, 1e5F}) {
        for (const float density : {0.01F, 3.0F}) {
            World world = strict_world({.sleep = false});
            add_static(world, {}, Box{200, 200}, {.field = Field{.density = 1, .drag = drag, .flow = {2, 0}}});
            const BodyId stone = add(world, {.angular_velocity = 5}, Box{0.5F, 1}, {.density = density});
            run(world, 400);
            const float rising = 10 * (1 - density) / drag;
            EXPECT_NEAR(world.velocity(stone).y, rising, 0.002F * std::abs(rising));
            EXPECT_NEAR(world.velocity(stone).x, 2, 1e-3);
            EXPECT_NEAR(world.angular_velocity(stone), 0, 1e-3);
        }
    }
}

TEST(Fields, WindOnOneEndTurnsAPlank) {
    World world = strict_world(weightless);
    add_static(world, {6, 0}, Box{10, 10}, {.field = Field{.drag = 0.01F, .flow = {0, 5}}});
    const BodyId plank = add(world, {}, Box{4, 0.5F});
    run(world, 1);
    // Half a square metre is inside, and its centroid is 1.5 m from the middle.
    const float impulse = 0.01F * 0.5F * 5 * dt;
    EXPECT_NEAR(world.velocity(plank).y * 2, impulse, 0.01F * impulse);
    EXPECT_NEAR(world.angular_velocity(plank) * world.mass_properties(plank).inertia, 1.5F * impulse, 0.01F * impulse);
}

TEST(Fields, AnEllipseClosesAfterKeplersPeriodAndKeepsItsEnergy) {
    for (const float speed : {7.0F, 10.0F, 11.5F}) {
        World world = strict_world(weightless);
        // A concave shape has several parts, and a body with two shapes is in each twice.
        add_static(world, {-3, 0}, Polygon{{{-40, -40}, {40, -40}, {30, 0}, {40, 40}, {-40, 40}}},
                   {.offset = {3, 0}, .field = Field{.attraction = 1000}});
        const BodyId moon = add(world, {.position = {10, 0}, .velocity = {0, speed}}, Circle{0.5F});
        world.add_shape(moon, Box{0.5F, 2});
        const float energy = speed * speed / 2 - 100;
        const float period = 2 * pi * std::sqrt(std::pow(-500 / energy, 3.0F) / 1000);
        run(world, static_cast<int>(std::lround(period / dt)));
        EXPECT_TRUE(within(world.position(moon), {10, 0}, 0.15F)) << speed;
        run(world, repeats(6000, 600));
        const Vec2 velocity = world.velocity(moon);
        EXPECT_NEAR(dot(velocity, velocity) / 2 - 1000 / length(world.position(moon)), energy, 0.02F * -energy);
    }
}

TEST(Fields, TilesOfOneGravityLeaveNoCrack) {
    Dice dice(12);
    for (int trial = 0; trial < 40; ++trial) {
        const float size = dice.between(0.3F, 2);
        const float seam = dice.between(-50, 50);
        World world = strict_world();
        const BodyId room = world.create_body({.type = BodyType::fixed});
        for (const float side : {-0.5F, 0.5F}) {
            world.add_shape(room, Box{40, size},
                            {.offset = {0, seam + side * size}, .field = Field{.gravity = Vec2{1, 0}}});
        }
        const BodyId crate = add(world, {.position = {0, seam}});
        run(world, 60);
        EXPECT_TRUE(within(world.velocity(crate), {1, 0}, 1e-3F)) << trial;
    }
}

TEST(Fields, AFallThroughTheVeryOriginStaysFinite) {
    World world = strict_world(weightless);
    add_static(world, {}, Circle{10}, {.field = Field{.attraction = 1e4F}});
    const BodyId at_rest = add(world, {}, Circle{0.1F}, {.filter = {.group = -1}});
    add(world, {.position = {1, 0}}, Circle{0.1F}, {.filter = {.group = -1}});
    run(world, 120);
    EXPECT_EQ(world.position(at_rest), Vec2{});
    EXPECT_TRUE(is_valid(world));
}

TEST(Fields, TheSmallestRoomDecidesGravityAndTheBodysScaleApplies) {
    for (const bool small_first : {false, true}) {
        World world = strict_world();
        for (const bool small : {small_first, !small_first}) {
            add_static(world, {}, Circle{small ? 5.0F : 50}, {.field = Field{.gravity = small ? Vec2{2, 0} : Vec2{}}});
        }
        const BodyId inner = add(world, {.gravity_scale = 3});
        const BodyId outer = add(world, {.position = {0, 5.2F}});
        run(world, 20);
        EXPECT_TRUE(within(world.velocity(inner), {2, 0}, 1e-4F));
        EXPECT_EQ(world.velocity(outer), Vec2{});
    }
}

TEST(Fields, AFastBallBouncesStraightInAWeightlessRoom) {
    World world = strict_world();
    add_static(world, {}, Box{100, 100}, {.field = Field{.gravity = Vec2{}}});
    add_static(world, {0, -5}, Box{10, 0.1F});
    const BodyId ball = add(world, {.velocity = {0, -91}}, Circle{0.1F}, {.restitution = 1});
    run(world, 10);
    EXPECT_TRUE(within(world.velocity(ball), {0, 91}, 1e-3F));
}

TEST(Fields, FiltersDecideWhatFloatsAndReportingDoesNot) {
    World world = strict_world();
    const BodyId pool = add_pool(world);
    const auto add_cork = [&](float x, const Filter& filter) {
        return add(world, {.position = {x, 0}}, Box{2, 0.5F}, {.density = 0.5F, .filter = filter});
    };
    const BodyId plain = add_cork(-8, reports_all);
    const BodyId masked = add_cork(-4, {.mask = 0, .contact_test = 1});
    const BodyId ignored = add_cork(0, {});
    world.set_ignored(ignored, pool, true);
    const BodyId ghost = add(world, {.position = {4, 0}}, Box{1, 1}, {.sensor = true});
    EXPECT_EQ(story(run(world, 60)), "begin begin");
    EXPECT_NEAR(world.position(plain).y, 0, 1e-3);
    for (const BodyId body : {masked, ignored, ghost}) {
        EXPECT_NEAR(world.velocity(body).y, -10, 1e-3);
    }
    EXPECT_NE(world.explain(pool, plain).reason.find("is a field, which is never solid, but acts on"),
              std::string::npos);
    EXPECT_NE(world.explain(pool, masked).reason.find("does not act on"), std::string::npos);
}

TEST(Fields, AnyChangeToTheWaterWakesWhatFloats) {
    using Change = void (*)(World&, BodyId pool, BodyId raft);
    const std::vector<Change> changes{
        [](World& w, BodyId pool, BodyId) { w.destroy(pool); },
        [](World& w, BodyId pool, BodyId) { w.destroy(shape_of(w, pool)); },
        [](World& w, BodyId pool, BodyId) { w.set_enabled(pool, false); },
        [](World& w, BodyId pool, BodyId) {
            w.teleport(pool, {0, -11}, 0);
        },
        [](World& w, BodyId pool, BodyId) {
            w.set_geometry(shape_of(w, pool), Box{40, 18});
        },
        [](World& w, BodyId pool, BodyId) { w.set_def(shape_of(w, pool), {.sensor = true}); },
        [](World& w, BodyId pool, BodyId) { w.set_def(shape_of(w, pool), {.field = Field{.density = 3, .drag = 3}}); },
        [](World& w, BodyId pool, BodyId) { w.set_filter(pool, {.mask = 0}); },
        [](World& w, BodyId, BodyId raft) { w.set_filter(raft, {.mask = 0}); },
        [](World& w, BodyId pool, BodyId raft) { w.set_ignored(pool, raft, true); },
        [](World& w, BodyId pool, BodyId) {
            w.drive_to(pool, {0, -10.5F}, 0, 20);
        },
        [](World& w, BodyId, BodyId) { add_pool(w); },
        [](World& w, BodyId, BodyId) { add(w, {.type = BodyType::kinematic}, Circle{5}, {.field = still_water}); },
    };
    for (std::size_t i = 0; i < changes.size(); ++i) {
        World world = strict_world();
        const BodyId pool = add_pool(world);
        world.set_type(pool, BodyType::kinematic);
        const BodyId raft = add(world, {}, Box{4, 1}, {.density = 0.5F});
        run(world, 60);
        ASSERT_FALSE(world.is_awake(raft));
        changes[i](world, pool, raft);
        run(world, 300);
        EXPECT_GT(std::abs(world.position(raft).y), 0.1F) << "change " << i;
        EXPECT_TRUE(is_valid(world));
    }
}

}  // namespace
}  // namespace carom::test
