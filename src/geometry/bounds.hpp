// Arithmetic on axis-aligned boxes.
#pragma once

#include "geometry/hull.hpp"

#include <algorithm>

namespace carom::detail {

// Overlaps nothing, and leaves any box that it is merged with unchanged.
inline constexpr Bounds empty_bounds{{unlimited, unlimited}, {-unlimited, -unlimited}};

constexpr bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

constexpr bool contains(const Bounds& outer, const Bounds& inner) {
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
           inner.max.y <= outer.max.y;
}

constexpr Bounds merged(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

constexpr Bounds inflated(const Bounds& box, float margin) {
    return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}

inline Bounds bounds_of(const Hull& hull, const Transform& frame) {
    Bounds box = empty_bounds;
    for (std::uint32_t i = 0; i < hull.count; ++i) {
        const Vec2 point = to_world(frame, hull.vertices[i].point);
        box = merged(box, {point, point});
    }
    return inflated(box, hull.radius);
}

}  // namespace carom::detail
