// Points and poses in double precision, for arithmetic on floats that must not lose their last digits.
#pragma once

#include <carom/math.hpp>

#include <cmath>

namespace carom::detail {

// Its functions are friends so that they do not hide those of Vec2 within this namespace.
struct Vec2d {
    double x = 0;
    double y = 0;

    friend constexpr Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2d operator-(Vec2d v) { return {-v.x, -v.y}; }
    friend constexpr Vec2d operator*(double s, Vec2d v) { return {s * v.x, s * v.y}; }
    friend constexpr double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
    friend constexpr double cross(Vec2d a, Vec2d b) { return a.x * b.y - a.y * b.x; }
    friend constexpr Vec2d perpendicular(Vec2d v) { return {-v.y, v.x}; }
    friend double length(Vec2d v) { return std::sqrt(dot(v, v)); }

    // A rotation is its cosine and sine.
    friend constexpr Vec2d rotate(Vec2d r, Vec2d v) { return {r.x * v.x - r.y * v.y, r.y * v.x + r.x * v.y}; }
    friend constexpr Vec2d unrotate(Vec2d r, Vec2d v) { return {r.x * v.x + r.y * v.y, r.x * v.y - r.y * v.x}; }
};

constexpr Vec2d widened(Vec2 v) { return {v.x, v.y}; }
constexpr Vec2d widened(Rotation r) { return {r.cos, r.sin}; }
constexpr Vec2 narrowed(Vec2d v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

struct PreciseFrame {
    Vec2d position{};
    Vec2d rotation{1, 0};

    [[nodiscard]] constexpr Vec2d to_world(Vec2d point) const { return position + rotate(rotation, point); }
    [[nodiscard]] constexpr Vec2d to_local(Vec2d point) const { return unrotate(rotation, point - position); }
};

constexpr PreciseFrame widened(const Transform& frame) { return {widened(frame.position), widened(frame.rotation)}; }

}  // namespace carom::detail
