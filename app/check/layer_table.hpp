// Which layers collide and report, going by masks, sensors and body types.
#pragma once

#include "check/census.hpp"

namespace carom::app {

// Of the pairs of shapes that could move into each other.
enum class Share { none, some, all };

struct LayerPair {
    bool can_meet = false;
    Share collide = Share::none;
    Share report = Share::none;
};

struct LayerTable {
    std::vector<std::string> layers{};  // Those in use.
    std::vector<std::vector<LayerPair>> pairs{};
};

[[nodiscard]] LayerTable tabulate_layers(const Census& census);

}  // namespace carom::app
