// A paddle is a body that is pinned to the ground or slides on it: a flipper, a door, a kicker. What strikes one that
// is moving cannot always wait for the next solve, by when the paddle may have turned away or come to its stop.
#pragma once

#include "world/continuous/collision.hpp"
#include "world/continuous/legs.hpp"

#include <optional>

namespace carom::detail {

class Paddle {
  public:
    // Empty if the body is not one, or is not moving. `now` is the body where it is at `time`, at its final speeds.
    [[nodiscard]] static std::optional<Paddle> at(const State& state, const Legs& legs, std::uint32_t body, float time,
                                                  const Collider& now);

    [[nodiscard]] const Collider& collider() const { return collider_; }

    // Whether waiting would be more wrong than an impact with the paddle's own mass.
    [[nodiscard]] bool cannot_wait(const Collider& mover, Vec2 point, Vec2 normal) const;

    // What an impact that left its collider as `struck` does to its velocity at the end of the step.
    [[nodiscard]] Twist reaction(const Collider& struck) const;

  private:
    Collider collider_;
    float turn_left_ = 0;
    bool has_stop_ = false;
};

}  // namespace carom::detail
