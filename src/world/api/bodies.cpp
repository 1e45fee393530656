// World's calls that make, remove and redefine bodies.
#include "base/growth.hpp"
#include "world/edit/lifetime.hpp"
#include "world/graph/sleep.hpp"
#include "world/model/mass.hpp"
#include "world/model/parts.hpp"
#include "world/runtime/checks.hpp"

namespace carom {
namespace detail {
namespace {

// Everything in a def that needs no more than copying.
void copy_settings(Engine& engine, std::uint32_t body, const BodyDef& def) {
    Catalog& catalog = engine.state.catalog.edit();
    BodyInfo& info = catalog.bodies[body];
    info.name = def.name;
    info.tag = def.tag;
    info.user_data = def.user_data;
    info.fixed_rotation = def.fixed_rotation;
    info.mass = def.mass;
    info.inertia = def.inertia;
    info.center_of_mass = def.center_of_mass;
    catalog.bullets.assign(body, def.bullet);

    Motion& motion = engine.state.motions[body];
    motion.push.gravity_scale = def.gravity_scale;
    motion.traits.linear_damping = def.linear_damping;
    motion.traits.angular_damping = def.angular_damping;
    if (def.fixed_rotation) {
        motion.speed.angular = 0;
    }
}

void refresh_joints(Engine& engine, std::uint32_t body) {
    for_each_joint(engine, body,
                   [&](std::uint32_t joint, std::uint32_t /*other*/) { refresh_joint_activity(engine, joint); });
}

// Takes the body out of the simulation, but not out of the world.
void withdraw(Engine& engine, std::uint32_t body) {
    State& state = engine.state;
    wake_neighbors(engine, body);
    leave_broadphase(engine, body);
    state.nodes[body].enabled = false;
    state.nodes[body].effort = 0;
    state.awake_bodies.erase(body);
    state.drives.erase(body);
    state.motions[body].push = {.gravity_scale = state.motions[body].push.gravity_scale};
    refresh_joints(engine, body);
    engine.schedule_is_current = false;
    engine.shapes_departed = true;
}

void reinstate(Engine& engine, std::uint32_t body) {
    engine.state.nodes[body].enabled = true;
    wake(engine, body);
    enter_broadphase(engine, body);
    refresh_joints(engine, body);
    wake_neighbors(engine, body);
}

}  // namespace

void set_body_enabled(Engine& engine, std::uint32_t body, bool enabled) {
    if (enabled != engine.state.nodes[body].enabled) {
        enabled ? reinstate(engine, body) : withdraw(engine, body);
    }
}

}  // namespace detail

BodyId World::create_body(const BodyDef& def) {
    detail::Engine& engine = *engine_;
    detail::State& state = engine.state;
    if (!detail::check_def(def).pass(engine, "create_body")) {
        return {};
    }
    if (state.catalog->body_pool.size() >= detail::most_objects) {
        engine.refuse(ErrorCode::limit_reached, "create_body", "a world holds at most 2^26 bodies");
        return {};
    }

    detail::Catalog& catalog = state.catalog.edit();
    const std::uint32_t body = catalog.body_pool.acquire();
    if (body == state.nodes.size()) {
        catalog.bodies.grow_to(body + 1);
        detail::extend(1, state.nodes, state.motions, engine.travels);
    }
    catalog.bodies[body].serial = catalog.next_serial++;
    state.nodes[body] = {.generation = detail::next_generation(state.nodes[body].generation),
                         .type = def.type,
                         .alive = true,
                         .enabled = def.enabled};
    detail::Motion& motion = state.motions[body];
    detail::set_pose(motion, def.position, def.angle);
    if (def.type != BodyType::fixed) {
        motion.speed = {def.velocity, def.angular_velocity};
    }
    detail::copy_settings(engine, body, def);
    detail::recount_mass(engine, body);

    const bool is_driven = def.type == BodyType::kinematic && (def.velocity != Vec2{} || def.angular_velocity != 0);
    if (def.awake || is_driven || !state.def.sleep) {
        detail::wake(engine, body);
    }
    return engine.body_id(body);
}

bool World::destroy(BodyId body) {
    if (!exists(body)) {
        return false;
    }
    detail::Engine& engine = *engine_;
    detail::State& state = engine.state;
    const std::uint32_t index = body.index;
    detail::set_body_enabled(engine, index, false);
    detail::for_each_joint(engine, index,
                           [&](std::uint32_t joint, std::uint32_t /*other*/) { detail::remove_joint(engine, joint); });
    detail::for_each_shape(engine, index, [&](std::uint32_t shape) { detail::remove_shape(engine, shape); });
    engine.listeners.note_loss(index);

    detail::Catalog& catalog = state.catalog.edit();
    if (detail::has_touches(engine)) {
        state.departed_bodies[body] = {
            .body = body, .tag = catalog.bodies[index].tag, .body_user_data = catalog.bodies[index].user_data};
    }
    catalog.bodies[index] = {};
    catalog.bullets.erase(index);
    catalog.body_pool.release(index);
    state.nodes[index] = {.generation = body.generation};
    state.motions[index] = {};
    state.rejudged_bodies.erase(index);
    state.reshaped_bodies.erase(index);
    return true;
}

bool World::exists(BodyId body) const { return detail::exists(engine_->state, body); }

std::vector<BodyId> World::bodies() const {
    const detail::Catalog& catalog = engine_->catalog();
    std::vector<BodyId> all;
    all.reserve(catalog.body_pool.size());
    catalog.body_pool.for_each([&](std::uint32_t body) { all.push_back(engine_->body_id(body)); });
    std::sort(all.begin(), all.end(),
              [&](BodyId a, BodyId b) { return catalog.bodies[a.index].serial < catalog.bodies[b.index].serial; });
    return all;
}

BodyDef World::def(BodyId body) const {
    if (!engine_->check(body, "def")) {
        return {};
    }
    const detail::BodyInfo& info = engine_->catalog().bodies[body.index];
    const detail::Motion& motion = engine_->state.motions[body.index];
    return {.name = info.name,
            .type = type(body),
            .position = position(body),
            .angle = angle(body),
            .velocity = motion.speed.linear,
            .angular_velocity = motion.speed.angular,
            .linear_damping = motion.traits.linear_damping,
            .angular_damping = motion.traits.angular_damping,
            .gravity_scale = motion.push.gravity_scale,
            .fixed_rotation = info.fixed_rotation,
            .bullet = engine_->catalog().bullets.contains(body.index),
            .awake = is_awake(body),
            .enabled = is_enabled(body),
            .mass = info.mass,
            .inertia = info.inertia,
            .center_of_mass = info.center_of_mass,
            .tag = info.tag,
            .user_data = info.user_data};
}

bool World::set_def(BodyId body, const BodyDef& def) {
    detail::Engine& engine = *engine_;
    if (!engine.check(body, "set_def") || !detail::check_def(def).pass(engine, "set_def")) {
        return false;
    }
    const BodyDef old = this->def(body);
    detail::copy_settings(engine, body.index, def);
    if (def.tag != old.tag) {
        engine.state.rejudged_bodies.insert(body.index);
    }
    if (def.fixed_rotation != old.fixed_rotation || def.mass != old.mass || def.inertia != old.inertia ||
        def.center_of_mass != old.center_of_mass || def.gravity_scale != old.gravity_scale) {
        detail::recount_mass(engine, body.index);
        detail::wake(engine, body.index);
    }
    set_type(body, def.type);
    set_enabled(body, def.enabled);
    if (def.position != old.position || def.angle != old.angle) {
        teleport(body, def.position, def.angle);
    }
    if (def.velocity != old.velocity || def.angular_velocity != old.angular_velocity) {
        set_velocity(body, def.velocity);
        set_angular_velocity(body, def.angular_velocity);
    }
    if (def.awake != old.awake) {
        set_awake(body, def.awake);
    }
    return true;
}

bool World::set_type(BodyId body, BodyType type) {
    detail::Engine& engine = *engine_;
    if (!engine.check(body, "set_type") ||
        !detail::Checks().one_of("type", type, BodyType::dynamic).pass(engine, "set_type")) {
        return false;
    }
    if (type == engine.state.nodes[body.index].type) {
        return true;
    }
    // Its pairs are found afresh. Touches that still hold simply go on.
    const bool enabled = is_enabled(body);
    detail::set_body_enabled(engine, body.index, false);
    engine.state.nodes[body.index].type = type;
    if (type == BodyType::fixed) {
        engine.state.motions[body.index].speed = {};
    }
    detail::recount_mass(engine, body.index);
    detail::set_body_enabled(engine, body.index, enabled);
    return true;
}

bool World::set_enabled(BodyId body, bool enabled) {
    if (!engine_->check(body, "set_enabled")) {
        return false;
    }
    detail::set_body_enabled(*engine_, body.index, enabled);
    return true;
}

bool World::set_awake(BodyId body, bool awake) {
    if (!engine_->check(body, "set_awake")) {
        return false;
    }
    if (awake) {
        detail::wake(*engine_, body.index);
    } else if (engine_->state.def.sleep) {
        detail::put_island_to_sleep(*engine_, body.index);
    }
    return true;
}

BodyType World::type(BodyId body) const {
    return engine_->check(body, "type") ? engine_->state.nodes[body.index].type : BodyType::fixed;
}

MassProperties World::mass_properties(BodyId body) const {
    return engine_->check(body, "mass_properties") ? engine_->catalog().bodies[body.index].properties
                                                   : MassProperties{};
}

bool World::is_awake(BodyId body) const { return engine_->check(body, "is_awake") && engine_->is_awake(body.index); }

bool World::is_enabled(BodyId body) const {
    return engine_->check(body, "is_enabled") && engine_->state.nodes[body.index].enabled;
}

Tag World::tag(BodyId body) const {
    const auto& departed = engine_->state.departed_bodies;
    if (const auto found = departed.find(body); engine_->stepping && found != departed.end()) {
        return found->second.tag;
    }
    return engine_->check(body, "tag") ? engine_->catalog().bodies[body.index].tag : 0;
}

UserData World::user_data(BodyId body) const {
    const auto& departed = engine_->state.departed_bodies;
    if (const auto found = departed.find(body); engine_->stepping && found != departed.end()) {
        return found->second.body_user_data;
    }
    return engine_->check(body, "user_data") ? engine_->catalog().bodies[body.index].user_data : 0;
}

}  // namespace carom
