// Joins the triangles of a polygon into a few well-shaped convex pieces.
#pragma once

#include "base/memory.hpp"

#include <carom/math.hpp>

#include <cstdint>
#include <span>

namespace carom::detail {

// Each piece runs anticlockwise, turns at every point, and uses only points of the outline.
[[nodiscard]] Vector<Vector<Vec2>> convex_pieces(std::span<const Vec2> outline,
                                                 std::span<const std::uint32_t> triangle_corners);

}  // namespace carom::detail
