// What a body's shapes add up to.
#pragma once

#include "geometry/cook.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

// Of the geometry alone: ShapeInfo::sums weighs it by area, or as one unit if it has none.
[[nodiscard]] MassSums mass_sums(const CookedShape& cooked);

// Adds the body's newest shape to its sums, or sums all its shapes afresh. Both give the same bits, and both
// return whether the centre of mass moved within the body.
bool add_mass(State& state, std::uint32_t shape);
bool recount_mass(State& state, std::uint32_t body);
// The same after a shape has gone or changed, given what it added to the sums and what it adds now. With many shapes,
// it need not count them.
[[nodiscard]] MassSums weighed(const ShapeInfo& shape);
bool exchange_mass(State& state, std::uint32_t body, const MassSums& removed, const MassSums& added);
// The same from the sums as they are.
bool apply_mass(State& state, std::uint32_t body);

// From the body's settings and its type.
[[nodiscard]] Restraints restraints_of(const State& state, std::uint32_t body);
void derive_restraints(State& state, std::uint32_t body);

void set_pose(Motion& motion, Vec2 position, float angle);

}  // namespace carom::detail
