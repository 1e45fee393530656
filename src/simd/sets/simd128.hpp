// Four lanes in WebAssembly. See lanes.hpp for what each instruction set must offer.
#pragma once

#include "base/platform.hpp"

#include <wasm_simd128.h>

#include <concepts>
#include <cstdint>

namespace carom::detail::simd128 {

struct Wide {
    v128_t native;

    Wide() = default;
    CAROM_INLINE Wide(v128_t lanes) : native(lanes) {}
    CAROM_INLINE Wide(float each) : native(wasm_f32x4_splat(each)) {}
    Wide(std::same_as<double> auto) = delete;
};

struct WideInt {
    v128_t native;

    WideInt() = default;
    CAROM_INLINE WideInt(v128_t lanes) : native(lanes) {}
    CAROM_INLINE WideInt(std::int32_t each) : native(wasm_i32x4_splat(each)) {}
};

struct WideDouble {
    v128_t native;

    WideDouble() = default;
    CAROM_INLINE WideDouble(v128_t lanes) : native(lanes) {}
    CAROM_INLINE WideDouble(double each) : native(wasm_f64x2_splat(each)) {}
    CAROM_INLINE WideDouble(double first, double second) : native(wasm_f64x2_make(first, second)) {}
};

struct Mask {
    v128_t native;
};

struct DoubleMask {
    v128_t native;
};

CAROM_INLINE Wide operator+(Wide a, Wide b) { return wasm_f32x4_add(a.native, b.native); }
CAROM_INLINE Wide operator-(Wide a, Wide b) { return wasm_f32x4_sub(a.native, b.native); }
CAROM_INLINE Wide operator*(Wide a, Wide b) { return wasm_f32x4_mul(a.native, b.native); }
CAROM_INLINE Wide operator/(Wide a, Wide b) { return wasm_f32x4_div(a.native, b.native); }
CAROM_INLINE Wide operator-(Wide x) { return wasm_f32x4_neg(x.native); }
CAROM_INLINE Wide sqrt(Wide x) { return wasm_f32x4_sqrt(x.native); }
CAROM_INLINE Wide min(Wide a, Wide b) { return wasm_f32x4_pmin(b.native, a.native); }
CAROM_INLINE Wide max(Wide a, Wide b) { return wasm_f32x4_pmax(b.native, a.native); }
CAROM_INLINE Mask operator<(Wide a, Wide b) { return {wasm_f32x4_lt(a.native, b.native)}; }
CAROM_INLINE Mask operator<=(Wide a, Wide b) { return {wasm_f32x4_le(a.native, b.native)}; }
CAROM_INLINE Mask operator==(Wide a, Wide b) { return {wasm_f32x4_eq(a.native, b.native)}; }
CAROM_INLINE Mask operator!=(Wide a, Wide b) { return {wasm_f32x4_ne(a.native, b.native)}; }
CAROM_INLINE Wide or_zero(Mask mask, Wide x) { return wasm_v128_and(mask.native, x.native); }
CAROM_INLINE Wide select(Mask mask, Wide a, Wide b) { return wasm_v128_bitselect(a.native, b.native, mask.native); }

CAROM_INLINE WideInt as_int(Wide x) { return x.native; }
CAROM_INLINE Wide as_float(WideInt x) { return x.native; }
CAROM_INLINE WideInt operator+(WideInt a, WideInt b) { return wasm_i32x4_add(a.native, b.native); }
CAROM_INLINE WideInt operator&(WideInt a, WideInt b) { return wasm_v128_and(a.native, b.native); }
CAROM_INLINE WideInt operator|(WideInt a, WideInt b) { return wasm_v128_or(a.native, b.native); }
CAROM_INLINE WideInt operator>>(WideInt x, int places) {
    return wasm_i32x4_shr(x.native, static_cast<std::uint32_t>(places));
}
CAROM_INLINE Mask operator<(WideInt a, WideInt b) { return {wasm_i32x4_lt(a.native, b.native)}; }
CAROM_INLINE Mask operator==(WideInt a, WideInt b) { return {wasm_i32x4_eq(a.native, b.native)}; }

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {wasm_v128_and(a.native, b.native)}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {wasm_v128_or(a.native, b.native)}; }
CAROM_INLINE Mask operator!(Mask mask) { return {wasm_v128_not(mask.native)}; }
CAROM_INLINE std::uint32_t bits(Mask mask) { return wasm_i32x4_bitmask(mask.native); }

CAROM_INLINE WideDouble operator+(WideDouble a, WideDouble b) { return wasm_f64x2_add(a.native, b.native); }
CAROM_INLINE WideDouble operator-(WideDouble a, WideDouble b) { return wasm_f64x2_sub(a.native, b.native); }
CAROM_INLINE WideDouble operator*(WideDouble a, WideDouble b) { return wasm_f64x2_mul(a.native, b.native); }
CAROM_INLINE WideDouble operator/(WideDouble a, WideDouble b) { return wasm_f64x2_div(a.native, b.native); }
CAROM_INLINE WideDouble operator-(WideDouble x) { return wasm_f64x2_neg(x.native); }
CAROM_INLINE WideDouble sqrt(WideDouble x) { return wasm_f64x2_sqrt(x.native); }
CAROM_INLINE WideDouble min(WideDouble a, WideDouble b) { return wasm_f64x2_pmin(b.native, a.native); }
CAROM_INLINE WideDouble max(WideDouble a, WideDouble b) { return wasm_f64x2_pmax(b.native, a.native); }
CAROM_INLINE DoubleMask operator<(WideDouble a, WideDouble b) { return {wasm_f64x2_lt(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator<=(WideDouble a, WideDouble b) { return {wasm_f64x2_le(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator==(WideDouble a, WideDouble b) { return {wasm_f64x2_eq(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator!=(WideDouble a, WideDouble b) { return {wasm_f64x2_ne(a.native, b.native)}; }
CAROM_INLINE WideDouble or_zero(DoubleMask mask, WideDouble x) { return wasm_v128_and(mask.native, x.native); }
CAROM_INLINE WideDouble select(DoubleMask mask, WideDouble a, WideDouble b) {
    return wasm_v128_bitselect(a.native, b.native, mask.native);
}

CAROM_INLINE DoubleMask operator&(DoubleMask a, DoubleMask b) { return {wasm_v128_and(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator|(DoubleMask a, DoubleMask b) { return {wasm_v128_or(a.native, b.native)}; }
CAROM_INLINE DoubleMask operator!(DoubleMask mask) { return {wasm_v128_not(mask.native)}; }
CAROM_INLINE std::uint32_t bits(DoubleMask mask) { return wasm_i64x2_bitmask(mask.native); }

CAROM_INLINE Wide zip_low(Wide a, Wide b) { return wasm_i32x4_shuffle(a.native, b.native, 0, 4, 1, 5); }
CAROM_INLINE Wide zip_high(Wide a, Wide b) { return wasm_i32x4_shuffle(a.native, b.native, 2, 6, 3, 7); }
CAROM_INLINE Wide load_row(auto& at, std::uint32_t r) { return wasm_v128_load(at(r)); }
CAROM_INLINE void store_row(auto& at, std::uint32_t r, Wide row) { wasm_v128_store(at(r), row.native); }

}  // namespace carom::detail::simd128
