// Pins put a mechanism's mass behind each of its bodies, so their contacts are stiffer. Piles of them must still rest.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

float worst_overlap(const World& world) {
    float worst = 0;
    for (const Contact& contact : world.contacts()) {
        worst = std::max(worst, -contact.gap);
    }
    return worst;
}

bool falls_asleep(World& world, int steps) {
    for (int i = 0; i < steps && (i == 0 || world.statistics().awake_bodies != 0); ++i) {
        world.step(dt);
    }
    return world.statistics().awake_bodies == 0;
}

/// How far a crate sinks into the middle one of a row of planks, with no extra substeps.
float crate_overlap(float size, int planks, float load, bool pinned) {
    World world = strict_world({.sleep = false, .substep_budget = 0});
    add_floor(world);
    BodyId last{};
    for (int i = -planks / 2; i <= planks / 2; ++i) {
        const BodyId plank = add(world, {.position = {1.1F * size * real(i), size / 2}, .mass = 1}, Box{size, size});
        if (pinned && last) {
            world.create_joint(last, plank, PinJoint{.anchor = Vec2{1.1F * size * (real(i) - 0.5F), size / 2}});
        }
        last = plank;
    }
    const BodyId crate = add(world, {.position = {0, 1.4F * size}, .mass = load}, Box{0.8F * size, 0.8F * size});
    run(world, 240);
    return -world.contacts(crate).at(0).gap;
}

TEST(JointedPiles, ACrateSinksLessIntoAPinnedPlankThanIntoALooseOne) {
    for (int seed = 0; seed < repeats(20, 3); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        const float size = dice.between(0.4F, 2);
        const int planks = 9 + 2 * dice.below(10);
        const float load = dice.between(40, 100);
        const float loose = crate_overlap(size, planks, load, false);
        EXPECT_LT(crate_overlap(size, planks, load, true), 0.6F * loose) << "seed " << seed;
    }
}

TEST(JointedPiles, APyramidOfJoinedPairsSleepsWhateverJoinsThem) {
    for (int seed = 0; seed < repeats(12, 2); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world();
        add_floor(world);
        const int rows = 10 + dice.below(repeats(36, 4));
        for (int row = 0; row < rows; ++row) {
            BodyId left{};
            for (int i = 0; i < rows - row; ++i) {
                const Vec2 place{real(i) + real(row) / 2, real(row) + 0.5F};
                const BodyId brick = add(world, {.position = place});
                if (i % 2 == 1 && seed % 2 == 0) {
                    world.create_joint(left, brick, SpringJoint{.stiffness = 0.01F});
                } else if (i % 2 == 1) {
                    world.create_joint(left, brick, PinJoint{.anchor = place - Vec2{0.5F, 0}}, {.collide = false});
                }
                left = brick;
            }
        }
        add(world, {.position = {real(rows - 1) / 2, real(rows) + 0.5F}, .mass = dice.between(1, 40)});
        EXPECT_TRUE(falls_asleep(world, 600)) << "seed " << seed;
        EXPECT_LT(worst_overlap(world), 0.01) << "seed " << seed;
    }
}

TEST(JointedPiles, AChainThatIsCoiledInAPitCarriesALoad) {
    for (int seed = 0; seed < repeats(8, 1); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world();
        add_floor(world);
        const int across = 6 + dice.below(6);
        const float width = 0.3F * real(across + 1);
        add_static(world, {-1, 20}, Box{2, 40});
        add_static(world, {width + 1, 20}, Box{2, 40});
        const auto place = [&](int link) {
            const int row = link / across;
            const int column = row % 2 == 0 ? link % across : across - 1 - link % across;
            return Vec2{0.3F * real(column + 1), 0.2F + 0.3F * real(row)};
        };
        const int links = 40 + dice.below(repeats(160, 10));
        BodyId last = add(world, {.position = place(0)}, Circle{0.14F});
        for (int i = 1; i < links; ++i) {
            const BodyId link = add(world, {.position = place(i)}, Circle{0.14F});
            world.create_joint(last, link, PinJoint{.anchor = (place(i - 1) + place(i)) / 2}, {.collide = false});
            last = link;
        }
        const BodyId load = add(world, {.position = {width / 2, place(links).y + 0.8F}, .mass = dice.between(1, 30)},
                                Box{0.7F * width, 0.5F});
        run(world, 420);
        EXPECT_LT(length(world.velocity(load)), 0.05) << "seed " << seed;
        EXPECT_LT(worst_overlap(world), 0.01) << "seed " << seed;
    }
}

}  // namespace
}  // namespace carom::test
