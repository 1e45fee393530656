#include "world/events/touches.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/pairs.hpp"
#include "world/runtime/checks.hpp"

#include <iterator>
#include <tuple>

namespace carom::detail {
namespace {

std::uint64_t key_of(const Touch& touch) { return shapes_key(touch.a.shape.index, touch.b.shape.index); }

// An index can be reused within a step, so touches that share a key are told apart by their generations.
bool comes_before(const Touch& x, const Touch& y) {
    return std::tuple(key_of(x), x.a.shape.generation, x.b.shape.generation) <
           std::tuple(key_of(y), y.a.shape.generation, y.b.shape.generation);
}

bool takes_part(const Engine& engine, const Party& party) {
    return exists(engine.state, party.shape) && engine.state.nodes[party.body.index].enabled;
}

bool is_present(const Engine& engine, const Touch& touch) {
    return !touch.visit.ended && takes_part(engine, touch.a) && takes_part(engine, touch.b);
}

std::span<const Keyed> sightings_of(const Engine& engine, const Touch& touch) {
    return std::span(engine.lists.sightings).subspan(touch.visit.sightings.begin, touch.visit.sightings.size());
}

Contact contact_of(const Engine& engine, const Touch& touch) {
    return describe(engine, touch.a.shape, touch.b.shape, sightings_of(engine, touch));
}

Touch new_touch(const Engine& engine, std::uint64_t key, Range sightings) {
    return {.a = party_of(engine, static_cast<std::uint32_t>(key >> 32U)),
            .b = party_of(engine, static_cast<std::uint32_t>(key)),
            .visit = {.sightings = sightings, .begun = false}};
}

// Calls `tell(listener, swapped)` for each listener that hears the touch and has this callback.
template <class Callback, class Tell>
void tell_listeners(Engine& engine, const Touch& touch, Callback ContactListener::*callback, Tell tell) {
    if (engine.listeners->all.empty()) {
        return;
    }
    engine.listeners.find_hearers(touch.a, touch.b, engine.lists.hearers);
    for (const Hearer& hearer : engine.lists.hearers) {
        if (!hearer.listener->removed && hearer.listener->contact.*callback) {
            engine.guard([&] { tell(*hearer.listener, hearer.swapped); });
        }
    }
    engine.lists.hearers.clear();
}

// Sets or clears a rule on the touch's pairs, and puts them up for linking or unlinking.
void set_rule(Engine& engine, const Touch& touch, std::uint8_t rule, bool on) {
    for (const Keyed& sighting : sightings_of(engine, touch)) {
        PairStatus& status = engine.state.pairs.statuses[sighting.index];
        if (((status.rules & rule) != 0) != on && engine.state.pairs.pool.in_use(sighting.index)) {
            status.rules ^= rule;
            engine.lists.changed.push_back(sighting.index);
        }
    }
}

// Only listeners up to `last_serial` hear it.
void separate(Engine& engine, Touch& touch, std::uint64_t last_serial = UINT64_MAX) {
    touch.visit.ended = true;
    if (!touch.visit.begun) {
        return;
    }
    const Contact contact{
        .a = side_of(engine, touch.a.shape), .b = side_of(engine, touch.b.shape), .solid = touch.solid};
    engine.events.push_back({.type = EventType::separate, .contact = contact});
    tell_listeners(engine, touch, &ContactListener::separate, [&](const Listener& listener, bool swap) {
        if (listener.serial <= last_serial) {
            listener.contact.separate(swap ? swapped(contact) : contact);
        }
    });
}

// Once a listener removes a shape, the touch ends, and later listeners hear neither its begin nor its separate.
void begin(Engine& engine, Touch& touch, const Contact& contact) {
    touch.visit.begun = true;
    touch.solid = contact.solid;
    engine.events.push_back({.type = EventType::begin, .contact = contact});
    std::uint64_t last_serial = 0;
    tell_listeners(engine, touch, &ContactListener::begin, [&](const Listener& listener, bool swap) {
        if (is_present(engine, touch) && has_owners(listener, engine.state)) {
            last_serial = listener.serial;
            touch.ignored = !listener.contact.begin(swap ? swapped(contact) : contact) || touch.ignored;
        }
    });
    set_rule(engine, touch, pair_rule::ignored, touch.ignored);
    if (!is_present(engine, touch)) {
        separate(engine, touch, last_serial);
    }
}

// What a listener wrote, unless it is not a usable number.
void accept_overrides(Engine& engine, Contact& contact, const Contact& written) {
    Checks checks;
    checks.within("friction", written.friction, 0, greatest_coefficient * greatest_coefficient)
        .within("restitution", written.restitution, 0, greatest_coefficient * greatest_coefficient)
        .within("surface_velocity", length(written.surface_velocity), 0, 4 * max_coordinate);
    if (checks.pass(engine, "pre_solve")) {
        contact.friction = written.friction;
        contact.restitution = written.restitution;
        contact.surface_velocity = written.surface_velocity;
    }
}

void override_pairs(Engine& engine, const Touch& touch, const Contact& before, const Contact& after) {
    Pairs& pairs = engine.state.pairs;
    const bool dragged = after.surface_velocity != before.surface_velocity;
    if (!touch.visit.skipped && !dragged && after.friction == before.friction &&
        after.restitution == before.restitution) {
        return;
    }
    set_rule(engine, touch, pair_rule::skipped, touch.visit.skipped);
    for (const Keyed& sighting : sightings_of(engine, touch)) {
        Manifold& manifold = pairs.manifolds[sighting.index];
        manifold.grip.friction = after.friction;
        manifold.grip.restitution = after.restitution;
        if (dragged) {
            const bool reversed = pairs.ends[sighting.index].body_a != touch.a.body.index;
            const float speed = dot(after.surface_velocity, perpendicular(manifold.plane.normal));
            manifold.forces.surface_speed = reversed ? -speed : speed;
        }
        engine.lists.overridden.push_back(sighting.index);
    }
}

void pre_solve(Engine& engine, Touch& touch, const Contact& before) {
    touch.visit.asked = true;
    touch.visit.approach_speed = before.approach_speed;
    if (engine.listeners->pre_solving == 0) {
        return;
    }
    Contact contact = before;
    tell_listeners(engine, touch, &ContactListener::pre_solve, [&](const Listener& listener, bool swap) {
        if (has_owners(listener, engine.state) && is_present(engine, touch)) {
            Contact written = swap ? swapped(contact) : contact;
            touch.visit.skipped = !listener.contact.pre_solve(written) || touch.visit.skipped;
            accept_overrides(engine, contact, swap ? swapped(written) : written);
        }
    });
    override_pairs(engine, touch, before, contact);
}

void post_solve(Engine& engine, const Touch& touch, const Contact& contact) {
    tell_listeners(engine, touch, &ContactListener::post_solve, [&](const Listener& listener, bool swap) {
        if (has_owners(listener, engine.state) && is_present(engine, touch)) {
            listener.contact.post_solve(swap ? swapped(contact) : contact);
        }
    });
}

// A sweep that ends on the very surface has begun a touch that has no overlap yet.
bool is_still_arriving(const Engine& engine, std::uint32_t pair) {
    const float gap = least_gap(engine.state.pairs.manifolds[pair]);
    return gap <= engine.rates.tolerances.slop && gap < engine.rates.dt * approach_speed(engine, pair);
}

// Merges last step's touches with the pairs that report now. Both are in order of their shapes.
void match_touches(Engine& engine) {
    StepLists& lists = engine.lists;
    std::vector<Touch>& old = engine.state.touches;
    lists.sightings.clear();
    engine.state.pairs.reporting.for_each([&](std::uint32_t pair) { lists.sightings.push_back({0, pair}); });
    sort_by_shapes(engine, lists.sightings, lists.spare);

    lists.touches.clear();
    auto next = old.begin();
    const auto carry_over = [&](Range sightings) -> Touch& {
        lists.touches.push_back(*next++);
        lists.touches.back().visit = {.sightings = sightings, .ended = sightings.size() == 0};
        return lists.touches.back();
    };
    for (Range run; run.end < lists.sightings.size();) {
        run = {run.end, run_end(lists.sightings, run.end)};
        const std::uint64_t key = lists.sightings[run.begin].key;
        while (next != old.end() && (key_of(*next) < key || (key_of(*next) == key && !is_present(engine, *next)))) {
            carry_over({});
        }
        const bool known = next != old.end() && key_of(*next) == key;
        const bool touching =
            std::any_of(lists.sightings.begin() + run.begin, lists.sightings.begin() + run.end, [&](const Keyed& item) {
                return is_touching(engine, item.index, true) || (known && is_still_arriving(engine, item.index));
            });
        if (known) {
            Touch& touch = carry_over(run);
            touch.visit.ended = !touching;
            set_rule(engine, touch, pair_rule::ignored, touch.ignored && touching);
        } else {
            if (touching) {
                lists.touches.push_back(new_touch(engine, key, run));
            }
            set_rule(engine, {.visit = {.sightings = run}}, pair_rule::ignored, false);
        }
    }
    while (next != old.end()) {
        carry_over({});
    }
    old.swap(lists.touches);
}

// Separates are drained from a loop, never by recursion, however many removals they cause in turn.
void separate_departed(Engine& engine) {
    while (std::exchange(engine.shapes_departed, false)) {
        for (std::vector<Touch>* touches : {&engine.state.touches, &engine.lists.late_touches}) {
            for (Touch& touch : *touches) {
                if (!touch.visit.ended && !is_present(engine, touch)) {
                    separate(engine, touch);
                }
            }
        }
    }
}

// Returns whether it found any to ask.
bool pre_solve_awake_touches(Engine& engine) {
    const Pairs& pairs = engine.state.pairs;
    bool found = false;
    for (Touch& touch : engine.state.touches) {
        if (touch.visit.asked || touch.visit.ended || touch.ignored) {
            continue;
        }
        const std::span<const Keyed> sightings = sightings_of(engine, touch);
        const bool solved = std::any_of(sightings.begin(), sightings.end(), [&](const Keyed& item) {
            return pairs.active.contains(item.index) && wants_link(pairs.statuses[item.index]);
        });
        if (solved && is_present(engine, touch)) {
            pre_solve(engine, touch, contact_of(engine, touch));
            found = true;
        }
    }
    return found;
}

// Finds the touch, among those of this step's start or those that began since, or makes it.
Touch& find_or_add(Engine& engine, const Touch& wanted) {
    const auto place = [&](std::vector<Touch>& touches) {
        auto at = std::lower_bound(touches.begin(), touches.end(), wanted, comes_before);
        while (at != touches.end() && !comes_before(wanted, *at) && at->visit.ended) {
            ++at;
        }
        return std::pair(at, at != touches.end() && !comes_before(wanted, *at));
    };
    if (const auto [at, found] = place(engine.state.touches); found) {
        return *at;
    }
    const auto [at, found] = place(engine.lists.late_touches);
    return found ? *at : *engine.lists.late_touches.insert(at, wanted);
}

// A pair can take an impulse that nothing foretold, when a third body drives it together within the step.
void begin_unforeseen_touches(Engine& engine) {
    const std::span<const Keyed> sightings = engine.lists.sightings;
    const Pairs& pairs = engine.state.pairs;
    auto known = engine.state.touches.begin();
    for (Range run; run.end < sightings.size();) {
        run = {run.end, run_end(sightings, run.end)};
        const std::uint64_t key = sightings[run.begin].key;
        while (known != engine.state.touches.end() && (key_of(*known) < key || known->visit.ended)) {
            ++known;
        }
        const auto pushed = [&](const Keyed& item) {
            return pairs.linked.contains(item.index) && pairs.manifolds[item.index].impulses.normal > 0 &&
                   pairs.active.contains(item.index);
        };
        if ((known != engine.state.touches.end() && key_of(*known) == key) ||
            std::none_of(sightings.begin() + run.begin, sightings.begin() + run.end, pushed)) {
            continue;
        }
        Touch& touch = find_or_add(engine, new_touch(engine, key, run));
        if (!touch.visit.begun) {
            const Contact contact = contact_of(engine, touch);
            begin(engine, touch, contact);
            if (!touch.ignored) {
                pre_solve(engine, touch, contact);
            }
        }
    }
}

bool is_anything_reporting_awake(const Pairs& pairs) {
    bool found = false;
    pairs.active.for_each_word(
        [&](std::uint32_t at) { found = found || (pairs.active.word(at) & pairs.reporting.word(at)) != 0; });
    return found;
}

bool wants_solve_callbacks(const Engine& engine) {
    return engine.listeners->pre_solving + engine.listeners->post_solving != 0;
}

}  // namespace

void report_before_solve(Engine& engine) {
    const Pairs& pairs = engine.state.pairs;
    // Touches that all sleep cost nothing.
    const auto needs_matching = [&] {
        return !engine.touches_are_current || (!pairs.reporting.empty() && is_anything_reporting_awake(pairs));
    };
    engine.touches_were_matched = needs_matching();
    if (!engine.touches_were_matched) {
        commit_links(engine);
        engine.touches_were_matched = needs_matching();
        if (!engine.touches_were_matched) {
            return;
        }
    }

    match_touches(engine);
    engine.touches_are_current = true;
    for (Touch& touch : engine.state.touches) {
        if (touch.visit.ended) {
            separate(engine, touch);
        }
    }
    for (Touch& touch : engine.state.touches) {
        if (!touch.visit.begun) {
            // One whose body a callback has disabled ends unheard, even if a later callback enables it again.
            const Contact contact = is_present(engine, touch) ? contact_of(engine, touch) : Contact{};
            contact.point_count > 0 ? begin(engine, touch, contact) : separate(engine, touch);
        }
    }
    separate_departed(engine);

    // Linking wakes islands, whose touches then need their pre-solve too.
    if (wants_solve_callbacks(engine)) {
        pre_solve_awake_touches(engine);
    }
    do {
        separate_departed(engine);
        commit_links(engine);
    } while (wants_solve_callbacks(engine) && pre_solve_awake_touches(engine));
}

bool report_swept_contact(Engine& engine, Contact contact) {
    if (contact.a.shape.index > contact.b.shape.index) {
        contact = swapped(contact);
    }
    Touch& touch = find_or_add(engine, new_touch(engine, shapes_key(contact.a.shape.index, contact.b.shape.index), {}));
    if (!touch.visit.begun) {
        begin(engine, touch, contact);
    }
    if (!contact.solid || touch.ignored || !is_present(engine, touch)) {
        return false;
    }
    if (!touch.visit.asked && wants_solve_callbacks(engine)) {
        pre_solve(engine, touch, contact);
        engine.touches_were_matched = true;
        if (touch.visit.sightings.size() == 0 && !touch.visit.skipped) {
            post_solve(engine, touch, contact);
        }
    }
    return !touch.visit.skipped && is_present(engine, touch);
}

void report_after_solve(Engine& engine) {
    State& state = engine.state;
    StepLists& lists = engine.lists;
    if (engine.touches_were_matched) {
        begin_unforeseen_touches(engine);
    }
    for (std::vector<Touch>* touches : {&state.touches, &lists.late_touches}) {
        for (std::size_t i = 0;
             engine.listeners->post_solving != 0 && engine.touches_were_matched && i < touches->size(); ++i) {
            const Touch& touch = (*touches)[i];
            if (touch.visit.asked && !touch.visit.skipped && touch.visit.sightings.size() != 0 &&
                is_present(engine, touch)) {
                Contact contact = contact_of(engine, touch);
                contact.approach_speed = touch.visit.approach_speed;
                post_solve(engine, touch, contact);
            }
        }
    }
    const bool changed = engine.touches_were_matched || engine.shapes_departed || !lists.late_touches.empty();
    separate_departed(engine);

    for (const std::uint32_t pair : lists.overridden) {
        if (state.pairs.pool.in_use(pair)) {
            state.pairs.statuses[pair].rules &= static_cast<std::uint8_t>(~pair_rule::skipped);
            refresh_material(engine, pair);
        }
    }
    lists.overridden.clear();
    // A late veto only unlinks. The next step links whatever wants it again.
    std::erase_if(lists.changed, [&](std::uint32_t pair) { return wants_link(state.pairs.statuses[pair]); });
    commit_links(engine);

    if (!lists.late_touches.empty()) {
        lists.touches.clear();
        std::merge(state.touches.begin(), state.touches.end(), lists.late_touches.begin(), lists.late_touches.end(),
                   std::back_inserter(lists.touches), comes_before);
        state.touches.swap(lists.touches);
        lists.late_touches.clear();
        engine.touches_are_current = false;
    }
    if (changed) {
        std::erase_if(state.touches, [](const Touch& touch) { return touch.visit.ended; });
        for (Touch& touch : state.touches) {
            touch.visit = {};
        }
    }
    lists.sightings.clear();
    state.departed_shapes.clear();
    state.departed_bodies.clear();
}

}  // namespace carom::detail
