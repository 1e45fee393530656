// Four lanes on any x86-64.
#define CAROM_ISA sse2
#define CAROM_LANES 4
#include "kernels/table.hpp"

namespace carom::detail {

extern const Kernels sse2_kernels;
const Kernels sse2_kernels = sse2::table;

}  // namespace carom::detail
