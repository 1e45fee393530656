#include "geometry/outline.hpp"

#include "geometry/bounds.hpp"
#include "geometry/orientation.hpp"
#include "geometry/precise.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

namespace carom::detail {
namespace {

double signed_area(std::span<const Vec2> points) {
    const Vec2d origin = widened(points[0]);
    double twice = 0;
    for (std::size_t i = 2; i < points.size(); ++i) {
        twice += cross(widened(points[i - 1]) - origin, widened(points[i]) - origin);
    }
    return twice / 2;
}

// A few millionths of the outline's thickness, or the rounding of its coordinates if that is coarser.
double weld_tolerance(std::span<const Vec2> points, double area) {
    Bounds box = empty_bounds;
    for (const Vec2 point : points) {
        box = merged(box, {point, point});
    }
    const double extent = length(widened(box.max) - widened(box.min));
    const double farthest = std::max({-box.min.x, -box.min.y, box.max.x, box.max.y});
    const double rounding = std::min(2 * std::numeric_limits<float>::epsilon() * farthest, 1e-3 * extent);
    return extent > 0 ? std::max(3e-6 * std::abs(area) / extent, rounding) : 0;
}

// Whether it turns left at every point, and goes round only once.
bool is_own_hull(std::span<const Vec2> points) {
    Vec2 before = points[points.size() - 2];
    Vec2 corner = points.back();
    int laps = 0;
    for (const Vec2 after : points) {
        if (orientation(before, corner, after) <= 0) {
            return false;
        }
        laps += sweeps_before(corner, before) && sweeps_before(corner, after) ? 1 : 0;
        before = std::exchange(corner, after);
    }
    return laps == 1;
}

// Andrew's monotone chain. Runs anticlockwise from the leftmost point, which must come first.
Vector<Vec2> convex_hull(Vector<Vec2> points) {
    for (Vec2& point : points) {
        point += Vec2{};  // With no -0, equal points have the same bits, and their order cannot matter.
    }
    if (is_own_hull(points)) {
        return points;
    }
    std::sort(points.begin(), points.end(), sweeps_before);
    Vector<Vec2> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t base = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= base + 2 && orientation(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

double distance_to_segment(Vec2 point, Vec2 start, Vec2 end) {
    const Vec2d edge = widened(end) - widened(start);
    const Vec2d offset = widened(point) - widened(start);
    const double squared = dot(edge, edge);
    return length(offset - (squared > 0 ? std::clamp(dot(offset, edge) / squared, 0.0, 1.0) : 0.0) * edge);
}

// Whether the outline goes once round `corners`, anticlockwise from the first, and never strays from their edges.
bool follows(std::span<const Vec2> outline, std::span<const Vec2> corners, double tolerance) {
    std::size_t edge = 0;
    for (const Vec2 point : outline) {
        const std::size_t next = (edge + 1) % corners.size();
        if (distance_to_segment(point, corners[edge], corners[next]) > tolerance) {
            return false;
        }
        edge = next != 0 && point == corners[next] ? next : edge;
    }
    return edge + 1 == corners.size();
}

// The directions from an anchor in which a line passes close to every point so far (Zhao and Saalfeld, 1997).
class Sleeve {
  public:
    explicit Sleeve(double tolerance) : tolerance_(tolerance) {}

    // Returns false if the line to `offset` would stray from an earlier point.
    bool extend(Vec2d offset) {
        const double distance = length(offset);
        if (reach_ > 0 && (distance < reach_ - tolerance_ || cross(right_, offset) < 0 || cross(offset, left_) < 0)) {
            return false;
        }
        if (distance > tolerance_) {
            const Vec2d aside = (tolerance_ / distance) * perpendicular(offset);
            right_ = reach_ == 0 || cross(right_, offset - aside) > 0 ? offset - aside : right_;
            left_ = reach_ == 0 || cross(offset + aside, left_) > 0 ? offset + aside : left_;
            reach_ = std::max(reach_, distance);
        }
        return true;
    }

  private:
    double tolerance_;
    double reach_ = 0;
    Vec2d right_{};
    Vec2d left_{};
};

// Drops the points at which a closed outline goes straight on or doubles back.
Vector<Vec2> without_flat_corners(std::span<const Vec2> points) {
    Vector<Vec2> kept;
    kept.reserve(points.size());
    for (const Vec2 point : points) {
        while (kept.size() >= 2 && orientation(kept[kept.size() - 2], kept.back(), point) == 0) {
            kept.pop_back();
        }
        if (kept.empty() || kept.back() != point) {
            kept.push_back(point);
        }
    }
    std::size_t first = 0;
    while (kept.size() - first >= 3) {
        if (orientation(kept[kept.size() - 2], kept.back(), kept[first]) == 0) {
            kept.pop_back();
        } else if (orientation(kept.back(), kept[first], kept[first + 1]) == 0) {
            ++first;
        } else {
            break;
        }
    }
    kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(first));
    return kept;
}

Vector<Vec2> welded(std::span<const Vec2> points, double tolerance) {
    const std::size_t count = points.size();
    Vector<Vec2> kept;
    kept.reserve(count);
    kept.push_back(points[0]);
    Sleeve sleeve(tolerance);
    for (std::size_t i = 1; i <= count; ++i) {
        const Vec2d point = widened(points[i < count ? i : 0]);
        if (!sleeve.extend(point - widened(kept.back()))) {
            kept.push_back(points[i - 1]);
            sleeve = Sleeve(tolerance);
            sleeve.extend(point - widened(kept.back()));
        }
    }
    // The first point was kept unasked.
    if (kept.size() >= 3 && distance_to_segment(kept[0], kept.back(), kept[1]) <= tolerance) {
        kept.erase(kept.begin());
    }
    return without_flat_corners(kept);
}

}  // namespace

Outline tidy_outline(std::span<const Vec2> points) {
    const double area = signed_area(points);
    const double tolerance = weld_tolerance(points, area);
    Vector<Vec2> outline(points.begin(), points.end());
    if (area < 0) {
        std::reverse(outline.begin(), outline.end());
    }
    std::rotate(outline.begin(), std::min_element(outline.begin(), outline.end(), sweeps_before), outline.end());

    const Vector<Vec2> corners = convex_hull(outline);
    Vector<Vec2> hull = welded(corners, tolerance);
    if (hull.size() < 3 || corners == outline || follows(outline, corners, tolerance)) {
        return {std::move(hull), true};
    }
    return {welded(outline, tolerance), false};
}

}  // namespace carom::detail
