// Box2D 3.2, with its default settings and its own thread pool.
#include "box2d_types.hpp"
#include "engine.hpp"

#include <cstdint>

namespace carom::bench {
namespace {

// Box2D's chains are solid only from the right of their direction, which is the inside of a clockwise loop.
void add_chain(b2BodyId body, const b2ShapeDef& shape, const std::vector<b2Vec2>& points) {
    b2ChainDef def = b2DefaultChainDef();
    def.points = points.data();
    def.count = static_cast<int>(points.size());
    def.materials = &shape.material;
    def.materialCount = 1;
    def.filter = shape.filter;
    def.isLoop = true;
    b2CreateChain(body, &def);
}

void add_shape(b2BodyId body, const Shape& shape) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = shape.density;
    def.material.friction = shape.friction;
    def.material.restitution = shape.restitution;
    def.filter = {shape.filter.category, shape.filter.mask, shape.filter.group};
    const Vec2 offset = shape.offset;
    std::visit(
        Overloaded{[&](const Circle& circle) {
                       const b2Circle made{to_box2d(offset), circle.radius};
                       b2CreateCircleShape(body, &def, &made);
                   },
                   [&](const Box& box) {
                       const b2Polygon made =
                           b2MakeOffsetRoundedBox(box.width / 2, box.height / 2, to_box2d(offset), {1, 0}, box.radius);
                       b2CreatePolygonShape(body, &def, &made);
                   },
                   [&](const Polygon& polygon) {
                       const std::vector<b2Vec2> points = to_box2d(polygon.points, offset);
                       const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
                       const b2Polygon made = b2MakePolygon(&hull, polygon.radius);
                       b2CreatePolygonShape(body, &def, &made);
                   },
                   [&](const Capsule& capsule) {
                       const b2Capsule made{to_box2d(capsule.a + offset), to_box2d(capsule.b + offset), capsule.radius};
                       b2CreateCapsuleShape(body, &def, &made);
                   },
                   [&](const Segment& segment) {
                       const b2Segment made{to_box2d(segment.a + offset), to_box2d(segment.b + offset)};
                       b2CreateSegmentShape(body, &def, &made);
                   },
                   [&](const Chain& chain) { add_chain(body, def, to_box2d(chain.points, offset)); }},
        shape.geometry);
}

b2WorldId create_world(const Workload& workload, int threads) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_box2d(workload.gravity);
    def.enableSleep = workload.sleep;
    def.workerCount = threads;
    return b2CreateWorld(&def);
}

class Box2dSimulation final : public Simulation {
  public:
    Box2dSimulation(const Workload& workload, int threads)
        : workload_(workload), world_(create_world(workload, threads)), bodies_(workload.bodies.size()) {}
    Box2dSimulation(const Box2dSimulation&) = delete;
    Box2dSimulation& operator=(const Box2dSimulation&) = delete;
    ~Box2dSimulation() override { b2DestroyWorld(world_); }

    void add_body(std::size_t index) override {
        const Body& body = workload_.bodies[index];
        const Rotation rotation = Rotation::from_angle(body.angle);
        b2BodyDef def = b2DefaultBodyDef();
        def.type = to_box2d(body.type);
        def.position = to_box2d(body.position);
        def.rotation = {rotation.cos, rotation.sin};
        def.linearVelocity = to_box2d(body.velocity);
        def.angularVelocity = body.angular_velocity;
        def.isAwake = body.awake;
        bodies_[index] = b2CreateBody(world_, &def);
        for (const Shape& shape : body.shapes) {
            add_shape(bodies_[index], shape);
        }
    }

    void add_pin(const Pin& pin) override {
        b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
        def.base.bodyIdA = bodies_[pin.a];
        def.base.bodyIdB = bodies_[pin.b];
        def.base.localFrameA.p = to_box2d(pin.anchor - workload_.bodies[pin.a].position);
        def.base.localFrameB.p = to_box2d(pin.anchor - workload_.bodies[pin.b].position);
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
        b2CreateRevoluteJoint(world_, &def);
    }

    void remove_body(std::size_t body) override { b2DestroyBody(bodies_[body]); }

    void set_velocity(std::size_t body, Vec2 velocity) override {
        b2Body_SetLinearVelocity(bodies_[body], to_box2d(velocity));
    }

    void step() override { b2World_Step(world_, time_step, substeps); }

    [[nodiscard]] Transform transform(std::size_t body) const override {
        const b2Transform frame = b2Body_GetTransform(bodies_[body]);
        return {{frame.p.x, frame.p.y}, {frame.q.c, frame.q.s}};
    }

    [[nodiscard]] std::size_t cast_rays(std::span<const Ray> rays) const override {
        const b2QueryFilter everything = b2DefaultQueryFilter();
        std::size_t hits = 0;
        for (const Ray& ray : rays) {
            const b2RayResult nearest =
                b2World_CastRayClosest(world_, to_box2d(ray.from), to_box2d(ray.to - ray.from), everything);
            hits += nearest.hit ? 1 : 0;
        }
        return hits;
    }

    [[nodiscard]] std::vector<PhaseTime> phase_times() const override {
        const b2Profile profile = b2World_GetProfile(world_);
        return {{"pairs", profile.pairs},
                {"collide", profile.collide},
                {"constraints", profile.constraints},
                {"transforms", profile.transforms},
                {"refit", profile.refit}};
    }

    bool snapshot() override {
        const auto write = [this] { return b2World_Snapshot(world_, image_.data(), static_cast<int>(image_.size())); };
        image_size_ = write();
        if (static_cast<std::size_t>(image_size_) > image_.size()) {
            image_.resize(2 * static_cast<std::size_t>(image_size_));
            image_size_ = write();
        }
        return image_size_ > 0;
    }

    void restore() override { b2World_Restore(world_, image_.data(), image_size_); }

  private:
    const Workload& workload_;
    b2WorldId world_;
    std::vector<b2BodyId> bodies_;
    std::vector<std::uint8_t> image_;
    int image_size_ = 0;
};

}  // namespace

Engine box2d_engine() {
    const b2Version version = b2GetVersion();
    return {.name = "Box2D",
            .version = std::to_string(version.major) + "." + std::to_string(version.minor),
            .remark = "as installed (build it in Release with AVX2, for a fair race)",
            .create = [](const Workload& workload, int threads) {
                return std::make_unique<Box2dSimulation>(workload, threads);
            }};
}

}  // namespace carom::bench
