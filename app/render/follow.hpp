// The --follow option, which `render` and `view` share.
#pragma once

#include <carom/scene.hpp>

#include <string>
#include <string_view>

#include "verb.hpp"

namespace carom::app {

Option follow_option(std::string& name);

// Whether a body of this name exists, or the script has yet to add one.
bool has_or_will_have(const Scene& scene, const std::string& name);

// The message for a name that is no body's `when`. It suggests the nearest.
std::string no_body_to_follow(const Scene& scene, const std::string& name, std::string_view when = {});

}  // namespace carom::app
