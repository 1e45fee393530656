/// @file
/// The world: it owns every body, shape, joint and listener.
#pragma once

#include <carom/api.hpp>
#include <carom/defs.hpp>
#include <carom/error.hpp>
#include <carom/events.hpp>
#include <carom/explain.hpp>
#include <carom/geometry.hpp>
#include <carom/info.hpp>
#include <carom/job_system.hpp>
#include <carom/joints.hpp>
#include <carom/query.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace carom {

class Snapshot;

namespace detail {
struct Engine;
}

/// A call that is refused changes nothing, returns false, a null id or a default value, and tells the error
/// handler why. Between steps, any number of threads may call the const functions at once.
class CAROM_API World {
  public:
    World();
    /// A def that is refused is reported on standard error, and the defaults are used.
    explicit World(const WorldDef& def);
    /// A world that was moved from can only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] WorldDef def() const;
    bool set_def(const WorldDef& def);
    bool set_gravity(Vec2 gravity);

    /// Returns the handler that it replaces. An empty handler, the default, prints to standard error.
    ErrorHandler set_error_handler(ErrorHandler handler);
    /// What the handler was last told, from any thread, the constructor's refusal included. It stays until clear_error.
    [[nodiscard]] std::optional<Error> last_error() const;
    void clear_error();

    /// @name Stepping
    /// @{

    /// Advances by `dt` seconds, from 1e-6 to 10. Forces are cleared afterwards.
    /// 0 is a pause: nothing moves, there are no events, and it does not count as a step.
    bool step(float dt);
    [[nodiscard]] std::uint64_t step_count() const;
    /// What happened in the last step, in order. Valid until the next step or restore.
    [[nodiscard]] std::span<const Event> events() const;
    /// The bodies that were awake in the last step, and still existed at its end. Valid until the next step or restore.
    [[nodiscard]] std::span<const BodyId> moved_bodies() const;
    [[nodiscard]] std::span<const PhaseTime> phase_times() const;
    [[nodiscard]] Statistics statistics() const;

    /// @}
    /// @name Bodies
    /// @{

    BodyId create_body(const BodyDef& def = {});
    /// Takes its shapes, joints and listeners with it. Removing twice is harmless: it returns false, with no error.
    bool destroy(BodyId body);
    [[nodiscard]] bool exists(BodyId body) const;
    /// In order of creation.
    [[nodiscard]] std::vector<BodyId> bodies() const;

    /// The body as it is now. Change any of it and pass it to set_def.
    [[nodiscard]] BodyDef def(BodyId body) const;
    bool set_def(BodyId body, const BodyDef& def);

    [[nodiscard]] BodyType type(BodyId body) const;
    [[nodiscard]] Vec2 position(BodyId body) const;
    /// Counts whole turns.
    [[nodiscard]] float angle(BodyId body) const;
    [[nodiscard]] Transform transform(BodyId body) const;
    [[nodiscard]] Vec2 velocity(BodyId body) const;
    [[nodiscard]] float angular_velocity(BodyId body) const;
    /// Of the body's material at a world point.
    [[nodiscard]] Vec2 velocity_at(BodyId body, Vec2 point) const;
    [[nodiscard]] MassProperties mass_properties(BodyId body) const;
    [[nodiscard]] bool is_awake(BodyId body) const;
    [[nodiscard]] bool is_enabled(BodyId body) const;
    /// Can also be read for a removed body, from its separate callbacks.
    [[nodiscard]] Tag tag(BodyId body) const;
    /// Can also be read for a removed body, from its separate callbacks.
    [[nodiscard]] UserData user_data(BodyId body) const;

    bool set_type(BodyId body, BodyType type);
    bool set_enabled(BodyId body, bool enabled);
    /// Wakes the body or puts it to sleep, along with all that it is joined to or rests against.
    /// What a moving kinematic body carries or pushes stays awake.
    bool set_awake(BodyId body, bool awake);
    /// Moves the body without passing through what lies between.
    bool teleport(BodyId body, Vec2 position, float angle);
    /// Moves a kinematic body to a pose in `seconds` (0: in the next step), carrying its riders, and stops it there.
    bool drive_to(BodyId body, Vec2 position, float angle, float seconds = 0);
    bool drive_to(BodyId body, Vec2 position, float angle, float seconds, Turning turning);
    bool set_velocity(BodyId body, Vec2 velocity);
    bool set_angular_velocity(BodyId body, float angular_velocity);
    bool set_damping(BodyId body, float linear, float angular);
    bool set_gravity_scale(BodyId body, float scale);

    /// Acts through the next step, at a world point or else at the centre of mass.
    bool apply_force(BodyId body, Vec2 force, std::optional<Vec2> point = {});
    bool apply_torque(BodyId body, float torque);
    /// Acts at once, at a world point or else at the centre of mass.
    bool apply_impulse(BodyId body, Vec2 impulse, std::optional<Vec2> point = {});
    bool apply_angular_impulse(BodyId body, float impulse);
    /// Acts at once.
    bool explode(const Explosion& explosion);

    /// @}
    /// @name Shapes
    /// @{

    ShapeId add_shape(BodyId body, const Geometry& geometry, const ShapeDef& def = {});
    bool destroy(ShapeId shape);
    [[nodiscard]] bool exists(ShapeId shape) const;
    /// In order of creation.
    [[nodiscard]] std::vector<ShapeId> shapes(BodyId body) const;
    [[nodiscard]] BodyId body(ShapeId shape) const;

    [[nodiscard]] ShapeDef def(ShapeId shape) const;
    bool set_def(ShapeId shape, const ShapeDef& def);
    bool set_friction(ShapeId shape, float friction);
    /// Its own, or else its body's.
    [[nodiscard]] Tag shape_tag(ShapeId shape) const;
    [[nodiscard]] UserData shape_user_data(ShapeId shape) const;
    /// As it was given, before the def's offset and angle.
    [[nodiscard]] Geometry geometry(ShapeId shape) const;
    /// The shape keeps its id, and its contacts go on if they still touch.
    bool set_geometry(ShapeId shape, const Geometry& geometry);
    /// The tightest box around the shape, in the world.
    [[nodiscard]] Bounds bounds(ShapeId shape) const;

    /// @}
    /// @name Filtering
    /// A change acts on the next step, on touching and sleeping pairs too.
    /// @{

    [[nodiscard]] Filter filter(ShapeId shape) const;
    bool set_filter(ShapeId shape, const Filter& filter);
    /// Sets the filter of every shape that the body has now.
    bool set_filter(BodyId body, const Filter& filter);
    /// Makes two bodies ignore each other, as a joint with `collide` off does, or ends that.
    bool set_ignored(BodyId a, BodyId b, bool ignored);
    /// The bodies that set_ignored has paired with this one, in order of id.
    [[nodiscard]] std::vector<BodyId> ignored(BodyId body) const;

    /// The category with this name. A new name takes the lowest free bit, so the first names the default category.
    Categories layer(std::string_view name);
    /// By bit, up to the last that has a name.
    [[nodiscard]] std::vector<std::string> layer_names() const;
    /// A category that neither this function nor layer() has given out, and never the default one.
    Categories next_category();
    /// A group that no shape of this world has had.
    std::int32_t next_group(GroupKind kind);

    [[nodiscard]] Explanation explain(BodyId a, BodyId b) const;
    [[nodiscard]] PairExplanation explain(ShapeId a, ShapeId b) const;

    /// @}
    /// @name Contacts
    /// @{

    ListenerId listen(const Scope& scope, ContactListener listener);
    ListenerId listen_for_breaks(std::function<void(const JointBreak&)> callback);
    bool destroy(ListenerId listener);
    [[nodiscard]] bool exists(ListenerId listener) const;

    /// What the body touches, as the last step found it: solid pairs and pairs that report. The body is side A.
    [[nodiscard]] std::vector<Contact> contacts(BodyId body) const;
    /// The same for the whole world, each pair once.
    [[nodiscard]] std::vector<Contact> contacts() const;

    /// @}
    /// @name Joints
    /// @{

    /// A null `a` is the fixed world.
    JointId create_joint(BodyId a, BodyId b, const Joint& joint, const JointDef& def = {});
    bool destroy(JointId joint);
    [[nodiscard]] bool exists(JointId joint) const;
    /// In order of creation.
    [[nodiscard]] std::vector<JointId> joints() const;
    [[nodiscard]] std::vector<JointId> joints(BodyId body) const;
    [[nodiscard]] std::pair<BodyId, BodyId> bodies(JointId joint) const;

    /// The parameters, with everything that was measured filled in and with `anchor` turned into local anchors.
    [[nodiscard]] Joint joint(JointId joint) const;
    /// Changes the parameters and wakes the bodies. The kind of joint must stay the same.
    bool set_joint(JointId joint, const Joint& parameters);
    [[nodiscard]] JointDef def(JointId joint) const;
    bool set_def(JointId joint, const JointDef& def);
    [[nodiscard]] JointReaction reaction(JointId joint) const;
    [[nodiscard]] JointState joint_state(JointId joint) const;

    // These are for what changes every frame. They wake nothing if the value is the same.

    /// Of a pin, a wheel, a slider or a motor joint. It switches the motor on.
    bool set_motor_rate(JointId joint, float rate);
    /// The most torque that the same motors have, or for a slider the most force.
    bool set_motor_strength(JointId joint, float strength);
    /// Of a motor joint: see MotorJoint::velocity.
    bool set_motor_velocity(JointId joint, Vec2 velocity);
    /// Where the spring of a pin, a slider, a spring joint or a rotary spring rests.
    bool set_spring_target(JointId joint, float target);
    bool set_mouse_target(JointId joint, Vec2 target);

    /// @}
    /// @name Queries
    /// Lists come nearest first where there is a distance, and otherwise in order of id.
    /// @{

    /// A ray does not hit a shape that it starts inside.
    [[nodiscard]] std::optional<CastHit> cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<CastHit> cast_ray_all(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
    /// A shape that overlaps at the start is a hit at fraction 0.
    [[nodiscard]] std::optional<CastHit> cast_shape(const Geometry& geometry, const Transform& from, Vec2 translation,
                                                    const QueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<ShapeId> overlap_point(Vec2 point, const QueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<ShapeId> overlap_box(const Bounds& box, const QueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<ShapeId> overlap_shape(const Geometry& geometry, const Transform& at,
                                                     const QueryFilter& filter = {}) const;
    [[nodiscard]] std::optional<ClosestPoints> closest_points(ShapeId a, ShapeId b) const;
    /// From the geometry (A) to each shape within `max_distance` of it.
    [[nodiscard]] std::vector<ClosestPoints> closest_points(const Geometry& geometry, const Transform& at,
                                                            float max_distance, const QueryFilter& filter = {}) const;
    /// Whether cast_ray would hit anything. It stops at the first shape that it finds, so it suits lines of sight.
    [[nodiscard]] bool ray_hits_any(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
    [[nodiscard]] std::optional<CastHit> cast_shape(const PreparedGeometry& geometry, const Transform& from,
                                                    Vec2 translation, const QueryFilter& filter = {}) const;

    /// @}
    /// @name Reads into a buffer
    /// Each writes the start of the list that its namesake returns, as far as `out` has room. It returns the length of
    /// the whole list, which may be more than it wrote.
    /// @{

    std::size_t cast_ray_all(Vec2 from, Vec2 to, const QueryFilter& filter, std::span<CastHit> out) const;
    std::size_t overlap_point(Vec2 point, const QueryFilter& filter, std::span<ShapeId> out) const;
    std::size_t overlap_box(const Bounds& box, const QueryFilter& filter, std::span<ShapeId> out) const;
    std::size_t overlap_shape(const PreparedGeometry& geometry, const Transform& at, const QueryFilter& filter,
                              std::span<ShapeId> out) const;
    std::size_t closest_points(const PreparedGeometry& geometry, const Transform& at, float max_distance,
                               const QueryFilter& filter, std::span<ClosestPoints> out) const;
    std::size_t contacts(BodyId body, std::span<Contact> out) const;
    /// The transform of each body, in the same order. Refused if a body is gone, or if `out` is too short.
    bool transforms(std::span<const BodyId> bodies, std::span<Transform> out) const;

    /// @}
    /// @name Rollback
    /// @{

    /// Not from a callback.
    bool snapshot(Snapshot& into) const;
    /// From here the same calls give the same bits, ids and events again. Not from a callback.
    /// Listeners stay attached, and one that ended with its owner comes back with it; but see
    /// WorldDef::restore_listeners. It also brings back a world in which an allocation has failed.
    bool restore(const Snapshot& snapshot);
    /// A digest of every body's state, the same on every platform.
    [[nodiscard]] std::uint64_t state_hash() const;

    /// @}

  private:
    friend struct detail::Engine;
    std::unique_ptr<detail::Engine> engine_;
};

}  // namespace carom
