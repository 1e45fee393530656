// Shapes and their convex parts in the catalog. Placing them in the broadphase is left to the caller.
#pragma once

#include "geometry/cook.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

// Puts a shape at the end of its body's list, or takes it out and frees its index.
void attach_shape(Catalog& catalog, std::uint32_t shape, std::uint32_t body, const Geometry& geometry,
                  StoredShapeDef def);
void release_shape(Catalog& catalog, std::uint32_t shape);

// Gives the shape a part for each piece of `cooked`, or frees those that it has.
void add_parts(State& state, std::uint32_t shape, const CookedShape& cooked);
void release_parts(State& state, std::uint32_t shape);

// Whether each of the shape's parts has as many vertices as the piece of `cooked` that would take its place.
[[nodiscard]] bool can_reshape_parts(const State& state, std::uint32_t shape, const CookedShape& cooked);
// Gives them those pieces' hulls.
void reshape_parts(State& state, std::uint32_t shape, const CookedShape& cooked);

// Works out the derived fields of a part from its hull and its shape.
void derive_part(Catalog& catalog, std::uint32_t index, const Tolerances& tolerances);
// Copies a changed def from the shape to its parts.
void refresh_parts(State& state, std::uint32_t shape);

}  // namespace carom::detail
