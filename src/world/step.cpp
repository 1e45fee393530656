// One step, from top to bottom.
#include "base/processor.hpp"
#include "world/contacts/pairs.hpp"
#include "world/continuous/continuous.hpp"
#include "world/dynamics/effort.hpp"
#include "world/edit/lifetime.hpp"
#include "world/events/touches.hpp"
#include "world/graph/sleep.hpp"
#include "world/model/mass.hpp"
#include "world/model/parts.hpp"
#include "world/runtime/checks.hpp"

#include <chrono>

namespace carom {
namespace detail {
namespace {

class PhaseClock {
  public:
    explicit PhaseClock(Engine& engine) : times_(engine.phase_times) {
        for (PhaseTime& time : times_) {
            time.milliseconds = 0;
        }
    }

    // Charges the time since the last call to `phase`.
    void lap(Phase phase) {
        const auto now = std::chrono::steady_clock::now();
        times_[static_cast<std::size_t>(phase)].milliseconds +=
            std::chrono::duration<double, std::milli>(now - std::exchange(last_, now)).count();
    }

    [[nodiscard]] double total() const {
        double sum = 0;
        for (const PhaseTime& time : times_) {
            sum += time.milliseconds;
        }
        return sum;
    }

  private:
    std::array<PhaseTime, phase_count>& times_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

StepRates rates_for(const WorldDef& def, float dt) {
    return {.tolerances = {def.units_per_meter},
            .gravity = def.gravity,
            .dt = dt,
            .substeps = def.substeps,
            .max_speed = def.max_speed.value_or(10000 * def.units_per_meter),
            .max_angular_speed = def.max_angular_speed,
            .restitution_threshold = def.restitution_threshold.value_or(def.units_per_meter)};
}

// Gives each driven body the velocity that brings it to its target in time, and stops those that have arrived.
void steer_driven_bodies(Engine& engine) {
    State& state = engine.state;
    const float dt = engine.rates.dt;
    for (auto entry = state.drives.begin(); entry != state.drives.end();) {
        Motion& motion = state.motions[entry->first];
        Drive& drive = entry->second;
        if (drive.arrived) {
            motion.speed = {};
            entry = state.drives.erase(entry);
            continue;
        }
        // Rounding may leave a sliver of time over, which is not worth a step of its own.
        drive.arrived = drive.seconds < 1.01F * dt;
        const float seconds = drive.arrived ? dt : drive.seconds;
        const Vec2 center = to_world({drive.position, Rotation::from_angle(drive.angle)}, motion.inertia.local_center);
        const bool turns = !engine.catalog().bodies[entry->first].fixed_rotation;
        motion.speed = {(center - motion.center.position) / seconds,
                        turns ? static_cast<float>(drive.angle - joined_angle(motion.center.angle)) / seconds : 0};
        drive.seconds = std::max(drive.seconds - dt, 0.0F);
        ++entry;
    }
}

void plan(Engine& engine) {
    State& state = engine.state;
    const auto threads = static_cast<std::uint32_t>(engine.team->hands());
    if (std::exchange(engine.schedule_is_current, true) && engine.schedule.threads >= threads) {
        return;
    }
    engine.schedule.build({state.nodes.data(), state.motions.data(), engine.catalog().body_pool.end(),
                           state.awake_bodies, state.pairs.ends.data(), state.pairs.statuses.data(), state.pairs.active,
                           state.pairs.linked, engine.catalog().joint_ends.data(), state.awake_joints},
                          engine.kernels->width, threads);
    engine.moved_bodies.resize(engine.schedule.awake.size());
    std::transform(engine.schedule.awake.begin(), engine.schedule.awake.end(), engine.moved_bodies.begin(),
                   [&](std::uint32_t body) { return engine.body_id(body); });
}

void solve(Engine& engine) {
    State& state = engine.state;
    GroupJob job{};
    job.rates = engine.rates;
    job.motions = state.motions.data();
    job.travels = engine.travels.data();
    job.manifolds = state.pairs.manifolds.data();
    job.statuses = state.pairs.statuses.data();
    job.laws = engine.catalog().laws.data();
    job.loads = state.loads.data();
    engine.solver.solve(engine.schedule, job, *engine.kernels, *engine.team);
}

// Reads what the solver flagged, while the schedule still matches the world.
void collect_outcomes(Engine& engine) {
    const Schedule& schedule = engine.schedule;
    StepLists& lists = engine.lists;
    lists.fast.clear();
    lists.lost.clear();
    lists.broken.clear();
    for (const Group& group : schedule.groups) {
        for (std::uint32_t block = group.slot_blocks.begin; block < group.slot_blocks.begin + group.body_blocks;
             ++block) {
            const std::uint32_t* bodies = &schedule.slot_bodies[std::size_t{block} * schedule.width];
            const BodyOutcome outcome = engine.solver.outcomes[block];
            for_each_bit(outcome.fast, [&](std::uint32_t lane) { lists.fast.push_back(bodies[lane]); });
            for_each_bit(outcome.broken,
                         [&](std::uint32_t lane) { lists.lost.push_back(engine.body_id(bodies[lane])); });
        }
    }
    for (std::size_t block = 0; block < schedule.joints.blocks.size(); ++block) {
        for_each_bit(engine.solver.broken_joints[block], [&](std::uint32_t lane) {
            lists.broken.push_back(engine.joint_id(schedule.joints.items[block * schedule.width + lane]));
        });
    }
    std::sort(lists.lost.begin(), lists.lost.end());
    std::sort(lists.broken.begin(), lists.broken.end());
}

void isolate_lost_bodies(Engine& engine) {
    for (const BodyId body : engine.lists.lost) {
        set_body_enabled(engine, body.index, false);
        engine.state.motions[body.index].speed = {};
        engine.events.push_back({.type = EventType::isolated, .body = body});
    }
    for (const BodyId body : engine.lists.lost) {
        const std::string& name = engine.catalog().bodies[body.index].name;
        const std::string cause = "body " + (name.empty() ? std::to_string(body.index) : '"' + name + '"') +
                                  " overflowed or left the world's range, so it was stopped and disabled";
        engine.guard([&] { engine.refuse(ErrorCode::non_finite, "step", cause); });
    }
}

void break_joints(Engine& engine) {
    for (const JointId joint : engine.lists.broken) {
        if (!exists(engine.state, joint)) {
            continue;
        }
        const JointEnds& ends = engine.catalog().joint_ends[joint.index];
        const JointBreak broken{joint, engine.body_id(ends.body_a), engine.body_id(ends.body_b),
                                engine.catalog().joints[joint.index].def.user_data};
        remove_joint(engine, joint.index);
        engine.events.push_back({.type = EventType::joint_break, .broken = broken});
        // A copy, since a callback may add or remove listeners.
        for (const auto& entry : std::map(engine.listeners->all)) {
            const Listener& listener = *entry.second;
            if (listener.on_break && !listener.removed) {
                engine.guard([&] { listener.on_break(broken); });
            }
        }
    }
}

void run_step(Engine& engine, float dt) {
    const StandardFloatMode float_mode;
    State& state = engine.state;
    PhaseClock clock(engine);
    engine.events.clear();
    engine.rates = rates_for(state.def, dt);
    engine.rates.warm_share = std::min(1.5F * std::exchange(state.last_dt, dt) / dt, 1.0F);
    state.first_new_serial = engine.catalog().next_serial;
    steer_driven_bodies(engine);

    find_new_pairs(engine);
    clock.lap(Phase::pairs);
    update_contacts(engine);
    clock.lap(Phase::collide);

    engine.before_solve = true;
    report_before_solve(engine);
    engine.before_solve = false;
    clock.lap(Phase::events);

    refresh_extents(engine);
    plan(engine);
    clock.lap(Phase::schedule);
    engine.rates.gravity = state.def.gravity;  // A callback may have set it.
    solve(engine);
    collect_outcomes(engine);
    adjust_effort(engine);
    clock.lap(Phase::solve);

    update_awake_boxes(engine);
    sleep_resting_islands(engine);
    clock.lap(Phase::boxes);
    isolate_lost_bodies(engine);
    sweep_fast_bodies(engine);
    clock.lap(Phase::continuous);

    break_joints(engine);
    report_after_solve(engine);
    if (engine.listeners.drop_orphans(state)) {
        state.rejudge_all = true;
    }
    ++state.step_count;
    clock.lap(Phase::events);
    engine.team->end_step(clock.total());
}

}  // namespace
}  // namespace detail

bool World::step(float dt) {
    detail::Engine& engine = *engine_;
    if (engine.stepping) {
        return engine.refuse(ErrorCode::inside_step, "step", "a step cannot start from a callback");
    }
    if (!detail::Checks().within("dt", dt, 1e-6F, 10).pass(engine, "step")) {
        return false;
    }
    engine.stepping = true;
    detail::run_step(engine, dt);
    engine.stepping = false;
#if defined(__cpp_exceptions)
    if (engine.thrown) {
        std::rethrow_exception(std::exchange(engine.thrown, nullptr));
    }
#endif
    return true;
}

}  // namespace carom
