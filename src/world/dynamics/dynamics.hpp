// Hands the constraint graph to the solver, and reads back what became of it.
#pragma once

#include "base/memory.hpp"
#include "solver/solver.hpp"
#include "world/dynamics/breakage.hpp"
#include "world/dynamics/checkpoint.hpp"
#include "world/model/curvatures.hpp"
#include "world/model/travels.hpp"
#include "world/runtime/executor.hpp"

namespace carom::detail {

// Valid until the next solve. Callbacks may run before the last two are used, so those hold ids.
struct SolveOutcome {
    StepRates rates;
    Vector<std::uint32_t> fast_bodies;       // They moved far for their size. In no fixed order.
    Vector<std::uint32_t> kinematic_bodies;  // Those that were awake.
    Vector<std::uint32_t> resting_bodies;    // Their whole islands are ready to sleep.
    Vector<BodyId> non_finite_bodies;        // In order.
    Vector<JointId> broken_joints;           // In order.
};

[[nodiscard]] StepRates rates_for(const WorldDef& def, float dt, float last_dt, bool feels_backing);

class Dynamics {
  public:
    Dynamics(State& state, Travels& travels, const Curvatures& curvatures, const Executor& executor)
        : state_(state), travels_(travels), curvatures_(curvatures), executor_(executor) {}

    // Brings the schedule up to date with the graph. Returns whether that took a new one.
    bool plan();
    // Moves every awake body through the step. Nothing may have changed the graph since plan().
    // `reversibly` keeps the world as it was too. Until the graph changes, undo() then goes back to that, and redo()
    // forward again.
    void solve(const StepRates& rates, bool reversibly);
    void undo() { checkpoint_.swap(state_); }
    void redo() { checkpoint_.put_back(state_); }
    // Makes the last solve final.
    [[nodiscard]] const SolveOutcome& accept();

    [[nodiscard]] const Schedule& schedule() const { return schedule_; }

  private:
    void run_solver(const StepRates& rates, const JointLaw* laws);
    void collect_flagged();
    void collect_resting();
    [[nodiscard]] bool is_slow(const Island& island) const;

    State& state_;
    Travels& travels_;
    const Curvatures& curvatures_;
    const Executor& executor_;

    Schedule schedule_;
    std::uint64_t planned_at_ = 0;
    Solver solver_;
    Vector<JointWinding> windings_;
    Checkpoint checkpoint_;
    Breakage breakage_{state_, schedule_};
    SolveOutcome outcome_;
};

}  // namespace carom::detail
