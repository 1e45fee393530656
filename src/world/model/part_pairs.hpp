// A part's pairs follow each other in its body's list. So they can be found without going through those of a whole
// level, and a pair needs no further links.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// The part at that end of a pair. `edge ^ 1` gives the other.
[[nodiscard]] inline std::uint32_t part_at(const Pairs& pairs, std::uint32_t edge) {
    return edge % 2 == 0 ? pairs.ends[edge / 2].part_a : pairs.ends[edge / 2].part_b;
}

// These two give 0 if there is none.
[[nodiscard]] inline std::uint32_t first_edge_of_part(const Pairs& pairs, std::uint32_t part) {
    return part < pairs.first_of_part.size() ? pairs.first_of_part[part] : 0;
}

[[nodiscard]] inline std::uint32_t next_edge_of_part(const Pairs& pairs, std::uint32_t edge) {
    const std::uint32_t next = pairs.links[edge / 2].next[edge % 2];
    return part_at(pairs, next) == part_at(pairs, edge) ? next : 0;
}

// Put a pair into the lists of its two bodies, and take it out.
void attach_pair(State& state, std::uint32_t pair);
void detach_pair(State& state, std::uint32_t pair);

// The pair of two parts, or 0. It is found from the one that has fewer.
[[nodiscard]] std::uint32_t find_pair(const State& state, std::uint32_t part, std::uint32_t other);
[[nodiscard]] bool has_more_pairs_than(const State& state, std::uint32_t part, std::uint32_t count);

// Calls `visit(pair, other part)`. The visitor may remove what it is given, and nothing else.
template <class Visit>
void for_each_pair_of_part(const State& state, std::uint32_t part, Visit visit) {
    for (std::uint32_t next = first_edge_of_part(state.pairs, part); next != 0;) {
        const std::uint32_t edge = std::exchange(next, next_edge_of_part(state.pairs, next));
        visit(edge / 2, part_at(state.pairs, edge ^ 1U));
    }
}

template <class Test>
[[nodiscard]] bool any_pair_of_part(const State& state, std::uint32_t part, Test test) {
    std::uint32_t edge = first_edge_of_part(state.pairs, part);
    while (edge != 0 && !test(edge / 2)) {
        edge = next_edge_of_part(state.pairs, edge);
    }
    return edge != 0;
}

// Calls `visit(pair)`, which may remove it.
template <class Visit>
void for_each_pair_of_shape(const State& state, std::uint32_t shape, Visit visit) {
    for_each_part(state, state.catalog->shapes[shape], [&](std::uint32_t part) {
        for_each_pair_of_part(state, part, [&](std::uint32_t pair, std::uint32_t /*other*/) { visit(pair); });
    });
}

// Has the next step judge the shape's pairs again.
void rejudge_shape(State& state, std::uint32_t shape);

}  // namespace carom::detail
