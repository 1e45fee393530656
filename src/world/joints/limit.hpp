// A rope, which may also have a least length.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const LimitJoint& joint, JointChecks& checks) {
    checks.anchors(joint).within("min", joint.min, 0, max_coordinate);
    checks.range("min", joint.min, "max", joint.max.value_or(unlimited));
}

inline void measure(LimitJoint& joint, const JointBodies& bodies) {
    joint.max = joint.max.value_or(std::max(joint.min, bodies.distance(joint)));
}

inline JointForm write_rows(const LimitJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    // A least length of zero would stop the anchors from passing through each other.
    rows.force(0).stop_at(joint.min > 0 ? joint.min : -unlimited, joint.max.value_or(0));
    return rows.has_no_length(joint.max) ? JointForm::point : JointForm::distance;
}

}  // namespace carom::detail::joint_kind
