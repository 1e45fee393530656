// A spring and damper between two anchors.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct SpringLaw {
    static constexpr unsigned traits = joint_trait::anchors | joint_trait::holds_force | joint_trait::elastic;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return {between_anchors(rows.pose).push(rows.impulses[0]), Wide{}};
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        solver.spring(between_anchors(rows.pose), rows.impulses[0], length(rows.pose.gap) - rows.size,
                      rows.max_impulse);
    }
};

}  // namespace carom::detail::CAROM_ISA
