// A steady relative spin, and a steady relative velocity if it is given one.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const MotorJoint& joint, JointChecks& checks) {
    checks.plain.bounded("rate", joint.rate).bounded("velocity", joint.velocity);
}

inline bool follows_masses(const MotorJoint& joint) { return joint.velocity.has_value(); }

inline JointForm write_rows(const MotorJoint& joint, const JointRows& rows) {
    if (!joint.velocity) {
        rows.torque(0).motor(joint.rate, unlimited);
        return JointForm::angle;
    }
    rows.law.anchors.b = rows.inertia_b.local_center;
    rows.axis(*joint.velocity);
    rows.force(0).motor(length(*joint.velocity), unlimited);
    rows.torque(1).motor(joint.rate, unlimited);
    return JointForm::hinge;
}

}  // namespace carom::detail::joint_kind
