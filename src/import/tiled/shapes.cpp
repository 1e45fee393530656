#include "import/tiled/shapes.hpp"

#include <algorithm>

namespace carom::importing::tiled {
namespace {

// Points that are placed by hand miss a tile's edge by a tenth of a pixel or so.
constexpr double snap_fraction = 1.0 / 64;
constexpr double max_snap = 0.5;

bool has_extent(const Object& object) { return object.outline.size != Point{} || object.outline.points.size() > 1; }

Source source_of(const Cell& cell) {
    const Tile* tile = cell.tileset->find(cell.id);
    return {tile != nullptr ? tile->place : cell.tileset->place,
            "tile " + std::to_string(cell.id) + " of tileset " + in_quotes(cell.tileset->name)};
}

}  // namespace

Affine object_transform(const Object& object, const Grid& grid) {
    Affine projection = grid.projection();
    const Affine placement = shift(projection(object.position)) * turn(object.rotation);
    projection.origin = {};
    // Pictures and text stand upright on a slanted grid.
    return object.cell.tileset != nullptr || object.text ? placement : placement * projection;
}

Point tile_size(const Cell& cell) {
    const Tile* tile = cell.tileset->find(cell.id);
    const Point size = tile != nullptr && tile->size ? *tile->size : cell.tileset->tile_size;
    return {std::max(size.x, 1.0), std::max(size.y, 1.0)};
}

Affine tile_transform(const Cell& cell, Point size, const Grid& grid) {
    const Point image = tile_size(cell);
    Point stretch{size.x / image.x, size.y / image.y};
    if (cell.tileset->keeps_aspect) {
        stretch.x = stretch.y = std::min(stretch.x, stretch.y);
    }
    const Affine resize = scale(stretch.x, stretch.y);
    Point middle = 0.5 * size + resize(cell.tileset->offset);
    Affine flips = scale(cell.flip_x ? -1 : 1, cell.flip_y ? -1 : 1);
    if (grid.orientation == Orientation::hexagonal) {
        flips = turn((cell.flip_diagonal ? 60 : 0) + (cell.turn_120 ? 120 : 0)) * flips;
    } else if (cell.flip_diagonal) {
        flips = flips * Affine{.x_axis = {0, 1}, .y_axis = {1, 0}};
        // Width and height change places, and the bottom left corner stays.
        middle = middle + (0.5 * (size.y - size.x)) * Point{1, 1};
    }
    return shift(middle) * flips * resize * shift(-0.5 * image);
}

bool has_collision_shapes(const Cell& cell) {
    const Tile* tile = cell.tileset != nullptr ? cell.tileset->find(cell.id) : nullptr;
    return tile != nullptr && std::any_of(tile->shapes.begin(), tile->shapes.end(), has_extent);
}

std::vector<Part> tile_parts(const Cell& cell, const Properties& inherited, const Physics& physics, Report& report) {
    const Point image = tile_size(cell);
    const Tile* tile = cell.tileset->find(cell.id);
    const Source source = source_of(cell);
    const std::string tile_class = tile != nullptr ? tile->class_name : "";
    if (tile != nullptr && tile->has_image && !tile->size) {
        report.warn(source.place, source.label + " does not give its image's size, so the tileset's is used");
    }
    if (!has_collision_shapes(cell)) {
        Part whole;
        whole.def = physics.shape(inherited);
        whole.source = source;
        whole.outline.size = image;
        whole.def.name = tile_class;
        return {whole};
    }
    // An isometric tileset has its shapes on a diamond at the foot of the image.
    const Grid& grid = cell.tileset->grid;
    const Affine to_image = shift({0, grid.orientation == Orientation::isometric ? image.y - grid.cell_size().y : 0});
    std::vector<Part> parts;
    for (const Object& shape : tile->shapes) {
        if (!has_extent(shape) || physics.solid(shape.properties) == false) {
            continue;
        }
        physics.warn_of_body(shape.properties, "a collision object is no body; put it on the tile");
        Part part{shape.outline,
                  to_image * object_transform(shape, grid),
                  physics.shape(overlay(shape.properties, inherited)),
                  {shape.place, source.label}};
        part.def.name = !shape.name.empty() ? shape.name : !shape.class_name.empty() ? shape.class_name : tile_class;
        snap_to_box(part.outline, part.transform, image,
                    std::min(max_snap, snap_fraction * std::min(image.x, image.y)));
        parts.push_back(std::move(part));
    }
    return parts;
}

void check_tile(const Cell& cell, Report& report) {
    const Tile* tile = cell.tileset->find(cell.id);
    const Source source = source_of(cell);
    if (tile == nullptr) {
        if (cell.tileset->count && cell.id >= *cell.tileset->count) {
            report.warn(source.place, "the map uses " + source.label + ", which has no such tile");
        }
        return;
    }
    for (const Object& shape : tile->shapes) {
        if (!has_extent(shape)) {
            report.warn(shape.place, source.label + " has a collision object with no size, which is left out");
        }
    }
    const auto changes_shape = [&cell](std::uint32_t frame) {
        return frame != cell.id && has_collision_shapes({.tileset = cell.tileset, .id = frame});
    };
    if (std::any_of(tile->frames.begin(), tile->frames.end(), changes_shape)) {
        report.warn(source.place, source.label + " is animated: the collision shapes of its other frames are left out");
    }
}

}  // namespace carom::importing::tiled
