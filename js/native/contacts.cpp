// Contacts: the records behind Matter's pairs.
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

}  // namespace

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
