// A steady relative spin.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const MotorJoint& joint, JointChecks& checks) { checks.plain.bounded("rate", joint.rate); }

inline JointForm write_rows(const MotorJoint& joint, const JointRows& rows) {
    rows.torque(0).motor(joint.rate, unlimited);
    return JointForm::angle;
}

}  // namespace carom::detail::joint_kind
