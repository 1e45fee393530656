#include "carom_parts.hpp"
#include "games/stage.hpp"

#include <carom/character.hpp>

#include <array>
#include <bit>

namespace carom::bench {
namespace {

class CaromStage final : public Stage {
  public:
    CaromStage(Vec2 gravity, Simd simd)
        : world_(strict_world({.gravity = gravity, .substeps = substeps, .simd = simd})) {}

    Handle add_body(const Body& body, Label label) override {
        return handle(create_body(world_, body, std::bit_cast<UserData>(label)));
    }
    Handle add_shape(Handle body, const Shape& shape) override {
        return handle(create_shape(world_, body_id(body), shape));
    }
    Handle add_pin(Handle a, Handle b, const Pin& pin) override {
        return handle(create_pin(world_, body_id(a), body_id(b), pin));
    }

    Handle add_wheel(Handle chassis, Handle wheel, const Wheel& axle) override {
        const float mass =
            1 / (1 / world_.mass_properties(body_id(chassis)).mass + 1 / world_.mass_properties(body_id(wheel)).mass);
        const float omega = 2 * pi * axle.frequency;
        const WheelJoint joint{.anchor = axle.anchor,
                               .stiffness = mass * omega * omega,
                               .damping = 2 * mass * axle.damping_ratio * omega,
                               .min = -axle.travel,
                               .max = axle.travel,
                               .motor_rate = 0,
                               .max_motor_torque = axle.max_torque};
        return handle(world_.create_joint(body_id(chassis), body_id(wheel), joint, {.collide = false}));
    }

    void remove_body(Handle body) override { world_.destroy(body_id(body)); }
    void remove_shape(Handle shape) override { world_.destroy(std::bit_cast<ShapeId>(shape)); }

    [[nodiscard]] Vec2 position(Handle body) const override { return world_.position(body_id(body)); }
    [[nodiscard]] Vec2 velocity(Handle body) const override { return world_.velocity(body_id(body)); }
    void set_velocity(Handle body, Vec2 velocity) override { world_.set_velocity(body_id(body), velocity); }
    void apply_impulse(Handle body, Vec2 impulse) override { world_.apply_impulse(body_id(body), impulse); }

    void set_motor_rate(Handle joint, float rate) override {
        world_.set_motor_rate(std::bit_cast<JointId>(joint), rate);
    }

    [[nodiscard]] std::optional<Label> cast_ray(Vec2 from, Vec2 to, Categories mask) const override {
        const std::optional<CastHit> hit = world_.cast_ray(from, to, {.mask = mask});
        return hit ? std::optional(label(world_.user_data(hit->body))) : std::nullopt;
    }

    [[nodiscard]] std::span<const Handle> bodies_near(Vec2 center, float radius, Categories mask) override {
        near_.clear();
        for (const ShapeId shape : world_.overlap_shape(Circle{radius}, {center}, {.mask = mask})) {
            near_.push_back(handle(world_.body(shape)));
        }
        return near_;
    }

    void add_hero(Vec2 position) override { hero_ = create_character(world_, hero_capsule, position); }

    Stride move_hero(Vec2 velocity) override {
        hero_.velocity = velocity;
        move_character(world_, hero_, time_step);
        return {hero_.position, hero_.velocity, static_cast<bool>(hero_.ground)};
    }

    void step() override { world_.step(time_step); }

    [[nodiscard]] std::span<const Meeting> meetings() override {
        meetings_.clear();
        for (const Event& event : world_.events()) {
            if (event.type == EventType::begin) {
                meetings_.push_back({label(event.contact.a.body_user_data), label(event.contact.b.body_user_data)});
            }
        }
        return meetings_;
    }

    [[nodiscard]] std::span<const Blow> blows() override {
        blows_.clear();
        for (const Event& event : world_.events()) {
            if (const Contact& contact = event.contact;
                event.type == EventType::begin && contact.approach_speed > least_blow) {
                blows_.push_back(
                    {label(contact.a.body_user_data), label(contact.b.body_user_data), contact.approach_speed});
            }
        }
        return blows_;
    }

    std::span<const Transform> read_poses() override {
        poses_.resize(world_.moved_bodies().size());
        world_.transforms(world_.moved_bodies(), poses_);
        return poses_;
    }

    void save(std::size_t slot) override { world_.snapshot(snapshots_.at(slot)); }
    void load(std::size_t slot) override { world_.restore(snapshots_.at(slot)); }

    [[nodiscard]] std::size_t awake_bodies() const override { return world_.statistics().awake_bodies; }

  private:
    template <class Kind>
    static Handle handle(Id<Kind> id) {
        return std::bit_cast<Handle>(id);
    }
    static BodyId body_id(Handle body) { return std::bit_cast<BodyId>(body); }
    static Label label(UserData data) { return std::bit_cast<Label>(data); }

    World world_;
    Character hero_;
    std::vector<Handle> near_;
    std::vector<Meeting> meetings_;
    std::vector<Blow> blows_;
    std::vector<Transform> poses_;
    std::array<Snapshot, snapshot_slots> snapshots_;
};

}  // namespace

std::unique_ptr<Stage> carom_stage(Vec2 gravity, Simd simd) { return std::make_unique<CaromStage>(gravity, simd); }

}  // namespace carom::bench
