// The parts that could be flush with the ground that a mover touches.
#pragma once

#include "base/memory.hpp"
#include "world/rules/pair_rules.hpp"

namespace carom::detail {

// In order, so that no tie goes by how they were found.
using Neighbors = std::span<PlacedPart>;

[[nodiscard]] Neighbors sorted_neighbors(Vector<PlacedPart>& parts);

// The pair's other part, if the pair is the mover's and stops it. Otherwise 0.
[[nodiscard]] std::uint32_t solid_part_in(const State& state, std::uint32_t pair, std::uint32_t mover);
// The same, if that could also be flush with the ground.
[[nodiscard]] std::uint32_t neighbor_in(const State& state, std::uint32_t pair, std::uint32_t ground,
                                        std::uint32_t mover);
// A body that has all such pairs, and fewest others.
[[nodiscard]] std::uint32_t body_with_neighbors(const State& state, std::uint32_t ground, std::uint32_t mover);

// Those that a listener is letting the mover through, in order. They hide nothing from it.
void list_vetoed_parts(const State& state, std::uint32_t mover, Vector<std::uint32_t>& parts);

// The other parts of the ground's own body that stop the mover and may reach a box, in the ground's frame.
[[nodiscard]] Neighbors find_siblings(const State& state, const PairRules& rules, const PlacedPart& ground,
                                      std::uint32_t mover, const Bounds& box, Vector<PlacedPart>& found);

// Finds the solid parts that the mover is near, that could be flush with the ground, and that may reach a box.
// Each thread has its own, and a result is valid until the next call.
class SeamNeighbors {
  public:
    // Whenever pairs or boxes have changed.
    void clear();
    [[nodiscard]] Neighbors find(const State& state, const PairRules& rules, const PlacedPart& ground,
                                 std::uint32_t mover, const Bounds& box);
    // Also the static parts that are too far from the mover to have a pair. The resting tree must be committed.
    [[nodiscard]] Neighbors find_unpaired_too(const State& state, const PairRules& rules, const PlacedPart& ground,
                                              std::uint32_t mover, const Bounds& box);

  private:
    void index_pairs(const State& state, std::uint32_t body, bool is_mover);

    Vector<PlacedPart> found_;
    // A body with many pairs has them in a tree, by the movers' edges, under the other parts' boxes.
    IndexSet crowded_bodies_;  // Twice the body, plus one as a mover.
    BoxForest edges_;
};

}  // namespace carom::detail
