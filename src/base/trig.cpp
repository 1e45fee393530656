#include "base/trig.hpp"

#include "base/float_mode.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double full_turn = 6.283185307179586476925;

// For x in [0, 1]. Two halvings of the angle leave a range where the Taylor series is quick.
double arctangent(double x) {
    for (int i = 0; i < 2; ++i) {
        x /= 1 + std::sqrt(1 + x * x);
    }
    double series = 0;
    for (int power = 13; power >= 1; power -= 2) {
        series = 1.0 / power - x * x * series;
    }
    return 4 * x * series;
}

}  // namespace

detail::SplitAngle detail::split_angle(double angle) {
    if (std::abs(angle) <= double{pi}) {
        return {static_cast<float>(angle), 0};
    }
    const double turns = std::floor(angle / full_turn + 0.5);
    return {static_cast<float>(std::clamp(angle - turns * full_turn, -full_turn, full_turn)),
            static_cast<float>(turns)};
}

double detail::joined_angle(SplitAngle angle) { return double{angle.turns} * full_turn + double{angle.rest}; }

Rotation detail::rotation_by(float angle) {
    // Most scenery is not turned, and nor are most characters.
    if (angle == 0) {
        return {};
    }
    const auto [cosine, sine] = cos_sin(split_angle(angle).rest);
    return {cosine, sine};
}

Rotation Rotation::from_angle(float angle) {
    return detail::in_standard_mode([&] { return detail::rotation_by(angle); });
}

float Rotation::angle() const {
    return detail::in_standard_mode([&]() -> float {
        const double x = std::abs(double{cos});
        const double y = std::abs(double{sin});
        if (x == 0 && y == 0) {
            return 0;
        }
        const double acute = y <= x ? arctangent(y / x) : full_turn / 4 - arctangent(x / y);
        const double size = cos < 0 ? full_turn / 2 - acute : acute;
        return static_cast<float>(sin < 0 ? -size : size);
    });
}

}  // namespace carom
