// Continuous collision: a body that moved far for its size is swept along its path, and stopped at its first hit.
// The next step finds the contact there and resolves it, bounce included.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// Sweeps StepLists::fast against static shapes, then the bullets against everything. Runs callbacks.
void sweep_fast_bodies(Engine& engine);

}  // namespace carom::detail
