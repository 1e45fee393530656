// A mechanism is a set of dynamic bodies that joints tie together. Its plan says how to eliminate them one by one, and
// depends only on which body is joined to which, so mechanisms that are built alike share one and are solved in lanes.
#pragma once

#include "solver/joints/records.hpp"

#include <cstddef>

namespace carom::detail {

// Bodies are numbered in the order of their elimination. After them come the anchors: a joint's own copy of a body
// that cannot be pushed.
struct PlannedJoint {
    static constexpr std::uint32_t no_coupling = ~0U;

    std::uint32_t body_a, body_b;
    std::uint32_t coupling;  // None if one end is an anchor.
};

// A coupling is a 3x3 block of the matrix, between a body and a later one. Elimination adds some that no joint has.
struct MechanismPlan {
    std::uint32_t bodies, anchors, couplings;
    std::uint32_t form_starts[joint_form_count + 1];
    const PlannedJoint* joints;           // In order of form.
    const std::uint32_t* first_coupling;  // For each body, and one more.
    const std::uint32_t* later_body;      // For each coupling, rising within a body's.
    // For each body, each of its couplings from the last to the first, and each after that one: the coupling between
    // their later bodies.
    const std::uint32_t* fill;

    [[nodiscard]] std::uint32_t joint_count() const { return form_starts[joint_form_count]; }
};

constexpr std::uint32_t mechanism_width(std::uint32_t lane_width) { return (lane_width + 1) / 2; }

// Mechanisms of one plan, one in each lane. Idle lanes repeat the first.
struct MechanismBatch {
    const MechanismPlan* plan;
    std::uint32_t lanes;        // A bit for each that is in use.
    std::uint32_t first_index;  // The slots of each body and anchor start here, and then come the joints.
};

struct MechanismLanes {
    const MechanismBatch* batches;
    const std::uint32_t* indices;
    const std::size_t* offsets;  // Of each batch's memory.
    void* memory;
};

struct MechanismLane {
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t batch = none;  // Counted from its group's first.
    std::uint32_t lane = 0;
};

}  // namespace carom::detail
