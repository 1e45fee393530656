// Sensors on bodies that have solid shapes too: a foot, a sword, a field of view.
#include "random_game.hpp"

namespace carom::test::random_game {
namespace {

// From a hair to the size of a room.
void add_random_sensor(World& world, Dice& dice, BodyId body) {
    const float size = 0.01F * std::pow(1000.0F, dice.between(0, 1));
    const Geometry geometry = dice.one_in(4) ? Segment{{}, dice.vector(size)} : random_convex(dice, size);
    const Filter filter = dice.one_in(2) ? reports_all : Filter{};
    world.add_shape(body, geometry, {.offset = dice.vector(size), .filter = filter, .sensor = true});
}

void add_small_bouncy_balls(World& world, Dice& dice) {
    const Vec2 place = somewhere(dice);
    add(world, {.position = place, .velocity = {dice.between(2, 20), 0}}, Circle{0.03F}, {.restitution = 0.9F});
    add(world, {.position = place + Vec2{0.5F, dice.between(-0.05F, 0.05F)}}, Circle{0.03F}, {.restitution = 0.9F});
}

World random_level(std::uint64_t seed) {
    Dice dice(seed);
    World world = new_world({.sweep_distance = seed % 4 == 0 ? 0.03F : unlimited});
    add_level(world, dice);
    add_small_bouncy_balls(world, dice);
    for (const Builder builder : builders) {
        for (int left = dice.below(3); left > 0; --left) {
            builder(world, dice);
        }
    }
    return world;
}

TEST(CarriedSensors, ChangeNoMotion) {
    for (std::uint64_t seed = 1; seed <= repeats(100, 6); ++seed) {
        World bare = random_level(seed);
        World watchful = random_level(seed);
        Dice dice(~seed);
        for (const BodyId body : watchful.bodies()) {
            const bool is_solid = !watchful.def(shape_of(watchful, body)).sensor;
            while (is_solid && dice.one_in(2)) {
                add_random_sensor(watchful, dice, body);
            }
        }
        for (int step = 0; step < 180; ++step) {
            bare.step(dt);
            watchful.step(dt);
            const std::optional<Difference> difference = first_difference(bare, watchful);
            ASSERT_FALSE(difference) << "world " << seed << ", step " << step << ": " << difference->message;
        }
        EXPECT_TRUE(is_valid(watchful));
    }
}

// The hilt is too slow to be swept, but in one step the blade goes many times its own width.
TEST(CarriedSensors, ABladeOnASlowBodyCutsAllThatItPasses) {
    for (std::uint64_t seed = 1; seed <= repeats(400, 40); ++seed) {
        Dice dice(seed);
        World world = strict_world(weightless);
        const float blade = dice.between(3, 10);
        const float spin = dice.between(4, 12);
        const BodyDef hilt{.type = dice.one_in(2) ? BodyType::dynamic : BodyType::kinematic,
                           .angular_velocity = spin,
                           .bullet = dice.one_in(3)};
        const BodyId sword = add(world, hilt, dice.one_in(2) ? Geometry(Circle{0.5F}) : Box{1, 1});
        world.add_shape(sword, Box{blade, 0.02F}, {.offset = {blade / 2, 0}, .filter = reports_all, .sensor = true});
        const Vec2 place = dice.between(0.6F, 0.95F) * blade * direction(dice.between(0.5F, 2.5F));
        add(world, {.type = static_cast<BodyType>(dice.below(3)), .position = place}, Circle{0.02F});

        EXPECT_EQ(story(run(world, static_cast<int>(4 / (spin * dt)))), "begin separate") << "seed " << seed;
    }
}

// A ball's own outline does not change as it turns, but that of its sensor does.
TEST(CarriedSensors, AShotMeetsTheBladeOfATurningBallWhereItIsThen) {
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        Dice dice(seed);
        World world = strict_world(weightless);
        const float turn = dice.between(0.4F, 0.8F);
        const BodyId ball = add(world, {.angular_velocity = turn / dt}, Circle{0.5F});
        world.add_shape(ball, Box{1, 1}, {.offset = {10, 0}, .filter = reports_all, .sensor = true});
        const float when = dice.between(0.3F, 0.5F);
        const bool is_on_time = dice.one_in(2);
        const Vec2 outwards = direction(is_on_time ? when * turn : turn);
        const float way = 20;
        const BodyDef shot{.position = (10 + when * way) * outwards, .velocity = -(way / dt) * outwards};
        add(world, shot, Circle{0.05F}, {.filter = {.category = 2, .mask = 0}});

        EXPECT_EQ(story(run(world, 1)), is_on_time ? "begin" : "") << "seed " << seed;
    }
}

}  // namespace
}  // namespace carom::test::random_game
