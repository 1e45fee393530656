// A soft pull on a point, whatever it weighs.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const MouseJoint& joint, JointChecks& checks) {
    checks.plain.bounded("target", joint.target)
        .bounded("anchor_b", joint.anchor_b)
        .within("frequency", joint.frequency, 1e-6F, 1e6F)
        .within("damping_ratio", joint.damping_ratio, 0, 1e6F);
}

inline void measure(MouseJoint& joint, const JointBodies& bodies) {
    joint.anchor_b = joint.anchor_b.value_or(to_local(bodies.b.frame, to_world(bodies.a.frame, joint.target)));
}

inline Travelling travelling(const MouseJoint& joint, const JointBodies& bodies) {
    return bodies.between(joint.target, joint.anchor_b.value_or(Vec2{}));
}

inline JointForm write_rows(const MouseJoint& joint, const JointRows& rows) {
    rows.law.anchors = {joint.target, joint.anchor_b.value_or(Vec2{})};
    rows.force(0).tuned_spring(joint.frequency, joint.damping_ratio);
    return JointForm::point;
}

}  // namespace carom::detail::joint_kind
