// Situations from games, in which users of other engines have reported faults.
// Pixels, with y down and a gravity of 1000. Tiles are 32 by 32, and the player is 24 by 48 and cannot turn.
#include "support.hpp"

#include <cmath>
#include <functional>
#include <map>

namespace carom::test {
namespace {

World pixel_world(float gravity = 1000) { return strict_world({.gravity = {0, gravity}, .units_per_meter = 32}); }

BodyId add_player(World& world, Vec2 position, Vec2 velocity = {}, const ShapeDef& shape = {}) {
    return add(world, {.position = position, .velocity = velocity, .fixed_rotation = true}, Box{24, 48}, shape);
}

/// Its top is at y = 0.
BodyId add_ground(World& world, const ShapeDef& shape = {}) { return add_static(world, {0, 16}, Box{4000, 32}, shape); }

void add_tiles(World& world, int tiles, Vec2 first, Vec2 pitch, const ShapeDef& shape) {
    for (int i = 0; i < tiles; ++i) {
        add_static(world, first + static_cast<float>(i) * pitch, Box{32, 32}, shape);
    }
}

void walk(World& world, BodyId player, int steps) {
    for (int i = 0; i < steps; ++i) {
        world.set_velocity(player, {200, world.velocity(player).y});
        world.step(dt);
    }
}

TEST(PixelGame, ASwordHasItsOwnMask) {
    World world = pixel_world(0);
    const BodyId player = add_player(world, {});
    const ShapeId sword = world.add_shape(player, Box{60, 6}, {.offset = {50, 0}, .filter = {.mask = 4}});
    const BodyId crate = add(world, {.position = {40, 10}}, Box{20, 20});
    const BodyId enemy = add(world, {.position = {70, -10}}, Box{20, 20}, {.filter = {.category = 4}});
    run(world, 1);
    ASSERT_EQ(world.contacts().size(), 1U);
    EXPECT_EQ(world.contacts(enemy).at(0).b.shape, sword);
    EXPECT_EQ(world.position(crate), (Vec2{40, 10}));
}

TEST(PixelGame, LootIsSolidToLootAndATriggerToThePlayer) {
    World world = pixel_world(0);
    const ShapeDef loot{.filter = {.category = 2, .mask = 2, .contact_test = 1}};
    const BodyId left = add(world, {.position = {100, 0}}, Circle{10}, loot);
    const BodyId right = add(world, {.position = {118, 0}}, Circle{10}, loot);
    const BodyId player = add_player(world, {}, {200, 0});
    EXPECT_EQ(story(run(world, 90)), "begin begin separate separate");
    EXPECT_EQ(world.velocity(player), (Vec2{200, 0}));
    EXPECT_GT(world.position(right).x - world.position(left).x, 19.8);
}

TEST(PixelGame, OneSideAskingForEventsIsEnoughUnlessBothMust) {
    for (const auto& [rule, begins] : {std::pair{ReportWhen::either, 1}, std::pair{ReportWhen::both, 0}}) {
        World world = strict_world({.gravity = {}, .units_per_meter = 32, .report_when = rule});
        const BodyId a = add_player(world, {}, {100, 0}, {.filter = {.category = 1, .contact_test = 2}});
        const BodyId b = add_player(world, {50, 0}, {}, {.filter = {.category = 2}});
        EXPECT_EQ(world.explain(a, b).events, begins == 1);
        EXPECT_EQ(count(run(world, 30), EventType::begin), begins);
    }
}

TEST(PixelGame, ASharedGroupOverridesTheMasks) {
    for (const auto& [filter, collides] : {std::pair{Filter{.mask = 0, .group = 3}, true},
                                           {Filter{.group = -3}, false},
                                           {Filter{}, true},
                                           {Filter{.mask = 0}, false}}) {
        World world = pixel_world(0);
        add(world, {}, Box{32, 32}, {.filter = filter});
        const BodyId b = add(world, {.position = {20, 0}}, Box{32, 32}, {.filter = filter});
        run(world, 60);
        EXPECT_EQ(world.position(b).x > 25, collides) << filter.group;
    }
}

TEST(PixelGame, JoiningTheFloorsNegativeGroupDropsARestingBox) {
    World world = pixel_world();
    add_ground(world, {.filter = {.group = -1, .contact_test = 1}});
    const BodyId box = add(world, {.position = {0, -16}}, Box{32, 32}, {.filter = {.group = 1}});
    run(world, 120);
    world.set_filter(box, {.group = -1});
    EXPECT_EQ(story(run(world, 30)), "separate");
    EXPECT_NEAR(world.position(box).y, -16 + 125, 2);
}

TEST(PixelGame, SleepingInASensorIsSilentUntilRemoval) {
    World world = pixel_world(0);
    add_static(world, {}, Box{100, 100}, {.filter = reports_all, .sensor = true});
    const BodyId ball = add(world, {}, Circle{10});
    EXPECT_EQ(story(run(world, 180)), "begin");
    EXPECT_FALSE(world.is_awake(ball));
    world.destroy(ball);
    EXPECT_EQ(story(run(world, 60)), "separate");
}

TEST(PixelGame, HoweverAZoneGoesOneSeparateNamesBothShapes) {
    using Change = std::function<void(World&, BodyId, BodyId)>;
    const std::vector<Change> changes{
        [](World& world, BodyId zone, BodyId) { world.destroy(zone); },
        [](World& world, BodyId zone, BodyId) { world.destroy(shape_of(world, zone)); },
        [](World& world, BodyId zone, BodyId) { world.set_enabled(zone, false); },
        [](World& world, BodyId zone, BodyId) { world.set_filter(zone, {}); },
        [](World& world, BodyId, BodyId player) { world.set_type(player, BodyType::fixed); },
        [](World& world, BodyId zone, BodyId player) {
            world.create_joint(zone, player, MotorJoint{}, {.collide = false});
        }};
    for (const Change& change : changes) {
        World world = pixel_world(0);
        const BodyId zone = add_static(world, {}, Box{100, 100}, {.filter = reports_all, .sensor = true});
        const BodyId player = add_player(world, {});
        const std::vector shapes{shape_of(world, zone), shape_of(world, player)};
        run(world, 60);
        change(world, zone, player);
        const std::vector<Event> events = run(world, 60);
        ASSERT_EQ(story(events), "separate");
        const std::vector named{events[0].contact.a.shape, events[0].contact.b.shape};
        EXPECT_TRUE(std::is_permutation(named.begin(), named.end(), shapes.begin()));
    }
}

TEST(PixelGame, AZoneThatChangesTypeKeepsItsContact) {
    World world = pixel_world(0);
    const BodyId zone = add_static(world, {}, Box{100, 100}, {.filter = reports_all, .sensor = true});
    add_player(world, {});
    run(world, 60);
    world.set_type(zone, BodyType::kinematic);
    EXPECT_EQ(story(run(world, 60)), "");
    EXPECT_EQ(world.contacts(zone).size(), 1U);
}

TEST(PixelGame, FastBulletsTripANarrowSensor) {
    for (int offset = 0; offset < 50; ++offset) {
        World world = pixel_world(0);
        add_static(world, {300, 0}, Box{16, 100}, {.filter = reports_all, .sensor = true});
        add(world, {.position = {static_cast<float>(offset), 0}, .velocity = {3000, 0}}, Circle{2});
        EXPECT_EQ(story(run(world, 12)), "begin separate") << offset;
    }
}

TEST(PixelGame, TwoPlayersCannotBothTakeOneCoin) {
    World world = pixel_world(0);
    const BodyId coin = add_static(world, {}, Circle{8}, {.sensor = true});
    add_player(world, {-50, 0}, {100, 0}, {.filter = {.group = -1}});
    add_player(world, {50, 0}, {-100, 0}, {.filter = {.group = -1}});
    int separates = 0;
    std::vector<BodyId> sparks;
    world.listen(scope::Body{coin}, {.begin =
                                         [&](const Contact&) {
                                             EXPECT_TRUE(world.destroy(coin));
                                             EXPECT_FALSE(world.destroy(coin));
                                             sparks.push_back(add(world, {.position = {0, -99}}, Circle{1}));
                                             return true;
                                         },
                                     .separate = [&](const Contact&) { ++separates; }});
    EXPECT_EQ(story(run(world, 40)), "begin separate");
    EXPECT_EQ(separates, 1);
    ASSERT_EQ(sparks.size(), 1U);
    EXPECT_TRUE(world.exists(sparks[0]));
}

TEST(PixelGame, AWalkingPlayerIsAlwaysOnTheGround) {
    World world = pixel_world();
    add_tiles(world, 22, {0, 16}, {32, 0}, {});
    const BodyId player = add_player(world, {0, -24}, {}, {.filter = reports_all});
    std::map<std::pair<ShapeId, ShapeId>, bool> touching;
    for (int i = 0; i < 192; ++i) {
        walk(world, player, 1);
        for (const Event& event : world.events()) {
            const bool begins = event.type == EventType::begin;
            EXPECT_NE(std::exchange(touching[std::minmax(event.contact.a.shape, event.contact.b.shape)], begins),
                      begins);
        }
        const std::vector<Contact> contacts = world.contacts(player);
        ASSERT_TRUE(
            std::any_of(contacts.begin(), contacts.end(), [](auto& c) { return c.solid && c.normal.y > 0.99F; }))
            << "step " << i;
    }
    EXPECT_GE(touching.size(), 20U);
}

TEST(PixelGame, ASleeperFallsWhenItsFloorIsRemoved) {
    World world = pixel_world();
    const BodyId ground = add_ground(world);
    const BodyId box = add(world, {.position = {0, -16}}, Box{32, 32});
    run(world, 240);
    ASSERT_FALSE(world.is_awake(box));
    world.destroy(ground);
    run(world, 60);
    EXPECT_NEAR(world.position(box).y, -16 + 500, 3);
}

TEST(PixelGame, ALiftRaisesASleepingPlayer) {
    World world = pixel_world();
    const BodyId lift = add(world, {.type = BodyType::kinematic, .position = {0, 8}}, Box{128, 16});
    const BodyId player = add_player(world, {0, -24});
    run(world, 120);
    ASSERT_FALSE(world.is_awake(player));
    world.set_velocity(lift, {0, -60});
    run(world, 120);
    EXPECT_NEAR(world.position(player).y, -24 - 120, 0.5);
}

TEST(PixelGame, BulletsStopAtAThinWall) {
    for (const float speed : {600.0F, 1800.0F}) {
        for (int offset = 0; offset < 50; ++offset) {
            World world = pixel_world(0);
            add_static(world, {200, 0}, Box{8, 100});
            const Vec2 start{speed * dt * static_cast<float>(offset) / 50, 0};
            const BodyId bullet = add(world, {.position = start, .velocity = {speed, 0}}, Circle{2});
            run(world, 30);
            EXPECT_NEAR(world.position(bullet).x, 194, 0.5) << speed << ", " << offset;
        }
    }
}

TEST(PixelGame, ThePlayerCrossesTilesAsOneSlab) {
    const ShapeDef rough{.friction = 0.3F};
    for (int offset = 0; offset < 10; ++offset) {
        const Vec2 start{3.2F * static_cast<float>(offset), -24};
        World world = pixel_world();
        add_tiles(world, 70, {0, 16}, {32, 0}, rough);
        const BodyId player = add_player(world, start, {}, rough);
        walk(world, player, 240);
        // Friction takes 5 from the speed in the course of each step.
        EXPECT_TRUE(within(world.position(player), start + Vec2{790, 0}, 4)) << offset;
    }
}

TEST(PixelGame, ThePlayerSlidesDownAWallOfTiles) {
    for (int offset = 0; offset < 20; ++offset) {
        const Vec2 start{-28, 1.6F * static_cast<float>(offset)};
        World world = pixel_world();
        add_tiles(world, 24, {0, -32}, {0, 32}, {.friction = 0});
        const BodyId player = add_player(world, start);
        walk(world, player, 60);
        EXPECT_TRUE(within(world.position(player), start + Vec2{0, 500}, 3)) << offset;
    }
}

TEST(PixelGame, AnElasticBallKeepsItsHeightForHalfAMinute) {
    World world = pixel_world();
    add_ground(world);
    const BodyId ball = add(world, {.position = {0, -210}}, Circle{10}, {.friction = 0, .restitution = 1});
    run(world, 1800);
    float highest = 0;
    for (int i = 0; i < 80; ++i) {
        world.step(dt);
        highest = std::max(highest, -10 - world.position(ball).y);
    }
    EXPECT_NEAR(highest, 200, 4);
}

float slide_on_a_slope(float slope, int steps) {
    World world = strict_world({.gravity = {0, 1000}, .units_per_meter = 32, .sleep = false});
    const Vec2 start = -32 * perpendicular(direction(slope));
    add(world, {.type = BodyType::fixed, .angle = slope}, Box{2000, 32}, {.friction = 0.7F});
    const BodyId box = add(world, {.position = start, .angle = slope}, Box{32, 32}, {.friction = 0.7F});
    run(world, steps);
    return dot(world.position(box) - start, direction(slope));
}

TEST(PixelGame, ABoxDoesNotCreepDownASlope) {
    EXPECT_NEAR(slide_on_a_slope(degrees(10), 3600), 0, 0.1);
    EXPECT_NEAR(slide_on_a_slope(degrees(34), 120), 0, 0.5);
    EXPECT_GT(slide_on_a_slope(degrees(36), 120), 35);
}

TEST(PixelGame, ThePlayerJumpsUpThroughAOneWayPlatform) {
    World world = pixel_world();
    add_ground(world);
    add_static(world, {0, -80}, Box{128, 8}, {.filter = reports_all, .one_way = Vec2{0, -1}});
    const BodyId player = add_player(world, {0, -24}, {0, -480});
    for (const Event& event : run(world, 29)) {
        EXPECT_FALSE(event.contact.solid);
    }
    EXPECT_NEAR(world.position(player).y, -24 - 115, 2);
    run(world, 60);
    EXPECT_NEAR(world.position(player).y, -24 - 84, 0.5);
}

TEST(PixelGame, AOneWayPlatformDoesNotBlockFromTheSide) {
    World world = pixel_world(0);
    add_static(world, {}, Box{128, 8}, {.one_way = Vec2{0, -1}});
    const BodyId box = add(world, {.position = {-150, 0}, .velocity = {500, 0}}, Box{32, 32});
    run(world, 40);
    EXPECT_EQ(world.velocity(box), (Vec2{500, 0}));
}

TEST(PixelGame, AMovingPlatformCarriesThePlayer) {
    World world = pixel_world();
    add(world, {.type = BodyType::kinematic, .position = {0, 8}, .velocity = {60, 0}}, Box{128, 16}, {.friction = 1});
    const BodyId player = add_player(world, {0, -24}, {}, {.friction = 1});
    run(world, 120);
    EXPECT_NEAR(world.position(player).x, 118.2, 1);
}

TEST(PixelGame, AStaticBeltBringsABoxUpToSpeed) {
    World world = pixel_world();
    const BodyId belt = add_ground(world, {.friction = 0.5F, .surface_velocity = {100, 0}});
    const BodyId box = add(world, {.position = {0, -16}}, Box{32, 32}, {.friction = 0.5F});
    run(world, 6);
    EXPECT_NEAR(world.velocity(box).x, 50, 2);
    run(world, 7);
    EXPECT_NEAR(world.velocity(box).x, 100, 1);
    run(world, 300);
    EXPECT_NEAR(world.velocity(box).x, 100, 0.1);
    EXPECT_EQ(world.position(belt).x, 0);
}

TEST(PixelGame, ARopeLetsABallFallAndThenHoldsIt) {
    World world = pixel_world();
    const BodyId ball = add(world, {.position = {0, 100}}, Circle{10});
    const JointId rope = world.create_joint({}, ball, LimitJoint{.max = 200});
    run(world, 26);
    EXPECT_NEAR(world.velocity(ball).y, 26 * dt * 1000, 0.01);
    for (int i = 0; i < 60; ++i) {
        world.step(dt);
        EXPECT_LE(world.reaction(rope).force.y, 0);
    }
    EXPECT_NEAR(world.position(ball).y, 200, 0.3);
}

TEST(PixelGame, ABallRestsInsideAConcaveCup) {
    World world = pixel_world();
    add_ground(world);
    const Polygon outline{{{-50, -100}, {-30, -100}, {-30, -20}, {30, -20}, {30, -100}, {50, -100}, {50, 0}, {-50, 0}}};
    const BodyId cup = add(world, {}, outline);
    const BodyId ball = add(world, {.position = {0, -150}}, Circle{10});
    run(world, 120);
    EXPECT_NEAR(world.mass_properties(cup).mass, 5200, 0.1);
    EXPECT_TRUE(within(world.position(ball), {0, -30}, 0.5F));
}

}  // namespace
}  // namespace carom::test
