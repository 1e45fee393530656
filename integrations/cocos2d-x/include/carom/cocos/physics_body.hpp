#pragma once

#include <carom/cocos/node_frame.hpp>
#include <carom/cocos/physics_shape.hpp>

#include "2d/CCComponent.h"
#include "base/CCVector.h"

#include <string>
#include <vector>

namespace cocos2d {

class PhysicsJoint;
class PhysicsWorld;

using Vect = Vec2;

constexpr PhysicsMaterial PHYSICSBODY_MATERIAL_DEFAULT(0.1F, 0.5F, 0.5F);

/// Its origin, which is also its centre of mass, lies at the middle of its node's content.
class CC_DLL PhysicsBody : public Component {
  public:
    static const std::string COMPONENT_NAME;

    static PhysicsBody* create();
    static PhysicsBody* create(float mass);
    static PhysicsBody* create(float mass, float moment);
    static PhysicsBody* createCircle(float radius, const PhysicsMaterial& material = PHYSICSBODY_MATERIAL_DEFAULT,
                                     const Vec2& offset = Vec2::ZERO);
    static PhysicsBody* createBox(const Size& size, const PhysicsMaterial& material = PHYSICSBODY_MATERIAL_DEFAULT,
                                  const Vec2& offset = Vec2::ZERO);
    static PhysicsBody* createPolygon(const Vec2* points, int count,
                                      const PhysicsMaterial& material = PHYSICSBODY_MATERIAL_DEFAULT,
                                      const Vec2& offset = Vec2::ZERO);
    static PhysicsBody* createEdgeSegment(const Vec2& a, const Vec2& b,
                                          const PhysicsMaterial& material = PHYSICSBODY_MATERIAL_DEFAULT,
                                          float border = 1);
    static PhysicsBody* createEdgeBox(const Size& size, const PhysicsMaterial& material = PHYSICSBODY_MATERIAL_DEFAULT,
                                      float border = 1, const Vec2& offset = Vec2::ZERO);
    static PhysicsBody* createEdgePolygon(const Vec2* points, int count,
                                          const PhysicsMaterial& material = PHYSICSBODY_MATERIAL_DEFAULT,
                                          float border = 1);
    static PhysicsBody* createEdgeChain(const Vec2* points, int count,
                                        const PhysicsMaterial& material = PHYSICSBODY_MATERIAL_DEFAULT,
                                        float border = 1);

    Node* getNode() const { return _owner; }
    PhysicsWorld* getWorld() const { return world_; }
    const std::vector<PhysicsJoint*>& getJoints() const { return joints_; }
    void removeFromWorld();
    void setEnabled(bool enable) override;
    int getTag() const { return tag_; }
    void setTag(int tag) { tag_ = tag; }

    virtual PhysicsShape* addShape(PhysicsShape* shape, bool add_mass_and_moment = true);
    void removeShape(PhysicsShape* shape, bool reduce_mass_and_moment = true);
    void removeShape(int tag, bool reduce_mass_and_moment = true);
    void removeAllShapes(bool reduce_mass_and_moment = true);
    const Vector<PhysicsShape*>& getShapes() const { return shapes_; }
    PhysicsShape* getFirstShape() const { return shapes_.empty() ? nullptr : shapes_.front(); }
    PhysicsShape* getShape(int tag) const;

    // These write to the shapes that the body has now, and read the first.
    void setCategoryBitmask(int bitmask);
    void setCollisionBitmask(int bitmask);
    void setContactTestBitmask(int bitmask);
    void setGroup(int group);
    int getCategoryBitmask() const { return shapes_.empty() ? -1 : shapes_.front()->getCategoryBitmask(); }
    int getCollisionBitmask() const { return shapes_.empty() ? -1 : shapes_.front()->getCollisionBitmask(); }
    int getContactTestBitmask() const { return shapes_.empty() ? 0 : shapes_.front()->getContactTestBitmask(); }
    int getGroup() const { return shapes_.empty() ? 0 : shapes_.front()->getGroup(); }

    float getMass() const { return mass_.value; }
    void setMass(float mass);
    void addMass(float mass);
    float getMoment() const { return moment_.value; }
    void setMoment(float moment);
    void addMoment(float moment);

    bool isDynamic() const { return core_.dynamic; }
    void setDynamic(bool dynamic);
    bool isRotationEnabled() const { return rotation_enabled_; }
    void setRotationEnable(bool enable);
    bool isGravityEnabled() const { return core_.gravity; }
    void setGravityEnable(bool enable);
    /// Nothing sleeps, so a body that is told to rest only stops.
    void setResting(bool rest) const;
    bool isResting() const { return false; }

    /// carom's own. No body passes through one that stands still. A bullet does not through moving ones either.
    void setBullet(bool bullet);
    bool isBullet() const { return core_.bullet; }

    // Both vectors are in the body's frame.
    virtual void applyForce(const Vec2& force, const Vec2& offset = Vec2::ZERO);
    virtual void applyImpulse(const Vec2& impulse, const Vec2& offset = Vec2::ZERO);
    /// Replaces the torque so far.
    virtual void applyTorque(float torque) { core_.torque = torque; }
    virtual void resetForces() { core_.force = {}; }

    virtual Vec2 getVelocity() { return carom::cocos::to_cocos(core_.velocity()); }
    virtual void setVelocity(const Vec2& velocity) { core_.set_velocity(carom::cocos::from_cocos(velocity)); }
    virtual float getAngularVelocity() { return core_.angular_velocity(); }
    virtual void setAngularVelocity(float velocity) { core_.crank(velocity); }
    virtual Vec2 getVelocityAtLocalPoint(const Vec2& point);
    virtual Vec2 getVelocityAtWorldPoint(const Vec2& point);
    virtual float getVelocityLimit() { return core_.speed_limit; }
    virtual void setVelocityLimit(float limit) { core_.speed_limit = limit; }
    virtual float getAngularVelocityLimit() { return core_.spin_limit; }
    virtual void setAngularVelocityLimit(float limit) { core_.spin_limit = limit; }
    float getLinearDamping() const { return linear_damping_; }
    void setLinearDamping(float damping) { linear_damping_ = damping; }
    float getAngularDamping() const { return angular_damping_; }
    void setAngularDamping(float damping) { angular_damping_ = damping; }

    Vec2 getPosition() const;
    /// In degrees, clockwise.
    float getRotation() const;
    const Vec2& getPositionOffset() const { return position_offset_; }
    void setPositionOffset(const Vec2& offset);
    float getRotationOffset() const { return rotation_offset_; }
    void setRotationOffset(float offset);
    Vec2 world2Local(const Vec2& point) const;
    Vec2 local2World(const Vec2& point) const;

    void onAdd() override;
    void onEnter() override;
    void onExit() override { removeFromWorld(); }
    void onRemove() override;

  protected:
    PhysicsBody();
    ~PhysicsBody() override;

    /// Damps. The node calls it once a frame, and the world again after each automatic step of no fixed rate.
    void update(float delta) override;

  private:
    /// A mass or a moment: the sum of what was added, or a default while that is not positive.
    struct Total {
        explicit Total(float otherwise) : value(otherwise), fallback(otherwise) {}
        void add(float amount);
        void choose(float amount);

        float value;
        float fallback;
        bool is_fallback = true;
        bool is_chosen = false;  ///< The game set it, so scaling leaves it alone.
    };

    /// Where the node had the body before a step.
    struct Placement {
        bool is_known = false;
        carom::cocos::NodeFrame parent;
        carom::cocos::Pose pose{};
        carom::cocos::Float2 center{};  ///< Of the node, in the world.
        carom::cocos::Float2 node_position{};
        float rotation = 0;
    };

    static PhysicsBody* with_shape(PhysicsShape* shape, bool dynamic);
    void apply_settings();
    void count_shape(const PhysicsShape& shape, float sign);
    void scale_to(const Vec2& scale);
    void follow_node();
    void follow_node(const carom::cocos::NodeFrame& parent);
    void move_node();
    /// Has the simulation catch up with what the game has done to the body. Not during a step.
    void settle();

    mutable carom::cocos::Body core_;
    PhysicsWorld* world_ = nullptr;
    Placement placement_;
    Vec2 center_;  ///< In the node's space.
    Vec2 scale_{1, 1};
    Vec2 position_offset_;
    float rotation_offset_ = 0;
    float linear_damping_ = 0;
    float angular_damping_ = 0;
    Total mass_{1};
    Total moment_{200};
    bool rotation_enabled_ = true;
    int tag_ = 0;
    Vector<PhysicsShape*> shapes_;
    Vector<PhysicsShape*> leaving_shapes_;  ///< Removed, but still in the simulation.
    std::vector<PhysicsJoint*> joints_;
    std::vector<PhysicsJoint*> owned_joints_;  ///< Also those that were removed but not destroyed.

    friend class PhysicsJoint;
    friend class PhysicsWorld;
};

}  // namespace cocos2d
