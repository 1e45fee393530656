// Bodies that must be stopped together. If a sweep held back one limb alone, its joints would open by the rest of the
// step's travel, and closing them would throw the whole figure off the ground.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

[[nodiscard]] inline bool has_joints(const Engine& engine, std::uint32_t body) {
    return engine.catalog().bodies[body].first_joint != 0;
}

// The body, the moving bodies that are jointed to it, and their fast cargo, in no fixed order. The cargo is left out
// if there is too much of it, and the body is alone if its figure is larger than a small island.
[[nodiscard]] std::span<const std::uint32_t> figure_of(Engine& engine, std::uint32_t body);

}  // namespace carom::detail
