// The searches keep shortcuts from call to call. Whatever the game does between calls, they find what brute force does.
#include "random_worlds.hpp"

#include <set>

namespace carom::test {
namespace {

constexpr float disc_radius = 0.5F;

BodyId add_disc(World& world, Dice& dice, BodyType type, const ShapeDef& shape) {
    const BodyDef def{.type = type,
                      .position = dice.vector(10),
                      .velocity = type == BodyType::fixed ? Vec2{} : dice.vector(20),
                      .awake = !dice.one_in(4)};
    return add(world, def, Circle{disc_radius}, shape);
}

TEST(Searches, AQueryBetweenAnyEditsSeesThemAll) {
    Dice dice(5);
    World world = strict_world({.gravity = {}});
    Snapshot saved;
    world.snapshot(saved);
    for (int turn = 0; turn < repeats(6000, 600); ++turn) {
        const BodyId some = dice.pick(world.bodies());
        switch (some ? dice.below(12) : 0) {
            case 0:
            case 1:
                add_disc(world, dice, dice.one_in(5) ? BodyType::fixed : BodyType::dynamic, {.sensor = true});
                break;
            case 2:
                world.destroy(some);
                break;
            case 3:
                world.teleport(some, dice.vector(10), 0);
                break;
            case 4:
                world.set_enabled(some, !dice.one_in(3));
                break;
            case 5:
                world.set_awake(some, dice.one_in(2));
                break;
            case 6:
                dice.one_in(20) ? world.restore(saved) : world.snapshot(saved);
                break;
            default:
                world.step(dt);
        }
        if (dice.one_in(3)) {
            continue;
        }
        const Vec2 center = some && world.exists(some) ? world.position(some) + dice.vector(2) : Vec2{};
        const std::vector<ShapeId> found = world.overlap_shape(Circle{4}, {center, {}}, {.sensors = true});
        for (const BodyId body : world.bodies()) {
            const float gap = length(world.position(body) - center) - 4 - disc_radius;
            if (std::abs(gap) > 0.01F) {
                ASSERT_EQ(std::count(found.begin(), found.end(), shape_of(world, body)),
                          gap < 0 && world.is_enabled(body) ? 1 : 0)
                    << "turn " << turn;
            }
        }
    }
}

// Some of the layers ignore themselves and each other, and a level may be made before, with or after the rest.
TEST(Searches, EveryPairThatCanCollideIsFound) {
    for (int seed = 0; seed < repeats(60, 8); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world({.gravity = {}, .report_when = ReportWhen::colliding});
        std::vector<Filter> filters;
        for (int i = 0; i < 5; ++i) {
            filters.push_back({.category = Categories{1} << dice.below(5),
                               .mask = dice.bits() & dice.bits() & 31U,
                               .group = dice.one_in(3) ? dice.below(4) - 2 : 0});
        }
        std::set<std::pair<ShapeId, ShapeId>> touching;
        const int movers = seed % 2 == 0 ? 30 : 300;  // A few are scanned, and many are sorted into bands.
        for (int round = 0; round < 2; ++round) {
            const bool is_level = round == seed % 3;
            for (int i = 0; i < (is_level ? 250 : movers); ++i) {
                const BodyId disc = add_disc(world, dice, is_level && i >= 20 ? BodyType::fixed : BodyType::dynamic,
                                             {.filter = dice.pick(filters), .sensor = true});
                if (!is_level || i < 20) {
                    world.set_velocity(disc, {});
                }
            }
            for (const Event& event : run(world, 1)) {
                touching.insert(std::minmax(event.contact.a.shape, event.contact.b.shape));
            }
        }

        for (const BodyId a : world.bodies()) {
            for (const BodyId b : world.bodies()) {
                if (a < b && length(world.position(a) - world.position(b)) < 2 * disc_radius - 0.01F) {
                    const std::pair shapes{shape_of(world, a), shape_of(world, b)};
                    const Filter x = world.def(shapes.first).filter;
                    const Filter y = world.def(shapes.second).filter;
                    const bool passes = x.group != 0 && x.group == y.group
                                            ? x.group > 0
                                            : (x.category & y.mask) != 0 && (y.category & x.mask) != 0;
                    const bool can_move = world.type(a) != BodyType::fixed || world.type(b) != BodyType::fixed;
                    ASSERT_EQ(touching.contains(shapes), passes && can_move) << "seed " << seed;
                }
            }
        }
    }
}

}  // namespace
}  // namespace carom::test
