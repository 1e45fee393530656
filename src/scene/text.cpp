#include "scene/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace carom::scene_file {
namespace {

using namespace std::string_view_literals;

struct Encoding {
    std::size_t unit_size = 1;
    bool big_endian = false;
};

std::uint32_t byte_at(std::string_view text, std::size_t i) { return static_cast<unsigned char>(text[i]); }

// JSON starts with an ASCII character, so without a mark its zero bytes give the encoding away.
Encoding detect_encoding(std::string_view bytes) {
    const auto zero = [&](std::size_t i) { return i < bytes.size() && bytes[i] == '\0'; };
    if (zero(0) && zero(1)) {
        return {.unit_size = 4, .big_endian = true};
    }
    if (bytes.starts_with("\xFF\xFE") || zero(1)) {
        return {.unit_size = zero(2) && zero(3) ? 4U : 2U};
    }
    if (bytes.starts_with("\xFE\xFF") || zero(0)) {
        return {.unit_size = 2, .big_endian = true};
    }
    return {};
}

std::uint32_t take_unit(std::string_view& bytes, Encoding encoding) {
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < encoding.unit_size; ++i) {
        unit = unit << 8U | byte_at(bytes, encoding.big_endian ? i : encoding.unit_size - 1 - i);
    }
    bytes.remove_prefix(encoding.unit_size);
    return unit;
}

bool is_scalar_value(std::uint32_t code) { return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF); }

std::size_t encoded_size(std::uint32_t code) {
    constexpr std::array<std::uint32_t, 3> ends{0x80, 0x800, 0x10000};
    return 1 + static_cast<std::size_t>(std::ranges::upper_bound(ends, code) - ends.begin());
}

void append_character(std::string& out, std::uint32_t code) {
    constexpr std::array<std::uint32_t, 4> lead_bits{0x00, 0xC0, 0xE0, 0xF0};
    std::size_t rest = encoded_size(code) - 1;
    out += static_cast<char>(lead_bits[rest] | code >> (6 * rest));
    while (rest-- > 0) {
        out += static_cast<char>(0x80U | (code >> (6 * rest) & 0x3FU));
    }
}

Result<std::string> transcode(std::string_view bytes, Encoding encoding) {
    std::string text;
    while (bytes.size() >= encoding.unit_size) {
        std::uint32_t code = take_unit(bytes, encoding);
        if (encoding.unit_size == 2 && code >> 10U == 0xD800U >> 10U && bytes.size() >= 2) {
            const std::uint32_t low = take_unit(bytes, encoding);
            code = low >> 10U == 0xDC00U >> 10U ? 0x10000 + ((code & 0x3FFU) << 10U | (low & 0x3FFU)) : code;
        }
        if (!is_scalar_value(code)) {
            return Error{ErrorCode::bad_file, "the file is not text in UTF-8 or UTF-16"};
        }
        append_character(text, code);
    }
    if (!bytes.empty()) {
        return Error{ErrorCode::bad_file, "the file is not text, or it ends in the middle of a character"};
    }
    return text;
}

char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Insertions, deletions, substitutions and swaps of neighbours (optimal string alignment). Case is free.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    constexpr std::size_t max_size = 40;
    a = a.substr(0, max_size);
    b = b.substr(0, max_size);
    const auto same = [&](std::size_t i, std::size_t j) { return lower_case(a[i - 1]) == lower_case(b[j - 1]); };
    std::array<std::array<std::size_t, max_size + 1>, 3> rows{};
    for (std::size_t i = 0; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a.size() % 3][b.size()];
}

}  // namespace

Result<std::string> to_utf8(std::string_view bytes) {
    const Encoding encoding = detect_encoding(bytes);
    Result<std::string> result = encoding.unit_size == 1 ? std::string(bytes) : transcode(bytes, encoding);
    if (!result) {
        return result;
    }
    std::string& text = *result;
    if (constexpr auto mark = "\xEF\xBB\xBF"sv; text.starts_with(mark)) {
        text.erase(0, mark.size());
    }
    for (std::size_t i = text.find('\r'); i != std::string::npos; i = text.find('\r', i + 1)) {
        if (text[i + 1] != '\n') {
            text[i] = '\n';
        }
    }
    return result;
}

std::size_t character_size(std::string_view text) {
    const std::uint32_t lead = byte_at(text, 0);
    if (lead < 0x80) {
        return 1;
    }
    constexpr std::array<std::uint32_t, 4> leads{0xC0, 0xE0, 0xF0, 0xF8};
    const auto size = 1 + static_cast<std::size_t>(std::ranges::upper_bound(leads, lead) - leads.begin());
    if (size < 2 || size > 4 || size > text.size()) {
        return 0;
    }
    std::uint32_t code = lead & 0x7FU >> size;
    for (std::size_t i = 1; i < size; ++i) {
        if (byte_at(text, i) >> 6U != 2) {
            return 0;
        }
        code = code << 6U | (byte_at(text, i) & 0x3FU);
    }
    return is_scalar_value(code) && encoded_size(code) == size ? size : 0;
}

std::string repaired(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        result += size == 0 ? "\xEF\xBF\xBD"sv : text.substr(0, size);
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
}

void append_json_string(std::string& out, std::string_view text) {
    constexpr auto hex_digits = "0123456789abcdef"sv;
    out += '"';
    for (const char c : repaired(text)) {
        const auto code = static_cast<unsigned char>(c);
        if (code < 0x20 || code == 0x7F) {
            out += "\\u00";
            out += hex_digits[code / 16];
            out += hex_digits[code % 16];
            continue;
        }
        if (c == '"' || c == '\\') {
            out += '\\';
        }
        out += c;
    }
    out += '"';
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t max_size = 80;
    std::string result;
    append_json_string(result, text.substr(0, max_size));
    return text.size() > max_size ? result + "..." : result;
}

std::string listed(std::span<const std::string_view> words, std::string_view conjunction) {
    std::string result;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            result += i + 1 < words.size() ? ", " : ' ' + std::string(conjunction) + ' ';
        }
        result += in_quotes(words[i]);
    }
    return result;
}

void Nearest::consider(std::string_view candidate) {
    std::size_t distance = edit_distance(word_, candidate);
    // "pos" for "position".
    if (std::min(word_.size(), candidate.size()) >= 3 &&
        (candidate.starts_with(word_) || word_.starts_with(candidate))) {
        distance = std::min<std::size_t>(distance, 2);
    }
    if (distance < distance_ || (distance == distance_ && candidate < best_)) {
        distance_ = distance;
        best_ = candidate;
    }
}

bool Nearest::is_close() const {
    return distance_ <= std::max<std::size_t>(word_.size() < 3 ? 1 : 2, word_.size() / 3);
}

std::string Nearest::suggestion() const { return is_close() ? "; did you mean " + in_quotes(best_) + '?' : ""; }

}  // namespace carom::scene_file
