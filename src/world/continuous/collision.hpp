// An impact between two free bodies in the middle of a step, at any number of points at once. It follows the solver's
// laws, Newton's for restitution and Coulomb's for friction, and with restitution up to 1 it adds no energy.
#pragma once

#include <carom/math.hpp>

#include <span>

namespace carom::detail {

// As it is made, it stands for all static shapes.
struct Collider {
    Vec2 center{};
    Vec2 velocity{};
    float spin = 0;
    float inverse_mass = 0;
    float inverse_inertia = 0;
    Vec2 locks{};  // 1 along an axis that it cannot move along.

    [[nodiscard]] float speed_at(Vec2 point, Vec2 along) const {
        return dot(velocity, along) + spin * cross(point - center, along);
    }
    [[nodiscard]] float inverse_mass_at(Vec2 point, Vec2 along) const;
};

struct CollisionPoint {
    Vec2 point{};
    Vec2 normal{};  // From the target.
    float friction = 0;
    float restitution = 0;
    float surface_speed = 0;
    float normal_impulse = 0;  // These two are the results, on the body.
    float friction_impulse = 0;
};

// Nothing bounces unless a point closes faster than `threshold`. Returns whether it did.
bool collide(Collider& body, Collider& target, std::span<CollisionPoint> points, float threshold);

}  // namespace carom::detail
