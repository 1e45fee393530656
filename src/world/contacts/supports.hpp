// What already holds a mover up, from the same side as some ground would. `outward` points from that ground to the
// mover. These read nothing that the narrow phase writes.
#pragma once

#include "world/model/state.hpp"

#include <functional>

namespace carom::detail {

// How far the mover has sunk into the other parts that could be flush with the ground.
[[nodiscard]] float depth_in_supports(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward);

// Where one of a pair's parts is, if it could hold the other up.
using FindSupport = std::function<std::optional<PlacedPart>(std::uint32_t pair, std::uint32_t part)>;

// Whether any other body has a face that is within that cosine of `outward`, and less than `gap` from the mover.
[[nodiscard]] bool is_held_up(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward,
                              float cosine, float gap, const FindSupport& find);

// Whether it is its body's foremost piece, and another has sunk into such a part. The front of a sled may be over a
// gap.
[[nodiscard]] bool is_held_up_behind(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward,
                                     Vec2 ahead);

// Whether another piece of its body reaches over `least` lower, and is going through a one-way shape.
[[nodiscard]] bool hangs_through_ledge(const State& state, const PlacedPart& mover, Vec2 outward, float least);

}  // namespace carom::detail
