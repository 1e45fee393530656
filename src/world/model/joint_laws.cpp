#include "world/model/joint_laws.hpp"

namespace carom::detail {
namespace {

// Stiffer or stronger than this is as good as rigid, and could overflow.
constexpr float greatest_strength = 1e24F;

class JointChecker {
  public:
    Checks checks;

    void operator()(const FixedJoint& j) { shared_point(j).angle("reference_angle", j.reference_angle); }
    void operator()(const PinJoint& j) {
        shared_point(j).angle("reference_angle", j.reference_angle);
        range("min_angle", j.min_angle, "max_angle", j.max_angle);
        checks.bounded("motor_rate", j.motor_rate).within("max_motor_torque", j.max_motor_torque, 0, unlimited);
    }
    void operator()(const DistanceJoint& j) { anchors(j).within("length", j.length, 0, 4 * max_coordinate); }
    void operator()(const LimitJoint& j) {
        anchors(j).within("min", j.min, 0, max_coordinate);
        range("min", j.min, "max", j.max.value_or(unlimited));
    }
    void operator()(const SpringJoint& j) {
        anchors(j).within("rest_length", j.rest_length, 0, 4 * max_coordinate);
        spring(j);
    }
    void operator()(const RotarySpringJoint& j) { spring(j).bounded("rest_angle", j.rest_angle); }
    void operator()(const RotaryLimitJoint& j) { range("min", j.min, "max", j.max); }
    void operator()(const RatchetJoint& j) { not_zero("tooth", j.tooth).bounded("phase", j.phase); }
    void operator()(const GearJoint& j) { not_zero("ratio", j.ratio).bounded("phase", j.phase); }
    void operator()(const MotorJoint& j) { checks.bounded("rate", j.rate); }
    void operator()(const GrooveJoint& j) {
        checks.bounded("start", j.start).bounded("end", j.end).bounded("anchor_b", j.anchor_b);
        checks.require(length(j.end - j.start) > 1e-12F, "start and end must differ");
    }
    void operator()(const SliderJoint& j) {
        rail(j).angle("reference_angle", j.reference_angle);
        checks.bounded("motor_speed", j.motor_speed).within("max_motor_force", j.max_motor_force, 0, unlimited);
    }
    void operator()(const WheelJoint& j) {
        rail(j);
        spring(j).bounded("motor_rate", j.motor_rate).within("max_motor_torque", j.max_motor_torque, 0, unlimited);
    }
    void operator()(const MouseJoint& j) {
        checks.bounded("target", j.target).bounded("anchor_b", j.anchor_b);
        checks.within("frequency", j.frequency, 1e-6F, 1e6F).within("damping_ratio", j.damping_ratio, 0, 1e6F);
    }

  private:
    Checks& anchors(const auto& j) { return checks.bounded("anchor_a", j.anchor_a).bounded("anchor_b", j.anchor_b); }
    Checks& shared_point(const auto& j) { return anchors(j).bounded("anchor", j.anchor); }
    Checks& spring(const auto& j) {
        constexpr float largest = std::numeric_limits<float>::max();
        return checks.within("stiffness", j.stiffness, 0, largest).within("damping", j.damping, 0, largest);
    }
    Checks& rail(const auto& j) {
        shared_point(j)
            .bounded("axis", j.axis)
            .require(length(j.axis) > 1e-12F, "axis must be a direction, but is zero");
        return range("min", j.min, "max", j.max);
    }

    Checks& range(const char* low_name, float low, const char* high_name, float high) {
        checks.bounded(low_name, std::max(low, 0.0F)).bounded(high_name, std::min(high, 0.0F));
        return low <= high ? checks
                           : checks.require(false, std::string(low_name) + " (" + to_text(low) + ") is above " +
                                                       high_name + " (" + to_text(high) + ")");
    }

    Checks& not_zero(const char* name, float value) {
        checks.within(name, value, -1e6F, 1e6F);
        return std::abs(value) >= 1e-6F
                   ? checks
                   : checks.require(false, std::string(name) + " must not be zero (or within 1e-6 of it)");
    }
};

struct JointMeasurer {
    const Motion& a;
    const Motion& b;

    [[nodiscard]] float angle(double ratio = 1) const {
        return static_cast<float>(ratio * joined_angle(b.center.angle) - joined_angle(a.center.angle));
    }
    [[nodiscard]] float distance(const auto& j) const {
        return length(to_world(b.frame, j.anchor_b) - to_world(a.frame, j.anchor_a));
    }

    template <class Kind>
    void operator()(Kind& j) const {
        if constexpr (requires { j.anchor; }) {
            if (j.anchor) {
                j.anchor_a = to_local(a.frame, *j.anchor);
                j.anchor_b = to_local(b.frame, *j.anchor);
                j.anchor.reset();
            }
        }
        if constexpr (requires { j.reference_angle; }) {
            j.reference_angle = j.reference_angle.value_or(angle());
        }
    }
    void operator()(DistanceJoint& j) const { j.length = j.length.value_or(distance(j)); }
    void operator()(LimitJoint& j) const { j.max = j.max.value_or(std::max(j.min, distance(j))); }
    void operator()(SpringJoint& j) const { j.rest_length = j.rest_length.value_or(distance(j)); }
    void operator()(RotarySpringJoint& j) const { j.rest_angle = j.rest_angle.value_or(angle()); }
    void operator()(GearJoint& j) const { j.phase = j.phase.value_or(angle(j.ratio)); }
    void operator()(MouseJoint& j) const {
        j.anchor_b = j.anchor_b.value_or(to_local(b.frame, to_world(a.frame, j.target)));
    }
};

float capped(float strength) { return std::min(strength, greatest_strength); }

struct LawWriter {
    JointLaw& law;
    float slop;

    void anchors(const auto& j) const { law.anchors = {j.anchor_a, j.anchor_b}; }
    void range(float low, float high) const {
        law.range.min = std::max(low, -far_away);
        law.range.max = std::min(high, far_away);
    }
    void spring(const auto& j) const {
        law.strength.stiffness = capped(j.stiffness);
        law.strength.damping = capped(j.damping);
    }
    void motor(std::optional<float> rate, float strength, float joint_strength) const {
        law.range.rate = rate.value_or(0);
        law.range.max_drive = rate ? std::min(strength, joint_strength) : 0;
    }
    // A line of no length has no direction to act along, so such a joint holds a point instead.
    [[nodiscard]] JointKind line_or_point(float longest, JointKind kind) const {
        if (longest >= 0.1F * slop) {
            return kind;
        }
        law.range = {};
        return JointKind::pin;
    }

    JointKind operator()(const FixedJoint& j) const {
        anchors(j);
        law.frame.reference = j.reference_angle.value_or(0);
        return JointKind::fixed;
    }
    JointKind operator()(const PinJoint& j) const {
        anchors(j);
        law.frame.reference = j.reference_angle.value_or(0);
        range(j.min_angle, j.max_angle);
        motor(j.motor_rate, j.max_motor_torque, law.strength.max_torque);
        return JointKind::pin;
    }
    JointKind operator()(const DistanceJoint& j) const {
        anchors(j);
        law.frame.size = j.length.value_or(0);
        return line_or_point(law.frame.size, JointKind::distance);
    }
    JointKind operator()(const LimitJoint& j) const {
        anchors(j);
        // A least length of zero would stop the anchors from passing through each other.
        range(j.min > 0 ? j.min : -unlimited, j.max.value_or(0));
        return line_or_point(law.range.max, JointKind::limit);
    }
    JointKind operator()(const SpringJoint& j) const {
        anchors(j);
        law.frame.size = j.rest_length.value_or(0);
        spring(j);
        return JointKind::spring;
    }
    JointKind operator()(const RotarySpringJoint& j) const {
        law.frame.reference = j.rest_angle.value_or(0);
        spring(j);
        return JointKind::rotary_spring;
    }
    JointKind operator()(const RotaryLimitJoint& j) const {
        range(j.min, j.max);
        return JointKind::rotary_limit;
    }
    JointKind operator()(const RatchetJoint& j) const {
        law.frame = {.reference = j.phase, .size = j.tooth};
        return JointKind::ratchet;
    }
    JointKind operator()(const GearJoint& j) const {
        law.frame = {.reference = j.phase.value_or(0), .size = j.ratio};
        return JointKind::gear;
    }
    JointKind operator()(const MotorJoint& j) const {
        motor(j.rate, unlimited, law.strength.max_torque);
        return JointKind::motor;
    }
    JointKind operator()(const GrooveJoint& j) const {
        law.anchors = {j.start, j.anchor_b};
        law.frame.axis = normalized(j.end - j.start);
        range(0, length(j.end - j.start));
        return JointKind::groove;
    }
    JointKind operator()(const SliderJoint& j) const {
        anchors(j);
        law.frame = {.axis = normalized(j.axis), .reference = j.reference_angle.value_or(0)};
        range(j.min, j.max);
        motor(j.motor_speed, j.max_motor_force, law.strength.max_force);
        return JointKind::slider;
    }
    JointKind operator()(const WheelJoint& j) const {
        anchors(j);
        law.frame.axis = normalized(j.axis);
        range(j.min, j.max);
        spring(j);
        motor(j.motor_rate, j.max_motor_torque, law.strength.max_torque);
        return JointKind::wheel;
    }
    JointKind operator()(const MouseJoint& j) const {
        law.anchors = {j.target, j.anchor_b.value_or(Vec2{})};
        law.strength.stiffness = j.frequency;
        law.strength.damping = j.damping_ratio;
        return JointKind::mouse;
    }
};

}  // namespace

Checks check_joint(const Joint& joint) {
    JointChecker checker;
    std::visit(checker, joint);
    return checker.checks;
}

Joint measured(Joint joint, const Motion& a, const Motion& b) {
    std::visit(JointMeasurer{a, b}, joint);
    return joint;
}

void derive_joint(Catalog& catalog, std::uint32_t joint, const Tolerances& tolerances) {
    const JointInfo& info = catalog.joints[joint];
    JointLaw& law = catalog.laws[joint];
    law = {.strength = {.max_force = capped(info.def.max_force), .max_torque = capped(info.def.max_torque)},
           .breaking = {.force = info.def.break_force, .torque = info.def.break_torque}};
    JointEnds& ends = catalog.joint_ends[joint];
    ends.kind = std::visit(LawWriter{law, tolerances.slop}, info.joint);
    ends.driven = law.range.rate != 0 && law.range.max_drive > 0;
}

}  // namespace carom::detail
