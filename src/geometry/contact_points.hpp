// Contact points between hulls, a pair in each lane and with no branch on any one pair.
// The method is the separating axis test with edge clipping: Dirk Gregorius, "Robust Contact Creation" (GDC 2015).
#pragma once

#include "geometry/hull.hpp"
#include "simd/wide_fields.hpp"

namespace carom::detail::CAROM_ISA {

using WideVertex = HullVertexOf<Lanes>;

// `count` is the most that any lane has. Shorter lanes go round again, and there is one more entry to close the loop.
// A repeat never wins a strict comparison, so a lane's result does not depend on its neighbours.
struct WideHull {
    const WideVertex* vertices;
    std::uint32_t count;
    Wide radius;
};

struct WideEdge {
    WideVec start, end, normal;
};

struct ContactPoints {
    WideVec normal;  // From A to B.
    WideVec point_1, point_2;
    Wide gap_1, gap_2;
    Mask has_second;
    Mask at_corner;  // Of both cores, so the normal turns as soon as either moves sideways.
    Mask on_face_of_b;
};

CAROM_INLINE WideEdge select(Mask mask, const WideEdge& a, const WideEdge& b) {
    return {select(mask, a.start, b.start), select(mask, a.end, b.end), select(mask, a.normal, b.normal)};
}

struct BestEdge {
    WideEdge edge;
    Wide score;
};

// The first edge with the highest score.
template <class Score>
CAROM_INLINE BestEdge best_edge(const WideHull& hull, Score score_of) {
    const WideVertex* v = hull.vertices;
    BestEdge best{{v[0].point, v[1].point, v[0].normal}, score_of(v[0])};
    for (std::uint32_t i = 1; i < hull.count; ++i) {
        const Wide score = score_of(v[i]);
        best.edge = select(score > best.score, {v[i].point, v[i + 1].point, v[i].normal}, best.edge);
        best.score = max(score, best.score);
    }
    return best;
}

CAROM_INLINE Wide lowest_along(const WideHull& hull, WideVec axis) {
    Wide lowest = dot(axis, hull.vertices[0].point);
    for (std::uint32_t i = 1; i < hull.count; ++i) {
        lowest = min(dot(axis, hull.vertices[i].point), lowest);
    }
    return lowest;
}

// The edge of `hull` that `other` is farthest in front of, less a handicap for facing along `shunned`.
CAROM_INLINE BestEdge separating_edge(const WideHull& hull, const WideHull& other, WideVec shunned) {
    return best_edge(hull, [&](const WideVertex& edge) {
        return lowest_along(other, edge.normal) - dot(edge.normal, edge.point) - abs(dot(edge.normal, shunned));
    });
}

CAROM_INLINE WideEdge edge_facing(const WideHull& hull, WideVec direction) {
    return best_edge(hull, [&](const WideVertex& edge) { return dot(edge.normal, direction); }).edge;
}

// Coordinates along a reference edge (x) and in front of it (y).
struct EdgeFrame {
    WideVec origin, tangent, normal;
    Wide length;

    CAROM_INLINE explicit EdgeFrame(const WideEdge& edge)
        : origin(edge.start),
          tangent(perpendicular(edge.normal)),
          normal(edge.normal),
          length(dot(edge.end - edge.start, tangent)) {}

    [[nodiscard]] CAROM_INLINE WideVec local(WideVec p) const {
        return {dot(p - origin, tangent), dot(p - origin, normal)};
    }
    [[nodiscard]] CAROM_INLINE WideVec direction(WideVec v) const { return v.x * tangent + v.y * normal; }
    [[nodiscard]] CAROM_INLINE WideVec point(WideVec p) const { return origin + direction(p); }
    // From the nearest point of the edge.
    [[nodiscard]] CAROM_INLINE WideVec offset(WideVec p) const { return {p.x - clamp(p.x, Wide{}, length), p.y}; }
};

// Halfway between the two surfaces, given the core point of the second.
CAROM_INLINE WideVec midway(WideVec core, WideVec normal, Wide radius, Wide gap) {
    return core - (radius + 0.5F * gap) * normal;
}

// Where the circle is `flat` beside the hull, the edge that faces it rests on both its ends, as it would on a face.
inline ContactPoints hull_and_circle(const WideHull& a, WideVec center, Wide radius, Mask flat, float slop) {
    const EdgeFrame frame(
        best_edge(a, [&](const WideVertex& edge) { return dot(edge.normal, center - edge.point); }).edge);
    const WideVec local = frame.local(center);
    const WideVec offset = frame.offset(local);
    const Wide corner_distance = length(offset);
    const Mask at_corner = ((local.x <= 0.0F) | (local.x >= frame.length)) & (corner_distance > 1e-4F * slop);

    const WideVec normal = select(at_corner, frame.direction(inverse_or_zero(corner_distance) * offset), frame.normal);
    const Wide gap = select(at_corner, corner_distance, local.y) - a.radius - radius;
    const WideVec point = midway(center, normal, radius, gap);
    ContactPoints result{normal, point, point, gap, gap, flat & (frame.length > 0.0F), at_corner, Mask{}};
    if (any(result.has_second)) {
        const auto rest_on = [&](Wide along, WideVec& end_point, Wide& end_gap) {
            const WideVec end = frame.point({along, Wide{}});
            end_gap = select(result.has_second, length(center - end) - a.radius - radius, gap);
            end_point = select(result.has_second, midway(end, -normal, a.radius, end_gap), point);
        };
        rest_on(Wide{}, result.point_1, result.gap_1);
        rest_on(frame.length, result.point_2, result.gap_2);
    }
    return result;
}

// Clips the incident edge to the span of the reference edge. The normal points away from the reference edge.
// `separates(axis)` tells whether such a normal is as good as any edge's.
template <class Separates>
CAROM_INLINE ContactPoints clip_edges(const WideEdge& reference, const WideEdge& incident, Wide reference_radius,
                                      Wide incident_radius, Mask cores_apart, float slop, Separates separates) {
    const EdgeFrame frame(reference);
    const WideVec low = frame.local(incident.end);
    const WideVec high = frame.local(incident.start);
    const WideVec span = high - low;
    const Wide radii = reference_radius + incident_radius;

    const Mask end_on = span.x <= 1e-3F * slop;
    const Wide per_unit = inverse_or_zero(span.x);
    const auto clipped = [&](Wide x, float if_end_on) {
        const Wide fraction = clamp((clamp(x, Wide{}, frame.length) - low.x) * per_unit, Wide{}, splat(1.0F));
        return low + select(end_on, splat(if_end_on), fraction) * span;
    };
    const WideVec first = clipped(low.x, 0);
    const WideVec second = clipped(high.x, 1);
    ContactPoints result{
        frame.normal, frame.point(first), frame.point(second), first.y - radii, second.y - radii, !Mask{}, Mask{},
        Mask{}};

    // Where two corners are nearest, no edge's normal is the true direction between the hulls.
    const WideVec low_offset = frame.offset(low);
    const WideVec high_offset = frame.offset(high);
    const Mask low_is_nearest = (low_offset.x != 0.0F) & (dot(low_offset, span) >= 0.0F);
    const Mask high_is_nearest = (high_offset.x != 0.0F) & (dot(high_offset, span) <= 0.0F);
    const Mask maybe_corner = cores_apart & (low_is_nearest | high_is_nearest);
    if (any(maybe_corner)) {
        const WideVec offset = select(low_is_nearest, low_offset, high_offset);
        const Wide distance = length(offset);
        const WideVec normal = frame.direction(inverse_or_zero(distance) * offset);
        const Mask corner = maybe_corner & (distance > 0.1F * slop) & separates(normal);
        result.normal = select(corner, normal, result.normal);
        result.point_1 = select(corner, select(low_is_nearest, incident.end, incident.start), result.point_1);
        result.gap_1 = select(corner, distance - radii, result.gap_1);
        result.has_second = !corner;
        result.at_corner = corner;
    }
    result.point_1 = midway(result.point_1, result.normal, incident_radius, result.gap_1);
    result.point_2 = midway(result.point_2, result.normal, incident_radius, result.gap_2);
    return result;
}

// Returns false, with `result` unset, if no lane's hulls are within `reach` of each other.
inline bool hull_and_hull(const WideHull& a, const WideHull& b, WideVec down, float slop, Wide reach,
                          ContactPoints& result) {
    // Boxes in a grid meet corner to corner, where either axis separates them. If rounding let one corner rest on
    // another, a landing would twist the stack, so in a tie they are side by side.
    const WideVec shunned = splat(0.05F * slop) * down;
    const BestEdge of_a = separating_edge(a, b, shunned);
    const BestEdge of_b = separating_edge(b, a, shunned);
    const auto unhandicapped = [&](const BestEdge& best) { return best.score + abs(dot(best.edge.normal, shunned)); };
    const Wide separation = max(unhandicapped(of_a), unhandicapped(of_b));
    const Mask near = separation - a.radius - b.radius <= reach;
    if (!any(near)) {
        return false;
    }

    // A is preferred in a near tie, so that the choice does not flicker.
    const Mask flip = of_b.score > of_a.score + 0.1F * slop;
    const WideEdge reference = select(flip, of_b.edge, of_a.edge);
    const WideEdge incident = select(flip, edge_facing(a, -reference.normal), edge_facing(b, -reference.normal));
    // After a near tie these may not be the nearest edges, and the line between their ends can then point anywhere.
    const auto separates = [&](WideVec normal) {
        const WideVec axis = select(flip, -normal, normal);
        return lowest_along(b, axis) + lowest_along(a, -axis) > separation - 0.1F * slop;
    };
    result = clip_edges(reference, incident, select(flip, b.radius, a.radius), select(flip, a.radius, b.radius),
                        separation > -0.02F * slop, slop, separates);
    result.normal = select(flip, -result.normal, result.normal);
    result.on_face_of_b = flip;
    result.gap_1 = select(near, result.gap_1, 2.0F * reach);
    result.has_second = result.has_second & near;
    return true;
}

}  // namespace carom::detail::CAROM_ISA
