// A body's shapes, mass and motion. body_node.cpp ties it to its node.
#include <carom/cocos/physics.hpp>

#include <algorithm>
#include <cmath>

namespace cocos2d {

using namespace carom::cocos;

namespace {

Vec2 turned_by(const Vec2& v, float angle) { return to_cocos(turned(from_cocos(v), angle)); }

void keep_for_frame(Ref& object) {
    object.retain();
    object.autorelease();
}

}  // namespace

const std::string PhysicsBody::COMPONENT_NAME = "PhysicsBody";

PhysicsBody::PhysicsBody() {
    _name = COMPONENT_NAME;
    core_.owner = this;
    apply_settings();
}

PhysicsBody::~PhysicsBody() {
    while (!owned_joints_.empty()) {
        delete owned_joints_.back();
    }
    for (PhysicsShape* shape : shapes_) {
        shape->body_ = nullptr;
    }
}

PhysicsBody* PhysicsBody::create() {
    auto* body = new PhysicsBody;
    body->autorelease();
    return body;
}

PhysicsBody* PhysicsBody::create(float mass) {
    PhysicsBody* body = create();
    body->addMass(mass);
    return body;
}

PhysicsBody* PhysicsBody::create(float mass, float moment) {
    PhysicsBody* body = create(mass);
    body->addMoment(moment);
    return body;
}

PhysicsBody* PhysicsBody::with_shape(PhysicsShape* shape, bool dynamic) {
    PhysicsBody* body = create();
    body->addShape(shape);
    body->setDynamic(dynamic);
    return body;
}

PhysicsBody* PhysicsBody::createCircle(float radius, const PhysicsMaterial& material, const Vec2& offset) {
    return with_shape(PhysicsShapeCircle::create(radius, material, offset), true);
}

PhysicsBody* PhysicsBody::createBox(const Size& size, const PhysicsMaterial& material, const Vec2& offset) {
    return with_shape(PhysicsShapeBox::create(size, material, offset), true);
}

PhysicsBody* PhysicsBody::createPolygon(const Vec2* points, int count, const PhysicsMaterial& material,
                                        const Vec2& offset) {
    return with_shape(PhysicsShapePolygon::create(points, count, material, offset), true);
}

PhysicsBody* PhysicsBody::createEdgeSegment(const Vec2& a, const Vec2& b, const PhysicsMaterial& material,
                                            float border) {
    return with_shape(PhysicsShapeEdgeSegment::create(a, b, material, border), false);
}

PhysicsBody* PhysicsBody::createEdgeBox(const Size& size, const PhysicsMaterial& material, float border,
                                        const Vec2& offset) {
    return with_shape(PhysicsShapeEdgeBox::create(size, material, border, offset), false);
}

PhysicsBody* PhysicsBody::createEdgePolygon(const Vec2* points, int count, const PhysicsMaterial& material,
                                            float border) {
    return with_shape(PhysicsShapeEdgePolygon::create(points, count, material, border), false);
}

PhysicsBody* PhysicsBody::createEdgeChain(const Vec2* points, int count, const PhysicsMaterial& material,
                                          float border) {
    return with_shape(PhysicsShapeEdgeChain::create(points, count, material, border), false);
}

void PhysicsBody::removeFromWorld() {
    if (world_ != nullptr) {
        world_->removeBody(this);
    }
}

void PhysicsBody::setEnabled(bool enable) {
    if (enable == _enabled) {
        return;
    }
    _enabled = enable;
    if (world_ != nullptr) {
        world_->unsettled_.pushBack(this);
        if (!enable) {
            world_->settle();
        }
    }
}

// Leaving calls the game's separate handlers, which may change the lists, so copies are walked.
void PhysicsBody::settle() {
    const Vector<PhysicsShape*> leaving = leaving_shapes_;
    leaving_shapes_.clear();
    for (PhysicsShape* shape : leaving) {
        if (shape->core_.body == &core_) {
            shape->core_.leave();
        }
    }

    const auto home = [&] { return world_ != nullptr && _enabled ? &world_->simulation_.engine() : nullptr; };
    if (core_.engine() != home()) {
        core_.leave();
    }
    if (home() == nullptr) {
        return;
    }
    if (core_.engine() == nullptr) {
        follow_node();
        core_.enter(*home());
    }
    for (PhysicsShape* shape : Vector<PhysicsShape*>(shapes_)) {
        if (shape->core_.body != &core_) {
            shape->core_.leave();
            if (shape->body_ == this) {
                shape->core_.enter(core_);
            }
        }
    }
}

PhysicsShape* PhysicsBody::addShape(PhysicsShape* shape, bool add_mass_and_moment) {
    if (shape == nullptr || shape->body_ == this) {
        return shape;
    }
    // Its separate handlers may give it to yet another body, or remove this one's node.
    while (shape->body_ != nullptr) {
        keep_for_frame(*this);
        keep_for_frame(*shape);
        shape->body_->removeShape(shape);
    }
    shapes_.pushBack(shape);
    shape->body_ = this;
    if (add_mass_and_moment) {
        count_shape(*shape, 1);
    }
    if (world_ != nullptr) {
        world_->unsettled_.pushBack(this);
    }
    return shape;
}

void PhysicsBody::removeShape(PhysicsShape* shape, bool reduce_mass_and_moment) {
    if (!shapes_.contains(shape)) {
        return;
    }
    if (reduce_mass_and_moment) {
        count_shape(*shape, -1);
    }
    if (shape->core_.body == &core_) {
        leaving_shapes_.pushBack(shape);
    }
    shape->body_ = nullptr;
    shapes_.eraseObject(shape);
    if (world_ != nullptr) {
        world_->unsettled_.pushBack(this);
        world_->settle();
    }
}

void PhysicsBody::removeShape(int tag, bool reduce_mass_and_moment) {
    removeShape(getShape(tag), reduce_mass_and_moment);
}

void PhysicsBody::removeAllShapes(bool reduce_mass_and_moment) {
    retain();  // A separate handler may remove the node.
    for (PhysicsShape* shape : Vector<PhysicsShape*>(shapes_)) {
        removeShape(shape, reduce_mass_and_moment);
    }
    release();
}

PhysicsShape* PhysicsBody::getShape(int tag) const {
    const auto found =
        std::find_if(shapes_.begin(), shapes_.end(), [&](const PhysicsShape* shape) { return shape->tag_ == tag; });
    return found != shapes_.end() ? *found : nullptr;
}

void PhysicsBody::setCategoryBitmask(int bitmask) {
    for (PhysicsShape* shape : shapes_) {
        shape->setCategoryBitmask(bitmask);
    }
}

void PhysicsBody::setCollisionBitmask(int bitmask) {
    for (PhysicsShape* shape : shapes_) {
        shape->setCollisionBitmask(bitmask);
    }
}

void PhysicsBody::setContactTestBitmask(int bitmask) {
    for (PhysicsShape* shape : shapes_) {
        shape->setContactTestBitmask(bitmask);
    }
}

void PhysicsBody::setGroup(int group) {
    for (PhysicsShape* shape : shapes_) {
        shape->setGroup(group);
    }
}

// What is infinite stays so, until the game sets a value.
void PhysicsBody::Total::add(float amount) {
    if (value == boundless || amount == -boundless) {
        return;
    }
    const float sum = std::min((is_fallback ? 0 : value) + amount, boundless);
    is_fallback = !(sum > 0);
    value = is_fallback ? fallback : sum;
}

void PhysicsBody::Total::choose(float amount) {
    if (amount > 0) {
        value = amount;
        is_fallback = false;
        is_chosen = true;
    }
}

void PhysicsBody::setMass(float mass) {
    mass_.choose(mass);
    apply_settings();
}

void PhysicsBody::addMass(float mass) {
    mass_.add(mass);
    apply_settings();
}

void PhysicsBody::setMoment(float moment) {
    moment_.choose(moment);
    apply_settings();
}

void PhysicsBody::addMoment(float moment) {
    moment_.add(moment);
    apply_settings();
}

void PhysicsBody::count_shape(const PhysicsShape& shape, float sign) {
    mass_.add(sign * shape.mass_);
    moment_.add(sign * shape.moment_);
    apply_settings();
}

void PhysicsBody::scale_to(const Vec2& scale) {
    scale_ = scale;
    const auto replace = [](Total& total, float before, float after) {
        if (!total.is_chosen) {
            total.add(-before);
            total.add(after);
        }
    };
    for (PhysicsShape* shape : shapes_) {
        const float mass = shape->mass_;
        const float moment = shape->moment_;
        shape->scale_to(scale);
        replace(mass_, mass, shape->mass_);
        replace(moment_, moment, shape->moment_);
    }
    apply_settings();
}

void PhysicsBody::apply_settings() {
    core_.mass = mass_.value;
    core_.moment = rotation_enabled_ ? moment_.value : boundless;
    core_.apply_settings();
}

void PhysicsBody::setDynamic(bool dynamic) {
    if (dynamic != core_.dynamic) {
        setResting(!dynamic);
        core_.dynamic = dynamic;
        apply_settings();
    }
}

void PhysicsBody::setRotationEnable(bool enable) {
    rotation_enabled_ = enable;
    apply_settings();
}

void PhysicsBody::setGravityEnable(bool enable) {
    core_.gravity = enable;
    apply_settings();
}

void PhysicsBody::setBullet(bool bullet) {
    core_.bullet = bullet;
    apply_settings();
}

void PhysicsBody::setResting(bool rest) const {
    if (rest) {
        core_.set_velocity({0, 0});
        core_.set_angular_velocity(0);
    }
}

void PhysicsBody::applyForce(const Vec2& force, const Vec2& offset) {
    if (core_.dynamic && mass_.value < boundless) {
        core_.force = from_cocos(to_cocos(core_.force) + turned_by(force, core_.pose().angle));
        core_.torque += offset.cross(force);
    }
}

void PhysicsBody::applyImpulse(const Vec2& impulse, const Vec2& offset) {
    const float angle = core_.pose().angle;
    core_.apply_impulse(turned(from_cocos(impulse), angle), turned(from_cocos(offset), angle));
}

Vec2 PhysicsBody::getVelocityAtLocalPoint(const Vec2& point) { return getVelocityAtWorldPoint(local2World(point)); }

Vec2 PhysicsBody::getVelocityAtWorldPoint(const Vec2& point) {
    const Vec2 arm = point - to_cocos(core_.pose().position);
    return to_cocos(core_.velocity()) + Vec2(-arm.y, arm.x) * core_.angular_velocity();
}

Vec2 PhysicsBody::world2Local(const Vec2& point) const {
    const Pose pose = core_.pose();
    return turned_by(point - to_cocos(pose.position), -pose.angle);
}

Vec2 PhysicsBody::local2World(const Vec2& point) const {
    const Pose pose = core_.pose();
    return to_cocos(pose.position) + turned_by(point, pose.angle);
}

void PhysicsBody::update(float delta) {
    const auto kept = [&](float damping) { return std::min(std::max(1 - delta * damping, 0.0F), 1.0F); };
    if (core_.dynamic && (linear_damping_ != 0 || angular_damping_ != 0)) {
        core_.set_velocity(from_cocos(to_cocos(core_.velocity()) * kept(linear_damping_)));
        core_.set_angular_velocity(core_.angular_velocity() * kept(angular_damping_));
    }
}

}  // namespace cocos2d
