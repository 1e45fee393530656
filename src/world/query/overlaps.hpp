// Queries about a place: overlaps and closest points.
#pragma once

#include "geometry/cook.hpp"
#include "world/query/search.hpp"

namespace carom::detail {

[[nodiscard]] std::vector<ShapeId> overlap_box(const Search& search, const Bounds& box);
[[nodiscard]] std::vector<ShapeId> overlap_shape(const Search& search, const CookedShape& shape, const Transform& at);

[[nodiscard]] ClosestPoints closest_points(const State& state, ShapeId a, ShapeId b);
[[nodiscard]] std::vector<ClosestPoints> closest_points(const Search& search, const CookedShape& shape,
                                                        const Transform& at, float max_distance);

}  // namespace carom::detail
