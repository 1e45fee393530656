// PhysicsEditor's files. They are libraries of named bodies, which are imported side by side.
#pragma once

#include "import/document.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace carom::importing {

// Why the file is refused, if it is PhysicsEditor's project or the work of another exporter.
// Some can be told by their bytes, and would not parse; the others by their document.
[[nodiscard]] std::optional<std::string> refuse_dialect(std::string_view bytes);
[[nodiscard]] std::optional<std::string> refuse_dialect(const Node& root);

// The JSON for Phaser with Matter.js.
[[nodiscard]] bool is_matter_shapes(const Node& root);

// These return the text of a scene.
[[nodiscard]] std::string import_matter_shapes(const Node& root, Report& report);
[[nodiscard]] std::string import_cocos_shapes(const Node& plist, Report& report);

}  // namespace carom::importing
