// How far apart two hulls are.
#pragma once

#include "geometry/bounds.hpp"
#include "geometry/hull.hpp"
#include "geometry/precise.hpp"

#include <algorithm>
#include <span>

namespace carom::detail {

struct Separation {
    Vec2 point_a{};      // On A's surface, in the world.
    Vec2 point_b{};      // On B's surface, in the world.
    Vec2 normal{};       // Unit, from A to B.
    float distance = 0;  // Negative when they overlap: the least that B must move along the normal.
};

[[nodiscard]] Separation separation(const Hull& a, const Transform& frame_a, const Hull& b, const Transform& frame_b);
[[nodiscard]] Separation separation(const Hull& a, const PreciseFrame& frame_a, const Hull& b,
                                    const PreciseFrame& frame_b);

// True only if a disc stays off the hull all the way between two points of the hull's frame. It tries few axes, so it
// is quick, and may be false near a corner.
[[nodiscard]] inline bool is_clear_of(const Hull& hull, Vec2 from, Vec2 to, float radius) {
    const float clearance = radius + hull.radius;
    const Vec2 travel = to - from;
    Bounds seen = empty_bounds;  // Along the way and across it, times its length.
    for (const auto& [point, normal] : std::span(hull.vertices, hull.count)) {
        if (std::min(dot(normal, from - point), dot(normal, to - point)) > clearance) {
            return true;
        }
        const Vec2 place{dot(travel, point - from), cross(travel, point - from)};
        seen = merged(seen, {place, place});
    }
    const float way = dot(travel, travel);
    const Vec2 gap{std::max({seen.min.x - way, -seen.max.x, 0.0F}), std::max({seen.min.y, -seen.max.y, 0.0F})};
    return dot(gap, gap) > clearance * clearance * way;
}

}  // namespace carom::detail
