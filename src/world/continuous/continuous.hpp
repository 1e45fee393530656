// Continuous collision: a body that moved far for its size is swept along its path, and spends the rest of its step
// going on from each hit. A lone body rebounds, and a company slides. docs/solidity.md gives the laws.
#pragma once

#include "base/memory.hpp"
#include "world/continuous/company.hpp"
#include "world/continuous/foresight.hpp"
#include "world/continuous/rebound.hpp"
#include "world/dynamics/dynamics.hpp"
#include "world/events/contact_events.hpp"

namespace carom::detail {

class ContinuousPass {
  public:
    ContinuousPass(State& state, Travels& travels, const Executor& executor, const PairRules& rules,
                   Broadphase& broadphase, Sleep& sleep, ContactPairs& pairs, ContactEvents& events,
                   const Revision& edits)
        : state_(state),
          executor_(executor),
          rules_(rules),
          broadphase_(broadphase),
          sleep_(sleep),
          pairs_(pairs),
          events_(events),
          edits_(edits),
          legs_(state, travels),
          awake_paths_(state, legs_, broadphase),
          paths_(state, legs_, awake_paths_, rules),
          foresight_(state, legs_, awake_paths_),
          company_(state, legs_, paths_),
          strikers_(state, legs_, paths_),
          rebounds_(state, legs_) {}

    // Sweeps the fast bodies against static and kinematic shapes, then the bullets against everything, and then
    // the sensors of slow bodies. Runs callbacks. Returns bodies that it moved, among them all that were asleep.
    std::span<const BodyId> run(const SolveOutcome& outcome);

  private:
    enum class Answer { pass, stop, abandon };

    static constexpr float instant = 0.01F;  // Of a step. Two sweeps of one hit can differ about its time.

    struct Worker {
        SweepScratch scratch;
        Vector<std::uint32_t> hitting;
        Vector<SweptHit> first_hits;
    };

    // Companies go in order of their lowest members, so that a hit which only reports brings none forward.
    struct Turn {
        std::uint32_t rank = 0;
        std::uint32_t body = 0;

        friend auto operator<=>(const Turn&, const Turn&) = default;
    };

    // A bullet's next hit, as long as it is still on the same leg.
    struct Appointment {
        float time = 0;
        BodyId body{};
        std::uint32_t earlier_legs = 0;

        friend auto operator<=>(const Appointment&, const Appointment&) = default;
    };

    // How far some bodies have come along their hits.
    struct Walk {
        Indices bodies;
        SweepScope scope;
        float until = 1;
        bool is_cut_short = false;  // Hits behind the last one were left out.
        std::size_t next = 0;
        float last_search = -1;  // The time of the hit after which they were last found again.
        std::uint32_t searches = 0;
    };

    [[nodiscard]] bool is_moving(BodyId body) const { return exists(state_, body) && state_.is_awake(body.index); }

    void sweep_fast_bodies(Indices bodies, Indices kinematic_bodies);
    void plan_turns(Indices hitting, std::uint32_t last_rank);
    void take_turn(std::uint32_t body, SweepScope scope);
    bool add_bystanders(Indices fast_bodies);
    bool recall_hits(std::uint32_t body, SweepScope scope);
    void find_hits(Indices bodies, SweepScope scope);

    // In carried_sensors.cpp.
    [[nodiscard]] bool has_fast_sensor(std::uint32_t body) const;
    void sweep_carried_sensors(Indices fast_bodies);

    // In bullets.cpp.
    [[nodiscard]] bool is_bullet(std::uint32_t body) const;
    [[nodiscard]] bool is_small_and_bouncy(std::uint32_t body) const;
    [[nodiscard]] bool is_slow_bullet(std::uint32_t body) const;
    void sweep_bullets();
    void keep(const Appointment& appointment);
    void look_ahead(std::uint32_t body, SweepScope scope);
    [[nodiscard]] std::optional<float> put_off_hits_on_bullets(float now);
    void leave_to_lighter_bullets(std::uint32_t body, float now);
    void appoint(float time, std::uint32_t body);

    // In turning.cpp.
    [[nodiscard]] bool must_keep_together(SweepScope scope);
    void sweep_company(SweepScope scope);
    bool turn_company(SweepScope scope, std::uint32_t turn, SweptHit& halt);
    [[nodiscard]] bool may_slide(const SweptHit& hit) const;
    [[nodiscard]] bool may_nudge(const SweptHit& hit) const;
    void hold_alone(SweptHit hit, SweepScope scope);
    void straighten(Company& company, SweepScope scope);
    bool hand_over(const SweptHit& hit);
    [[nodiscard]] bool gives_way(const Meeting& meeting) const;
    bool turn_alone(std::uint32_t body, SweepScope scope);
    bool rebound(const Meeting& first, SweepScope scope);
    void hold(Company& company, SweptHit hit, SweepScope scope);
    void settle(std::uint32_t body, SweepScope scope);

    // In meeting.cpp.
    [[nodiscard]] bool are_near(const SweptHit& hit, float time) const;
    [[nodiscard]] bool still_holds(const SweptHit& hit) const;
    void report_passings(std::uint32_t body, SweepScope scope, float until);
    Answer meet_next(Walk& walk, Meeting& meeting);
    Answer meet(Meeting& meeting);
    Answer ask_listeners(Meeting& meeting);
    void report_impulse(const Meeting& meeting);

    State& state_;
    const Executor& executor_;
    const PairRules& rules_;
    Broadphase& broadphase_;
    Sleep& sleep_;
    ContactPairs& pairs_;
    ContactEvents& events_;
    const Revision& edits_;

    StepRates rates_;
    Legs legs_;
    AwakePaths awake_paths_;
    Paths paths_;
    Foresight foresight_;
    Company company_;
    Company strikers_;  // That of a target, or one member that is held alone.
    Rebounds rebounds_;
    PerThread<Worker> threads_;
    SweepScratch path_;           // Its hits are those of the bodies being turned.
    SweepScratch aside_;          // For whatever is looked up in the middle of that.
    Vector<std::uint32_t> fast_;  // The fast bodies that no dynamic body stops. Later, those with fast sensors.
    Vector<BodyId> bullets_;      // At first, only those that count as bullets without the flag.
    IndexSet fast_bullets_;
    IndexSet bystanders_;
    // What the threads found for bodies that depend on no other, in order of body. It holds until a listener is asked.
    std::span<const SweptHit> first_hits_;
    IndexSet hitting_;
    Vector<Turn> turns_;  // The next is at the back.
    IndexSet planned_;
    IndexSet swept_;
    IndexSet handed_over_;
    IndexSet displaced_;             // Bodies that a listener has moved or reshaped.
    Vector<std::uint32_t> placed_;   // The parts that listeners added, moved or reshaped at the last meeting.
    Vector<std::uint32_t> leaders_;  // The members of the company that are to be swept next.
    Vector<std::uint32_t> walkers_;  // All its members, whichever have since departed.
    Vector<Meeting> meetings_;
    Vector<Appointment> appointments_;  // A heap, with the earliest on top.
    Vector<BodyId> woken_;
};

}  // namespace carom::detail
