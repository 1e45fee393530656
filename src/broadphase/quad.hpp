// Four floats at once, for the box index, in the instruction set that every processor of the target's kind has.
#pragma once

#include "base/platform.hpp"

#if defined(CAROM_X86)
#include "simd/sets/sse2.hpp"
#define CAROM_QUAD_ISA sse2
#elif defined(CAROM_ARM64)
#include "simd/sets/neon.hpp"
#define CAROM_QUAD_ISA neon
#elif defined(CAROM_SIMD128)
#include "simd/sets/simd128.hpp"
#define CAROM_QUAD_ISA simd128
#else
#include "simd/sets/scalar.hpp"
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace carom::detail::quad {

struct alignas(16) Floats {
    float lanes[4];

    float& operator[](std::size_t lane) { return lanes[lane]; }
    float operator[](std::size_t lane) const { return lanes[lane]; }
};

#if defined(CAROM_QUAD_ISA)

namespace isa = CAROM_QUAD_ISA;
using Flags = isa::Mask;
using isa::bits;

CAROM_INLINE isa::Wide loaded(const Floats& floats) {
    isa::Wide wide;
    std::memcpy(&wide.native, &floats, sizeof floats);
    return wide;
}

CAROM_INLINE Floats stored(isa::Wide wide) {
    Floats floats;
    std::memcpy(&floats, &wide.native, sizeof floats);
    return floats;
}

CAROM_INLINE Floats all(float value) { return stored(value); }
CAROM_INLINE Floats each(const Floats& a, const Floats& b, auto operation) {
    return stored(operation(loaded(a), loaded(b)));
}
CAROM_INLINE Flags operator<=(const Floats& a, const Floats& b) { return loaded(a) <= loaded(b); }

CAROM_INLINE unsigned lanes_sharing_bits(const std::array<std::uint32_t, 4>& words, std::uint32_t with) {
    isa::WideInt wide;
    std::memcpy(&wide.native, words.data(), sizeof words);
    return bits((wide & static_cast<std::int32_t>(with)) == 0) ^ 0xFU;
}

#else

namespace isa = scalar;
using Flags = unsigned;

inline unsigned bits(Flags flags) { return flags; }
inline Floats all(float value) { return {value, value, value, value}; }

inline Floats each(const Floats& a, const Floats& b, auto operation) {
    return {operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])};
}

inline Flags operator<=(const Floats& a, const Floats& b) {
    Flags flags = 0;
    for (std::size_t lane = 0; lane < 4; ++lane) {
        flags |= a[lane] <= b[lane] ? 1U << lane : 0U;
    }
    return flags;
}

inline unsigned lanes_sharing_bits(const std::array<std::uint32_t, 4>& words, std::uint32_t with) {
    const auto bit = [&](unsigned lane) { return static_cast<unsigned>((words[lane] & with) != 0) << lane; };
    return bit(0) | bit(1) | bit(2) | bit(3);
}

#endif

CAROM_INLINE Floats operator-(const Floats& a, const Floats& b) {
    return each(a, b, [](isa::Wide p, isa::Wide q) { return p - q; });
}

CAROM_INLINE Floats operator*(const Floats& a, const Floats& b) {
    return each(a, b, [](isa::Wide p, isa::Wide q) { return p * q; });
}

CAROM_INLINE Floats least(const Floats& a, const Floats& b) {
    return each(a, b, [](isa::Wide p, isa::Wide q) { return isa::min(p, q); });
}

CAROM_INLINE Floats greatest(const Floats& a, const Floats& b) {
    return each(a, b, [](isa::Wide p, isa::Wide q) { return isa::max(p, q); });
}

}  // namespace carom::detail::quad
