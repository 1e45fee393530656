#include "engine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::cocos {
namespace {

// PHYSICS_INFINITY becomes these, which still dwarf any sprite's.
constexpr float greatest_mass = 1e12F;
constexpr float greatest_moment = 1e24F;

// Cocos2d-x moves a body by its velocity and accelerates it afterwards, so its velocity is the mean over the coming
// step. carom's is that at the step's start. In free flight the mean is ahead by this share of the step's gain.
constexpr float lead_share = static_cast<float>(WorldDef{}.substeps + 1) / (2 * WorldDef{}.substeps);

Vec2 no_longer_than(Vec2 v, float limit) {
    const float size = length(v);
    return size > limit ? v * (limit / size) : v;
}

}  // namespace

float Body::engine_mass() const { return std::min(mass, greatest_mass); }
float Body::engine_moment() const { return std::min(moment, greatest_moment); }

void Body::apply_settings() {
    moving_ = moving_ && !dynamic;
    flight_ = dynamic ? flight_ : Flight::none;
    if (flight_ == Flight::none) {
        set_lead({});
    }
    if (engine_ == nullptr) {
        return;
    }
    BodyDef def = engine_->world.def(body_id(id_));
    // Static shapes cost least and stop the most, so a body that is not dynamic is static until it has to move.
    const BodyType type = dynamic ? BodyType::dynamic : moving_ ? BodyType::kinematic : BodyType::fixed;
    disturbed_ = disturbed_ || type != def.type;
    def.type = type;
    def.gravity_scale = gravity ? 1 : 0;
    def.bullet = bullet;
    def.mass = engine_mass();
    def.inertia = engine_moment();
    def.center_of_mass = Vec2{};
    engine_->world.set_def(body_id(id_), def);
}

Pose Body::pose() const {
    if (engine_ == nullptr) {
        return pose_;
    }
    return {plain(engine_->world.position(body_id(id_))), engine_->world.angle(body_id(id_))};
}

void Body::teleport(Pose pose) {
    pose_ = pose;
    if (engine_ != nullptr) {
        const Vec2 before = engine_->world.position(body_id(id_));
        engine_->world.teleport(body_id(id_), vec(pose.position), pose.angle);
        shift_ = plain(vec(shift_) + engine_->world.position(body_id(id_)) - before);
        disturbed_ = true;
    }
}

Float2 Body::velocity() const {
    return engine_ != nullptr ? plain(engine_->world.velocity(body_id(id_)) + vec(lead_)) : velocity_;
}

void Body::set_velocity(Float2 velocity) {
    velocity_ = velocity;
    driven_ = true;
    if (vec(velocity) != Vec2{}) {
        set_moving();
    }
    if (dynamic && flight_ == Flight::none) {
        flight_ = Flight::launched;
    }
    if (engine_ != nullptr) {
        engine_->world.set_velocity(body_id(id_), vec(velocity) - vec(lead_));
    }
}

float Body::angular_velocity() const {
    return engine_ != nullptr ? engine_->world.angular_velocity(body_id(id_)) : angular_velocity_;
}

void Body::set_angular_velocity(float angular_velocity) {
    angular_velocity_ = angular_velocity;
    driven_ = true;
    if (angular_velocity != 0) {
        set_moving();
    }
    if (engine_ != nullptr) {
        engine_->world.set_angular_velocity(body_id(id_), angular_velocity);
    }
}

void Body::crank(float angular_velocity) {
    set_angular_velocity(angular_velocity);
    cranked_ = true;
}

void Body::apply_impulse(Float2 impulse, Float2 arm) {
    if (dynamic) {
        set_velocity(plain(vec(velocity()) + vec(impulse) / mass));
        set_angular_velocity(angular_velocity() + cross(vec(arm), vec(impulse)) / moment);
    }
}

void Body::enter(Engine& engine) {
    engine_ = &engine;
    place_ = engine.bodies.size();
    engine.bodies.push_back(this);
    // One call for each part, so that a bad value costs the body only that part.
    id_ = plain(engine.world.create_body());
    apply_settings();
    teleport(pose_);
    shift_ = {};
    set_velocity(velocity_);
    set_angular_velocity(angular_velocity_);
}

void Body::leave() {
    if (engine_ == nullptr) {
        return;
    }
    while (!shapes_.empty()) {
        shapes_.back()->leave();
    }
    pose_ = pose();
    velocity_ = velocity();
    angular_velocity_ = angular_velocity();
    flight_ = Flight::none;
    lead_ = {};
    tow_velocity_ = {};

    engine_->world.destroy(body_id(id_));
    std::vector<Body*>& bodies = std::exchange(engine_, nullptr)->bodies;
    bodies.back()->place_ = place_;
    bodies[place_] = bodies.back();
    bodies.pop_back();
}

void Body::set_moving() {
    if (!dynamic && !moving_) {
        moving_ = true;
        apply_settings();
    }
}

void Body::set_lead(Float2 lead) {
    if (vec(lead) != vec(lead_)) {
        engine_->world.set_velocity(body_id(id_), vec(velocity()) - vec(lead));
        lead_ = lead;
    }
}

// What is too fast already is slowed at once. What would become so is held back by a force, which a contact can answer.
void Body::limit_motion(Float2 pull, float dt) {
    if (speed_limit < boundless) {
        const Vec2 now = no_longer_than(vec(velocity()), speed_limit);
        const Vec2 next = now + dt * (vec(pull) + vec(force) / engine_mass());
        engine_->world.set_velocity(body_id(id_), now - vec(lead_));
        force = plain(vec(force) + (no_longer_than(next, speed_limit) - next) * (engine_mass() / dt));
    }
    if (spin_limit < boundless) {
        const auto limited = [&](float spin) { return std::copysign(std::min(std::abs(spin), spin_limit), spin); };
        const float now = limited(angular_velocity());
        const float next = now + dt * torque / engine_moment();
        set_angular_velocity(now);
        torque += (limited(next) - next) * (engine_moment() / dt);
    }
}

// carom closes a joint that a teleport has opened without adding velocity, so what hangs from a node that the game
// moves would never swing. The body therefore arrives during the step, at a speed smoothed as Cocos2d-x's joints would.
void Body::tow(float dt) {
    const Vec2 pace = tows_ ? vec(shift_) / dt : Vec2{};
    const float share = joint_closing_rate * dt / (1 + joint_closing_rate * dt / 2);
    const Vec2 velocity = lerp(vec(tow_velocity_), pace, std::min(share, 1.0F));
    constexpr float negligible = 0.01F;
    tow_velocity_ = length(velocity) > negligible ? plain(velocity) : Float2{};
    if (vec(tow_velocity_) != Vec2{}) {
        set_moving();
        const Pose end = pose();
        engine_->world.teleport(body_id(id_), vec(end.position) - dt * velocity, end.angle);
    }
    set_lead(plain(-vec(tow_velocity_)));
}

void Body::before_step(Float2 world_gravity, float dt) {
    if (dynamic) {
        World& world = engine_->world;
        const Float2 pull = gravity ? world_gravity : Float2{};
        limit_motion(pull, dt);
        if (vec(force) != Vec2{} || torque != 0) {
            world.apply_force(body_id(id_), vec(force));
            world.apply_torque(body_id(id_), torque);
        }
        if (cranked_) {
            cranked_angle_ = pose().angle + dt * angular_velocity();
        }
        acceleration_ = plain(vec(pull) + vec(force) / engine_mass());
        angular_acceleration_ = torque / engine_moment();
        if (flight_ != Flight::none) {
            if (flight_ == Flight::airborne) {
                set_lead(plain(lead_share * dt * vec(acceleration_)));
            }
            free_velocity_ = plain(world.velocity(body_id(id_)) + dt * vec(acceleration_));
        }
    } else {
        tow(dt);
    }
    cranked_ = cranked_ && jointed_ && dynamic;
    tows_ = jointed_ = false;
    force = {};
    torque = 0;
}

// Cocos2d-x moves a body before it solves, so a wheel whose rate the game sets in every frame cannot stall.
void Body::finish_turn() {
    constexpr float negligible = 1e-3F;
    const Pose now = pose();
    if (std::abs(cranked_angle_ - now.angle) > negligible) {
        engine_->world.teleport(body_id(id_), vec(now.position), cranked_angle_);
    }
}

// Whether a launched body flies is known only after its first step. One that something acts on has no lead.
void Body::after_step(float dt) {
    shift_ = {};
    if (std::exchange(cranked_, false)) {
        finish_turn();
    }
    if (flight_ == Flight::none) {
        return;
    }
    const Vec2 gain = dt * vec(acceleration_);
    const Vec2 deflection = engine_->world.velocity(body_id(id_)) - vec(free_velocity_);
    if (dot(deflection, deflection) < 1e-4F * dot(gain, gain)) {
        flight_ = Flight::airborne;
    } else {
        flight_ = Flight::none;
        lead_ = {};
    }
}

}  // namespace carom::cocos
