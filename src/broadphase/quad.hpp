// Four floats at once, for the box index. The baseline of every supported processor has these operations.
#pragma once

#include <array>
#include <cstddef>

namespace carom::detail::quad {

#if defined(__GNUC__) || defined(__clang__)

using Floats = float __attribute__((vector_size(16)));
using Flags = int __attribute__((vector_size(16)));

inline Floats least(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greatest(Floats a, Floats b) { return a > b ? a : b; }

inline unsigned bits(Flags flags) {
#if defined(__SSE__) && !defined(__wasm__)
    return static_cast<unsigned>(__builtin_ia32_movmskps(__builtin_bit_cast(Floats, flags)));
#else
    const Flags weighted = flags & Flags{1, 2, 4, 8};
    return static_cast<unsigned>(weighted[0] | weighted[1] | weighted[2] | weighted[3]);
#endif
}

#else

struct alignas(16) Floats : std::array<float, 4> {};
using Flags = unsigned;

template <class Operation>
Floats each(const Floats& a, const Floats& b, Operation operation) {
    return {operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])};
}

inline Floats operator-(const Floats& a, const Floats& b) {
    return each(a, b, [](float p, float q) { return p - q; });
}

inline Floats operator*(const Floats& a, const Floats& b) {
    return each(a, b, [](float p, float q) { return p * q; });
}

inline Floats least(const Floats& a, const Floats& b) {
    return each(a, b, [](float p, float q) { return p < q ? p : q; });
}

inline Floats greatest(const Floats& a, const Floats& b) {
    return each(a, b, [](float p, float q) { return p > q ? p : q; });
}

inline Flags operator<=(const Floats& a, const Floats& b) {
    Flags flags = 0;
    for (std::size_t lane = 0; lane < 4; ++lane) {
        flags |= a[lane] <= b[lane] ? 1U << lane : 0U;
    }
    return flags;
}

inline unsigned bits(Flags flags) { return flags; }

#endif

inline Floats all(float value) { return Floats{value, value, value, value}; }

}  // namespace carom::detail::quad
