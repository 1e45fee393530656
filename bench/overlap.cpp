#include "overlap.hpp"

#include "engine.hpp"

#include <algorithm>

namespace carom::bench {
namespace {

Piece make_piece(const std::vector<Vec2>& points, float radius) {
    Piece piece{.radius = radius};
    for (const Vec2 point : points) {
        piece.points.at(piece.count++) = point;
    }
    return piece;
}

/// The widest gap between an edge of `a` and all of `b`, leaving out the radii.
float widest_separation(const Piece& a, const Piece& b) {
    float widest = -unlimited;
    for (std::size_t i = 0; a.count > 1 && i < a.count; ++i) {
        const Vec2 outward = -perpendicular(normalized(a.points[(i + 1) % a.count] - a.points[i]));
        float nearest = unlimited;
        for (std::size_t j = 0; j < b.count; ++j) {
            nearest = std::min(nearest, dot(outward, b.points[j] - a.points[i]));
        }
        widest = std::max(widest, nearest);
    }
    return widest;
}

/// From the outline of `a` to the nearest point that defines `b`.
float distance_to_corners(const Piece& a, const Piece& b) {
    float nearest = unlimited;
    for (std::size_t i = 0; i < a.count; ++i) {
        const Vec2 edge = a.points[(i + 1) % a.count] - a.points[i];
        for (std::size_t j = 0; j < b.count; ++j) {
            const Vec2 offset = b.points[j] - a.points[i];
            const float along = a.count > 1 ? std::clamp(dot(offset, edge) / dot(edge, edge), 0.0F, 1.0F) : 0;
            nearest = std::min(nearest, length(offset - along * edge));
        }
    }
    return nearest;
}

}  // namespace

std::vector<Piece> pieces_of(const Shape& shape) {
    std::vector<Piece> pieces;
    const auto add = [&](const std::vector<Vec2>& points, float radius) {
        pieces.push_back(make_piece(points, radius));
    };
    std::visit(Overloaded{[&](const Circle& circle) { add({Vec2{}}, circle.radius); },
                          [&](const Box& box) {
                              const float x = box.width / 2;
                              const float y = box.height / 2;
                              add({{-x, -y}, {x, -y}, {x, y}, {-x, y}}, box.radius);
                          },
                          [&](const Polygon& polygon) { add(polygon.points, polygon.radius); },
                          [&](const Capsule& capsule) {
                              add({capsule.a, capsule.b}, capsule.radius);
                          },
                          [&](const Segment& segment) {
                              add({segment.a, segment.b}, 0);
                          },
                          [&](const Chain& chain) {
                              for (std::size_t i = 0; i < chain.points.size(); ++i) {
                                  add({chain.points[i], chain.points[(i + 1) % chain.points.size()]}, 0);
                              }
                          }},
               shape.geometry);
    for (Piece& piece : pieces) {
        for (Vec2& point : piece.points) {
            point += shape.offset;
        }
    }
    return pieces;
}

float gap_between(const Piece& a, const Piece& b) {
    const float separation = std::max(widest_separation(a, b), widest_separation(b, a));
    const bool cores_overlap = separation < 0 && separation > -unlimited;
    const float core_gap = cores_overlap ? separation : std::min(distance_to_corners(a, b), distance_to_corners(b, a));
    return core_gap - a.radius - b.radius;
}

}  // namespace carom::bench
