// Markdown on standard output, a row at a time so that a long run shows its progress.
#pragma once

#include "engine.hpp"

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

/// A column for each engine, and one for their ratio.
void add_time_heads(Cells& columns, const std::vector<Engine>& engines, const std::string& suffix);

template <class Outcome>
void add_time_cells(Cells& cells, const std::vector<Outcome>& outcomes, double Outcome::*time) {
    for (const Outcome& outcome : outcomes) {
        cells.push_back(figure(outcome.*time));
    }
    if (outcomes.size() > 1) {
        cells.push_back(ratio(outcomes[1].*time / outcomes[0].*time));
    }
}

/// One count of each engine's outcome, as "12 / 15".
template <class Outcome>
[[nodiscard]] std::string counts_cell(const std::vector<Outcome>& outcomes, double Outcome::*count) {
    std::string cell;
    for (const Outcome& outcome : outcomes) {
        cell += (cell.empty() ? "" : " / ") + with_decimals(outcome.*count, 0);
    }
    return cell;
}

}  // namespace carom::bench
