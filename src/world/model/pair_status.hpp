// What a pair's rules, flags and gaps amount to.
#pragma once

#include "base/memory.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

// By reference, since in the narrow phase another thread may be writing the flags.
[[nodiscard]] inline bool has_rule(const PairStatus& status, unsigned rule) { return (status.rules & rule) != 0; }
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
    return is_solid(status) && has_points(status) && !has_rule(status, pair_rule::vetoed);
}

[[nodiscard]] inline bool has_several_parts(const State& state, std::uint32_t body) {
    return state.catalog->parts[state.nodes[body].first_part].next != 0;
}

// Whether the body's parts can be flush with others that never move against them.
[[nodiscard]] inline bool has_seams(const State& state, std::uint32_t body) {
    return !state.is_dynamic(body) || state.nodes[body].is_compound;
}

// The same, but it counts sensors too, and need not wait for the body's extents.
[[nodiscard]] inline bool may_have_seams(const State& state, std::uint32_t body) {
    return !state.is_dynamic(body) || has_several_parts(state, body);
}

[[nodiscard]] inline bool masks_match(const PartFilter& a, const PartFilter& b) {
    return (a.collision.category & b.collision.mask) != 0 && (b.collision.category & a.collision.mask) != 0;
}

// By their filters alone, two such parts could neither collide nor report.
[[nodiscard]] inline bool ignore_each_other(const PartFilter& a, const PartFilter& b) {
    if (a.other.group != 0 && a.other.group == b.other.group) {
        return a.other.group < 0;
    }
    return !masks_match(a, b) &&
           ((a.collision.category & b.other.contact_test) | (b.collision.category & a.other.contact_test)) == 0;
}

// Whether one part is a field that acts on the other's body.
[[nodiscard]] inline bool is_exposed(const State& state, std::uint32_t part, std::uint32_t field) {
    const Catalog& catalog = *state.catalog;
    if ((catalog.parts[field].traits & part_trait::field) == 0 || !state.is_dynamic(state.body_of(part))) {
        return false;
    }
    // Of the rules that keep two parts apart, only the masks leave them a pair.
    const PartFilter& a = catalog.filters[part];
    const PartFilter& b = catalog.filters[field];
    return (a.other.group > 0 && a.other.group == b.other.group) || masks_match(a, b);
}

[[nodiscard]] inline bool is_field_pair(const State& state, const PairEnds& ends) {
    return has_fields(*state.catalog) &&
           (is_exposed(state, ends.part_a, ends.part_b) || is_exposed(state, ends.part_b, ends.part_a));
}

// Whether one part may be holding the other up. A pair that has never been awake has no points to tell by.
[[nodiscard]] inline bool may_support(const State& state, std::uint32_t pair) {
    const PairEnds& ends = state.pairs.ends[pair];
    const PairStatus& status = state.pairs.statuses[pair];
    const Vector<PartBoxes>& boxes = state.space.boxes;
    return has_rule(status, pair_rule::linked) || ((has_rule(status, pair_rule::solid) || is_field_pair(state, ends)) &&
                                                   overlap(boxes[ends.part_a].tight, boxes[ends.part_b].tight));
}

// A pair, and a key to sort it by.
struct KeyedPair {
    std::uint64_t key = 0;
    std::uint32_t pair = 0;
};

}  // namespace carom::detail
