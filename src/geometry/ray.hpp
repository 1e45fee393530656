// Where a ray, or a hull that slides, meets a hull.
#pragma once

#include "geometry/distance.hpp"
#include "geometry/precise.hpp"

#include <optional>

namespace carom::detail {

struct RayEntry {
    double fraction = 0;  // Negative if the ray starts inside the hull or past it.
    Vec2 normal{};        // Unit and outward.
    // Of the edges that a ray meets at one vertex, that with the lowest rank leans most towards the ray's start.
    // So it is on the outline, even where the cuts of a split polygon end at that vertex too.
    float rank = 0;
};

// Where the endless line `from + fraction * translation`, in the hull's frame, enters the hull. No line slips
// between hulls that share a vertex. A line along a bare segment misses it.
[[nodiscard]] std::optional<RayEntry> ray_entry(const Hull& hull, Vec2d from, Vec2d translation);
// The same, and lowers `clearance` to the least `reach` at which first_corner() finds one.
[[nodiscard]] std::optional<RayEntry> ray_entry(const Hull& hull, Vec2d from, Vec2d translation, double& clearance);

// The first corner of a sharp hull that the same line passes within `reach`, which is a distance times the length of
// `translation`. It is relative to `from`.
[[nodiscard]] std::optional<Vec2d> first_corner(const Hull& hull, Vec2d from, Vec2d translation, double reach);

// Whether a sharp hull has a corner within `reach` of a point of its frame.
[[nodiscard]] bool has_corner_near(const Hull& hull, Vec2d point, double reach);

struct Extent {
    double low = 0;
    double high = 0;
};

// What a hull covers of a unit axis of the world.
[[nodiscard]] Extent extent_along(const Hull& hull, const PreciseFrame& frame, Vec2d axis);

struct SlideHit {
    double fraction = 0;
    Separation where{};
};

// The first fraction up to `limit` at which A, moved by that much of `translation`, is within `tolerance` of B.
// An overlap at the start is a hit, but a mere touch is one only if A moves into B.
[[nodiscard]] std::optional<SlideHit> slide(const Hull& a, const PreciseFrame& frame_a, Vec2 translation, const Hull& b,
                                            const Transform& frame_b, double limit, double tolerance);

}  // namespace carom::detail
