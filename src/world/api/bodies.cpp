// World's calls that make, remove and redefine bodies.
#include "world/edit/bodies.hpp"
#include "world/edit/edit.hpp"
#include "world/runtime/checks.hpp"

namespace carom {

BodyId World::create_body(const BodyDef& def) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    const detail::State& state = engine.state;
    if (!detail::check_def(def).pass(engine.errors, "create_body")) {
        return {};
    }
    if (state.catalog->body_pool.size() >= detail::most_objects) {
        engine.errors.refuse(ErrorCode::limit_reached, "create_body", "a world holds at most 2^26 bodies");
        return {};
    }
    return state.body_id(detail::create_body(engine, def));
}

bool World::destroy(BodyId body) {
    const detail::Edit edit(*engine_);
    if (!exists(body)) {
        return false;
    }
    detail::remove_body(*engine_, body.index);
    return true;
}

bool World::exists(BodyId body) const { return detail::exists(engine_->state, body); }

std::vector<BodyId> World::bodies() const {
    const detail::Catalog& catalog = *engine_->state.catalog;
    std::vector<BodyId> all;
    all.reserve(catalog.body_pool.size());
    catalog.body_pool.for_each([&](std::uint32_t body) { all.push_back(engine_->state.body_id(body)); });
    std::sort(all.begin(), all.end(),
              [&](BodyId a, BodyId b) { return catalog.bodies[a.index].serial < catalog.bodies[b.index].serial; });
    return all;
}

BodyDef World::def(BodyId body) const {
    if (!engine_->check(body, "def")) {
        return {};
    }
    const detail::BodyInfo& info = engine_->state.catalog->bodies[body.index];
    const detail::Motion& motion = engine_->state.motions[body.index];
    return {.name = std::string(info.name),
            .type = type(body),
            .position = position(body),
            .angle = angle(body),
            .velocity = motion.speed.linear,
            .angular_velocity = motion.speed.angular,
            .linear_damping = motion.traits.linear_damping,
            .angular_damping = motion.traits.angular_damping,
            .gravity_scale = motion.push.gravity_scale,
            .fixed_rotation = info.fixed_rotation,
            .bullet = engine_->state.catalog->bullets.contains(body.index),
            .awake = is_awake(body),
            .enabled = is_enabled(body),
            .mass = info.mass,
            .inertia = info.inertia,
            .center_of_mass = info.center_of_mass,
            .tag = info.tag,
            .user_data = info.user_data,
            .lock_x = info.lock_x,
            .lock_y = info.lock_y,
            .can_sleep = info.can_sleep,
            .sleep_speed = info.sleep_speed >= 0 ? std::optional(info.sleep_speed) : std::nullopt};
}

bool World::set_def(BodyId body, const BodyDef& def) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    if (!engine.check(body, "set_def") || !detail::check_def(def).pass(engine.errors, "set_def")) {
        return false;
    }
    const BodyDef old = this->def(body);
    detail::change_settings(engine, body.index, old, def);
    set_type(body, def.type);
    set_enabled(body, def.enabled);
    if (def.position != old.position || def.angle != old.angle) {
        teleport(body, def.position, def.angle);
    }
    // A new type can move the centre of mass, and so change its velocity.
    const bool is_retyped = def.type != old.type && def.type != BodyType::fixed;
    if (is_retyped || def.velocity != old.velocity || def.angular_velocity != old.angular_velocity) {
        set_velocity(body, def.velocity);
        set_angular_velocity(body, def.angular_velocity);
    }
    if (def.awake != old.awake) {
        set_awake(body, def.awake);
    }
    return true;
}

bool World::set_type(BodyId body, BodyType type) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    if (!engine.check(body, "set_type") ||
        !detail::Checks().one_of("type", type, BodyType::dynamic).pass(engine.errors, "set_type")) {
        return false;
    }
    detail::set_type(engine, body.index, type);
    return true;
}

bool World::set_enabled(BodyId body, bool enabled) {
    const detail::Edit edit(*engine_);
    if (!engine_->check(body, "set_enabled")) {
        return false;
    }
    detail::set_enabled(*engine_, body.index, enabled);
    return true;
}

bool World::set_awake(BodyId body, bool awake) {
    const detail::Edit edit(*engine_);
    if (!engine_->check(body, "set_awake")) {
        return false;
    }
    if (awake) {
        engine_->sleep.wake(body.index);
    } else if (engine_->state.def.sleep) {
        engine_->sleep.put_island_to_sleep(body.index);
    }
    return true;
}

BodyType World::type(BodyId body) const {
    return engine_->check(body, "type") ? engine_->state.nodes[body.index].type : BodyType::fixed;
}

MassProperties World::mass_properties(BodyId body) const {
    return engine_->check(body, "mass_properties") ? engine_->state.catalog->bodies[body.index].properties
                                                   : MassProperties{};
}

bool World::is_awake(BodyId body) const {
    return engine_->check(body, "is_awake") && engine_->state.is_awake(body.index);
}

bool World::is_enabled(BodyId body) const {
    return engine_->check(body, "is_enabled") && engine_->state.nodes[body.index].enabled;
}

Tag World::tag(BodyId body) const {
    const auto& departed = engine_->state.touches.departed_bodies;
    if (const auto found = departed.find(body); engine_->is_stepping() && found != departed.end()) {
        return found->second.tag;
    }
    return engine_->check(body, "tag") ? engine_->state.catalog->bodies[body.index].tag : 0;
}

UserData World::user_data(BodyId body) const {
    const auto& departed = engine_->state.touches.departed_bodies;
    if (const auto found = departed.find(body); engine_->is_stepping() && found != departed.end()) {
        return found->second.body_user_data;
    }
    return engine_->check(body, "user_data") ? engine_->state.catalog->bodies[body.index].user_data : 0;
}

}  // namespace carom
