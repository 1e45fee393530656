// A spring and damper between two anchors.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const SpringJoint& joint, JointChecks& checks) {
    checks.anchors(joint).within("rest_length", joint.rest_length, 0, 4 * max_coordinate);
    checks.spring(joint);
}

inline void measure(SpringJoint& joint, const JointBodies& bodies) {
    joint.rest_length = joint.rest_length.value_or(bodies.distance(joint));
}

inline JointForm write_rows(const SpringJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    rows.reference(joint.rest_length);
    rows.force(0).spring(joint.stiffness, joint.damping);
    return JointForm::distance;
}

}  // namespace carom::detail::joint_kind
