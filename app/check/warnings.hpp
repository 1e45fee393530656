// What is allowed in a scene but is probably not what its author meant.
#pragma once

#include "check/census.hpp"

namespace carom::app {

struct Warning {
    std::string_view code{};  // Stable, for programs.
    std::string message{};
};

// Each check gives at most this many, so that one repeated slip does not bury the rest.
inline constexpr std::size_t max_warnings_per_check = 10;

// filter_warnings.cpp
void check_filters(const Census& census, std::vector<Warning>& warnings);

// layout_warnings.cpp
void check_overlaps(const Scene& scene, std::vector<Warning>& warnings);
void check_fields(const Census& census, Vec2 gravity, std::vector<Warning>& warnings);
void check_scale(const Scene& scene, std::vector<Warning>& warnings);

}  // namespace carom::app
