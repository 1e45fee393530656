#include "world/continuous/rebound.hpp"

#include "world/continuous/paddles.hpp"
#include "world/dynamics/exposures.hpp"

#include <tuple>

namespace carom::detail {
namespace {

// Of a thickness. It is well within a part's skin, so a shot that follows the target does not meet it again.
constexpr float slight_share = 0.1F;

Vec2 held_by(Vec2 acceleration, Vec2 normal) {
    return acceleration - std::min(dot(acceleration, normal), 0.0F) * normal;
}

// How long gravity acts on a velocity after that time. The solver's velocities are half a substep behind its positions,
// and the energy is right only if that is allowed for.
float gaining_after(float time, const StepRates& rates) {
    return (1 - time) * rates.dt - 0.5F * rates.dt / static_cast<float>(rates.substeps);
}

}  // namespace

// Gravity, less what the body's best support takes. A contact that carries no force is no support.
Vec2 Rebounds::acceleration(std::uint32_t body) const {
    if (!state_.is_dynamic(body)) {
        return {};
    }
    const Vec2 gravity = state_.motions[body].push.gravity_scale * gravity_at(state_, body);
    const auto rank = [&](Vec2 normal) { return std::tuple(dot(gravity, normal), normal.x, normal.y); };
    Vec2 support{};
    for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        const Manifold& manifold = state_.pairs.manifolds[pair];
        const Vec2 normal = state_.pairs.ends[pair].body_b == body ? manifold.plane.normal : -manifold.plane.normal;
        if (manifold.forces.normal_1 + manifold.forces.normal_2 > 0 && rank(normal) < rank(support)) {
            support = normal;
        }
    });
    return free_part(held_by(gravity, support), state_.locks(body));
}

Collider Rebounds::collider(std::uint32_t body, float time, Vec2 gain_to_come) const {
    const Motion& motion = state_.motions[body];
    if (!state_.is_awake(body)) {
        return {};
    }
    return {legs_.rest_of(body, time).start.position,
            motion.speed.linear - gain_to_come,
            motion.speed.angular,
            motion.inertia.inverse_mass,
            motion.inertia.inverse_inertia,
            state_.locks(body)};
}

Rebounds::Flight Rebounds::flight(std::uint32_t body, float time, const StepRates& rates) const {
    const Vec2 falling = acceleration(body);
    return {collider(body, time, gaining_after(time, rates) * falling), falling};
}

bool Rebounds::collide(Collider& body, Collider& target, std::span<Meeting> meetings, float threshold) {
    points_.clear();
    for (const auto& [hit, contact] : meetings) {
        for (const Vec2 point : std::span(hit.points).first(static_cast<std::size_t>(hit.point_count))) {
            points_.push_back({point, hit.normal, contact.friction, contact.restitution,
                               dot(contact.surface_velocity, perpendicular(hit.normal))});
        }
    }
    const bool bounced = detail::collide(body, target, points_, threshold);
    auto point = points_.begin();
    for (auto& [hit, contact] : meetings) {
        for (int i = 0; i < hit.point_count; ++i, ++point) {
            contact.normal_impulse += point->normal_impulse;
            contact.friction_impulse += point->friction_impulse;
        }
    }
    return bounced;
}

void Rebounds::set_speed(std::uint32_t body, Vec2 velocity, float spin, const StepRates& rates) {
    const float speed = length(velocity);
    // Adding zero turns -0 into 0, which the solver counts on.
    state_.motions.edit(body).speed = {(speed > rates.max_speed ? rates.max_speed / speed : 1) * velocity + Vec2{},
                                       std::clamp(spin, -rates.max_angular_speed, rates.max_angular_speed) + 0.0F};
}

// A face that turns would overtake a body that slid along it in a straight line. This is what keeps the body on it.
Vec2 Rebounds::lift_by_turning(const SweptHit& hit, Vec2 shift) const {
    const Travel face = legs_.rest_of(state_.body_of(hit.target), hit.time);
    if (!hit.flat || face.shift.angular == 0) {
        return {};
    }
    const Vec2 arm = legs_.rest_of(state_.body_of(hit.part), hit.time).start.position - face.start.position;
    const Vec2 normal = rotate(rotation_by(face.shift.angular), hit.normal);
    return std::max(dot(arm, hit.normal) - dot(arm + shift - face.shift.linear, normal), 0.0F) * normal;
}

// Gives the body its final speed, and returns its travel for the rest of the step.
Twist Rebounds::set_off(std::uint32_t body, float time, const Collider& from, Vec2 pull, const StepRates& rates) {
    const float left = (1 - time) * rates.dt;
    const float gaining = gaining_after(time, rates);
    set_speed(body, from.velocity + gaining * pull, from.spin, rates);
    const Motion::Speed& speed = state_.motions[body].speed;
    return {left * (speed.linear + (0.5F * left - gaining) * pull), left * speed.angular};
}

// The new leg is held against the one that it is on, so many slight blows add up to a new leg too.
bool Rebounds::is_slight(Meeting meeting, const StepRates& rates) {
    const SweptHit& hit = meeting.hit;
    const std::uint32_t body = state_.body_of(hit.part);
    const std::uint32_t target = state_.body_of(hit.target);
    if (!state_.is_awake(target)) {
        return false;
    }
    Collider mover = flight(body, hit.time, rates).collider;
    auto [struck, falling] = flight(target, hit.time, rates);
    collide(mover, struck, {&meeting, 1}, rates.restitution_threshold);

    const float left = (1 - hit.time) * rates.dt;
    const Twist planned = legs_.rest_of(target, hit.time).shift;
    const float swerve = length(left * (struck.velocity + 0.5F * left * falling) - planned.linear) +
                         std::abs(left * struck.spin - planned.angular) * state_.nodes[target].radius;
    const float thickness =
        std::min(state_.catalog->parts[hit.part].thickness, state_.motions[target].traits.thickness);
    return swerve < (1 - hit.time) * std::min(rates.tolerances.slop, slight_share * thickness);
}

void Rebounds::rebound(std::span<Meeting> meetings, bool turns_target, const StepRates& rates) {
    const SweptHit hit = meetings.front().hit;
    const std::uint32_t body = state_.body_of(hit.part);
    const std::uint32_t target = state_.body_of(hit.target);
    auto [mover, falling] = flight(body, hit.time, rates);
    auto [struck, target_falling] = flight(target, hit.time, rates);

    const bool slides = !collide(mover, struck, meetings, rates.restitution_threshold) && !state_.is_dynamic(target);
    if (slides) {
        falling = free_part(held_by(falling, hit.normal), mover.locks);
    }
    Twist shift = set_off(body, hit.time, mover, falling, rates);
    if (slides) {
        shift.linear += free_part(lift_by_turning(hit, shift.linear), mover.locks);
    }
    legs_.turn_off(body, hit.time, shift, hit.normal, legs_.is_driven(target));
    // The new leg replaces the solver's push-out, so a body that slid round a bend would sink further in every step.
    if (slides) {
        legs_.displace(body, free_part(hit.sunk * hit.normal, mover.locks));
    }
    if (state_.is_dynamic(target)) {
        const Twist targets_shift = set_off(target, hit.time, struck, target_falling, rates);
        if (turns_target) {
            legs_.turn_off(target, hit.time, targets_shift, -hit.normal);
        }
    }
}

bool Rebounds::rebound_off_paddle(Meeting& meeting, const StepRates& rates) {
    const SweptHit& hit = meeting.hit;
    const std::uint32_t body = state_.body_of(hit.part);
    const std::uint32_t target = state_.body_of(hit.target);
    const std::optional<Paddle> paddle = Paddle::at(state_, legs_, target, hit.time, collider(target, hit.time, {}));
    if (!paddle) {
        return false;
    }
    auto [mover, falling] = flight(body, hit.time, rates);
    if (!paddle->cannot_wait(mover, hit.points[0], hit.normal)) {
        return false;
    }
    Collider struck = paddle->collider();
    collide(mover, struck, {&meeting, 1}, rates.restitution_threshold);
    legs_.turn_off(body, hit.time, set_off(body, hit.time, mover, falling, rates), hit.normal, true);
    const Twist reaction = paddle->reaction(struck);
    const Motion::Speed& speed = state_.motions[target].speed;
    set_speed(target, speed.linear + reaction.linear, speed.angular + reaction.angular, rates);
    return true;
}

void Rebounds::jolt(Meeting& meeting, const StepRates& rates) {
    const std::uint32_t body = state_.body_of(meeting.hit.part);
    Collider mover = collider(body, meeting.hit.time, {});
    Collider ground = collider(state_.body_of(meeting.hit.target), meeting.hit.time, {});
    collide(mover, ground, {&meeting, 1}, unlimited);
    set_speed(body, mover.velocity, mover.spin, rates);
}

}  // namespace carom::detail
