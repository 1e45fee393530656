#include "world/continuous/legs.hpp"

namespace carom::detail {
namespace {

Motion::Center moved(const Motion::Center& start, Vec2 shift, float turn) {
    const SplitAngle angle = split_angle(double{start.angle.rest} + turn);
    return {start.position + shift, {angle.rest, start.angle.turns + angle.turns}};
}

}  // namespace

void place_at(Motion& motion, const Motion::Center& center) {
    motion.center = center;
    motion.frame.rotation = rotation_by(center.angle.rest);
    motion.frame.position = center.position - rotate(motion.frame.rotation, motion.inertia.local_center);
}

Travel Legs::rest_of(std::uint32_t body, float time) const {
    const Travel whole = travel(body);
    const float since = (*this)[body].since;
    if (time <= since) {
        return whole;
    }
    const float done = (time - since) / (1 - since);
    return {moved(whole.start, done * whole.shift.linear, done * whole.shift.angular),
            {(1 - done) * whole.shift.linear, (1 - done) * whole.shift.angular}};
}

Sweep Legs::sweep_of(std::uint32_t body, float time) const {
    const Travel rest = rest_of(body, time);
    return {state_.motions[body].inertia.local_center, rest.start.position, rest.shift.linear, rest.start.angle.rest,
            rest.shift.angular};
}

Sweep Legs::outline_sweep_of(std::uint32_t part, float time) const {
    const std::uint32_t body = state_.body_of(part);
    Sweep sweep = sweep_of(body, time);
    if (reach_of(state_, part) == 0 && sweep.local_center == Vec2{} && state_.is_dynamic(body) &&
        !state_.reshaped_bodies.contains(body)) {
        sweep.angle = sweep.turn = 0;
    }
    return sweep;
}

Transform Legs::first_frame(std::uint32_t body) const {
    Motion motion = state_.motions[body];
    place_at(motion, (*this)[body].earlier != 0 ? legs_[body].origin : travel(body).start);
    return motion.frame;
}

void Legs::displace(std::uint32_t body, Vec2 offset) {
    travels_[body].start.position += offset;
    state_.motions.edit(body).center.position += offset;
    state_.motions.edit(body).frame.position += offset;
}

void Legs::turn_off(std::uint32_t body, float time, const Twist& shift, Vec2 normal, bool driven) {
    const Motion::Center start = rest_of(body, time).start;
    legs_.resize(std::max(legs_.size(), state_.motions.size()));
    Path& path = legs_[body];
    if (path.earlier == 0) {
        path.origin = travels_[body].start;
        turned_.push_back(body);
    }
    path = {{std::max(time, path.since), path.earlier + 1, normal, driven}, path.origin};
    travels_[body] = {start, shift};
    place_at(state_.motions.edit(body), moved(start, shift.linear, shift.angular));
}

void Legs::straighten(std::uint32_t body) {
    if ((*this)[body].earlier != 0) {
        const Motion::Center from = std::exchange(legs_[body], {}).origin;
        const Motion::Center& to = state_.motions[body].center;
        const float turn = (to.angle.rest - from.angle.rest) + two_pi * (to.angle.turns - from.angle.turns);
        travels_[body] = {from, {to.position - from.position, turn}};
    }
}

void Legs::clear() {
    for (const std::uint32_t body : turned_) {
        legs_[body] = {};
    }
    turned_.clear();
}

}  // namespace carom::detail
