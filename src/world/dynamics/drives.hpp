// Kinematic bodies on their way to a pose.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// Returns false if the body is at rest in that pose already. A game may say so in every frame, and it must still sleep.
[[nodiscard]] bool start_drive(State& state, std::uint32_t body, const Drive& drive);

// Gives each driven body the velocity that brings it to its target in time, and stops those that have arrived.
void steer_driven_bodies(State& state, float dt);

}  // namespace carom::detail
