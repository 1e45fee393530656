// Where a ray enters a hull.
#pragma once

#include "geometry/hull.hpp"
#include "geometry/precise.hpp"

#include <optional>

namespace carom::detail {

struct RayEntry {
    double fraction = 0;  // Negative if the ray starts inside the hull or past it.
    Vec2 normal{};        // Unit and outward.
};

// Where the endless line `from + fraction * translation`, in the hull's frame, enters the hull. No line slips
// between hulls that share a vertex. A line along a bare segment misses it.
[[nodiscard]] std::optional<RayEntry> ray_entry(const Hull& hull, Vec2d from, Vec2d translation);

}  // namespace carom::detail
