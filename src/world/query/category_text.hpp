// Sets of categories in the words of their layers.
#pragma once

#include <carom/filter.hpp>

#include <span>
#include <string>

namespace carom::detail {

// The layer's name, or else the bit's value, as in "0x4".
[[nodiscard]] std::string layer_text(int bit, std::span<const std::string> layers);

// As in "[world, coin]", "[all]", "[all but coin]" or "[0xff0]".
[[nodiscard]] std::string category_text(Categories categories, std::span<const std::string> layers);

}  // namespace carom::detail
