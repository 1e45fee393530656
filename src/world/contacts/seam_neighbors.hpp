// The parts that could be flush with the ground that a mover touches.
#pragma once

#include "base/memory.hpp"
#include "world/rules/pair_rules.hpp"

namespace carom::detail {

// In order, so that no tie goes by how they were found.
using Neighbors = std::span<PlacedPart>;

[[nodiscard]] Neighbors sorted_neighbors(Vector<PlacedPart>& parts);

// Those that a listener is letting the mover through, in order. They hide nothing from it.
void list_vetoed_parts(const State& state, std::uint32_t mover, Vector<std::uint32_t>& parts);

// How far the mover has sunk into the other parts that already hold it up from the same side as `ground` would.
// `outward` points from the ground to the mover. It reads nothing that the narrow phase writes.
[[nodiscard]] float depth_in_supports(const State& state, std::uint32_t ground, const PlacedPart& placed, Vec2 outward);

// Finds the solid parts that the mover is near, that could be flush with the ground, and that may reach a box.
// Each thread has its own, and a result is valid until the next call.
class SeamNeighbors {
  public:
    // Whenever pairs or boxes have changed.
    void clear();
    [[nodiscard]] Neighbors find(const State& state, std::uint32_t ground, std::uint32_t mover, const Bounds& box);
    // Also the static parts that are too far from the mover to have a pair. The resting tree must be committed.
    [[nodiscard]] Neighbors find_unpaired_too(const State& state, const PairRules& rules, std::uint32_t ground,
                                              std::uint32_t mover, const Bounds& box);

  private:
    Vector<PlacedPart> found_;
    // A body with many pairs has them in a tree, by their edges, under the other parts' boxes.
    IndexSet crowded_bodies_;
    BoxForest edges_;
};

}  // namespace carom::detail
