#include "world/continuous/collision.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

constexpr int most_collision_rounds = 32;
constexpr float settled_share = 1e-4F;  // Of the speed of the impact.
constexpr float least_freedom = 1e-3F;  // A body that is locked along a push must not take one without bound.

struct Colliders {
    Collider& body;
    Collider& target;

    [[nodiscard]] float speed(Vec2 point, Vec2 along) const {
        return body.speed_at(point, along) - target.speed_at(point, along);
    }

    [[nodiscard]] float inverse_mass(Vec2 point, Vec2 along) const {
        return body.inverse_mass_at(point, along) + target.inverse_mass_at(point, along);
    }

    void push(Vec2 point, Vec2 impulse) const {
        const auto apply = [&](Collider& c, Vec2 its) {
            c.velocity += c.inverse_mass * Vec2{(1 - c.locks.x) * its.x, (1 - c.locks.y) * its.y};
            c.spin += c.inverse_inertia * cross(point - c.center, its);
        };
        apply(body, impulse);
        apply(target, -impulse);
    }

    // Brings the speed as near to `goal` as a total impulse within the limits can. Returns the change of speed.
    float settle(Vec2 point, Vec2 along, float goal, float& total, float least, float most) const {
        const float yield = inverse_mass(point, along);
        const float next = std::clamp(total + (goal - speed(point, along)) / yield, least, most);
        const float change = next - total;
        total = next;
        push(point, change * along);
        return std::abs(change) * yield;
    }

    float stop(CollisionPoint& at) const { return settle(at.point, at.normal, 0, at.normal_impulse, 0, unlimited); }

    float rub(CollisionPoint& at) const {
        const float limit = at.friction * at.normal_impulse;
        return settle(at.point, perpendicular(at.normal), at.surface_speed, at.friction_impulse, -limit, limit);
    }
};

// Projected Gauss-Seidel.
template <class Solve>
void until_settled(std::span<CollisionPoint> points, float tolerance, Solve solve) {
    float change = unlimited;
    for (int round = 0; round < most_collision_rounds && change > tolerance; ++round) {
        change = 0;
        for (CollisionPoint& point : points) {
            change = std::max(change, solve(point));
        }
    }
}

}  // namespace

float Collider::inverse_mass_at(Vec2 point, Vec2 along) const {
    const float lever = cross(point - center, along);
    const float freedom = 1 - dot(locks, {along.x * along.x, along.y * along.y});
    return inverse_mass * std::max(freedom, least_freedom) + inverse_inertia * lever * lever;
}

bool collide(Collider& body, Collider& target, std::span<CollisionPoint> points, float threshold) {
    const Colliders now{body, target};
    Collider body_before = body;
    Collider target_before = target;
    const Colliders before{body_before, target_before};
    float closing = 0;
    for (const CollisionPoint& at : points) {
        closing = std::max(closing, -now.speed(at.point, at.normal));
    }
    if (closing == 0) {
        return false;
    }
    const float tolerance = settled_share * closing;
    until_settled(points, tolerance, [&](CollisionPoint& at) { return now.stop(at); });

    float stopped = 0;
    float changed = 0;
    float total = 0;
    float returned = 0;
    for (const CollisionPoint& at : points) {
        const float speed = before.speed(at.point, at.normal);
        stopped -= at.normal_impulse * speed;
        changed += at.normal_impulse * (now.speed(at.point, at.normal) - speed);
        total += at.normal_impulse;
        returned += at.normal_impulse * at.restitution;
    }
    if (closing <= threshold || returned <= 0 || stopped <= 0 || changed <= 0) {
        // Friction tips a landing box, and its points must answer.
        until_settled(points, tolerance, [&](CollisionPoint& at) {
            const float change = now.rub(at);
            return std::max(change, now.stop(at));
        });
        return false;
    }

    // The impulses that stop the body, and the restitution's share of them again. Dividing by what they really changed
    // keeps the energy right even if they have not settled.
    const float scale = (1 + returned / total) * stopped / changed;
    for (CollisionPoint& at : points) {
        now.push(at.point, ((scale - 1) * at.normal_impulse) * at.normal);
        at.normal_impulse *= scale;
    }
    until_settled(points, tolerance, [&](CollisionPoint& at) { return now.rub(at); });
    return true;
}

}  // namespace carom::detail
