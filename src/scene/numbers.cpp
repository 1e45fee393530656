#include "scene/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace carom::scene_file {
namespace {

// digits * 10^exponent, with no zero at either end of the digits.
struct Decimal {
    bool negative = false;
    std::string digits{};
    std::int64_t exponent = 0;
};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::int64_t read_exponent(std::string_view text) {
    constexpr std::int64_t beyond_any_file = std::int64_t{1} << 40U;
    std::int64_t size = 0;
    for (const char c : text) {
        size = is_digit(c) ? std::min(10 * size + (c - '0'), beyond_any_file) : size;
    }
    return text.starts_with('-') ? -size : size;
}

std::optional<Decimal> to_decimal(std::string_view text) {
    Decimal decimal{.negative = text.starts_with('-')};
    text.remove_prefix(decimal.negative ? 1 : 0);
    if (text.empty() || !is_digit(text.front())) {
        return std::nullopt;
    }
    bool in_fraction = false;
    for (; !text.empty() && (is_digit(text.front()) || text.front() == '.'); text.remove_prefix(1)) {
        if (text.front() == '.') {
            in_fraction = true;
            continue;
        }
        decimal.exponent -= in_fraction ? 1 : 0;
        if (text.front() != '0' || !decimal.digits.empty()) {
            decimal.digits += text.front();
        }
    }
    decimal.exponent += text.empty() ? 0 : read_exponent(text.substr(1));
    for (; decimal.digits.ends_with('0'); decimal.digits.pop_back()) {
        ++decimal.exponent;
    }
    return decimal;
}

}  // namespace

std::optional<float> to_float(std::string_view number) {
    std::optional<Decimal> decimal = to_decimal(number);
    if (!decimal) {
        return std::nullopt;
    }
    // Not every standard library has from_chars for floats. Without a decimal point, strtof is free of the locale.
    const bool zero = decimal->digits.empty();
    decimal->digits.append("e").append(std::to_string(decimal->exponent));
    const float size = zero ? 0 : std::strtof(decimal->digits.c_str(), nullptr);
    if (!std::isfinite(size)) {
        return std::nullopt;
    }
    return decimal->negative ? -size : size;
}

std::optional<WholeNumber> to_whole_number(std::string_view number) {
    constexpr std::int64_t max_zeros = 19;
    std::optional<Decimal> decimal = to_decimal(number);
    if (decimal && decimal->digits.empty()) {
        return WholeNumber{};
    }
    if (!decimal || decimal->exponent < 0 || decimal->exponent > max_zeros) {
        return std::nullopt;
    }
    const std::string& digits = decimal->digits.append(static_cast<std::size_t>(decimal->exponent), '0');
    WholeNumber whole{.negative = decimal->negative};
    if (std::from_chars(digits.data(), digits.data() + digits.size(), whole.magnitude).ec != std::errc{}) {
        return std::nullopt;
    }
    return whole;
}

}  // namespace carom::scene_file
