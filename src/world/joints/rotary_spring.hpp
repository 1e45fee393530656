// A spring and damper on the angle.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const RotarySpringJoint& joint, JointChecks& checks) {
    checks.spring(joint).bounded("rest_angle", joint.rest_angle);
}

inline void measure(RotarySpringJoint& joint, const JointBodies& bodies) {
    joint.rest_angle = joint.rest_angle.value_or(bodies.angle());
}

inline JointForm write_rows(const RotarySpringJoint& joint, const JointRows& rows) {
    rows.reference(joint.rest_angle);
    rows.torque(0).spring(joint.stiffness, joint.damping);
    return JointForm::angle;
}

}  // namespace carom::detail::joint_kind
