// A spring and damper on the angle.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct RotarySpringLaw {
    static constexpr unsigned traits = joint_trait::holds_torque | joint_trait::elastic;

    CAROM_INLINE static JointPush push(const JointRows& rows) { return with_twist(Push{}, rows.impulses[0]); }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        solver.spring(Turn{}, rows.impulses[0], rows.pose.angle, rows.max_twist);
    }
};

}  // namespace carom::detail::CAROM_ISA
