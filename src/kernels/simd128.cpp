// Four lanes in WebAssembly.
#define CAROM_ISA simd128
#define CAROM_LANES 4
#include "kernels/table.hpp"

namespace carom::detail {

extern const Kernels simd128_kernels;
const Kernels simd128_kernels = simd128::table;

}  // namespace carom::detail
