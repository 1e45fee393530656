// What two surfaces make of each other: friction, restitution, conveyors and one-way sides.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// A one-way shape is solid to what comes from within 60 degrees of its direction.
inline constexpr float one_way_cosine = 0.5F;

[[nodiscard]] float mix(Mix rule, float a, float b);

// Whether the part is solid to what lies that way from it.
[[nodiscard]] bool blocks_from(const State& state, std::uint32_t part, Vec2 outward);

// In both of these, the normal runs from A to B.
// The tangent speed of B relative to A that friction aims for.
[[nodiscard]] float surface_speed(const State& state, std::uint32_t part_a, std::uint32_t part_b, Vec2 normal);
// Whether any one-way shape of the two is met from its solid side.
[[nodiscard]] bool one_way_blocks(const State& state, std::uint32_t part_a, std::uint32_t part_b, Vec2 normal);

// Gives the contact the friction, restitution and surface velocity that these two parts of its shapes make now.
// It does nothing if either is gone.
void read_materials(const State& state, std::uint32_t part_a, std::uint32_t part_b, Contact& contact);

}  // namespace carom::detail
