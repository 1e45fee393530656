// The benchmark's descriptions, built in Box2D 3.2.
#pragma once

#include "box2d_types.hpp"
#include "engine.hpp"

namespace carom::bench {

// Box2D's chains are solid only from the right of their direction, which is the inside of a clockwise loop.
inline void create_chain(b2BodyId body, const b2ShapeDef& shape, const std::vector<b2Vec2>& points) {
    b2ChainDef def = b2DefaultChainDef();
    def.points = points.data();
    def.count = static_cast<int>(points.size());
    def.materials = &shape.material;
    def.materialCount = 1;
    def.filter = shape.filter;
    def.isLoop = true;
    b2CreateChain(body, &def);
}

/// A chain gives a null id.
inline b2ShapeId create_shape(b2BodyId body, const Shape& shape) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = shape.density;
    def.material.friction = shape.friction;
    def.material.restitution = shape.restitution;
    def.filter = {shape.filter.category, shape.filter.mask, shape.filter.group};
    const Vec2 offset = shape.offset;
    def.isSensor = shape.sensor;
    def.enableContactEvents = def.enableSensorEvents = shape.filter.contact_test != 0;
    return std::visit(
        Overloaded{[&](const Circle& circle) {
                       const b2Circle made{to_box2d(offset), circle.radius};
                       return b2CreateCircleShape(body, &def, &made);
                   },
                   [&](const Box& box) {
                       const b2Polygon made =
                           b2MakeOffsetRoundedBox(box.width / 2, box.height / 2, to_box2d(offset), {1, 0}, box.radius);
                       return b2CreatePolygonShape(body, &def, &made);
                   },
                   [&](const Polygon& polygon) {
                       const std::vector<b2Vec2> points = to_box2d(polygon.points, offset);
                       const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
                       const b2Polygon made = b2MakePolygon(&hull, polygon.radius);
                       return b2CreatePolygonShape(body, &def, &made);
                   },
                   [&](const Capsule& capsule) {
                       const b2Capsule made{to_box2d(capsule.a + offset), to_box2d(capsule.b + offset), capsule.radius};
                       return b2CreateCapsuleShape(body, &def, &made);
                   },
                   [&](const Segment& segment) {
                       const b2Segment made{to_box2d(segment.a + offset), to_box2d(segment.b + offset)};
                       return b2CreateSegmentShape(body, &def, &made);
                   },
                   [&](const Chain& chain) {
                       create_chain(body, def, to_box2d(chain.points, offset));
                       return b2_nullShapeId;
                   }},
        shape.geometry);
}

inline b2BodyId create_body(b2WorldId world, const Body& body) {
    const Rotation rotation = Rotation::from_angle(body.angle);
    b2BodyDef def = b2DefaultBodyDef();
    def.type = to_box2d(body.type);
    def.position = to_box2d(body.position);
    def.rotation = {rotation.cos, rotation.sin};
    def.linearVelocity = to_box2d(body.velocity);
    def.angularVelocity = body.angular_velocity;
    def.isAwake = body.awake;
    def.isBullet = body.bullet;
    def.motionLocks.angularZ = body.fixed_rotation;
    const b2BodyId id = b2CreateBody(world, &def);
    for (const Shape& shape : body.shapes) {
        create_shape(id, shape);
    }
    return id;
}

inline void join_at(b2JointDef& def, b2BodyId a, b2BodyId b, Vec2 anchor) {
    def.bodyIdA = a;
    def.bodyIdB = b;
    def.localFrameA.p = b2Body_GetLocalPoint(a, to_box2d(anchor));
    def.localFrameB.p = b2Body_GetLocalPoint(b, to_box2d(anchor));
}

inline b2JointId create_pin(b2WorldId world, b2BodyId a, b2BodyId b, const Pin& pin) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    join_at(def.base, a, b, pin.anchor);
    if (pin.limits) {
        def.enableLimit = true;
        def.lowerAngle = pin.limits->min;
        def.upperAngle = pin.limits->max;
    }
    if (pin.motor) {
        def.enableMotor = true;
        def.motorSpeed = pin.motor->rate;
        def.maxMotorTorque = pin.motor->max_torque;
    }
    return b2CreateRevoluteJoint(world, &def);
}

/// A snapshot, in a buffer that is reused.
class Box2dImage {
  public:
    bool save(b2WorldId world) {
        const auto write = [&] { return b2World_Snapshot(world, bytes_.data(), static_cast<int>(bytes_.size())); };
        size_ = write();
        if (static_cast<std::size_t>(size_) > bytes_.size()) {
            bytes_.resize(2 * static_cast<std::size_t>(size_));
            size_ = write();
        }
        return size_ > 0;
    }

    void load(b2WorldId world) const { b2World_Restore(world, bytes_.data(), size_); }

  private:
    std::vector<std::uint8_t> bytes_;
    int size_ = 0;
};

}  // namespace carom::bench
