// A stop on the angle that follows it, tooth by tooth, in one direction.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct RatchetLaw {
    static constexpr unsigned traits = joint_trait::teeth | joint_trait::holds_torque;

    CAROM_INLINE static JointPush push(const JointRows& rows) { return with_twist(Push{}, rows.impulses[0]); }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        // Rounding must not cost a tooth that the joint is sitting on.
        const Wide teeth = rows.pose.angle / rows.size + 1e-4F;
        const Wide nearest = round_to_integer(teeth);
        rows.notch = max(nearest - or_zero(nearest > teeth, splat(1.0F)), rows.notch);

        const Wide stop = rows.notch * rows.size;
        const Mask forwards = rows.size > 0.0F;
        solver.limit(Turn{}, rows.impulses[0], rows.pose.angle, select(forwards, stop, splat(-far_away)),
                     select(forwards, splat(far_away), stop), rows.max_twist);
    }
};

}  // namespace carom::detail::CAROM_ISA
