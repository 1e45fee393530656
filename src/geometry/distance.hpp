// How far apart two hulls are.
#pragma once

#include "geometry/hull.hpp"
#include "geometry/precise.hpp"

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

}  // namespace carom::detail
