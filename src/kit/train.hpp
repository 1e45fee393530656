// The bodies that a character pushes, and those that they lean on in turn.
//
// Each takes its own part of the push. If the first took it all, a bottle in front of a crate would be squeezed flat,
// or shot away once it came free.
#pragma once

#include "base/memory.hpp"

#include <carom/world.hpp>

namespace carom::detail {

class Train {
  public:
    explicit Train(World& world) : world_(world) {}

    // Adds a dynamic body that is touched from `from` to `to`, and that must keep up with `velocity` along `normal`,
    // which points into it.
    void add(BodyId body, Vec2 from, Vec2 to, Vec2 normal, Vec2 velocity);

    [[nodiscard]] bool empty() const { return members_.empty(); }

    // The sum of the impulses that bring every body up to speed.
    [[nodiscard]] float impulse() const;
    [[nodiscard]] float impulse_along(Vec2 direction) const;
    // Of the bodies that are too slow, as it is felt along a unit direction.
    [[nodiscard]] float mass_along(Vec2 direction) const;
    // By how much the slowest body is too slow.
    [[nodiscard]] float shortfall() const;

    // Each body's impulse, times a factor.
    void apply_impulses(float factor) const;
    void apply_forces(float factor) const;

  private:
    struct Member {
        BodyId body;
        Vec2 point;
        Vec2 normal;
        float speed = 0;      // That it must have along the normal.
        float shortfall = 0;  // How much slower it is, if at all.
        float mass = 0;       // As it is felt at the point.
    };

    void enlist(BodyId body, Vec2 from, Vec2 to, Vec2 normal, Vec2 velocity);

    World& world_;
    Vector<Member> members_;
};

}  // namespace carom::detail
