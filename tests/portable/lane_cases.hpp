// Each operation on lanes gives the bits that the language gives for one number, on the values where processors differ.
#pragma once

#include "simd/double_lanes.hpp"

#include <cmath>
#include <cstdio>
#include <limits>
#include <type_traits>

namespace carom::detail::CAROM_ISA {

// A NaN may be any NaN.
template <class Number>
bool same_bits(Number a, Number b) {
    return std::memcmp(&a, &b, sizeof a) == 0 || (std::isnan(a) && std::isnan(b));
}

// Puts every pair of awkward numbers in every lane.
template <class Lanes, class Number>
bool agrees(const char* name, auto in_lanes, auto alone) {
    using Limits = std::numeric_limits<Number>;
    constexpr Number numbers[]{0,
                               -Number{0},
                               1,
                               -3,
                               0.1F,
                               Limits::denorm_min(),
                               -Limits::min(),
                               Limits::max(),
                               Limits::infinity(),
                               -Limits::infinity(),
                               Limits::quiet_NaN()};
    constexpr std::uint32_t count = std::extent_v<decltype(numbers)>;
    constexpr std::uint32_t lanes = sizeof(Lanes) / sizeof(Number);
    for (std::uint32_t first = 0; first < count * count; ++first) {
        Number a[lanes];
        Number b[lanes];
        for (std::uint32_t lane = 0; lane < lanes; ++lane) {
            a[lane] = numbers[(first + lane) % count];
            b[lane] = numbers[(first + lane) / count % count];
        }
        const auto result = in_lanes(load<Lanes>(a), load<Lanes>(b));
        for (std::uint32_t lane = 0; lane < lanes; ++lane) {
            bool same = false;
            if constexpr (std::is_same_v<decltype(result), const Lanes>) {
                same = same_bits<Number>(lane_of(result, lane), alone(a[lane], b[lane]));
            } else {
                same = ((bits(result) >> lane & 1U) != 0) == alone(a[lane], b[lane]);
            }
            if (!same) {
                std::printf("%s differs in lane %u of %u, for %g and %g\n", name, lane, lanes, a[lane], b[lane]);
                return false;
            }
        }
    }
    return true;
}

template <class Lanes, class Number>
bool arithmetic_agrees() {
    bool all = true;
    const auto check = [&](const char* name, auto in_lanes, auto alone) {
        all = agrees<Lanes, Number>(name, in_lanes, alone) && all;
    };
    const auto check_alike = [&](const char* name, auto operation) { check(name, operation, operation); };
    check_alike("+", [](auto a, auto b) { return a + b; });
    check_alike("-", [](auto a, auto b) { return a - b; });
    check_alike("*", [](auto a, auto b) { return a * b; });
    check_alike("/", [](auto a, auto b) { return a / b; });
    check_alike("negation", [](auto a, auto) { return -a; });
    check_alike("a plain number", [](auto a, auto) { return a * -0.0F; });
    check_alike("<", [](auto a, auto b) { return a < b; });
    check_alike("<=", [](auto a, auto b) { return a <= b; });
    check_alike(">", [](auto a, auto b) { return a > b; });
    check_alike(">=", [](auto a, auto b) { return a >= b; });
    check_alike("==", [](auto a, auto b) { return a == b; });
    check_alike("!=", [](auto a, auto b) { return a != b; });
    check_alike("masks", [](auto a, auto b) { return ((a < 0.0F) & (b < 0.0F)) | (!(a <= b)); });

    const auto root = [](Number a, Number) { return std::sqrt(a); };
    const auto least = [](Number a, Number b) { return a < b ? a : b; };
    const auto most = [](Number a, Number b) { return a > b ? a : b; };
    const auto less_or_zero = [](Number a, Number b) { return a < b ? a : 0; };
    // clang-format off
    check("sqrt", [](Lanes a, Lanes) { return sqrt(a); }, root);
    check("min", [](Lanes a, Lanes b) { return min(a, b); }, least);
    check("max", [](Lanes a, Lanes b) { return max(a, b); }, most);
    check("select", [](Lanes a, Lanes b) { return select(a < b, a, b); }, least);
    check("or_zero", [](Lanes a, Lanes b) { return or_zero(a < b, a); }, less_or_zero);
    // clang-format on
    return all;
}

inline bool lanes_agree() { return arithmetic_agrees<Wide, float>() && arithmetic_agrees<WideDouble, double>(); }

}  // namespace carom::detail::CAROM_ISA
