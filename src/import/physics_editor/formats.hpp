// PhysicsEditor's files. They are libraries of named bodies, which are imported side by side.
#pragma once

#include "import/document.hpp"

#include <string>

namespace carom::importing {

// The JSON for Phaser with Matter.js.
[[nodiscard]] bool is_matter_shapes(const Node& root);

// These return the text of a scene.
[[nodiscard]] std::string import_matter_shapes(const Node& root, Report& report);
[[nodiscard]] std::string import_cocos_shapes(const Node& plist, Report& report);

}  // namespace carom::importing
