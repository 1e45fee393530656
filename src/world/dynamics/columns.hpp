// Columns of boxes, alone or side by side. Contacts give a little, so a tall column buckles under its own weight long
// before its strain would be seen.
#pragma once

#include "solver/solver.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

// The island's strain as a multiple of what it can safely bear, if it is made of columns. Otherwise 0.
[[nodiscard]] float excess_height(const State& state, const Schedule& schedule, const StepRates& rates,
                                  const Island& island, const Strain& strain);

}  // namespace carom::detail
