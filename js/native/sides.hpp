// The two bodies of a touch, as Matter's laws of contact see them.
#pragma once

#include "session.hpp"

#include <algorithm>
#include <array>

namespace carom::js {

// In px/s. A body that closes on another more slowly only leans on it, by its velocity or by a step's force.
constexpr float slowest_shove = 30;
constexpr float weakest_shove = 6;

struct Sides {
    const TouchRow& row;
    Touch& touch;
    Body& a;
    Body& b;

    Sides(Session& session, int index)
        : row(session.touches.rows[index]),
          touch(session.touches.own[index]),
          a(session.bodies.own[touch.body_a]),
          b(session.bodies.own[touch.body_b]) {}

    [[nodiscard]] float friction() const {
        return row.friction >= 0 ? static_cast<float>(row.friction) : std::min(a.friction, b.friction);
    }

    // Of B from A, where they touch.
    [[nodiscard]] Vec2 velocity() const { return b.velocity.at(touch.arm_b) - a.velocity.at(touch.arm_a); }
    [[nodiscard]] float slip() const { return cross(touch.normal, velocity()) - touch.surface_speed; }
    // The part of that which Matter would not count.
    [[nodiscard]] float slip_of_lead() const {
        return cross(touch.normal, b.lead.at(touch.arm_b) - a.lead.at(touch.arm_a));
    }

    [[nodiscard]] float approach() const { return -dot(velocity() - (b.lead.linear - a.lead.linear), touch.normal); }

    // To B, and the opposite to A.
    void give(Vec2 impulse) const {
        rub(a, touch.arm_a, -impulse);
        rub(b, touch.arm_b, impulse);
    }

    // An infinite `frictionStatic` holds even what has no friction.
    [[nodiscard]] float static_friction() const {
        const float factor = std::max(a.friction_static, b.friction_static);
        return factor < unlimited ? friction() * factor : factor;
    }
    // Matter's static friction stops a slower slip, for each pixel of overlap up to one.
    [[nodiscard]] float sticking_speed(const Session& session) const {
        return static_friction() * frames_per_second * static_cast<float>(session.settings.friction_normal_multiplier);
    }

    [[nodiscard]] float inverse_mass(Vec2 direction, Vec2 offset = {}) const {
        const float lever_a = cross(touch.arm_a + offset, direction);
        const float lever_b = cross(touch.arm_b + offset, direction);
        return a.inverse_mass + b.inverse_mass + a.inverse_inertia * lever_a * lever_a +
               b.inverse_inertia * lever_b * lever_b;
    }

    // Matter gives each point an equal share, as though it alone had to turn the bodies.
    [[nodiscard]] float shared_mass(const std::array<Vec2, 2>& points) const {
        return (1 / inverse_mass(touch.normal, points[0]) + 1 / inverse_mass(touch.normal, points[1])) / 2;
    }
    [[nodiscard]] float shared_mass() const {
        return touch.half_span == Vec2{} ? 1 / inverse_mass(touch.normal)
                                         : shared_mass({touch.half_span, -touch.half_span});
    }
};

}  // namespace carom::js
