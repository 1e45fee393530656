// Four lanes on 64-bit ARM. See lanes.hpp for what each instruction set must offer.
#pragma once

#include "base/platform.hpp"

#include <arm_neon.h>

#include <concepts>
#include <cstdint>

namespace carom::detail::neon {

struct Wide {
    float32x4_t native;

    Wide() = default;
    CAROM_INLINE Wide(float32x4_t lanes) : native(lanes) {}
    CAROM_INLINE Wide(float each) : native(vdupq_n_f32(each)) {}
    Wide(std::same_as<double> auto) = delete;
};

struct WideInt {
    int32x4_t native;

    WideInt() = default;
    CAROM_INLINE WideInt(int32x4_t lanes) : native(lanes) {}
    CAROM_INLINE WideInt(std::int32_t each) : native(vdupq_n_s32(each)) {}
};

struct WideDouble {
    float64x2_t native;

    WideDouble() = default;
    CAROM_INLINE WideDouble(float64x2_t lanes) : native(lanes) {}
    CAROM_INLINE WideDouble(double each) : native(vdupq_n_f64(each)) {}
    CAROM_INLINE WideDouble(double first, double second) : native(vsetq_lane_f64(second, vdupq_n_f64(first), 1)) {}
};

struct Mask {
    uint32x4_t native;
};

struct DoubleMask {
    uint64x2_t native;
};

CAROM_INLINE Wide operator+(Wide a, Wide b) { return vaddq_f32(a.native, b.native); }
CAROM_INLINE Wide operator-(Wide a, Wide b) { return vsubq_f32(a.native, b.native); }
CAROM_INLINE Wide operator*(Wide a, Wide b) { return vmulq_f32(a.native, b.native); }
CAROM_INLINE Wide operator/(Wide a, Wide b) { return vdivq_f32(a.native, b.native); }
CAROM_INLINE Wide operator-(Wide x) { return vnegq_f32(x.native); }
CAROM_INLINE Wide sqrt(Wide x) { return vsqrtq_f32(x.native); }
CAROM_INLINE Mask operator<(Wide a, Wide b) { return {vcltq_f32(a.native, b.native)}; }
CAROM_INLINE Mask operator<=(Wide a, Wide b) { return {vcleq_f32(a.native, b.native)}; }
CAROM_INLINE Mask operator==(Wide a, Wide b) { return {vceqq_f32(a.native, b.native)}; }
CAROM_INLINE Mask operator!=(Wide a, Wide b) { return {vmvnq_u32(vceqq_f32(a.native, b.native))}; }
CAROM_INLINE Wide select(Mask mask, Wide a, Wide b) { return vbslq_f32(mask.native, a.native, b.native); }
CAROM_INLINE Wide or_zero(Mask mask, Wide x) {
    return vreinterpretq_f32_u32(vandq_u32(mask.native, vreinterpretq_u32_f32(x.native)));
}
CAROM_INLINE Wide min(Wide a, Wide b) { return select(a < b, a, b); }
CAROM_INLINE Wide max(Wide a, Wide b) { return select(b < a, a, b); }

CAROM_INLINE WideInt as_int(Wide x) { return vreinterpretq_s32_f32(x.native); }
CAROM_INLINE Wide as_float(WideInt x) { return vreinterpretq_f32_s32(x.native); }
CAROM_INLINE WideInt operator+(WideInt a, WideInt b) { return vaddq_s32(a.native, b.native); }
CAROM_INLINE WideInt operator&(WideInt a, WideInt b) { return vandq_s32(a.native, b.native); }
CAROM_INLINE WideInt operator|(WideInt a, WideInt b) { return vorrq_s32(a.native, b.native); }
CAROM_INLINE WideInt operator>>(WideInt x, int places) { return vshlq_s32(x.native, vdupq_n_s32(-places)); }
CAROM_INLINE Mask operator<(WideInt a, WideInt b) { return {vcltq_s32(a.native, b.native)}; }
CAROM_INLINE Mask operator==(WideInt a, WideInt b) { return {vceqq_s32(a.native, b.native)}; }

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {vandq_u32(a.native, b.native)}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {vorrq_u32(a.native, b.native)}; }
CAROM_INLINE Mask operator!(Mask mask) { return {vmvnq_u32(mask.native)}; }
CAROM_INLINE std::uint32_t bits(Mask mask) {
    static constexpr std::uint32_t weights[]{1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask.native, vld1q_u32(weights)));
}

CAROM_INLINE DoubleMask operator&(DoubleMask a, DoubleMask b) { return {vandq_u64(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator|(DoubleMask a, DoubleMask b) { return {vorrq_u64(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator!(DoubleMask mask) {
    return {vreinterpretq_u64_u32(vmvnq_u32(vreinterpretq_u32_u64(mask.native)))};
}
CAROM_INLINE std::uint32_t bits(DoubleMask mask) {
    return static_cast<std::uint32_t>((vgetq_lane_u64(mask.native, 0) & 1U) | (vgetq_lane_u64(mask.native, 1) & 2U));
}

CAROM_INLINE WideDouble operator+(WideDouble a, WideDouble b) { return vaddq_f64(a.native, b.native); }
CAROM_INLINE WideDouble operator-(WideDouble a, WideDouble b) { return vsubq_f64(a.native, b.native); }
CAROM_INLINE WideDouble operator*(WideDouble a, WideDouble b) { return vmulq_f64(a.native, b.native); }
CAROM_INLINE WideDouble operator/(WideDouble a, WideDouble b) { return vdivq_f64(a.native, b.native); }
CAROM_INLINE WideDouble operator-(WideDouble x) { return vnegq_f64(x.native); }
CAROM_INLINE WideDouble sqrt(WideDouble x) { return vsqrtq_f64(x.native); }
CAROM_INLINE DoubleMask operator<(WideDouble a, WideDouble b) { return {vcltq_f64(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator<=(WideDouble a, WideDouble b) { return {vcleq_f64(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator==(WideDouble a, WideDouble b) { return {vceqq_f64(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator!=(WideDouble a, WideDouble b) { return !(a == b); }
CAROM_INLINE WideDouble select(DoubleMask mask, WideDouble a, WideDouble b) {
    return vbslq_f64(mask.native, a.native, b.native);
}
CAROM_INLINE WideDouble or_zero(DoubleMask mask, WideDouble x) {
    return vreinterpretq_f64_u64(vandq_u64(mask.native, vreinterpretq_u64_f64(x.native)));
}
CAROM_INLINE WideDouble min(WideDouble a, WideDouble b) { return select(a < b, a, b); }
CAROM_INLINE WideDouble max(WideDouble a, WideDouble b) { return select(b < a, a, b); }

CAROM_INLINE Wide zip_low(Wide a, Wide b) { return vzip1q_f32(a.native, b.native); }
CAROM_INLINE Wide zip_high(Wide a, Wide b) { return vzip2q_f32(a.native, b.native); }
CAROM_INLINE Wide load_row(auto& at, std::uint32_t r) {
    return vreinterpretq_f32_u8(vld1q_u8(reinterpret_cast<const std::uint8_t*>(at(r))));
}
CAROM_INLINE void store_row(auto& at, std::uint32_t r, Wide row) { vst1q_f32(at(r), row.native); }

}  // namespace carom::detail::neon
