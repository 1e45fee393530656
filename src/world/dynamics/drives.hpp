// Kinematic bodies on their way to a pose.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// Gives each driven body the velocity that brings it to its target in time, and stops those that have arrived.
void steer_driven_bodies(State& state, float dt);

}  // namespace carom::detail
