// A weld, rigid or soft.
#pragma once

#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const FixedJoint& joint, JointChecks& checks) {
    checks.shared_point(joint)
        .angle("reference_angle", joint.reference_angle)
        .within("stretch_frequency", joint.stretch_frequency, 0, 1e6F)
        .within("bend_frequency", joint.bend_frequency, 0, 1e6F)
        .within("damping_ratio", joint.damping_ratio, 0, 1e6F);
}

inline bool follows_masses(const FixedJoint& joint) { return joint.bend_frequency > 0; }

// The inverse of a body's inertia about a point of it.
inline float ease_of_turning(const InertiaOf<Floats>& body, Vec2 point) {
    const Vec2 arm = point - body.local_center;
    return body.inverse_inertia > 0 ? 1 / (1 / body.inverse_inertia + dot(arm, arm) / body.inverse_mass) : 0;
}

inline void measure(FixedJoint& joint, const JointBodies& bodies) {
    bodies.place_anchor(joint);
    bodies.take_reference_angle(joint);
}

inline JointForm write_rows(const FixedJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    rows.reference(joint.reference_angle);
    constexpr float least_frequency = 1e-6F;
    if (joint.stretch_frequency > 0) {
        rows.force(0).tuned_spring(std::max(joint.stretch_frequency, least_frequency), joint.damping_ratio);
    } else {
        rows.force(0).hold();
    }
    if (joint.bend_frequency > 0) {
        const float ease =
            ease_of_turning(rows.inertia_a, joint.anchor_a) + ease_of_turning(rows.inertia_b, joint.anchor_b);
        rows.torque(1).tuned_spring(joint.bend_frequency, joint.damping_ratio,
                                    1 / std::max(ease, 1 / greatest_inertia));
    } else {
        rows.torque(1).hold();
    }
    return JointForm::hinge;
}

}  // namespace carom::detail::joint_kind
