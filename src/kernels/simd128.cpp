// Four lanes in WebAssembly.
#include "kernels/built.hpp"

#if defined(CAROM_SIMD128)
#include "simd/sets/simd128.hpp"
#define CAROM_ISA simd128
#define CAROM_LANES 4
#include "kernels/table.hpp"

const carom::detail::Kernels* const carom::detail::simd128_kernels = &simd128::table;
#else
const carom::detail::Kernels* const carom::detail::simd128_kernels = nullptr;
#endif
