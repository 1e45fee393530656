// One lane, for any compiler and processor.
#define CAROM_ISA scalar
#define CAROM_LANES 1
#include "kernels/table.hpp"

namespace carom::detail {

extern const Kernels scalar_kernels;
const Kernels scalar_kernels = scalar::table;

}  // namespace carom::detail
