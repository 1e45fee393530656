// A body follows its node before the steps of an update, and the node follows the body after them.
#include <carom/cocos/physics.hpp>

#include "2d/CCScene.h"
#include "outline.hpp"

#include <cmath>

namespace cocos2d {

using namespace carom::cocos;

namespace {

// A node's rotation runs clockwise, in degrees.
constexpr float angle_per_rotation = -half_turn / 180;

// A pose comes back from its node rounded. To take that for a move would cost the body its contacts' history.
bool differs(float a, float b, float least, float magnitude) { return !(std::abs(a - b) <= least + 1e-6F * magnitude); }

}  // namespace

void PhysicsBody::onAdd() {
    _owner->_physicsBody = this;
    const Size& size = _owner->getContentSize();
    center_ = Vec2(size.width / 2, size.height / 2);
    // So a node that is turned before it gets its body has the body turned twice, and games allow for that.
    setRotationOffset(_owner->getRotation());
    onEnter();
}

void PhysicsBody::onEnter() {
    const Scene* scene = _owner != nullptr ? _owner->getScene() : nullptr;
    if (scene != nullptr && scene->getPhysicsWorld() != nullptr) {
        scene->getPhysicsWorld()->add_body(this);
    }
}

void PhysicsBody::onRemove() {
    removeFromWorld();
    _owner->_physicsBody = nullptr;
}

Vec2 PhysicsBody::getPosition() const { return to_cocos(core_.pose().position) - position_offset_; }

float PhysicsBody::getRotation() const {
    const float angle = core_.pose().angle;
    if (placement_.is_known && angle == placement_.pose.angle) {
        return placement_.rotation;
    }
    return angle / angle_per_rotation - rotation_offset_;
}

void PhysicsBody::setPositionOffset(const Vec2& offset) {
    if (offset != position_offset_) {
        core_.teleport({from_cocos(getPosition() + offset), core_.pose().angle});
        position_offset_ = offset;
    }
}

void PhysicsBody::setRotationOffset(float offset) {
    if (offset != rotation_offset_) {
        core_.teleport({core_.pose().position, (getRotation() + offset) * angle_per_rotation});
        rotation_offset_ = offset;
    }
}

void PhysicsBody::follow_node() {
    if (_owner != nullptr) {
        follow_node(NodeFrame::of(_owner->getParent()));
    }
}

void PhysicsBody::follow_node(const NodeFrame& parent) {
    const NodeFrame frame = parent.child(*_owner);
    if (frame.scale.x != scale_.x || frame.scale.y != scale_.y) {
        scale_to(to_cocos(frame.scale));
    }

    const Float2 center = frame.to_world(from_cocos(center_));
    const Pose wanted{{center.x + position_offset_.x, center.y + position_offset_.y},
                      (frame.rotation + rotation_offset_) * angle_per_rotation};
    Pose pose = core_.pose();
    const float reach = std::abs(center.x) + std::abs(center.y) + std::abs(parent.origin.x) + std::abs(parent.origin.y);
    if (core_.engine() == nullptr || differs(wanted.position.x, pose.position.x, 1e-3F, reach) ||
        differs(wanted.position.y, pose.position.y, 1e-3F, reach) ||
        differs(wanted.angle, pose.angle, 1e-5F, std::abs(pose.angle))) {
        pose = wanted;
        core_.teleport(pose);
    }

    placement_.is_known = std::isfinite(center.x + center.y + frame.rotation);
    placement_.parent = parent;
    placement_.pose = pose;
    placement_.center = center;
    placement_.node_position = from_cocos(_owner->getPosition());
    placement_.rotation = frame.rotation;
}

// The parent's frame is that from before the steps, so a body on a child node also rides along with its parent's.
void PhysicsBody::move_node() {
    if (!placement_.is_known) {
        return;
    }
    const Pose pose = core_.pose();
    const float rotation = pose.angle / angle_per_rotation - rotation_offset_ - placement_.parent.rotation;
    if (pose.position.x != placement_.pose.position.x || pose.position.y != placement_.pose.position.y) {
        const Float2 move =
            placement_.parent.to_local_move({pose.position.x - position_offset_.x - placement_.center.x,
                                             pose.position.y - position_offset_.y - placement_.center.y});
        _owner->setPosition(placement_.node_position.x + move.x, placement_.node_position.y + move.y);
    }
    if (pose.angle != placement_.pose.angle && _owner != nullptr) {
        _owner->setRotation(rotation);
    }
}

}  // namespace cocos2d
