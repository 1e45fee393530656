#include "geometry/ray.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace carom::detail {
namespace {

// The ends are relative to the ray's start. Deciding by the side that each lies on is what leaves no cracks.
std::optional<RayEntry> edge_entry(Vec2d start, Vec2d end, Vec2 normal, Vec2d translation) {
    const double side_start = cross(translation, start);
    const double side_end = cross(translation, end);
    if (side_start < 0 || side_end > 0 || side_start == side_end) {
        return std::nullopt;
    }
    const auto lean = static_cast<float>(cross(widened(normal), translation));
    return RayEntry{cross(end, start) / (side_start - side_end), normal, side_start <= -side_end ? lean : -lean};
}

std::optional<RayEntry> circle_entry(Vec2d center, double radius, Vec2d translation) {
    const double squared = dot(translation, translation);
    const double side = cross(translation, center);
    const double discriminant = radius * radius * squared - side * side;
    if (discriminant < 0 || squared == 0) {
        return std::nullopt;
    }
    const double fraction = (dot(translation, center) - std::sqrt(discriminant)) / squared;
    const Vec2d outward = fraction * translation - center;
    const double size = length(outward);
    return RayEntry{fraction, narrowed(size > 0 ? (1 / size) * outward : (-1 / std::sqrt(squared)) * translation)};
}

std::optional<RayEntry> sharp_entry(const Hull& hull, Vec2d from, Vec2d translation, double& clearance) {
    std::optional<RayEntry> first;
    const HullVertex* previous = &hull.vertices[hull.count - 1];
    Vec2d start = widened(previous->point) - from;
    double side_start = cross(translation, start);
    double least = clearance;
    for (std::uint32_t i = 0; i < hull.count; ++i) {
        const Vec2d end = widened(hull.vertices[i].point) - from;
        const double side_end = cross(translation, end);
        least = std::min(least, std::abs(side_end));
        // One branch, where a branch on each side would often be mispredicted.
        if (std::min(side_start, -side_end) >= 0) {
            const auto entry = edge_entry(start, end, previous->normal, translation);
            first = entry && (!first || entry->rank < first->rank) ? entry : first;
        }
        previous = &hull.vertices[i];
        start = end;
        side_start = side_end;
    }
    clearance = least;
    return first;
}

std::optional<RayEntry> rounded_entry(const Hull& hull, Vec2d from, Vec2d translation) {
    std::optional<RayEntry> first;
    for (std::uint32_t i = 0; i < hull.count; ++i) {
        const HullVertex& vertex = hull.vertices[i];
        const Vec2d start = widened(vertex.point) - from;
        const Vec2d end = widened(hull.vertices[i + 1 == hull.count ? 0 : i + 1].point) - from;
        const Vec2d outward = hull.radius * widened(vertex.normal);
        if (const auto entry = edge_entry(start + outward, end + outward, vertex.normal, translation)) {
            return entry;
        }
        const auto corner = circle_entry(start, hull.radius, translation);
        if (corner && (!first || corner->fraction < first->fraction)) {
            first = corner;
        }
    }
    return first;
}

}  // namespace

std::optional<RayEntry> ray_entry(const Hull& hull, Vec2d from, Vec2d translation) {
    double clearance = 0;
    return ray_entry(hull, from, translation, clearance);
}

std::optional<RayEntry> ray_entry(const Hull& hull, Vec2d from, Vec2d translation, double& clearance) {
    if (hull.count == 1) {
        return circle_entry(widened(hull.vertices[0].point) - from, hull.radius, translation);
    }
    return hull.radius > 0 ? rounded_entry(hull, from, translation) : sharp_entry(hull, from, translation, clearance);
}

std::optional<Vec2d> first_corner(const Hull& hull, Vec2d from, Vec2d translation, double reach) {
    std::optional<Vec2d> first;
    for (std::uint32_t i = 0; i < hull.count && hull.radius == 0; ++i) {
        const Vec2d corner = widened(hull.vertices[i].point) - from;
        if (std::abs(cross(translation, corner)) < reach && (!first || dot(corner - *first, translation) < 0)) {
            first = corner;
        }
    }
    return first;
}

bool has_corner_near(const Hull& hull, Vec2d point, double reach) {
    return hull.radius == 0 && std::any_of(hull.vertices, hull.vertices + hull.count, [&](const HullVertex& vertex) {
               const Vec2d offset = widened(vertex.point) - point;
               return dot(offset, offset) <= reach * reach;
           });
}

Extent extent_along(const Hull& hull, const PreciseFrame& frame, Vec2d axis) {
    const Vec2d local_axis = unrotate(frame.rotation, axis);
    double low = dot(local_axis, widened(hull.vertices[0].point));
    double high = low;
    for (std::uint32_t i = 1; i < hull.count; ++i) {
        const double height = dot(local_axis, widened(hull.vertices[i].point));
        low = std::min(low, height);
        high = std::max(high, height);
    }
    const double origin = dot(axis, frame.position);
    return {origin + low - hull.radius, origin + high + hull.radius};
}

// The distance is a convex function of the fraction, so Newton's method closes in without ever overshooting.
std::optional<SlideHit> slide(const Hull& a, const PreciseFrame& frame_a, Vec2 translation, const Hull& b,
                              const Transform& frame_b, double limit, double tolerance) {
    constexpr int max_iterations = 50;
    PreciseFrame moved = frame_a;
    double fraction = 0;
    for (int iteration = 0;; ++iteration) {
        const Separation now = separation(a, moved, b, widened(frame_b));
        const double closing = dot(widened(now.normal), widened(translation));
        const bool touches = now.distance <= tolerance && (closing > 0 || iteration > 0);
        if (now.distance < 0 || touches || iteration == max_iterations) {
            return SlideHit{fraction, now};
        }
        if (closing <= 0) {
            return std::nullopt;
        }
        fraction += (now.distance - tolerance / 2) / closing;
        if (fraction > limit) {
            return std::nullopt;
        }
        moved.position = frame_a.position + fraction * widened(translation);
    }
}

}  // namespace carom::detail
