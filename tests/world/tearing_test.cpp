// Meshes of many joints, which lose them one by one.
#include "random_worlds.hpp"

#include <cmath>

namespace carom::test {
namespace {

struct Mesh {
    World world = strict_world();
    std::vector<BodyId> knots;
    std::vector<JointId> threads;

    /// Ties each knot to those that are `reaches` before it, in columns and rows, by rods or else by ropes.
    Mesh(int columns, int rows, float size, std::initializer_list<std::pair<int, int>> reaches, bool ropes,
         auto is_nailed) {
        for (int i = 0; i < columns * rows; ++i) {
            const int x = i % columns;
            const int y = i / columns;
            const BodyDef knot{.type = is_nailed(x, y) ? BodyType::fixed : BodyType::dynamic,
                               .position = size * Vec2{real(x), -real(y)},
                               .mass = 1};
            knots.push_back(add(world, knot, Circle{0.05F}, {.filter = {.mask = 0}}));
            for (const auto& [dx, dy] : reaches) {
                if (x >= dx && y >= dy && !(is_nailed(x, y) && is_nailed(x - dx, y - dy))) {
                    const LimitJoint rope{.min = 0, .max = size * length(Vec2{real(dx), real(dy)})};
                    const BodyId other = knots[static_cast<std::size_t>(i - dx - dy * columns)];
                    threads.push_back(world.create_joint(other, knots.back(), ropes ? Joint(rope) : DistanceJoint{}));
                }
            }
        }
    }

    void tear(Dice& dice, int count) {
        for (; count > 0 && !threads.empty(); --count) {
            std::swap(threads[dice.bits() % threads.size()], threads.back());
            world.destroy(threads.back());
            threads.pop_back();
        }
    }

    /// The most by which a knot goes further than its speed takes it.
    float step_and_measure_jump() {
        std::vector<BodyDef> before(knots.size());
        std::ranges::transform(knots, before.begin(), [&](BodyId knot) { return world.def(knot); });
        world.step(dt);
        float jump = 0;
        for (std::size_t i = 0; i < knots.size(); ++i) {
            const float speed = std::max(length(before[i].velocity), length(world.velocity(knots[i])));
            jump = std::max(jump, length(world.position(knots[i]) - before[i].position) - dt * speed);
        }
        return jump;
    }
};

/// Of triangles, between two walls.
Mesh braced_web(int columns, int rows, bool ropes) {
    return {
        columns, rows, 1, {{1, 0}, {0, 1}, {1, 1}}, ropes, [=](int x, int /*y*/) { return x % (columns - 1) == 0; }};
}

TEST(Tearing, ACurtainGainsNoEnergy) {
    for (int seed = 0; seed < repeats(8, 1); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        const int side = 18 + dice.below(5);
        Mesh curtain(side, side, dice.between(0.1F, 0.5F), {{0, 1}, {1, 0}}, false,
                     [](int /*x*/, int y) { return y == 0; });
        const double start = total_energy(curtain.world);
        for (int step = 0; step < 80; ++step) {
            curtain.tear(dice, 3);
            curtain.world.step(dt);
            ASSERT_LT(total_energy(curtain.world) - start, 0.01 * std::abs(start)) << "seed " << seed;
        }
    }
}

// Its straight rows bear hundreds of times its weight. The new threads make too many loops for the exact solve.
TEST(Tearing, ATautMeshThatIsDarnedIntoANetGainsNoEnergy) {
    for (int seed = 0; seed < repeats(10, 1); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        const int columns = 10 + dice.below(10);
        Mesh mesh(columns, 4 + dice.below(3), dice.between(0.1F, 1), {{0, 1}, {1, 0}}, false,
                  [=](int x, int /*y*/) { return x % (columns - 1) == 0; });
        const double start = total_energy(mesh.world);
        run(mesh.world, 2 + dice.below(20));
        for (const BodyId knot : mesh.knots) {
            for (const BodyId other : mesh.knots) {
                if (knot.index < other.index && mesh.world.is_awake(other)) {
                    mesh.world.create_joint(knot, other, LimitJoint{.min = 0, .max = 100});
                }
            }
        }
        for (int step = 0; step < 10; ++step) {
            mesh.world.step(dt);
            ASSERT_LT(total_energy(mesh.world) - start, 0.01 * std::abs(start)) << "seed " << seed;
        }
    }
}

TEST(Tearing, ACurtainOfRopesWithHolesInItComesToSleep) {
    for (int seed = 0; seed < repeats(12, 1); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        const int side = 9 + dice.below(6);
        Mesh curtain(side, side, dice.between(0.1F, 0.5F), {{0, 1}, {1, 0}}, true,
                     [](int /*x*/, int y) { return y == 0; });
        curtain.tear(dice, side * side / (3 + dice.below(3)));
        for (const BodyId knot : curtain.knots) {
            curtain.world.set_damping(knot, 3, 3);
            curtain.world.set_velocity(knot, dice.vector(1));
        }
        run(curtain.world, 600);
        for (const BodyId knot : curtain.knots) {
            const bool has_fallen_off = curtain.world.position(knot).y < -20;
            ASSERT_TRUE(has_fallen_off || !curtain.world.is_awake(knot)) << "seed " << seed;
        }
    }
}

TEST(Tearing, TheKnotsOfATautWebGoNoFurtherThanTheirSpeedsTakeThem) {
    for (int seed = 0; seed < repeats(30, 2); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        const int columns = 11 + dice.below(10);
        Mesh web = braced_web(columns, 4 + dice.below(5), true);
        const int torn_in_a_step = 1 + dice.below(4);
        for (int step = 0; step < 60; ++step) {
            web.tear(dice, torn_in_a_step);
            ASSERT_LT(web.step_and_measure_jump(), 0.15F) << "seed " << seed;
        }
    }
}

// A net sags and a mechanism does not, so every change from one to the other would show.
TEST(Tearing, ABracedNetTakesUpItsSagOnlyOnce) {
    for (int seed = 0; seed < repeats(8, 1); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        Mesh web = braced_web(20 + dice.below(6), 11 + dice.below(3), false);
        int jumps = 0;
        for (int step = 0; step < 150; ++step) {
            web.tear(dice, 1);
            jumps += web.step_and_measure_jump() > 0.03F ? 1 : 0;
        }
        EXPECT_LE(jumps, 1) << "seed " << seed;
    }
}

TEST(Tearing, ANetGoesOnExactlyFromAFileAtEveryStage) {
    Dice dice(1);
    Mesh web = braced_web(14, 12, false);
    while (!web.threads.empty()) {
        web.tear(dice, repeats(10, 40));
        web.world.step(dt);
        Snapshot saved;
        web.world.snapshot(saved);
        const Result<Snapshot> loaded = Snapshot::decode(saved.encode());
        World copy = strict_world();
        ASSERT_TRUE(loaded && copy.restore(*loaded));
        web.world.step(dt);
        copy.step(dt);
        ASSERT_EQ(copy.state_hash(), web.world.state_hash()) << web.threads.size() << " threads left";
    }
}

}  // namespace
}  // namespace carom::test
