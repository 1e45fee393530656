// Vectors, rotations and boxes, one in each lane.
#pragma once

#include "base/trig.hpp"
#include "simd/double_lanes.hpp"

namespace carom::detail::CAROM_ISA {

template <class Real>
struct LaneVec {
    Real x, y;

    CAROM_INLINE friend LaneVec operator+(LaneVec a, LaneVec b) { return {a.x + b.x, a.y + b.y}; }
    CAROM_INLINE friend LaneVec operator-(LaneVec a, LaneVec b) { return {a.x - b.x, a.y - b.y}; }
    CAROM_INLINE friend LaneVec operator-(LaneVec v) { return {-v.x, -v.y}; }
    CAROM_INLINE friend LaneVec operator*(Real s, LaneVec v) { return {s * v.x, s * v.y}; }
    CAROM_INLINE friend Real dot(LaneVec a, LaneVec b) { return a.x * b.x + a.y * b.y; }
    CAROM_INLINE friend Real cross(LaneVec a, LaneVec b) { return a.x * b.y - a.y * b.x; }
    CAROM_INLINE friend Real length(LaneVec v) { return sqrt(dot(v, v)); }
    CAROM_INLINE friend LaneVec perpendicular(LaneVec v) { return {-v.y, v.x}; }

    // A rotation is the unit vector (cos, sin).
    CAROM_INLINE friend LaneVec rotate(LaneVec r, LaneVec v) { return {r.x * v.x - r.y * v.y, r.y * v.x + r.x * v.y}; }
    CAROM_INLINE friend LaneVec unrotate(LaneVec r, LaneVec v) { return {dot(r, v), cross(r, v)}; }
};

using WideVec = LaneVec<Wide>;
using DoubleVec = LaneVec<WideDouble>;

template <class Condition, class Real>
CAROM_INLINE LaneVec<Real> select(Condition mask, LaneVec<Real> a, LaneVec<Real> b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}

CAROM_INLINE WideVec rotation(Wide angle) {
    // Below pi/4 the reduction changes no bit, so it can be skipped.
    const auto result = any(abs(angle) > 0.75F) ? cos_sin(angle) : cos_sin_near_zero(angle);
    return {result.cos, result.sin};
}

CAROM_INLINE DoubleVec rotation(WideDouble angle) {
    const auto near_zero = cos_sin_near_zero(angle);
    const DoubleMask large = abs(angle) > 0.75;
    if (!any(large)) {
        return {near_zero.cos, near_zero.sin};
    }
    // A quarter of what is left over from whole turns, doubled twice.
    const auto quarter = cos_sin_near_zero(0.25 * (angle - two_pi * nearest_integer(angle * (1 / two_pi))));
    const DoubleVec half = rotate(DoubleVec{quarter.cos, quarter.sin}, {quarter.cos, quarter.sin});
    return select(large, rotate(half, half), DoubleVec{near_zero.cos, near_zero.sin});
}

// Shortens `v` where it is longer than `limit`.
template <class Real>
CAROM_INLINE LaneVec<Real> clamp_length(LaneVec<Real> v, Real limit) {
    const auto over = dot(v, v) > limit * limit;
    if (!any(over)) {
        return v;
    }
    // Scaled down first, because the square of a finite length can overflow.
    const LaneVec<Real> unit_box = inverse_or_zero(max(abs(v.x), abs(v.y))) * v;
    return select(over, (limit * inverse_or_zero(length(unit_box))) * unit_box, v);
}

CAROM_INLINE Wide nearest_integer(Wide x) { return round_to_integer(x); }

}  // namespace carom::detail::CAROM_ISA
