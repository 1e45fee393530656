// The boundary between the step, which is built once, and the inner loops, which are built for each instruction set.
// Jobs hold only plain pointers, so that the kernels need no code from the standard library.
#pragma once

#include "broadphase/band_job.hpp"
#include "geometry/hull.hpp"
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

// A body's velocity or displacement within a group.
struct alignas(16) Slot {
    float x, y, angle, spare;
};

// One lane's worth of constraints that share no slot.
struct Block {
    std::uint16_t lanes = 0;  // A bit for each lane in use.
    std::uint8_t kind = 0;    // For joints a JointKind; for contacts, whether one body cannot be pushed.
};

struct ConstraintLanes {
    const Block* blocks;
    const std::uint32_t* items;  // Pairs or joints.
    const std::uint32_t* slots_a;
    const std::uint32_t* slots_b;
    void* rows;
    float* strains;  // How far each constraint's load would bend it.
};

// What became of one block of bodies, a bit for each lane.
struct BodyOutcome {
    std::uint16_t fast = 0;
    std::uint16_t broken = 0;
    std::uint16_t drowsy = 0;
};

struct GroupJob {
    StepRates rates;
    bool damps_blows;
    Motion* motions;
    Travel* travels;
    Manifold* manifolds;
    PairStatus* statuses;
    const JointLaw* laws;
    JointLoad* loads;

    const std::uint32_t* bodies;  // Of each slot.
    BodyOutcome* outcomes;
    std::uint16_t* broken_joints;  // For each block, a bit for each lane.

    Slot* velocities;
    Slot* shifts;  // Displacement since the step began.
    Slot* free;    // Velocity in this substep before any constraint acted.
    Slot* gains;   // Velocity gained in a substep from gravity and forces.
    Slot* keeps;   // The share of velocity that damping leaves after a substep.
    Slot* inertias;

    ConstraintLanes contacts;
    ConstraintLanes joints;
};

struct Kernels {
    // Works on a range of blocks.
    using Pass = void (*)(const GroupJob& job, std::uint32_t begin, std::uint32_t end);
    // The same, and says whether it found what its name asks.
    using Probe = bool (*)(const GroupJob& job, std::uint32_t begin, std::uint32_t end);

    Simd simd;
    std::uint32_t width;
    std::size_t contact_rows_size;
    std::size_t joint_rows_size;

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
    Probe mark_flung_bodies;
    Probe release_contacts;
    Probe bounce_contacts;  // Did any?
    Pass solve_contacts;
    Pass relax_contacts;
    Pass last_relax_contacts;
    Pass store_contacts;

    Pass prepare_joints;
    Pass solve_joints;
    Pass relax_joints;
    Pass store_joints;
};

}  // namespace carom::detail
