// Queries along a path: rays and sliding shapes.
#pragma once

#include "world/query/search.hpp"

namespace carom::detail {

[[nodiscard]] std::optional<CastHit> cast_ray(const Search& search, Vec2 from, Vec2 to);
[[nodiscard]] std::optional<CastHit> cast_ray(const LoneShape& target, Vec2 from, Vec2 to);
[[nodiscard]] bool ray_hits_any(const Search& search, Vec2 from, Vec2 to);
std::size_t cast_ray_all(const Search& search, Vec2 from, Vec2 to, Answers<CastHit> out);

[[nodiscard]] std::optional<CastHit> cast_shape(const LoneShape& target, const CookedShape& shape,
                                                const Transform& from, Vec2 translation);
[[nodiscard]] std::optional<CastHit> cast_shape(const Search& search, const CookedShape& shape, const Transform& from,
                                                Vec2 translation);

}  // namespace carom::detail
