#include "world/dynamics/rest.hpp"

#include "world/model/pair_status.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::detail {
namespace {

float fastest_point_speed(const Motion& motion, const Tolerances& tolerances) {
    const float thickness = motion.traits.thickness < far_away ? motion.traits.thickness : tolerances.meter;
    return length(motion.speed.linear) + std::abs(motion.speed.angular) * (motion.traits.reach + thickness);
}

// By more than a quarter of its width. A jointed body may be held there for good, as a welded part is.
bool is_buried(const State& state, std::uint32_t body) {
    const float allowed = std::max(0.5F * state.motions[body].traits.thickness, state.tolerances().speculative);
    bool buried = false;
    for_each_pair(state, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        buried = buried || (state.pairs.linked.contains(pair) && least_gap(state.pairs.manifolds[pair]) < -allowed);
    });
    return buried;
}

}  // namespace

bool confirm_rest(State& state, std::span<const std::uint32_t> bodies, float dt) {
    const Tolerances tolerances = state.tolerances();
    const float steady = tolerances.balanced_acceleration * dt;
    bool rested = true;
    for (const std::uint32_t body : bodies) {
        const Motion& motion = state.motions[body];
        Node& node = state.nodes.edit(body);
        const float speed = fastest_point_speed(motion, tolerances);
        const float gain = speed - std::exchange(node.last_speed, speed);
        // What vibrates is in balance each time that its speed peaks. What tips over or rolls back never is.
        const bool peaked = std::exchange(node.speeding_up, gain > 0) && gain < 0;
        // One steady step is not enough: the speed may have passed through zero in it.
        const float change = std::abs(gain) <= steady ? -4 * dt : dt;
        node.unbalanced_time = peaked ? 0 : std::clamp(node.unbalanced_time + change, 0.0F, time_to_sleep);
        rested = rested && motion.speed.rest_time >= time_to_sleep && node.unbalanced_time < 0.5F * time_to_sleep;
    }
    // Restarting the clock keeps this search to twice a second.
    for (const std::uint32_t body : bodies.first(rested ? bodies.size() : 0)) {
        if (state.is_dynamic(body) && !has_joints(state, body) && is_buried(state, body)) {
            state.motions.edit(body).speed.rest_time = 0;
            rested = false;
        }
    }
    return rested;
}

}  // namespace carom::detail
