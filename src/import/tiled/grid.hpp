// Where Tiled draws cells and objects, in each of its orientations. "Screen" is the picture of the map, in pixels.
#pragma once

#include "import/outline.hpp"

#include <cstdint>

namespace carom::importing::tiled {

enum class Orientation { orthogonal, isometric, oblique, staggered, hexagonal };

struct Grid {
    Orientation orientation = Orientation::orthogonal;
    std::int64_t cell_width = 1;
    std::int64_t cell_height = 1;
    std::int64_t rows = 1;      // An isometric map's top corner lies this many half cells from the left.
    std::int64_t hex_side = 0;  // 0 unless hexagonal.
    bool stagger_columns = false;
    bool stagger_even = false;
    Point skew{};

    [[nodiscard]] Point cell_size() const;
    // From the coordinates that objects are stored in, to the screen.
    [[nodiscard]] Affine projection() const;
    // The point on the screen that the bottom left corner of a cell's tile hangs from.
    [[nodiscard]] Point anchor(std::int64_t column, std::int64_t row) const;
    // The border of a cell, from its anchor.
    [[nodiscard]] Outline cell_outline() const;
};

}  // namespace carom::importing::tiled
