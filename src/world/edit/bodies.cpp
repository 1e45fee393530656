#include "world/edit/bodies.hpp"

#include "world/edit/joints.hpp"
#include "world/edit/motion.hpp"
#include "world/edit/shapes.hpp"
#include "world/model/ignored.hpp"
#include "world/model/mass.hpp"

namespace carom::detail {
namespace {

// Everything in a def that needs no more than copying.
void copy_settings(State& state, std::uint32_t body, const BodyDef& def) {
    Catalog& catalog = state.catalog.edit();
    BodyInfo& info = catalog.bodies[body];
    info.name = def.name;
    info.tag = def.tag;
    info.user_data = def.user_data;
    info.fixed_rotation = def.fixed_rotation;
    info.lock_x = def.lock_x;
    info.lock_y = def.lock_y;
    info.can_sleep = def.can_sleep;
    info.sleep_speed = def.sleep_speed.value_or(-1);
    info.mass = def.mass;
    info.inertia = def.inertia;
    info.center_of_mass = def.center_of_mass;
    catalog.bullets.assign(body, def.bullet);
    derive_restraints(state, body);

    Motion& motion = state.motions.edit(body);
    motion.push.gravity_scale = def.gravity_scale;
    motion.traits.linear_damping = def.linear_damping;
    motion.traits.angular_damping = def.angular_damping;
    motion.speed.linear = free_part(motion.speed.linear, state.locks(body));
    if (def.fixed_rotation) {
        motion.speed.angular = 0;
    }
}

// Takes the body out of the simulation, but not out of the world.
void withdraw(Engine& engine, std::uint32_t body) {
    State& state = engine.state;
    engine.sleep.wake_neighbors(body);
    engine.pairs.remove_pairs_of_body(body);
    for_each_part(state, body, [&](std::uint32_t part) { engine.broadphase.erase(part); });
    state.nodes.edit(body).enabled = false;
    state.nodes.edit(body).wanted_substeps = 0;
    state.drives.erase(body);
    state.motions.edit(body).push = {.gravity_scale = state.motions[body].push.gravity_scale};
    engine.sleep.refresh_body(body);
}

void reinstate(Engine& engine, std::uint32_t body) {
    engine.state.nodes.edit(body).enabled = true;
    engine.sleep.wake(body);
    for_each_part(engine.state, body, [&](std::uint32_t part) { engine.broadphase.insert(part); });
    engine.sleep.refresh_body(body);
    engine.sleep.wake_neighbors(body);
}

}  // namespace

std::uint32_t create_body(Engine& engine, const BodyDef& def) {
    State& state = engine.state;
    Catalog& catalog = state.catalog.edit();
    const std::uint32_t body = catalog.body_pool.acquire();
    if (body == state.nodes.size()) {
        catalog.bodies.grow_to(body + 1);
        extend(1, state.nodes, state.motions);
    }
    catalog.bodies[body].serial = catalog.next_serial++;
    state.nodes.edit(body) = {.generation = next_generation(state.nodes[body].generation),
                              .type = def.type,
                              .alive = true,
                              .enabled = def.enabled};
    Motion& motion = state.motions.edit(body);
    set_pose(motion, def.position, def.angle);
    if (def.type != BodyType::fixed) {
        motion.speed = {def.velocity, def.angular_velocity};
    }
    copy_settings(state, body, def);
    refresh_mass(engine, body);

    const bool is_driven = def.type == BodyType::kinematic && (def.velocity != Vec2{} || def.angular_velocity != 0);
    if (def.awake || is_driven || !def.can_sleep || !state.def.sleep) {
        engine.sleep.wake(body);
    }
    return body;
}

void remove_body(Engine& engine, std::uint32_t body) {
    State& state = engine.state;
    const BodyId id = state.body_id(body);
    set_enabled(engine, body, false);
    for_each_joint(state, body, [&](std::uint32_t joint, std::uint32_t /*other*/) { remove_joint(engine, joint); });
    while (!ignored_by(*state.catalog, body).empty()) {
        note_ignored(state, body, ignored_by(*state.catalog, body).back(), false);
    }
    for_each_shape(state, body, [&](std::uint32_t shape) { discard_shape(engine, shape); });
    engine.listeners.note_loss(id);
    engine.contact_events.note_removal(id);

    Catalog& catalog = state.catalog.edit();
    catalog.bodies[body] = {};
    catalog.bullets.erase(body);
    catalog.body_pool.release(body);
    state.nodes.edit(body) = {.generation = id.generation};
    state.motions.edit(body) = {};
    state.rejudged_bodies.erase(body);
    state.reshaped_bodies.erase(body);
    state.sensor_carriers.erase(body);
}

void change_settings(Engine& engine, std::uint32_t body, const BodyDef& old, const BodyDef& def) {
    copy_settings(engine.state, body, def);
    if (def.tag != old.tag) {
        engine.state.rejudged_bodies.insert(body);
    }
    if (def.fixed_rotation != old.fixed_rotation || def.mass != old.mass || def.inertia != old.inertia ||
        def.center_of_mass != old.center_of_mass || def.gravity_scale != old.gravity_scale) {
        refresh_mass(engine, body);
        engine.sleep.wake(body);
    }
    if (def.lock_x != old.lock_x || def.lock_y != old.lock_y || def.can_sleep != old.can_sleep ||
        def.sleep_speed != old.sleep_speed) {
        engine.sleep.wake(body);
    }
}

void set_ignored(Engine& engine, std::uint32_t a, std::uint32_t b, bool ignored) {
    State& state = engine.state;
    if (is_ignored(*state.catalog, a, b) == ignored) {
        return;
    }
    note_ignored(state, a, b, ignored);
    refilter_bodies(engine, a, b, ignored);
    // One may have held the other up, or have a field.
    for (const std::uint32_t body : {a, b}) {
        if (state.is_dynamic(body) && !state.is_new(body)) {
            engine.sleep.wake(body);
        }
    }
}

// Its pairs are found afresh. Touches that still hold simply go on.
void set_type(Engine& engine, std::uint32_t body, BodyType type) {
    if (type == engine.state.nodes[body].type) {
        return;
    }
    const bool enabled = engine.state.nodes[body].enabled;
    set_enabled(engine, body, false);
    engine.state.nodes.edit(body).type = type;
    if (type == BodyType::fixed) {
        engine.state.motions.edit(body).speed = {};
    }
    retype_mass(engine, body);
    derive_restraints(engine.state, body);
    set_enabled(engine, body, enabled);
}

void set_enabled(Engine& engine, std::uint32_t body, bool enabled) {
    if (enabled != engine.state.nodes[body].enabled) {
        enabled ? reinstate(engine, body) : withdraw(engine, body);
    }
}

}  // namespace carom::detail
