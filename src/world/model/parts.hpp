// The convex parts of shapes: making them, placing them, and keeping them in the broadphase.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// Gives the shape a part for each piece of `cooked`.
void add_parts(Engine& engine, std::uint32_t shape, const CookedShape& cooked);
void remove_parts(Engine& engine, std::uint32_t shape);

// Works out the derived fields of a part from its hull and its shape.
void derive_part(Catalog& catalog, std::uint32_t index, const Tolerances& tolerances);
// Copies a changed def from the shape to its parts.
void refresh_parts(Engine& engine, std::uint32_t shape);

// Puts the body's parts into the broadphase as if they were new, or takes them out along with their pairs.
void enter_broadphase(Engine& engine, std::uint32_t body);
void leave_broadphase(Engine& engine, std::uint32_t body);

// After the body was moved by anything but the solver.
void place_parts(Engine& engine, std::uint32_t body);
// The contact points of the body's pairs no longer hold.
void forget_points(Engine& engine, std::uint32_t body);
// Looks again for the part's pairs at the next step, after a change that may let more of them through.
void refilter_part(Engine& engine, std::uint32_t part);

// In order. It can be read a whole batch past its end.
[[nodiscard]] std::span<const std::uint32_t> awake_parts(Engine& engine);
// After the solve.
void update_awake_boxes(Engine& engine);

}  // namespace carom::detail
