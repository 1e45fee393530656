// One lane, in the language's own types, for any processor. See lanes.hpp for what each instruction set must offer.
#pragma once

#include "base/platform.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

namespace carom::detail::scalar {

using Wide = float;
using WideInt = std::int32_t;
using WideDouble = double;
using Mask = std::int32_t;
using DoubleMask = Mask;

CAROM_INLINE Wide sqrt(Wide x) { return std::sqrt(x); }
CAROM_INLINE Wide min(Wide a, Wide b) { return a < b ? a : b; }
CAROM_INLINE Wide max(Wide a, Wide b) { return a > b ? a : b; }
CAROM_INLINE Wide or_zero(Mask mask, Wide x) { return mask ? x : 0; }
CAROM_INLINE Wide select(Mask mask, Wide a, Wide b) { return mask ? a : b; }

CAROM_INLINE WideInt as_int(Wide x) { return std::bit_cast<WideInt>(x); }
CAROM_INLINE Wide as_float(WideInt x) { return std::bit_cast<Wide>(x); }

CAROM_INLINE std::uint32_t bits(Mask mask) { return static_cast<std::uint32_t>(mask); }

CAROM_INLINE WideDouble sqrt(WideDouble x) { return std::sqrt(x); }
CAROM_INLINE WideDouble min(WideDouble a, WideDouble b) { return a < b ? a : b; }
CAROM_INLINE WideDouble max(WideDouble a, WideDouble b) { return a > b ? a : b; }
CAROM_INLINE WideDouble or_zero(DoubleMask mask, WideDouble x) { return mask ? x : 0; }
CAROM_INLINE WideDouble select(DoubleMask mask, WideDouble a, WideDouble b) { return mask ? a : b; }

}  // namespace carom::detail::scalar
