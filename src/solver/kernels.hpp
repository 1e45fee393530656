// The boundary between the step, which is built once, and the inner loops, which are built for each instruction set.
// Jobs hold only plain pointers, so that the kernels need no code from the standard library.
#pragma once

#include "broadphase/band_job.hpp"
#include "geometry/hull.hpp"
#include "solver/mechanism/plan.hpp"
#include "solver/records.hpp"
#include "solver/tuning.hpp"

#include <carom/defs.hpp>

#include <cstddef>

namespace carom::detail {

inline constexpr std::uint32_t max_lanes = 8;

// Pairs are batched by routine: whether B is a circle, and roughly how many vertices there are.
inline constexpr std::uint32_t size_classes = 4;
inline constexpr std::uint32_t contact_routines = 2 * size_classes;

constexpr std::uint8_t contact_routine(std::uint32_t vertices_a, std::uint32_t vertices_b) {
    const std::uint32_t most = vertices_a > vertices_b ? vertices_a : vertices_b;
    const std::uint32_t size_class = most <= 2 ? 0 : most <= 4 ? 1 : most <= 8 ? 2 : 3;
    return static_cast<std::uint8_t>(vertices_b == 1 ? size_class : size_classes + size_class);
}

// A list with room for one job's pairs, and for a batch to read past its end.
struct PairList {
    static constexpr std::uint32_t capacity = 1024;

    std::uint32_t count = 0;
    std::uint32_t pairs[capacity + max_lanes] = {};
};

struct CollideJob {
    Tolerances tolerances;
    Vec2 down;  // A unit vector, or zero without gravity.
    float dt;
    float restitution_threshold;
    const Motion* motions;
    const PartCover* covers;
    const PartBoxes* boxes;
    const HullVertex* vertices;
    const PairEnds* ends;
    PairStatus* statuses;
    Manifold* manifolds;
    bool boxes_moved;

    void* scratch;  // Room for two of the largest hull, in lanes.
    PairList queues[contact_routines];
    PairList parted;  // Their padded boxes no longer overlap.
    PairList noted;   // They gained or lost their points, or have points that need a second look.
};

struct BoxJob {
    const Motion* motions;
    const PartCover* covers;
    PartBoxes* boxes;
    float max_padding;
};

// A body's mass within a group.
template <class N>
struct SlotMassOf {
    typename N::Real inverse_mass{}, inverse_inertia{};
    typename N::Real jointed{};  // 1 in a mechanism.
    typename N::Real flung{};    // 1 if the last step's contact forces are out of date.
};

using SlotMass = SlotMassOf<Floats>;

// One lane's worth of constraints that share no slot.
struct Block {
    std::uint16_t lanes = 0;   // A bit for each lane in use.
    std::uint16_t seamed = 0;  // Those of contacts that may have parallel ones.
    JointForm form{};          // Of joints.
    bool grounded = false;     // One body of some constraint cannot be pushed.
};

struct ConstraintLanes {
    const Block* blocks;
    const std::uint32_t* items;  // Pairs or joints.
    const std::uint32_t* slots_a;
    const std::uint32_t* slots_b;
    void* rows;
};

// What became of one block of bodies, a bit for each lane.
struct BodyOutcome {
    std::uint16_t fast = 0;
    std::uint16_t broken = 0;
    std::uint16_t slow = 0;
};

// A contact has traded one of its points for another's. Each is twice its contact's index, plus one for the second.
struct PointSwap {
    std::uint32_t own = 0;
    std::uint32_t lent = 0;
};

// A contact that has an impact, out of its lane.
struct ContactImpact {
    struct Row {
        float lever_a, lever_b;
        float mass;     // Between free bodies. Zero if the row takes no part.
        float goal;     // For its rate.
        float impulse;  // What it has had in this step, and may give back.
    };

    Vec2 normal;
    Twist a, b;  // Inverse masses along each axis, and inverse inertias.
    float friction;
    bool bounces;
    Row rows[3];  // The two points, and friction.
};

struct GroupJob {
    StepRates rates;
    Motion* motions;
    Travel* travels;
    Manifold* manifolds;
    const PairEnds* pair_ends;
    PairStatus* statuses;
    const JointLaw* laws;
    JointLoad* loads;
    const PartCover* covers;
    FollowedPairs followed;
    // These three are null in a world that has no use for them.
    const JointWinding* windings;      // For each joint.
    const Restraints* restraints;      // For each body.
    const float* rolling_resistances;  // For each part.

    const std::uint32_t* bodies;  // Of each slot.
    BodyOutcome* outcomes;
    std::uint8_t* joint_outcomes;  // For each joint of the world: see joint_outcome.
    float* contact_forces;         // For each contact, if it has a deflection.
    float* deflections;            // For each contact: how far its load bends it. May be null.
    // For each seamed contact, the next in its ring of parallel ones. Null if none has another.
    const std::uint32_t* next_parallel;
    PointSwap* point_swaps;
    // For each block of contacts, a bit for each lane.
    std::uint16_t* noted_contacts;  // The last bounce pass found an impact. After the solve: it is deflected.
    std::uint16_t* blow_contacts;   // The last bounce pass left an impact to a blow, or it was behind one.
    // For each body: the contacts without restitution that touch it. Null if no impact would ask.
    std::uint32_t* backing_counts;

    Twist* velocities;
    Twist* shifts;           // Displacement since the step began.
    Twist* warm_starts;      // What the last step's forces do in a substep. The first substep turns it into:
    Twist* unconstrained;    // The velocity in this substep before any warm-started constraint acted.
    Twist* increments;       // Velocity gained in a substep from gravity and forces.
    Twist* damping_factors;  // The share of velocity that damping leaves after a substep.
    SlotMass* masses;

    ConstraintLanes contacts;
    void* rolling_rows;
    ConstraintLanes net_joints;
    const std::size_t* net_offsets;  // Of each block's rows.
    GroupMechanisms mechanisms;
};

struct Kernels {
    // Works on a range of blocks.
    using Pass = void (*)(const GroupJob& job, std::uint32_t begin, std::uint32_t end);
    // The same, and says whether it found what its name asks.
    using Probe = bool (*)(const GroupJob& job, std::uint32_t begin, std::uint32_t end);

    Simd simd;
    std::uint32_t width;
    std::size_t contact_rows_size;
    std::size_t rolling_rows_size;
    std::size_t (*net_rows_size)(JointForm form);
    std::uint32_t bundle_size;  // The most mechanisms that it solves side by side.
    std::size_t (*bundle_bytes)(const Bundle& bundle);

    void (*sweep_band)(const BandJob& job);
    // Writes the parts that left their padded boxes to `moved`, and returns how many did.
    std::uint32_t (*update_boxes)(const BoxJob& job, const std::uint32_t* parts, std::uint32_t count,
                                  std::uint32_t* moved);
    // Sorts the active ones among 64 pairs into `parted` and `queues`.
    void (*scan_pairs)(CollideJob& job, std::uint32_t first, std::uint64_t active);
    // Finds new contact points for the pairs in `queues`, and empties them.
    void (*update_manifolds)(CollideJob& job);

    Pass load_bodies;
    Pass first_velocities;
    Pass next_velocities;
    Pass advance_positions;
    Pass store_bodies;

    Probe prepare_contacts;  // Might any be an impact?
    // Takes the first contact of each ring.
    std::uint32_t (*make_footings)(const GroupJob& job, const std::uint32_t* rings, std::uint32_t count);
    void (*undo_footings)(const GroupJob& job, std::uint32_t swaps);
    Probe mark_flung_bodies;
    Probe release_contacts;
    Probe find_loose_impacts;
    Pass count_backing;
    Probe bounce_contacts;  // Did any?
    Pass solve_contacts;
    Pass relax_contacts;
    Pass store_contacts;

    Probe prepare_rolling;  // Is any resisted?
    Pass resist_rolling;
    Pass store_rolling;

    Pass load_net;
    Pass brace_net_bodies;
    Pass prepare_net;
    Pass solve_net;
    Pass relax_net;
    Pass store_net;
    Pass hold_locked_axes;

    // These work on a range of bundles.
    Pass load_mechanisms;
    Pass open_first_substep;
    Pass open_substep;
    Pass close_substep;
    Pass store_mechanisms;

    // Counts a blow against a mechanism's allowance for the step, and says whether that covers it.
    bool (*afford_blow)(const GroupJob& job, std::uint32_t mechanism);
    // Lets its joints answer what has been done to its bodies.
    void (*answer_blow)(const GroupJob& job, std::uint32_t mechanism);
    // What a further impulse on one member would do to each slot, if no joint left the segment of the last answer.
    void (*predict_answer)(const GroupJob& job, std::uint32_t mechanism, std::uint32_t member, const Twist& impulse,
                           Twist* changes);
    void (*read_impact)(const GroupJob& job, std::uint32_t contact, ContactImpact& impact);
    // Adds an impulse for each row to what the contact reports. `is_last` keeps it from further impacts in this step.
    void (*add_impact)(const GroupJob& job, std::uint32_t contact, const float* impulses, bool is_last);
};

}  // namespace carom::detail
