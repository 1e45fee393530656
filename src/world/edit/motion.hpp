// Changes to where a body is, how it moves and how its mass is spread.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

void teleport(Engine& engine, std::uint32_t body, Vec2 position, float angle);
void set_speed(Engine& engine, std::uint32_t body, Vec2 linear, float angular);

// Counts the body's newest shape into its mass, takes one that has gone out of it, or counts all its shapes afresh.
void extend_mass(Engine& engine, std::uint32_t shape);
void reduce_mass(Engine& engine, std::uint32_t body, const MassSums& removed);
void refresh_mass(Engine& engine, std::uint32_t body);

}  // namespace carom::detail
