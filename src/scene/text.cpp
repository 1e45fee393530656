#include "scene/text.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <array>

namespace carom::scene_file {
namespace {

using namespace std::string_view_literals;

Result<std::string> decode(std::string_view bytes) {
    rapidjson::MemoryStream memory(bytes.data(), bytes.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> source(memory);
    if (source.GetType() == rapidjson::kUTF8) {
        return std::string(bytes.substr(source.HasBOM() ? "\xEF\xBB\xBF"sv.size() : 0));
    }
    rapidjson::StringBuffer text;
    // The source reads one unit ahead, and gives zeros after the end.
    while (source.Tell() < bytes.size() || source.Peek() != 0) {
        if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(source, text)) {
            return Error{ErrorCode::bad_file, "the file is not text in UTF-8, UTF-16 or UTF-32"};
        }
    }
    return std::string(text.GetString(), text.GetSize());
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
    Result<std::string> result = decode(bytes);
    if (!result) {
        return result;
    }
    std::string& text = *result;
    for (std::size_t i = text.find('\r'); i != std::string::npos; i = text.find('\r', i + 1)) {
        if (text[i + 1] != '\n') {
            text[i] = '\n';
        }
    }
    return result;
}

std::size_t character_size(std::string_view text) {
    rapidjson::MemoryStream source(text.data(), text.size());
    unsigned code = 0;
    return rapidjson::UTF8<>::Decode(source, &code) ? source.Tell() : 0;
}

std::size_t unicode_size(std::string_view text) {
    std::size_t size = 0;
    for (std::size_t next = 1; size < text.size() && next > 0; size += next) {
        next = character_size(text.substr(size));
    }
    return size;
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
