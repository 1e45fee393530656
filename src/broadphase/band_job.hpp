// What the pair search knows about a part, and the work of searching one band.
#pragma once

#include "geometry/bounds.hpp"

#include <cstddef>
#include <cstdint>

namespace carom::detail {

struct alignas(16) PartBoxes {
    Bounds tight = empty_bounds;   // Holds the part and its half of the speculative distance.
    Bounds padded = empty_bounds;  // Holds the tight box, with room to move.
    // The padded box at the last search. A pair is new if these did not overlap, so no table of pairs is needed.
    Bounds searched = empty_bounds;
};

template <class N>
struct CollisionFilterOf {
    typename N::Bits category{}, mask{};
};

template <class N>
struct OtherFilterOf {
    typename N::Bits contact_test{};
    typename N::Integer group{};
    typename N::Index body{};
};

struct alignas(16) PartFilter {
    CollisionFilterOf<Floats> collision{};
    OtherFilterOf<Floats> other{};
};

// Parts are sorted by the left edge of their padded boxes, rounded down by dropping this many low bits.
inline constexpr unsigned dropped_sort_bits = 10;

struct BandJob {
    static constexpr std::size_t columns = 13;
    static constexpr std::uint32_t slack = 16;  // Batches read this far past the end.

    const PartBoxes* boxes;
    const PartFilter* filters;
    const std::uint32_t* parts;
    std::uint32_t count;
    // If 0, the parts are sorted. Otherwise only this many have moved: they come first, and are tested against all.
    std::uint32_t moved;
    float* scratch;  // Room for columns * (count + slack).

    // Told of each pair whose padded boxes newly overlap, unless the filters surely keep it apart.
    // It returns false to end the search, which may take a few more calls.
    bool (*found)(void* context, std::uint32_t a, std::uint32_t b);
    void* context;
};

}  // namespace carom::detail
