// Two angles in a fixed ratio. The torque limit and the reaction are those on B.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct GearLaw {
    static constexpr unsigned traits = joint_trait::ratio | joint_trait::holds_torque;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return {Turn{rows.size}.push(rows.impulses[0]), rows.size * rows.impulses[0]};
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        solver.hold(Turn{rows.size}, rows.impulses[0], rows.pose.angle, rows.max_twist / abs(rows.size));
    }
};

}  // namespace carom::detail::CAROM_ISA
