// From a joint as the game describes it to the numbers that the solver reads.
#pragma once

#include "world/model/state.hpp"
#include "world/runtime/checks.hpp"

namespace carom::detail {

[[nodiscard]] Checks check_joint(const Joint& joint);

// Fills in whatever was left to be measured from the two bodies.
[[nodiscard]] Joint measured(Joint joint, const Motion& a, const Motion& b);

// Sets the joint's law, and its kind and whether it is driven, from its JointInfo.
void derive_joint(State& state, std::uint32_t joint);
// The same for those of a body's joints whose laws follow from its mass.
void refit_joints(State& state, std::uint32_t body);

[[nodiscard]] JointState state_of(const Joint& joint, const Motion& a, const Motion& b);

}  // namespace carom::detail
