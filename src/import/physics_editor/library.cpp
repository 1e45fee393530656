#include "import/physics_editor/library.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace carom::importing {
namespace {

constexpr float gap = 20;

struct Span {
    float left = 0;
    float right = 0;
};

// Always includes the body's origin.
Span span_of(const LibraryBody& body) {
    Span span;
    const auto include = [&span](float x, float radius) {
        span = {std::min(span.left, x - radius), std::max(span.right, x + radius)};
    };
    for (const Fixture& fixture : body.fixtures) {
        for (const PlacedGeometry& piece : fixture.pieces) {
            if (const auto* circle = std::get_if<Circle>(&piece.geometry)) {
                include(piece.offset.x, circle->radius);
            } else if (const auto* polygon = std::get_if<Polygon>(&piece.geometry)) {
                for (const Vec2 point : polygon->points) {
                    include(point.x, 0);
                }
            }
        }
    }
    return span;
}

}  // namespace

void Fixture::add_circle(Point center, double radius) {
    pieces.push_back({Circle{static_cast<float>(radius)}, narrow(center)});
}

void Fixture::add_polygon(std::vector<Point> points, Report& report) {
    if (auto piece = to_geometry({.kind = Outline::Kind::polygon, .points = std::move(points)}, {})) {
        pieces.push_back(std::move(*piece));
    } else {
        report.warn(source.place, source.label + " has a polygon with no extent, which is left out");
    }
}

void add_side_by_side(std::vector<LibraryBody> bodies, Builder& builder, Report& report) {
    std::stable_sort(bodies.begin(), bodies.end(),
                     [](const LibraryBody& a, const LibraryBody& b) { return a.def.name < b.def.name; });
    std::optional<float> free_from;
    for (const LibraryBody& body : bodies) {
        const Span span = span_of(body);
        BodyDef def = body.def;
        def.position.x = free_from ? std::ceil(*free_from - span.left) : 0;
        free_from = def.position.x + span.right + gap;
        const BodyId id = builder.add_body(def, body.source);
        if (body.fixtures.empty()) {
            report.warn(body.source.place, body.source.label + " has no fixtures");
        }
        for (const Fixture& fixture : body.fixtures) {
            if (fixture.pieces.empty()) {
                report.warn(fixture.source.place, fixture.source.label + " has no circle and no polygon");
            }
            for (const PlacedGeometry& piece : fixture.pieces) {
                builder.add_shape(id, piece, fixture.def, fixture.source);
            }
        }
    }
}

void warn_of_other_keys(const Node& record, std::initializer_list<std::string_view> known, Report& report) {
    for (const Node& field : record.children) {
        if (std::find(known.begin(), known.end(), field.name) == known.end()) {
            report.warn_once(field.place, "the key " + in_quotes(field.name) + " is not imported");
        }
    }
}

}  // namespace carom::importing
