// A body on a rail.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const SliderJoint& joint, JointChecks& checks) {
    checks.rail(joint)
        .angle("reference_angle", joint.reference_angle)
        .bounded("motor_speed", joint.motor_speed)
        .within("max_motor_force", joint.max_motor_force, 0, unlimited);
    checks.spring(joint).bounded("target", joint.target);
}

inline void measure(SliderJoint& joint, const JointBodies& bodies) {
    bodies.place_anchor(joint);
    bodies.take_reference_angle(joint);
}

inline JointForm write_rows(const SliderJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    rows.axis(joint.axis);
    // A row's spring rests at 0.
    const float rest = has_spring(joint) ? joint.target : 0;
    rows.law.anchors.a += rest * rows.law.frame.axis;
    rows.reference(joint.reference_angle);
    rows.force(0).hold();
    rows.torque(1).hold();
    rows.force(2)
        .stop_at(joint.min - rest, joint.max - rest)
        .spring_and_motor(joint, joint.motor_speed, joint.max_motor_force);
    return JointForm::rail;
}

}  // namespace carom::detail::joint_kind
