// Half as many lanes, of doubles, under the same rules as lanes.hpp.
#pragma once

#include "simd/lanes.hpp"

namespace carom::detail::CAROM_ISA {

#if CAROM_LANES == 1
inline constexpr std::uint32_t double_width = 1;
using WideDouble = double;
using DoubleMask = Mask;
#else
inline constexpr std::uint32_t double_width = width / 2;
using WideDouble = double __attribute__((vector_size(4 * CAROM_LANES)));
using DoubleMask = std::int64_t __attribute__((vector_size(4 * CAROM_LANES)));

// Clang converts freely between masks of one size, so overloads must tell them apart by their lanes.
template <class T>
concept DoubleComparison = sizeof(T{}[0]) == sizeof(double);
#endif

#if CAROM_LANES == 1
CAROM_INLINE WideDouble sqrt(WideDouble x) { return std::sqrt(x); }
#elif CAROM_LANES == 8
CAROM_INLINE WideDouble sqrt(WideDouble x) { return _mm256_sqrt_pd(x); }
CAROM_INLINE std::uint32_t bits(DoubleComparison auto mask) {
    return static_cast<std::uint32_t>(_mm256_movemask_pd(reinterpret_cast<WideDouble>(mask)));
}
#elif defined(__x86_64__)
CAROM_INLINE WideDouble sqrt(WideDouble x) { return _mm_sqrt_pd(x); }
CAROM_INLINE std::uint32_t bits(DoubleComparison auto mask) {
    return static_cast<std::uint32_t>(_mm_movemask_pd(reinterpret_cast<WideDouble>(mask)));
}
#else
#if defined(__aarch64__)
CAROM_INLINE WideDouble sqrt(WideDouble x) { return vsqrtq_f64(x); }
#else
CAROM_INLINE WideDouble sqrt(WideDouble x) {
    return reinterpret_cast<WideDouble>(wasm_f64x2_sqrt(reinterpret_cast<v128_t>(x)));
}
#endif
CAROM_INLINE std::uint32_t bits(DoubleComparison auto mask) {
    return static_cast<std::uint32_t>((mask[0] & 1) | (mask[1] & 2));
}
#endif

#if CAROM_LANES == 8
CAROM_INLINE WideDouble min(WideDouble a, WideDouble b) { return _mm256_min_pd(a, b); }
CAROM_INLINE WideDouble max(WideDouble a, WideDouble b) { return _mm256_max_pd(a, b); }
#elif CAROM_LANES == 4 && defined(__x86_64__)
CAROM_INLINE WideDouble min(WideDouble a, WideDouble b) { return _mm_min_pd(a, b); }
CAROM_INLINE WideDouble max(WideDouble a, WideDouble b) { return _mm_max_pd(a, b); }
#else
CAROM_INLINE WideDouble min(WideDouble a, WideDouble b) { return a < b ? a : b; }
CAROM_INLINE WideDouble max(WideDouble a, WideDouble b) { return a > b ? a : b; }
#endif

struct DoubleQuad {
    WideDouble x, y, z, w;
};

// Loads the four floats at `address(lane)` into each lane.
template <class Address>
CAROM_INLINE DoubleQuad gather_doubles(Address address) {
    const auto at = [&](std::uint32_t lane) { return reinterpret_cast<const float*>(address(lane)); };
#if CAROM_LANES == 1
    return {at(0)[0], at(0)[1], at(0)[2], at(0)[3]};
#elif CAROM_LANES == 4
    const auto column = [&](int i) { return WideDouble{at(0)[i], at(1)[i]}; };
    return {column(0), column(1), column(2), column(3)};
#else
    __m128 x = _mm_loadu_ps(at(0)), y = _mm_loadu_ps(at(1)), z = _mm_loadu_ps(at(2)), w = _mm_loadu_ps(at(3));
    _MM_TRANSPOSE4_PS(x, y, z, w);
    return {_mm256_cvtps_pd(x), _mm256_cvtps_pd(y), _mm256_cvtps_pd(z), _mm256_cvtps_pd(w)};
#endif
}

template <class Address>
CAROM_INLINE void scatter_rounded(Address address, const DoubleQuad& quad) {
    const auto at = [&](std::uint32_t lane) { return reinterpret_cast<float*>(address(lane)); };
#if CAROM_LANES == 8
    __m128 rows[]{_mm256_cvtpd_ps(quad.x), _mm256_cvtpd_ps(quad.y), _mm256_cvtpd_ps(quad.z), _mm256_cvtpd_ps(quad.w)};
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
    _mm_storeu_ps(at(0), rows[0]);
    _mm_storeu_ps(at(1), rows[1]);
    _mm_storeu_ps(at(2), rows[2]);
    _mm_storeu_ps(at(3), rows[3]);
#else
    double columns[4][double_width];
    std::memcpy(columns, &quad, sizeof columns);
    for (std::uint32_t lane = 0; lane < double_width; ++lane) {
        for (int i = 0; i < 4; ++i) {
            at(lane)[i] = static_cast<float>(columns[i][lane]);
        }
    }
#endif
}

CAROM_INLINE double lane_of(WideDouble x, [[maybe_unused]] std::uint32_t lane) {
#if CAROM_LANES == 1
    return x;
#else
    return x[lane];
#endif
}

// Of all the lanes, none of which may be NaN.
CAROM_INLINE double greatest(WideDouble x) {
    double most = lane_of(x, 0);
    for (std::uint32_t lane = 1; lane < double_width; ++lane) {
        most = lane_of(x, lane) > most ? lane_of(x, lane) : most;
    }
    return most;
}

#if CAROM_LANES > 1
CAROM_INLINE bool any(DoubleComparison auto mask) { return bits(mask) != 0; }
#endif

CAROM_INLINE WideDouble splat(double x) { return x - WideDouble{}; }
CAROM_INLINE WideDouble select(DoubleMask mask, WideDouble a, WideDouble b) { return mask ? a : b; }
CAROM_INLINE WideDouble or_zero(DoubleMask mask, WideDouble x) { return mask ? x : WideDouble{}; }
CAROM_INLINE WideDouble abs(WideDouble x) { return max(x, -x); }
CAROM_INLINE WideDouble clamp(WideDouble x, WideDouble low, WideDouble high) { return min(max(x, low), high); }
CAROM_INLINE WideDouble inverse_or_zero(WideDouble x) { return or_zero(x > 1e-60, 1.0 / max(x, splat(1e-60))); }
CAROM_INLINE WideDouble storable(WideDouble x) { return clamp(or_zero(abs(x) > 1e-18, x), splat(-1e37), splat(1e37)); }

// For |x| below 2^51: the sum has no room for a fraction.
CAROM_INLINE WideDouble nearest_integer(WideDouble x) { return (x + 0x1.8p52) - 0x1.8p52; }

}  // namespace carom::detail::CAROM_ISA
