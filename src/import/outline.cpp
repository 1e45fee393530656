#include "import/outline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace carom::importing {
namespace {

constexpr double radians_per_degree = 3.14159265358979323846 / 180;
constexpr double shape_tolerance = 1e-5;  // Relative. Covers the rounding of a float's sine and cosine.
constexpr double max_sag = 0.1;           // How far a polygon may cut inside the curve it stands for, in pixels.
constexpr int min_quarter_steps = 4;
constexpr int max_quarter_steps = 16;

double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
double length(Point v) { return std::sqrt(dot(v, v)); }

float narrow(double value) {
    if (std::abs(value) <= std::numeric_limits<float>::max()) {
        return static_cast<float>(value) + 0.0F;  // Adding zero turns -0 into 0.
    }
    return unlimited;
}

bool perpendicular(Point a, Point b) { return std::abs(dot(a, b)) <= shape_tolerance * length(a) * length(b); }

// Whether two semi-axes describe a circle.
bool round(Point a, Point b) {
    return perpendicular(a, b) && std::abs(length(a) - length(b)) <= shape_tolerance * length(a);
}

std::vector<Vec2> distinct_points(const std::vector<Point>& points, const Affine& transform) {
    std::vector<Vec2> moved;
    moved.reserve(points.size());
    for (const Point point : points) {
        moved.push_back(narrow(transform(point)));
    }
    moved.erase(std::unique(moved.begin(), moved.end()), moved.end());
    return moved;
}

std::optional<PlacedGeometry> path(const std::vector<Point>& corners, const Affine& transform, bool filled) {
    std::vector<Vec2> points = distinct_points(corners, transform);
    const bool closed = points.size() > 2 && points.front() == points.back();
    if (closed) {
        points.pop_back();
    }
    if (points.size() < 2) {
        return std::nullopt;
    }
    if (points.size() == 2) {
        return PlacedGeometry{Segment{points[0], points[1]}};
    }
    if (filled) {
        return PlacedGeometry{Polygon{std::move(points)}};
    }
    return PlacedGeometry{Chain{std::move(points), closed}};
}

std::optional<PlacedGeometry> rectangle(Point size, const Affine& transform) {
    const Point across = transform.along({size.x, 0});
    const Point down = transform.along({0, size.y});
    if (size.x == 0 || size.y == 0 || !perpendicular(across, down)) {
        return path({{0, 0}, {size.x, 0}, size, {0, size.y}}, transform, true);
    }
    const Vec2 middle = narrow(transform(0.5 * size));
    const float width = narrow(length(across));
    const float height = narrow(length(down));
    if (across.y == 0) {
        return PlacedGeometry{Box{width, height}, middle};
    }
    if (across.x == 0) {
        return PlacedGeometry{Box{height, width}, middle};
    }
    const Vec2 direction = narrow((1 / length(across)) * across);
    return PlacedGeometry{Box{width, height}, middle, Rotation{direction.x, direction.y}.angle()};
}

// A box whose corners are quarter ellipses. It has a vertex at each of its four extremes.
std::optional<PlacedGeometry> rounded(Point size, Point radii, const Affine& transform) {
    const double radius = std::max(length(transform.along({radii.x, 0})), length(transform.along({0, radii.y})));
    // A chord over the angle a sags by r a^2 / 8, and a quarter turn is about 1.6.
    const double wanted = std::min<double>(max_quarter_steps, std::ceil(1.6 * std::sqrt(radius / (8 * max_sag))));
    const int steps = std::max(min_quarter_steps, static_cast<int>(wanted));
    const Point middle = 0.5 * size;
    const Point straight = middle - radii;
    std::vector<Point> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point center = middle + scale(straight.x, straight.y)(turn(90.0 * quarter)({1, 1}));
        for (int step = 0; step <= steps; ++step) {
            points.push_back(center + scale(radii.x, radii.y)(turn(90.0 * quarter + 90.0 * step / steps).x_axis));
        }
    }
    return path(points, transform, true);
}

std::optional<PlacedGeometry> curve(Point size, Point radii, const Affine& transform) {
    if (size.x == 0 || size.y == 0) {
        return rectangle(size, transform);
    }
    const Point semi_axis = transform.along({radii.x, 0});
    if (!round(semi_axis, transform.along({0, radii.y}))) {
        return rounded(size, radii, transform);
    }
    const float radius = narrow(length(semi_axis));
    if (length(size - 2 * radii) <= shape_tolerance * length(size)) {
        return PlacedGeometry{Circle{radius}, narrow(transform(radii))};
    }
    return PlacedGeometry{Capsule{narrow(transform(radii)), narrow(transform(size - radii)), radius}};
}

// Moves a coordinate onto 0 or `end` if it is near, and says whether it is there now.
bool snap_to_ends(double& value, double end, double tolerance) {
    for (const double edge : {0.0, end}) {
        if (std::abs(value - edge) <= tolerance) {
            value = edge;
            return true;
        }
    }
    return false;
}

void snap_to_pixel(double& value, double tolerance) {
    if (std::abs(value - std::round(value)) <= tolerance) {
        value = std::round(value);
    }
}

}  // namespace

Vec2 narrow(Point point) { return {narrow(point.x), narrow(point.y)}; }

float to_radians(double degrees) { return narrow(degrees * radians_per_degree); }

Affine turn(double degrees) {
    const double within_turn = std::fmod(degrees, 360.0);  // fmod is exact, so it is the same everywhere.
    const double quarters = std::round(within_turn / 90);
    const double rest = within_turn - 90 * quarters;
    const Rotation rotation = rest == 0 ? Rotation{} : Rotation::from_angle(to_radians(rest));
    Point axis{rotation.cos, rotation.sin};
    for (int i = 0; i < (static_cast<int>(quarters) + 4) % 4; ++i) {
        axis = {-axis.y, axis.x};
    }
    return {.x_axis = axis, .y_axis = {-axis.y, axis.x}};
}

Point Outline::middle() const {
    if (points.empty()) {
        return 0.5 * size;
    }
    Point min = points.front();
    Point max = min;
    for (const Point point : points) {
        min = {std::min(min.x, point.x), std::min(min.y, point.y)};
        max = {std::max(max.x, point.x), std::max(max.y, point.y)};
    }
    return 0.5 * (min + max);
}

std::optional<PlacedGeometry> to_geometry(const Outline& outline, const Affine& transform) {
    // Dragging a corner past the opposite one leaves a negative size.
    const Point size{std::abs(outline.size.x), std::abs(outline.size.y)};
    const Affine from_corner = transform * shift(0.5 * (outline.size - size));
    const double radius = std::min(size.x, size.y) / 2;
    switch (outline.kind) {
        case Outline::Kind::rectangle:
            return rectangle(size, from_corner);
        case Outline::Kind::ellipse:
            return curve(size, 0.5 * size, from_corner);
        case Outline::Kind::capsule:
            return curve(size, {radius, radius}, from_corner);
        default:
            return path(outline.points, transform, outline.kind == Outline::Kind::polygon);
    }
}

void snap_to_box(Outline& outline, Affine& transform, Point size, double tolerance) {
    // A point on a side also goes to a whole pixel along that side, where the next tile's point will be too.
    if (!outline.points.empty()) {
        for (Point& point : outline.points) {
            point = transform(point);
            const bool on_side = snap_to_ends(point.x, size.x, tolerance);
            if (snap_to_ends(point.y, size.y, tolerance) || on_side) {
                snap_to_pixel(on_side ? point.y : point.x, tolerance);
            }
        }
        transform = {};
        return;
    }
    const Point across = transform.x_axis;
    const Point down = transform.y_axis;
    const bool upright = (across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0);
    Point a = transform({});
    Point b = transform(outline.size);
    const bool thick = std::min(std::abs(b.x - a.x), std::abs(b.y - a.y)) > 2 * tolerance;
    if (outline.kind != Outline::Kind::rectangle || !upright || !thick) {
        return;
    }
    bool touches = false;
    for (Point* corner : {&a, &b}) {
        touches = snap_to_ends(corner->x, size.x, tolerance) || touches;
        touches = snap_to_ends(corner->y, size.y, tolerance) || touches;
    }
    if (touches) {
        for (double* value : {&a.x, &a.y, &b.x, &b.y}) {
            snap_to_pixel(*value, tolerance);
        }
    }
    outline.size = b - a;
    transform = shift(a);
}

}  // namespace carom::importing
