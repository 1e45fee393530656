#include "report.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace carom::bench {

void print_paragraph(const std::string& text) {
    std::printf("\n%s\n", text.c_str());
    std::fflush(stdout);
}

void print_table_head(const std::string& title, const Cells& columns) {
    print_paragraph("### " + title + "\n");
    print_row(columns);
    std::printf("|---|");
    for (std::size_t i = 1; i < columns.size(); ++i) {
        std::printf("--:|");
    }
    std::printf("\n");
    std::fflush(stdout);
}

void print_row(const Cells& cells) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
        std::printf(i == 0 ? "| %-13s " : "| %8s ", cells[i].c_str());
    }
    std::printf("|\n");
    std::fflush(stdout);
}

std::string with_decimals(double value, int decimals) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
    return std::isnan(value) ? "-" : text.data();
}

std::string figure(double value) {
    int decimals = 0;
    for (double scaled = std::abs(value); scaled > 0 && scaled < 100 && decimals < 4; scaled *= 10) {
        ++decimals;
    }
    return with_decimals(value, decimals);
}

std::string ratio(double value) { return std::isfinite(value) ? with_decimals(value, 2) + "×" : "-"; }

std::string threads_in_words(int threads) { return std::to_string(threads) + (threads == 1 ? " thread" : " threads"); }

void add_time_heads(Cells& columns, const std::vector<Engine>& engines, const std::string& suffix) {
    for (const Engine& engine : engines) {
        columns.push_back(engine.name + suffix);
    }
    if (engines.size() > 1) {
        columns.emplace_back("Ratio");
    }
}

}  // namespace carom::bench
