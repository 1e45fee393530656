// The corners and edges of a part, where it is in the world. An edge has the index of the corner that it starts at.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

[[nodiscard]] inline Vec2 vertex(const PlacedPart& part, std::uint32_t i) {
    return to_world(part.frame, part.hull.vertices[i].point);
}
[[nodiscard]] inline Vec2 normal_of(const PlacedPart& part, std::uint32_t i) {
    return rotate(part.frame.rotation, part.hull.vertices[i].normal);
}
[[nodiscard]] inline std::uint32_t after(const PlacedPart& part, std::uint32_t i) {
    return i + 1 == part.hull.count ? 0 : i + 1;
}
[[nodiscard]] inline std::uint32_t before(const PlacedPart& part, std::uint32_t i) {
    return (i == 0 ? part.hull.count : i) - 1;
}

// The index of the vertex with the highest score.
template <class Score>
std::uint32_t best_vertex(const PlacedPart& part, Score score) {
    std::uint32_t best = 0;
    float highest = score(part.hull.vertices[0]);
    for (std::uint32_t i = 1; i < part.hull.count; ++i) {
        const float value = score(part.hull.vertices[i]);
        best = value > highest ? i : best;
        highest = std::max(highest, value);
    }
    return best;
}

[[nodiscard]] inline std::uint32_t farthest_vertex(const PlacedPart& part, Vec2 direction) {
    const Vec2 local = unrotate(part.frame.rotation, direction);
    return best_vertex(part, [&](const HullVertex& v) { return dot(v.point, local); });
}

[[nodiscard]] inline Vec2 farthest(const PlacedPart& part, Vec2 direction) {
    return vertex(part, farthest_vertex(part, direction)) + part.hull.radius * direction;
}

[[nodiscard]] inline std::uint32_t nearest_vertex(const PlacedPart& part, Vec2 point) {
    const Vec2 local = to_local(part.frame, point);
    return best_vertex(part, [&](const HullVertex& v) { return -dot(v.point - local, v.point - local); });
}

// Negative inside. Beyond a polygon's corner it is a little less than the true distance.
[[nodiscard]] inline float distance_to(const PlacedPart& part, Vec2 point) {
    const Vec2 local = to_local(part.frame, point);
    const HullVertex* v = part.hull.vertices;
    const auto height = [&](const HullVertex& edge) { return dot(local - edge.point, edge.normal); };
    if (part.hull.count == 1) {
        return length(local - v[0].point) - part.hull.radius;
    }
    const std::uint32_t i = best_vertex(part, height);
    float distance = height(v[i]);
    if (distance >= 0) {
        const Vec2 tangent = perpendicular(v[i].normal);
        distance =
            std::max({distance, dot(v[i].point - local, tangent), dot(local - v[after(part, i)].point, tangent)});
    }
    return distance - part.hull.radius;
}

// How far the mover is in front of the line through an edge.
[[nodiscard]] inline float separation_from(const PlacedPart& part, std::uint32_t edge, const PlacedPart& mover) {
    const Vec2 normal = normal_of(part, edge);
    return dot(farthest(mover, -normal) - vertex(part, edge), normal) - part.hull.radius;
}

// The one whose normal is nearest to that direction.
[[nodiscard]] inline std::uint32_t edge_facing(const PlacedPart& part, Vec2 direction) {
    const Vec2 local = unrotate(part.frame.rotation, direction);
    return best_vertex(part, [&](const HullVertex& v) { return dot(v.normal, local); });
}

// Off a corner, distance_to() can be short by a factor of the square root of two.
inline constexpr float corner_allowance = 1.5F;

// Whatever comes within `tolerance` of the part's surface, at that point of its core, reaches this box.
[[nodiscard]] inline Bounds box_round(const PlacedPart& part, Vec2 point, float tolerance) {
    return inflated({point, point}, corner_allowance * (tolerance + part.hull.radius));
}

}  // namespace carom::detail
