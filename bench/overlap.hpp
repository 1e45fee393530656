// The benchmark's own geometry, so that no engine marks its own work.
#pragma once

#include "workload.hpp"

#include <array>

namespace carom::bench {

/// Everything within `radius` of a point, a segment or an anticlockwise convex polygon.
struct Piece {
    std::array<Vec2, 8> points{};
    std::size_t count = 0;
    float radius = 0;
};

/// In the body's frame. A chain gives one for each segment.
[[nodiscard]] std::vector<Piece> pieces_of(const Shape& shape);

/// The distance between two pieces or, if they overlap, minus the shortest move that parts them.
[[nodiscard]] float gap_between(const Piece& a, const Piece& b);

}  // namespace carom::bench
