// Stops on the angle.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const RotaryLimitJoint& joint, JointChecks& checks) {
    checks.range("min", joint.min, "max", joint.max);
}

inline JointForm write_rows(const RotaryLimitJoint& joint, const JointRows& rows) {
    rows.torque(0).stop_at(joint.min, joint.max);
    return JointForm::angle;
}

}  // namespace carom::detail::joint_kind
