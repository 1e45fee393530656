// Whether an island that is moving slowly is really at rest.
#pragma once

#include "world/model/state.hpp"

#include <span>

namespace carom::detail {

// Call it after each solve that leaves all of the island's bodies slow. True if they have been so for long enough, each
// has lately been in balance, and none is deep inside another.
[[nodiscard]] bool confirm_rest(State& state, std::span<const std::uint32_t> bodies, float dt);

}  // namespace carom::detail
