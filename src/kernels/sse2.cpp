// Four lanes on x86.
#include "kernels/built.hpp"

#if defined(CAROM_X86)
#include "simd/sets/sse2.hpp"
#define CAROM_ISA sse2
#define CAROM_LANES 4
#include "kernels/table.hpp"

const carom::detail::Kernels* const carom::detail::sse2_kernels = &sse2::table;
#else
const carom::detail::Kernels* const carom::detail::sse2_kernels = nullptr;
#endif
