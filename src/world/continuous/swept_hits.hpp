// Finds what a body meets on its way through this step.
#pragma once

#include "base/memory.hpp"
#include "broadphase/box_list.hpp"
#include "world/continuous/legs.hpp"
#include "world/continuous/sweepers.hpp"
#include "world/rules/pair_rules.hpp"

namespace carom::detail {

// A body that is too slow to be swept can sink into another by this share of its thickness.
inline constexpr float sinking_share = 0.5F;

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

// The bodies that can stop a sweep. The immovable ones are the static and the kinematic.
enum class Stoppers : std::uint8_t { fixed, immovable, all };

struct SweepScope {
    Stoppers stoppers = Stoppers::fixed;
    bool sees_awake = false;  // The awake parts' paths are indexed, and are to be searched.
    bool exact = true;        // Otherwise a graze that is no deeper than the part's skin is no hit.
    bool sees_resting = true;
    bool ends_at_wall = false;  // Hits after the first solid one on a static shape may be left out.
};

// One thread's.
struct SweepScratch {
    Vector<std::uint32_t> candidates;
    BoxList passers;  // The paths of others' parts that come near a body of several.
    Vector<SweptHit> hits;
    Vector<PlacedPart> neighbors;
    Vector<std::uint32_t> vetoed;
    Vector<HullVertex> vertices;
};

class Paths {
  public:
    Paths(const State& state, const Legs& legs, const PairRules& rules) : state_(state), legs_(legs), rules_(rules) {}

    // Indexes the paths of these awake kinematic bodies, in place of any others, for that many searches.
    void index_kinematic_parts(Indices bodies, std::size_t searches);
    // Indexes the paths of the awake parts that matter to these bodies: those that they may cross, and if `stopping`
    // also those that may stop them. Threads may then search for that many bodies at once.
    void index_awake_parts(Indices bodies, bool stopping);
    // Before any later search of those paths, which may be for another body.
    void prepare_for(std::uint32_t body);
    [[nodiscard]] bool has_awake_paths() const { return !awake_paths_.empty(); }
    // After the body has started a new leg.
    void reindex(std::uint32_t body);

    // Most fast bodies are in open space, and this finds that out without reading their parts. It looks for no awake
    // parts but the kinematic ones.
    [[nodiscard]] bool is_in_the_open(std::uint32_t body, SweepScope scope) const;

    // Adds the sleeping dynamic bodies that are near this one's path, and if `awake_too` the others.
    void find_bystanders(std::uint32_t body, bool awake_too, IndexSet& found) const;

    // These two add to the scratch's hits.

    // Along the body's last leg.
    void find_hits(std::uint32_t body, SweepScope scope, SweepScratch& scratch) const;
    // The other parts that the body is touching at the time of the hit, of ground that moves as one with the target.
    void find_touches(const SweptHit& hit, SweepScope scope, SweepScratch& scratch) const;

    // Whether the part would sink into the target farther than a slow body can.
    [[nodiscard]] bool is_deep(const SweptHit& hit, SweepScratch& scratch) const;
    // Whether it would be clear of the target again when the step ends.
    [[nodiscard]] bool is_fleeting(const SweptHit& hit) const;

  private:
    [[nodiscard]] Bounds swept_bounds(std::uint32_t part) const;
    void list_passers(std::uint32_t body, const Bounds& path, SweepScope scope, Vector<std::uint32_t>& found) const;
    void gather_passers(std::uint32_t body, SweepScope scope, SweepScratch& scratch) const;
    void find_candidates(std::uint32_t part, SweepScope scope, SweepScratch& scratch) const;
    [[nodiscard]] bool matters(const Sweepers& to, std::uint32_t part) const {
        return stopping_ ? to.may_meet(state_, part) : to.may_cross(state_, part);
    }

    const State& state_;
    const Legs& legs_;
    const PairRules& rules_;

    BoxList kinematic_paths_;
    BoxList awake_paths_;
    Sweepers sweepers_;  // Whom the index serves.
    bool stopping_ = false;
};

[[nodiscard]] inline bool is_on_wall(const State& state, const SweptHit& hit) {
    return hit.solid && state.nodes[state.body_of(hit.target)].type == BodyType::fixed;
}

// Along the path.
void sort_hits(Vector<SweptHit>& hits);

}  // namespace carom::detail
