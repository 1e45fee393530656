// A hinge. Impulses: the point's two, the motor's and the stop's.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct PinLaw {
    static constexpr unsigned traits = joint_trait::anchors | joint_trait::holds_force;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return with_twist(push_at_anchors(rows.pose, {rows.impulses[0], rows.impulses[1]}),
                          rows.impulses[2] + rows.impulses[3]);
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        solver.drive(Turn{}, rows.impulses[2]);
        solver.limit(Turn{}, rows.impulses[3], rows.pose.angle, rows.max_twist);
        solver.hold_point();
    }
};

}  // namespace carom::detail::CAROM_ISA
