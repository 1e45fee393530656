#include <carom/cocos/physics.hpp>

#include "2d/CCNode.h"

#include <algorithm>

namespace cocos2d {

using namespace carom::cocos;

namespace {

PhysicsShape* owner_of(const Shape* shape) { return static_cast<PhysicsShape*>(shape->owner); }

}  // namespace

void PhysicsWorld::rayCast(const PhysicsRayCastCallbackFunc& callback, const Vec2& start, const Vec2& end, void* data) {
    settle();
    const Hold hold(*this);
    for (const RayHit& hit : simulation_.cast_ray(from_cocos(start), from_cocos(end))) {
        const PhysicsRayCastInfo info{owner_of(hit.shape),  start,        end, to_cocos(hit.point),
                                      to_cocos(hit.normal), hit.fraction, data};
        if (!callback || !callback(*this, info, data)) {
            return;
        }
    }
}

void PhysicsWorld::queryRect(const PhysicsQueryRectCallbackFunc& callback, const Rect& rect, void* data) {
    settle();
    const Vec2 a = rect.origin;
    const Vec2 b = a + Vec2(rect.size.width, rect.size.height);
    visit(simulation_.shapes_near({std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}),
          callback, data);
}

void PhysicsWorld::queryPoint(const PhysicsQueryPointCallbackFunc& callback, const Vec2& point, void* data) {
    settle();
    visit(simulation_.shapes_at(from_cocos(point)), callback, data);
}

void PhysicsWorld::visit(const std::vector<Shape*>& shapes, const PhysicsQueryRectCallbackFunc& callback, void* data) {
    const Hold hold(*this);
    for (const Shape* shape : shapes) {
        if (!callback || !callback(*this, *owner_of(shape), data)) {
            return;
        }
    }
}

Vector<PhysicsShape*> PhysicsWorld::getShapes(const Vec2& point) const {
    Vector<PhysicsShape*> found;
    for (const Shape* shape : simulation_.shapes_at(from_cocos(point))) {
        found.pushBack(owner_of(shape));
    }
    return found;
}

PhysicsShape* PhysicsWorld::getShape(const Vec2& point) const {
    PhysicsShape* deepest = nullptr;
    for (PhysicsShape* shape : getShapes(point)) {
        if (!shape->isSensor() && (deepest == nullptr || shape->distance_to(point) < deepest->distance_to(point))) {
            deepest = shape;
        }
    }
    return deepest;
}

PhysicsExplanation PhysicsWorld::explain(const PhysicsBody& a, const PhysicsBody& b) const {
    const auto party_of = [&](const PhysicsBody& body, const char* otherwise) -> Party {
        const bool named = body.getNode() != nullptr && !body.getNode()->getName().empty();
        Party party{
            named ? body.getNode()->getName() : otherwise, &body.core_, body.world_ == this && body._enabled, {}};
        for (const PhysicsShape* shape : body.shapes_) {
            party.shapes.push_back(&shape->core_);
        }
        return party;
    };
    const bool kept_apart = std::any_of(a.joints_.begin(), a.joints_.end(), [&](const PhysicsJoint* joint) {
        return (joint->a_ == &b || joint->b_ == &b) && &a != &b && joint->world_ == this && joint->isEnabled() &&
               !joint->isCollisionEnabled();
    });
    const Verdict verdict = carom::cocos::explain(party_of(a, "A"), party_of(b, "B"), kept_apart);
    return {verdict.collides, verdict.reports, verdict.reason};
}

}  // namespace cocos2d
