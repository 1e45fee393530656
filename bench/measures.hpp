// The costs that whole scenes do not show: queries, memory, growth and snapshots. All use one thread.
#pragma once

#include "run.hpp"

namespace carom::bench {

struct Figure {
    std::string_view label{};
    double value = 0;
    bool is_cost = true;  ///< Whether the peer's value over carom's says who is ahead.
};

struct Measure {
    std::string_view name;
    std::vector<Figure> (*take)(const Engine& engine, const Settings& settings);
};

[[nodiscard]] std::span<const Measure> standard_measures();

/// Takes the measures and prints their table.
void report_measures(std::span<const Measure> measures, const Settings& settings);

}  // namespace carom::bench
