// Vectors, rotations and boxes, one in each lane.
#pragma once

#include "base/trig.hpp"
#include "simd/lanes.hpp"

namespace carom::detail::CAROM_ISA {

struct WideVec {
    Wide x, y;
};

CAROM_INLINE WideVec operator+(WideVec a, WideVec b) { return {a.x + b.x, a.y + b.y}; }
CAROM_INLINE WideVec operator-(WideVec a, WideVec b) { return {a.x - b.x, a.y - b.y}; }
CAROM_INLINE WideVec operator-(WideVec v) { return {-v.x, -v.y}; }
CAROM_INLINE WideVec operator*(Wide s, WideVec v) { return {s * v.x, s * v.y}; }
CAROM_INLINE Wide dot(WideVec a, WideVec b) { return a.x * b.x + a.y * b.y; }
CAROM_INLINE Wide cross(WideVec a, WideVec b) { return a.x * b.y - a.y * b.x; }
CAROM_INLINE Wide length(WideVec v) { return sqrt(dot(v, v)); }
CAROM_INLINE WideVec perpendicular(WideVec v) { return {-v.y, v.x}; }
CAROM_INLINE WideVec select(Mask mask, WideVec a, WideVec b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}

CAROM_INLINE Quad select(Mask mask, const Quad& a, const Quad& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z), select(mask, a.w, b.w)};
}

CAROM_INLINE WideVec xy(const Quad& q) { return {q.x, q.y}; }
CAROM_INLINE WideVec zw(const Quad& q) { return {q.z, q.w}; }

// A rotation is the unit vector (cos, sin).
CAROM_INLINE WideVec rotate(WideVec r, WideVec v) { return {r.x * v.x - r.y * v.y, r.y * v.x + r.x * v.y}; }
CAROM_INLINE WideVec unrotate(WideVec r, WideVec v) { return {r.x * v.x + r.y * v.y, r.x * v.y - r.y * v.x}; }

CAROM_INLINE WideVec rotation(Wide angle) {
    // Below pi/4 the reduction changes no bit, so it can be skipped.
    const auto result = any(abs(angle) > 0.75F) ? cos_sin(angle) : cos_sin_near_zero(angle);
    return {result.cos, result.sin};
}

// Shortens `v` where it is longer than `limit`.
CAROM_INLINE WideVec clamp_length(WideVec v, Wide limit) {
    const Mask over = dot(v, v) > limit * limit;
    if (!any(over)) {
        return v;
    }
    // Scaled down first, because the square of a finite length can overflow.
    const WideVec unit_box = inverse_or_zero(max(abs(v.x), abs(v.y))) * v;
    return select(over, (limit * inverse_or_zero(length(unit_box))) * unit_box, v);
}

// A box is the quad (min x, min y, max x, max y).
CAROM_INLINE Mask overlap(const Quad& a, const Quad& b) {
    return (a.x <= b.z) & (b.x <= a.z) & (a.y <= b.w) & (b.y <= a.w);
}

}  // namespace carom::detail::CAROM_ISA
