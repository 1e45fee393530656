// The time and the quality of whole scenes.
#pragma once

#include "run.hpp"

namespace carom::bench {

/// The peer's time over carom's.
struct SpeedUps {
    int threads = 1;
    std::vector<double> by_scene{};
};

/// Runs the scenes at each thread count and prints their tables. Returns nothing if carom runs alone.
std::vector<SpeedUps> report_scenes(std::span<const NamedWorkload> scenes, const Settings& settings);

}  // namespace carom::bench
