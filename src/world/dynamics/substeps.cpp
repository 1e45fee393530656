#include "world/dynamics/substeps.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {
namespace {

// Sag shows only in what holds still. So the allowance doubles at this churn, in slops a second, and grows with its
// square.
constexpr float telling_churn = 40;
constexpr float most_leniency = 12;

// Work is bodies times substeps. It rises by this much a step, so a passing load on a large island costs little.
constexpr int work_gained_in_a_step = 100;
// Within that, it allows for a load that is still growing.
constexpr float margin_to_rise = 4;
// An island gives substeps back once it has wasted this much work or this many steps, if it can with this margin.
// Most loads in a game last a step or two, and whatever touches the island meanwhile takes its substeps away with it.
constexpr std::int64_t most_wasted_work = 5000;
constexpr int most_wasted_steps = 10;
constexpr float margin_to_fall = 1.5F;

float leniency(const Sag& sag) {
    const float churn = sag.churn / telling_churn;
    return std::min(1 + churn * churn, most_leniency);
}

// `excess` is the sag over its tolerance with `substeps`. Returns 0 if the world's own are enough.
std::uint8_t substeps_for(float excess, int substeps, const WorldDef& def) {
    const float exact = std::min(static_cast<float>(substeps) * std::sqrt(excess), float{most_adaptive_substeps});
    return static_cast<std::uint8_t>(
        exact > static_cast<float>(def.substeps) ? round_substeps_up(static_cast<int>(std::ceil(exact))) : 0);
}

// What the island is to want from now on. It took `substeps` in this step.
std::uint8_t next_request(const Island& island, const Sag& sag, int substeps, const WorldDef& def, std::int8_t& trend) {
    const float excess = std::max(sag.mean(), sag.worst) / (allowed_sag * leniency(sag));
    const int wanted = island.wanted_substeps;
    if (substeps_for(excess, substeps, def) > wanted) {
        trend = static_cast<std::int8_t>(std::clamp(trend + 1, 1, int{INT8_MAX}));
        const int gained = trend * work_gained_in_a_step / static_cast<int>(island.size);
        // The count cannot go on, so even the largest island then gets its next step up.
        const int reach = trend == INT8_MAX ? round_substeps_up(substeps + 1) : round_substeps_down(substeps + gained);
        const int ahead = substeps_for(margin_to_rise * excess, substeps, def);
        return reach > std::max(substeps, wanted) ? static_cast<std::uint8_t>(std::min(ahead, reach))
                                                  : island.wanted_substeps;
    }
    const std::uint8_t ample = substeps_for(margin_to_fall * excess, substeps, def);
    trend = static_cast<std::int8_t>(ample < wanted ? std::clamp(trend - 1, -most_wasted_steps, -1) : 0);
    const std::int64_t wasted = std::int64_t{-trend} * island.size * (substeps - std::max<int>(ample, def.substeps));
    return trend == -most_wasted_steps || wasted >= most_wasted_work ? ample : island.wanted_substeps;
}

}  // namespace

void request_substeps(State& state, const Schedule& schedule, std::span<const Sag> sags) {
    for (std::size_t i = 0; i < schedule.islands.size(); ++i) {
        const Island& island = schedule.islands[i];
        const Sag& sag = sags[i];
        if (sag.worst == 0 && island.wanted_substeps == 0) {
            continue;
        }
        // The island's lowest body keeps the count.
        const std::uint8_t wanted = next_request(island, sag, schedule.groups[island.group].substeps, state.def,
                                                 state.nodes.edit(island.lowest_body).substep_trend);
        if (wanted != island.wanted_substeps) {
            for (const std::uint32_t body : schedule.bodies(island)) {
                state.nodes.edit(body).wanted_substeps = wanted;
                state.nodes.edit(body).substep_trend = 0;
            }
            state.constraint_changes.bump();
        }
    }
}

}  // namespace carom::detail
