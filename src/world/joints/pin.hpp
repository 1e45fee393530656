// A hinge, with stops, a motor and a spring if it is given them.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const PinJoint& joint, JointChecks& checks) {
    checks.shared_point(joint).angle("reference_angle", joint.reference_angle);
    checks.range("min_angle", joint.min_angle, "max_angle", joint.max_angle)
        .bounded("motor_rate", joint.motor_rate)
        .within("max_motor_torque", joint.max_motor_torque, 0, unlimited);
    checks.spring(joint).angle("target_angle", joint.target_angle);
}

inline void measure(PinJoint& joint, const JointBodies& bodies) {
    bodies.place_anchor(joint);
    bodies.take_reference_angle(joint);
}

inline JointForm write_rows(const PinJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    // A row's spring rests at 0.
    const float rest = has_spring(joint) ? joint.target_angle : 0;
    rows.reference(joint.reference_angle.value_or(0) + rest);
    rows.force(0).hold();
    if (joint.min_angle == -unlimited && joint.max_angle == unlimited && !joint.motor_rate && !has_spring(joint)) {
        return JointForm::point;
    }
    rows.torque(1)
        .stop_at(joint.min_angle - rest, joint.max_angle - rest)
        .spring_and_motor(joint, joint.motor_rate, joint.max_motor_torque);
    return JointForm::hinge;
}

}  // namespace carom::detail::joint_kind
