// What each kind of joint is written with. A kind's file has three functions: `check` refuses bad parameters, `measure`
// fills in those that were left empty, and `write_rows` states its law for the solver (solver/joints/records.hpp).
#pragma once

#include "solver/joints/records.hpp"
#include "solver/tuning.hpp"
#include "world/runtime/checks.hpp"

#include <carom/joints.hpp>

#include <algorithm>

namespace carom::detail::joint_kind {

struct JointChecks {
    Checks plain;

    Checks& anchors(const auto& joint) {
        return plain.bounded("anchor_a", joint.anchor_a).bounded("anchor_b", joint.anchor_b);
    }
    Checks& shared_point(const auto& joint) { return anchors(joint).bounded("anchor", joint.anchor); }
    Checks& spring(const auto& joint) {
        constexpr float largest = std::numeric_limits<float>::max();
        return plain.within("stiffness", joint.stiffness, 0, largest).within("damping", joint.damping, 0, largest);
    }
    Checks& rail(const auto& joint) {
        shared_point(joint)
            .bounded("axis", joint.axis)
            .require(length(joint.axis) > 1e-12F, "axis must be a direction, but is zero");
        return range("min", joint.min, "max", joint.max);
    }

    Checks& range(const char* low_name, float low, const char* high_name, float high) {
        plain.bounded(low_name, std::max(low, 0.0F)).bounded(high_name, std::min(high, 0.0F));
        return low <= high ? plain
                           : plain.require(false, std::string(low_name) + " (" + to_text(low) + ") is above " +
                                                      high_name + " (" + to_text(high) + ")");
    }

    Checks& not_zero(const char* name, float value) {
        plain.within(name, value, -1e6F, 1e6F);
        return std::abs(value) >= 1e-6F
                   ? plain
                   : plain.require(false, std::string(name) + " must not be zero (or within 1e-6 of it)");
    }
};

// See JointState.
struct Travelling {
    float travel = 0;
    float speed = 0;
};

struct JointBodies {
    const Motion& a;
    const Motion& b;

    [[nodiscard]] float angle(double ratio = 1) const {
        return static_cast<float>(ratio * joined_angle(b.center.angle) - joined_angle(a.center.angle));
    }
    // From one anchor to the other: straight, or along an axis of A.
    [[nodiscard]] Travelling between(Vec2 anchor_a, Vec2 anchor_b, std::optional<Vec2> axis = {}) const {
        const Vec2 point = to_world(b.frame, anchor_b);
        const Vec2 gap = point - to_world(a.frame, anchor_a);
        const Vec2 direction = normalized(axis ? rotate(a.frame.rotation, *axis) : gap);
        const auto velocity = [&](const Motion& of) {
            return of.speed.linear + of.speed.angular * perpendicular(point - of.center.position);
        };
        return {axis ? dot(gap, direction) : length(gap), dot(velocity(b) - velocity(a), direction)};
    }
    [[nodiscard]] float distance(const auto& joint) const { return between(joint.anchor_a, joint.anchor_b).travel; }
    void place_anchor(auto& joint) const {
        if (joint.anchor) {
            joint.anchor_a = to_local(a.frame, *joint.anchor);
            joint.anchor_b = to_local(b.frame, *joint.anchor);
            joint.anchor.reset();
        }
    }
    void take_reference_angle(auto& joint) const { joint.reference_angle = joint.reference_angle.value_or(angle()); }
};

// For the kinds whose travel follows from their anchors and axis, or that have none.
Travelling travelling(const auto& joint, const JointBodies& bodies) {
    if constexpr (requires { joint.axis; }) {
        return bodies.between(joint.anchor_a, joint.anchor_b, joint.axis);
    } else if constexpr (requires { joint.anchor_a; }) {
        return bodies.between(joint.anchor_a, joint.anchor_b);
    } else {
        return {};
    }
}

// For the kinds whose laws are the same whatever their bodies weigh.
bool follows_masses(const auto& /*joint*/) { return false; }

// For the kinds that have nothing to measure.
void measure(const auto& /*joint*/, const JointBodies& /*bodies*/) {}

[[nodiscard]] bool has_spring(const auto& joint) { return joint.stiffness > 0 || joint.damping > 0; }

// A row does nothing until it is given stops or a drive.
struct Row {
    RowLaw& law;

    Row stop_at(float low, float high) const {
        law.stops.min = std::max(low, -far_away);
        law.stops.max = std::min(high, far_away);
        return *this;
    }
    void hold() const { stop_at(0, 0); }
    void spring(float stiffness, float damping) const {
        law.drive = {.stiffness = std::min(stiffness, rigid),
                     .damping = std::min(damping, rigid),
                     .strength = law.stops.strength};
    }
    void motor(std::optional<float> rate, float strength) const {
        if (rate) {
            law.drive = {.damping = rigid, .rate = *rate, .strength = std::min(strength, law.stops.strength)};
        }
    }
    // Either, both or neither. A motor that is as strong as the whole row leaves a spring nothing to do.
    void spring_and_motor(const auto& joint, std::optional<float> rate, float strength) const {
        if (!has_spring(joint) || (rate && strength >= law.stops.strength)) {
            motor(rate, strength);
            return;
        }
        spring(joint.stiffness, joint.damping);
        if (rate && strength > 0) {
            law.drive.rate = *rate;
            law.drive.strength = strength;
        }
    }
    // A spring with this frequency on that mass.
    void tuned_spring(float frequency, float damping_ratio, float mass = 1) const {
        const float omega = two_pi * frequency;
        spring(mass * (omega * omega), mass * (2 * damping_ratio * omega));
    }
};

struct JointRows {
    JointLaw& law;
    float max_force;
    float max_torque;
    const Tolerances& tolerances;
    // A kind that reads these must be one of those that `follows_masses`.
    const InertiaOf<Floats>& inertia_a;
    const InertiaOf<Floats>& inertia_b;

    void anchors(const auto& joint) const { law.anchors = {joint.anchor_a, joint.anchor_b}; }
    void axis(Vec2 direction) const { law.frame.axis = normalized(direction); }
    void reference(std::optional<float> zero) const { law.frame.reference = zero.value_or(0); }

    [[nodiscard]] Row force(std::size_t row) const { return with_strength(row, max_force); }
    [[nodiscard]] Row torque(std::size_t row) const {
        return with_strength(row, max_torque / std::abs(law.frame.ratio));
    }

    // Such a line has no direction to act along, so its joint holds a point instead.
    [[nodiscard]] bool has_no_length(std::optional<float> longest) const {
        return longest.value_or(0) < 0.1F * tolerances.slop;
    }

  private:
    [[nodiscard]] Row with_strength(std::size_t row, float strength) const {
        law.rows[row].stops.strength = std::min(strength, rigid);
        return {law.rows[row]};
    }
};

}  // namespace carom::detail::joint_kind
