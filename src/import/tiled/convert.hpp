// Decides what in a level is solid, and makes the bodies.
#pragma once

#include "import/tiled/map.hpp"

#include <carom/import.hpp>

#include <string>

namespace carom::importing::tiled {

// Returns the text of a scene.
[[nodiscard]] std::string convert(const Level& level, const ImportOptions& options, Report& report);

}  // namespace carom::importing::tiled
