// A scene as plain data, which every engine builds in its own way.
#pragma once

#include <carom/defs.hpp>
#include <carom/geometry.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace carom::bench {

inline constexpr float time_step = 1.0F / 60;
inline constexpr int substeps = 4;

/// A polygon is convex, anticlockwise and has at most 8 points. A chain is a clockwise loop around the other shapes.
struct Shape {
    Geometry geometry{};
    Vec2 offset{};
    float density = 1;
    float friction = 0.6F;
    float restitution = 0;
    Filter filter{};  ///< With any contact test, the shape reports all that it begins to touch.
    bool sensor = false;
};

struct Body {
    BodyType type = BodyType::dynamic;
    Vec2 position{};
    float angle = 0;
    Vec2 velocity{};
    float angular_velocity = 0;
    bool awake = true;
    std::vector<Shape> shapes{};
    bool bullet = false;
    bool fixed_rotation = false;
};

struct Limits {
    float min = 0;
    float max = 0;
};

struct Motor {
    float rate = 0;
    float max_torque = 0;
};

/// A hinge between two bodies that start unturned, and that do not collide with each other.
struct Pin {
    std::size_t a = 0;
    std::size_t b = 0;
    Vec2 anchor{};  ///< In the world.
    std::optional<Limits> limits{};
    std::optional<Motor> motor{};
};

/// Indices from `begin` up to `end`.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct Add {
    Range bodies{};
    Range pins{};
};

struct Remove {
    Range bodies{};
};

struct SetVelocity {
    std::size_t body = 0;
    Vec2 velocity{};
};

struct Change {
    int step = 0;  ///< It acts just before this step. Steps count from 1, and 0 builds the scene.
    std::variant<Add, Remove, SetVelocity> action{};
};

struct Workload {
    int steps = 0;
    Vec2 gravity{0, -10};
    bool sleep = true;
    std::vector<Body> bodies{};    ///< All that ever exist.
    std::vector<Pin> pins{};       ///< All that ever exist.
    std::vector<Change> script{};  ///< In order of step.
    /// Whether a body has left the space that should hold it. Empty if nothing should.
    std::function<bool(Vec2 start, Vec2 now)> escaped{};
};

struct NamedWorkload {
    std::string_view name;
    Workload (*make)();
};

/// The first ten have the sizes and layouts of Box2D's own benchmark. The last three are what games do.
[[nodiscard]] std::span<const NamedWorkload> standard_workloads();
inline constexpr std::size_t workloads_from_box2d = 10;
/// Ropes, bridges and ragdolls, each in three numbers.
[[nodiscard]] std::span<const NamedWorkload> jointed_workloads();

[[nodiscard]] Workload tumbler();
[[nodiscard]] Workload small_game();

/// Pyramids of 55 boxes on shelves, never asleep.
[[nodiscard]] Workload pyramid_shelves(int columns, int rows);
/// 10,000 boxes that stand apart on 100 shelves.
[[nodiscard]] Workload shelved_boxes();
/// Boxes that touch nothing, with no gravity.
[[nodiscard]] Workload loose_boxes(int count);
/// 100 bodies kept stirring, beside `count` boxes of one type that have nothing to do.
[[nodiscard]] Workload beside_idle(int count, BodyType type);
/// 800 mixed bodies in a bin, never asleep.
[[nodiscard]] Workload pile();

struct Ray {
    Vec2 from{};
    Vec2 to{};
};

/// Between random points inside the tumbler's drum.
[[nodiscard]] std::vector<Ray> tumbler_rays(int count);

}  // namespace carom::bench
