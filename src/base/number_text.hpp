#pragma once

#include <string>

namespace carom::detail {

// For messages, with that many significant digits.
[[nodiscard]] std::string to_text(double number, int digits = 6);

}  // namespace carom::detail
