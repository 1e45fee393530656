#include <carom/cocos/physics.hpp>

#include "2d/CCScene.h"
#include "base/CCEventDispatcher.h"

namespace cocos2d {

using namespace carom::cocos;

namespace {

using EventCode = PhysicsContact::EventCode;

const char* const contact_event_name = "PhysicsContactEvent";

template <class T>
bool same_pair(T* a, T* b, T* first, T* second) {
    return (a == first && b == second) || (a == second && b == first);
}

}  // namespace

const int PhysicsContactData::POINT_MAX;

PhysicsContact::PhysicsContact(carom::cocos::Touch& touch) : EventCustom(contact_event_name), touch_(touch) {}

void PhysicsContact::prepare(EventCode code) {
    code_ = code;
    vetoed_ = false;
    _isStopped = false;
    if (code == EventCode::BEGIN || code == EventCode::PRESOLVE) {
        previous_ = latest_;
        ++descriptions_;
        latest_.points[0] = to_cocos(touch_.points[0]);
        latest_.points[1] = to_cocos(touch_.points[1]);
        latest_.count = touch_.point_count;
        latest_.normal = to_cocos(touch_.normal);
    }
}

bool PhysicsWorld::dispatch(carom::cocos::Touch& touch, EventCode code) {
    const Hold hold(*this);
    auto* contact = static_cast<PhysicsContact*>(touch.owner);
    contact->prepare(code);
    if (!closing_) {
        scene_.getEventDispatcher()->dispatchEvent(contact);
    }
    return !contact->vetoed_;
}

bool PhysicsWorld::begin(carom::cocos::Touch& touch) {
    touch.owner = new PhysicsContact(touch);
    return dispatch(touch, EventCode::BEGIN);
}

bool PhysicsWorld::pre_solve(carom::cocos::Touch& touch) { return dispatch(touch, EventCode::PRESOLVE); }

void PhysicsWorld::post_solve(carom::cocos::Touch& touch) { dispatch(touch, EventCode::POSTSOLVE); }

void PhysicsWorld::separate(carom::cocos::Touch& touch) {
    dispatch(touch, EventCode::SEPARATE);
    static_cast<PhysicsContact*>(touch.owner)->release();
}

EventListenerPhysicsContact* EventListenerPhysicsContact::create() { return started(new EventListenerPhysicsContact); }

bool EventListenerPhysicsContact::init() {
    return EventListenerCustom::init(contact_event_name, [this](EventCustom* event) {
        if (auto* contact = dynamic_cast<PhysicsContact*>(event)) {
            hear(*contact);
        }
    });
}

bool EventListenerPhysicsContact::checkAvailable() {
    return onContactBegin || onContactPreSolve || onContactPostSolve || onContactSeparate;
}

void EventListenerPhysicsContact::hear(PhysicsContact& contact) {
    const auto hears = [&](EventCode code) {
        return contact.code_ == code && hitTest(contact.getShapeA(), contact.getShapeB());
    };
    if (onContactBegin && hears(EventCode::BEGIN)) {
        contact.vetoed_ |= !onContactBegin(contact);
    } else if (onContactPreSolve && hears(EventCode::PRESOLVE)) {
        PhysicsContactPreSolve solve(contact.touch_);
        contact.vetoed_ |= !onContactPreSolve(contact, solve);
    } else if (onContactPostSolve && hears(EventCode::POSTSOLVE)) {
        onContactPostSolve(contact, PhysicsContactPostSolve(contact.touch_));
    } else if (onContactSeparate && hears(EventCode::SEPARATE)) {
        onContactSeparate(contact);
    }
}

EventListenerPhysicsContactWithBodies* EventListenerPhysicsContactWithBodies::create(PhysicsBody* a, PhysicsBody* b) {
    return started(new EventListenerPhysicsContactWithBodies(a, b));
}

bool EventListenerPhysicsContactWithBodies::hitTest(PhysicsShape* a, PhysicsShape* b) {
    return same_pair(a->getBody(), b->getBody(), a_, b_);
}

EventListenerPhysicsContactWithShapes* EventListenerPhysicsContactWithShapes::create(PhysicsShape* a, PhysicsShape* b) {
    return started(new EventListenerPhysicsContactWithShapes(a, b));
}

bool EventListenerPhysicsContactWithShapes::hitTest(PhysicsShape* a, PhysicsShape* b) {
    return same_pair(a, b, a_, b_);
}

EventListenerPhysicsContactWithGroup* EventListenerPhysicsContactWithGroup::create(int group) {
    return started(new EventListenerPhysicsContactWithGroup(group));
}

bool EventListenerPhysicsContactWithGroup::hitTest(PhysicsShape* a, PhysicsShape* b) {
    return a->getGroup() == group_ || b->getGroup() == group_;
}

}  // namespace cocos2d
