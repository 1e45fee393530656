#include "world/continuous/paddles.hpp"

#include "world/continuous/limbs.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

bool leaves_one_freedom(JointForm form) {
    return form == JointForm::point || form == JointForm::hinge || form == JointForm::rail;
}

bool has_stop(const JointLaw& law) {
    return std::any_of(std::begin(law.rows), std::end(law.rows), [](const RowLaw& row) {
        return row.stops.min < row.stops.max && (row.stops.min > -far_away || row.stops.max < far_away);
    });
}

}  // namespace

std::optional<Paddle> Paddle::at(const State& state, const Legs& legs, std::uint32_t body, float time,
                                 const Collider& now) {
    const Catalog& catalog = *state.catalog;
    Paddle paddle;
    bool is_mounted = false;
    legs.for_each_whole_joint(body, [&](std::uint32_t joint, std::uint32_t other) {
        if (!state.is_dynamic(other)) {
            is_mounted |= holds_in_place(catalog.joints[joint]) && leaves_one_freedom(catalog.joint_ends[joint].form);
            paddle.has_stop_ |= has_stop(catalog.laws[joint]);
        }
    });
    if (!is_mounted || !legs.is_under_way(body) || legs[body].earlier != 0) {
        return std::nullopt;
    }
    paddle.collider_ = now;
    paddle.turn_left_ = legs.rest_of(body, time).shift.angular;
    if (paddle.has_stop_) {
        // The stop may have taken the speed that it had, so its path must tell.
        paddle.collider_.velocity = legs.shift(body).linear / state.last_dt;
        paddle.collider_.spin = legs.shift(body).angular / state.last_dt;
    } else {
        paddle.collider_.velocity = unrotate(rotation_by(paddle.turn_left_), now.velocity);
    }
    return paddle;
}

// Leaving out what is behind the paddle is wrong by no more than the mover's share of their two masses.
bool Paddle::cannot_wait(const Collider& mover, Vec2 point, Vec2 normal) const {
    const float speed = collider_.speed_at(point, normal);
    const float closing = speed - mover.speed_at(point, normal);
    const float changing = std::abs(turn_left_) * closing + (has_stop_ ? std::abs(speed) : 0);
    const float yield = collider_.inverse_mass_at(point, normal);
    return closing > 0 && changing * (yield + mover.inverse_mass_at(point, normal)) > closing * yield;
}

Twist Paddle::reaction(const Collider& struck) const {
    return {free_part(rotate(rotation_by(turn_left_), struck.velocity - collider_.velocity), struck.locks),
            struck.spin - collider_.spin};
}

}  // namespace carom::detail
