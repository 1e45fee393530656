// Tidies a polygon's outline as a person or a tool drew it.
#pragma once

#include "base/memory.hpp"

#include <carom/math.hpp>

#include <span>

namespace carom::detail {

struct Outline {
    Vector<Vec2> points;  // Some of those given. Fewer than three if they all lie on a line.
    bool convex = false;  // If so, the points run anticlockwise.
};

// Drops repeated and collinear points, and dents that are no deeper than rounding would make them.
[[nodiscard]] Outline tidy_outline(std::span<const Vec2> points);

}  // namespace carom::detail
