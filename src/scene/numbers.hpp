// Decimal numbers as floats and integers, the same on every platform and in every locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace carom::scene_file {

// The nearest value, unless that is not finite or the text holds anything else.
[[nodiscard]] std::optional<float> to_float(std::string_view number);
[[nodiscard]] std::optional<double> to_double(std::string_view number);

struct WholeNumber {
    std::uint64_t magnitude = 0;
    bool negative = false;
};

// Takes a number of JSON. 4.0 and 1e3 are whole, and 4.5 and anything beyond 64 bits are not.
[[nodiscard]] std::optional<WholeNumber> to_whole_number(std::string_view number);

}  // namespace carom::scene_file
