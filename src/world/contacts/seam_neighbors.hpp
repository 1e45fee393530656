// The parts that could be flush with the ground that a mover touches.
#pragma once

#include "base/memory.hpp"
#include "broadphase/box_list.hpp"
#include "world/model/part_pairs.hpp"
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

// A list that has all such pairs, and few others: the mover's own, or that of the ground's body.
class PairsWithNeighbors {
  public:
    PairsWithNeighbors(const State& state, std::uint32_t ground, std::uint32_t mover);

    [[nodiscard]] std::uint32_t mover() const { return mover_; }
    // 0 if it is the mover's own.
    [[nodiscard]] std::uint32_t body() const { return body_; }
    [[nodiscard]] bool is_long() const { return is_long_; }

    template <class Visit>
    void for_each(const State& state, Visit visit) const {
        const auto each = [&](std::uint32_t pair, std::uint32_t /*other*/) { visit(pair); };
        body_ != 0 ? for_each_pair(state, body_, each) : for_each_pair_of_part(state, mover_, each);
    }

  private:
    std::uint32_t mover_;
    std::uint32_t body_ = 0;
    bool is_long_;
};

// Whether the part is solid to the mover, and no listener is letting that through. Otherwise it hides nothing from it.
[[nodiscard]] bool stops(const State& state, const PairRules& rules, std::uint32_t part, std::uint32_t mover);

// Finds the other parts of the ground's own body that stop the mover and may reach a box, in the ground's frame.
class Siblings {
  public:
    // Whenever shapes may have changed.
    void clear() { body_ = 0; }
    [[nodiscard]] Neighbors find(const State& state, const PairRules& rules, const PlacedPart& ground,
                                 std::uint32_t mover, const Bounds& box, Vector<PlacedPart>& found);

  private:
    void list_parts(const State& state);

    std::uint32_t body_ = 0;
    std::uint32_t searches_ = 0;  // In a row, of that body.
    BoxList discs_;               // Its parts, in its own frame, once there have been many.
};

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
    void index_pairs(const State& state, const PairsWithNeighbors& list);

    Vector<PlacedPart> found_;
    Siblings siblings_;
    // The pairs of a long list are in a tree, by the movers' edges, under the other parts' boxes.
    IndexSet indexed_;  // Twice the list's body, or twice its mover plus one.
    BoxForest edges_;
};

}  // namespace carom::detail
