// Changes to shapes, carried through every sub-system.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

std::uint32_t add_shape(Engine& engine, std::uint32_t body, const Geometry& geometry, StoredShapeDef def,
                        const CookedShape& cooked);
void remove_shape(Engine& engine, std::uint32_t shape);
// The same, but leaves the body alone, for when that is going too.
void discard_shape(Engine& engine, std::uint32_t shape);

// Leaves the geometry where it is. Each kind of change costs only what it must.
void redefine_shape(Engine& engine, std::uint32_t shape, const StoredShapeDef& def);
// After its offset or angle changed.
void replace_parts(Engine& engine, std::uint32_t shape, const CookedShape& cooked);
void replace_geometry(Engine& engine, std::uint32_t shape, const Geometry& geometry, const CookedShape& cooked);

}  // namespace carom::detail
