// The laws of contact have no body count in them. Each is tested here or in impacts_test.cpp, on islands of all sizes.
#include "support.hpp"

namespace carom::test {
namespace {

/// From 8 to 2,000, in pairs about 3% apart that lie on both sides of the powers of two.
std::vector<std::pair<int, int>> neighboring_sizes() {
    std::vector<std::pair<int, int>> sizes{{8, 9},     {31, 33},   {63, 65},     {126, 130},
                                           {252, 260}, {504, 520}, {1008, 1040}, {1940, 2000}};
    sizes.resize(static_cast<std::size_t>(repeats(8, 3)));
    return sizes;
}

/// `measure(bodies)` must stay under `most`, and change between neighbours by no more than `step` and a half again.
void expect_no_cliff(auto measure, float most, float step) {
    for (const auto& [fewer, more] : neighboring_sizes()) {
        const float below = measure(fewer);
        const float above = measure(more);
        EXPECT_LT(std::max(below, above), most) << fewer << " and " << more << " bodies";
        EXPECT_LE(std::abs(above - below), step + 0.5F * std::min(std::abs(below), std::abs(above)))
            << below << " with " << fewer << " bodies, " << above << " with " << more;
    }
}

World sleepless_world(WorldDef def = {}) {
    def.sleep = false;
    World world = strict_world(def);
    add_static(world, {0, -1}, Box{4000, 2});
    return world;
}

/// A wall two bricks high, and on it a block as heavy as 800 bricks. Returns the block, whose height should be 2.
BodyId add_loaded_wall(World& world, int bodies, float left = 0) {
    for (int i = 0; i + 1 < bodies; ++i) {
        add(world, {.position = {left + 0.5F * real(i), i % 2 == 0 ? 0.25F : 0.75F}}, Box{0.98F, 0.5F});
    }
    return add(world, {.position = {left + 1.5F, 2}}, Box{2, 2}, {.density = 100});
}

/// A light box under one a thousand times as heavy, which is returned.
BodyId add_top_heavy_stack(World& world, float x) {
    add(world, {.position = {x, 0.5F}});
    return add(world, {.position = {x, 1.5F}}, Box{1, 1}, {.density = 1000});
}

TEST(PileSizes, AWallHoldsABlock) {
    const auto sinking = [](int bodies) {
        World world = sleepless_world();
        const BodyId block = add_loaded_wall(world, bodies);
        run(world, 200);
        return 2 - world.position(block).y;
    };
    expect_no_cliff(sinking, 0.05F, 0.003F);
}

TEST(PileSizes, ColumnsStand) {
    const auto sinking = [](int bodies) {
        const int rows = std::min(bodies, 16);
        World world = sleepless_world();
        BodyId top;
        for (int i = 0; i < bodies; ++i) {
            const int column = i / rows;
            const int row = i % rows;
            const BodyId box =
                add(world, {.position = {real(column) + (row % 3 == 0 ? 0.005F : 0), real(row) + 0.5F}}, Box{0.98F, 1});
            top = i < rows ? box : top;
        }
        run(world, 200);
        return length(world.position(top) - Vec2{0, real(rows) - 0.5F});
    };
    expect_no_cliff(sinking, 0.05F, 0.005F);
}

TEST(PileSizes, ACradlePassesOnAllItsEnergy) {
    const auto energy_astray = [](int bodies) {
        World world = strict_world(weightless);
        const ShapeDef elastic{.friction = 0, .restitution = 1};
        BodyId last = add(world, {.position = {-0.52F, 0}, .velocity = {5, 0}}, Circle{0.5F}, elastic);
        const float energy = kinetic_energy(world, last);
        for (int i = 1; i < bodies; ++i) {
            last = add(world, {.position = {real(i), 0}}, Circle{0.5F}, elastic);
        }
        run(world, 20);
        return std::abs(kinetic_energy(world, last) / energy - 1);
    };
    expect_no_cliff(energy_astray, 0.001F, 0.001F);
}

TEST(PileSizes, ALandingPyramidStaysDown) {
    const auto rebound = [](int bodies) {
        int base = 1;
        while ((base + 1) * (base + 2) / 2 <= bodies) {
            ++base;
        }
        World world = sleepless_world();
        BodyId top;
        for (int row = 0; row < base; ++row) {
            for (int i = 0; i < base - row; ++i) {
                top = add(world, {.position = {real(i) + 0.5F * real(row), real(row) + 1.5F}});
            }
        }
        run(world, 28);  // A fall of 1 m takes 27 steps.
        float highest = 0;
        for (int step = 0; step < 70; ++step) {
            world.step(dt);
            highest = std::max(highest, world.position(top).y - (real(base) - 0.5F));
        }
        return highest;
    };
    expect_no_cliff(rebound, 0.15F, 0.08F);
}

TEST(SubstepBudget, LoadsSinkWithoutIt) {
    for (const int budget : {0, WorldDef{}.substep_budget}) {
        World world = sleepless_world({.substep_budget = budget});
        const BodyId block = add_loaded_wall(world, 30);
        run(world, 200);
        const Statistics statistics = world.statistics();
        EXPECT_EQ(2 - world.position(block).y < 0.02F, budget != 0);
        EXPECT_EQ(statistics.most_substeps > 4, budget != 0);
        EXPECT_EQ(statistics.substep_budget_spent, budget != 0 ? 30 * statistics.most_substeps : 0);
    }
}

TEST(SubstepBudget, IsNeverOverspentAndRunsOutGradually) {
    float last_sinking = 0;
    for (int budget = 700; budget > 160; budget -= budget / 8) {
        World world = sleepless_world({.substep_budget = budget});
        const std::array blocks{add_loaded_wall(world, 10), add_loaded_wall(world, 10, 20),
                                add_loaded_wall(world, 10, 40)};
        for (int step = 0; step < 150; ++step) {
            world.step(dt);
            ASSERT_LE(world.statistics().substep_budget_spent, budget);
        }
        const float sinking = 2 - world.position(blocks[0]).y;
        EXPECT_NEAR(2 - world.position(blocks[2]).y, sinking, 0.1F * sinking) << "equal islands get equal shares";
        // Sag goes with the inverse square of the substeps, whose steps are at most a quarter.
        EXPECT_TRUE(last_sinking == 0 || sinking < 1.8F * last_sinking) << budget;
        last_sinking = sinking;
    }
    EXPECT_GT(last_sinking, 0.03F);
}

TEST(SubstepBudget, ServesASmallIslandBesideOneThatWantsAllOfIt) {
    World world = sleepless_world({.substep_budget = 600});
    add_loaded_wall(world, 60);
    const BodyId heavy = add_top_heavy_stack(world, -10);
    run(world, 120);
    EXPECT_NEAR(world.position(heavy).y, 1.5, 0.015);
    EXPECT_GT(world.statistics().substep_budget_spent, 60 * 5);
}

TEST(SubstepBudget, IsGivenBackWhenTheLoadGoesAndCanBeChanged) {
    World world = sleepless_world();
    const BodyId heavy = add_top_heavy_stack(world, 0);
    run(world, 60);
    EXPECT_GT(world.statistics().substep_budget_spent, 20);
    WorldDef def = world.def();
    def.substep_budget = 20;
    world.set_def(def);
    run(world, 1);
    EXPECT_EQ(world.statistics().most_substeps, 10);
    world.destroy(heavy);
    run(world, 15);
    EXPECT_EQ(world.statistics().substep_budget_spent, 0);
    EXPECT_EQ(world.statistics().most_substeps, 4);
}

TEST(SubstepBudget, IsNotSpentOnACrushThatNoStiffnessWouldStop) {
    World world = sleepless_world();
    add(world, {.position = {0, 0.5F}});
    add(world, {.type = BodyType::kinematic, .position = {0, 1.5F}, .velocity = {0, -0.2F}});
    run(world, 60);
    EXPECT_EQ(world.statistics().substep_budget_spent, 0);
}

TEST(SubstepBudget, IsNotSpentOnACrushThatPassesThroughARowOfBodies) {
    World world = sleepless_world();
    for (int i = 0; i < 6; ++i) {
        add(world, {.position = {0, 0.5F + real(i)}, .fixed_rotation = true});
    }
    add(world, {.type = BodyType::kinematic, .position = {0, 6.5F}, .velocity = {0, -0.2F}});
    run(world, 60);
    EXPECT_LE(world.statistics().most_substeps, 8) << "its own weight needs no more";
}

// A ball is too wide for the jaws that it lies between, and a heavy crate stands against them. The crate's weight goes
// straight into the floor.
TEST(SubstepBudget, IsNotSpentOnASnagBecauseSomethingHeavyIsNear) {
    for (const float radius : {0.1F, 0.25F, 0.4F}) {
        for (const float crate_mass : {100.0F, 3000.0F}) {
            World world = sleepless_world();
            const float reach = 0.5F + 0.7F * radius;
            const BodyId left = add(world, {.position = {-reach, 0.5F}, .mass = 1});
            const BodyId right = add(world, {.position = {reach, 0.5F}, .mass = 1});
            world.create_joint(left, right, FixedJoint{.anchor = Vec2{0, 0.5F}});
            const BodyId ball = add(world, {.position = {0, 0.5F}, .mass = 0.1F}, Circle{radius});
            add(world, {.position = {reach + 0.999F, 0.5F}, .mass = crate_mass});
            run(world, 90);
            ASSERT_TRUE(within(world.position(ball), {0, 0.5F}, radius)) << "it is still caught";
            EXPECT_LE(world.statistics().most_substeps, 8) << radius << " m, " << crate_mass << " kg";
        }
    }
}

// Here too one mechanism presses a ball from both sides, but with a real load: its own, or one that lies on it.
TEST(SubstepBudget, HoldsABallUnderAHeavyHingedLid) {
    for (const float load : {30.0F, 300.0F}) {
        for (const bool is_own_weight : {true, false}) {
            World world = sleepless_world();
            const BodyId base = add(world, {.position = {0, 0.25F}, .mass = 50}, Box{4, 0.5F});
            const BodyId lid = add(world, {.position = {0, 1.25F}, .mass = is_own_weight ? load : 1}, Box{4, 0.5F});
            world.create_joint(base, lid, PinJoint{.anchor = Vec2{-2, 1.25F}});
            add(world, {.position = {1, 0.75F}, .fixed_rotation = true, .mass = 0.5F}, Circle{0.25F});
            if (!is_own_weight) {
                add(world, {.position = {1, 2}, .mass = load});
            }
            run(world, 180);
            EXPECT_NEAR(world.position(lid).y, 1.25, 0.02) << load << " kg, own: " << is_own_weight;
        }
    }
}

// The same balls in the same drum, which is still or turns.
TEST(SubstepBudget, IsSpentOnAPileAtRestAndNotOnOneThatIsTumbled) {
    const auto mean_substeps = [](float spin) {
        World world = strict_world({.sleep = false});
        const BodyId drum = world.create_body({.type = BodyType::kinematic, .angular_velocity = spin});
        for (int side = 0; side < 4; ++side) {
            const float angle = real(side) * pi / 2;
            world.add_shape(drum, Box{1, 11}, {.offset = 5 * direction(angle), .angle = angle});
        }
        for (int i = 0; i < 225; ++i) {
            const Vec2 place{0.55F * real(i % 15 - 7), 0.55F * real(i / 15 - 7)};
            add(world, {.position = place, .mass = i % 5 == 0 ? 8.0F : 1.0F}, Circle{0.25F + 0.005F * real(i % 3)});
        }
        run(world, 240);
        int sum = 0;
        for (int step = 0; step < 100; ++step) {
            world.step(dt);
            sum += world.statistics().most_substeps;
        }
        return real(sum) / 100;
    };
    const float extra_at_rest = mean_substeps(0) - 4;
    EXPECT_GE(extra_at_rest, 2);
    EXPECT_LT(mean_substeps(1) - 4, extra_at_rest / 2);
}

TEST(SubstepBudget, ARunnerOnAPileSoftensNothing) {
    for (const float speed : {0.0F, 2.0F, 8.0F}) {
        World world = sleepless_world();
        const BodyId block = add_loaded_wall(world, 150);
        const BodyId runner = add(world, {.position = {10, 2}, .fixed_rotation = true, .mass = 2}, Circle{0.5F});
        for (int step = 0; step < 200; ++step) {
            world.set_velocity(runner, {speed, world.velocity(runner).y});
            world.step(dt);
        }
        EXPECT_LT(2 - world.position(block).y, 0.02F) << speed;
    }
}

// Two contacts, each of which may give twelve times 5 mm.
TEST(SubstepBudget, HoldsLoadsThatSlidePastEachOtherAtAnySpeed) {
    for (const float speed : {1.0F, 3.0F, 10.0F}) {
        World world = sleepless_world();
        add(world, {.position = {0, 0.5F}, .mass = 1}, Box{100, 1});
        BodyId block;
        for (const float side : {-1.0F, 1.0F}) {
            const BodyDef def{
                .position = {side, 1.5F}, .velocity = {side * speed, 0}, .fixed_rotation = true, .mass = 2000};
            block = add(world, def, Box{1, 1}, {.friction = 0});
        }
        run(world, 180);
        EXPECT_NEAR(world.position(block).y, 1.5, 0.12) << speed;
    }
}

TEST(SubstepBudget, KeepsAheadOfALoadThatIsStillSettling) {
    World world = sleepless_world();
    const BodyId heavy = add_top_heavy_stack(world, 0);
    for (int step = 0; step < 120; ++step) {
        world.step(dt);
        ASSERT_NEAR(world.position(heavy).y, 1.5, 0.02) << "twice the tolerance, at step " << step;
    }
}

TEST(SubstepBudget, HoldsAPressWhoseForceGrowsAtAnyRate) {
    for (const float growth : {1.05F, 1.2F, 1.5F}) {
        for (const int boxes : {2, 4}) {
            World world = sleepless_world();
            BodyId top;
            for (int i = 0; i < boxes; ++i) {
                top = add(world, {.position = {0, 0.5F + real(i)}, .fixed_rotation = true});
            }
            float force = 10;
            for (int step = 0; step < 200; ++step) {
                force = std::min(growth * force, 1e4F);
                world.apply_force(top, {0, -force});
                world.step(dt);
                ASSERT_NEAR(world.position(top).y, real(boxes) - 0.5F, 0.01F * real(boxes))
                    << boxes << " boxes, growing by " << growth << ", at step " << step;
            }
        }
    }
}

TEST(SubstepBudget, IsSpentGraduallyOnALargeIsland) {
    World world = sleepless_world();
    add_loaded_wall(world, 300);
    for (int step = 1; step <= 30; ++step) {
        world.step(dt);
        ASSERT_LE(300 * (world.statistics().most_substeps - 4), 100 * step);
    }
    EXPECT_GT(world.statistics().most_substeps, 4);
}

TEST(SubstepBudget, ABeltUnderAPileSoftensNothing) {
    std::vector<float> heights;
    for (const float belt : {0.0F, 0.01F}) {
        World world = strict_world({.sleep = false});
        add_floor(world, {.surface_velocity = {belt, 0}});
        const BodyId block = add_loaded_wall(world, 60);
        run(world, 150);
        heights.push_back(world.position(block).y);
    }
    EXPECT_NEAR(heights[0], heights[1], 0.002);
}

TEST(RealRest, APostThatIsJustOffBalanceFalls) {
    for (int trial = 0; trial < 6; ++trial) {
        const float height = std::array{0.5F, 1.0F, 3.0F}.at(static_cast<std::size_t>(trial / 2));
        World world = strict_world();
        // A kinematic floor keeps it awake, until that sleeps itself.
        world.set_type(add_floor(world), trial % 2 == 0 ? BodyType::fixed : BodyType::kinematic);
        const float angle = -std::atan(0.1F) - degrees(0.3F);
        const Vec2 center = rotate(Rotation::from_angle(angle), {-height / 20, height / 2});
        const BodyId post = add(world, {.position = center, .angle = angle}, Box{height / 10, height});
        run(world, 600);
        EXPECT_NEAR(world.angle(post), -pi / 2, 0.01) << height;
        EXPECT_FALSE(world.is_awake(post));
    }
}

TEST(RealRest, ADiscRollsBackDownAGentleSlope) {
    for (const float slope : {degrees(0.1F), degrees(0.5F)}) {
        World world = strict_world({.gravity = 10 * direction(-pi / 2 - slope)});
        add_floor(world);
        const BodyId disc =
            add(world, {.position = {0, 0.5F}, .velocity = {0.1F, 0}, .angular_velocity = -0.2F}, Circle{0.5F});
        run(world, 900);
        EXPECT_NEAR(world.velocity(disc).x, 0.1F - 15 * 10 * std::sin(slope) * 2 / 3, 0.01);
    }
}

TEST(RealRest, ABodyThatIsDeepInsideAnotherStaysAwake) {
    for (const float slot : {0.9F, 0.3F}) {
        World world = strict_world({.gravity = {}});
        add_static(world, {-1 - slot / 2, 0}, Box{2, 9});
        add_static(world, {1 + slot / 2, 0}, Box{2, 9});
        const BodyId ball = add(world, {}, Circle{0.5F});
        run(world, 200);
        EXPECT_EQ(world.is_awake(ball), slot < 0.5F);
    }
}

}  // namespace
}  // namespace carom::test
