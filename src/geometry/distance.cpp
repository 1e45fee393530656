// The signed distance between two convex cores is that from the origin to their Minkowski difference, A - B. Its
// edges are those of both cores in order of direction, so one walk round it finds the answer. That covers overlap
// too, and unlike an iterative search it needs no tolerance.
#include "geometry/distance.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace carom::detail {
namespace {

// In A's frame.
struct CoreSeparation {
    Vec2d point_a;
    Vec2d normal;
    double distance = 0;
};

CoreSeparation between_points(Vec2d a, Vec2d b, Vec2d fallback_normal) {
    const double distance = length(b - a);
    return {a, distance > 0 ? (1 / distance) * (b - a) : fallback_normal, distance};
}

// Goes round one core's edges as they appear in the difference.
class Cursor {
  public:
    Cursor(const Hull& hull, std::uint32_t start)
        : hull_(hull), index_(start), left_(hull.count > 1 ? hull.count : 0) {}

    [[nodiscard]] bool done() const { return left_ == 0; }
    [[nodiscard]] Vec2d point() const { return widened(hull_.vertices[index_].point); }
    [[nodiscard]] Vec2d normal() const { return widened(hull_.vertices[index_].normal); }

    void advance() {
        index_ = index_ + 1 == hull_.count ? 0 : index_ + 1;
        --left_;
    }

  private:
    Hull hull_;
    std::uint32_t index_;
    std::uint32_t left_;
};

std::uint32_t lowest_along(const Hull& hull, Vec2d direction) {
    std::uint32_t lowest = 0;
    double least = dot(direction, widened(hull.vertices[0].point));
    for (std::uint32_t i = 1; i < hull.count; ++i) {
        const double height = dot(direction, widened(hull.vertices[i].point));
        lowest = height < least ? i : lowest;
        least = std::min(least, height);
    }
    return lowest;
}

// Both normals are within half a turn after `last`. The cross product cannot order them when they are opposite.
bool comes_first(Vec2d normal, Vec2d other, Vec2d last) {
    return dot(normal, other) < 0 ? dot(last, normal) >= dot(last, other) : cross(normal, other) >= 0;
}

// Whether `offset`, from a corner between edges with these normals, points into the corner's Voronoi region.
bool faces_corner(Vec2d offset, Vec2d before, Vec2d after) {
    return cross(before, offset) > 0 && cross(after, offset) < 0 && (dot(after, offset) > 0 || dot(before, after) < 0);
}

// A has at least one edge.
CoreSeparation walk_difference(const Hull& hull_a, const Hull& hull_b, const PreciseFrame& b_in_a) {
    Cursor a(hull_a, 0);
    const Vec2d first_normal = a.normal();
    Cursor b(hull_b, lowest_along(hull_b, unrotate(b_in_a.rotation, first_normal)));
    Vec2d point_a = a.point();
    Vec2d point_b = b_in_a.to_world(b.point());
    Vec2d normal_b = -rotate(b_in_a.rotation, b.normal());
    Vec2d normal = first_normal;
    bool on_a = true;

    CoreSeparation best{point_a, normal, 0};
    double best_score = -std::numeric_limits<double>::infinity();
    while (true) {
        const Vec2d start_a = point_a;
        const Vec2d start = point_b - point_a;
        if (on_a) {
            a.advance();
            point_a = a.point();
        } else {
            b.advance();
            point_b = b_in_a.to_world(b.point());
            normal_b = -rotate(b_in_a.rotation, b.normal());
        }
        const Vec2d end = point_b - point_a;

        // The nearest edge is the highest. Marking down those that the origin is not abreast of settles the tie
        // between parallel edges.
        const double height = dot(normal, start);
        const double along = cross(normal, start);
        const double overshoot = std::max(std::max(-along, cross(normal, end)), 0.0);
        if (height - overshoot > best_score) {
            best_score = height - overshoot;
            best = {on_a ? start_a + along * perpendicular(normal) : start_a, normal, height};
            if (height > 0 && overshoot == 0) {
                return best;
            }
        }

        const bool closed = a.done() && b.done();
        on_a = b.done() || (!a.done() && comes_first(a.normal(), normal_b, normal));
        const Vec2d next_normal = closed ? first_normal : on_a ? a.normal() : normal_b;
        if (faces_corner(end, normal, next_normal)) {
            return between_points(point_a, point_b, normal);
        }
        if (closed) {
            return best;
        }
        normal = next_normal;
    }
}

}  // namespace

Separation separation(const Hull& a, const PreciseFrame& frame_a, const Hull& b, const PreciseFrame& frame_b) {
    if (a.count == 1 && b.count > 1) {
        const Separation swapped = separation(b, frame_b, a, frame_a);
        return {swapped.point_b, swapped.point_a, -swapped.normal, swapped.distance};
    }
    const PreciseFrame b_in_a{frame_a.to_local(frame_b.position), unrotate(frame_a.rotation, frame_b.rotation)};
    const CoreSeparation cores = a.count == 1 ? between_points(widened(a.vertices[0].point),
                                                               b_in_a.to_world(widened(b.vertices[0].point)), {0, 1})
                                              : walk_difference(a, b, b_in_a);
    const Vec2d normal = rotate(frame_a.rotation, cores.normal);
    const Vec2d core_a = frame_a.to_world(cores.point_a);
    return {.point_a = narrowed(core_a + a.radius * normal),
            .point_b = narrowed(core_a + (cores.distance - b.radius) * normal),
            .normal = narrowed(normal),
            .distance = static_cast<float>(cores.distance - a.radius - b.radius)};
}

Separation separation(const Hull& a, const Transform& frame_a, const Hull& b, const Transform& frame_b) {
    return separation(a, widened(frame_a), b, widened(frame_b));
}

}  // namespace carom::detail
