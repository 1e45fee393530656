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

struct JointBodies {
    const Motion& a;
    const Motion& b;

    [[nodiscard]] float angle(double ratio = 1) const {
        return static_cast<float>(ratio * joined_angle(b.center.angle) - joined_angle(a.center.angle));
    }
    [[nodiscard]] float distance(const auto& joint) const {
        return length(to_world(b.frame, joint.anchor_b) - to_world(a.frame, joint.anchor_a));
    }
    void place_anchor(auto& joint) const {
        if (joint.anchor) {
            joint.anchor_a = to_local(a.frame, *joint.anchor);
            joint.anchor_b = to_local(b.frame, *joint.anchor);
            joint.anchor.reset();
        }
    }
    void take_reference_angle(auto& joint) const { joint.reference_angle = joint.reference_angle.value_or(angle()); }
};

// For the kinds that have nothing to measure.
void measure(const auto& /*joint*/, const JointBodies& /*bodies*/) {}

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
};

struct JointRows {
    JointLaw& law;
    const JointDef& def;
    const Tolerances& tolerances;

    void anchors(const auto& joint) const { law.anchors = {joint.anchor_a, joint.anchor_b}; }
    void axis(Vec2 direction) const { law.frame.axis = normalized(direction); }
    void reference(std::optional<float> zero) const { law.frame.reference = zero.value_or(0); }

    [[nodiscard]] Row force(std::size_t row) const { return with_strength(row, def.max_force); }
    [[nodiscard]] Row torque(std::size_t row) const {
        return with_strength(row, def.max_torque / std::abs(law.frame.ratio));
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
