// What is in a world, and its update.
#include <carom/cocos/physics.hpp>

#include "2d/CCDrawNode.h"
#include "2d/CCScene.h"
#include "warn.hpp"

#include <algorithm>
#include <limits>

namespace cocos2d {

using namespace carom::cocos;

PhysicsWorld::~PhysicsWorld() {
    closing_ = true;
    removeAllJoints();
    removeAllBodies();
    if (debug_node_ != nullptr) {
        debug_node_->release();
    }
}

void PhysicsWorld::add_body(PhysicsBody* body) {
    if (body->world_ != this) {
        body->removeFromWorld();
        body->world_ = this;
        bodies_.pushBack(body);
        unsettled_.pushBack(body);
    }
}

PhysicsBody* PhysicsWorld::getBody(int tag) const {
    const auto found =
        std::find_if(bodies_.begin(), bodies_.end(), [&](const PhysicsBody* body) { return body->tag_ == tag; });
    return found != bodies_.end() ? *found : nullptr;
}

void PhysicsWorld::removeBody(PhysicsBody* body) {
    if (body == nullptr || body->world_ != this) {
        return;
    }
    {
        const Hold hold(*this);
        for (PhysicsJoint* joint : std::vector<PhysicsJoint*>(body->joints_)) {
            removeJoint(joint);
        }
    }
    body->world_ = nullptr;
    body->placement_.is_known = false;
    unsettled_.pushBack(body);
    bodies_.eraseObject(body);
    settle();
}

void PhysicsWorld::removeAllBodies() {
    {
        const Hold hold(*this);
        while (!bodies_.empty()) {
            removeBody(bodies_.front());
        }
    }
    settle();
}

void PhysicsWorld::addJoint(PhysicsJoint* joint) {
    if (joint == nullptr) {
        return;
    }
    if (joint->world_ != nullptr) {
        warn("the joint is in a world already");
        return;
    }
    if (joint->holder_ != this) {
        joint->leave_holder();
        joint->holder_ = this;
        joint->place_ = joints_.size();
        joints_.push_back(joint);
    }
    swap_joints(joint->place_, present_joints_++);
    joint->world_ = this;
    joint->set_listed(true);
}

void PhysicsWorld::removeJoint(PhysicsJoint* joint, bool destroy) {
    if (joint != nullptr && joint->world_ == this) {
        joint->world_ = nullptr;
        joint->doomed_ = destroy;
        swap_joints(joint->place_, --present_joints_);
        joint->set_listed(false);
        settle();
    }
}

void PhysicsWorld::removeAllJoints(bool destroy) {
    {
        const Hold hold(*this);
        while (present_joints_ > 0) {
            removeJoint(joints_[present_joints_ - 1], destroy);
        }
    }
    settle();
}

void PhysicsWorld::swap_joints(std::size_t first, std::size_t second) {
    std::swap(joints_[first], joints_[second]);
    joints_[first]->place_ = first;
    joints_[second]->place_ = second;
}

// What leaves calls the game's separate handlers, which may queue more.
void PhysicsWorld::settle() {
    if (holds_ > 0) {
        return;
    }
    const Hold hold(*this);
    for (;;) {
        while (joints_.size() > present_joints_) {
            PhysicsJoint* joint = joints_.back();
            if (joint->doomed_) {
                delete joint;
            } else {
                joint->leave_holder();
            }
        }
        if (unsettled_.empty()) {
            return;
        }
        const Vector<PhysicsBody*> bodies = unsettled_;
        unsettled_.clear();
        for (PhysicsBody* body : bodies) {
            body->settle();
        }
    }
}

void PhysicsWorld::setSubsteps(int steps) {
    substeps_ = steps > 0 ? steps : substeps_;
    update_rate_ = steps > 1 ? 1 : update_rate_;
}

void PhysicsWorld::step(float delta) {
    if (auto_step_) {
        warn("step needs setAutoStep(false)");
    } else {
        update(delta);
    }
}

void PhysicsWorld::update(float delta) {
    if (holds_ > 0) {
        warn("step cannot be called from a callback");
        return;
    }
    if (before_update_) {
        before_update_();
    }
    settle();
    {
        const Hold hold(*this);
        follow_nodes();
        for (PhysicsJoint* joint : joints_) {
            joint->core_.update(simulation_.engine());
        }
        if (!(delta >= std::numeric_limits<float>::epsilon() && delta < boundless)) {
            return;
        }
        if (auto_step_) {
            step_automatically(delta);
        } else {
            simulation_.step(from_cocos(gravity_), delta);
        }
        draw();
        // A node's own setPosition may add or remove bodies.
        for (ssize_t i = 0; i < bodies_.size(); ++i) {
            bodies_.at(i)->move_node();
        }
    }
    if (after_update_) {
        after_update_();
    }
}

// Neighbours in the list mostly share a parent, so there is no need to walk the scene.
void PhysicsWorld::follow_nodes() {
    const Node* parent = nullptr;
    NodeFrame frame;
    bool in_scene = false;
    for (PhysicsBody* body : bodies_) {
        const Node* next = body->getNode()->getParent();
        if (next != parent) {
            parent = next;
            frame = NodeFrame::of(parent);
            in_scene = body->getNode()->getScene() == &scene_;
        }
        // A node whose own onExit skips Node's leaves its body behind.
        if (in_scene) {
            body->follow_node(frame);
        } else {
            body->placement_.is_known = false;
        }
    }
}

void PhysicsWorld::step_automatically(float delta) {
    time_owed_ += delta;
    if (fixed_rate_ > 0) {
        const float interval = std::max(1 / static_cast<float>(fixed_rate_), shortest_step);
        time_owed_ = std::min(time_owed_, longest_step);
        for (; time_owed_ > interval; time_owed_ -= interval) {
            simulation_.step(from_cocos(gravity_), interval * speed_);
        }
    } else if (++frames_owed_ >= update_rate_) {
        const float dt = time_owed_ * speed_ / static_cast<float>(substeps_);
        frames_owed_ = 0;
        time_owed_ = 0;
        for (int i = 0; i < substeps_; ++i) {
            simulation_.step(from_cocos(gravity_), dt);
            for (PhysicsBody* body : bodies_) {
                body->update(dt);
            }
        }
    }
}

void PhysicsWorld::broke(Joint& core) {
    auto& joint = *static_cast<PhysicsJoint*>(core.owner);
    if (joint.onBreak) {
        joint.onBreak(joint);
    }
}

void PhysicsWorld::refused(const std::string& why) { warn(why.c_str()); }

}  // namespace cocos2d
