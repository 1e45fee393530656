#include "world/model/part_pairs.hpp"

namespace carom::detail {
namespace {

Node& node_at(State& state, std::uint32_t edge) {
    const PairEnds& ends = state.pairs.ends[edge / 2];
    return state.nodes.edit(edge % 2 == 0 ? ends.body_a : ends.body_b);
}

}  // namespace

void attach_pair(State& state, std::uint32_t pair) {
    Pairs& pairs = state.pairs;
    if (const std::size_t parts = state.catalog->parts.size(); parts > pairs.first_of_part.size()) {
        extend(parts - pairs.first_of_part.size(), pairs.first_of_part);
    }
    for (std::uint32_t edge = 2 * pair; edge <= 2 * pair + 1; ++edge) {
        Node& node = node_at(state, edge);
        const std::uint32_t part = part_at(pairs, edge);
        if (const std::uint32_t first = first_edge_of_part(pairs, part); first != 0) {
            insert_edge_after(pairs.links, first, edge);
        } else {
            push_edge(pairs.links, node.first_pair, edge);
            pairs.first_of_part[part] = edge;
        }
        ++node.pair_count;
    }
}

void detach_pair(State& state, std::uint32_t pair) {
    Pairs& pairs = state.pairs;
    for (std::uint32_t edge = 2 * pair; edge <= 2 * pair + 1; ++edge) {
        Node& node = node_at(state, edge);
        if (const std::uint32_t part = part_at(pairs, edge); first_edge_of_part(pairs, part) == edge) {
            pairs.first_of_part[part] = next_edge_of_part(pairs, edge);
        }
        erase_edge(pairs.links, node.first_pair, edge);
        --node.pair_count;
    }
}

std::uint32_t find_pair(const State& state, std::uint32_t part, std::uint32_t other) {
    const Pairs& pairs = state.pairs;
    std::uint32_t edge = first_edge_of_part(pairs, part);
    std::uint32_t others_edge = first_edge_of_part(pairs, other);
    while (edge != 0 && part_at(pairs, edge ^ 1U) != other) {
        edge = std::exchange(others_edge, next_edge_of_part(pairs, edge));
        std::swap(part, other);
    }
    return edge / 2;
}

bool has_more_pairs_than(const State& state, std::uint32_t part, std::uint32_t count) {
    return state.nodes[state.body_of(part)].pair_count > count &&
           any_pair_of_part(state, part, [&](std::uint32_t /*pair*/) { return count-- == 0; });
}

void rejudge_shape(State& state, std::uint32_t shape) {
    for_each_part(state, state.catalog->shapes[shape], [&](std::uint32_t part) { state.rejudged_parts.insert(part); });
}

}  // namespace carom::detail
