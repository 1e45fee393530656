// Shapes as editors draw them, and how they become the engine's geometry under any flip, turn, stretch or skew.
#pragma once

#include <carom/geometry.hpp>

#include <optional>
#include <vector>

namespace carom::importing {

// Doubles keep whole pixels exact through a chain of transforms.
struct Point {
    double x = 0;
    double y = 0;

    friend bool operator==(Point, Point) = default;
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(double s, Point p) { return {s * p.x, s * p.y}; }

// What is too large for a float becomes infinite, which the engine refuses.
[[nodiscard]] Vec2 narrow(Point point);

struct Affine {
    Point x_axis{1, 0};
    Point y_axis{0, 1};
    Point origin{};

    [[nodiscard]] constexpr Point along(Point v) const { return v.x * x_axis + v.y * y_axis; }
    constexpr Point operator()(Point p) const { return origin + along(p); }
};

// Applies `inner` first.
constexpr Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.along(inner.x_axis), outer.along(inner.y_axis), outer(inner.origin)};
}

constexpr Affine shift(Point by) { return {.origin = by}; }
constexpr Affine scale(double x, double y) { return {.x_axis = {x, 0}, .y_axis = {0, y}}; }
// From +x towards +y. Quarter turns are exact.
[[nodiscard]] Affine turn(double degrees);
[[nodiscard]] float to_radians(double degrees);

struct Outline {
    enum class Kind { rectangle, ellipse, capsule, polygon, polyline };

    Kind kind = Kind::rectangle;
    Point size{};                 // The first three kinds fill the box from the origin to here.
    std::vector<Point> points{};  // Of the last two.

    // Of the bounding box.
    [[nodiscard]] Point middle() const;
};

struct PlacedGeometry {
    Geometry geometry{};
    Vec2 offset{};
    float angle = 0;
};

// Keeps circles, boxes and capsules exact if the transform allows it. Empty if the outline is a mere point.
[[nodiscard]] std::optional<PlacedGeometry> to_geometry(const Outline& outline, const Affine& transform);

// The same outline, moved by `transform` and with near misses of the box from the origin to `size` made exact.
// Other outlines than polygons, polylines and upright rectangles are left as they are.
void snap_to_box(Outline& outline, Affine& transform, Point size, double tolerance);

}  // namespace carom::importing
