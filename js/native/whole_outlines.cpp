// Takes the place of the code that splits concave polygons, so that pages need not download it. The package sends only
// convex hulls, in which a dent is no more than rounding.
#include "geometry/convex_pieces.hpp"
#include "geometry/triangulate.hpp"

namespace carom::detail {

Triangulation triangulate(std::span<const Vec2> /*outline*/) { return {}; }

Vector<Vector<Vec2>> convex_pieces(std::span<const Vec2> outline, std::span<const std::uint32_t> /*triangle_corners*/) {
    return {Vector<Vec2>(outline.begin(), outline.end())};
}

}  // namespace carom::detail
