// How thin and how large a body is.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

// See Motion::Traits and Node. Sensors count only if the body has nothing else, so that they change no motion.
struct Extents {
    float thickness = far_away;
    float reach = 0;
    float radius = 0;
    bool is_compound = false;
    bool carries_sensors = false;  // Which were left out.

    friend bool operator==(const Extents&, const Extents&) = default;
};

[[nodiscard]] Extents extents_of(const State& state, std::uint32_t body);

// Gives new extents to one body, or to all those whose shapes have changed.
void refresh_extents(State& state, std::uint32_t body);
void refresh_extents(State& state);

[[nodiscard]] float reach_of_sensor(const State& state, std::uint32_t part);

// From the centre of mass to the farthest point of the part's core, at most.
[[nodiscard]] CAROM_INLINE float reach_of(const State& state, std::uint32_t part) {
    return state.is_carried_sensor(part) ? reach_of_sensor(state, part)
                                         : state.motions[state.body_of(part)].traits.reach;
}

}  // namespace carom::detail
