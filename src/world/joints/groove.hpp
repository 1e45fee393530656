// A point that slides in a slot.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const GrooveJoint& joint, JointChecks& checks) {
    checks.plain.bounded("start", joint.start).bounded("end", joint.end).bounded("anchor_b", joint.anchor_b);
    checks.plain.require(length(joint.end - joint.start) > 1e-12F, "start and end must differ");
}

inline Travelling travelling(const GrooveJoint& joint, const JointBodies& bodies) {
    return bodies.between(joint.start, joint.anchor_b, joint.end - joint.start);
}

inline JointForm write_rows(const GrooveJoint& joint, const JointRows& rows) {
    rows.law.anchors = {joint.start, joint.anchor_b};
    rows.axis(joint.end - joint.start);
    rows.force(0).hold();
    rows.force(1).stop_at(0, length(joint.end - joint.start));
    return JointForm::slot;
}

}  // namespace carom::detail::joint_kind
