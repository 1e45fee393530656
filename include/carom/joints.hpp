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

/// Keeps the relative position and angle. With a frequency it is soft: a spring that suits the bodies' masses.
struct FixedJoint {
    std::optional<Vec2> anchor{};  ///< A world point. If given, it sets both anchors.
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    std::optional<float> reference_angle{};
    float stretch_frequency = 0;  ///< Of the position, in Hz. 0 is rigid.
    float bend_frequency = 0;     ///< Of the angle, in Hz. 0 is rigid.
    float damping_ratio = 1;
};

/// Shares one point. A hinge, with optional stops, a motor and a spring.
struct PinJoint {
    std::optional<Vec2> anchor{};  ///< A world point. If given, it sets both anchors.
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    std::optional<float> reference_angle{};
    float min_angle = -unlimited;       ///< From the reference angle.
    float max_angle = unlimited;        ///< From the reference angle.
    std::optional<float> motor_rate{};  ///< Empty: no motor.
    float max_motor_torque = unlimited;
    float stiffness = 0;  ///< Torque = stiffness * (angle - target_angle) + damping * its rate.
    float damping = 0;
    float target_angle = 0;  ///< From the reference angle.
};

/// A rod: the anchors stay `length` apart.
struct DistanceJoint {
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    std::optional<float> length{};
};

/// The two world points that a rope runs over. Its length is then A's part plus `ratio` times B's.
struct Pulley {
    Vec2 ground_a{};
    Vec2 ground_b{};
    float ratio = 1;
};

/// A rope: its length stays between `min` and `max`. It runs straight between the anchors, or over a pulley.
struct LimitJoint {
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    float min = 0;
    std::optional<float> max{};
    std::optional<Pulley> pulley{};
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
    /// In A's frame. If given, B's centre of mass also moves over A at this, as far as JointDef::max_force allows.
    /// Zero is friction for a game that is seen from above.
    std::optional<Vec2> velocity{};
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
    float stiffness = 0;  ///< Force = stiffness * (travel - target) + damping * its rate.
    float damping = 0;
    float target = 0;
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

/// Where a joint is now, and how fast that is changing.
struct JointState {
    float angle = 0;  ///< B's minus A's, from the reference angle if the joint has one.
    float rate = 0;   ///< Of the angle.
    /// Along the axis of a slider, a wheel or a groove. A pulley's length. Otherwise the distance between the anchors,
    /// or 0 if there are none.
    float travel = 0;
    float speed = 0;  ///< Of the travel.
};

/// What a joint did to body B, on average over the last step in which it was awake.
struct JointReaction {
    Vec2 force{};
    float torque = 0;  ///< About B's anchor.
};

}  // namespace carom
