// A rod.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const DistanceJoint& joint, JointChecks& checks) {
    checks.anchors(joint).within("length", joint.length, 0, 4 * max_coordinate);
}

inline void measure(DistanceJoint& joint, const JointBodies& bodies) {
    joint.length = joint.length.value_or(bodies.distance(joint));
}

inline JointForm write_rows(const DistanceJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    rows.reference(joint.length);
    rows.force(0).hold();
    return rows.has_no_length(joint.length) ? JointForm::point : JointForm::distance;
}

}  // namespace carom::detail::joint_kind
