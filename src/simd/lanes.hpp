// The lane type. Kernels are written once over it, and each file in kernels/ builds them for one instruction set,
// inside the namespace CAROM_ISA and with CAROM_LANES lanes.
//
// Only exactly rounded operations are offered, and no lane affects another, so every width gives the same bits.
// Kernels must call no inline function from outside their namespace: the linker keeps one copy of such a function,
// and might keep the one with instructions that the processor lacks.
#pragma once

#include <cstdint>
#include <cstring>

#ifndef CAROM_ISA
#define CAROM_ISA scalar
#define CAROM_LANES 1
#endif

#if CAROM_LANES == 1
#include <cmath>
#elif defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#else
#include <wasm_simd128.h>
#endif

// Every byte of WebAssembly is downloaded, so there the compiler decides what to inline.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__wasm__)
#define CAROM_INLINE [[gnu::always_inline]] inline
#define CAROM_KERNEL [[gnu::flatten]] inline                // Its lambdas are inlined too.
#define CAROM_APART [[gnu::flatten, gnu::noinline]] inline  // The same, but too large to be inlined itself.
#else
#define CAROM_INLINE inline
#define CAROM_KERNEL inline
#define CAROM_APART inline
#endif

namespace carom::detail::CAROM_ISA {

inline constexpr std::uint32_t width = CAROM_LANES;
inline constexpr std::uint32_t all_lanes = (1U << width) - 1;

#if CAROM_LANES == 1
using Wide = float;
using WideInt = std::int32_t;
#else
using Wide = float __attribute__((vector_size(4 * CAROM_LANES)));
using WideInt = std::int32_t __attribute__((vector_size(4 * CAROM_LANES)));
#endif

// The result of a comparison. Combine with &, | and !.
using Mask = WideInt;

// The primitives that differ between instruction sets. A "row" is a register seen as 16-byte records, which hold
// lanes r and r + 4. The zips interleave within each record.
#if CAROM_LANES == 1
CAROM_INLINE Wide sqrt(Wide x) { return std::sqrt(x); }
CAROM_INLINE std::uint32_t bits(Mask mask) { return static_cast<std::uint32_t>(mask); }
#elif CAROM_LANES == 8
CAROM_INLINE Wide sqrt(Wide x) { return _mm256_sqrt_ps(x); }
CAROM_INLINE std::uint32_t bits(Mask mask) {
    return static_cast<std::uint32_t>(_mm256_movemask_ps(reinterpret_cast<Wide>(mask)));
}
CAROM_INLINE Wide zip_low(Wide a, Wide b) { return _mm256_unpacklo_ps(a, b); }
CAROM_INLINE Wide zip_high(Wide a, Wide b) { return _mm256_unpackhi_ps(a, b); }
template <class Address>
CAROM_INLINE Wide load_row(Address& at, std::uint32_t r) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(at(r))), _mm_loadu_ps(at(r + 4)), 1);
}
template <class Address>
CAROM_INLINE void store_row(Address& at, std::uint32_t r, Wide row) {
    _mm_storeu_ps(at(r), _mm256_castps256_ps128(row));
    _mm_storeu_ps(at(r + 4), _mm256_extractf128_ps(row, 1));
}
#else
#if defined(__x86_64__)
CAROM_INLINE Wide sqrt(Wide x) { return _mm_sqrt_ps(x); }
CAROM_INLINE std::uint32_t bits(Mask mask) {
    return static_cast<std::uint32_t>(_mm_movemask_ps(reinterpret_cast<Wide>(mask)));
}
CAROM_INLINE Wide zip_low(Wide a, Wide b) { return _mm_unpacklo_ps(a, b); }
CAROM_INLINE Wide zip_high(Wide a, Wide b) { return _mm_unpackhi_ps(a, b); }
#elif defined(__aarch64__)
CAROM_INLINE Wide sqrt(Wide x) { return vsqrtq_f32(x); }
CAROM_INLINE std::uint32_t bits(Mask mask) { return static_cast<std::uint32_t>(vaddvq_s32(mask & Mask{1, 2, 4, 8})); }
CAROM_INLINE Wide zip_low(Wide a, Wide b) { return vzip1q_f32(a, b); }
CAROM_INLINE Wide zip_high(Wide a, Wide b) { return vzip2q_f32(a, b); }
#else
CAROM_INLINE Wide sqrt(Wide x) { return reinterpret_cast<Wide>(wasm_f32x4_sqrt(reinterpret_cast<v128_t>(x))); }
CAROM_INLINE std::uint32_t bits(Mask mask) { return wasm_i32x4_bitmask(reinterpret_cast<v128_t>(mask)); }
CAROM_INLINE Wide zip_low(Wide a, Wide b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
CAROM_INLINE Wide zip_high(Wide a, Wide b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }
#endif
template <class Address>
CAROM_INLINE Wide load_row(Address& at, std::uint32_t r) {
    Wide row;
    std::memcpy(&row, at(r), sizeof row);
    return row;
}
template <class Address>
CAROM_INLINE void store_row(Address& at, std::uint32_t r, Wide row) {
    // Stored as floats, so that the compiler need not assume that it overwrote pointers and indices.
    using Unaligned = float __attribute__((vector_size(16), aligned(4)));
    *reinterpret_cast<Unaligned*>(at(r)) = row;
}
#endif

// Compare, then select: native minimum and maximum differ between processors on zeros and NaN.
// The x86 and WebAssembly instructions below are defined as exactly that.
#if CAROM_LANES == 8
CAROM_INLINE Wide min(Wide a, Wide b) { return _mm256_min_ps(a, b); }
CAROM_INLINE Wide max(Wide a, Wide b) { return _mm256_max_ps(a, b); }
#elif CAROM_LANES == 4 && defined(__x86_64__)
CAROM_INLINE Wide min(Wide a, Wide b) { return _mm_min_ps(a, b); }
CAROM_INLINE Wide max(Wide a, Wide b) { return _mm_max_ps(a, b); }
#else
CAROM_INLINE Wide min(Wide a, Wide b) { return a < b ? a : b; }
CAROM_INLINE Wide max(Wide a, Wide b) { return a > b ? a : b; }
#endif

CAROM_INLINE Wide splat(float x) { return x - Wide{}; }
CAROM_INLINE WideInt splat(std::int32_t x) { return x - WideInt{}; }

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

CAROM_INLINE WideInt as_int(Wide x) { return load<WideInt>(&x); }
CAROM_INLINE Wide as_float(WideInt x) { return load<Wide>(&x); }

CAROM_INLINE Wide select(Mask mask, Wide a, Wide b) { return mask ? a : b; }
CAROM_INLINE Wide or_zero(Mask mask, Wide x) { return mask ? x : Wide{}; }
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

CAROM_INLINE float lane_of(Wide x, [[maybe_unused]] std::uint32_t lane) {
#if CAROM_LANES == 1
    return x;
#else
    return x[lane];
#endif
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
#if CAROM_LANES == 1
    return lanes - 1;
#else
    return static_cast<std::uint32_t>(__builtin_ctz(lanes));
#endif
}

// Calls `visit(lane)` for each bit of `lanes`.
template <class Visit>
CAROM_INLINE void for_each_lane(std::uint32_t lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(lowest_bit(lanes));
    }
}

CAROM_INLINE std::uint32_t first_lanes(std::uint32_t count) { return count >= width ? all_lanes : (1U << count) - 1; }

template <class Record>
CAROM_INLINE void scatter(Record* records, const std::uint32_t* index, const Quad& quad) {
    static_assert(sizeof(Record) == 16);
    scatter([&](std::uint32_t lane) { return records + index[lane]; }, quad);
}

CAROM_INLINE void prefetch([[maybe_unused]] const void* address) {
#if CAROM_LANES > 1
    __builtin_prefetch(address);
#endif
}

}  // namespace carom::detail::CAROM_ISA
