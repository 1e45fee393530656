// Text as people save and mistype it.
#pragma once

#include <carom/error.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace carom::scene_file {

// Takes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. A lone carriage return becomes a line feed.
// Bytes that are meant as UTF-8 are passed on unchecked, for the reader to refuse by their place.
Result<std::string> to_utf8(std::string_view bytes);

// The size of the character that starts the text, or 0 if that is not UTF-8. The text must not be empty.
[[nodiscard]] std::size_t character_size(std::string_view text);

// How many bytes at the start of the text are UTF-8.
[[nodiscard]] std::size_t unicode_size(std::string_view text);

// The text with U+FFFD for each byte that is not UTF-8.
[[nodiscard]] std::string repaired(std::string_view text);

// As a JSON string, quotation marks included.
void append_json_string(std::string& out, std::string_view text);

// For a message: in quotation marks, shortened, and safe to print on a terminal.
[[nodiscard]] std::string in_quotes(std::string_view text);

// As "a, b or c".
[[nodiscard]] std::string listed(std::span<const std::string_view> words, std::string_view conjunction);

// Finds the candidate that a word is most likely a slip for. Ties go to the first in alphabetical order.
class Nearest {
  public:
    explicit Nearest(std::string_view word) : word_(word) {}

    void consider(std::string_view candidate);

    [[nodiscard]] bool is_close() const;
    [[nodiscard]] std::string_view best() const { return best_; }
    // `; did you mean "best"?`, or nothing if no candidate was close.
    [[nodiscard]] std::string suggestion() const;

  private:
    std::string_view word_;
    std::string_view best_;
    std::size_t distance_ = std::string_view::npos;
};

}  // namespace carom::scene_file
