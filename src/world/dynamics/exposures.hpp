// Which bodies are near which fields. The pairs say so, like any sensor's.
#pragma once

#include "solver/fields.hpp"
#include "world/graph/sleep.hpp"

namespace carom::detail {

// For the awake bodies.
void list_exposures(const State& state, FieldForces& fields);

// A field that moves wakes what is in it. `found` is scratch.
void stir_exposed_bodies(const State& state, Sleep& sleep, Vector<std::uint32_t>& found);

// The gravity where the body is now, before its own scale: a field's, or else the world's.
[[nodiscard]] Vec2 gravity_at(const State& state, std::uint32_t body);

}  // namespace carom::detail
