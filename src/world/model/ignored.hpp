// Pairs of bodies that the game has told to ignore each other.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// The entries of Catalog::ignored that begin with the body.
[[nodiscard]] std::span<const std::pair<std::uint32_t, std::uint32_t>> ignored_by(const Catalog& catalog,
                                                                                  std::uint32_t body);
[[nodiscard]] bool is_ignored(const Catalog& catalog, std::uint32_t a, std::uint32_t b);

// Adds the pair or takes it out, and keeps Node::mutes in step. It must be a change.
void note_ignored(State& state, std::uint32_t a, std::uint32_t b, bool ignored);

}  // namespace carom::detail
