#include "import/tiled/layers.hpp"

#include <utility>

namespace carom::importing::tiled {
namespace {

Source source_of(const Object& object) {
    const std::string id = object.id != 0 ? " " + std::to_string(object.id) : "";
    return {object.place, "object" + id + (object.name.empty() ? "" : " " + in_quotes(object.name))};
}

std::string body_name(const Object& object) {
    if (!object.name.empty()) {
        return object.name;
    }
    const std::string kind = object.class_name.empty() ? "object" : object.class_name;
    return object.id != 0 ? kind + "#" + std::to_string(object.id) : kind;
}

void add_object(const Object& object, const LayerJob& job) {
    const Properties properties = overlay(object.properties, job.properties);
    const Source source = source_of(object);
    const Grid& grid = job.map.grid;

    // Parts are placed as if the object were not turned, so that the body can take its rotation.
    Object upright = object;
    upright.rotation = 0;
    Affine to_pivot = object_transform(upright, grid);
    const Point pivot = std::exchange(to_pivot.origin, {});
    Point middle = to_pivot(object.outline.middle());
    std::vector<Part> parts;
    if (const Cell& cell = object.cell; cell.tileset != nullptr) {
        const Point given = object.outline.size;
        const Point size{given.x != 0 ? given.x : tile_size(cell).x, given.y != 0 ? given.y : tile_size(cell).y};
        const Point alignment =
            cell.tileset->alignment.value_or(Point{grid.orientation == Orientation::isometric ? 0.5 : 0, 1});
        to_pivot = shift({-alignment.x * size.x, -alignment.y * size.y}) * tile_transform(cell, size, grid);
        middle = to_pivot(0.5 * tile_size(cell));
        parts = tile_parts(cell, properties, job.physics, job.report);
    } else {
        parts.push_back({.outline = object.outline, .def = job.physics.shape(properties), .source = source});
    }

    BodyDef def = job.physics.body(properties);
    def.name = body_name(object);
    def.position = narrow(job.offset + pivot + turn(object.rotation)(middle));
    def.angle = to_radians(object.rotation);
    job.add_parts(job.builder.add_body(def, source), parts, shift(-1 * middle) * to_pivot);
}

}  // namespace

void add_objects(const LayerJob& job) {
    // A layer's bodyType counts for its objects, unless something says that they are not solid.
    const bool typed_layer = job.physics.body_type(job.properties).has_value() && job.solid != false;
    for (const Object& object : job.layer.objects) {
        if (job.report.failed()) {
            return;
        }
        if (object.cell.tileset != nullptr && job.solid != false) {
            check_tile(object.cell, job.report);
        }
        if (job.physics.body_type(object.properties) || job.makes_solid(object.cell, object.properties) ||
            (typed_layer && job.physics.solid(object.properties) != false)) {
            add_object(object, job);
        } else if (job.solid != false && job.physics.solid(object.properties) != false) {
            job.physics.warn_of_any(object.properties, object.place,
                                    source_of(object).label + " is not solid and has no \"bodyType\"");
        }
    }
}

}  // namespace carom::importing::tiled
