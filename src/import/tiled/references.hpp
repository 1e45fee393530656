// The other files that one of Tiled's files means.
#pragma once

#include "import/document.hpp"

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace carom::importing::tiled {

// The file that a reference names, from `folder`. A missing one is an error, which calls it a `kind`.
[[nodiscard]] std::optional<std::filesystem::path> resolve(const Node& reference, std::string_view kind,
                                                           const std::filesystem::path& folder, Report& report);

// By name, so that nothing depends on the file system's order.
[[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

}  // namespace carom::importing::tiled
