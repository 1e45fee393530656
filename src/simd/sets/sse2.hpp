// Four lanes on any x86 with SSE2. See lanes.hpp for what each instruction set must offer.
#pragma once

#include "base/platform.hpp"

#include <emmintrin.h>

#include <concepts>
#include <cstdint>

namespace carom::detail::sse2 {

struct Wide {
    __m128 native;

    Wide() = default;
    CAROM_INLINE Wide(__m128 lanes) : native(lanes) {}
    CAROM_INLINE Wide(float each) : native(_mm_set1_ps(each)) {}
    Wide(std::same_as<double> auto) = delete;
};

struct WideInt {
    __m128i native;

    WideInt() = default;
    CAROM_INLINE WideInt(__m128i lanes) : native(lanes) {}
    CAROM_INLINE WideInt(std::int32_t each) : native(_mm_set1_epi32(each)) {}
};

struct WideDouble {
    __m128d native;

    WideDouble() = default;
    CAROM_INLINE WideDouble(__m128d lanes) : native(lanes) {}
    CAROM_INLINE WideDouble(double each) : native(_mm_set1_pd(each)) {}
    CAROM_INLINE WideDouble(double first, double second) : native(_mm_setr_pd(first, second)) {}
};

struct Mask {
    __m128 native;
};

struct DoubleMask {
    __m128d native;
};

CAROM_INLINE Wide operator+(Wide a, Wide b) { return _mm_add_ps(a.native, b.native); }
CAROM_INLINE Wide operator-(Wide a, Wide b) { return _mm_sub_ps(a.native, b.native); }
CAROM_INLINE Wide operator*(Wide a, Wide b) { return _mm_mul_ps(a.native, b.native); }
CAROM_INLINE Wide operator/(Wide a, Wide b) { return _mm_div_ps(a.native, b.native); }
CAROM_INLINE Wide operator-(Wide x) { return _mm_xor_ps(x.native, _mm_set1_ps(-0.0F)); }
CAROM_INLINE Wide sqrt(Wide x) { return _mm_sqrt_ps(x.native); }
CAROM_INLINE Wide min(Wide a, Wide b) { return _mm_min_ps(a.native, b.native); }
CAROM_INLINE Wide max(Wide a, Wide b) { return _mm_max_ps(a.native, b.native); }
CAROM_INLINE Mask operator<(Wide a, Wide b) { return {_mm_cmplt_ps(a.native, b.native)}; }
CAROM_INLINE Mask operator<=(Wide a, Wide b) { return {_mm_cmple_ps(a.native, b.native)}; }
CAROM_INLINE Mask operator==(Wide a, Wide b) { return {_mm_cmpeq_ps(a.native, b.native)}; }
CAROM_INLINE Mask operator!=(Wide a, Wide b) { return {_mm_cmpneq_ps(a.native, b.native)}; }
CAROM_INLINE Wide or_zero(Mask mask, Wide x) { return _mm_and_ps(mask.native, x.native); }
CAROM_INLINE Wide select(Mask mask, Wide a, Wide b) {
    return _mm_or_ps(_mm_and_ps(mask.native, a.native), _mm_andnot_ps(mask.native, b.native));
}

CAROM_INLINE WideInt as_int(Wide x) { return _mm_castps_si128(x.native); }
CAROM_INLINE Wide as_float(WideInt x) { return _mm_castsi128_ps(x.native); }
CAROM_INLINE WideInt operator+(WideInt a, WideInt b) { return _mm_add_epi32(a.native, b.native); }
CAROM_INLINE WideInt operator&(WideInt a, WideInt b) { return _mm_and_si128(a.native, b.native); }
CAROM_INLINE WideInt operator|(WideInt a, WideInt b) { return _mm_or_si128(a.native, b.native); }
CAROM_INLINE WideInt operator>>(WideInt x, int places) { return _mm_srai_epi32(x.native, places); }
CAROM_INLINE Mask operator<(WideInt a, WideInt b) { return {_mm_castsi128_ps(_mm_cmplt_epi32(a.native, b.native))}; }
CAROM_INLINE Mask operator==(WideInt a, WideInt b) { return {_mm_castsi128_ps(_mm_cmpeq_epi32(a.native, b.native))}; }

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {_mm_and_ps(a.native, b.native)}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {_mm_or_ps(a.native, b.native)}; }
CAROM_INLINE Mask operator!(Mask mask) { return {_mm_xor_ps(mask.native, _mm_castsi128_ps(_mm_set1_epi32(-1)))}; }
CAROM_INLINE std::uint32_t bits(Mask mask) { return static_cast<std::uint32_t>(_mm_movemask_ps(mask.native)); }

CAROM_INLINE WideDouble operator+(WideDouble a, WideDouble b) { return _mm_add_pd(a.native, b.native); }
CAROM_INLINE WideDouble operator-(WideDouble a, WideDouble b) { return _mm_sub_pd(a.native, b.native); }
CAROM_INLINE WideDouble operator*(WideDouble a, WideDouble b) { return _mm_mul_pd(a.native, b.native); }
CAROM_INLINE WideDouble operator/(WideDouble a, WideDouble b) { return _mm_div_pd(a.native, b.native); }
CAROM_INLINE WideDouble operator-(WideDouble x) { return _mm_xor_pd(x.native, _mm_set1_pd(-0.0)); }
CAROM_INLINE WideDouble sqrt(WideDouble x) { return _mm_sqrt_pd(x.native); }
CAROM_INLINE WideDouble min(WideDouble a, WideDouble b) { return _mm_min_pd(a.native, b.native); }
CAROM_INLINE WideDouble max(WideDouble a, WideDouble b) { return _mm_max_pd(a.native, b.native); }
CAROM_INLINE DoubleMask operator<(WideDouble a, WideDouble b) { return {_mm_cmplt_pd(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator<=(WideDouble a, WideDouble b) { return {_mm_cmple_pd(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator==(WideDouble a, WideDouble b) { return {_mm_cmpeq_pd(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator!=(WideDouble a, WideDouble b) { return {_mm_cmpneq_pd(a.native, b.native)}; }
CAROM_INLINE WideDouble or_zero(DoubleMask mask, WideDouble x) { return _mm_and_pd(mask.native, x.native); }
CAROM_INLINE WideDouble select(DoubleMask mask, WideDouble a, WideDouble b) {
    return _mm_or_pd(_mm_and_pd(mask.native, a.native), _mm_andnot_pd(mask.native, b.native));
}

CAROM_INLINE DoubleMask operator&(DoubleMask a, DoubleMask b) { return {_mm_and_pd(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator|(DoubleMask a, DoubleMask b) { return {_mm_or_pd(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator!(DoubleMask mask) {
    return {_mm_xor_pd(mask.native, _mm_castsi128_pd(_mm_set1_epi32(-1)))};
}
CAROM_INLINE std::uint32_t bits(DoubleMask mask) { return static_cast<std::uint32_t>(_mm_movemask_pd(mask.native)); }

CAROM_INLINE Wide zip_low(Wide a, Wide b) { return _mm_unpacklo_ps(a.native, b.native); }
CAROM_INLINE Wide zip_high(Wide a, Wide b) { return _mm_unpackhi_ps(a.native, b.native); }
CAROM_INLINE Wide load_row(auto& at, std::uint32_t r) { return _mm_loadu_ps(at(r)); }
CAROM_INLINE void store_row(auto& at, std::uint32_t r, Wide row) { _mm_storeu_ps(at(r), row.native); }

}  // namespace carom::detail::sse2
