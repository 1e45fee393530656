#include "render/text.hpp"

#include <array>
#include <bit>

namespace carom::app {
namespace {

// The length in bytes of the printable character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) {
        return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    }
    if (size == 1 || size > 4 || size > text.size()) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> size);
    for (const char next : text.substr(1, size - 1)) {
        const auto byte = static_cast<unsigned char>(next);
        if (std::countl_one(byte) != 1) {
            return 0;
        }
        code = code << 6U | (byte & 0x3FU);
    }
    constexpr std::array<char32_t, 3> smallest{0xA0, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    const bool noncharacter = (code & 0xFFFEU) == 0xFFFE || (code >= 0xFDD0 && code <= 0xFDEF);
    return code >= smallest[size - 2] && code <= 0x10FFFF && !surrogate && !noncharacter ? size : 0;
}

}  // namespace

std::string legible(std::string_view text, std::size_t max_characters) {
    std::string result;
    for (std::size_t count = 0; !text.empty(); ++count) {
        if (count == max_characters) {
            return result + "\xE2\x80\xA6";
        }
        const std::size_t size = printable_length(text);
        result += size > 0 ? text.substr(0, size) : "\xEF\xBF\xBD";
        text.remove_prefix(size > 0 ? size : 1);
    }
    return result;
}

float estimate_width(std::string_view text, float size) {
    float width = 0;
    for (const char character : text) {
        const int bytes = std::countl_one(static_cast<unsigned char>(character));
        if (bytes > 2 || std::string_view("mwMW%@").find(character) != std::string_view::npos) {
            width += 1;
        } else if (std::string_view("fijlrtI .,:;'!|/-()[]").find(character) != std::string_view::npos) {
            width += 0.35F;
        } else if (bytes != 1) {
            width += character >= 'A' && character <= 'Z' ? 0.7F : 0.62F;
        }
    }
    return width * size;
}

}  // namespace carom::app
