// Two angles in a fixed ratio. The torque limit and the reaction are those on B.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const GearJoint& joint, JointChecks& checks) {
    checks.not_zero("ratio", joint.ratio).bounded("phase", joint.phase);
}

inline void measure(GearJoint& joint, const JointBodies& bodies) {
    joint.phase = joint.phase.value_or(bodies.angle(joint.ratio));
}

inline JointForm write_rows(const GearJoint& joint, const JointRows& rows) {
    rows.reference(joint.phase);
    rows.law.frame.ratio = joint.ratio;
    rows.torque(0).hold();
    return JointForm::angle;
}

}  // namespace carom::detail::joint_kind
