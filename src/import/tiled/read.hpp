// From the document of a map or a world, and the files it refers to, to a Level.
#pragma once

#include "import/document.hpp"
#include "import/tiled/map.hpp"

#include <filesystem>

namespace carom::importing::tiled {

[[nodiscard]] bool is_map(const Node& root);

// `path` is where the document came from. `project` may be empty. Unless there is an error, the level has a map.
[[nodiscard]] Level read_level(const Node& root, const std::filesystem::path& path,
                               const std::filesystem::path& project, Report& report);

}  // namespace carom::importing::tiled
