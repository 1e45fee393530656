// A sprung axle.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const WheelJoint& joint, JointChecks& checks) {
    checks.rail(joint);
    checks.spring(joint)
        .bounded("motor_rate", joint.motor_rate)
        .within("max_motor_torque", joint.max_motor_torque, 0, unlimited);
}

inline void measure(WheelJoint& joint, const JointBodies& bodies) { bodies.place_anchor(joint); }

inline JointForm write_rows(const WheelJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    rows.axis(joint.axis);
    rows.force(0).hold();
    rows.torque(1).motor(joint.motor_rate, joint.max_motor_torque);
    rows.force(2).stop_at(joint.min, joint.max).spring(joint.stiffness, joint.damping);
    return JointForm::rail;
}

}  // namespace carom::detail::joint_kind
