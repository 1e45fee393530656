// A shape whose geometry or offset changes while it touches others, once or in every step.
#include "terrain.hpp"

namespace carom::test {
namespace {

TEST(Reshaping, AStackOfBoxesThatWidenKeepsItsHeight) {
    Dice dice(1);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world();
        add_floor(world);
        std::vector<BodyId> boxes(static_cast<std::size_t>(2 + dice.below(9)));
        const float size = dice.between(0.3F, 1.5F);
        float top = 0;
        for (BodyId& box : boxes) {
            box = add(world, {.position = {0, top + size / 2}, .mass = dice.between(1, 10)}, Box{size, size});
            top += size;
        }
        const float widening = dice.between(0.01F, 0.5F);
        for (int step = 0; step < 120; ++step) {
            for (const BodyId box : boxes) {
                world.set_geometry(shape_of(world, box), Box{size + widening * dt * real(step), size});
            }
            world.step(dt);
        }
        EXPECT_NEAR(world.position(boxes.back()).y, top - size / 2, 0.025) << "trial " << trial;
        EXPECT_TRUE(is_valid(world));
    }
}

TEST(Reshaping, ABoxStaysOnASlopeThatGrowsOrShiftsAlongItself) {
    Dice dice(2);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world();
        const float angle = dice.between(0.2F, 0.6F);
        const Vec2 up = perpendicular(direction(angle));
        const BodyId ramp =
            add(world, {.type = BodyType::fixed, .position = -up, .angle = angle}, Box{20, 2}, {.friction = 1});
        const float height = dice.between(0.1F, 0.6F);
        const BodyId box = add(world, {.position = height / 2 * up, .angle = angle}, Box{1, height}, {.friction = 1});
        run(world, 20);
        const Vec2 start = world.position(box);
        for (int step = 0; step < 300; ++step) {
            const float change = dt * real(step);
            trial % 2 == 0 ? world.set_geometry(shape_of(world, ramp), Box{20 + change, 2})
                           : world.set_def(shape_of(world, ramp), {.offset = {change, 0}, .friction = 1});
            world.step(dt);
        }
        EXPECT_TRUE(within(world.position(box), start, 0.002F)) << "trial " << trial;
    }
}

TEST(Reshaping, SleepersFollowTheGroundUpAndDown) {
    Dice dice(3);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world();
        const BodyId pillar = add_static(world, {0, 0}, Box{1, 2});
        const BodyId box = add(world, {.position = {0, 1.5F}, .awake = dice.one_in(2)});
        run(world, 60);
        ASSERT_FALSE(world.is_awake(box));
        const float top = 1 + (trial % 2 == 0 ? dice.between(0.05F, 0.3F) : -dice.between(0.05F, 0.9F));
        world.set_geometry(shape_of(world, pillar), Box{1, 2 * top});
        run(world, 120);
        EXPECT_NEAR(world.position(box).y, top + 0.5F, 0.01) << "trial " << trial;
    }
}

TEST(Reshaping, AStaticShapeThatGrowsPushesASleeperThatItDidNotTouch) {
    Dice dice(4);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world();
        add_floor(world);
        const float gap = trial % 2 == 0 ? dice.between(0.02F, 0.1F) : dice.between(0.1F, 3);
        const BodyId wall = add_static(world, {0, 1}, Box{2, 2});
        const BodyId box = add(world, {.position = {1.5F + gap, 0.5F}});
        run(world, 60);
        ASSERT_FALSE(world.is_awake(box));
        const float face = 1 + gap + 0.1F;
        world.set_geometry(shape_of(world, wall), Box{2 * face, 2});
        run(world, 120);
        EXPECT_GT(world.position(box).x, face + 0.49F) << "trial " << trial;
    }
}

TEST(Reshaping, AChainThatTurnsItsSolidSideAwayDropsItsLoad) {
    for (const Side before : {Side::both, Side::left}) {
        for (const Side after : {Side::both, Side::left, Side::right}) {
            World world = strict_world();
            const BodyId road = add_static(world, {}, Chain{.points = {{-5, 0}, {5, 0}}, .solid_side = before});
            const BodyId box = add(world, {.position = {0, 0.5F}});
            run(world, 60);
            world.set_geometry(shape_of(world, road), Chain{.points = {{-5, 0}, {5, 0}}, .solid_side = after});
            run(world, 60);
            EXPECT_EQ(world.position(box).y < -4, after == Side::right);
            EXPECT_TRUE(is_valid(world));
        }
    }
}

TEST(Reshaping, WhatStaysOfASpinningBodyKeepsItsVelocity) {
    Dice dice(21);
    for (int trial = 0; trial < 30; ++trial) {
        World world = strict_world(weightless);
        const BodyId body = add(world, {.velocity = dice.vector(5), .angular_velocity = dice.between(-10, 10)});
        const ShapeId wing = world.add_shape(body, random_convex(dice, 2), {.offset = dice.vector(3)});
        run(world, 1 + dice.below(20));
        const Vec2 before = world.velocity_at(body, world.position(body));
        if (trial % 3 == 0) {
            world.destroy(wing);
        } else if (trial % 3 == 1) {
            world.set_geometry(wing, random_convex(dice, 1));
        } else {
            world.add_shape(body, random_convex(dice, 2), {.offset = dice.vector(3)});
        }
        EXPECT_TRUE(within(world.velocity_at(body, world.position(body)), before, 1e-3F)) << trial;
    }
}

TEST(Reshaping, ABladeThatIsLetGoFliesOffAtATangent) {
    Dice dice(22);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world(weightless);
        const Vec2 middle = dice.vector(3);
        const float spin = dice.between(-10, 10);
        const BodyId blade =
            add(world, {.type = BodyType::kinematic, .angular_velocity = spin}, Box{2, 0.2F}, {.offset = middle});
        run(world, 1 + dice.below(20));
        world.set_type(blade, BodyType::dynamic);
        const Vec2 tangent = spin * perpendicular(to_world(world.transform(blade), middle));
        EXPECT_TRUE(within(world.velocity(blade), tangent, 1e-3F)) << trial;
    }
}

TEST(Reshaping, ABodyThatIsBeingBuiltKeepsTheVelocityOfItsDef) {
    World world = strict_world(weightless);
    const BodyId body = add(world, {.velocity = {1, 2}, .angular_velocity = 5}, Box{1, 1}, {.offset = {3, 0}});
    EXPECT_EQ(world.velocity(body), (Vec2{1, 2}));
}

TEST(Reshaping, ADefWithANewTypeGivesItsOwnVelocity) {
    World world = strict_world(weightless);
    const BodyId body = add(world, {.angular_velocity = 5}, Box{1, 1}, {.offset = {2, 0}});
    for (const BodyType type : {BodyType::kinematic, BodyType::dynamic}) {
        world.step(dt);
        BodyDef def = world.def(body);
        def.type = type;
        world.set_def(body, def);
        EXPECT_EQ(world.def(body), def);
    }
}

}  // namespace
}  // namespace carom::test
