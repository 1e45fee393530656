// What to tell someone who cannot have a window.
#pragma once

#include <string>

namespace carom::app {

// Follows the cause, in the same message.
inline std::string render_instead(const std::string& source) {
    return "; `carom render " + source + " -o scene.gif` draws the scene without one";
}

}  // namespace carom::app
