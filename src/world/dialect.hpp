// What the npm package asks of the engine to keep to Matter's laws, and no game has a use for. It is no part of the
// state, so snapshots leave it alone, and the package states it before each step.
#pragma once

namespace carom {
class World;
}

namespace carom::detail {

// Without it, an impact meets only its own bodies and their joints, as in Matter.
void set_backing(World& world, bool is_felt);

}  // namespace carom::detail
