// The kernels of each instruction set, or null where they are not built.
#pragma once

#include "base/platform.hpp"

namespace carom::detail {

struct Kernels;

extern const Kernels* const scalar_kernels;
extern const Kernels* const sse2_kernels;
extern const Kernels* const avx2_kernels;
extern const Kernels* const neon_kernels;
extern const Kernels* const simd128_kernels;

}  // namespace carom::detail
