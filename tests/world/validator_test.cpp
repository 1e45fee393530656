// The validator names what is wrong. No call can break a world, so these tests reach inside.
#include "random_worlds.hpp"
#include "world/engine.hpp"

namespace carom::test {
namespace {

using detail::State;

TEST(Validator, NamesEachKindOfDamage) {
    const std::vector<std::pair<std::string, void (*)(State&)>> damages{
        {"extents", [](State& state) { state.nodes.edit(state.awake_bodies.lowest()).radius = 0; }},
        {"colours", [](State& state) { state.nodes.edit(state.awake_bodies.lowest()).colors ^= 1U << 31U; }},
        {"does not hold it",
         [](State& state) { state.motions.edit(state.awake_bodies.lowest()).frame.position.x += 1; }},
        {"not awake just when", [](State& state) { state.awake_joints.erase(state.awake_joints.lowest()); }},
        {"not active just when", [](State& state) { state.pairs.active.erase(state.pairs.active.lowest()); }},
        {"the tree does not hold", [](State& state) { state.space.resting.edit().erase(1); }},
        {"out of date",
         [](State& state) { state.pairs.statuses[state.pairs.linked.lowest()].rules ^= detail::pair_rule::seamed; }},
        {"follow each other",
         [](State& state) { state.pairs.first_of_part[state.pairs.ends[state.pairs.linked.lowest()].part_a] = 0; }},
        {"out of order", [](State& state) { std::swap(state.touches.live.front(), state.touches.live.back()); }},
    };
    World world = strict_world({.sleep = false});
    add_busy_scene(world, 30, reports_all);
    run(world, 90);
    Snapshot sound;
    world.snapshot(sound);
    for (const auto& [words, damage] : damages) {
        world.restore(sound);
        ASSERT_TRUE(is_valid(world));
        damage(const_cast<State&>(detail::Engine::of(world).state));
        const std::string fault = detail::find_broken_invariant(world).value_or("nothing");
        EXPECT_NE(fault.find(words), std::string::npos) << fault;
    }
}

}  // namespace
}  // namespace carom::test
