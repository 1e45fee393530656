#include "world/step.hpp"

#include "base/float_mode.hpp"
#include "base/lean.hpp"
#include "world/dynamics/drives.hpp"
#include "world/dynamics/exposures.hpp"
#include "world/edit/bodies.hpp"
#include "world/edit/joints.hpp"
#include "world/model/extents.hpp"

#include <chrono>

namespace carom::detail {
namespace {

class PhaseClock {
  public:
    explicit PhaseClock(PhaseTimes& times) : times_(times) {
        for (PhaseTime& time : times_) {
            time.milliseconds = 0;
        }
    }

    // Charges the time since the last call to `phase`.
    void lap(Phase phase) {
        const Time time = now();
        times_[static_cast<std::size_t>(phase)].milliseconds +=
            std::chrono::duration<double, std::milli>(time - std::exchange(last_, time)).count();
    }

    [[nodiscard]] double total() const {
        double sum = 0;
        for (const PhaseTime& time : times_) {
            sum += time.milliseconds;
        }
        return sum;
    }

  private:
    using Time = std::chrono::steady_clock::time_point;

    static Time now() { return is_lean ? Time() : std::chrono::steady_clock::now(); }

    PhaseTimes& times_;
    Time last_ = now();
};

// Listeners have their say on a contact before it is linked. But linking wakes islands, whose contacts then need their
// say too, so the two alternate until neither has more to do.
void pre_solve_and_link(Engine& engine, PhaseClock& clock) {
    engine.contact_events.pre_solve();
    do {
        clock.lap(Phase::events);
        engine.links.commit();
    } while (engine.contact_events.pre_solve());
}

void plan(Engine& engine) {
    refresh_extents(engine.state);  // Again, for what listeners reshaped.
    if (engine.dynamics.plan()) {
        const Vector<std::uint32_t>& awake = engine.dynamics.schedule().awake;
        engine.moved_bodies.resize(awake.size());
        std::transform(awake.begin(), awake.end(), engine.moved_bodies.begin(),
                       [&](std::uint32_t body) { return engine.state.body_id(body); });
    }
}

// A third body can drive a pair together within the step, which only the solve can tell. Listeners must have their say
// before any impulse, so they are then shown the world as it was. False if they changed it, and the solve is void.
bool try_solve(Engine& engine, const StepRates& rates, PhaseClock& clock) {
    ContactEvents& events = engine.contact_events;
    plan(engine);
    clock.lap(Phase::schedule);
    const bool on_trial = events.may_ask_after_solve();
    engine.dynamics.solve(rates, on_trial);
    if (!events.find_unforeseen()) {
        return true;
    }
    clock.lap(Phase::solve);
    if (!on_trial) {
        return events.begin_unforeseen();
    }

    engine.dynamics.undo();
    const std::uint64_t edits = engine.edits.count();
    const bool stands = events.begin_unforeseen() && engine.edits.count() == edits;
    if (stands) {
        engine.dynamics.redo();
    }
    clock.lap(Phase::events);
    return stands;
}

void isolate(Engine& engine, std::span<const BodyId> non_finite_bodies) {
    for (const BodyId body : non_finite_bodies) {
        set_enabled(engine, body.index, false);
        engine.state.motions.edit(body.index).speed = {};
        engine.dispatcher.record({.type = EventType::isolated, .body = body});
    }
    for (const BodyId body : non_finite_bodies) {
        const std::string name(engine.state.catalog->bodies[body.index].name);
        const std::string cause = "body " + (name.empty() ? std::to_string(body.index) : '"' + name + '"') +
                                  " overflowed or left the world's range, so it was stopped and disabled";
        engine.errors.guard([&] { engine.errors.refuse(ErrorCode::non_finite, "step", cause); });
    }
}

void note_moved(Engine& engine, std::span<const BodyId> bodies) {
    Vector<BodyId>& moved = engine.moved_bodies;
    for (const BodyId body : bodies) {
        if (const auto at = std::lower_bound(moved.begin(), moved.end(), body); at == moved.end() || *at != body) {
            moved.insert(at, body);
        }
    }
}

void break_joints(Engine& engine, std::span<const JointId> joints) {
    const State& state = engine.state;
    for (const JointId joint : joints) {
        if (exists(state, joint)) {
            const JointEnds& ends = state.catalog->joint_ends[joint.index];
            const JointBreak broken{joint, state.body_id(ends.body_a), state.body_id(ends.body_b),
                                    state.catalog->joints[joint.index].def.user_data};
            remove_joint(engine, joint.index);
            engine.dispatcher.announce(broken);
        }
    }
}

}  // namespace

void run_pause(Engine& engine) {
    State& state = engine.state;
    engine.dispatcher.clear_events();
    engine.moved_bodies.clear();
    state.awake_bodies.for_each([&](std::uint32_t body) {
        state.motions.edit(body).push = {.gravity_scale = state.motions[body].push.gravity_scale};
    });
}

bool run_step(Engine& engine, float dt) {
    const StandardFloatMode float_mode;
    State& state = engine.state;
    PhaseClock clock(engine.phase_times);

    // Which parts are near each other, and where they touch.
    engine.pairs.rejudge();
    const std::optional<SearchResult> found = engine.pair_search.run();
    if (!found) {
        state.rejudge_all = true;  // The next step needs what rejudge() found.
        engine.executor.team().end_step(0);
        return false;
    }
    engine.stage = Stage::before_solve;
    engine.dispatcher.clear_events();
    const float last_dt = std::exchange(state.last_dt, dt);
    state.first_new_serial = state.catalog->next_serial;
    steer_driven_bodies(state, dt);
    const Rechecks rechecks = engine.pairs.add(*found);
    clock.lap(Phase::pairs);
    refresh_extents(state);
    engine.broadphase.commit_resting();
    const ContactChanges changes = engine.narrow_phase.run(rechecks);
    engine.pairs.apply(changes);
    stir_exposed_bodies(state, engine.sleep, engine.stirred_bodies);
    clock.lap(Phase::collide);

    // Which of those contacts push, and whom that wakes.
    if (engine.contact_events.has_work()) {
        engine.contact_events.begin_and_separate();
    }
    pre_solve_and_link(engine, clock);

    // The motion.
    while (!try_solve(engine, rates_for(state.def, dt, last_dt, engine.feels_backing), clock)) {
        pre_solve_and_link(engine, clock);
    }
    const SolveOutcome& outcome = engine.dynamics.accept();
    const std::uint64_t awake_at_solve = state.awake_bodies.revision();
    engine.stage = Stage::after_solve;
    clock.lap(Phase::solve);
    engine.broadphase.update_awake_boxes();
    engine.sleep.put_to_sleep(outcome.resting_bodies);
    clock.lap(Phase::boxes);
    isolate(engine, outcome.non_finite_bodies);
    note_moved(engine, engine.continuous.run(outcome));
    clock.lap(Phase::continuous);

    // What the game hears of it.
    break_joints(engine, outcome.broken_joints);
    engine.contact_events.post_solve();
    engine.contact_events.finish_step();
    engine.pairs.end_overrides();
    engine.links.commit_unlinks();
    engine.listeners.drop_orphans(state);
    if (state.awake_bodies.revision() != awake_at_solve) {
        std::erase_if(engine.moved_bodies, [&](BodyId body) { return !exists(state, body); });
    }
    ++state.step_count;
    engine.stage = Stage::idle;
    clock.lap(Phase::events);
    engine.executor.team().end_step(clock.total());
    return true;
}

}  // namespace carom::detail
