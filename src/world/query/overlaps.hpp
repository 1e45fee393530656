// Queries about a place: overlaps and closest points.
#pragma once

#include "world/query/search.hpp"

namespace carom::detail {

std::size_t overlap_box(const Search& search, const Bounds& box, Answers<ShapeId> out);
std::size_t overlap_shape(const Search& search, const CookedShape& shape, const Transform& at, Answers<ShapeId> out);

[[nodiscard]] ClosestPoints closest_points(const State& state, ShapeId a, ShapeId b);
[[nodiscard]] ClosestPoints closest_points(const LoneShape& a, const LoneShape& b);
std::size_t closest_points(const Search& search, const CookedShape& shape, const Transform& at, float max_distance,
                           Answers<ClosestPoints> out);

}  // namespace carom::detail
