// A mechanism is a set of dynamic bodies that joints tie together. Its plan says how to eliminate them one by one, and
// depends only on which body is joined to which, so mechanisms that are built alike share one.
#pragma once

#include "solver/joints/records.hpp"

#include <cstddef>

namespace carom::detail {

// Bodies are numbered in the order of their elimination. After them come the anchors: a joint's own copy of a body
// that cannot be pushed.
struct PlannedJoint {
    std::uint32_t body_a, body_b;
    std::uint32_t coupling;  // One past the last if an end is an anchor.
    float share_a, share_b;  // One over the number of each body's joints.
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
    bool is_span;  // It hangs between anchors, and its joints do not repeat each other. See loops.hpp.

    [[nodiscard]] std::uint32_t joint_count() const { return form_starts[joint_form_count]; }
};

struct Mechanism {
    const MechanismPlan* plan;
    std::uint32_t first_index;  // Of its bodies and its anchors, and then its joints, all in the plan's order.
};

inline constexpr std::uint32_t most_in_bundle = 4;

// Mechanisms with one plan, which are solved side by side.
struct Bundle {
    const MechanismPlan* plan;
    std::uint32_t count;
    std::uint32_t first_indices[most_in_bundle];  // Those after the count repeat the first.
};

// Those of one group. A mechanism's number is its bundle's times `most_in_bundle`, plus its place in that.
struct GroupMechanisms {
    const Bundle* bundles;
    const std::uint32_t* indices;  // Here a body or an anchor is given by its slot.
    const std::size_t* offsets;    // Of each bundle's memory.
    void* memory;
};

inline constexpr std::uint32_t no_mechanism = ~0U;

}  // namespace carom::detail
