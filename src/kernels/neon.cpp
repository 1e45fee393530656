// Four lanes on AArch64.
#define CAROM_ISA neon
#define CAROM_LANES 4
#include "kernels/table.hpp"

namespace carom::detail {

extern const Kernels neon_kernels;
const Kernels neon_kernels = neon::table;

}  // namespace carom::detail
