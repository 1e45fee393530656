// Contact events. Every function here runs the game's callbacks, on the stepping thread, in order of the shapes.
// A callback may change anything, so nothing read before one is trusted after it.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// Separate, begin and pre-solve; then links the pairs that are to be solved.
void report_before_solve(Engine& engine);

// A fast body has met a reporting shape on its way. Begins their touch if it is new, and for a solid contact asks
// pre-solve. Returns whether the body should stop there.
bool report_swept_contact(Engine& engine, Contact contact);

// Post-solve, and the separates of what was removed in this step.
void report_after_solve(Engine& engine);

}  // namespace carom::detail
