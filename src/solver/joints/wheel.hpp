// A sprung axle. Impulses: across the suspension, the spring's, the stop's and the motor's.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct WheelLaw {
    static constexpr unsigned traits = joint_trait::anchors | joint_trait::axis | joint_trait::holds_force;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return with_twist(along(rows.pose, perpendicular(rows.pose.axis)).push(rows.impulses[0]) +
                              along(rows.pose, rows.pose.axis).push(rows.impulses[1] + rows.impulses[2]),
                          rows.impulses[3]);
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        const JointPose& pose = rows.pose;
        const WideVec across = perpendicular(pose.axis);
        const Line suspension = along(pose, pose.axis);
        const Wide travel = dot(pose.gap, pose.axis);
        solver.drive(Turn{}, rows.impulses[3]);
        solver.spring(suspension, rows.impulses[1], travel, rows.max_impulse);
        solver.limit(suspension, rows.impulses[2], travel, rows.max_impulse);
        solver.hold(along(pose, across), rows.impulses[0], dot(pose.gap, across), rows.max_impulse);
    }
};

}  // namespace carom::detail::CAROM_ISA
