// Sine and cosine from exactly rounded operations alone, for floats and for lanes of them.
#pragma once

#include <carom/math.hpp>

namespace carom::detail {

inline constexpr float two_pi = 2 * pi;
inline constexpr float two_pi_remainder = -1.7484555e-7F;  // What rounding took off 2 pi.

template <class T>
struct CosSin {
    T cos;
    T sin;
};

// Lanes bring their own.
constexpr float select(bool condition, float a, float b) { return condition ? a : b; }

// To the nearest integer, for |x| below 2^22: the sum has no room for a fraction.
template <class T>
static inline T round_to_integer(T x) {
    constexpr float shift = 12582912.0F;
    return (x + shift) - shift;
}

// For |x| up to pi/4. The minimax coefficients are those of Stephen Moshier's Cephes library.
template <class T>
static inline CosSin<T> cos_sin_near_zero(T x) {
    const T z = x * x;
    const T cos_tail = (2.443315711809948e-5F * z - 1.388731625493765e-3F) * z + 4.166664568298827e-2F;
    const T sin_tail = (-1.9515295891e-4F * z + 8.3321608736e-3F) * z - 1.6666654611e-1F;
    return {cos_tail * (z * z) - 0.5F * z + 1.0F, sin_tail * (z * x) + x};
}

template <class T>
static inline CosSin<T> cos_sin(T angle) {
    // Cody and Waite's reduction: pi/2 in three parts, so that the first products are exact.
    const T quarters = round_to_integer(angle * 0.63661977236758134F);
    const T rest =
        ((angle - quarters * 1.5703125F) - quarters * 4.837512969970703125e-4F) - quarters * 7.54978995489188216e-8F;
    const CosSin<T> base = cos_sin_near_zero(rest);

    const T quadrant = quarters - 4.0F * round_to_integer(0.25F * quarters);  // From -2 to 2.
    const T square = quadrant * quadrant;
    const T even_sign = 1.0F - 0.5F * square;
    return {select(square == 1.0F, -quadrant * base.sin, even_sign * base.cos),
            select(square == 1.0F, quadrant * base.cos, even_sign * base.sin)};
}

// An angle kept as whole turns and a remainder, so that it stays precise however long a wheel spins.
struct SplitAngle {
    float rest = 0;  // In about [-pi, pi].
    float turns = 0;
};

[[nodiscard]] SplitAngle split_angle(double angle);
[[nodiscard]] double joined_angle(SplitAngle angle);

// As Rotation::from_angle, for a caller that has set the floating-point mode.
[[nodiscard]] Rotation rotation_by(float angle);

}  // namespace carom::detail
