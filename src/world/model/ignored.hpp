// Pairs of bodies that the game has told to ignore each other.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// In order of index.
[[nodiscard]] Indices ignored_by(const Catalog& catalog, std::uint32_t body);
[[nodiscard]] bool is_ignored(const Catalog& catalog, std::uint32_t a, std::uint32_t b);

// Adds the pair or takes it out, and keeps Node::mutes in step. It must be a change.
void note_ignored(State& state, std::uint32_t a, std::uint32_t b, bool ignored);

}  // namespace carom::detail
