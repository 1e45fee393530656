// A weld.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const FixedJoint& joint, JointChecks& checks) {
    checks.shared_point(joint).angle("reference_angle", joint.reference_angle);
}

inline void measure(FixedJoint& joint, const JointBodies& bodies) {
    bodies.place_anchor(joint);
    bodies.take_reference_angle(joint);
}

inline JointForm write_rows(const FixedJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    rows.reference(joint.reference_angle);
    rows.force(0).hold();
    rows.torque(1).hold();
    return JointForm::hinge;
}

}  // namespace carom::detail::joint_kind
