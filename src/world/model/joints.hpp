// Joints in the catalog, and in their bodies' lists.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// Derives the rest of a joint whose JointInfo is filled in.
void attach_joint(State& state, std::uint32_t joint, std::uint32_t body_a, std::uint32_t body_b);
// Frees its index too.
void release_joint(State& state, std::uint32_t joint);

// Keeps Node::mutes in step, as a joint starts or stops switching collision off.
void count_muting(State& state, const JointEnds& ends, bool muting);

}  // namespace carom::detail
