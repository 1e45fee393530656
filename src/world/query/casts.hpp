// Queries along a path: rays and sliding shapes.
#pragma once

#include "geometry/cook.hpp"
#include "world/query/search.hpp"

namespace carom::detail {

[[nodiscard]] std::optional<CastHit> cast_ray(const Search& search, Vec2 from, Vec2 to);
[[nodiscard]] std::vector<CastHit> cast_ray_all(const Search& search, Vec2 from, Vec2 to);
[[nodiscard]] std::optional<CastHit> cast_shape(const Search& search, const CookedShape& shape, const Transform& from,
                                                Vec2 translation);

}  // namespace carom::detail
