// Finds what a body meets on its way through this step.
#pragma once

#include "base/memory.hpp"
#include "world/contacts/seam_neighbors.hpp"
#include "world/continuous/awake_paths.hpp"
#include "world/rules/pair_rules.hpp"

namespace carom::detail {

// Where a fast part meets another on its way.
struct SweptHit {
    float time = 0;
    std::uint32_t part = 0;
    std::uint32_t target = 0;
    ShapeId shape{};
    ShapeId target_shape{};
    std::array<Vec2, 2> points{};
    int point_count = 1;
    Vec2 normal{};      // From the target.
    float sinking = 0;  // How far the two would close in the rest of the step, at the rate of the hit.
    float sunk = 0;     // How far it has sunk into the surface already, up to its skin.
    bool flat = false;  // The target has a face there.
    bool solid = false;
    bool reports = false;
};

// One thread's.
struct SweepScratch {
    Vector<std::uint32_t> candidates;
    BoxList listed_candidates;  // By their paths.
    BoxList passers;            // The paths of others' parts that come near a body of several.
    Vector<SweptHit> hits;
    Vector<PlacedPart> neighbors;
    Siblings siblings;
    Vector<HullVertex> vertices;
};

class Paths {
  public:
    Paths(const State& state, const Legs& legs, const AwakePaths& awake, const PairRules& rules)
        : state_(state), legs_(legs), awake_(awake), rules_(rules) {}

    // Most fast bodies are in open space, and this finds that out without reading their parts.
    [[nodiscard]] bool is_in_the_open(std::uint32_t body) const;

    // Adds the sleeping dynamic bodies that are near this one's path, and any such that have a part on the list.
    void find_bystanders(std::uint32_t body, const BoxList* awake_parts, IndexSet& found) const;

    // These two add to the scratch's hits.

    // Along the body's last leg.
    void find_hits(std::uint32_t body, SweepScope scope, SweepScratch& scratch) const;
    // The other parts that the body is touching at the time of the hit, of ground that moves as one with the target.
    void find_touches(const SweptHit& hit, SweepScope scope, SweepScratch& scratch) const;

    // Whether the part would sink into the target farther than a slow body can.
    [[nodiscard]] bool is_deep(const SweptHit& hit, SweepScratch& scratch) const;
    // Whether it would be clear of the target or mostly past it when the step ends, and not in ground that goes on from
    // it.
    [[nodiscard]] bool is_fleeting(const SweptHit& hit, SweepScope scope, SweepScratch& scratch) const;

    // The share of an offset by which the start of the body's leg can be moved with no part's core in a wall.
    [[nodiscard]] float room_for(std::uint32_t body, Vec2 offset) const;

  private:
    void gather_passers(std::uint32_t body, SweepScope scope, SweepScratch& scratch) const;
    void find_candidates(std::uint32_t part, SweepScope scope, SweepScratch& scratch) const;

    const State& state_;
    const Legs& legs_;
    const AwakePaths& awake_;
    const PairRules& rules_;
};

[[nodiscard]] inline bool is_on_wall(const State& state, const SweptHit& hit) {
    return hit.solid && state.nodes[state.body_of(hit.target)].type == BodyType::fixed;
}

// Along the path.
void sort_hits(Vector<SweptHit>& hits);

}  // namespace carom::detail
