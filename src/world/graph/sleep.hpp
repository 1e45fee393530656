// Waking and sleeping. Dynamic bodies that share a linked pair or a joint are always awake or asleep together.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// Wakes the body's island. An awake kinematic body wakes what rests on it, but is not woken by it.
void wake(Engine& engine, std::uint32_t body);
void wake_all(Engine& engine);

// Wakes those of the two that are dynamic.
void wake_ends(Engine& engine, std::uint32_t body_a, std::uint32_t body_b);

// Wakes the bodies that this one is joined to, pushes, or is near enough to support.
void wake_neighbors(Engine& engine, std::uint32_t body);

void put_island_to_sleep(Engine& engine, std::uint32_t body);

// After the solve, and before anything changes the graph.
void sleep_resting_islands(Engine& engine);

// Keeps State::awake_joints in step with the joint's bodies.
void refresh_joint_activity(Engine& engine, std::uint32_t joint);

}  // namespace carom::detail
