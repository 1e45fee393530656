#include "kit/train.hpp"

#include "kit/probe.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

// Bodies farther along, and those that are pushed at over 45 degrees, are left to the solver.
constexpr std::size_t max_train = 64;
constexpr float in_line_cosine = 0.7F;

}  // namespace

void Train::enlist(BodyId body, Vec2 from, Vec2 to, Vec2 normal, Vec2 velocity) {
    const auto is_it = [&](const Member& member) { return member.body == body; };
    if (members_.size() == max_train || std::any_of(members_.begin(), members_.end(), is_it)) {
        return;
    }
    const MassProperties properties = world_.mass_properties(body);
    const Vec2 center = to_world(world_.transform(body), properties.center);
    // A flat side pushes where it turns the body least.
    const float from_arm = cross(from - center, normal);
    const float to_arm = cross(to - center, normal);
    const float arm = std::clamp(0.0F, std::min(from_arm, to_arm), std::max(from_arm, to_arm));
    const Vec2 point = center - arm * perpendicular(normal);
    const float turning = properties.inertia > 0 ? arm * arm / properties.inertia : 0;
    const float speed = dot(velocity, normal);
    members_.push_back({.body = body,
                        .point = point,
                        .normal = normal,
                        .speed = speed,
                        .shortfall = std::max(speed - dot(world_.velocity_at(body, point), normal), 0.0F),
                        .mass = 1 / (1 / properties.mass + turning)});
}

void Train::add(BodyId body, Vec2 from, Vec2 to, Vec2 normal, Vec2 velocity) {
    std::size_t next = members_.size();
    enlist(body, from, to, normal, velocity);
    for (; next < members_.size(); ++next) {
        const Member behind = members_[next];
        for (const Contact& contact : contacts_around(world_, behind.body)) {
            if (contact.solid && contact.point_count > 0 && world_.type(contact.b.body) == BodyType::dynamic &&
                dot(contact.normal, normal) > in_line_cosine) {
                enlist(contact.b.body, contact.points[0], contact.points[contact.point_count > 1 ? 1 : 0],
                       contact.normal, behind.speed * behind.normal);
            }
        }
    }
}

float Train::impulse() const {
    float sum = 0;
    for (const Member& member : members_) {
        sum += member.mass * member.shortfall;
    }
    return sum;
}

float Train::impulse_along(Vec2 direction) const {
    float sum = 0;
    for (const Member& member : members_) {
        sum += member.mass * member.shortfall * dot(member.normal, direction);
    }
    return sum;
}

float Train::mass_along(Vec2 direction) const {
    float sum = 0;
    for (const Member& member : members_) {
        const float cosine = dot(member.normal, direction);
        sum += member.shortfall > 0 ? member.mass * cosine * cosine : 0;
    }
    return sum;
}

float Train::shortfall() const {
    float most = 0;
    for (const Member& member : members_) {
        most = std::max(most, member.shortfall);
    }
    return most;
}

void Train::apply_impulses(float factor) const {
    for (const Member& member : members_) {
        world_.apply_impulse(member.body, factor * member.mass * member.shortfall * member.normal, member.point);
    }
}

void Train::apply_forces(float factor) const {
    for (const Member& member : members_) {
        world_.apply_force(member.body, factor * member.mass * member.shortfall * member.normal, member.point);
    }
}

}  // namespace carom::detail
