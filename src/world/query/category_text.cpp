#include "world/query/category_text.hpp"

#include <array>
#include <bit>
#include <charconv>

namespace carom::detail {
namespace {

std::string hexadecimal(Categories bits) {
    std::array<char, 16> digits{};
    return std::string("0x").append(digits.data(),
                                    std::to_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr);
}

// The named bits one by one, and then the rest as one number.
std::string members(Categories bits, std::span<const std::string> layers) {
    std::string text;
    for (std::size_t bit = 0; bit < layers.size(); ++bit) {
        if (const Categories one = Categories{1} << bit; (bits & one) != 0 && !layers[bit].empty()) {
            text.append(text.empty() ? "" : ", ").append(layers[bit]);
            bits &= ~one;
        }
    }
    return bits == 0 ? text : text.append(text.empty() ? "" : ", ").append(hexadecimal(bits));
}

}  // namespace

std::string layer_text(int bit, std::span<const std::string> layers) { return members(Categories{1} << bit, layers); }

std::string category_text(Categories categories, std::span<const std::string> layers) {
    constexpr int most_bits = 48;
    if (categories == all_categories) {
        return "[all]";
    }
    const bool nearly_all = std::popcount(categories) > most_bits;
    return std::string(nearly_all ? "[all but " : "[")
        .append(members(nearly_all ? ~categories : categories, layers))
        .append("]");
}

}  // namespace carom::detail
