#include "engine.hpp"

#include <cmath>
#include <utility>

namespace carom::cocos {
namespace {

using Kind = Joint::Kind;

Transform frame_of(const Body& body) {
    const Pose pose = body.pose();
    return {vec(pose.position), Rotation::from_angle(pose.angle)};
}

float turn_of(const Joint& joint) { return joint.b->pose().angle - joint.a->pose().angle; }

float limit_of(float value) { return value == boundless ? unlimited : value; }

// carom's ratchet finds its own stop, so a limit brings the bodies up to one that the game has put ahead of them.
carom::Joint ratchet_of(const Joint& joint) {
    if (std::isnan(joint.stop)) {
        return RatchetJoint{.tooth = joint.tooth, .phase = joint.phase};
    }
    return joint.tooth > 0 ? RotaryLimitJoint{.min = joint.stop} : RotaryLimitJoint{.max = joint.stop};
}

// Games drag a body by a pin of limited force. Under such a limit carom's pin creeps shut, where Cocos2d-x's hurries.
bool is_grip(const Joint& joint) {
    return joint.kind == Kind::pin && joint.max_force < boundless && joint.a->dynamic != joint.b->dynamic;
}

// A stiff spring, so heavily damped that it closes at Cocos2d-x's rate. Its side B is the dynamic body.
MouseJoint grip_of(const Joint& joint) {
    constexpr float frequency = 30;
    return {.target = vec(joint.b->dynamic ? joint.anchor_a : joint.anchor_b),
            .anchor_b = vec(joint.b->dynamic ? joint.anchor_b : joint.anchor_a),
            .frequency = frequency,
            .damping_ratio = pi * frequency / joint_closing_rate};
}

carom::Joint parameters_of(const Joint& joint) {
    const Vec2 a = vec(joint.anchor_a);
    const Vec2 b = vec(joint.anchor_b);
    switch (joint.kind) {
        case Kind::fixed:
            return FixedJoint{.anchor_a = a, .anchor_b = b, .reference_angle = -joint.angle};
        case Kind::limit:
            return LimitJoint{a, b, joint.min, limit_of(joint.length)};
        case Kind::pin:
            return is_grip(joint) ? carom::Joint{grip_of(joint)} : PinJoint{.anchor_a = a, .anchor_b = b};
        case Kind::distance:
            return DistanceJoint{a, b, joint.length};
        case Kind::spring:
            return SpringJoint{a, b, joint.length, joint.stiffness, joint.damping};
        case Kind::groove:
            return GrooveJoint{a, vec(joint.groove_end), b};
        case Kind::rotary_spring:
            return RotarySpringJoint{-joint.angle, joint.stiffness, joint.damping};
        case Kind::rotary_limit:
            return RotaryLimitJoint{-limit_of(-joint.min), limit_of(joint.max)};
        case Kind::ratchet:
            return ratchet_of(joint);
        case Kind::gear:
            return GearJoint{joint.ratio, joint.phase};
        case Kind::motor:
            break;
    }
    return MotorJoint{-joint.rate};
}

JointDef def_of(const Joint& joint) {
    const bool spring = joint.kind == Kind::spring || joint.kind == Kind::rotary_spring;
    const bool angular = joint.kind >= Kind::rotary_spring;
    const float most = spring ? unlimited : limit_of(joint.max_force);
    return {.collide = joint.collide,
            .max_force = most,
            .max_torque = most,
            .break_force = angular ? unlimited : limit_of(joint.break_force),
            .break_torque = angular ? limit_of(joint.break_force) : unlimited,
            .user_data = address_of(&joint)};
}

}  // namespace

void Joint::measure() {
    if (!has_pivot && !std::isnan(length) && !std::isnan(angle)) {
        return;
    }
    const Transform frame_a = frame_of(*a);
    const Transform frame_b = frame_of(*b);
    if (has_pivot) {
        anchor_a = plain(to_local(frame_a, vec(pivot)));
        anchor_b = plain(to_local(frame_b, vec(pivot)));
        has_pivot = false;
    }
    if (std::isnan(length)) {
        length = carom::length(to_world(frame_b, vec(anchor_b)) - to_world(frame_a, vec(anchor_a)));
    }
    if (std::isnan(angle)) {
        angle = -turn_of(*this);
    }
}

float Joint::ratchet_stop() const {
    // A pressed ratchet rests a hair behind its tooth.
    constexpr float give = 0.01F;
    return std::isnan(stop) ? phase + tooth * std::floor((turn_of(*this) - phase) / tooth + give) : stop;
}

void Joint::update(Engine& in) {
    if (!enabled || a->engine_ != &in || b->engine_ != &in) {
        leave();
        return;
    }
    constexpr float reached = 1e-3F;
    if ((tooth > 0 ? stop - turn_of(*this) : turn_of(*this) - stop) < reached) {
        stop = unmeasured;
    }
    const bool grip = is_grip(*this);
    for (const auto& [anchor, load] : {std::pair(a, b), std::pair(b, a)}) {
        anchor->jointed_ = true;
        // When both were moved, as with a layer that scrolls, neither pulls the other.
        anchor->tows_ = anchor->tows_ || (!grip && load->dynamic && vec(load->shift_) == Vec2{});
    }

    measure();
    const carom::Joint parameters = parameters_of(*this);
    // It may have gone with a body that has come back since, or have to be of another kind now.
    if (engine != nullptr &&
        (!in.world.exists(joint_id(id)) || in.world.joint(joint_id(id)).index() != parameters.index())) {
        leave();
    }
    if (!std::exchange(changed, false)) {
        return;
    }
    if (engine != nullptr) {
        in.world.set_joint(joint_id(id), parameters);
        in.world.set_def(joint_id(id), def_of(*this));
        return;
    }
    const auto [first, second] = grip && a->dynamic ? std::pair(b, a) : std::pair(a, b);
    id = plain(in.world.create_joint(body_id(first->id_), body_id(second->id_), parameters, def_of(*this)));
    engine = joint_id(id) ? &in : nullptr;
}

void Joint::leave() {
    if (engine != nullptr && engine->world.exists(joint_id(id))) {
        engine->world.destroy(joint_id(id));
    }
    engine = nullptr;
    changed = true;
}

}  // namespace carom::cocos
