// When two moving hulls first come within a distance of each other.
#pragma once

#include "base/trig.hpp"
#include "geometry/distance.hpp"

#include <optional>

namespace carom::detail {

// A body's motion through a step: its centre of mass moves in a straight line while it turns steadily about it.
struct Sweep {
    Vec2 local_center{};
    Vec2 center{};  // At fraction 0.
    Vec2 travel{};
    float angle = 0;  // At fraction 0.
    float turn = 0;   // May be many turns.

    [[nodiscard]] Transform at(float fraction) const {
        const Rotation rotation = rotation_by(angle + fraction * turn);
        return {center + fraction * travel - rotate(rotation, local_center), rotation};
    }

    // How far the body's point that is here at that fraction would go over the whole sweep, at its rate then.
    [[nodiscard]] Vec2 travel_of(Vec2 point, float fraction) const {
        return travel + turn * perpendicular(point - (center + fraction * travel));
    }
};

struct Impact {
    float fraction = 0;
    Separation where{};
};

// The first fraction in [0, limit] at which the surfaces are no more than `target` + `tolerance` apart; they are
// then no less than `target` apart, unless the fraction is 0. `target` may be negative, down to minus the radii.
// It never misses: if it cannot converge, it gives a fraction before which there is certainly no impact.
[[nodiscard]] std::optional<Impact> time_of_impact(const Hull& a, const Sweep& sweep_a, const Hull& b,
                                                   const Sweep& sweep_b, float limit, float target, float tolerance);

}  // namespace carom::detail
