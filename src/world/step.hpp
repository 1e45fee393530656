// One step of a world.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// Runs callbacks. What they throw is left with Engine::errors.
void run_step(Engine& engine, float dt);

}  // namespace carom::detail
