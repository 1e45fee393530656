// Changes to the world's own def.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// Not during a step.
void redefine_world(Engine& engine, const WorldDef& def);

}  // namespace carom::detail
