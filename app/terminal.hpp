// What the command needs to know of a terminal, and text laid out for one.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace carom::app {

// Whether the stream is a terminal on which text can be redrawn in place.
[[nodiscard]] bool is_terminal(std::FILE* stream);

struct TerminalSize {
    int columns = 80;
    int rows = 24;
};

[[nodiscard]] TerminalSize terminal_size(std::FILE* stream);

// As in "1 body" and "2 bodies". The plural is the singular and an s, unless it is given.
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural = {});

[[nodiscard]] std::string fixed(double number, int decimals);

// A name from a file, with no control characters left for a terminal to act on.
[[nodiscard]] std::string printable(std::string_view name);

using Table = std::vector<std::vector<std::string>>;

// Rows of cells, indented and lined up in columns.
[[nodiscard]] std::string lay_out(const Table& rows);

}  // namespace carom::app
