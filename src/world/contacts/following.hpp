// The solver holds a contact's normal and levers for a whole step. Those of the step's start lag behind the bodies,
// and those of its middle do not. `collision/follow_kernel.hpp` picks the contacts for which that matters.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// Moves the normal and levers of a pair that bears a load on to the middle of the step. The gaps stay.
// Returns false, and leaves them, if the pair would rock too quickly for a step to follow.
[[nodiscard]] bool follow_contact(const State& state, const PairEnds& ends, Manifold& manifold);

}  // namespace carom::detail
