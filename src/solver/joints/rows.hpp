// What a block of joints carries through a step, and the laws that every kind of joint is made of.
#pragma once

#include "solver/body_pair.hpp"

namespace carom::detail::CAROM_ISA {

// Where the two bodies are, as a joint sees them. Vectors are in world axes.
struct JointPose {
    WideVec arm_a, arm_b;  // From each centre of mass to its anchor.
    WideVec gap;           // From A's anchor to B's.
    Wide angle;            // From the reference.
    WideVec axis;
};

struct JointRows {
    PairInertia inertia;
    Wide impulses[4];
    Wide max_impulse;
    JointPose pose;
    JointPose start;
    WideVec total_push;  // Over the substeps so far.
    Wide total_twist;

    Wide min, max, rate, max_drive, max_twist;
    Wide size, stiffness, damping, notch;
    bool limited, driven;  // Whether any lane is.
};

CAROM_INLINE Mask has_limits(const JointRows& rows) { return (rows.min > -far_away) | (rows.max < far_away); }

struct JointPass {
    Softness softness;  // Rigid and without bias when relaxing.
    bool relaxing;
    float h, inverse_h;
};

// What a kind of joint needs measured, and which of its loads bend it.
namespace joint_trait {
inline constexpr unsigned anchors = 1U << 0U;
inline constexpr unsigned axis = 1U << 1U;
inline constexpr unsigned ratio = 1U << 2U;
inline constexpr unsigned teeth = 1U << 3U;
inline constexpr unsigned holds_force = 1U << 4U;
inline constexpr unsigned holds_torque = 1U << 5U;
inline constexpr unsigned elastic = 1U << 6U;
}  // namespace joint_trait

// Everything that a joint applies: a force at B's anchor, and a torque.
struct JointPush {
    Push push;
    Wide twist;
};

CAROM_INLINE JointPush with_twist(const Push& push, Wide twist) { return {push + Turn{}.push(twist), twist}; }

CAROM_INLINE Push push_at_anchors(const JointPose& pose, WideVec impulse) {
    return {impulse, cross(pose.arm_a, impulse), cross(pose.arm_b, impulse)};
}

// The line through both anchors. It has no direction while they meet.
CAROM_INLINE Line between_anchors(const JointPose& pose) {
    const WideVec direction = inverse_or_zero(length(pose.gap)) * pose.gap;
    return {direction, cross(pose.arm_a, direction), cross(pose.arm_b, direction)};
}

// A line fixed in A that acts at B's anchor.
CAROM_INLINE Line along(const JointPose& pose, WideVec direction) {
    return {direction, cross(pose.arm_a + pose.gap, direction), cross(pose.arm_b, direction)};
}

// Applies laws to one block. Each takes the row to act along, and that row's running impulse.
struct JointSolver {
    JointRows& rows;
    BodyPair& bodies;
    const JointPass& pass;

    // Keeps `error` at zero.
    template <class Row>
    CAROM_INLINE void hold(const Row& row, Wide& impulse, Wide error, Wide most) const {
        const Wide speed = row.rate(bodies) + pass.softness.bias_rate * error;
        settle(row, impulse, pass.softness.mass_scale * (impulse - mass(row) * speed), most);
    }

    // Keeps `value` between `low` and `high`. Inside that range it may reach an end within the substep, but not pass.
    template <class Row>
    CAROM_INLINE void limit(const Row& row, Wide& impulse, Wide value, Wide low, Wide high, Wide most) const {
        const Wide speed = row.rate(bodies);
        const Wide row_mass = mass(row);
        const auto stop = [&](Wide room, float sign) {
            const Mask inside = room > 0.0F;
            const Wide bias = room * select(inside, splat(pass.inverse_h), splat(pass.softness.bias_rate));
            const Wide scale = select(inside, splat(1.0F), splat(pass.softness.mass_scale));
            return max(scale * (sign * impulse - row_mass * (sign * speed + bias)), Wide{});
        };
        settle(row, impulse, stop(value - low, 1) - stop(high - value, -1), most);
    }

    // The joint's own limits, if any lane has them. The other lanes get nothing, however fast they move.
    template <class Row>
    CAROM_INLINE void limit(const Row& row, Wide& impulse, Wide value, Wide most) const {
        if (rows.limited) {
            limit(row, impulse, value, rows.min, rows.max, or_zero(has_limits(rows), most));
        }
    }

    // The joint's motor, if any lane has one.
    template <class Row>
    CAROM_INLINE void drive(const Row& row, Wide& impulse) const {
        if (rows.driven) {
            settle(row, impulse, impulse + mass(row) * (rows.rate - row.rate(bodies)), rows.max_drive);
        }
    }

    // Hooke's law with damping, with the stretch taken `lead` substeps ahead. A soft spring has almost no lead, and
    // so keeps its energy. One too quick for the substep to follow gets enough to be stable and is relaxed like a
    // rod, which stops it ringing. One stiffer than a rod is a rod.
    template <class Row>
    CAROM_INLINE void spring(const Row& row, Wide& impulse, Wide stretch, Wide most) const {
        const float h = pass.h;
        const Wide inverse_mass = row.inverse_mass(rows.inertia);
        const Wide phase_squared = (h * h) * rows.stiffness * inverse_mass;
        const Wide speed = row.rate(bodies);
        const Wide as_rod = pass.softness.mass_scale *
                            (impulse - inverse_or_zero(inverse_mass) * (speed + pass.softness.bias_rate * stretch));
        if (pass.relaxing) {
            settle(row, impulse, select(phase_squared > 0.5F, as_rod, impulse), most);
            return;
        }
        const Wide lead = min(2.0F * phase_squared, splat(3.0F));
        const Wide drag = h * (lead * h * rows.stiffness + rows.damping);
        const Wide give = 1.0F / (1.0F + drag * inverse_mass);
        const Wide as_spring =
            -(give * h * rows.stiffness) * stretch - (give * drag) * (speed - inverse_mass * impulse);
        constexpr float rod_phase = two_pi * joint_frequency;
        settle(row, impulse, select(phase_squared > rod_phase * rod_phase, as_rod, as_spring), most);
    }

    // Keeps the anchors together, with the first two impulses.
    CAROM_INLINE void hold_point(Wide bias_rate, Wide mass_scale) const {
        const JointPose& pose = rows.pose;
        const PairInertia& inertia = rows.inertia;
        const WideVec stop = solve_2x2(inertia.linear_a + inertia.linear_b, inertia.angular_a, pose.arm_a,
                                       inertia.angular_b, pose.arm_b, anchor_velocity() + bias_rate * pose.gap);
        settle_point(mass_scale * (point_impulse() - stop));
    }

    CAROM_INLINE void hold_point() const {
        hold_point(splat(pass.softness.bias_rate), splat(pass.softness.mass_scale));
    }

    [[nodiscard]] CAROM_INLINE WideVec point_impulse() const { return {rows.impulses[0], rows.impulses[1]}; }

    [[nodiscard]] CAROM_INLINE WideVec anchor_velocity() const {
        return bodies.relative() + perpendicular(bodies.b.z * rows.pose.arm_b - bodies.a.z * rows.pose.arm_a);
    }

    // Solves (m + i p p' + j q q') x = right, where p and q are the arms turned a quarter turn.
    // The determinant is written as a sum of positive terms, so that a long arm on a small body cannot cancel it.
    CAROM_INLINE static WideVec solve_2x2(Wide m, Wide i, WideVec a, Wide j, WideVec b, WideVec right) {
        const Wide skew = cross(a, b);
        const Wide determinant = m * (m + i * dot(a, a) + j * dot(b, b)) + (i * skew) * (j * skew);
        return inverse_or_zero(determinant) * (m * right + (i * dot(a, right)) * a + (j * dot(b, right)) * b);
    }

    CAROM_INLINE void settle_point(WideVec wanted) const {
        const WideVec total = clamp_length(wanted, rows.max_impulse);
        const WideVec change{accumulate(rows.impulses[0], total.x), accumulate(rows.impulses[1], total.y)};
        bodies.apply(rows.inertia, push_at_anchors(rows.pose, change));
    }

    template <class Row>
    CAROM_INLINE void settle(const Row& row, Wide& impulse, Wide wanted, Wide most) const {
        row.apply(bodies, rows.inertia, accumulate(impulse, clamp(wanted, -most, most)));
    }

    template <class Row>
    [[nodiscard]] CAROM_INLINE Wide mass(const Row& row) const {
        return inverse_or_zero(row.inverse_mass(rows.inertia));
    }
};

}  // namespace carom::detail::CAROM_ISA
