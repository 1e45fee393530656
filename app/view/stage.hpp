// The part of the window that shows the world.
#pragma once

#include "view/session.hpp"

namespace carom::app {

// Draws a grid, the world and a scale bar behind all of ImGui's windows.
void draw_stage(const Session& session);

}  // namespace carom::app
