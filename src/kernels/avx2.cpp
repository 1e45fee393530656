// Eight lanes on x86, if this one file is compiled for AVX2.
#include "kernels/built.hpp"

#if defined(CAROM_X86) && defined(__AVX2__)
#include "simd/sets/avx2.hpp"
#define CAROM_ISA avx2
#define CAROM_LANES 8
#include "kernels/table.hpp"

const carom::detail::Kernels* const carom::detail::avx2_kernels = &avx2::table;
#else
const carom::detail::Kernels* const carom::detail::avx2_kernels = nullptr;
#endif
