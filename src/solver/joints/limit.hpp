// A rope, which may also have a least length.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct LimitLaw {
    static constexpr unsigned traits = joint_trait::anchors | joint_trait::holds_force;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return {between_anchors(rows.pose).push(rows.impulses[0]), Wide{}};
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        solver.limit(between_anchors(rows.pose), rows.impulses[0], length(rows.pose.gap), rows.max_impulse);
    }
};

}  // namespace carom::detail::CAROM_ISA
