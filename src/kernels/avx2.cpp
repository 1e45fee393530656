// Eight lanes on x86-64 with AVX2.
#define CAROM_ISA avx2
#define CAROM_LANES 8
#include "kernels/table.hpp"

namespace carom::detail {

extern const Kernels avx2_kernels;
const Kernels avx2_kernels = avx2::table;

}  // namespace carom::detail
