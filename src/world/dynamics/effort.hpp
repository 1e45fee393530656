// Gives more substeps to the small islands whose loads need them. Constraints stiffen with the substep rate, so twice
// the substeps leave a quarter of the sag. The choice follows from the state alone, so it is repeatable.
#pragma once

#include "solver/solver.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

// After the solve, and before anything changes the graph.
void adjust_effort(State& state, const Schedule& schedule, const Solver& solver, const StepRates& rates);

}  // namespace carom::detail
