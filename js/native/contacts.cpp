// Contacts: the records behind Matter's pairs, and the two ways in which its impacts differ from Coulomb's and
// Newton's.
#include "session.hpp"

#include <algorithm>
#include <array>

// Runs the program's collisionStart handlers. It never throws.
extern "C" __attribute__((import_module("carom"), import_name("announce"))) void carom_announce();

namespace carom::js {

namespace {

enum class Phase { begin, active, separate };

constexpr std::size_t record_size = 13;

void record(std::vector<float>& out, Phase phase, const Contact& contact, float depth) {
    const std::array<float, record_size> fields{static_cast<float>(phase),
                                                static_cast<float>(contact.a.shape.index),
                                                static_cast<float>(contact.b.shape.index),
                                                contact.normal.x,
                                                contact.normal.y,
                                                std::max(depth, 0.0F),
                                                contact.normal_impulse,
                                                contact.friction_impulse,
                                                static_cast<float>(contact.point_count),
                                                contact.points[0].x,
                                                contact.points[0].y,
                                                contact.points[1].x,
                                                contact.points[1].y};
    out.insert(out.end(), fields.begin(), fields.end());
}

std::pair<std::uint32_t, std::uint32_t> pair_key(std::uint32_t a, std::uint32_t b) {
    return {std::min(a, b), std::max(a, b)};
}

// Every begin of a step comes before its first pre-solve, which is therefore where Matter's one batch is due.
bool pre_solve(Session& session, Contact& contact) {
    if (std::exchange(session.begins_waiting, false)) {
        carom_announce();
    }
    const auto found = session.overrides.find(pair_key(contact.a.shape.index, contact.b.shape.index));
    if (found == session.overrides.end()) {
        return true;
    }
    const PairOverride& change = found->second;
    contact.friction = change.friction < 0 ? contact.friction : change.friction;
    contact.restitution = change.restitution < 0 ? contact.restitution : change.restitution;
    return change.solid;
}

// Matter shares the rebound between the two corners of a flat landing as though each had to turn the bodies too,
// so such a landing keeps only this part of it.
float flat_landing_share(const World& world, const Contact& contact) {
    float linear = 0;
    std::array<float, 2> angular{};
    for (const BodyId body : {contact.a.body, contact.b.body}) {
        const MassProperties mass = world.mass_properties(body);
        linear += mass.mass > 0 ? 1 / mass.mass : 0;
        for (std::size_t i = 0; i < angular.size() && mass.inertia > 0; ++i) {
            const float arm = cross(contact.points[i] - world.position(body), contact.normal);
            angular[i] += arm * arm / mass.inertia;
        }
    }
    return linear > 0 ? (linear / (linear + angular[0]) + linear / (linear + angular[1])) / 2 : 1;
}

bool soften_impact(const Session& session, Contact& contact) {
    constexpr float matter_gravity = 1000;
    constexpr float frames_lost_in_rebound = 0.55F;
    const float resting_speed = matter_gravity * session.dt;
    if (contact.approach_speed <= resting_speed) {
        return true;
    }
    // Matter's friction does not grow with the blow, so a ball keeps its speed along the wall that it bounces off.
    contact.friction *= resting_speed / ((1 + contact.restitution) * contact.approach_speed);
    // Its coarse steps also take a little from each rebound against gravity.
    const float lost_speed = frames_lost_in_rebound * std::abs(dot(session.gravity, contact.normal)) * session.dt;
    contact.restitution = std::max(contact.restitution - lost_speed / contact.approach_speed, 0.0F);
    if (contact.point_count == 2) {
        const float share = flat_landing_share(session.world, contact);
        contact.restitution = std::max((1 + contact.restitution) * share - 1, 0.0F);
    }
    return true;
}

}  // namespace

void listen_for_bounces(Session& session) {
    session.bounce_listener =
        session.world.listen(scope::Layers{bouncy_category, all_categories},
                             {.pre_solve = [&session](Contact& contact) { return soften_impact(session, contact); }});
}

CAROM_EXPORT(trackPairs) void track_pairs(Session* session, bool track) {
    if (session->world.exists(session->pair_listener)) {
        session->world.destroy(session->pair_listener);
    }
    session->contacts.clear();
    if (!track) {
        return;
    }
    const auto begin = [session](const Contact& contact) {
        // The depth that the impact would reach if nothing stopped it, which is what Matter reports.
        record(session->contacts, Phase::begin, contact,
               std::max(contact.approach_speed, 0.0F) * session->dt - contact.gap);
        // A pair that has been pushed already was not foreseen, and can wait for the next batch.
        session->begins_waiting = session->begins_waiting || contact.normal_impulse == 0;
        return true;
    };
    // JavaScript ends the pairs of a shape when it removes it, and may have given out its index again since.
    const auto separate = [session](const Contact& contact) {
        if (session->world.exists(contact.a.shape) && session->world.exists(contact.b.shape)) {
            record(session->contacts, Phase::separate, contact, 0);
        }
    };
    session->pair_listener = session->world.listen(
        scope::AllContacts{}, {.begin = begin,
                               .pre_solve = [session](Contact& contact) { return pre_solve(*session, contact); },
                               .separate = separate});
}

// Hands over the begins and separates so far, followed if asked by all that touches now. Returns how many records.
CAROM_EXPORT(takeContacts) std::size_t take_contacts(Session* session, bool with_active) {
    static std::vector<float> taken;
    taken.clear();
    taken.swap(session->contacts);
    session->begins_waiting = false;
    if (with_active) {
        for (const Contact& contact : session->world.contacts()) {
            record(taken, Phase::active, contact, -contact.gap);
        }
    }
    exchange().records = taken.data();
    return taken.size() / record_size;
}

CAROM_EXPORT(clearOverrides) void clear_overrides(Session* session) { session->overrides.clear(); }

CAROM_EXPORT(overridePair)
void override_pair(Session* session, std::uint32_t shape_a, std::uint32_t shape_b, bool solid, float friction,
                   float restitution) {
    session->overrides[pair_key(shape_a, shape_b)] = {solid, friction, restitution};
}

}  // namespace carom::js
