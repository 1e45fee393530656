// The controls and readouts round the stage.
#pragma once

#include "view/session.hpp"

namespace carom::app {

void apply_theme();

// Also gives the camera whatever part of the window is left.
void draw_panels(Session& session);

}  // namespace carom::app
