#pragma once

#include "scene_tables.hpp"

namespace carom::bench {

/// An SVG bar chart, with a bar for each scene and thread count.
[[nodiscard]] std::string draw_chart(std::span<const NamedWorkload> scenes, std::span<const SpeedUps> series,
                                     const Engine& peer);

}  // namespace carom::bench
