// A soft pull on a point. The stiffness holds its frequency, and the damping its damping ratio.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct MouseLaw {
    static constexpr unsigned traits = joint_trait::anchors;

    CAROM_INLINE static JointPush push(const JointRows& rows) {
        return {push_at_anchors(rows.pose, {rows.impulses[0], rows.impulses[1]}), Wide{}};
    }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        if (!solver.pass.relaxing) {
            const auto soft = spring_response((two_pi * solver.pass.h) * rows.stiffness, rows.damping);
            solver.hold_point(solver.pass.inverse_h * soft.bias_per_substep, soft.mass_scale);
        }
    }
};

}  // namespace carom::detail::CAROM_ISA
