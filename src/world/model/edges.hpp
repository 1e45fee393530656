// Pairs and joints are the edges of a graph of bodies. Each is in a doubly linked list at either end.
// An entry of such a list is twice the edge's index, plus one if the list's body is the edge's B.
#pragma once

#include "base/paged_arrays.hpp"

#include <array>
#include <cstdint>

namespace carom::detail {

// Where an edge of the graph sits in the lists of its two bodies.
struct EdgeLinks {
    std::array<std::uint32_t, 2> next{};
    std::array<std::uint32_t, 2> previous{};
};

// Entry 0 of `links` takes the writes meant for "none", which saves a branch.
inline void push_edge(FlatArray<EdgeLinks>& links, std::uint32_t& head, std::uint32_t edge) {
    links[edge / 2].next[edge % 2] = head;
    links[edge / 2].previous[edge % 2] = 0;
    links[head / 2].previous[head % 2] = edge;
    head = edge;
}

inline void insert_edge_after(FlatArray<EdgeLinks>& links, std::uint32_t before, std::uint32_t edge) {
    push_edge(links, links[before / 2].next[before % 2], edge);
    links[edge / 2].previous[edge % 2] = before;
}

inline void erase_edge(FlatArray<EdgeLinks>& links, std::uint32_t& head, std::uint32_t edge) {
    const std::uint32_t next = links[edge / 2].next[edge % 2];
    const std::uint32_t previous = links[edge / 2].previous[edge % 2];
    links[next / 2].previous[next % 2] = previous;
    links[previous / 2].next[previous % 2] = next;
    head = head == edge ? next : head;
}

// Calls `visit(edge's index, other body)`. The visitor may remove what it is given, and nothing else.
template <class Ends, class Visit>
void for_each_edge(const Vector<EdgeLinks>& links, const Ends& ends, std::uint32_t head, Visit& visit) {
    for (std::uint32_t edge = head; edge != 0;) {
        const std::uint32_t index = edge / 2;
        const std::uint32_t side = edge % 2;
        edge = links[index].next[side];
        visit(index, side == 0 ? ends[index].body_b : ends[index].body_a);
    }
}

}  // namespace carom::detail
