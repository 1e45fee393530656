// A point that slides in a slot. Impulses: across the slot, and at its ends.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct GrooveLaw {
    static constexpr unsigned traits = joint_trait::anchors | joint_trait::axis | joint_trait::holds_force;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return {along(rows.pose, perpendicular(rows.pose.axis)).push(rows.impulses[0]) +
                    along(rows.pose, rows.pose.axis).push(rows.impulses[1]),
                Wide{}};
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        const JointPose& pose = rows.pose;
        const WideVec across = perpendicular(pose.axis);
        solver.limit(along(pose, pose.axis), rows.impulses[1], dot(pose.gap, pose.axis), rows.max_impulse);
        solver.hold(along(pose, across), rows.impulses[0], dot(pose.gap, across), rows.max_impulse);
    }
};

}  // namespace carom::detail::CAROM_ISA
