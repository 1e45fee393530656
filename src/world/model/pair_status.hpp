// What a pair's rules, flags and gaps amount to.
#pragma once

#include "base/memory.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

[[nodiscard]] inline bool has_rule(PairStatus status, unsigned rule) { return (status.rules & rule) != 0; }
[[nodiscard]] inline bool has_points(PairStatus status) { return (status.flags & pair_flag::has_points) != 0; }

inline void set_rule(PairStatus& status, unsigned rule, bool holds) {
    status.rules = static_cast<std::uint8_t>(holds ? status.rules | rule : status.rules & ~rule);
}

[[nodiscard]] inline bool is_solid(PairStatus status) {
    return has_rule(status, pair_rule::solid) && (status.flags & pair_flag::passing) == 0;
}

[[nodiscard]] inline bool is_reporting(PairStatus status) {
    return has_rule(status, pair_rule::reports) && has_points(status);
}

[[nodiscard]] inline bool wants_link(PairStatus status) {
    return is_solid(status) && has_points(status) && !has_rule(status, pair_rule::ignored | pair_rule::skipped);
}

[[nodiscard]] inline float least_gap(const Manifold& manifold) {
    return std::min(manifold.plane.gap_1, manifold.plane.gap_2);
}

// Whether one part may be holding the other up. A pair that has never been awake has no points to tell by.
[[nodiscard]] inline bool may_support(const State& state, std::uint32_t pair) {
    const PairEnds& ends = state.pairs.ends[pair];
    const PairStatus status = state.pairs.statuses[pair];
    const Vector<PartBoxes>& boxes = state.space.boxes;
    return has_rule(status, pair_rule::linked) ||
           (has_rule(status, pair_rule::solid) && overlap(boxes[ends.part_a].tight, boxes[ends.part_b].tight));
}

// A pair, and a key to sort it by.
struct KeyedPair {
    std::uint64_t key = 0;
    std::uint32_t pair = 0;
};

}  // namespace carom::detail
