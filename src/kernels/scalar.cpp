// One lane, for any processor. WebAssembly with SIMD does without: it could not load where these would be needed.
#include "kernels/built.hpp"

#if !defined(CAROM_SIMD128)
#include "simd/sets/scalar.hpp"
#define CAROM_ISA scalar
#define CAROM_LANES 1
#include "kernels/table.hpp"

const carom::detail::Kernels* const carom::detail::scalar_kernels = &scalar::table;
#else
const carom::detail::Kernels* const carom::detail::scalar_kernels = nullptr;
#endif
