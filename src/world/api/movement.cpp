// World's calls that read and change how a body moves.
#include "world/contacts/contact_view.hpp"
#include "world/dynamics/drives.hpp"
#include "world/edit/edit.hpp"
#include "world/edit/explosion.hpp"
#include "world/edit/motion.hpp"
#include "world/runtime/checks.hpp"

namespace carom {
namespace {

// A stale id reads as the fixed world, whose numbers are all zero.
const detail::Motion& motion_of(const detail::Engine& engine, BodyId body, std::string_view call) {
    return engine.state.motions[engine.check(body, call) ? body.index : 0];
}

bool add_impulse(detail::Engine& engine, std::uint32_t body, Vec2 linear, float angular, std::string_view call) {
    const detail::Motion& motion = engine.state.motions[body];
    const Vec2 velocity = motion.speed.linear + motion.inertia.inverse_mass * linear;
    const float spin = motion.speed.angular + motion.inertia.inverse_inertia * angular;
    if (!detail::Checks()
             .bounded("the resulting velocity", velocity)
             .bounded("the resulting angular velocity", spin)
             .pass(engine.errors, call)) {
        return false;
    }
    if (engine.state.is_dynamic(body) && engine.state.nodes[body].enabled) {
        detail::set_speed(engine, body, velocity, spin);
    }
    return true;
}

bool add_force(detail::Engine& engine, std::uint32_t body, Vec2 force, float torque, std::string_view call) {
    detail::Motion::Push& push = engine.state.motions.edit(body).push;
    if (!detail::Checks()
             .finite("the total force", push.force + force)
             .finite("the total torque", push.torque + torque)
             .pass(engine.errors, call)) {
        return false;
    }
    if (engine.state.is_dynamic(body) && engine.state.nodes[body].enabled && (force != Vec2{} || torque != 0)) {
        push.force += force;
        push.torque += torque;
        engine.sleep.wake(body);
    }
    return true;
}

float moment(const detail::Engine& engine, BodyId body, Vec2 push, std::optional<Vec2> point) {
    return point ? cross(*point - engine.state.motions[body.index].center.position, push) : 0;
}

}  // namespace

Vec2 World::position(BodyId body) const { return motion_of(*engine_, body, "position").frame.position; }

float World::angle(BodyId body) const {
    const detail::SplitAngle angle = motion_of(*engine_, body, "angle").center.angle;
    return detail::in_standard_mode([&] { return static_cast<float>(detail::joined_angle(angle)); });
}

Transform World::transform(BodyId body) const { return motion_of(*engine_, body, "transform").frame; }

Vec2 World::velocity(BodyId body) const { return motion_of(*engine_, body, "velocity").speed.linear; }

float World::angular_velocity(BodyId body) const { return motion_of(*engine_, body, "angular_velocity").speed.angular; }

Vec2 World::velocity_at(BodyId body, Vec2 point) const {
    if (!detail::Checks().bounded("point", point).pass(engine_->errors, "velocity_at")) {
        return {};
    }
    const detail::Motion& motion = motion_of(*engine_, body, "velocity_at");
    return detail::in_standard_mode([&] { return detail::velocity_at(motion, point); });
}

bool World::teleport(BodyId body, Vec2 position, float angle) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    if (!engine.check(body, "teleport") ||
        !detail::Checks().bounded("position", position).angle("angle", angle).pass(engine.errors, "teleport")) {
        return false;
    }
    // A game may copy its scenery's poses in every frame, and what rests on that must still sleep.
    if (type(body) != BodyType::fixed || position != this->position(body) || angle != this->angle(body)) {
        detail::teleport(engine, body.index, position, angle);
    }
    return true;
}

bool World::drive_to(BodyId body, Vec2 position, float angle, float seconds) {
    const detail::Edit edit(*engine_);
    return drive_to(body, position, angle, seconds, Turning::exact);
}

bool World::drive_to(BodyId body, Vec2 position, float angle, float seconds, Turning turning) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    if (!engine.check(body, "drive_to") ||
        !detail::Checks()
             .require(type(body) == BodyType::kinematic, "the body must be kinematic")
             .bounded("position", position)
             .angle("angle", angle)
             .within("seconds", seconds, 0, 1e9F)
             .one_of("turning", turning, Turning::shortest)
             .pass(engine.errors, "drive_to")) {
        return false;
    }
    if (turning == Turning::shortest) {
        const double now = detail::joined_angle(engine.state.motions[body.index].center.angle);
        const auto nearest = static_cast<float>(now + detail::split_angle(angle - now).rest);
        angle = std::clamp(nearest, -detail::greatest_angle, detail::greatest_angle);
    }
    if (is_enabled(body) && detail::start_drive(engine.state, body.index, {position, angle, seconds})) {
        engine.sleep.wake(body.index);
    }
    return true;
}

bool World::set_velocity(BodyId body, Vec2 velocity) {
    const detail::Edit edit(*engine_);
    if (!engine_->check(body, "set_velocity") ||
        !detail::Checks().bounded("velocity", velocity).pass(engine_->errors, "set_velocity")) {
        return false;
    }
    detail::set_speed(*engine_, body.index, velocity, engine_->state.motions[body.index].speed.angular);
    return true;
}

bool World::set_angular_velocity(BodyId body, float angular_velocity) {
    const detail::Edit edit(*engine_);
    if (!engine_->check(body, "set_angular_velocity") ||
        !detail::Checks().bounded("angular_velocity", angular_velocity).pass(engine_->errors, "set_angular_velocity")) {
        return false;
    }
    detail::set_speed(*engine_, body.index, engine_->state.motions[body.index].speed.linear, angular_velocity);
    return true;
}

bool World::set_damping(BodyId body, float linear, float angular) {
    const detail::Edit edit(*engine_);
    if (!engine_->check(body, "set_damping") ||
        !detail::Checks().damping(linear, angular).pass(engine_->errors, "set_damping")) {
        return false;
    }
    engine_->state.motions.edit(body.index).traits.linear_damping = linear;
    engine_->state.motions.edit(body.index).traits.angular_damping = angular;
    return true;
}

bool World::set_gravity_scale(BodyId body, float scale) {
    const detail::Edit edit(*engine_);
    if (!engine_->check(body, "set_gravity_scale") ||
        !detail::Checks().gravity_scale(scale).pass(engine_->errors, "set_gravity_scale")) {
        return false;
    }
    if (std::exchange(engine_->state.motions.edit(body.index).push.gravity_scale, scale) != scale) {
        engine_->sleep.wake(body.index);
    }
    return true;
}

bool World::apply_force(BodyId body, Vec2 force, std::optional<Vec2> point) {
    const detail::Edit edit(*engine_);
    constexpr std::string_view call = "apply_force";
    return engine_->check(body, call) &&
           detail::Checks().finite("force", force).bounded("point", point).pass(engine_->errors, call) &&
           add_force(*engine_, body.index, force, moment(*engine_, body, force, point), call);
}

bool World::apply_torque(BodyId body, float torque) {
    const detail::Edit edit(*engine_);
    constexpr std::string_view call = "apply_torque";
    return engine_->check(body, call) && detail::Checks().finite("torque", torque).pass(engine_->errors, call) &&
           add_force(*engine_, body.index, {}, torque, call);
}

bool World::apply_impulse(BodyId body, Vec2 impulse, std::optional<Vec2> point) {
    const detail::Edit edit(*engine_);
    constexpr std::string_view call = "apply_impulse";
    return engine_->check(body, call) &&
           detail::Checks().finite("impulse", impulse).bounded("point", point).pass(engine_->errors, call) &&
           add_impulse(*engine_, body.index, impulse, moment(*engine_, body, impulse, point), call);
}

bool World::apply_angular_impulse(BodyId body, float impulse) {
    const detail::Edit edit(*engine_);
    constexpr std::string_view call = "apply_angular_impulse";
    return engine_->check(body, call) && detail::Checks().finite("impulse", impulse).pass(engine_->errors, call) &&
           add_impulse(*engine_, body.index, {}, impulse, call);
}

bool World::explode(const Explosion& explosion) {
    const detail::Edit edit(*engine_);
    if (!detail::Checks()
             .bounded("position", explosion.position)
             .within("radius", explosion.radius, detail::min_shape_size, detail::max_shape_size)
             .finite("impulse", explosion.impulse)
             .pass(engine_->errors, "explode")) {
        return false;
    }
    const Vec2 reach{explosion.radius, explosion.radius};
    const Bounds box{explosion.position - reach, explosion.position + reach};
    detail::Vector<ShapeId> near(overlap_box(box, {}, {}));
    overlap_box(box, {}, near);
    detail::explode(*engine_, explosion, near);
    return true;
}

}  // namespace carom
