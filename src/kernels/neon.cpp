// Four lanes on 64-bit ARM.
#include "kernels/built.hpp"

#if defined(CAROM_ARM64)
#include "simd/sets/neon.hpp"
#define CAROM_ISA neon
#define CAROM_LANES 4
#include "kernels/table.hpp"

const carom::detail::Kernels* const carom::detail::neon_kernels = &neon::table;
#else
const carom::detail::Kernels* const carom::detail::neon_kernels = nullptr;
#endif
