// World's short calls that change one parameter of a joint.
#include "world/edit/edit.hpp"
#include "world/edit/joints.hpp"
#include "world/model/joint_laws.hpp"

namespace carom {
namespace detail {
namespace {

// Sets whichever of the members belongs to the joint's kind. `kinds` names those for the message.
template <class Value, class... Kinds, class... Members>
bool set_parameter(Engine& engine, JointId id, Value value, std::string_view call, std::string_view kinds,
                   Members Kinds::*... members) {
    if (!engine.check(id, call)) {
        return false;
    }
    Joint joint = engine.state.catalog->joints[id.index].joint;
    bool changed = false;
    const auto set = [&](auto* kind, auto member) {
        if (kind != nullptr) {
            changed = std::exchange(kind->*member, value) != value;
        }
        return kind != nullptr;
    };
    if (!(set(std::get_if<Kinds>(&joint), members) || ...)) {
        return engine.errors.refuse(ErrorCode::invalid_argument, call, "the joint must be " + std::string(kinds));
    }
    if (!changed) {
        return true;
    }
    if (!check_joint(joint).pass(engine.errors, call)) {
        return false;
    }
    redrive_joint(engine, id.index, joint);
    return true;
}

constexpr std::string_view kinds_with_motors = "a pin, a wheel, a slider or a motor";

}  // namespace
}  // namespace detail

bool World::set_motor_rate(JointId joint, float rate) {
    const detail::Edit edit(*engine_);
    return detail::set_parameter(*engine_, joint, rate, "set_motor_rate", detail::kinds_with_motors,
                                 &PinJoint::motor_rate, &WheelJoint::motor_rate, &SliderJoint::motor_speed,
                                 &MotorJoint::rate);
}

bool World::set_motor_strength(JointId joint, float strength) {
    const detail::Edit edit(*engine_);
    constexpr std::string_view call = "set_motor_strength";
    if (!exists(joint) || !std::holds_alternative<MotorJoint>(engine_->state.catalog->joints[joint.index].joint)) {
        return detail::set_parameter(*engine_, joint, strength, call, detail::kinds_with_motors,
                                     &PinJoint::max_motor_torque, &WheelJoint::max_motor_torque,
                                     &SliderJoint::max_motor_force);
    }
    JointDef changed = def(joint);
    if (std::exchange(changed.max_torque, strength) == strength) {
        return true;
    }
    return detail::check_def(changed).pass(engine_->errors, call) && set_def(joint, changed);
}

bool World::set_motor_velocity(JointId joint, Vec2 velocity) {
    const detail::Edit edit(*engine_);
    return detail::set_parameter(*engine_, joint, velocity, "set_motor_velocity", "a motor", &MotorJoint::velocity);
}

bool World::set_spring_target(JointId joint, float target) {
    const detail::Edit edit(*engine_);
    return detail::set_parameter(*engine_, joint, target, "set_spring_target",
                                 "a pin, a slider, a spring or a rotary spring", &PinJoint::target_angle,
                                 &SliderJoint::target, &SpringJoint::rest_length, &RotarySpringJoint::rest_angle);
}

bool World::set_mouse_target(JointId joint, Vec2 target) {
    const detail::Edit edit(*engine_);
    return detail::set_parameter(*engine_, joint, target, "set_mouse_target", "a mouse joint", &MouseJoint::target);
}

}  // namespace carom
