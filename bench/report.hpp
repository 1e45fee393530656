// Markdown on standard output, a row at a time so that a long run shows its progress.
#pragma once

#include <string>
#include <vector>

namespace carom::bench {

using Cells = std::vector<std::string>;

void print_paragraph(const std::string& text);
void print_table_head(const std::string& title, const Cells& columns);
void print_row(const Cells& cells);

[[nodiscard]] std::string with_decimals(double value, int decimals);
/// With three significant digits, or all those before the point. NaN, for "not measured", gives a dash.
[[nodiscard]] std::string figure(double value);
/// As "2.31×".
[[nodiscard]] std::string ratio(double value);
[[nodiscard]] std::string threads_in_words(int threads);

}  // namespace carom::bench
