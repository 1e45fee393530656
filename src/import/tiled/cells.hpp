// The data of tile layers: its encodings, and the meaning of a global id.
#pragma once

#include "import/document.hpp"
#include "import/tiled/map.hpp"

#include <cstdint>
#include <vector>

namespace carom::importing::tiled {

inline constexpr std::int64_t max_cells = std::int64_t{1} << 26;  // In all layers together: 256 MiB unpacked.
inline constexpr std::int64_t max_coordinate = 1'000'000;         // In cells, and for a tile's size in pixels.

// Takes the layer's cells out of `cells_left` before it unpacks anything.
[[nodiscard]] std::vector<Chunk> read_chunks(const Node& layer, bool infinite, std::int64_t& cells_left,
                                             Report& report);

[[nodiscard]] Cell to_cell(std::uint32_t global_id, const TilesetIndex& index, Place place, Report& report);

}  // namespace carom::importing::tiled
