#include <carom/cocos/physics.hpp>

#include "warn.hpp"

#include <algorithm>

namespace cocos2d {

using namespace carom::cocos;

namespace {

using Kind = Joint::Kind;

Joint of_kind(Kind kind) {
    Joint joint;
    joint.kind = kind;
    return joint;
}

Joint anchored(Kind kind, const Vec2& anchor_a, const Vec2& anchor_b) {
    Joint joint = of_kind(kind);
    joint.anchor_a = from_cocos(anchor_a);
    joint.anchor_b = from_cocos(anchor_b);
    return joint;
}

Joint pivoted(Kind kind, const Vec2& pivot) {
    Joint joint = of_kind(kind);
    joint.has_pivot = true;
    joint.pivot = from_cocos(pivot);
    return joint;
}

void erase_joint(std::vector<PhysicsJoint*>& joints, PhysicsJoint* joint) {
    joints.erase(std::remove(joints.begin(), joints.end(), joint), joints.end());
}

}  // namespace

bool PhysicsJoint::attach(const Joint& parameters, PhysicsBody* a, PhysicsBody* b) {
    if (a == nullptr || b == nullptr || a == b) {
        warn("a joint needs two different bodies");
        delete this;
        return false;
    }
    a_ = a;
    b_ = b;
    core_ = parameters;
    core_.a = &a->core_;
    core_.b = &b->core_;
    core_.owner = this;
    a->owned_joints_.push_back(this);
    b->owned_joints_.push_back(this);
    set_listed(true);
    return true;
}

PhysicsJoint::~PhysicsJoint() {
    if (a_ != nullptr) {
        leave_holder();
        set_listed(false);
        erase_joint(a_->owned_joints_, this);
        erase_joint(b_->owned_joints_, this);
    }
}

void PhysicsJoint::set_listed(bool listed) {
    for (PhysicsBody* body : {a_, b_}) {
        erase_joint(body->joints_, this);
        if (listed) {
            body->joints_.push_back(this);
        }
    }
}

void PhysicsJoint::leave_holder() {
    core_.leave();
    if (holder_ != nullptr) {
        if (world_ != nullptr) {
            holder_->swap_joints(place_, --holder_->present_joints_);
        }
        holder_->swap_joints(place_, holder_->joints_.size() - 1);
        holder_->joints_.pop_back();
        holder_ = nullptr;
    }
}

void PhysicsJoint::removeFormWorld() {
    if (world_ != nullptr) {
        world_->removeJoint(this, false);
    }
}

Joint PhysicsJoint::measured() const {
    for (PhysicsBody* body : {a_, b_}) {
        if (body->core_.engine() == nullptr) {
            body->follow_node();
        }
    }
    Joint joint = core_;
    joint.measure();
    return joint;
}

PhysicsJointFixed* PhysicsJointFixed::construct(PhysicsBody* a, PhysicsBody* b, const Vec2& pivot) {
    Joint joint = pivoted(Kind::fixed, pivot);
    joint.collide = false;
    return join(new PhysicsJointFixed, joint, a, b);
}

PhysicsJointLimit* PhysicsJointLimit::construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a,
                                                const Vec2& anchor_b) {
    return construct(a, b, anchor_a, anchor_b, 0, unmeasured);
}

PhysicsJointLimit* PhysicsJointLimit::construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a,
                                                const Vec2& anchor_b, float min, float max) {
    Joint joint = anchored(Kind::limit, anchor_a, anchor_b);
    joint.min = min;
    joint.length = max;
    return join(new PhysicsJointLimit, joint, a, b);
}

PhysicsJointPin* PhysicsJointPin::construct(PhysicsBody* a, PhysicsBody* b, const Vec2& pivot) {
    return join(new PhysicsJointPin, pivoted(Kind::pin, pivot), a, b);
}

PhysicsJointPin* PhysicsJointPin::construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a,
                                            const Vec2& anchor_b) {
    return join(new PhysicsJointPin, anchored(Kind::pin, anchor_a, anchor_b), a, b);
}

PhysicsJointDistance* PhysicsJointDistance::construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a,
                                                      const Vec2& anchor_b) {
    return join(new PhysicsJointDistance, anchored(Kind::distance, anchor_a, anchor_b), a, b);
}

PhysicsJointSpring* PhysicsJointSpring::construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a,
                                                  const Vec2& anchor_b, float stiffness, float damping) {
    Joint joint = anchored(Kind::spring, anchor_a, anchor_b);
    joint.stiffness = stiffness;
    joint.damping = damping;
    return join(new PhysicsJointSpring, joint, a, b);
}

PhysicsJointGroove* PhysicsJointGroove::construct(PhysicsBody* a, PhysicsBody* b, const Vec2& start, const Vec2& end,
                                                  const Vec2& anchor_b) {
    Joint joint = anchored(Kind::groove, start, anchor_b);
    joint.groove_end = from_cocos(end);
    return join(new PhysicsJointGroove, joint, a, b);
}

PhysicsJointRotarySpring* PhysicsJointRotarySpring::construct(PhysicsBody* a, PhysicsBody* b, float stiffness,
                                                              float damping) {
    Joint joint = of_kind(Kind::rotary_spring);
    joint.stiffness = stiffness;
    joint.damping = damping;
    return join(new PhysicsJointRotarySpring, joint, a, b);
}

PhysicsJointRotaryLimit* PhysicsJointRotaryLimit::construct(PhysicsBody* a, PhysicsBody* b, float min, float max) {
    Joint joint = of_kind(Kind::rotary_limit);
    joint.min = min;
    joint.max = max;
    return join(new PhysicsJointRotaryLimit, joint, a, b);
}

PhysicsJointRotaryLimit* PhysicsJointRotaryLimit::construct(PhysicsBody* a, PhysicsBody* b) {
    return construct(a, b, 0, 0);
}

PhysicsJointRatchet* PhysicsJointRatchet::construct(PhysicsBody* a, PhysicsBody* b, float phase, float tooth) {
    Joint joint = of_kind(Kind::ratchet);
    joint.phase = phase;
    joint.tooth = tooth;
    return join(new PhysicsJointRatchet, joint, a, b);
}

PhysicsJointGear* PhysicsJointGear::construct(PhysicsBody* a, PhysicsBody* b, float phase, float ratio) {
    Joint joint = of_kind(Kind::gear);
    joint.phase = phase;
    joint.ratio = ratio;
    return join(new PhysicsJointGear, joint, a, b);
}

PhysicsJointMotor* PhysicsJointMotor::construct(PhysicsBody* a, PhysicsBody* b, float rate) {
    Joint joint = of_kind(Kind::motor);
    joint.rate = rate;
    return join(new PhysicsJointMotor, joint, a, b);
}

}  // namespace cocos2d
