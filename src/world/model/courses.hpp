#pragma once

#include "world/model/edges.hpp"
#include "world/model/state.hpp"

#include <utility>

namespace carom::detail {

// Sets a velocity for the game. Points that bear no load were aimed for the old course, and would turn a near miss.
inline void change_course(State& state, std::uint32_t body, Vec2 linear, float angular) {
    Motion& motion = state.motions.edit(body);
    const Vec2 change = linear - std::exchange(motion.speed.linear, linear);
    const float turn = angular - std::exchange(motion.speed.angular, angular);
    const float swerve = std::abs(change.x) + std::abs(change.y) + std::abs(turn) * motion.traits.reach;
    if (swerve * state.last_dt > state.tolerances().slop) {
        for_each_pair(state, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
            if (state.pairs.linked.contains(pair) && state.pairs.manifolds[pair].impulses.normal == 0) {
                state.pairs.statuses[pair].flags |= pair_flag::stale;
            }
        });
    }
}

}  // namespace carom::detail
