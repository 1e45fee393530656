// The lane types. Kernels are written once over them, and each file in kernels/ builds them for one instruction set,
// inside the namespace CAROM_ISA and with CAROM_LANES lanes.
//
// A file in sets/ wraps that set's intrinsics, and this one derives the rest:
//
// - Wide, WideInt and WideDouble hold numbers. A plain number stands for itself in every lane.
// - Comparisons give a Mask or a DoubleMask. Combine them with &, | and !, and use them through select, or_zero, bits.
// - min and max compare and then select, since processors' own instructions differ on zeros and NaN.
// - A "row" is a register seen as 16-byte records, which hold lanes r and r + 4. The zips interleave within each
// record.
//
// Only exactly rounded operations are offered, and no lane affects another, so every width gives the same bits.
// Kernels must call no inline function from outside their namespace: the linker keeps one copy of such a function,
// and might keep the one with instructions that the processor lacks.
#pragma once

#ifndef CAROM_ISA
#include "simd/sets/scalar.hpp"
#define CAROM_ISA scalar
#define CAROM_LANES 1
#endif

#include <bit>
#include <cstdint>
#include <cstring>

namespace carom::detail::CAROM_ISA {

inline constexpr std::uint32_t width = CAROM_LANES;
inline constexpr std::uint32_t all_lanes = (1U << width) - 1;

CAROM_INLINE Wide splat(float x) { return x; }
CAROM_INLINE WideInt splat(std::int32_t x) { return x; }

template <class Value>
CAROM_INLINE Value load(const void* from) {
    Value lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

template <class Value>
CAROM_INLINE void store(void* to, Value lanes) {
    std::memcpy(to, &lanes, sizeof lanes);
}

// The same four registers under other names. Copied whole, as by std::bit_cast, GCC passes them through the stack.
template <class To, class From>
CAROM_INLINE To recast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    constexpr std::size_t size = sizeof(To) / 4;
    To to;
    auto* const target = reinterpret_cast<unsigned char*>(&to);
    const auto* const source = reinterpret_cast<const unsigned char*>(&from);
    std::memcpy(target, source, size);
    std::memcpy(target + size, source + size, size);
    std::memcpy(target + 2 * size, source + 2 * size, size);
    std::memcpy(target + 3 * size, source + 3 * size, size);
    return to;
}

#if CAROM_LANES > 1
CAROM_INLINE Mask operator>(Wide a, Wide b) { return b < a; }
CAROM_INLINE Mask operator>=(Wide a, Wide b) { return b <= a; }
CAROM_INLINE Mask operator>(WideInt a, WideInt b) { return b < a; }
CAROM_INLINE Mask operator!=(WideInt a, WideInt b) { return !(a == b); }
CAROM_INLINE Wide& operator+=(Wide& a, Wide b) { return a = a + b; }
CAROM_INLINE Wide& operator-=(Wide& a, Wide b) { return a = a - b; }
CAROM_INLINE Wide& operator*=(Wide& a, Wide b) { return a = a * b; }
CAROM_INLINE Wide& operator/=(Wide& a, Wide b) { return a = a / b; }
CAROM_INLINE Mask& operator&=(Mask& a, Mask b) { return a = a & b; }
CAROM_INLINE Mask& operator|=(Mask& a, Mask b) { return a = a | b; }
#endif

CAROM_INLINE WideInt select(Mask mask, WideInt a, WideInt b) { return as_int(select(mask, as_float(a), as_float(b))); }
CAROM_INLINE bool any(Mask mask) { return bits(mask) != 0; }
CAROM_INLINE Wide abs(Wide x) { return as_float(as_int(x) & 0x7FFFFFFF); }
CAROM_INLINE Wide clamp(Wide x, Wide low, Wide high) { return min(max(x, low), high); }

// 1 / x, and 0 where x is not positive: an immovable body has no effective mass to offer.
CAROM_INLINE Wide inverse_or_zero(Wide x) { return or_zero(x > 1e-36F, 1.0F / max(x, splat(1e-36F))); }

// Also turns -0 into +0, and stops decaying values before they reach the slow denormal range.
CAROM_INLINE Wide flush_tiny(Wide x) { return or_zero(abs(x) > 1e-18F, x); }

// For a force that outlives the step. One that overflowed stays finite, so that it can be read and saved.
CAROM_INLINE Wide storable(Wide x) { return clamp(flush_tiny(x), splat(-1e37F), splat(1e37F)); }

// True in one lane alone.
CAROM_INLINE Mask only_lane(std::uint32_t lane) {
    std::int32_t marks[width]{};
    marks[lane] = 1;
    return load<WideInt>(marks) != 0;
}

CAROM_INLINE float lane_of(Wide x, std::uint32_t lane) {
    float lanes[width];
    store(lanes, x);
    return lanes[lane];
}

// Four floats from one 16-byte record in each lane.
struct Quad {
    Wide x, y, z, w;
};

#if CAROM_LANES > 1
CAROM_INLINE Quad transpose(const Quad& q) {
    const Wide a = zip_low(q.x, q.z);
    const Wide b = zip_low(q.y, q.w);
    const Wide c = zip_high(q.x, q.z);
    const Wide d = zip_high(q.y, q.w);
    return {zip_low(a, b), zip_high(a, b), zip_low(c, d), zip_high(c, d)};
}
#endif

// Loads the 16 bytes at `address(lane)` into each lane.
template <class Address>
CAROM_INLINE Quad gather(Address address) {
#if CAROM_LANES == 1
    return load<Quad>(address(0U));
#else
    const auto at = [&](std::uint32_t lane) { return reinterpret_cast<const float*>(address(lane)); };
    return transpose({load_row(at, 0), load_row(at, 1), load_row(at, 2), load_row(at, 3)});
#endif
}

template <class Address>
CAROM_INLINE void scatter(Address address, const Quad& quad) {
#if CAROM_LANES == 1
    store(address(0U), quad);
#else
    const auto at = [&](std::uint32_t lane) { return reinterpret_cast<float*>(address(lane)); };
    const Quad rows = transpose(quad);
    store_row(at, 0, rows.x);
    store_row(at, 1, rows.y);
    store_row(at, 2, rows.z);
    store_row(at, 3, rows.w);
#endif
}

CAROM_INLINE std::uint32_t lowest_bit(std::uint32_t lanes) {
#if CAROM_LANES == 8
    return _tzcnt_u32(lanes);
#else
    return static_cast<std::uint32_t>(std::countr_zero(lanes));
#endif
}

// Calls `visit(lane)` for each bit of `lanes`.
template <class Visit>
CAROM_INLINE void for_each_lane(std::uint32_t lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(lowest_bit(lanes));
    }
}

// The same for the first `count` lanes. It is unrolled, so that the lanes stay in registers.
template <std::uint32_t count>
inline void each_lane(auto visit) {
    if constexpr (count > 0) {
        each_lane<count - 1>(visit);
        visit(count - 1);
    }
}

CAROM_INLINE std::uint32_t first_lanes(std::uint32_t count) { return count >= width ? all_lanes : (1U << count) - 1; }

template <class Record>
CAROM_INLINE void scatter(Record* records, const std::uint32_t* index, const Quad& quad) {
    static_assert(sizeof(Record) == 16);
    scatter([&](std::uint32_t lane) { return records + index[lane]; }, quad);
}

CAROM_INLINE void prefetch(const void* address) { CAROM_PREFETCH(address); }

}  // namespace carom::detail::CAROM_ISA
