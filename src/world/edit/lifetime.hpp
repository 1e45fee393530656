// Changes to the world's structure that both the API and the step make. Arguments are already checked.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

void set_body_enabled(Engine& engine, std::uint32_t body, bool enabled);

// Leaves the body's mass to the caller.
void remove_shape(Engine& engine, std::uint32_t shape);

void remove_joint(Engine& engine, std::uint32_t joint);

// Notes a group as used, so that next_group never gives it out.
void note_group(Catalog& catalog, std::int32_t group);

}  // namespace carom::detail
