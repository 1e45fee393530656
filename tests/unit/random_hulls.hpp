// Seeded shapes, and slow but plain answers about them.
#pragma once

#include "geometry/cook.hpp"
#include "geometry/precise.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

namespace carom::detail::test {

class Dice {
  public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8U) / 0x1p24F; }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
    Vec2 point(float reach) { return {between(-reach, reach), between(-reach, reach)}; }

    // Whole numbers, so that edges are often parallel and corners often meet.
    Vec2 grid_point(std::uint32_t size) { return {static_cast<float>(below(size)), static_cast<float>(below(size))}; }

  private:
    std::mt19937 engine_;
};

inline CookedShape cooked(const Geometry& geometry, const Transform& placement = {}) {
    CookedShape shape;
    EXPECT_EQ(cook(view_of(geometry), placement, shape), std::nullopt);
    return shape;
}

inline Hull only_hull(const CookedShape& shape) { return shape.hull(shape.pieces.at(0)); }

inline std::vector<Vec2> ellipse(std::size_t count, double width, double height) {
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < count; ++i) {
        const double angle = 2 * std::acos(-1.0) * static_cast<double>(i) / static_cast<double>(count);
        points.push_back(narrowed({width * std::cos(angle), height * std::sin(angle)}));
    }
    return points;
}

// Of any kind, and within 2 of the origin.
inline CookedShape random_convex(Dice& dice) {
    const float rounding = dice.below(3) == 0 ? dice.between(0.01F, 0.3F) : 0;
    const float width = dice.between(0.02F, 1);
    const float height = dice.between(0.02F, 1);
    const Transform placement =
        dice.below(2) == 0 ? Transform{} : Transform{dice.point(0.4F), Rotation::from_angle(width * 9)};
    switch (dice.below(5)) {
        case 0:
            return cooked(Circle{width}, placement);
        case 1:
            return cooked(Box{width, height, rounding}, placement);
        case 2:
            return cooked(Capsule{{-width, 0}, {width, 0}, height / 3}, placement);
        case 3:
            return cooked(Segment{{-width, 0}, {width, 0}}, placement);
        default:
            return cooked(Polygon{ellipse(3 + dice.below(12), width, height), rounding}, placement);
    }
}

inline std::vector<Vec2d> core_points(const Hull& hull, const Transform& frame) {
    std::vector<Vec2d> points;
    for (std::uint32_t i = 0; i < hull.count; ++i) {
        points.push_back(widened(frame).to_world(widened(hull.vertices[i].point)));
    }
    return points;
}

inline double gap_along(Vec2d axis, const std::vector<Vec2d>& a, const std::vector<Vec2d>& b) {
    double gap = std::numeric_limits<double>::infinity();
    for (const Vec2d p : a) {
        for (const Vec2d q : b) {
            gap = std::min(gap, dot(axis, q - p));
        }
    }
    return gap;
}

// The signed distance is the widest gap along any axis, and that axis is square to an edge or joins two vertices.
inline double brute_distance(const Hull& a, const Transform& frame_a, const Hull& b, const Transform& frame_b) {
    const std::vector<Vec2d> points_a = core_points(a, frame_a);
    const std::vector<Vec2d> points_b = core_points(b, frame_b);
    double widest = gap_along({1, 0}, points_a, points_b);
    const auto consider = [&](Vec2d axis) {
        if (length(axis) > 0) {
            widest = std::max(widest, gap_along((1 / length(axis)) * axis, points_a, points_b));
        }
    };
    for (std::size_t i = 0; i < points_a.size(); ++i) {
        consider(perpendicular(points_a[i] - points_a[(i + 1) % points_a.size()]));
        for (const Vec2d point : points_b) {
            consider(point - points_a[i]);
        }
    }
    for (std::size_t i = 0; i < points_b.size(); ++i) {
        consider(perpendicular(points_b[(i + 1) % points_b.size()] - points_b[i]));
    }
    return widest - a.radius - b.radius;
}

inline double brute_distance(const Hull& hull, const Transform& frame, Vec2 point) {
    const HullVertex vertex{point, {1, 0}};
    return brute_distance(hull, frame, {&vertex, 1, 0}, {});
}

}  // namespace carom::detail::test
