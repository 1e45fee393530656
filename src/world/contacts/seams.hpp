// Makes flush parts act as one surface.
//
// Where two parts meet, each still has an edge and a corner of its own, and a body that is a hair deep in one would
// catch on the next. Such a contact is recognised when it is made, from the other parts that the body is near. So
// nothing is precomputed: filters are respected, parts may be on different bodies, and a removed tile exposes its
// neighbours at once.
#pragma once

#include "base/memory.hpp"
#include "world/rules/pair_rules.hpp"

namespace carom::detail {

// What to do about a contact with a hidden edge or corner.
struct Seam {
    enum class Verdict { real, use_edge, drop };

    Verdict verdict = Verdict::real;
    std::uint32_t edge = 0;  // The ground's edge that is the true surface there.
    float separation = 0;    // Of the mover from the true surface.
    Vec2 normal{};           // Of the true surface.
};

// How far apart two parts can be and still count as flush.
[[nodiscard]] float seam_tolerance(const State& state, std::uint32_t ground, std::uint32_t mover);

// Only the parts that reach this box have a say in judge_seam() at that point.
[[nodiscard]] Bounds junction_box(const State& state, const PlacedPart& ground, std::uint32_t mover, Vec2 point);

struct SeamContact {
    Vec2 point{};      // On the ground's surface.
    Vec2 normal{};     // From the ground to the mover.
    float length = 0;  // Along the surface.
};

// So that no tie between them goes by the order in which they were found.
void sort_neighbors(Vector<PlacedPart>& neighbors);

[[nodiscard]] Seam judge_seam(const State& state, const PlacedPart& ground, const PlacedPart& mover,
                              const SeamContact& contact, std::span<const PlacedPart> neighbors);

// How far the mover has sunk into the other parts that already hold it up from the same side as `ground` would.
// `outward` points from the ground to the mover. It reads nothing that the narrow phase writes.
[[nodiscard]] float depth_in_supports(const State& state, std::uint32_t ground, const PlacedPart& placed, Vec2 outward);

// Finds the solid parts that the mover is near, that could be flush with the ground, and that may reach a box.
// Each thread has its own.
class SeamNeighbors {
  public:
    // Whenever pairs or boxes have changed.
    void clear();
    // In order. Valid until the next call.
    [[nodiscard]] std::span<const PlacedPart> find(const State& state, std::uint32_t ground, std::uint32_t mover,
                                                   const Bounds& box);
    // Those of the last find(), and the static parts there that are too far from the mover to have a pair with it.
    [[nodiscard]] std::span<const PlacedPart> add_unpaired(const State& state, const PairRules& rules,
                                                           std::uint32_t mover, const Bounds& box);

  private:
    Vector<PlacedPart> found_;
    // A body with many pairs has them in a tree, by their edges, under the other parts' boxes.
    IndexSet crowded_bodies_;
    BoxForest edges_;
};

// Corrects the pair's fresh manifold. Returns false if it should have no points. The resting tree must be committed.
[[nodiscard]] bool smooth_seams(const State& state, const PairRules& rules, std::uint32_t pair, Manifold& manifold,
                                SeamNeighbors& neighbors);

}  // namespace carom::detail
