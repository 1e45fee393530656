// A contact is as stiff as its own body is heavy. So a light member of a mechanism, such as the link of a taut chain
// that lies on a post, can be pressed in by a load that passes before its island gets extra substeps.
#pragma once

#include "solver/schedule.hpp"

namespace carom::detail {

// For this step, gives each such member the mass with which the ground would bear its last load. Its weight stays as it
// is. This comes after the bodies are loaded, and before the mechanisms are.
void brace_pressed_members(const Schedule& schedule, const Group& group, const GroupJob& job);

}  // namespace carom::detail
