#include "geometry/moments.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace carom::detail {
namespace {

// About its middle.
Moments rectangle(double width, double height) {
    return {width * height, {}, width * height * (width * width + height * height) / 12};
}

// About its middle.
Moments wire(double span) { return {span, {}, span * span * span / 12}; }

// About its apex, between two unit directions.
Moments sector(Vec2 from, Vec2 to, double radius) {
    const double angle = std::abs(Rotation{dot(from, to), cross(from, to)}.angle());
    const double squared = radius * radius;
    return {angle * squared / 2, (squared * radius / 3) * perpendicular(widened(from) - widened(to)),
            angle * squared * squared / 4};
}

void add_hull(Moments& total, const Hull& hull, Vec2d origin) {
    const Vec2d apex = widened(hull.vertices[0].point);
    if (hull.count == 1) {
        const double squared = static_cast<double>(hull.radius) * hull.radius;
        total.add(apex - origin, {pi * squared, {}, pi * squared * squared / 2});
        return;
    }
    Moments core;
    for (std::uint32_t i = 0; i < hull.count; ++i) {
        const HullVertex& from = hull.vertices[i];
        const HullVertex& to = hull.vertices[i + 1 == hull.count ? 0 : i + 1];
        const Vec2d start = widened(from.point) - apex;
        const Vec2d end = widened(to.point) - apex;
        core.add({}, Moments::of_triangle(start, end));
        if (hull.radius > 0) {
            core.add(0.5 * (start + end + hull.radius * widened(from.normal)),
                     rectangle(length(end - start), hull.radius));
            core.add(end, sector(from.normal, to.normal, hull.radius));
        }
    }
    total.add(apex - origin, core);
}

}  // namespace

Moments moments_of(const Hull& hull, Vec2d origin) {
    Moments total;
    add_hull(total, hull, origin);
    return total;
}

void measure(CookedShape& shape) {
    const Vec2d origin = widened(shape.vertices[0].point);
    const bool is_wire = shape.radius == 0 && shape.pieces[0].count == 2;
    Moments total;
    for (const CookedShape::Piece& piece : shape.pieces) {
        const Hull hull = shape.hull(piece);
        if (is_wire) {
            const Vec2d start = widened(hull.vertices[0].point);
            const Vec2d end = widened(hull.vertices[1].point);
            total.add(0.5 * (start + end) - origin, wire(length(end - start)));
        } else {
            add_hull(total, hull, origin);
        }
    }
    const double share = 1 / total.weight;
    const Vec2d centroid = share * total.first;
    shape.area = is_wire ? 0 : static_cast<float>(total.weight);
    shape.centroid = narrowed(origin + centroid);
    shape.gyration = static_cast<float>(std::max(share * total.second - dot(centroid, centroid), 0.0));
}

}  // namespace carom::detail
