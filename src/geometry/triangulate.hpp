// Cuts a simple polygon into triangles, or finds that it is not simple.
#pragma once

#include "base/memory.hpp"

#include <carom/math.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace carom::detail {

struct Triangulation {
    Vector<std::uint32_t> corners;  // Three for each triangle, anticlockwise.
    std::optional<Vec2> crossing;   // A place where the outline crosses or touches itself, if there is one.
};

// Takes O(n log n) time. The outline may have either winding, and must turn at every point.
[[nodiscard]] Triangulation triangulate(std::span<const Vec2> outline);

}  // namespace carom::detail
