// Eight lanes on x86 with AVX2. See lanes.hpp for what each instruction set must offer.
#pragma once

#include "base/platform.hpp"

#include <immintrin.h>

#include <concepts>
#include <cstdint>

namespace carom::detail::avx2 {

struct Wide {
    __m256 native;

    Wide() = default;
    CAROM_INLINE Wide(__m256 lanes) : native(lanes) {}
    CAROM_INLINE Wide(float each) : native(_mm256_set1_ps(each)) {}
    Wide(std::same_as<double> auto) = delete;
};

struct WideInt {
    __m256i native;

    WideInt() = default;
    CAROM_INLINE WideInt(__m256i lanes) : native(lanes) {}
    CAROM_INLINE WideInt(std::int32_t each) : native(_mm256_set1_epi32(each)) {}
};

struct WideDouble {
    __m256d native;

    WideDouble() = default;
    CAROM_INLINE WideDouble(__m256d lanes) : native(lanes) {}
    CAROM_INLINE WideDouble(double each) : native(_mm256_set1_pd(each)) {}
};

struct Mask {
    __m256 native;
};

struct DoubleMask {
    __m256d native;
};

CAROM_INLINE Wide operator+(Wide a, Wide b) { return _mm256_add_ps(a.native, b.native); }
CAROM_INLINE Wide operator-(Wide a, Wide b) { return _mm256_sub_ps(a.native, b.native); }
CAROM_INLINE Wide operator*(Wide a, Wide b) { return _mm256_mul_ps(a.native, b.native); }
CAROM_INLINE Wide operator/(Wide a, Wide b) { return _mm256_div_ps(a.native, b.native); }
CAROM_INLINE Wide operator-(Wide x) { return _mm256_xor_ps(x.native, _mm256_set1_ps(-0.0F)); }
CAROM_INLINE Wide sqrt(Wide x) { return _mm256_sqrt_ps(x.native); }
CAROM_INLINE Wide min(Wide a, Wide b) { return _mm256_min_ps(a.native, b.native); }
CAROM_INLINE Wide max(Wide a, Wide b) { return _mm256_max_ps(a.native, b.native); }
CAROM_INLINE Mask operator<(Wide a, Wide b) { return {_mm256_cmp_ps(a.native, b.native, _CMP_LT_OS)}; }
CAROM_INLINE Mask operator<=(Wide a, Wide b) { return {_mm256_cmp_ps(a.native, b.native, _CMP_LE_OS)}; }
CAROM_INLINE Mask operator==(Wide a, Wide b) { return {_mm256_cmp_ps(a.native, b.native, _CMP_EQ_OQ)}; }
CAROM_INLINE Mask operator!=(Wide a, Wide b) { return {_mm256_cmp_ps(a.native, b.native, _CMP_NEQ_UQ)}; }
CAROM_INLINE Wide or_zero(Mask mask, Wide x) { return _mm256_and_ps(mask.native, x.native); }
CAROM_INLINE Wide select(Mask mask, Wide a, Wide b) { return _mm256_blendv_ps(b.native, a.native, mask.native); }

CAROM_INLINE WideInt as_int(Wide x) { return _mm256_castps_si256(x.native); }
CAROM_INLINE Wide as_float(WideInt x) { return _mm256_castsi256_ps(x.native); }
CAROM_INLINE WideInt operator+(WideInt a, WideInt b) { return _mm256_add_epi32(a.native, b.native); }
CAROM_INLINE WideInt operator&(WideInt a, WideInt b) { return _mm256_and_si256(a.native, b.native); }
CAROM_INLINE WideInt operator|(WideInt a, WideInt b) { return _mm256_or_si256(a.native, b.native); }
CAROM_INLINE WideInt operator>>(WideInt x, int places) { return _mm256_srai_epi32(x.native, places); }
CAROM_INLINE Mask operator<(WideInt a, WideInt b) {
    return {_mm256_castsi256_ps(_mm256_cmpgt_epi32(b.native, a.native))};
}
CAROM_INLINE Mask operator==(WideInt a, WideInt b) {
    return {_mm256_castsi256_ps(_mm256_cmpeq_epi32(a.native, b.native))};
}

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {_mm256_and_ps(a.native, b.native)}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {_mm256_or_ps(a.native, b.native)}; }
CAROM_INLINE Mask operator!(Mask mask) {
    return {_mm256_xor_ps(mask.native, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))};
}
CAROM_INLINE std::uint32_t bits(Mask mask) { return static_cast<std::uint32_t>(_mm256_movemask_ps(mask.native)); }

CAROM_INLINE WideDouble operator+(WideDouble a, WideDouble b) { return _mm256_add_pd(a.native, b.native); }
CAROM_INLINE WideDouble operator-(WideDouble a, WideDouble b) { return _mm256_sub_pd(a.native, b.native); }
CAROM_INLINE WideDouble operator*(WideDouble a, WideDouble b) { return _mm256_mul_pd(a.native, b.native); }
CAROM_INLINE WideDouble operator/(WideDouble a, WideDouble b) { return _mm256_div_pd(a.native, b.native); }
CAROM_INLINE WideDouble operator-(WideDouble x) { return _mm256_xor_pd(x.native, _mm256_set1_pd(-0.0)); }
CAROM_INLINE WideDouble sqrt(WideDouble x) { return _mm256_sqrt_pd(x.native); }
CAROM_INLINE WideDouble min(WideDouble a, WideDouble b) { return _mm256_min_pd(a.native, b.native); }
CAROM_INLINE WideDouble max(WideDouble a, WideDouble b) { return _mm256_max_pd(a.native, b.native); }
CAROM_INLINE DoubleMask operator<(WideDouble a, WideDouble b) {
    return {_mm256_cmp_pd(a.native, b.native, _CMP_LT_OS)};
}
CAROM_INLINE DoubleMask operator<=(WideDouble a, WideDouble b) {
    return {_mm256_cmp_pd(a.native, b.native, _CMP_LE_OS)};
}
CAROM_INLINE DoubleMask operator==(WideDouble a, WideDouble b) {
    return {_mm256_cmp_pd(a.native, b.native, _CMP_EQ_OQ)};
}
CAROM_INLINE DoubleMask operator!=(WideDouble a, WideDouble b) {
    return {_mm256_cmp_pd(a.native, b.native, _CMP_NEQ_UQ)};
}
CAROM_INLINE WideDouble or_zero(DoubleMask mask, WideDouble x) { return _mm256_and_pd(mask.native, x.native); }
CAROM_INLINE WideDouble select(DoubleMask mask, WideDouble a, WideDouble b) {
    return _mm256_blendv_pd(b.native, a.native, mask.native);
}

CAROM_INLINE DoubleMask operator&(DoubleMask a, DoubleMask b) { return {_mm256_and_pd(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator|(DoubleMask a, DoubleMask b) { return {_mm256_or_pd(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator!(DoubleMask mask) {
    return {_mm256_xor_pd(mask.native, _mm256_castsi256_pd(_mm256_set1_epi32(-1)))};
}
CAROM_INLINE std::uint32_t bits(DoubleMask mask) { return static_cast<std::uint32_t>(_mm256_movemask_pd(mask.native)); }

CAROM_INLINE Wide zip_low(Wide a, Wide b) { return _mm256_unpacklo_ps(a.native, b.native); }
CAROM_INLINE Wide zip_high(Wide a, Wide b) { return _mm256_unpackhi_ps(a.native, b.native); }
CAROM_INLINE Wide load_row(auto& at, std::uint32_t r) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(at(r))), _mm_loadu_ps(at(r + 4)), 1);
}
CAROM_INLINE void store_row(auto& at, std::uint32_t r, Wide row) {
    _mm_storeu_ps(at(r), _mm256_castps256_ps128(row.native));
    _mm_storeu_ps(at(r + 4), _mm256_extractf128_ps(row.native, 1));
}

}  // namespace carom::detail::avx2
