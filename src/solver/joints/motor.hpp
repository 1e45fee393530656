// A steady relative spin.
#pragma once

#include "solver/joints/rows.hpp"

namespace carom::detail::CAROM_ISA {

struct MotorLaw {
    static constexpr unsigned traits = 0;

    CAROM_INLINE static JointPush push(const JointRows& rows) { return with_twist(Push{}, rows.impulses[0]); }

    CAROM_INLINE static void solve(const JointSolver& solver, JointRows& rows) {
        solver.drive(Turn{}, rows.impulses[0]);
    }
};

}  // namespace carom::detail::CAROM_ISA
