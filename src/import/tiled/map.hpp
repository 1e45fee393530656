// Tiled maps with their tilesets and templates read in, whichever way they were spelt.
#pragma once

#include "import/outline.hpp"
#include "import/tiled/grid.hpp"
#include "import/tiled/properties.hpp"

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace carom::importing::tiled {

struct Tileset;

// One use of a tile.
struct Cell {
    const Tileset* tileset = nullptr;  // Null for no tile.
    std::uint32_t id = 0;              // Within the tileset.
    bool flip_x = false;
    bool flip_y = false;
    bool flip_diagonal = false;  // On a hexagonal map: turned by 60 degrees.
    bool turn_120 = false;       // On a hexagonal map only.
};

struct Object {
    Place place{};
    std::int64_t id = 0;
    std::string name{};
    std::string class_name{};
    Point position{};
    double rotation = 0;  // In degrees, clockwise on the screen, about the position.
    Outline outline{};    // A point has no size.
    bool text = false;
    Cell cell{};
    Properties properties{};  // With those of its template, tile and class.
};

struct Tile {
    Place place{};
    std::string class_name{};
    Properties properties{};
    Properties with_class{};      // Kept apart, because a tile object may have another class.
    std::optional<Point> size{};  // Of its own image.
    bool has_image = false;
    std::vector<Object> shapes{};
    std::vector<std::uint32_t> frames{};
};

struct Tileset {
    Place place{};
    std::string name{};
    Point tile_size{};
    Point offset{};
    std::optional<Point> alignment{};     // Where a tile object's position is, as a fraction of its size.
    std::optional<std::int64_t> count{};  // Of the tiles cut from its image.
    bool fills_cell = false;              // Tiles on layers are drawn at the map's cell size.
    bool keeps_aspect = false;
    Grid grid{};  // The one that collision shapes are drawn on.
    Properties properties{};
    std::map<std::uint32_t, Tile> tiles{};  // Those that the file says anything about.
    std::optional<Error> missing{};         // Why its file was not found, which matters only if a tile is used.

    [[nodiscard]] const Tile* find(std::uint32_t id) const {
        const auto tile = tiles.find(id);
        return tile != tiles.end() ? &tile->second : nullptr;
    }
};

// Tilesets by their first global id.
using TilesetIndex = std::map<std::uint32_t, const Tileset*>;

// A rectangle of global tile ids with their flip flags, row by row.
struct Chunk {
    std::int64_t column = 0;
    std::int64_t row = 0;
    std::int64_t width = 0;
    std::vector<std::uint32_t> ids{};
};

struct Layer {
    enum class Kind { tiles, objects, image, group };

    Kind kind = Kind::tiles;
    Place place{};
    std::string name{};
    Point offset{};
    Point parallax{1, 1};
    Properties properties{};
    std::vector<Chunk> chunks{};
    std::vector<Object> objects{};
    std::vector<Layer> layers{};
};

struct Map {
    Place file{};
    Point position{};  // In its world.
    Grid grid{};
    Properties properties{};
    TilesetIndex index{};
    std::vector<Layer> layers{};
};

// One map, or those of a world.
struct Level {
    Place file{};
    std::deque<Tileset> tilesets{};  // Also those that only templates use.
    std::vector<Map> maps{};
};

}  // namespace carom::importing::tiled
