// One step of a world.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// Runs callbacks. What they throw is left with Engine::errors.
// False if the world would have too many pairs, and then no time passes.
[[nodiscard]] bool run_step(Engine& engine, float dt);
// A step of no length. The forces have their turn, in which they do nothing.
void run_pause(Engine& engine);

}  // namespace carom::detail
