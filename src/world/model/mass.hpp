// What a body's shapes add up to.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// Of the geometry alone: ShapeInfo::sums weighs it by area, or as one unit if it has none.
[[nodiscard]] MassSums mass_sums(const CookedShape& cooked);

// Adds the body's newest shape to its sums, or sums all its shapes afresh. Both give the same bits.
void add_mass(Engine& engine, std::uint32_t shape);
void recount_mass(Engine& engine, std::uint32_t body);

// Gives thickness and reach to the bodies whose shapes have changed.
void refresh_extents(Engine& engine);

void set_pose(Motion& motion, Vec2 position, float angle);

}  // namespace carom::detail
