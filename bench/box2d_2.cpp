// Box2D 2.4, for machines that lack Box2D 3. It runs with the iteration counts that its manual suggests.
#include "box2d_types.hpp"
#include "engine.hpp"

namespace carom::bench {
namespace {

/// Box2D 2.4 has no capsule. This octagon is inscribed in it.
std::vector<Vec2> octagon(const Capsule& capsule) {
    const Vec2 outward = capsule.radius * normalized(capsule.b - capsule.a);
    std::vector<Vec2> points;
    for (const float angle : {-pi / 2, -pi / 6, pi / 6, pi / 2}) {
        const Vec2 spoke = rotate(Rotation::from_angle(angle), outward);
        points.push_back(capsule.b + spoke);
        points.push_back(capsule.a - spoke);
    }
    return points;
}

void add_shape(b2Body& body, const Shape& shape) {
    const auto attach = [&](const b2Shape& made) {
        b2FixtureDef def;
        def.shape = &made;
        def.density = shape.density;
        def.friction = shape.friction;
        def.restitution = shape.restitution;
        def.filter.categoryBits = static_cast<uint16>(shape.filter.category);
        def.filter.maskBits = static_cast<uint16>(shape.filter.mask);
        def.filter.groupIndex = static_cast<int16>(shape.filter.group);
        body.CreateFixture(&def);
    };
    const auto attach_polygon = [&](const std::vector<Vec2>& outline) {
        const std::vector<b2Vec2> points = to_box2d(outline, shape.offset);
        b2PolygonShape made;
        made.Set(points.data(), static_cast<int>(points.size()));
        attach(made);
    };
    std::visit(Overloaded{[&](const Circle& circle) {
                              b2CircleShape made;
                              made.m_p = to_box2d(shape.offset);
                              made.m_radius = circle.radius;
                              attach(made);
                          },
                          [&](const Box& box) {
                              b2PolygonShape made;
                              made.SetAsBox(box.width / 2 + box.radius, box.height / 2 + box.radius,
                                            to_box2d(shape.offset), 0);
                              attach(made);
                          },
                          [&](const Polygon& polygon) { attach_polygon(polygon.points); },
                          [&](const Capsule& capsule) { attach_polygon(octagon(capsule)); },
                          [&](const Segment& segment) {
                              b2EdgeShape made;
                              made.SetTwoSided(to_box2d(segment.a + shape.offset), to_box2d(segment.b + shape.offset));
                              attach(made);
                          },
                          [&](const Chain& chain) {
                              const std::vector<b2Vec2> points = to_box2d(chain.points, shape.offset);
                              b2ChainShape made;
                              made.CreateLoop(points.data(), static_cast<int>(points.size()));
                              attach(made);
                          }},
               shape.geometry);
}

struct NearestHit final : b2RayCastCallback {
    bool hit = false;

    float ReportFixture(b2Fixture*, const b2Vec2&, const b2Vec2&, float fraction) override {
        hit = true;
        return fraction;
    }
};

class Box2dSimulation final : public Simulation {
  public:
    explicit Box2dSimulation(const Workload& workload)
        : workload_(workload), world_(to_box2d(workload.gravity)), bodies_(workload.bodies.size()) {
        world_.SetAllowSleeping(workload.sleep);
    }

    void add_body(std::size_t index) override {
        const Body& body = workload_.bodies[index];
        b2BodyDef def;
        def.type = to_box2d(body.type);
        def.position = to_box2d(body.position);
        def.angle = body.angle;
        def.linearVelocity = to_box2d(body.velocity);
        def.angularVelocity = body.angular_velocity;
        def.awake = body.awake;
        bodies_[index] = world_.CreateBody(&def);
        for (const Shape& shape : body.shapes) {
            add_shape(*bodies_[index], shape);
        }
    }

    void add_pin(const Pin& pin) override {
        b2RevoluteJointDef def;
        def.Initialize(bodies_[pin.a], bodies_[pin.b], to_box2d(pin.anchor));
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
        world_.CreateJoint(&def);
    }

    void remove_body(std::size_t body) override { world_.DestroyBody(bodies_[body]); }
    void set_velocity(std::size_t body, Vec2 velocity) override {
        bodies_[body]->SetLinearVelocity(to_box2d(velocity));
    }
    void step() override { world_.Step(time_step, 8, 3); }

    [[nodiscard]] Transform transform(std::size_t body) const override {
        const b2Transform& frame = bodies_[body]->GetTransform();
        return {{frame.p.x, frame.p.y}, {frame.q.c, frame.q.s}};
    }

    [[nodiscard]] std::size_t cast_rays(std::span<const Ray> rays) const override {
        std::size_t hits = 0;
        for (const Ray& ray : rays) {
            NearestHit nearest;
            world_.RayCast(&nearest, to_box2d(ray.from), to_box2d(ray.to));
            hits += nearest.hit ? 1 : 0;
        }
        return hits;
    }

    [[nodiscard]] std::vector<PhaseTime> phase_times() const override {
        const b2Profile& profile = world_.GetProfile();
        return {{"collide", profile.collide}, {"solve", profile.solve}, {"continuous", profile.solveTOI}};
    }

    [[nodiscard]] std::size_t awake_bodies() const override {
        std::size_t count = 0;
        for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
            count += body->IsAwake() && body->GetType() != b2_staticBody ? 1 : 0;
        }
        return count;
    }

    bool snapshot() override { return false; }
    void restore() override {}

  private:
    const Workload& workload_;
    b2World world_;
    std::vector<b2Body*> bodies_;
};

}  // namespace

Engine box2d_engine() {
    return {.name = "Box2D",
            .version = "2.4",
            .remark =
                "**because Box2D 3.2 was not found**. It is much slower than Box2D 3, always uses one "
                "thread, and gets octagons for capsules. Do not quote these ratios",
            .create = [](const Workload& workload, int) { return std::make_unique<Box2dSimulation>(workload); }};
}

}  // namespace carom::bench
