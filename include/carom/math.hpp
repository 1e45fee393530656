/// @file
/// Vectors, rotations and boxes. Angles are radians, anticlockwise with y up.
#pragma once

#include <carom/api.hpp>

#include <cmath>
#include <limits>

namespace carom {

inline constexpr float pi = 3.14159265358979323846F;

/// "No limit", for forces, torques, lengths and angles.
inline constexpr float unlimited = std::numeric_limits<float>::infinity();

struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(float s, Vec2 v) { return {s * v.x, s * v.y}; }
constexpr Vec2 operator*(Vec2 v, float s) { return s * v; }
constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// `v` turned a quarter turn anticlockwise.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }

constexpr Vec2 lerp(Vec2 from, Vec2 to, float fraction) { return from + fraction * (to - from); }

inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }

/// The unit vector along `v`, or zero if `v` is zero.
inline Vec2 normalized(Vec2 v) {
    const float size = length(v);
    return size > 0 ? v / size : Vec2{};
}

/// An angle, as its cosine and sine.
struct Rotation {
    float cos = 1;
    float sin = 0;

    /// Gives the same bits on every platform, which std::cos and std::sin do not.
    [[nodiscard]] CAROM_API static Rotation from_angle(float angle);

    /// In [-pi, pi]. Gives the same bits on every platform, which std::atan2 does not.
    [[nodiscard]] CAROM_API float angle() const;

    friend constexpr bool operator==(Rotation, Rotation) = default;
};

constexpr Vec2 rotate(Rotation r, Vec2 v) { return {r.cos * v.x - r.sin * v.y, r.sin * v.x + r.cos * v.y}; }
constexpr Vec2 unrotate(Rotation r, Vec2 v) { return {r.cos * v.x + r.sin * v.y, r.cos * v.y - r.sin * v.x}; }

/// Where a frame is in the world.
struct Transform {
    Vec2 position{};
    Rotation rotation{};

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

constexpr Vec2 to_world(const Transform& frame, Vec2 point) { return frame.position + rotate(frame.rotation, point); }
constexpr Vec2 to_local(const Transform& frame, Vec2 point) { return unrotate(frame.rotation, point - frame.position); }

/// An axis-aligned box.
struct Bounds {
    Vec2 min{};
    Vec2 max{};

    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace carom
