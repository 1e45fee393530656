// A joint whose anchors or stops the game changes in frame after frame is being *wound*, as a winch is. It then moves
// its bodies with real speed. Any other change is a jump, and is closed as an error is, with none.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// After the joint's law has changed from `old`, in the same form.
void note_change(State& state, std::uint32_t joint, const JointLaw& old);

// Before a solve. Lists what each awake joint has yet to wind, or returns false if none has any.
[[nodiscard]] bool take_up_changes(State& state, Vector<JointWinding>& windings);

// After the step's last solve.
void age_changes(State& state);

}  // namespace carom::detail
