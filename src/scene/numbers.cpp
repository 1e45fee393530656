#include "scene/numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>
#include <string>

namespace carom::scene_file {
namespace {

// Unlike std::from_chars, this is in every toolchain, and rounds what is too small to zero.
template <class Real>
std::optional<Real> to_real(std::string_view number) {
    const char* end = number.data() + number.size();
    const bool has_plus = number.starts_with('+') && !number.starts_with("+-");
    Real value = std::numeric_limits<Real>::quiet_NaN();
    const char* stop = fast_float::from_chars(number.data() + (has_plus ? 1 : 0), end, value).ptr;
    return stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<float> to_float(std::string_view number) { return to_real<float>(number); }
std::optional<double> to_double(std::string_view number) { return to_real<double>(number); }

std::optional<WholeNumber> to_whole_number(std::string_view number) {
    // Where a long double cannot hold all 64 bits, the largest numbers are refused rather than rounded.
    constexpr int exact_bits = std::min(64, std::numeric_limits<long double>::digits);
    std::istringstream source{std::string(number)};
    source.imbue(std::locale::classic());
    long double value = 0;
    if (!(source >> value) || value != std::floor(value) || std::abs(value) >= std::ldexp(1.0L, exact_bits)) {
        return std::nullopt;
    }
    return WholeNumber{.magnitude = static_cast<std::uint64_t>(std::abs(value)), .negative = value < 0};
}

}  // namespace carom::scene_file
