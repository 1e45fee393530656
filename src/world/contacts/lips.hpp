// Lets a body slide from one loose body onto the next, as over crates or the planks of a bridge.
//
// It lies a little way into what holds it up, so the next corner stands in its path. Such a lip does not stop it. Nor
// does the lip carry it until it is over the top, or it would hang there when what holds it moved away.
#pragma once

#include "world/contacts/supports.hpp"

namespace carom::detail {

// Whether the mover only clips a corner of the ground, whose top is level with something that holds it up. `normal`
// points from the ground to the mover. It may still have `lead` to come down. It reads nothing that the narrow phase
// writes.
[[nodiscard]] bool is_lip(const State& state, const PlacedPart& ground, const PlacedPart& mover, Vec2 point,
                          Vec2 normal, float lead, const FindSupport& find);

// Makes the pair's fresh manifold harmless, if either part is a lip to the other.
void pass_lip(const State& state, std::uint32_t pair, Manifold& manifold);

}  // namespace carom::detail
