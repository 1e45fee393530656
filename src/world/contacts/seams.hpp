// Makes flush parts act as one surface.
//
// Where two parts meet, each still has an edge and a corner of its own, and a body that is a hair deep in one would
// catch on the next. Such a contact is recognised when it is made, from the other parts around it. So nothing is
// precomputed: filters are respected, parts may be on different bodies, and a removed tile exposes its neighbours at
// once.
#pragma once

#include "world/contacts/seam_neighbors.hpp"

namespace carom::detail {

// Corrects the pair's fresh manifold. Returns false if it should have no points. The resting tree must be committed.
[[nodiscard]] bool smooth_seams(const State& state, const PairRules& rules, std::uint32_t pair, Manifold& manifold,
                                SeamNeighbors& neighbors);

}  // namespace carom::detail
