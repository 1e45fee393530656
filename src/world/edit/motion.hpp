// Changes to where a body is, how it moves and how its mass is spread.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

void teleport(Engine& engine, std::uint32_t body, Vec2 position, float angle);
void set_speed(Engine& engine, std::uint32_t body, Vec2 linear, float angular);

// Counts the body's newest shape into its mass, trades what one weighed for what it weighs now, or counts all its
// shapes afresh.
void extend_mass(Engine& engine, std::uint32_t shape);
void revise_mass(Engine& engine, std::uint32_t body, const MassSums& removed, const MassSums& added);
void refresh_mass(Engine& engine, std::uint32_t body);
// As refresh_mass, but like the first two it keeps the velocity of each of the body's points.
void retype_mass(Engine& engine, std::uint32_t body);

}  // namespace carom::detail
