// Continuous collision: a body that moved far for its size is swept along its path, and stopped at its first hit.
// The next step finds the contact there and resolves it, bounce included.
#pragma once

#include "world/continuous/articulation.hpp"
#include "world/continuous/swept_hits.hpp"
#include "world/events/contact_events.hpp"

namespace carom::detail {

class ContinuousPass {
  public:
    ContinuousPass(State& state, Travels& travels, const Executor& executor, const PairRules& rules,
                   Broadphase& broadphase, ContactPairs& pairs, ContactEvents& events)
        : state_(state),
          travels_(travels),
          executor_(executor),
          rules_(rules),
          broadphase_(broadphase),
          pairs_(pairs),
          events_(events),
          paths_(state, travels, rules),
          articulations_(state, travels) {}

    // Sweeps the fast bodies against static shapes, then the bullets against everything. Runs callbacks.
    void run(Indices fast_bodies, const StepRates& rates);

  private:
    enum class Answer { pass, stop, abandon };

    struct Worker {
        SweepScratch scratch;
        std::vector<std::uint32_t> stopped;
        std::vector<BodyId> deferred;
    };

    [[nodiscard]] bool is_bullet(std::uint32_t body) const;
    void sweep_fast_bodies(Indices bodies);
    template <class SweepSilently>
    void sweep_each(Indices bodies, SweepScope scope, SweepSilently sweep_silently);
    void sweep_in_turn(BodyId body, SweepScope scope);
    void sweep_bullets();
    void sweep_bullet(BodyId body);

    std::optional<SweptHit> first_stop(BodyId body, SweepScope scope);
    Answer ask_listeners(BodyId body, const SweptHit& hit);
    void stop_at(std::uint32_t body, float fraction, Vec2 carried = {});
    void stop_articulation(std::uint32_t body, float fraction);
    void settle(std::uint32_t body);

    State& state_;
    Travels& travels_;
    const Executor& executor_;
    const PairRules& rules_;
    Broadphase& broadphase_;
    ContactPairs& pairs_;
    ContactEvents& events_;

    StepRates rates_;
    Paths paths_;
    Articulations articulations_;
    std::vector<std::uint32_t> jointed_;
    std::vector<std::uint32_t> loose_;
    std::vector<BodyId> bullets_;
    PerThread<Worker> threads_;
};

}  // namespace carom::detail
