// Gives more substeps to the small islands whose loads need them. Constraints stiffen with the substep rate, so twice
// the substeps leave a quarter of the sag. The choice follows from the state alone, so it is repeatable.
#pragma once

#include "solver/solver.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

// A new joint has no force to start from. A bridge would drop while its forces built up, and then be caught with a
// jerk, so its bodies begin with extra effort and lose it at once if they do not need it.
void start_carefully(State& state, std::uint32_t body);

// After the solve, and before anything changes the graph.
void adjust_effort(State& state, const Schedule& schedule, const Solver& solver, const StepRates& rates);

}  // namespace carom::detail
