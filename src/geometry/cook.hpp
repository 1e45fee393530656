// Turns a user's geometry into convex hulls, or says what is wrong with it.
#pragma once

#include "base/memory.hpp"
#include "geometry/hull.hpp"
#include "geometry/view.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace carom::detail {

inline constexpr std::size_t max_outline_points = 100'000;
inline constexpr float max_shape_size = 1e9F;  // Also of any coordinate.
inline constexpr float min_shape_size = 1e-9F;

struct CookedShape {
    struct Piece {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        int segment = -1;  // Of a chain. One with no length has no piece.
    };

    Vector<HullVertex> vertices;
    Vector<Piece> pieces;
    float radius = 0;

    float area = 0;
    Vec2 centroid{};
    float gyration = 0;  // Second moment about the centroid, over the area. Lines have one too, from their length.

    [[nodiscard]] Hull hull(const Piece& piece) const { return {&vertices[piece.first], piece.count, radius}; }
};

// Fills `out`, reusing its memory, with the geometry moved by `placement`. Returns the cause if it is refused.
[[nodiscard]] std::optional<std::string> cook(const GeometryView& geometry, const Transform& placement,
                                              CookedShape& out);
// The same where it stands, less the area and its moments.
[[nodiscard]] std::optional<std::string> cook_pieces(const GeometryView& geometry, CookedShape& out);

}  // namespace carom::detail
