#include "box2d_3_parts.hpp"
#include "games/stage.hpp"

#include <array>
#include <bit>

namespace carom::bench {
namespace {

constexpr Categories hero_category = Categories{1} << 63U;  // Box2D's mover has no other way to leave a body out.

struct Planes {
    std::array<b2CollisionPlane, 8> all{};
    int count = 0;

    static bool add(b2ShapeId /*shape*/, const b2PlaneResult* result, void* context) {
        auto& planes = *static_cast<Planes*>(context);
        if (const auto next = static_cast<std::size_t>(planes.count); result->hit && next < planes.all.size()) {
            planes.all[next] = {result->plane, std::numeric_limits<float>::max(), 0, true};
            ++planes.count;
        }
        return true;
    }
};

class Box2dStage final : public Stage {
  public:
    explicit Box2dStage(Vec2 gravity) {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = to_box2d(gravity);
        def.hitEventThreshold = least_blow;
        world_ = b2CreateWorld(&def);
    }
    Box2dStage(const Box2dStage&) = delete;
    Box2dStage& operator=(const Box2dStage&) = delete;
    ~Box2dStage() override { b2DestroyWorld(world_); }

    // Box2D's snapshots leave user data out, so labels are kept by the bodies' indices, and saved beside them.
    Handle add_body(const Body& body, Label label) override {
        const b2BodyId id = create_body(world_, body);
        if (wants_blows_ && !body.shapes.empty() && body.shapes.front().filter.contact_test != 0) {
            b2Body_EnableContactEvents(id, false);
            b2Body_EnableHitEvents(id, true);
        }
        labels_.resize(std::max(labels_.size(), static_cast<std::size_t>(id.index1) + 1));
        labels_[static_cast<std::size_t>(id.index1)] = label;
        return b2StoreBodyId(id);
    }
    Handle add_shape(Handle body, const Shape& shape) override {
        return b2StoreShapeId(create_shape(b2LoadBodyId(body), shape));
    }
    Handle add_pin(Handle a, Handle b, const Pin& pin) override {
        return b2StoreJointId(create_pin(world_, b2LoadBodyId(a), b2LoadBodyId(b), pin));
    }

    Handle add_wheel(Handle chassis, Handle wheel, const Wheel& axle) override {
        b2WheelJointDef def = b2DefaultWheelJointDef();
        join_at(def.base, b2LoadBodyId(chassis), b2LoadBodyId(wheel), axle.anchor);
        def.base.localFrameA.q = {0, 1};
        def.enableSpring = def.enableLimit = def.enableMotor = true;
        def.hertz = axle.frequency;
        def.dampingRatio = axle.damping_ratio;
        def.lowerTranslation = -axle.travel;
        def.upperTranslation = axle.travel;
        def.maxMotorTorque = axle.max_torque;
        return b2StoreJointId(b2CreateWheelJoint(world_, &def));
    }

    void remove_body(Handle body) override { b2DestroyBody(b2LoadBodyId(body)); }
    void remove_shape(Handle shape) override { b2DestroyShape(b2LoadShapeId(shape), false); }

    [[nodiscard]] Vec2 position(Handle body) const override { return from(b2Body_GetPosition(b2LoadBodyId(body))); }
    [[nodiscard]] Vec2 velocity(Handle body) const override {
        return from(b2Body_GetLinearVelocity(b2LoadBodyId(body)));
    }
    void set_velocity(Handle body, Vec2 velocity) override {
        b2Body_SetLinearVelocity(b2LoadBodyId(body), to_box2d(velocity));
    }
    void apply_impulse(Handle body, Vec2 impulse) override {
        b2Body_ApplyLinearImpulseToCenter(b2LoadBodyId(body), to_box2d(impulse), true);
    }

    void set_motor_rate(Handle joint, float rate) override {
        const b2JointId id = b2LoadJointId(joint);
        b2Joint_GetType(id) == b2_wheelJoint ? b2WheelJoint_SetMotorSpeed(id, rate)
                                             : b2RevoluteJoint_SetMotorSpeed(id, rate);
        b2Joint_WakeBodies(id);
    }

    [[nodiscard]] std::optional<Label> cast_ray(Vec2 start, Vec2 end, Categories mask) const override {
        const b2RayResult result = b2World_CastRayClosest(world_, to_box2d(start), to_box2d(end - start), seeing(mask));
        return result.hit ? std::optional(label(result.shapeId)) : std::nullopt;
    }

    [[nodiscard]] std::span<const Handle> bodies_near(Vec2 center, float radius, Categories mask) override {
        near_.clear();
        const b2ShapeProxy disc = b2MakeProxy(&b2Vec2_zero, 1, radius);
        const auto add = [](b2ShapeId shape, void* near) {
            static_cast<std::vector<Handle>*>(near)->push_back(b2StoreBodyId(b2Shape_GetBody(shape)));
            return true;
        };
        b2World_OverlapShape(world_, to_box2d(center), &disc, seeing(mask), add, &near_);
        return near_;
    }

    void add_hero(Vec2 position) override {
        hero_position_ = to_box2d(position);
        const Shape shape{.geometry = hero_capsule, .filter = {.category = hero_category}};
        hero_ = b2LoadBodyId(add_body({.type = BodyType::kinematic, .position = position, .shapes = {shape}}, {}));
    }

    // The loop that Box2D's manual gives for its mover. It has no steps, snapping or riding, which carom's has.
    Stride move_hero(Vec2 velocity) override {
        const b2Capsule mover{to_box2d(hero_capsule.a), to_box2d(hero_capsule.b), hero_capsule.radius};
        const b2QueryFilter filter = seeing(~hero_category);
        const b2Vec2 target = hero_position_ + to_box2d(time_step * velocity);
        Planes planes;
        for (int round = 0; round < 5; ++round) {
            planes.count = 0;
            b2World_CollideMover(world_, hero_position_, &mover, filter, Planes::add, &planes);
            const b2Vec2 wanted = b2SolvePlanes(target - hero_position_, planes.all.data(), planes.count).delta;
            const b2Vec2 moved = b2World_CastMover(world_, hero_position_, &mover, wanted, filter) * wanted;
            hero_position_ += moved;
            if (b2LengthSquared(moved) < 1e-4F) {
                break;
            }
        }
        b2Body_SetTargetTransform(hero_, {hero_position_, b2Rot_identity}, time_step, true);
        const bool grounded = std::any_of(planes.all.begin(), planes.all.begin() + planes.count,
                                          [](const b2CollisionPlane& one) { return one.plane.normal.y > 0.6F; });
        return {from(hero_position_), from(b2ClipVector(to_box2d(velocity), planes.all.data(), planes.count)),
                grounded};
    }

    void step() override { b2World_Step(world_, time_step, substeps); }

    [[nodiscard]] std::span<const Meeting> meetings() override {
        meetings_.clear();
        const b2ContactEvents contacts = b2World_GetContactEvents(world_);
        for (const b2ContactBeginTouchEvent& event : listed(contacts.beginEvents, contacts.beginCount)) {
            meetings_.push_back({label(event.shapeIdA), label(event.shapeIdB)});
        }
        const b2SensorEvents sensors = b2World_GetSensorEvents(world_);
        for (const b2SensorBeginTouchEvent& event : listed(sensors.beginEvents, sensors.beginCount)) {
            meetings_.push_back({label(event.sensorShapeId), label(event.visitorShapeId)});
        }
        return meetings_;
    }

    [[nodiscard]] std::span<const Blow> blows() override {
        blows_.clear();
        const b2ContactEvents contacts = b2World_GetContactEvents(world_);
        for (const b2ContactHitEvent& event : listed(contacts.hitEvents, contacts.hitCount)) {
            blows_.push_back({label(event.shapeIdA), label(event.shapeIdB), event.approachSpeed});
        }
        return blows_;
    }

    void want_blows() override { wants_blows_ = true; }

    std::span<const Transform> read_poses() override {
        poses_.clear();
        const b2BodyEvents events = b2World_GetBodyEvents(world_);
        for (const b2BodyMoveEvent& event : listed(events.moveEvents, events.moveCount)) {
            poses_.push_back({from(event.transform.p), {event.transform.q.c, event.transform.q.s}});
        }
        return poses_;
    }

    void save(std::size_t slot) override {
        saved_.at(slot).image.save(world_);
        saved_.at(slot).labels = labels_;
    }
    void load(std::size_t slot) override {
        saved_.at(slot).image.load(world_);
        labels_ = saved_.at(slot).labels;
    }

    [[nodiscard]] std::size_t awake_bodies() const override {
        return static_cast<std::size_t>(b2World_GetAwakeBodyCount(world_));
    }

  private:
    struct Saved {
        Box2dImage image;
        std::vector<Label> labels;
    };

    static Vec2 from(b2Vec2 v) { return {v.x, v.y}; }
    static b2QueryFilter seeing(Categories mask) { return {all_categories, mask}; }
    template <class Event>
    static std::span<const Event> listed(const Event* events, int count) {
        return {events, static_cast<std::size_t>(count)};
    }
    [[nodiscard]] Label label(b2ShapeId shape) const {
        return labels_[static_cast<std::size_t>(b2Shape_GetBody(shape).index1)];
    }

    b2WorldId world_{};
    bool wants_blows_ = false;
    std::vector<Label> labels_;
    b2BodyId hero_{};
    b2Vec2 hero_position_{};
    std::vector<Handle> near_;
    std::vector<Meeting> meetings_;
    std::vector<Blow> blows_;
    std::vector<Transform> poses_;
    std::array<Saved, snapshot_slots> saved_;
};

}  // namespace

std::unique_ptr<Stage> box2d_stage(Vec2 gravity) { return std::make_unique<Box2dStage>(gravity); }

}  // namespace carom::bench
