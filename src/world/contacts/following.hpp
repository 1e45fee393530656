// The solver holds a contact's normal and levers for a whole step. Those of the step's start lag behind the bodies,
// and those of its middle do not. `collision/follow_kernel.hpp` picks the contacts for which that matters.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// Moves the normal and levers of a pair that bears a load to where half a step will take them. The gaps stay.
void lead_by_half_a_step(const State& state, const PairEnds& ends, Manifold& manifold);

}  // namespace carom::detail
