// Three doubles side by side in as few registers as hold them, for the arithmetic that has no lanes to fill.
#pragma once

#include "simd/double_lanes.hpp"

namespace carom::detail::CAROM_ISA {

// Three of any kind of number, each by itself.
template <class Number>
struct TripleOf {
    using Real = Number;

    Real all[3];

    CAROM_INLINE static TripleOf of(Real x, Real y, Real z) { return {{x, y, z}}; }
    CAROM_INLINE static TripleOf from_floats(const void* floats) {
        const auto* const from = static_cast<const float*>(floats);
        return of(from[0], from[1], from[2]);
    }
    CAROM_INLINE Real operator[](int i) const { return all[i]; }
    template <int x, int y, int z>
    [[nodiscard]] CAROM_INLINE TripleOf pick() const {
        return of(all[x], all[y], all[z]);
    }
    CAROM_INLINE void to_floats(void* floats) const {
        for (int i = 0; i < 3; ++i) {
            static_cast<float*>(floats)[i] = static_cast<float>(all[i]);
        }
    }
    CAROM_INLINE friend TripleOf operator+(TripleOf a, TripleOf b) { return of(a[0] + b[0], a[1] + b[1], a[2] + b[2]); }
    CAROM_INLINE friend TripleOf operator-(TripleOf a, TripleOf b) { return of(a[0] - b[0], a[1] - b[1], a[2] - b[2]); }
    CAROM_INLINE friend TripleOf operator*(TripleOf a, TripleOf b) { return of(a[0] * b[0], a[1] * b[1], a[2] * b[2]); }
    CAROM_INLINE friend TripleOf operator*(Real s, TripleOf a) { return of(s * a[0], s * a[1], s * a[2]); }
    // The sum of each.
    CAROM_INLINE friend TripleOf sums(TripleOf a, TripleOf b, TripleOf c) {
        return of((a[0] + a[1]) + a[2], (b[0] + b[1]) + b[2], (c[0] + c[1]) + c[2]);
    }
};

using WideTriple = TripleOf<WideDouble>;

#if CAROM_LANES == 8
CAROM_INLINE WideDouble zip_low(WideDouble a, WideDouble b) { return _mm256_unpacklo_pd(a.native, b.native); }
CAROM_INLINE WideDouble zip_high(WideDouble a, WideDouble b) { return _mm256_unpackhi_pd(a.native, b.native); }
CAROM_INLINE WideDouble low_halves(WideDouble a, WideDouble b) {
    return _mm256_permute2f128_pd(a.native, b.native, 0x20);
}
CAROM_INLINE WideDouble high_halves(WideDouble a, WideDouble b) {
    return _mm256_permute2f128_pd(a.native, b.native, 0x31);
}

struct Triple {
    using Real = double;

    WideDouble all;

    CAROM_INLINE static Triple of(double x, double y, double z) { return {_mm256_setr_pd(x, y, z, 0)}; }
    CAROM_INLINE static Triple from_floats(const void* floats) {
        return {_mm256_cvtps_pd(_mm_loadu_ps(static_cast<const float*>(floats)))};
    }
    CAROM_INLINE double operator[](int i) const { return lane_of(all, static_cast<std::uint32_t>(i)); }
    template <int x, int y, int z>
    [[nodiscard]] CAROM_INLINE Triple pick() const {
        return {_mm256_permute4x64_pd(all.native, x | y << 2 | z << 4 | 3 << 6)};
    }
    // Rounds it into the first three of four floats.
    CAROM_INLINE void to_floats(void* floats) const {
        auto* const to = static_cast<float*>(floats);
        _mm_storeu_ps(to, _mm_blend_ps(_mm256_cvtpd_ps(all.native), _mm_loadu_ps(to), 8));
    }
    CAROM_INLINE friend Triple operator+(Triple a, Triple b) { return {a.all + b.all}; }
    CAROM_INLINE friend Triple operator-(Triple a, Triple b) { return {a.all - b.all}; }
    CAROM_INLINE friend Triple operator*(Triple a, Triple b) { return {a.all * b.all}; }
    CAROM_INLINE friend Triple operator*(double scale, Triple a) { return {scale * a.all}; }
    CAROM_INLINE friend Triple sums(Triple a, Triple b, Triple c) {
        const WideDouble ab_low = zip_low(a.all, b.all);
        const WideDouble ab = ab_low + zip_high(a.all, b.all);
        const WideDouble c_low = zip_low(c.all, WideDouble{});
        const WideDouble cc = c_low + zip_high(c.all, WideDouble{});
        return {low_halves(ab, cc) + high_halves(ab_low, c_low)};
    }
};
#else
using Triple = TripleOf<double>;
#endif

// A triple for each lane.
struct Triples {
    Triple in[double_width];

#if CAROM_LANES == 8
    CAROM_INLINE Triples(WideDouble x, WideDouble y, WideDouble z) {
        const WideDouble low = zip_low(x, y);
        const WideDouble high = zip_high(x, y);
        const WideDouble z_low = zip_low(z, WideDouble{});
        const WideDouble z_high = zip_high(z, WideDouble{});
        in[0] = {low_halves(low, z_low)};
        in[1] = {low_halves(high, z_high)};
        in[2] = {high_halves(low, z_low)};
        in[3] = {high_halves(high, z_high)};
    }
#else
    CAROM_INLINE Triples(WideDouble x, WideDouble y, WideDouble z) {
        for (std::uint32_t lane = 0; lane < double_width; ++lane) {
            in[lane] = Triple::of(lane_of(x, lane), lane_of(y, lane), lane_of(z, lane));
        }
    }
#endif
};

// Loads the triple at `address(lane)` into each lane of x, y and z.
template <class Address>
inline DoubleQuad gather_triples(Address at) {
#if CAROM_LANES == 8
    const auto halves = [&](std::uint32_t lane, int i) -> WideDouble {
        return _mm256_loadu2_m128d(reinterpret_cast<const double*>(at(lane + 2)) + i,
                                   reinterpret_cast<const double*>(at(lane)) + i);
    };
    return {zip_low(halves(0, 0), halves(1, 0)), zip_high(halves(0, 0), halves(1, 0)),
            zip_low(halves(0, 2), halves(1, 2)), WideDouble{}};
#elif CAROM_LANES == 4
    const auto column = [&](int i) { return WideDouble{(*at(0U))[i], (*at(1U))[i]}; };
    return {column(0), column(1), column(2), WideDouble{}};
#else
    return {(*at(0U))[0], (*at(0U))[1], (*at(0U))[2], 0};
#endif
}

}  // namespace carom::detail::CAROM_ISA
