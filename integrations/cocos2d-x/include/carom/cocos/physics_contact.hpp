#pragma once

#include <carom/cocos/plain.hpp>

#include "base/CCEventCustom.h"
#include "base/CCEventListenerCustom.h"

#include <functional>

namespace cocos2d {

class PhysicsBody;
class PhysicsShape;

struct CC_DLL PhysicsContactData {
    static const int POINT_MAX = 4;

    Vec2 points[POINT_MAX];  ///< In the world.
    int count = 0;
    Vec2 normal;  ///< From shape A to shape B.
};

/// One object serves a pair from its begin to its separate.
class CC_DLL PhysicsContact : public EventCustom {
  public:
    enum class EventCode { NONE, BEGIN, PRESOLVE, POSTSOLVE, SEPARATE };

    EventCode getEventCode() const { return code_; }
    PhysicsShape* getShapeA() const { return static_cast<PhysicsShape*>(touch_.a->owner); }
    PhysicsShape* getShapeB() const { return static_cast<PhysicsShape*>(touch_.b->owner); }
    /// As of the last begin or pre-solve.
    const PhysicsContactData* getContactData() const { return &latest_; }
    /// As of the one before. Null in begin.
    const PhysicsContactData* getPreContactData() const { return descriptions_ > 1 ? &previous_ : nullptr; }
    void* getData() const { return data_; }
    void setData(void* data) { data_ = data; }

  private:
    explicit PhysicsContact(carom::cocos::Touch& touch);
    void prepare(EventCode code);

    carom::cocos::Touch& touch_;
    EventCode code_ = EventCode::NONE;
    bool vetoed_ = false;
    PhysicsContactData latest_;
    PhysicsContactData previous_;
    std::uint64_t descriptions_ = 0;
    void* data_ = nullptr;

    friend class EventListenerPhysicsContact;
    friend class PhysicsWorld;
};

class CC_DLL PhysicsContactPostSolve {
  public:
    float getRestitution() const { return touch_.restitution; }
    float getFriction() const { return touch_.friction; }
    Vec2 getSurfaceVelocity() const { return carom::cocos::to_cocos(touch_.surface_velocity); }

  protected:
    explicit PhysicsContactPostSolve(carom::cocos::Touch& touch) : touch_(touch) {}

    carom::cocos::Touch& touch_;

    friend class EventListenerPhysicsContact;
};

/// What it sets holds for one step.
class CC_DLL PhysicsContactPreSolve : public PhysicsContactPostSolve {
  public:
    void setRestitution(float restitution) { touch_.restitution = restitution; }
    void setFriction(float friction) { touch_.friction = friction; }
    /// Friction drags A towards this velocity, relative to B.
    void setSurfaceVelocity(const Vec2& velocity) { touch_.surface_velocity = carom::cocos::from_cocos(velocity); }
    /// Until the shapes part.
    void ignore() { touch_.ignored = true; }

  private:
    explicit PhysicsContactPreSolve(carom::cocos::Touch& touch) : PhysicsContactPostSolve(touch) {}

    friend class EventListenerPhysicsContact;
};

/// Hears every pair whose contact tests both pass. One listener's false stands, whatever the others return.
class CC_DLL EventListenerPhysicsContact : public EventListenerCustom {
  public:
    static EventListenerPhysicsContact* create();
    bool checkAvailable() override;
    EventListenerPhysicsContact* clone() override { return with_handlers(create()); }

    std::function<bool(PhysicsContact& contact)> onContactBegin;
    std::function<bool(PhysicsContact& contact, PhysicsContactPreSolve& solve)> onContactPreSolve;
    std::function<void(PhysicsContact& contact, const PhysicsContactPostSolve& solve)> onContactPostSolve;
    std::function<void(PhysicsContact& contact)> onContactSeparate;

  protected:
    EventListenerPhysicsContact() = default;

    bool init();
    virtual bool hitTest(PhysicsShape* /*a*/, PhysicsShape* /*b*/) { return true; }

    template <class Listener>
    static Listener* started(Listener* listener) {
        listener->init();
        listener->autorelease();
        return listener;
    }

    template <class Listener>
    Listener* with_handlers(Listener* copy) const {
        copy->onContactBegin = onContactBegin;
        copy->onContactPreSolve = onContactPreSolve;
        copy->onContactPostSolve = onContactPostSolve;
        copy->onContactSeparate = onContactSeparate;
        return copy;
    }

  private:
    void hear(PhysicsContact& contact);
};

/// Hears one pair of bodies, in either order.
class CC_DLL EventListenerPhysicsContactWithBodies : public EventListenerPhysicsContact {
  public:
    static EventListenerPhysicsContactWithBodies* create(PhysicsBody* a, PhysicsBody* b);
    bool hitTest(PhysicsShape* a, PhysicsShape* b) override;
    EventListenerPhysicsContactWithBodies* clone() override { return with_handlers(create(a_, b_)); }

  private:
    EventListenerPhysicsContactWithBodies(PhysicsBody* a, PhysicsBody* b) : a_(a), b_(b) {}

    PhysicsBody* a_;
    PhysicsBody* b_;
};

/// Hears one pair of shapes, in either order.
class CC_DLL EventListenerPhysicsContactWithShapes : public EventListenerPhysicsContact {
  public:
    static EventListenerPhysicsContactWithShapes* create(PhysicsShape* a, PhysicsShape* b);
    bool hitTest(PhysicsShape* a, PhysicsShape* b) override;
    EventListenerPhysicsContactWithShapes* clone() override { return with_handlers(create(a_, b_)); }

  private:
    EventListenerPhysicsContactWithShapes(PhysicsShape* a, PhysicsShape* b) : a_(a), b_(b) {}

    PhysicsShape* a_;
    PhysicsShape* b_;
};

/// Hears the pairs that have a shape in the group.
class CC_DLL EventListenerPhysicsContactWithGroup : public EventListenerPhysicsContact {
  public:
    static EventListenerPhysicsContactWithGroup* create(int group);
    bool hitTest(PhysicsShape* a, PhysicsShape* b) override;
    EventListenerPhysicsContactWithGroup* clone() override { return with_handlers(create(group_)); }

  private:
    explicit EventListenerPhysicsContactWithGroup(int group) : group_(group) {}

    int group_;
};

}  // namespace cocos2d
