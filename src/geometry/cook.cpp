#include "geometry/cook.hpp"

#include "base/number_text.hpp"
#include "geometry/convex_pieces.hpp"
#include "geometry/moments.hpp"
#include "geometry/outline.hpp"
#include "geometry/precise.hpp"
#include "geometry/triangulate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <variant>

namespace carom::detail {
namespace {

using Refusal = std::optional<std::string>;

std::string point_text(Vec2 point) { return "(" + to_text(point.x) + ", " + to_text(point.y) + ")"; }

bool in_range(Vec2 point) { return std::abs(point.x) <= max_shape_size && std::abs(point.y) <= max_shape_size; }

std::string out_of_range(const std::string& name, Vec2 point) {
    return name + " must be finite and within " + to_text(max_shape_size) + " of the origin, but is " +
           point_text(point);
}

Refusal check_size(const char* name, float size) {
    if (size >= min_shape_size && size <= max_shape_size) {
        return std::nullopt;
    }
    const std::string rule =
        size > 0 ? "from " + to_text(min_shape_size) + " to " + to_text(max_shape_size) : "positive";
    return std::string(name) + " must be " + rule + ", but is " + to_text(size);
}

Refusal check_rounding(const char* name, float radius) {
    if (radius >= 0 && radius <= max_shape_size) {
        return std::nullopt;
    }
    return std::string(name) + " must be from 0 to " + to_text(max_shape_size) + ", but is " + to_text(radius);
}

Refusal check_points(const char* kind, std::span<const Vec2> points, std::size_t least) {
    if (points.size() < least || points.size() > max_outline_points) {
        const std::string rule = points.size() < least ? " needs at least " + std::to_string(least)
                                                       : " may have at most " + std::to_string(max_outline_points);
        return kind + rule + " points, but has " + std::to_string(points.size());
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!in_range(points[i])) {
            return out_of_range("point " + std::to_string(i) + " of " + kind, points[i]);
        }
    }
    return std::nullopt;
}

// Whether two points differ by no more than rounding.
bool coincide(Vec2 a, Vec2 b) {
    const auto same = [](float p, float q) {
        return std::abs(p - q) <= std::max(std::numeric_limits<float>::epsilon() * std::abs(p), min_shape_size / 2);
    };
    return same(a.x, b.x) && same(a.y, b.y);
}

void add_piece(CookedShape& out, std::span<const Vec2> points) {
    out.pieces.push_back({static_cast<std::uint32_t>(out.vertices.size()), static_cast<std::uint32_t>(points.size())});
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2d edge = widened(points[i + 1 == points.size() ? 0 : i + 1]) - widened(points[i]);
        const double span = length(edge);
        out.vertices.push_back({points[i], span > 0 ? narrowed({edge.y / span, -edge.x / span}) : Vec2{1, 0}});
    }
}

Refusal build(const Circle& circle, CookedShape& out) {
    if (Refusal refusal = check_size("a circle's radius", circle.radius)) {
        return refusal;
    }
    out.radius = circle.radius;
    out.pieces.push_back({0, 1});
    out.vertices.push_back({{0, 0}, {1, 0}});
    return std::nullopt;
}

Refusal build(const Box& box, CookedShape& out) {
    if (Refusal refusal = check_size("a box's width", box.width)) {
        return refusal;
    }
    if (Refusal refusal = check_size("a box's height", box.height)) {
        return refusal;
    }
    if (Refusal refusal = check_rounding("a box's radius", box.radius)) {
        return refusal;
    }
    const float x = box.width / 2;
    const float y = box.height / 2;
    out.radius = box.radius;
    out.pieces.push_back({0, 4});
    out.vertices.assign({{{-x, -y}, {0, -1}}, {{x, -y}, {1, 0}}, {{x, y}, {0, 1}}, {{-x, y}, {-1, 0}}});
    return std::nullopt;
}

Refusal build_concave(std::span<const Vec2> outline, float radius, CookedShape& out) {
    const Triangulation triangles = triangulate(outline);
    if (triangles.crossing) {
        return "a polygon's outline crosses or touches itself at " + point_text(*triangles.crossing);
    }
    const Vector<Vector<Vec2>> pieces = convex_pieces(outline, triangles.corners);
    if (radius > 0 && pieces.size() > 1) {
        return "only a convex polygon can have a radius, but this one is concave";
    }
    for (const Vector<Vec2>& piece : pieces) {
        add_piece(out, piece);
    }
    return std::nullopt;
}

Refusal build(const PolygonView& polygon, CookedShape& out) {
    if (Refusal refusal = check_points("a polygon", polygon.points, 3)) {
        return refusal;
    }
    if (Refusal refusal = check_rounding("a polygon's radius", polygon.radius)) {
        return refusal;
    }
    const Outline outline = tidy_outline(polygon.points);
    if (outline.points.size() < 3) {
        return "a polygon has no area: its points are collinear or coincide";
    }
    if (std::all_of(outline.points.begin(), outline.points.end(),
                    [&](Vec2 point) { return length(point - outline.points[0]) < min_shape_size; })) {
        return "a polygon must be at least " + to_text(min_shape_size) + " across";
    }
    out.radius = polygon.radius;
    if (!outline.convex) {
        return build_concave(outline.points, polygon.radius, out);
    }
    add_piece(out, outline.points);
    return std::nullopt;
}

Refusal build(const Capsule& capsule, CookedShape& out) {
    const std::array ends{capsule.a, capsule.b};
    if (Refusal refusal = check_points("a capsule", ends, 2)) {
        return refusal;
    }
    if (Refusal refusal = check_size("a capsule's radius", capsule.radius)) {
        return refusal;
    }
    const bool is_circle = coincide(capsule.a, capsule.b) || length(capsule.b - capsule.a) <= 1e-6F * capsule.radius;
    out.radius = capsule.radius;
    add_piece(out, std::span(ends).first(is_circle ? 1 : 2));
    return std::nullopt;
}

Refusal build(const Segment& segment, CookedShape& out) {
    const std::array ends{segment.a, segment.b};
    if (Refusal refusal = check_points("a segment", ends, 2)) {
        return refusal;
    }
    if (coincide(segment.a, segment.b)) {
        return "a segment has no length: both its ends are at " + point_text(segment.a);
    }
    add_piece(out, ends);
    return std::nullopt;
}

Refusal build(const ChainView& chain, CookedShape& out) {
    if (Refusal refusal = check_points(chain.loop ? "a looped chain" : "a chain", chain.points, chain.loop ? 3 : 2)) {
        return refusal;
    }
    if (static_cast<unsigned>(chain.solid_side) > static_cast<unsigned>(Side::right)) {
        return "a chain's solid_side is not one of its enumerators";
    }
    Vec2 last = chain.points[0];
    for (std::size_t segment = 0; segment < chain.segment_count(); ++segment) {
        const Vec2 given = chain.points[(segment + 1) % chain.points.size()];
        // Closing on the very point that it began at leaves no crack.
        const Vec2 end = coincide(given, chain.points[0]) ? chain.points[0] : given;
        if (!coincide(last, end)) {
            add_piece(out, std::array{last, end});
            out.pieces.back().segment = static_cast<int>(segment);
            last = end;
        }
    }
    if (out.pieces.size() < (chain.loop ? 3U : 1U)) {
        return chain.loop ? "a looped chain needs at least 3 distinct points"
                          : "a chain has no length: all its points coincide";
    }
    return std::nullopt;
}

void place(CookedShape& shape, const Transform& placement) {
    const PreciseFrame frame = widened(placement);
    for (HullVertex& vertex : shape.vertices) {
        vertex.point = narrowed(frame.to_world(widened(vertex.point)));
        if (shape.vertices.size() > 1) {
            vertex.normal = rotate(placement.rotation, vertex.normal);
        }
    }
    shape.centroid = narrowed(frame.to_world(widened(shape.centroid)));
}

}  // namespace

std::optional<std::string> cook_pieces(const GeometryView& geometry, CookedShape& out) {
    out.vertices.clear();
    out.pieces.clear();
    out.radius = 0;
    return std::visit([&](const auto& form) { return build(form, out); }, geometry);
}

std::optional<std::string> cook(const GeometryView& geometry, const Transform& placement, CookedShape& out) {
    if (!in_range(placement.position)) {
        return out_of_range("a shape's offset", placement.position);
    }
    if (!in_range({placement.rotation.cos, placement.rotation.sin})) {
        return "a shape's angle must be finite";
    }
    if (Refusal refusal = cook_pieces(geometry, out)) {
        return refusal;
    }
    if (const Box* box = std::get_if<Box>(&geometry); box != nullptr && box->radius == 0) {
        // The commonest shape by far takes the short way.
        out.area = box->width * box->height;
        out.centroid = {};
        out.gyration = (box->width * box->width + box->height * box->height) / 12;
    } else {
        measure(out);
    }
    if (placement != Transform{}) {
        place(out, placement);
    }
    return std::nullopt;
}

}  // namespace carom::detail
