// Takes a lone body through a hit: it gets its impulse there and then, and sets off on a new leg.
#pragma once

#include "base/memory.hpp"
#include "world/continuous/collision.hpp"
#include "world/continuous/swept_hits.hpp"

namespace carom::detail {

// A hit that the listeners have accepted, and its contact as they left it. A is the target.
struct Meeting {
    SweptHit hit;
    Contact contact;
};

class Rebounds {
  public:
    Rebounds(State& state, Legs& legs) : state_(state), legs_(legs) {}

    // Whether a dynamic target could keep to its leg, and be out by less than the slop in a whole step.
    [[nodiscard]] bool is_slight(Meeting meeting, const StepRates& rates);
    // The meetings are of one body at one time, either all with static shapes or all with one moving body. If that is
    // dynamic it takes the impulse too, and may set off anew. Fills in the contacts' impulses.
    void rebound(std::span<Meeting> meetings, bool turns_target, const StepRates& rates);
    // The same off a paddle (`paddles.hpp`), which keeps to its path. False if the hit is better left to the next
    // solve.
    [[nodiscard]] bool rebound_off_paddle(Meeting& meeting, const StepRates& rates);
    // Stops the body's approach to a static or kinematic shape, but leaves its path as it is.
    void jolt(Meeting& meeting, const StepRates& rates);

  private:
    // A body as it is at a time, and what pulls it for the rest of the step.
    struct Flight {
        Collider collider;
        Vec2 falling;
    };

    [[nodiscard]] Vec2 acceleration(std::uint32_t body) const;
    [[nodiscard]] Collider collider(std::uint32_t body, float time, Vec2 gain_to_come) const;
    [[nodiscard]] Flight flight(std::uint32_t body, float time, const StepRates& rates) const;
    bool collide(Collider& body, Collider& target, std::span<Meeting> meetings, float threshold);
    [[nodiscard]] Vec2 lift_by_turning(const SweptHit& hit, Vec2 shift) const;
    [[nodiscard]] Twist set_off(std::uint32_t body, float time, const Collider& from, Vec2 pull,
                                const StepRates& rates);
    void set_speed(std::uint32_t body, Vec2 velocity, float spin, const StepRates& rates);

    State& state_;
    Legs& legs_;

    Vector<CollisionPoint> points_;
};

}  // namespace carom::detail
