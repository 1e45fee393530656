#include "world/dynamics/effort.hpp"

#include "world/dynamics/columns.hpp"

namespace carom::detail {
namespace {

// An impact loads an island for a step or two, and needs no help. Effort falls slowly so that it does not flicker.
constexpr int steps_to_rise = 3;
constexpr int steps_to_fall = 30;
constexpr float margin_to_fall = 1.5F;
constexpr int most_substeps = 128;

// With about one constraint to a body it is a chain or a column. There the bends add up, and it can buckle.
bool is_slender(const Island& island) { return island.constraints <= island.size + island.size / 8; }

bool is_stirred_pile(const Island& island) { return island.is_stirred() && !is_slender(island); }

// How many times over its allowance the island is bent. A few squeezed bodies in a big pile are no reason to slow
// all of it, so the typical strain is a mean of roots, and the worst is allowed more in a larger island.
float excess_strain(const Island& island, const Strain& strain) {
    const float root = static_cast<float>(strain.sum_of_roots) / static_cast<float>(std::max(island.constraints, 1U));
    const bool slender = is_slender(island);
    if (!slender && island.size > small_island) {
        return 0;
    }
    float worst = static_cast<float>(strain.worst) / static_cast<float>(island.size + 1);
    // In a pile that a machine is stirring, the worst is a body that is being crushed. One doubling, given early,
    // keeps joints together. More only squeezes the body out harder.
    if (is_stirred_pile(island)) {
        const float one_doubling = 2.5F * allowed_strain / static_cast<float>(1U << 2 * island.effort);
        worst = std::min(3 * worst, one_doubling);
    }
    return std::max(root * root, worst) / (slender ? allowed_slender_strain : allowed_strain);
}

// The least effort that would bring `excess`, measured at the island's present effort, down to 1.
std::uint8_t effort_for(const Island& island, float excess, int substeps) {
    float left = excess * static_cast<float>(1U << 2 * island.effort);
    std::uint8_t effort = 0;
    // A pile that a machine stirs is always crushing something, which no effort cures.
    const std::uint8_t most = effort_budget(is_stirred_pile(island) ? 4 * island.size : island.size);
    while (left > 1 && effort < most && substeps << (effort + 1) <= most_substeps) {
        left /= 4;
        ++effort;
    }
    return effort;
}

}  // namespace

void adjust_effort(State& state, const Schedule& schedule, const Solver& solver, const StepRates& rates) {
    const int substeps = rates.substeps;
    for (std::size_t i = 0; i < schedule.islands.size(); ++i) {
        const Island& island = schedule.islands[i];
        if (island.size > tended_island || (island.constraints == 0 && island.effort == 0)) {
            continue;
        }
        const Strain& strain = solver.strains[i];
        const float excess =
            std::max(excess_strain(island, strain), excess_height(state, schedule, rates, island, strain));
        const std::uint8_t wanted = effort_for(island, excess, substeps);
        const std::uint8_t enough = effort_for(island, margin_to_fall * excess, substeps);

        // The island's lowest body keeps the count.
        std::int8_t& trend = state.nodes[island.lowest_body].effort_trend;
        trend = static_cast<std::int8_t>(wanted > island.effort   ? std::max<int>(trend, 0) + 1
                                         : enough < island.effort ? std::min<int>(trend, 0) - 1
                                                                  : 0);
        const bool urgent = wanted > island.effort + 1;
        if (urgent || trend >= steps_to_rise || trend <= -steps_to_fall || island.constraints == 0) {
            const std::uint8_t effort = trend > 0 ? wanted : enough;
            for (const std::uint32_t body : schedule.bodies(island)) {
                state.nodes[body].effort = effort;
                state.nodes[body].effort_trend = 0;
            }
            // A load that is still building up is followed at once.
            trend = effort > island.effort ? steps_to_rise - 1 : 0;
            state.constraint_changes.bump();
        }
    }
}

}  // namespace carom::detail
