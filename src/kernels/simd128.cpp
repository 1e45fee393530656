// Four lanes in WebAssembly.
#include "kernels/built.hpp"

#if defined(CAROM_SIMD128)
#include "simd/sets/simd128.hpp"
#define CAROM_ISA simd128
#define CAROM_LANES 4
#include "simd/wide_fields.hpp"
#include "solver/kernels.hpp"

// A build for size would leave the contact solver in pieces, which pass their vectors through memory. It is small and
// runs in every substep, so it alone is inlined whole.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#pragma clang attribute(__attribute__((flatten)), apply_to = function)
#include "solver/contact_kernel.hpp"
#pragma clang attribute pop

#include "kernels/table.hpp"

const carom::detail::Kernels* const carom::detail::simd128_kernels = &simd128::table;
#else
const carom::detail::Kernels* const carom::detail::simd128_kernels = nullptr;
#endif
