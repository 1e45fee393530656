#include "world/dynamics/dynamics.hpp"

#include "base/growth.hpp"
#include "world/dynamics/exposures.hpp"
#include "world/dynamics/rest.hpp"
#include "world/dynamics/substeps.hpp"
#include "world/model/windings.hpp"

#include <cassert>

namespace carom::detail {

StepRates rates_for(const WorldDef& def, float dt, float last_dt, bool feels_backing) {
    return {.tolerances = {def.units_per_meter},
            .gravity = def.gravity,
            .dt = dt,
            .substeps = def.substeps,
            .warm_share = std::min(1.5F * last_dt / dt, 1.0F),
            .breaking_time = dt + std::max(last_dt - dt, 0.0F) / static_cast<float>(2 * def.substeps),
            .max_speed = def.max_speed.value_or(10000 * def.units_per_meter),
            .max_angular_speed = def.max_angular_speed,
            .restitution_threshold = restitution_threshold(def),
            .sweep_distance = def.sweep_distance,
            .feels_backing = feels_backing};
}

bool Dynamics::plan() {
    const std::uint32_t width = executor_.kernels().width;
    const auto threads = static_cast<std::uint32_t>(executor_.team().active_threads());
    if (planned_at_ == graph_revision(state_) && schedule_.width == width && schedule_.threads >= threads) {
        return false;
    }
    const Pairs& pairs = state_.pairs;
    schedule_.build({state_.nodes.data(), state_.motions.data(), state_.catalog->body_pool.end(), state_.awake_bodies,
                     pairs.ends.data(), pairs.statuses.data(), pairs.active, pairs.linked,
                     state_.catalog->joint_ends.data(), state_.loads.data(), state_.awake_joints},
                    {state_.def.substeps, state_.def.substep_budget}, executor_.kernels(), threads);
    planned_at_ = graph_revision(state_);
    return true;
}

void Dynamics::run_solver(const StepRates& rates, const JointLaw* laws) {
    assert(planned_at_ == graph_revision(state_));
    GroupJob job{};
    job.rates = outcome_.rates = rates;
    job.motions = state_.motions.data_to_change(state_.awake_bodies);
    job.travels = travels_.room_for(state_.motions.size());
    job.manifolds = state_.pairs.manifolds.data_to_change(state_.pairs.active);
    job.pair_ends = state_.pairs.ends.data();
    job.statuses = state_.pairs.statuses.data();
    job.loads = state_.loads.data_to_change(state_.awake_joints);
    const Catalog& catalog = *state_.catalog;
    job.laws = laws;
    job.covers = catalog.covers.data();
    job.followed = curvatures_.view();
    job.windings = take_up_changes(state_, windings_) ? windings_.data() : nullptr;
    job.restraints = catalog.restraints.size() != 0 ? catalog.restraints.data() : nullptr;
    job.rolling_resistances = catalog.rolling_resistances.size() != 0 ? catalog.rolling_resistances.data() : nullptr;
    list_exposures(state_, solver_.fields);
    solver_.solve(schedule_, job, executor_.kernels(), executor_.team());
}

void Dynamics::solve(const StepRates& rates, bool reversibly) {
    const bool may_break = breakage_.is_possible();
    if (reversibly || may_break) {
        checkpoint_.take(state_);
    }
    run_solver(rates, state_.catalog->laws.data());
    const auto solve_weakened = [&] {
        checkpoint_.put_back(state_);
        run_solver(rates, breakage_.laws());
    };
    if (may_break && breakage_.slip_weakest(rates)) {
        solve_weakened();
        constexpr int most_releases = 3;
        for (int release = 1;
             release <= most_releases && breakage_.release_overwhelmed(rates, release == most_releases); ++release) {
            solve_weakened();
        }
    }
}

const SolveOutcome& Dynamics::accept() {
    collect_flagged();
    collect_resting();
    age_changes(state_);
    request_substeps(state_, schedule_, solver_.sags);
    return outcome_;
}

void Dynamics::collect_flagged() {
    outcome_.fast_bodies.clear();
    outcome_.kinematic_bodies.clear();
    outcome_.non_finite_bodies.clear();
    outcome_.broken_joints.clear();
    for (const Group& group : schedule_.groups) {
        if (group.kinematic) {
            const auto first = schedule_.slot_bodies.begin() + group.slot_blocks.begin * schedule_.width;
            append(outcome_.kinematic_bodies, first, first + group.bodies);
        }
        for (std::uint32_t block = group.slot_blocks.begin; block < group.slot_blocks.begin + group.body_blocks;
             ++block) {
            const std::uint32_t* bodies = &schedule_.slot_bodies[std::size_t{block} * schedule_.width];
            const BodyOutcome outcome = solver_.outcomes[block];
            for_each_bit(outcome.fast, [&](std::uint32_t lane) { outcome_.fast_bodies.push_back(bodies[lane]); });
            for_each_bit(outcome.broken, [&](std::uint32_t lane) {
                outcome_.non_finite_bodies.push_back(state_.body_id(bodies[lane]));
            });
        }
    }
    for (const AwakeJoint& joint : schedule_.joints) {
        if ((solver_.joint_outcomes[joint.joint] & joint_outcome::broken) != 0) {
            outcome_.broken_joints.push_back(state_.joint_id(joint.joint));
        }
    }
    std::sort(outcome_.non_finite_bodies.begin(), outcome_.non_finite_bodies.end());
    std::sort(outcome_.broken_joints.begin(), outcome_.broken_joints.end());
}

void Dynamics::collect_resting() {
    outcome_.resting_bodies.clear();
    if (!state_.def.sleep) {
        return;
    }
    for (const Island& island : schedule_.islands) {
        const Indices bodies = schedule_.bodies(island);
        // A body on its way to a pose is an island of its own, and must stay awake to arrive. The balance of a driven
        // island is watched all the same, for when its lift sleeps.
        if (is_slow(island) && !state_.drives.contains(island.lowest_body) &&
            confirm_rest(state_, bodies, outcome_.rates.dt) && !island.driven) {
            append(outcome_.resting_bodies, bodies.begin(), bodies.end());
        }
    }
}

bool Dynamics::is_slow(const Island& island) const {
    const std::uint32_t width = schedule_.width;
    const auto shift = static_cast<std::uint32_t>(std::countr_zero(width));
    for (std::uint32_t slot = island.first_slot; slot < island.first_slot + island.size; ++slot) {
        if ((solver_.outcomes[slot >> shift].slow >> (slot & (width - 1)) & 1U) == 0) {
            return false;
        }
    }
    return true;
}

}  // namespace carom::detail
