// Checks that a world's records agree with each other, for tests and fuzzers.
#pragma once

#include <optional>
#include <string>

namespace carom {
class World;
}

namespace carom::detail {

// Names the first invariant that does not hold, as in "pair 12: it is linked, but is not solid". It changes nothing,
// takes time in proportion to the whole world, and may be called from a callback.
[[nodiscard]] std::optional<std::string> find_broken_invariant(const World& world);

}  // namespace carom::detail
