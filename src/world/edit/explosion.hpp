// What a blast does.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// `near` has every solid shape within the radius, in a repeatable order.
void explode(Engine& engine, const Explosion& explosion, std::span<const ShapeId> near);

}  // namespace carom::detail
