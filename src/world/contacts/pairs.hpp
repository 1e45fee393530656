// The life of a pair: made when padded boxes meet, linked into the solver while it has points, and removed.
#pragma once

#include "world/rules/pair_rules.hpp"

namespace carom::detail {

// The pair that two parts should have, unless the rules keep them apart. Safe from any thread.
[[nodiscard]] std::optional<Worker::NewPair> propose_pair(const Engine& engine, std::uint32_t part_a,
                                                          std::uint32_t part_b);

// Makes the room that add_pair() needs, for that many at once.
void expect_pairs(Pairs& pairs, std::size_t count);
std::uint32_t add_pair(Engine& engine, const Worker::NewPair& added);
void remove_pair(Engine& engine, std::uint32_t pair);

// Applies the rules again, after a change to filters, joints or listeners. Returns false if that removed the pair.
bool rejudge_pair(Engine& engine, std::uint32_t pair);

// Sets friction, restitution and surface speed from the two shapes.
void refresh_material(Engine& engine, std::uint32_t pair);
[[nodiscard]] float mix(Mix rule, float a, float b);
[[nodiscard]] float surface_speed(const Engine& engine, std::uint32_t part_a, std::uint32_t part_b, Vec2 normal);

[[nodiscard]] inline bool is_solid(PairStatus status) {
    return (status.rules & pair_rule::solid) != 0 && (status.flags & pair_flag::passing) == 0;
}

[[nodiscard]] inline bool wants_link(PairStatus status) {
    return is_solid(status) && (status.flags & pair_flag::has_points) != 0 &&
           (status.rules & (pair_rule::ignored | pair_rule::skipped)) == 0;
}

// Whether one part may be holding the other up. A pair that has never been awake has no points to tell by.
[[nodiscard]] inline bool may_support(const State& state, std::uint32_t pair) {
    const PairEnds& ends = state.pairs.ends[pair];
    const std::uint8_t rules = state.pairs.statuses[pair].rules;
    return (rules & pair_rule::linked) != 0 ||
           ((rules & pair_rule::solid) != 0 && overlap(state.boxes[ends.part_a].tight, state.boxes[ends.part_b].tight));
}

void wake_pair(Engine& engine, std::uint32_t pair);

// Links or unlinks the pairs in StepLists::changed as they want, and wakes what they newly push.
void commit_links(Engine& engine);

// Keeps Pairs::reporting in step with the pair's status.
void refresh_reporting(Engine& engine, std::uint32_t pair);

// The step's first two phases.
void find_new_pairs(Engine& engine);
void update_contacts(Engine& engine);

}  // namespace carom::detail
