// The shapes that one object or one use of a tile gives.
#pragma once

#include "import/builder.hpp"
#include "import/tiled/map.hpp"
#include "import/tiled/physics.hpp"

#include <vector>

namespace carom::importing::tiled {

struct Part {
    Outline outline{};
    Affine transform{};
    ShapeDef def{};
    Source source{};
};

// From an object's outline to the screen, without the layer's offset.
[[nodiscard]] Affine object_transform(const Object& object, const Grid& grid);

// A tile's size in its tileset.
[[nodiscard]] Point tile_size(const Cell& cell);

// From the pixels of a tile's image to those of a box of `size`, in which it is drawn with its flips and offset.
[[nodiscard]] Affine tile_transform(const Cell& cell, Point size, const Grid& grid);

// Whether the tileset gives the tile anything to collide with. Points are mere markers.
[[nodiscard]] bool has_collision_shapes(const Cell& cell);

// The tile's collision shapes, or else its whole image, in the pixels of that image.
[[nodiscard]] std::vector<Part> tile_parts(const Cell& cell, const Properties& inherited, const Physics& physics,
                                           Report& report);

// Warns of a tile that its tileset lacks or describes in ways that are not imported.
void check_tile(const Cell& cell, Report& report);

}  // namespace carom::importing::tiled
