// Finds a script's mistakes before the first step.
#pragma once

#include "scene/stage.hpp"

namespace carom::scene_file {

// Acts the whole script out on a scratch world, with no steps between. The stage is the scene as it starts.
[[nodiscard]] std::optional<Fault> rehearse(const Script& script, const Stage& stage);

}  // namespace carom::scene_file
