// A sensor can be fast on a body that is not, by being thin or far out. It is then swept by itself, only to report.
#include "world/continuous/continuous.hpp"

namespace carom::detail {

bool ContinuousPass::has_fast_sensor(std::uint32_t body) const {
    const Twist shift = legs_.shift(body);
    const float way = length(shift.linear);
    bool found = false;
    for_each_part(state_, body, [&](std::uint32_t part) {
        const float harmless = std::min(sinking_share * state_.catalog->parts[part].thickness, rates_.sweep_distance);
        found = found || (state_.is_sensor(part) && way + std::abs(shift.angular) * reach_of(state_, part) > harmless);
    });
    return found;
}

// Those of `fast_bodies` have been swept with their bodies.
void ContinuousPass::sweep_carried_sensors(Indices fast_bodies) {
    if (state_.sensor_carriers.empty() || (state_.catalog->testing_parts == 0 && !rules_.passing_pairs_may_report())) {
        return;
    }
    swept_.clear();
    for (const std::uint32_t body : fast_bodies) {
        swept_.insert(body);
    }
    fast_.clear();
    state_.awake_bodies.for_each_shared(state_.sensor_carriers, [&](std::uint32_t body) {
        if (!swept_.contains(body) && has_fast_sensor(body)) {
            fast_.push_back(body);
        }
    });
    if (fast_.empty()) {
        return;
    }
    const SweepScope scope{.sees_awake = true, .only_sensors = true};
    awake_paths_.index(fast_, {}, scope);
    for (const std::uint32_t body : fast_) {
        if (state_.is_awake(body)) {
            report_passings(body, scope, 1);
        }
    }
}

}  // namespace carom::detail
