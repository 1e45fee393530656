// Turns a verb's SCENE argument into a scene.
#pragma once

#include <carom/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>

#include "demos.hpp"
#include "verb.hpp"

namespace carom::app {

// Opens a scene file or a snapshot or, if there is no such file, the demo of that name.
Result<Scene> open_scene(const std::string& source);

// The demo that open_scene would open, or null if it would read a file.
const Demo* demo_meant_by(const std::string& source);

// The step before which the script will next add a body of this name.
std::optional<std::uint64_t> step_that_adds(const Scene& scene, const std::string& name);

// The positional argument that goes with it.
Option scene_argument(std::string& source);

}  // namespace carom::app
