// A stop on the angle that follows it, tooth by tooth, in one direction.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const RatchetJoint& joint, JointChecks& checks) {
    checks.not_zero("tooth", joint.tooth).bounded("phase", joint.phase);
}

inline JointForm write_rows(const RatchetJoint& joint, const JointRows& rows) {
    rows.reference(joint.phase);
    rows.torque(0).law.stops.tooth = joint.tooth;
    return JointForm::angle;
}

}  // namespace carom::detail::joint_kind
