// Draws a world, as a camera sees it, on a canvas whose coordinates are pixels.
#pragma once

#include <carom/debug_draw.hpp>

#include "render/camera.hpp"

namespace carom::app {

inline constexpr DebugColor background_color{20, 24, 33, 255};
inline constexpr float line_width = 1.4F;                  // In pixels.
inline constexpr float font_size = 12;                     // In pixels.
inline constexpr float baseline_drop = 0.33F * font_size;  // From the middle of a line of text.

// The canvas gets only lines, polygons, circles and legible() text, all in or near the picture. Rasterisers work in
// fixed point, and would overflow on the far end of a long floor. Names move aside, or give way, so as not to overlap.
void draw_through(const Camera& camera, const World& world, DebugDrawOptions options, DebugCanvas& pixels);

}  // namespace carom::app
