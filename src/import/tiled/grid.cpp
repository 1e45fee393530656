#include "import/tiled/grid.hpp"

namespace carom::importing::tiled {
namespace {

Point point(std::int64_t x, std::int64_t y) { return {static_cast<double>(x), static_cast<double>(y)}; }

// A staggered cell is a hexagon whose sides have no length. Tiled rounds its halves down to whole pixels.
struct Hexagon {
    explicit Hexagon(const Grid& grid)
        : side(grid.stagger_columns ? point(grid.hex_side, 0) : point(0, grid.hex_side)),
          slope(grid.stagger_columns ? point((grid.cell_width - grid.hex_side) / 2, grid.cell_height / 2)
                                     : point(grid.cell_width / 2, (grid.cell_height - grid.hex_side) / 2)),
          pitch(slope + side),
          size(pitch + slope) {}

    Point side;
    Point slope;  // The extent of a slanted edge.
    Point pitch;  // From one line of cells to the next, shifted one.
    Point size;
};

}  // namespace

Point Grid::cell_size() const { return point(cell_width, cell_height); }

Affine Grid::projection() const {
    const Point cell = cell_size();
    if (orientation == Orientation::isometric) {
        // Both axes are measured so that a cell is its height long.
        const double run = cell.x / (2 * cell.y);
        return {.x_axis = {run, 0.5}, .y_axis = {-run, 0.5}, .origin = point(rows * cell_width / 2, 0)};
    }
    if (orientation == Orientation::oblique) {
        return {.x_axis = {1, skew.y / cell.x}, .y_axis = {skew.x / cell.y, 1}};
    }
    return {};
}

Point Grid::anchor(std::int64_t column, std::int64_t row) const {
    if (orientation == Orientation::isometric) {
        return projection()(point(column * cell_height, row * cell_height)) + point(-cell_width / 2, cell_height);
    }
    if (orientation == Orientation::orthogonal || orientation == Orientation::oblique) {
        return projection()(point(column * cell_width, (row + 1) * cell_height));
    }
    const Hexagon hexagon(*this);
    const bool odd = (stagger_columns ? column : row) % 2 != 0;
    const double shifted = odd != stagger_even ? 1 : 0;
    const Point cell = point(column, row);
    const Point pitches = stagger_columns ? Point{cell.x, 2 * cell.y + shifted} : Point{2 * cell.x + shifted, cell.y};
    return {pitches.x * hexagon.pitch.x, pitches.y * hexagon.pitch.y + hexagon.size.y};
}

Outline Grid::cell_outline() const {
    const Point cell = cell_size();
    Outline outline{.kind = Outline::Kind::polygon};
    if (orientation == Orientation::isometric) {
        outline.points = {{0, -cell.y / 2}, {cell.x / 2, -cell.y}, {cell.x, -cell.y / 2}, {cell.x / 2, 0}};
    } else if (orientation == Orientation::orthogonal || orientation == Orientation::oblique) {
        const Affine to_screen = projection();
        outline.points = {{0, 0}, to_screen({0, -cell.y}), to_screen({cell.x, -cell.y}), to_screen({cell.x, 0})};
    } else {
        const Hexagon hexagon(*this);
        const Point near = hexagon.slope;
        const Point far = hexagon.pitch;
        const Point size = hexagon.size;
        outline.points = {{0, -near.y},     {0, -far.y},       {near.x, -size.y}, {far.x, -size.y},
                          {size.x, -far.y}, {size.x, -near.y}, {far.x, 0},        {near.x, 0}};
    }
    return outline;
}

}  // namespace carom::importing::tiled
