#include "random_worlds.hpp"

#include <cmath>

namespace carom::test {
namespace {

constexpr Explosion far_reaching{.radius = 1e6F, .impulse = 2};

Vec2 momentum_of(const World& world, BodyId body) { return world.mass_properties(body).mass * world.velocity(body); }

TEST(Explosions, PushByTheWidthThatAShapeShows) {
    Dice dice(1);
    for (int trial = 0; trial < 20; ++trial) {
        const float bearing = dice.between(-3, 3);
        const float turn = dice.between(-3, 3);
        const Box box{dice.between(0.2F, 2), dice.between(0.2F, 2)};
        World world = strict_world(weightless);
        const BodyId crate = add(world, {.position = 500 * direction(bearing), .angle = bearing + turn}, box);
        const BodyId ball = add(world, {.position = -3 * direction(bearing)}, Circle{box.width}, {.density = 7});
        world.explode(far_reaching);
        const float shown = box.width * std::abs(std::sin(turn)) + box.height * std::abs(std::cos(turn));
        EXPECT_TRUE(within(momentum_of(world, crate), 2 * shown * direction(bearing), 0.02F));
        EXPECT_TRUE(within(momentum_of(world, ball), -4 * box.width * direction(bearing), 1e-3F));
        EXPECT_NEAR(world.angular_velocity(ball), 0, 1e-4);
    }
}

TEST(Explosions, UnderOneEndOfAPlankFlipIt) {
    World world = strict_world();
    add_floor(world);
    const BodyId plank = add(world, {.position = {2, 0.1F}, .awake = false}, Box{4, 0.2F});
    world.explode({.position = {0.001F, 0}, .radius = 4, .impulse = 3});
    // The load is a triangle, whose centroid is a sixth of the length from the middle.
    EXPECT_TRUE(within(momentum_of(world, plank), {0, 6}, 0.02F));
    EXPECT_NEAR(world.angular_velocity(plank) * world.mass_properties(plank).inertia, -6 * 4.0F / 6, 0.02);
    EXPECT_TRUE(world.is_awake(plank));
}

TEST(Explosions, AWallShieldsJustWhatIsBehindIt) {
    World world = strict_world(weightless);
    add_static(world, {2, -5}, Box{0.1F, 10});
    const BodyId door = add(world, {.position = {5, 0}}, Box{0.1F, 2});
    const BodyId hidden = add(world, {.position = {4, -4}, .awake = false});
    world.explode(far_reaching);
    EXPECT_TRUE(within(momentum_of(world, door), {2, 0}, 0.01F));
    EXPECT_NEAR(world.angular_velocity(door) * world.mass_properties(door).inertia, -1, 0.01);
    EXPECT_EQ(world.velocity(hidden), Vec2{});
}

TEST(Explosions, OnlySolidStaticShapesShield) {
    const auto gets_through = [](BodyType type, const ShapeDef& wall, Categories shields = all_categories) {
        World world = strict_world(weightless);
        add(world, {.type = type, .position = {2, 0}}, Segment{{0, -5}, {0, 5}}, wall);
        const BodyId crate = add(world, {.position = {5, 0}});
        world.explode({.radius = 10, .impulse = 1, .shields = shields});
        return world.velocity(crate).x > 0;
    };
    EXPECT_FALSE(gets_through(BodyType::fixed, {}));
    EXPECT_FALSE(gets_through(BodyType::fixed, {.one_way = Vec2{-1, 0}}));
    EXPECT_TRUE(gets_through(BodyType::fixed, {.one_way = Vec2{1, 0}}));
    EXPECT_TRUE(gets_through(BodyType::fixed, {.sensor = true}));
    EXPECT_TRUE(gets_through(BodyType::fixed, {}, 2));
    EXPECT_TRUE(gets_through(BodyType::kinematic, {}));
    EXPECT_TRUE(gets_through(BodyType::dynamic, {}));
}

TEST(Explosions, OnTheFloorReachAllThatStandsOnIt) {
    World world = strict_world();
    add_floor(world);
    const BodyId crate = add(world, {.position = {3, 0.5F}});
    run(world, 60);
    world.explode(far_reaching);
    EXPECT_TRUE(within(momentum_of(world, crate), {2, 0}, 0.02F));
}

// A crate lies a little way into the floor, below the top of the tile before it.
TEST(Explosions, OnTilesAreNotShieldedByTheSeams) {
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        Dice dice(seed);
        World world = strict_world();
        const float tile = dice.between(0.2F, 1);
        for (int i = -5; i < 40; ++i) {
            add_static(world, {tile * real(i), -tile / 2}, Box{tile, tile});
        }
        const float size = dice.between(0.05F, 0.5F);
        const BodyId crate = add(world, {.position = {dice.between(2, 6), size / 2 - 0.004F}}, Box{size, size});
        world.explode(far_reaching);
        EXPECT_TRUE(within(momentum_of(world, crate), {2 * size, 0}, 0.01F * size)) << "seed " << seed;
    }
}

TEST(Explosions, PullIfNegativeAndObeyTheirMask) {
    World world = strict_world(weightless);
    const BodyId pulled = add(world, {.position = {0, 3}}, Box{1, 1}, {.filter = {.category = 2}});
    const BodyId spared = add(world, {.position = {3, 0}});
    world.explode({.radius = 1e6F, .impulse = -2, .mask = 2});
    EXPECT_TRUE(within(world.velocity(pulled), {0, -2}, 1e-3F));
    EXPECT_EQ(world.velocity(spared), Vec2{});
}

TEST(Explosions, InsideAShapePushItAwayAndAtItsCentreDoNot) {
    World world = strict_world(weightless);
    const BodyId around = add(world, {.position = {0.2F, 0}});
    const BodyId centered = add(world, {}, Circle{1});
    world.explode(far_reaching);
    EXPECT_TRUE(within(world.velocity(around), {2, 0}, 1e-3F));
    EXPECT_EQ(world.velocity(centered), Vec2{});
}

TEST(Explosions, TheGreatestLeaveAWorldThatCanBeSaved) {
    World world = strict_world(weightless);
    add(world, {.position = {1, 0.2F}, .mass = 1e-15F});
    world.explode({.radius = 5, .impulse = 3e38F});
    Snapshot snapshot;
    world.snapshot(snapshot);
    EXPECT_TRUE(is_valid(world) && Snapshot::decode(snapshot.encode()));
}

}  // namespace
}  // namespace carom::test
