// Half as many lanes, of doubles, under the same rules as lanes.hpp.
#pragma once

#include "simd/lanes.hpp"

namespace carom::detail::CAROM_ISA {

inline constexpr std::uint32_t double_width = sizeof(WideDouble) / sizeof(double);

#if CAROM_LANES > 1
CAROM_INLINE DoubleMask operator>(WideDouble a, WideDouble b) { return b < a; }
CAROM_INLINE DoubleMask operator>=(WideDouble a, WideDouble b) { return b <= a; }
CAROM_INLINE WideDouble& operator+=(WideDouble& a, WideDouble b) { return a = a + b; }
CAROM_INLINE WideDouble& operator-=(WideDouble& a, WideDouble b) { return a = a - b; }
CAROM_INLINE WideDouble& operator*=(WideDouble& a, WideDouble b) { return a = a * b; }
CAROM_INLINE WideDouble& operator/=(WideDouble& a, WideDouble b) { return a = a / b; }
CAROM_INLINE DoubleMask& operator&=(DoubleMask& a, DoubleMask b) { return a = a & b; }
CAROM_INLINE DoubleMask& operator|=(DoubleMask& a, DoubleMask b) { return a = a | b; }
CAROM_INLINE bool any(DoubleMask mask) { return bits(mask) != 0; }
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
    __m128 rows[]{_mm256_cvtpd_ps(quad.x.native), _mm256_cvtpd_ps(quad.y.native), _mm256_cvtpd_ps(quad.z.native),
                  _mm256_cvtpd_ps(quad.w.native)};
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

CAROM_INLINE double lane_of(WideDouble x, std::uint32_t lane) {
    double lanes[double_width];
    store(lanes, x);
    return lanes[lane];
}

// Of all the lanes, none of which may be NaN.
CAROM_INLINE double greatest(WideDouble x) {
    double most = lane_of(x, 0);
    for (std::uint32_t lane = 1; lane < double_width; ++lane) {
        most = lane_of(x, lane) > most ? lane_of(x, lane) : most;
    }
    return most;
}

CAROM_INLINE WideDouble splat(double x) { return x; }
CAROM_INLINE WideDouble abs(WideDouble x) { return max(x, -x); }
CAROM_INLINE WideDouble clamp(WideDouble x, WideDouble low, WideDouble high) { return min(max(x, low), high); }
CAROM_INLINE WideDouble inverse_or_zero(WideDouble x) { return or_zero(x > 1e-60, 1.0 / max(x, splat(1e-60))); }
CAROM_INLINE WideDouble storable(WideDouble x) { return clamp(or_zero(abs(x) > 1e-18, x), splat(-1e37), splat(1e37)); }

// For |x| below 2^51: the sum has no room for a fraction.
CAROM_INLINE WideDouble nearest_integer(WideDouble x) { return (x + 0x1.8p52) - 0x1.8p52; }

}  // namespace carom::detail::CAROM_ISA
