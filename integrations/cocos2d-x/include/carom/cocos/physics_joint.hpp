#pragma once

#include <carom/cocos/plain.hpp>

#include <functional>

namespace cocos2d {

class PhysicsBody;
class PhysicsWorld;

/// Its bodies own it: it is destroyed with either of them, or when either leaves the joint's world.
/// Angles are in radians, anticlockwise. A change acts from the world's next update.
class CC_DLL PhysicsJoint {
  public:
    PhysicsJoint(const PhysicsJoint&) = delete;
    PhysicsJoint& operator=(const PhysicsJoint&) = delete;

    PhysicsBody* getBodyA() const { return a_; }
    PhysicsBody* getBodyB() const { return b_; }
    PhysicsWorld* getWorld() const { return world_; }
    /// Takes the joint out of its world without destroying it. The spelling is Cocos2d-x's.
    void removeFormWorld();
    int getTag() const { return tag_; }
    void setTag(int tag) { tag_ = tag; }

    bool isEnabled() const { return core_.enabled; }
    void setEnable(bool enable) { change(core_.enabled, enable); }
    bool isCollisionEnabled() const { return core_.collide; }
    void setCollisionEnable(bool enable) { change(core_.collide, enable); }
    /// A torque for the joints that act on angles. Springs ignore it.
    float getMaxForce() const { return core_.max_force; }
    void setMaxForce(float force) { change(core_.max_force, force); }

    /// carom's own. Beyond this force, or torque for the joints that act on angles, the joint disables itself.
    void setBreakForce(float force) { change(core_.break_force, force); }
    float getBreakForce() const { return core_.break_force; }
    /// carom's own. It may do whatever a contact listener may.
    std::function<void(PhysicsJoint& joint)> onBreak;

  protected:
    PhysicsJoint() = default;
    virtual ~PhysicsJoint();

    /// Gives a new joint its bodies. Null, with a message, unless they are two different ones.
    template <class Made>
    static Made* join(Made* joint, const carom::cocos::Joint& parameters, PhysicsBody* a, PhysicsBody* b) {
        return joint->attach(parameters, a, b) ? joint : nullptr;
    }

    template <class T>
    void change(T& parameter, T value) {
        parameter = value;
        core_.changed = true;
    }

    /// The parameters, with what the first update will measure taken from where the nodes are now.
    carom::cocos::Joint measured() const;

    carom::cocos::Joint core_;

  private:
    bool attach(const carom::cocos::Joint& parameters, PhysicsBody* a, PhysicsBody* b);
    /// Whether the bodies' getJoints name it.
    void set_listed(bool listed);
    void leave_holder();

    PhysicsBody* a_ = nullptr;
    PhysicsBody* b_ = nullptr;
    PhysicsWorld* world_ = nullptr;
    PhysicsWorld* holder_ = nullptr;  ///< The world whose list has it, which may outlast `world_` by a frame.
    std::size_t place_ = 0;           ///< In that list.
    bool doomed_ = false;             ///< The holder destroys it on letting go.
    int tag_ = 0;

    friend class PhysicsBody;
    friend class PhysicsWorld;
};

/// Keeps a world point shared, and the angle between the bodies as it starts. They do not collide by default.
class CC_DLL PhysicsJointFixed : public PhysicsJoint {
  public:
    static PhysicsJointFixed* construct(PhysicsBody* a, PhysicsBody* b, const Vec2& pivot);

  protected:
    PhysicsJointFixed() = default;
};

/// Keeps the anchors between two distances, by default 0 and that at the start.
class CC_DLL PhysicsJointLimit : public PhysicsJoint {
  public:
    static PhysicsJointLimit* construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a, const Vec2& anchor_b);
    static PhysicsJointLimit* construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a, const Vec2& anchor_b,
                                        float min, float max);

    Vec2 getAnchr1() const { return carom::cocos::to_cocos(core_.anchor_a); }
    void setAnchr1(const Vec2& point) { change(core_.anchor_a, carom::cocos::from_cocos(point)); }
    Vec2 getAnchr2() const { return carom::cocos::to_cocos(core_.anchor_b); }
    void setAnchr2(const Vec2& point) { change(core_.anchor_b, carom::cocos::from_cocos(point)); }
    float getMin() const { return core_.min; }
    void setMin(float min) { change(core_.min, min); }
    float getMax() const { return measured().length; }
    void setMax(float length) { change(core_.length, length); }

  protected:
    PhysicsJointLimit() = default;
};

/// Keeps a world point, or two anchors, together.
class CC_DLL PhysicsJointPin : public PhysicsJoint {
  public:
    static PhysicsJointPin* construct(PhysicsBody* a, PhysicsBody* b, const Vec2& pivot);
    static PhysicsJointPin* construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a, const Vec2& anchor_b);

  protected:
    PhysicsJointPin() = default;
};

/// A rod.
class CC_DLL PhysicsJointDistance : public PhysicsJoint {
  public:
    static PhysicsJointDistance* construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a, const Vec2& anchor_b);

    float getDistance() const { return measured().length; }
    void setDistance(float length) { change(core_.length, length); }

  protected:
    PhysicsJointDistance() = default;
};

/// Rests at its starting length.
class CC_DLL PhysicsJointSpring : public PhysicsJoint {
  public:
    static PhysicsJointSpring* construct(PhysicsBody* a, PhysicsBody* b, const Vec2& anchor_a, const Vec2& anchor_b,
                                         float stiffness, float damping);

    Vec2 getAnchr1() const { return carom::cocos::to_cocos(core_.anchor_a); }
    void setAnchr1(const Vec2& point) { change(core_.anchor_a, carom::cocos::from_cocos(point)); }
    Vec2 getAnchr2() const { return carom::cocos::to_cocos(core_.anchor_b); }
    void setAnchr2(const Vec2& point) { change(core_.anchor_b, carom::cocos::from_cocos(point)); }
    float getRestLength() const { return measured().length; }
    void setRestLength(float length) { change(core_.length, length); }
    float getStiffness() const { return core_.stiffness; }
    void setStiffness(float stiffness) { change(core_.stiffness, stiffness); }
    float getDamping() const { return core_.damping; }
    void setDamping(float damping) { change(core_.damping, damping); }

  protected:
    PhysicsJointSpring() = default;
};

/// B's anchor slides between two points of A.
class CC_DLL PhysicsJointGroove : public PhysicsJoint {
  public:
    static PhysicsJointGroove* construct(PhysicsBody* a, PhysicsBody* b, const Vec2& start, const Vec2& end,
                                         const Vec2& anchor_b);

    Vec2 getGrooveA() const { return carom::cocos::to_cocos(core_.anchor_a); }
    void setGrooveA(const Vec2& point) { change(core_.anchor_a, carom::cocos::from_cocos(point)); }
    Vec2 getGrooveB() const { return carom::cocos::to_cocos(core_.groove_end); }
    void setGrooveB(const Vec2& point) { change(core_.groove_end, carom::cocos::from_cocos(point)); }
    Vec2 getAnchr2() const { return carom::cocos::to_cocos(core_.anchor_b); }
    void setAnchr2(const Vec2& point) { change(core_.anchor_b, carom::cocos::from_cocos(point)); }

  protected:
    PhysicsJointGroove() = default;
};

/// The rest angle is A's minus B's.
class CC_DLL PhysicsJointRotarySpring : public PhysicsJoint {
  public:
    static PhysicsJointRotarySpring* construct(PhysicsBody* a, PhysicsBody* b, float stiffness, float damping);

    float getRestAngle() const { return measured().angle; }
    void setRestAngle(float angle) { change(core_.angle, angle); }
    float getStiffness() const { return core_.stiffness; }
    void setStiffness(float stiffness) { change(core_.stiffness, stiffness); }
    float getDamping() const { return core_.damping; }
    void setDamping(float damping) { change(core_.damping, damping); }

  protected:
    PhysicsJointRotarySpring() = default;
};

/// Limits B's angle minus A's, by default to 0.
class CC_DLL PhysicsJointRotaryLimit : public PhysicsJoint {
  public:
    static PhysicsJointRotaryLimit* construct(PhysicsBody* a, PhysicsBody* b, float min, float max);
    static PhysicsJointRotaryLimit* construct(PhysicsBody* a, PhysicsBody* b);

    float getMin() const { return core_.min; }
    void setMin(float min) { change(core_.min, min); }
    float getMax() const { return core_.max; }
    void setMax(float max) { change(core_.max, max); }

  protected:
    PhysicsJointRotaryLimit() = default;
};

/// B's angle minus A's runs freely in the direction of the tooth's sign.
class CC_DLL PhysicsJointRatchet : public PhysicsJoint {
  public:
    static PhysicsJointRatchet* construct(PhysicsBody* a, PhysicsBody* b, float phase, float tooth);

    float getAngle() const { return core_.ratchet_stop(); }
    void setAngle(float stop) { change(core_.stop, stop); }
    float getPhase() const { return core_.phase; }
    void setPhase(float phase) { change(core_.phase, phase); }
    float getRatchet() const { return core_.tooth; }
    void setRatchet(float tooth) { change(core_.tooth, tooth); }

  protected:
    PhysicsJointRatchet() = default;
};

/// ratio * B's angle - A's angle = phase.
class CC_DLL PhysicsJointGear : public PhysicsJoint {
  public:
    static PhysicsJointGear* construct(PhysicsBody* a, PhysicsBody* b, float phase, float ratio);

    float getPhase() const { return core_.phase; }
    void setPhase(float phase) { change(core_.phase, phase); }
    float getRatio() const { return core_.ratio; }
    void setRatio(float ratio) { change(core_.ratio, ratio); }

  protected:
    PhysicsJointGear() = default;
};

/// The rate is A's minus B's.
class CC_DLL PhysicsJointMotor : public PhysicsJoint {
  public:
    static PhysicsJointMotor* construct(PhysicsBody* a, PhysicsBody* b, float rate);

    float getRate() const { return core_.rate; }
    void setRate(float rate) { change(core_.rate, rate); }

  protected:
    PhysicsJointMotor() = default;
};

}  // namespace cocos2d
