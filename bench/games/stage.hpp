// What a game asks of an engine. Each engine answers in the way that its own manual recommends.
#pragma once

#include "workload.hpp"

#include <cstdint>
#include <memory>

namespace carom::bench {

/// An engine's own id of a body, a shape or a joint. 0 is none.
using Handle = std::uint64_t;

/// Which of the game's things a body is.
struct Label {
    std::uint32_t kind = 0;
    std::uint32_t index = 0;
};

/// Two bodies that began to touch in the last step. At least one has a shape with a contact test.
struct Meeting {
    Label a{};
    Label b{};
};

/// A meeting at over `least_blow` metres a second.
struct Blow {
    Label a{};
    Label b{};
    float speed = 0;
};

inline constexpr float least_blow = 1;

/// On a vertical spring, with a motor.
struct Wheel {
    Vec2 anchor{};        ///< In the world.
    float frequency = 0;  ///< Of the wheel alone on its spring, in Hz.
    float damping_ratio = 0;
    float travel = 0;  ///< Either way.
    float max_torque = 0;
};

struct Stride {
    Vec2 position{};
    Vec2 velocity{};  ///< Less what was blocked.
    bool grounded = false;
};

inline constexpr Capsule hero_capsule{{0, -0.45F}, {0, 0.45F}, 0.35F};
inline constexpr std::size_t snapshot_slots = 8;

class Stage {
  public:
    virtual ~Stage() = default;

    virtual Handle add_body(const Body& body, Label label = {}) = 0;
    virtual Handle add_shape(Handle body, const Shape& shape) = 0;
    /// The pin's own two indices are not read.
    virtual Handle add_pin(Handle a, Handle b, const Pin& pin) = 0;
    virtual Handle add_wheel(Handle chassis, Handle wheel, const Wheel& axle) = 0;
    virtual void remove_body(Handle body) = 0;
    virtual void remove_shape(Handle shape) = 0;

    [[nodiscard]] virtual Vec2 position(Handle body) const = 0;
    [[nodiscard]] virtual Vec2 velocity(Handle body) const = 0;
    virtual void set_velocity(Handle body, Vec2 velocity) = 0;
    virtual void apply_impulse(Handle body, Vec2 impulse) = 0;
    /// Of a pin or a wheel. A new rate wakes the bodies.
    virtual void set_motor_rate(Handle joint, float rate) = 0;

    /// The nearest shape of these categories on the line.
    [[nodiscard]] virtual std::optional<Label> cast_ray(Vec2 from, Vec2 to, Categories mask) const = 0;
    /// The bodies of the shapes that meet the disc. Valid until the next call.
    [[nodiscard]] virtual std::span<const Handle> bodies_near(Vec2 center, float radius, Categories mask) = 0;

    /// The one character, which is `hero_capsule`. Other bodies meet it as a kinematic body.
    virtual void add_hero(Vec2 position) = 0;
    /// Once after each step.
    virtual Stride move_hero(Vec2 velocity) = 0;

    virtual void step() = 0;
    /// These two are valid until the next step or load.
    [[nodiscard]] virtual std::span<const Meeting> meetings() = 0;
    /// Of the shapes that have a contact test, in bodies that were added after want_blows().
    [[nodiscard]] virtual std::span<const Blow> blows() = 0;
    virtual void want_blows() {}
    /// The poses of the bodies that moved in the last step, for drawing. Valid until the next call.
    virtual std::span<const Transform> read_poses() = 0;

    virtual void save(std::size_t slot) = 0;
    virtual void load(std::size_t slot) = 0;

    [[nodiscard]] virtual std::size_t awake_bodies() const = 0;
};

[[nodiscard]] std::unique_ptr<Stage> carom_stage(Vec2 gravity, Simd simd);
[[nodiscard]] std::unique_ptr<Stage> box2d_stage(Vec2 gravity);

}  // namespace carom::bench
