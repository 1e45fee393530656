// Tells from the way that a mechanism is joined whether its joints can repeat each other.
#pragma once

#include "solver/mechanism/elimination.hpp"

namespace carom::detail {

// Whether each of its loops has as much freedom as one of six pins. A bridge has. A truss has not, and nor has a
// linkage that moves only because its bars are parallel.
[[nodiscard]] bool are_loops_loose(std::span<const Link> links, std::uint32_t bodies);

}  // namespace carom::detail
