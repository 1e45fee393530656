// Sixteen lanes on x86-64 with AVX-512.
#define CAROM_ISA avx512
#define CAROM_LANES 16
#include "kernels/table.hpp"

namespace carom::detail {

extern const Kernels avx512_kernels;
const Kernels avx512_kernels = avx512::table;

}  // namespace carom::detail
