// Finds what a body met on its way through this step.
#pragma once

#include "geometry/time_of_impact.hpp"
#include "world/model/travels.hpp"
#include "world/rules/pair_rules.hpp"

namespace carom::detail {

// Where a fast part meets another on its way.
struct SweptHit {
    float fraction = 0;
    std::uint32_t part = 0;
    std::uint32_t target = 0;
    ShapeId shape{};
    ShapeId target_shape{};
    Vec2 point{};
    Vec2 normal{};  // From the target.
    bool solid = false;
    bool reports = false;
};

struct SweepScope {
    bool stopped_by_moving = false;  // Static shapes always stop it.
    bool sees_awake = false;         // The awake parts' paths are indexed, and are to be searched.
    bool reports = true;
};

// One thread's.
struct SweepScratch {
    std::vector<std::uint32_t> candidates;
    std::vector<SweptHit> hits;
    std::vector<PlacedPart> neighbors;
    std::vector<HullVertex> vertices;
};

class Paths {
  public:
    Paths(const State& state, const Travels& travels, const PairRules& rules)
        : state_(state), travels_(travels), rules_(rules) {}

    void index_awake_parts();

    [[nodiscard]] Sweep sweep_of(std::uint32_t body) const;

    // Most fast bodies are in open space, and this finds that out without reading their parts.
    [[nodiscard]] bool is_clear_of_resting(std::uint32_t body) const;
    // Whether any shape near the body's path would report it. This reads nothing that another body's sweep changes.
    [[nodiscard]] bool may_report(std::uint32_t body, SweepScope scope) const;
    // In order along the path. They are kept in the scratch.
    [[nodiscard]] std::span<const SweptHit> find_hits(std::uint32_t body, SweepScope scope,
                                                      SweepScratch& scratch) const;

  private:
    class PartSweeper;

    [[nodiscard]] Bounds swept_bounds(std::uint32_t part) const;
    template <class Visit>
    void for_each_candidate(std::uint32_t part, SweepScope scope, Visit visit) const;

    const State& state_;
    const Travels& travels_;
    const PairRules& rules_;

    BoxForest awake_paths_;
};

}  // namespace carom::detail
