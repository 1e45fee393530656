// A weld. Impulses: the point's two, then the angle's.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct FixedLaw {
    static constexpr unsigned traits = joint_trait::anchors | joint_trait::holds_force | joint_trait::holds_torque;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return with_twist(push_at_anchors(rows.pose, {rows.impulses[0], rows.impulses[1]}), rows.impulses[2]);
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        // Solved one after the other, the point and the angle undo each other when the anchor is far from a centre.
        // So the angle is eliminated from the 3x3 system first, which leaves one arm and one combined inertia.
        const JointPose& pose = rows.pose;
        const PairInertia& inertia = rows.inertia;
        const Softness& soft = solver.pass.softness;
        const Wide turn_mass = solver.mass(Turn{});
        const WideVec coupling =
            turn_mass * perpendicular(inertia.angular_a * pose.arm_a + inertia.angular_b * pose.arm_b);

        const Wide spin = Turn{}.rate(solver.bodies) + soft.bias_rate * pose.angle;
        const WideVec slip = solver.anchor_velocity() + splat(soft.bias_rate) * pose.gap - spin * coupling;
        const WideVec stop = JointSolver::solve_2x2(inertia.linear_a + inertia.linear_b,
                                                    inertia.angular_a * (inertia.angular_b * turn_mass),
                                                    pose.arm_b - pose.arm_a, Wide{}, WideVec{}, slip);
        const Wide twist = soft.mass_scale * (rows.impulses[2] - (turn_mass * spin - dot(coupling, stop)));
        const WideVec point = splat(soft.mass_scale) * (solver.point_impulse() - stop);

        // If either part slips, the other cannot count on it, and they are solved in turn after all.
        const Mask turns = abs(twist) > rows.max_twist;
        const Mask slips = turns | (dot(point, point) > rows.max_impulse * rows.max_impulse);
        solver.settle(Turn{}, rows.impulses[2], select(slips, rows.impulses[2], twist), rows.max_twist);
        solver.settle_point(select(slips, solver.point_impulse(), point));
        if (any(slips)) {
            const BodyPair welded = solver.bodies;
            const Quad impulses{rows.impulses[0], rows.impulses[1], rows.impulses[2], Wide{}};
            solver.hold(Turn{}, rows.impulses[2], pose.angle, rows.max_twist);
            solver.hold_point();
            solver.bodies = {select(slips, solver.bodies.a, welded.a), select(slips, solver.bodies.b, welded.b)};
            rows.impulses[0] = select(slips, rows.impulses[0], impulses.x);
            rows.impulses[1] = select(slips, rows.impulses[1], impulses.y);
            rows.impulses[2] = select(slips, rows.impulses[2], impulses.z);
        }
    }
};

}  // namespace carom::detail::CAROM_ISA
