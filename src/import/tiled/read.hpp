// From a map's document, and the files it refers to, to a Map.
#pragma once

#include "import/document.hpp"
#include "import/tiled/map.hpp"

#include <filesystem>

namespace carom::importing::tiled {

// `path` is where the document came from. `project` may be empty.
[[nodiscard]] Map read_map(const Node& root, const std::filesystem::path& path, const std::filesystem::path& project,
                           Report& report);

}  // namespace carom::importing::tiled
