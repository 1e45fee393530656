// Picks the kernels for this processor.
#pragma once

#include "solver/kernels.hpp"

namespace carom::detail {

// Null if this build or this processor cannot run them.
[[nodiscard]] const Kernels* find_kernels(Simd simd);

}  // namespace carom::detail
