// A body on a rail. Impulses: across the rail, the angle's, the motor's and the stop's.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct SliderLaw {
    static constexpr unsigned traits =
        joint_trait::anchors | joint_trait::axis | joint_trait::holds_force | joint_trait::holds_torque;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return with_twist(along(rows.pose, perpendicular(rows.pose.axis)).push(rows.impulses[0]) +
                              along(rows.pose, rows.pose.axis).push(rows.impulses[2] + rows.impulses[3]),
                          rows.impulses[1]);
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        const JointPose& pose = rows.pose;
        const WideVec across = perpendicular(pose.axis);
        const Line rail = along(pose, pose.axis);
        solver.drive(rail, rows.impulses[2]);
        solver.limit(rail, rows.impulses[3], dot(pose.gap, pose.axis), rows.max_impulse);

        // The row across the rail is moved to where pushing on it turns neither body relative to the other. It is then
        // independent of the angle's row, and solving the two in turn solves both.
        const Line side = along(pose, across);
        const Wide offset =
            solver.mass(Turn{}) * (rows.inertia.angular_a * side.lever_a + rows.inertia.angular_b * side.lever_b);
        const Line balanced{across, side.lever_a - offset, side.lever_b - offset};
        Wide twist = rows.impulses[1] + offset * rows.impulses[0];
        solver.hold(balanced, rows.impulses[0], dot(pose.gap, across) - offset * pose.angle, rows.max_impulse);
        solver.hold(Turn{}, twist, pose.angle, splat(unlimited));
        rows.impulses[1] = twist - offset * rows.impulses[0];
        solver.settle(Turn{}, rows.impulses[1], rows.impulses[1], rows.max_twist);
    }
};

}  // namespace carom::detail::CAROM_ISA
