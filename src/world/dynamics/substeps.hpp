// The one rule for extra work: an island asks for the substeps that would bring its sag within tolerance, since sag
// falls with their square. The choice follows from the state alone, so it is repeatable.
#pragma once

#include "solver/sag.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

// After the solve, and before anything changes the graph.
void request_substeps(State& state, const Schedule& schedule, std::span<const Sag> sags);

}  // namespace carom::detail
