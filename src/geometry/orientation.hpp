// Which way three points turn, exactly.
#pragma once

#include <carom/math.hpp>

namespace carom::detail {

// 1 if a, b, c turn anticlockwise, -1 if clockwise and 0 if they lie on a line. Rounding never changes the answer.
[[nodiscard]] int orientation(Vec2 a, Vec2 b, Vec2 c);

// Left to right, and upwards among equals.
constexpr bool sweeps_before(Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

}  // namespace carom::detail
