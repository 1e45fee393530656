// A rope, which may also have a least length, or run over a pulley.
#pragma once

#include "base/lean.hpp"
#include "world/joints/kind.hpp"

namespace carom::detail::joint_kind {

inline void check(const LimitJoint& joint, JointChecks& checks) {
    checks.anchors(joint).within("min", joint.min, 0, max_coordinate);
    checks.range("min", joint.min, "max", joint.max.value_or(unlimited));
    if (joint.pulley) {
        checks.plain.require(!is_lean, "this build has no pulleys")
            .bounded("ground_a", joint.pulley->ground_a)
            .bounded("ground_b", joint.pulley->ground_b)
            .within("ratio", joint.pulley->ratio, 1e-3F, 1e3F);
    }
}

inline Travelling travelling(const LimitJoint& joint, const JointBodies& bodies) {
    if (!joint.pulley) {
        return bodies.between(joint.anchor_a, joint.anchor_b);
    }
    const Motion world{};
    const Travelling a = JointBodies{world, bodies.a}.between(joint.pulley->ground_a, joint.anchor_a);
    const Travelling b = JointBodies{world, bodies.b}.between(joint.pulley->ground_b, joint.anchor_b);
    return {a.travel + joint.pulley->ratio * b.travel, a.speed + joint.pulley->ratio * b.speed};
}

inline void measure(LimitJoint& joint, const JointBodies& bodies) {
    joint.max = joint.max.value_or(std::max(joint.min, travelling(joint, bodies).travel));
}

inline bool follows_masses(const LimitJoint& joint) { return joint.pulley.has_value(); }

// A rope with no length has no direction to hold in. So each side also has a stop of its own, which takes the load just
// before the other's anchor reaches its point.
inline void write_pulley(const Pulley& pulley, float longest, const JointRows& rows) {
    rows.law.frame.axis = pulley.ground_a;
    rows.law.breaking.ground_b = pulley.ground_b;
    rows.law.frame.ratio = pulley.ratio;
    if (rows.inertia_a.inverse_mass > 0) {
        rows.force(1).stop_at(-unlimited, std::max(longest - pulley.ratio * rows.tolerances.slop, 0.0F));
    }
    if (rows.inertia_b.inverse_mass > 0) {
        rows.force(2).stop_at(-unlimited, std::max(longest - rows.tolerances.slop, 0.0F));
    }
    // The limit, like the reaction, is of the force on B.
    for (RowLaw& row : rows.law.rows) {
        row.stops.strength = std::min(rows.max_force / pulley.ratio, rigid);
    }
}

inline JointForm write_rows(const LimitJoint& joint, const JointRows& rows) {
    rows.anchors(joint);
    // A least length of zero would stop the anchors from passing through each other.
    rows.force(0).stop_at(joint.min > 0 ? joint.min : -unlimited, joint.max.value_or(0));
    if (joint.pulley) {
        write_pulley(*joint.pulley, joint.max.value_or(0), rows);
        return JointForm::pulley;
    }
    return rows.has_no_length(joint.max) ? JointForm::point : JointForm::distance;
}

}  // namespace carom::detail::joint_kind
