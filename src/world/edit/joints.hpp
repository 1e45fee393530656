// Changes to joints, carried through every sub-system. A Joint here has nothing left to measure.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

std::uint32_t create_joint(Engine& engine, std::uint32_t body_a, std::uint32_t body_b, const Joint& joint,
                           const JointDef& def);
void remove_joint(Engine& engine, std::uint32_t joint);

void redefine_joint(Engine& engine, std::uint32_t joint, const Joint& parameters);
// The same, if only a motor or a spring has changed.
void redrive_joint(Engine& engine, std::uint32_t joint, const Joint& parameters);
void redefine_joint(Engine& engine, std::uint32_t joint, const JointDef& def);

// The two bodies start or stop ignoring each other.
void refilter_bodies(Engine& engine, std::uint32_t a, std::uint32_t b, bool muting);

}  // namespace carom::detail
