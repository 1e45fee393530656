#include "base/number_text.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace carom::detail {

std::string to_text(double number, int digits) {
    if (std::isnan(number)) {
        return "NaN";
    }
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*g", digits, number);
    return text.data();
}

}  // namespace carom::detail
