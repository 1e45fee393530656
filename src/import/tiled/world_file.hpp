// A Tiled world, which says where maps lie beside each other.
#pragma once

#include "import/document.hpp"
#include "import/outline.hpp"

#include <filesystem>
#include <vector>

namespace carom::importing::tiled {

struct PlacedMap {
    std::filesystem::path path{};
    Point position{};
    bool matched = false;  // By a pattern, which may catch other files than maps.
};

[[nodiscard]] bool is_world(const Node& root);

// Those that it lists, and then those in `folder` that its patterns match.
[[nodiscard]] std::vector<PlacedMap> maps_of_world(const Node& root, const std::filesystem::path& folder,
                                                   Report& report);

}  // namespace carom::importing::tiled
