// Users' names, made fit to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace carom::app {

// Valid UTF-8 on one line, which XML and Cairo both accept. Anything else becomes U+FFFD, and a text of more than
// `max_characters` ends in an ellipsis.
[[nodiscard]] std::string legible(std::string_view text, std::size_t max_characters = 48);

// About what legible text takes in a sans-serif font. An SVG's font is not known until it is shown.
[[nodiscard]] float estimate_width(std::string_view text, float size);

}  // namespace carom::app
