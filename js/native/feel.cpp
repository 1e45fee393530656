// Where Matter's contacts differ from Coulomb's and Newton's by enough to feel. A listener costs time, so only the
// shapes that need it are heard: bouncy, slippery and jointed ones.
#include "session.hpp"

#include <algorithm>
#include <array>

namespace carom::js {

namespace {

// Matter's categories fill 32 bits, so this one never decides a collision.
constexpr Categories feel_category = Categories{1} << 32U;

// In pixels and seconds.
constexpr float matter_gravity = 1000;
constexpr float frame = 1.0F / 60;
constexpr float fastest_gripping_slide = 147;
constexpr float slowest_slide = 15;

// What src/simulation/units.ts makes of Matter's default friction.
constexpr float default_friction = 0.95F;

float inverse_mass(const World& world, const Contact& contact) {
    const auto of = [&](BodyId body) {
        const float mass = world.mass_properties(body).mass;
        return mass > 0 ? 1 / mass : 0;
    };
    return of(contact.a.body) + of(contact.b.body);
}

bool carries_joints(const World& world, BodyId body) {
    return world.type(body) == BodyType::dynamic && !world.joints(body).empty();
}

// Matter shares the rebound between the two corners of a flat landing as though each had to turn the bodies too,
// so such a landing keeps only this part of it.
float flat_landing_share(const World& world, const Contact& contact) {
    const float linear = inverse_mass(world, contact);
    std::array<float, 2> angular{};
    for (const BodyId body : {contact.a.body, contact.b.body}) {
        const MassProperties mass = world.mass_properties(body);
        for (std::size_t i = 0; i < angular.size() && mass.inertia > 0; ++i) {
            const float arm = cross(contact.points[i] - world.position(body), contact.normal);
            angular[i] += arm * arm / mass.inertia;
        }
    }
    return linear > 0 ? (linear / (linear + angular[0]) + linear / (linear + angular[1])) / 2 : 1;
}

void soften_impact(const Session& session, Contact& contact) {
    constexpr float frames_lost_in_rebound = 0.55F;
    // Matter's friction does not grow with the blow, so a ball keeps its speed along the wall that it bounces off.
    contact.friction *= matter_gravity * session.dt / ((1 + contact.restitution) * contact.approach_speed);
    // Its coarse steps also take a little from each rebound against gravity.
    const float lost_speed = frames_lost_in_rebound * std::abs(dot(session.gravity, contact.normal)) * session.dt;
    contact.restitution = std::max(contact.restitution - lost_speed / contact.approach_speed, 0.0F);
    if (contact.point_count == 2 && contact.restitution > 0) {
        const float share = flat_landing_share(session.world, contact);
        contact.restitution = std::max((1 + contact.restitution) * share - 1, 0.0F);
    }
}

float sliding_speed(const World& world, const Contact& contact) {
    const auto velocity = [&](BodyId body) {
        const Vec2 arm = contact.points[0] - world.position(body);
        return world.velocity(body) + world.angular_velocity(body) * perpendicular(arm);
    };
    return std::abs(
        cross(contact.normal, velocity(contact.b.body) - velocity(contact.a.body) - contact.surface_velocity));
}

// The impulse in one step of the pair's own weight, under Matter's default gravity.
float own_weight(const Session& session, const Contact& contact) {
    const float lightness = inverse_mass(session.world, contact);
    return lightness > 0 ? matter_gravity * session.dt / lightness : unlimited;
}

// The contact's impulses are those of the last step.
void adjust_grip(const Session& session, Contact& contact) {
    const World& world = session.world;
    const float speed = sliding_speed(world, contact);
    if (contact.friction < default_friction && speed < fastest_gripping_slide) {
        // In a slow slide Matter adds each frame's friction to the last, so even a slight one comes to hold on a slope.
        const float held = std::abs(contact.friction_impulse) / contact.normal_impulse;
        contact.friction = std::min(held + contact.friction * session.dt / frame, default_friction);
    }
    // Nor does its friction grow with what joints load onto a body, so a light chassis slides on under heavy wheels.
    const float share = speed > slowest_slide ? own_weight(session, contact) / contact.normal_impulse : 1;
    if (share < 1 && (carries_joints(world, contact.a.body) || carries_joints(world, contact.b.body))) {
        contact.friction *= share;
    }
}

}  // namespace

void listen_for_feel(Session& session) {
    const auto pre_solve = [&session](Contact& contact) {
        if (contact.approach_speed > matter_gravity * session.dt) {
            soften_impact(session, contact);
        } else if (contact.friction > 0 && contact.normal_impulse > 0) {
            adjust_grip(session, contact);
        }
        return true;
    };
    session.world.listen(scope::Layers{feel_category, all_categories}, {.pre_solve = pre_solve});
}

void mark_for_feel(const World& world, ShapeId shape, ShapeDef& def) {
    const bool slippery = def.friction > 0 && def.friction < default_friction;
    if (def.restitution > 0 || slippery || carries_joints(world, world.body(shape))) {
        def.filter.category |= feel_category;
    }
}

void mark_shapes_for_feel(World& world, BodyId body) {
    for (const ShapeId shape : world.shapes(body)) {
        if (ShapeDef def = world.def(shape); (def.filter.category & feel_category) == 0) {
            mark_for_feel(world, shape, def);
            if ((def.filter.category & feel_category) != 0) {
                world.set_def(shape, def);
            }
        }
    }
}

}  // namespace carom::js
