/// @file
/// The joints. Each holds body B to body A, or to the world if A is null.
///
/// `anchor_a`, `anchor_b` and `axis` are in their body's frame. An angle or a rate is B's minus A's, and counts
/// whole turns. An optional left empty is measured from the bodies when the joint is made or changed.
#pragma once

#include <carom/ids.hpp>
#include <carom/math.hpp>

#include <optional>
#include <string>
#include <variant>

namespace carom {

/// Keeps the relative position and angle.
struct FixedJoint {
    std::optional<Vec2> anchor{};  ///< A world point. If given, it sets both anchors.
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    std::optional<float> reference_angle{};
};

/// Shares one point. A hinge, with optional stops and a motor.
struct PinJoint {
    std::optional<Vec2> anchor{};  ///< A world point. If given, it sets both anchors.
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    std::optional<float> reference_angle{};
    float min_angle = -unlimited;       ///< From the reference angle.
    float max_angle = unlimited;        ///< From the reference angle.
    std::optional<float> motor_rate{};  ///< Empty: no motor.
    float max_motor_torque = unlimited;
};

/// A rod: the anchors stay `length` apart.
struct DistanceJoint {
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    std::optional<float> length{};
};

/// A rope: the anchors stay between `min` and `max` apart.
struct LimitJoint {
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    float min = 0;
    std::optional<float> max{};
};

/// Force = stiffness * extension + damping * its rate.
struct SpringJoint {
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    std::optional<float> rest_length{};
    float stiffness = 0;
    float damping = 0;
};

/// Torque = stiffness * (angle - rest_angle) + damping * its rate.
struct RotarySpringJoint {
    std::optional<float> rest_angle{};
    float stiffness = 0;
    float damping = 0;
};

/// The angle stays between `min` and `max`.
struct RotaryLimitJoint {
    float min = -unlimited;
    float max = unlimited;
};

/// The angle runs freely in the direction of `tooth`'s sign, and back only to the last phase + n * tooth.
struct RatchetJoint {
    float tooth = 0;
    float phase = 0;
};

/// ratio * B's angle - A's angle = phase.
struct GearJoint {
    float ratio = 1;
    std::optional<float> phase{};
};

/// The angle changes at `rate`, as far as JointDef::max_torque allows.
struct MotorJoint {
    float rate = 0;
};

/// B's anchor slides between two points of A, and B turns freely.
struct GrooveJoint {
    Vec2 start{};  ///< In A's frame.
    Vec2 end{};    ///< In A's frame.
    Vec2 anchor_b{};
};

/// B slides along an axis of A without turning. Travel is measured from anchor_a to anchor_b along the axis.
struct SliderJoint {
    std::optional<Vec2> anchor{};  ///< A world point. If given, it sets both anchors.
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    Vec2 axis{1, 0};
    std::optional<float> reference_angle{};
    float min = -unlimited;
    float max = unlimited;
    std::optional<float> motor_speed{};  ///< Empty: no motor.
    float max_motor_force = unlimited;
};

/// B turns freely and rides on a spring along an axis of A. The spring rests where the anchors meet.
struct WheelJoint {
    std::optional<Vec2> anchor{};  ///< A world point. If given, it sets both anchors.
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    Vec2 axis{0, 1};
    float stiffness = 0;
    float damping = 0;
    float min = -unlimited;
    float max = unlimited;
    std::optional<float> motor_rate{};  ///< Empty: no motor.
    float max_motor_torque = unlimited;
};

/// Drags a point of B towards a target, softly and whatever B weighs.
struct MouseJoint {
    Vec2 target{};                   ///< In A's frame, so a world point if A is null.
    std::optional<Vec2> anchor_b{};  ///< Default: the point of B that is under the target.
    float frequency = 5;             ///< In Hz.
    float damping_ratio = 0.7F;
};

using Joint =
    std::variant<FixedJoint, PinJoint, DistanceJoint, LimitJoint, SpringJoint, RotarySpringJoint, RotaryLimitJoint,
                 RatchetJoint, GearJoint, MotorJoint, GrooveJoint, SliderJoint, WheelJoint, MouseJoint>;

/// What every joint has.
struct JointDef {
    std::string name{};
    bool collide = true;             ///< False: the two bodies ignore each other.
    float max_force = unlimited;     ///< Beyond this the joint slips.
    float max_torque = unlimited;    ///< Beyond this the joint slips.
    float break_force = unlimited;   ///< Beyond this the joint is removed, with an event.
    float break_torque = unlimited;  ///< Beyond this the joint is removed, with an event.
    UserData user_data = 0;

    friend bool operator==(const JointDef&, const JointDef&) = default;
};

/// What a joint did to body B, on average over the last step in which it was awake.
struct JointReaction {
    Vec2 force{};
    float torque = 0;  ///< About B's anchor.
};

}  // namespace carom
