// The keys of each type of joint.
#pragma once

#include "scene/keys.hpp"

namespace carom::scene_file {

template <class T>
void list_anchor_keys(auto key) {
    if constexpr (requires { &T::anchor; }) {
        key("anchor", &T::anchor);
    }
    key("anchor_a", &T::anchor_a);
    key("anchor_b", &T::anchor_b);
}

template <class T>
void list_spring_keys(auto key, Rule stiffness_rule = required_not_negative) {
    key("stiffness", &T::stiffness, stiffness_rule);
    key("damping", &T::damping, not_negative);
}

template <class T>
void list_limit_keys(auto key, Rule rule = {}) {
    key("min", &T::min, rule);
    key("max", &T::max, rule);
}

template <class T>
void list_rotary_motor_keys(auto key) {
    key("motor_rate", &T::motor_rate);
    key("max_motor_torque", &T::max_motor_torque, not_negative);
}

template <>
struct Keys<FixedJoint> {
    static void list(auto key) {
        list_anchor_keys<FixedJoint>(key);
        key("reference_angle", &FixedJoint::reference_angle);
        key("stretch_frequency", &FixedJoint::stretch_frequency, not_negative);
        key("bend_frequency", &FixedJoint::bend_frequency, not_negative);
        key("damping_ratio", &FixedJoint::damping_ratio, not_negative);
    }
};

template <>
struct Keys<PinJoint> {
    static void list(auto key) {
        list_anchor_keys<PinJoint>(key);
        key("reference_angle", &PinJoint::reference_angle);
        key("min_angle", &PinJoint::min_angle);
        key("max_angle", &PinJoint::max_angle);
        list_rotary_motor_keys<PinJoint>(key);
        list_spring_keys<PinJoint>(key, not_negative);
        key("target_angle", &PinJoint::target_angle);
    }
};

template <>
struct Keys<DistanceJoint> {
    static void list(auto key) {
        list_anchor_keys<DistanceJoint>(key);
        key("length", &DistanceJoint::length, not_negative);
    }
};

template <>
struct Keys<LimitJoint> {
    static void list(auto key) {
        list_anchor_keys<LimitJoint>(key);
        list_limit_keys<LimitJoint>(key, not_negative);
    }
};

// A LimitJoint with a pulley, as a file has it.
struct PulleyRope : LimitJoint, Pulley {};

template <>
struct Keys<PulleyRope> {
    static void list(auto key) {
        list_anchor_keys<PulleyRope>(key);
        key("ground_a", &PulleyRope::ground_a, required);
        key("ground_b", &PulleyRope::ground_b, required);
        key("ratio", &PulleyRope::ratio, Rule{.min = 1e-3F, .max = 1e3F});
        key("length", &PulleyRope::max, not_negative);
        key("min_length", &PulleyRope::min, not_negative);
    }
};

template <>
struct Keys<SpringJoint> {
    static void list(auto key) {
        list_anchor_keys<SpringJoint>(key);
        key("rest_length", &SpringJoint::rest_length, not_negative);
        list_spring_keys<SpringJoint>(key);
    }
};

template <>
struct Keys<RotarySpringJoint> {
    static void list(auto key) {
        key("rest_angle", &RotarySpringJoint::rest_angle);
        list_spring_keys<RotarySpringJoint>(key);
    }
};

template <>
struct Keys<RotaryLimitJoint> {
    static void list(auto key) { list_limit_keys<RotaryLimitJoint>(key); }
};

template <>
struct Keys<RatchetJoint> {
    static void list(auto key) {
        key("tooth", &RatchetJoint::tooth, required_not_zero);
        key("phase", &RatchetJoint::phase);
    }
};

template <>
struct Keys<GearJoint> {
    static void list(auto key) {
        key("ratio", &GearJoint::ratio, required_not_zero);
        key("phase", &GearJoint::phase);
    }
};

template <>
struct Keys<MotorJoint> {
    static void list(auto key) {
        key("rate", &MotorJoint::rate, required);
        key("velocity", &MotorJoint::velocity);
    }
};

template <>
struct Keys<GrooveJoint> {
    static void list(auto key) {
        key("start", &GrooveJoint::start, required);
        key("end", &GrooveJoint::end, required);
        key("anchor_b", &GrooveJoint::anchor_b);
    }
};

template <>
struct Keys<SliderJoint> {
    static void list(auto key) {
        list_anchor_keys<SliderJoint>(key);
        key("axis", &SliderJoint::axis);
        key("reference_angle", &SliderJoint::reference_angle);
        list_limit_keys<SliderJoint>(key);
        key("motor_speed", &SliderJoint::motor_speed);
        key("max_motor_force", &SliderJoint::max_motor_force, not_negative);
        list_spring_keys<SliderJoint>(key, not_negative);
        key("target", &SliderJoint::target);
    }
};

template <>
struct Keys<WheelJoint> {
    static void list(auto key) {
        list_anchor_keys<WheelJoint>(key);
        key("axis", &WheelJoint::axis);
        list_spring_keys<WheelJoint>(key);
        list_limit_keys<WheelJoint>(key);
        list_rotary_motor_keys<WheelJoint>(key);
    }
};

template <>
struct Keys<MouseJoint> {
    static void list(auto key) {
        key("target", &MouseJoint::target, required);
        key("anchor_b", &MouseJoint::anchor_b);
        key("frequency", &MouseJoint::frequency, positive);
        key("damping_ratio", &MouseJoint::damping_ratio, not_negative);
    }
};

}  // namespace carom::scene_file
