#pragma once

#include <carom/cocos/plain.hpp>

#include "base/CCRef.h"

#include <vector>

namespace cocos2d {

class PhysicsBody;

extern const float CC_DLL PHYSICS_INFINITY;

struct CC_DLL PhysicsMaterial {
    PhysicsMaterial() = default;
    constexpr PhysicsMaterial(float mass_per_area, float bounce, float grip)
        : density(mass_per_area), restitution(bounce), friction(grip) {}

    float density = 0;
    float restitution = 0;
    float friction = 0;
};

constexpr PhysicsMaterial PHYSICSSHAPE_MATERIAL_DEFAULT(0, 0, 0);

/// Sizes and points are read back as the node's scale has left them.
class CC_DLL PhysicsShape : public Ref {
  public:
    enum class Type {
        UNKNOWN,
        CIRCLE,
        BOX,
        POLYGON,
        EDGESEGMENT,
        EDGEBOX,
        EDGEPOLYGON,
        EDGECHAIN,
        POLYGEN = POLYGON,
        EDGEPOLYGEN = EDGEPOLYGON,
    };

    static Vec2 getPolygonCenter(const Vec2* points, int count);
    /// 3.17's older spelling.
    static Vec2 getPolyonCenter(const Vec2* points, int count) { return getPolygonCenter(points, count); }
    static void recenterPoints(Vec2* points, int count, const Vec2& center = Vec2::ZERO);

    PhysicsBody* getBody() const;
    Type getType() const { return type_; }
    int getTag() const { return tag_; }
    void setTag(int tag) { tag_ = tag; }

    virtual Vec2 getOffset() { return Vec2::ZERO; }
    virtual Vec2 getCenter() { return getOffset(); }
    /// A point in the world.
    bool containsPoint(const Vec2& point) const;

    float getArea() const { return area_; }
    float getMass() const { return mass_; }
    void setMass(float mass);
    float getMoment() const { return moment_; }
    void setMoment(float moment);
    /// About the body's origin.
    virtual float calculateDefaultMoment() { return 0; }

    const PhysicsMaterial& getMaterial() const { return material_; }
    void setMaterial(const PhysicsMaterial& material);
    float getDensity() const { return material_.density; }
    void setDensity(float density);
    float getRestitution() const { return material_.restitution; }
    void setRestitution(float restitution);
    float getFriction() const { return material_.friction; }
    void setFriction(float friction);

    bool isSensor() const { return core_.sensor; }
    void setSensor(bool sensor) { change(core_.sensor, sensor); }
    int getCategoryBitmask() const { return static_cast<int>(core_.category); }
    void setCategoryBitmask(int bitmask) { change(core_.category, static_cast<std::uint32_t>(bitmask)); }
    int getCollisionBitmask() const { return static_cast<int>(core_.mask); }
    void setCollisionBitmask(int bitmask) { change(core_.mask, static_cast<std::uint32_t>(bitmask)); }
    int getContactTestBitmask() const { return static_cast<int>(core_.contact_test); }
    void setContactTestBitmask(int bitmask) { change(core_.contact_test, static_cast<std::uint32_t>(bitmask)); }
    int getGroup() const { return core_.group; }
    void setGroup(int group) { change(core_.group, group); }

    /// carom's own. The shape is solid only to what comes from this side, in the body's frame. Zero: from every side.
    void setOneWay(const Vec2& side);
    Vec2 getOneWay() const { return carom::cocos::to_cocos(core_.one_way); }

  protected:
    PhysicsShape() = default;

    /// Gives a new shape its form. Null, with a message, if there are no points or one is not finite.
    template <class Kind>
    static Kind* finish(Kind* shape, Type type, const std::vector<Vec2>& points, float radius,
                        const PhysicsMaterial& material) {
        shape->autorelease();
        return shape->prepare(type, points, radius, material) ? shape : nullptr;
    }

    const std::vector<Vec2>& points() const { return points_; }
    float radius() const { return radius_; }

  private:
    template <class T>
    void change(T& setting, T value) {
        if (setting != value) {
            setting = value;
            core_.apply_settings();
        }
    }

    bool prepare(Type type, const std::vector<Vec2>& points, float radius, const PhysicsMaterial& material);
    bool is_edge() const { return type_ >= Type::EDGESEGMENT; }
    void scale_to(const Vec2& scale);
    void cut_pieces();
    /// Of a point in the world. Negative inside.
    float distance_to(const Vec2& point) const;

    carom::cocos::Shape core_;
    PhysicsBody* body_ = nullptr;
    Type type_ = Type::UNKNOWN;
    std::vector<Vec2> given_points_;
    float given_radius_ = 0;
    std::vector<Vec2> points_;
    float radius_ = 0;
    PhysicsMaterial material_;
    float area_ = 0;
    float mass_ = 0;
    float moment_ = 0;
    int tag_ = 0;

    friend class PhysicsBody;
    friend class PhysicsWorld;
};

class CC_DLL PhysicsShapeCircle : public PhysicsShape {
  public:
    static PhysicsShapeCircle* create(float radius, const PhysicsMaterial& material = PHYSICSSHAPE_MATERIAL_DEFAULT,
                                      const Vec2& offset = Vec2::ZERO);
    static float calculateArea(float radius);
    static float calculateMoment(float mass, float radius, const Vec2& offset = Vec2::ZERO);

    float calculateDefaultMoment() override { return calculateMoment(getMass(), radius(), getOffset()); }
    float getRadius() const { return radius(); }
    Vec2 getOffset() override { return points().front(); }

  protected:
    PhysicsShapeCircle() = default;
};

/// The convex hull of the points that it is given, anticlockwise from the leftmost.
class CC_DLL PhysicsShapePolygon : public PhysicsShape {
  public:
    static PhysicsShapePolygon* create(const Vec2* points, int count,
                                       const PhysicsMaterial& material = PHYSICSSHAPE_MATERIAL_DEFAULT,
                                       const Vec2& offset = Vec2::ZERO, float radius = 0);
    static float calculateArea(const Vec2* points, int count);
    static float calculateMoment(float mass, const Vec2* points, int count, const Vec2& offset = Vec2::ZERO,
                                 float radius = 0);

    float calculateDefaultMoment() override { return calculateMoment(getMass(), points().data(), getPointsCount()); }
    Vec2 getPoint(int i) const { return points().at(static_cast<std::size_t>(i)); }
    void getPoints(Vec2* out) const;
    int getPointsCount() const { return static_cast<int>(points().size()); }
    Vec2 getCenter() override { return getPolygonCenter(points().data(), getPointsCount()); }

  protected:
    PhysicsShapePolygon() = default;
};

class CC_DLL PhysicsShapeBox : public PhysicsShapePolygon {
  public:
    static PhysicsShapeBox* create(const Size& size, const PhysicsMaterial& material = PHYSICSSHAPE_MATERIAL_DEFAULT,
                                   const Vec2& offset = Vec2::ZERO, float radius = 0);

    Size getSize() const;
    Vec2 getOffset() override { return getCenter(); }

  protected:
    PhysicsShapeBox() = default;
};

/// Here and in the other edges, `border` is half the thickness.
class CC_DLL PhysicsShapeEdgeSegment : public PhysicsShape {
  public:
    static PhysicsShapeEdgeSegment* create(const Vec2& a, const Vec2& b,
                                           const PhysicsMaterial& material = PHYSICSSHAPE_MATERIAL_DEFAULT,
                                           float border = 1);

    Vec2 getPointA() const { return points().front(); }
    Vec2 getPointB() const { return points().back(); }
    Vec2 getCenter() override { return (getPointA() + getPointB()) * 0.5F; }

  protected:
    PhysicsShapeEdgeSegment() = default;
};

class CC_DLL PhysicsShapeEdgePolygon : public PhysicsShape {
  public:
    static PhysicsShapeEdgePolygon* create(const Vec2* points, int count,
                                           const PhysicsMaterial& material = PHYSICSSHAPE_MATERIAL_DEFAULT,
                                           float border = 1);

    void getPoints(Vec2* out) const;
    int getPointsCount() const { return static_cast<int>(points().size()); }
    Vec2 getCenter() override { return getPolygonCenter(points().data(), getPointsCount()); }

  protected:
    PhysicsShapeEdgePolygon() = default;
};

class CC_DLL PhysicsShapeEdgeBox : public PhysicsShapeEdgePolygon {
  public:
    static PhysicsShapeEdgeBox* create(const Size& size,
                                       const PhysicsMaterial& material = PHYSICSSHAPE_MATERIAL_DEFAULT,
                                       float border = 0, const Vec2& offset = Vec2::ZERO);

    Vec2 getOffset() override { return getCenter(); }

  protected:
    PhysicsShapeEdgeBox() = default;
};

class CC_DLL PhysicsShapeEdgeChain : public PhysicsShape {
  public:
    static PhysicsShapeEdgeChain* create(const Vec2* points, int count,
                                         const PhysicsMaterial& material = PHYSICSSHAPE_MATERIAL_DEFAULT,
                                         float border = 1);

    void getPoints(Vec2* out) const;
    int getPointsCount() const { return static_cast<int>(points().size()); }
    Vec2 getCenter() override { return getPolygonCenter(points().data(), getPointsCount()); }

  protected:
    PhysicsShapeEdgeChain() = default;
};

}  // namespace cocos2d
