// Measures the surfaces of the contacts that `collision/follow_kernel.hpp` picks, for `solver/turning_kernel.hpp`.
#pragma once

#include "world/model/state.hpp"

#include <optional>

namespace carom::detail {

// For a pair that bears a load. A rocker's points are moved a little, to slow it.
// Gives nothing, and leaves them, if the pair would rock too quickly for a step to follow.
[[nodiscard]] std::optional<Curvature> follow_contact(const State& state, const PairEnds& ends, Manifold& manifold);

}  // namespace carom::detail
