#include "geometry/common_area.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace carom::detail {
namespace {

// From one vector to another of the same length, by less than half a turn. It is bisected until a short series will do.
double angle_between(Vec2d from, Vec2d to) {
    constexpr int bisections = 5;
    Vec2d turn{dot(from, to), cross(from, to)};
    for (int i = 0; i < bisections; ++i) {
        turn.x += length(turn);
    }
    const double t = turn.x > 0 ? turn.y / turn.x : 0;
    double series = 0;
    for (int power = 15; power > 0; power -= 2) {
        series = 1.0 / power - t * t * series;
    }
    return (1 << bisections) * t * series;
}

// The sector between the directions of two points outside the disc.
Moments sector_towards(Vec2d from, Vec2d to, double radius) {
    const Vec2d start = (1 / length(from)) * from;
    const Vec2d end = (1 / length(to)) * to;
    const double area = 0.5 * radius * radius * angle_between(start, end);
    return {area, (radius * radius * radius / 3) * perpendicular(start - end), 0.5 * radius * radius * area};
}

// Of a polygon, or of what is within a disc of it. Each edge adds what it sweeps as seen from the centre.
void add_outline(Moments& total, std::span<const Vec2d> outline, Vec2d center, double radius) {
    Moments swept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2d from = outline[i] - center;
        const Vec2d to = outline[i + 1 == outline.size() ? 0 : i + 1] - center;
        const Vec2d along = to - from;
        const double squared = dot(along, along);
        double enter = 0;
        double leave = 1;
        if (radius > 0 && squared > 0) {
            const double middle = -dot(from, along) / squared;
            const Vec2d nearest = from + middle * along;
            const double half = std::sqrt(std::max(radius * radius - dot(nearest, nearest), 0.0) / squared);
            enter = std::clamp(middle - half, 0.0, 1.0);
            leave = std::clamp(middle + half, 0.0, 1.0);
        }
        if (enter > 0) {
            swept.add({}, sector_towards(from, from + enter * along, radius));
        }
        swept.add({}, Moments::of_triangle(from + enter * along, from + leave * along));
        if (leave < 1) {
            swept.add({}, sector_towards(from + leave * along, to, radius));
        }
    }
    total.add(center, swept);
}

}  // namespace

double signed_distance(const Hull& hull, Vec2d point) {
    double height = -std::numeric_limits<double>::infinity();
    double nearest = std::numeric_limits<double>::infinity();
    for (std::uint32_t i = 0; i < hull.count; ++i) {
        const Vec2d from = widened(hull.vertices[i].point);
        const Vec2d along = widened(hull.vertices[i + 1 == hull.count ? 0 : i + 1].point) - from;
        const double share = hull.count > 1 ? std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0) : 0;
        const Vec2d offset = point - from - share * along;
        nearest = std::min(nearest, dot(offset, offset));
        height = std::max(height, dot(point - from, widened(hull.vertices[i].normal)));
    }
    return (hull.count > 2 && height <= 0 ? height : std::sqrt(nearest)) - hull.radius;
}

void CommonArea::reserve(std::size_t vertices) {
    a_.edges.reserve(2 * vertices + 4);
    b_.edges.reserve(2 * vertices + 4);
    outline_.reserve(8 * vertices + 16);
    spare_.reserve(8 * vertices + 16);
}

// The core swollen along its edges' normals, with its corners cut off, and then each of those corners.
template <class Visit>
void CommonArea::for_each_patch(const Hull& hull, const PreciseFrame& frame, Patch& patch, Visit visit) {
    const double radius = hull.radius;
    const auto corner = [&](std::uint32_t i) { return frame.to_world(widened(hull.vertices[i].point)); };
    const auto normal = [&](std::uint32_t i) { return rotate(frame.rotation, widened(hull.vertices[i].normal)); };
    const auto before = [&](std::uint32_t i) { return normal((i == 0 ? hull.count : i) - 1); };
    const auto bisector = [&](std::uint32_t i) {
        const Vec2d sum = before(i) + normal(i) + perpendicular(before(i) - normal(i));
        return (1 / length(sum)) * sum;
    };
    // What a disc has above a height, as measured from its centre.
    const auto visit_cap = [&](Vec2d center, Vec2d up, double height) {
        const Vec2d side = perpendicular(up);
        const Vec2d base = center + height * up;
        const Vec2d top = center + 2 * radius * up;
        const Vec2d half = 2 * radius * side;
        patch.edges.assign({{base + half, -up}, {base - half, -side}, {top - half, up}, {top + half, side}});
        patch.center = center;
        patch.radius = radius;
        visit();
    };

    if (hull.count == 1) {
        visit_cap(corner(0), {1, 0}, -2 * radius);
        return;
    }
    patch.edges.clear();
    patch.radius = 0;
    for (std::uint32_t i = 0; i < hull.count; ++i) {
        if (radius > 0) {
            patch.edges.push_back({corner(i) + radius * before(i), bisector(i)});
        }
        patch.edges.push_back({corner(i) + radius * normal(i), normal(i)});
    }
    visit();
    for (std::uint32_t i = 0; i < hull.count && radius > 0; ++i) {
        visit_cap(corner(i), bisector(i), radius * dot(bisector(i), normal(i)));
    }
}

// Sutherland and Hodgman's clipping.
void CommonArea::cut(const Edge& edge) {
    spare_.clear();
    for (std::size_t i = 0; i < outline_.size(); ++i) {
        const Vec2d from = outline_[i];
        const Vec2d to = outline_[i + 1 == outline_.size() ? 0 : i + 1];
        const double start = dot(from - edge.point, edge.normal);
        const double end = dot(to - edge.point, edge.normal);
        if (start <= 0) {
            spare_.push_back(from);
        }
        if ((start <= 0) != (end <= 0)) {
            spare_.push_back(from + (start / (start - end)) * (to - from));
        }
    }
    outline_.swap(spare_);
}

void CommonArea::cut_to_patches() {
    outline_.clear();
    for (const Edge& edge : a_.edges) {
        outline_.push_back(edge.point);
    }
    for (const Edge& edge : b_.edges) {
        cut(edge);
    }
}

void CommonArea::add_common_part(Moments& total) {
    cut_to_patches();
    if (outline_.empty()) {
        return;
    }
    if (a_.radius == 0 && b_.radius == 0) {
        add_outline(total, outline_, outline_[0], 0);
        return;
    }
    const Vec2d apart = b_.center - a_.center;
    if (a_.radius == 0 || b_.radius == 0 || length(apart) <= std::abs(a_.radius - b_.radius)) {
        const Patch& bound = b_.radius == 0 || (a_.radius > 0 && a_.radius < b_.radius) ? a_ : b_;
        add_outline(total, outline_, bound.center, bound.radius);
        return;
    }
    // On each side of the chord that two circles share, the farther disc is the one that bounds their common part.
    const double share = 0.5 + 0.5 * (a_.radius - b_.radius) * (a_.radius + b_.radius) / dot(apart, apart);
    const Vec2d on_chord = a_.center + share * apart;
    cut({on_chord, apart});
    add_outline(total, outline_, b_.center, b_.radius);
    cut_to_patches();
    cut({on_chord, -apart});
    add_outline(total, outline_, a_.center, a_.radius);
}

Moments CommonArea::measure(const Hull& a, const PreciseFrame& frame_a, const Hull& b, const PreciseFrame& frame_b) {
    Moments total;
    for_each_patch(a, frame_a, a_, [&] { for_each_patch(b, frame_b, b_, [&] { add_common_part(total); }); });
    return total;
}

}  // namespace carom::detail
