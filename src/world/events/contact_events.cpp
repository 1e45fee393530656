#include "world/events/contact_events.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"
#include "world/runtime/checks.hpp"

namespace carom::detail {
namespace {

using Surface = ContactEvents::Surface;

Surface surface_of(const Contact& contact) { return {contact.friction, contact.restitution, contact.surface_velocity}; }

// What a listener wrote, unless it is not a usable number.
void accept_overrides(const Errors& errors, Surface& surface, const Surface& written) {
    if (written == surface) {
        return;
    }
    Checks checks;
    checks.within("friction", written.friction, 0, greatest_coefficient * greatest_coefficient)
        .within("restitution", written.restitution, 0, greatest_coefficient * greatest_coefficient)
        .within("surface_velocity", length(written.velocity), 0, 4 * max_coordinate);
    if (checks.pass(errors, "pre_solve")) {
        surface = written;
    }
}

bool is_reversed(const Contact& contact) { return contact.a.shape.index > contact.b.shape.index; }

void add_impulses(Contact& total, const Contact& more) {
    const Vec2 impulse = more.normal_impulse * more.normal + more.friction_impulse * perpendicular(more.normal);
    total.normal_impulse += dot(impulse, total.normal);
    total.friction_impulse += cross(total.normal, impulse);
}

}  // namespace

bool ContactEvents::has_work() const { return listeners_.any_before_solve() || matching_.has_work(); }

void ContactEvents::begin_and_separate() {
    matching_.match();
    departures_seen_ = state_.space.departures.count();
    matching_.for_each_live([&](Touch& touch) {
        if (touch.visit.ended) {
            separate(touch);
        }
    });
    matching_.for_each_live([&](Touch& touch) {
        if (touch.visit.is_new) {
            // One whose body a callback has disabled ends unheard, even if a later callback enables it again.
            const Contact contact = is_present(touch) ? contact_of(touch) : Contact{};
            contact.point_count > 0 ? begin(touch, contact) : separate(touch);
        }
    });
    separate_departed();
    dispatcher_.announce_solve();
    separate_departed();
}

bool ContactEvents::pre_solve() {
    if (!any_solve_callback()) {
        return false;
    }
    matching_.follow_wakes();
    const auto is_due = [&](const Touch& touch) {
        const auto will_push = [&](const KeyedPair& item) {
            return state_.pairs.active.contains(item.pair) && wants_link(state_.pairs.statuses[item.pair]);
        };
        if (touch.visit.asked || touch.ignored) {
            return false;
        }
        const std::span<const KeyedPair> pairs = pairs_in(touch.visit.pairs);
        return std::any_of(pairs.begin(), pairs.end(), will_push) && is_present(touch);
    };
    chosen_.clear();
    matching_.for_each_live([&](Touch& touch) {
        if (is_due(touch)) {
            chosen_.push_back(&touch);
        }
    });
    const bool found = !chosen_.empty();
    const bool is_heard = listeners_.any_pre_solve();
    for (Touch* touch : chosen_) {
        if (!is_heard) {
            // Of the whole contact, post-solve needs only this.
            touch->visit.asked = true;
            touch->visit.approach_speed = approach_speed(state_, leading_pair(state_, pairs_in(touch->visit.pairs)));
        } else if (is_due(*touch)) {
            pre_solve(*touch, contact_of(*touch));
        }
    }
    separate_departed();
    return found;
}

bool ContactEvents::may_ask_after_solve() {
    matching_.follow_wakes();
    const std::span<const Range> near_misses = matching_.near_misses();
    return (listeners_.any_begin() || listeners_.any_pre_solve()) &&
           std::any_of(near_misses.begin(), near_misses.end(), [&](Range run) {
               const std::span<const KeyedPair> pairs = pairs_in(run);
               return std::any_of(pairs.begin(), pairs.end(), [&](const KeyedPair& item) { return is_solved(item); });
           });
}

bool ContactEvents::find_unforeseen() {
    const auto was_pushed = [&](const KeyedPair& item) {
        const float impulse = state_.pairs.manifolds[item.pair].impulses.normal;
        return is_solved(item) && impulse > 0 && std::isfinite(impulse);
    };
    unforeseen_.clear();
    for (Range& run : matching_.near_misses()) {
        if (const std::span<const KeyedPair> pairs = pairs_in(run);
            std::any_of(pairs.begin(), pairs.end(), was_pushed)) {
            const Touch touch = new_touch(state_, pairs.front().key, std::exchange(run, {}));
            unforeseen_.push_back({touch, contact_of(touch)});
        }
    }
    return !unforeseen_.empty();
}

bool ContactEvents::begin_unforeseen() {
    bool accepted = true;
    for (const auto& [wanted, contact] : unforeseen_) {
        if (is_present(wanted)) {
            Touch& touch = matching_.find_or_add(wanted);
            begin(touch, contact);
            accepted = !touch.ignored && pre_solve(touch, contact) && accepted;
        }
    }
    separate_departed();
    return accepted;
}

bool ContactEvents::report_swept_contact(Contact& contact, std::uint32_t part_a, std::uint32_t part_b) {
    matching_.follow_wakes();
    const bool reversed = is_reversed(contact);
    const auto ordered = [&] { return reversed ? swapped(contact) : contact; };
    Touch& touch =
        matching_.find_or_add(new_touch(state_, shapes_key(contact.a.shape.index, contact.b.shape.index), {}));
    if (touch.visit.is_new) {
        begin(touch, ordered());
    }
    if (!contact.solid || touch.ignored || !is_present(touch)) {
        return false;
    }
    if (!touch.visit.asked && any_solve_callback()) {
        read_materials(state_, part_a, part_b, contact);
        pre_solve(touch, ordered());
    }
    // A listener may have changed the shapes' own.
    read_materials(state_, part_a, part_b, contact);
    if (touch.visit.answer != 0) {
        const MaterialOverride& answer = answers_[touch.visit.answer - 1];
        contact.friction = answer.friction;
        contact.restitution = answer.restitution;
        if (answer.surface_velocity) {
            contact.surface_velocity = reversed ? -*answer.surface_velocity : *answer.surface_velocity;
        }
    }
    if (touch.visit.asked && touch.visit.swept == 0) {
        swept_.push_back(ordered());
        touch.visit.swept = static_cast<std::uint32_t>(swept_.size());
    }
    return !touch.visit.skipped && is_present(touch);
}

void ContactEvents::add_swept_impulse(const Contact& contact) {
    const Touch& touch =
        matching_.find_or_add(new_touch(state_, shapes_key(contact.a.shape.index, contact.b.shape.index), {}));
    if (touch.visit.swept != 0) {
        add_impulses(swept_[touch.visit.swept - 1], is_reversed(contact) ? swapped(contact) : contact);
    }
}

void ContactEvents::post_solve() {
    if ((!matching_.has_pairs() && swept_.empty()) || !listeners_.any_post_solve()) {
        return;
    }
    const auto tell = [&](const Touch& touch) {
        const Touch::Visit& visit = touch.visit;
        if (!visit.asked || visit.skipped || !is_present(touch)) {
            return;
        }
        if (visit.pairs.size() != 0) {
            Contact contact = contact_of(touch);
            contact.approach_speed = visit.approach_speed;
            if (visit.swept != 0) {
                add_impulses(contact, swept_[visit.swept - 1]);
            }
            post_solve(touch, contact);
        } else if (visit.swept != 0) {
            post_solve(touch, swept_[visit.swept - 1]);
        }
    };
    matching_.for_each_live(tell);
    for (const Touch& touch : matching_.late_in_order()) {
        tell(touch);
    }
}

void ContactEvents::finish_step() {
    separate_departed();
    matching_.finish_step();
    answers_.clear();
    swept_.clear();
    touches_.departed_shapes.clear();
    touches_.departed_bodies.clear();
}

void ContactEvents::note_removal(ShapeId shape) {
    if (matching_.has_touches()) {
        touches_.departed_shapes[shape] = side_of(state_, shape);
    }
}

void ContactEvents::note_removal(BodyId body) {
    if (matching_.has_touches()) {
        const BodyInfo& info = state_.catalog->bodies[body.index];
        touches_.departed_bodies[body] = {.body = body, .tag = info.tag, .body_user_data = info.user_data};
    }
}

Contact ContactEvents::contact_of(const Touch& touch) const {
    return describe(state_, touch.a.shape, touch.b.shape, pairs_in(touch.visit.pairs));
}

bool ContactEvents::is_solved(const KeyedPair& item) const {
    return state_.pairs.linked.contains(item.pair) && state_.pairs.active.contains(item.pair);
}

// Passes on to the touch's pairs what pre-solve made of it. Returns whether that was nothing.
bool ContactEvents::apply_answer(Touch& touch, const Surface& before, const Surface& after) {
    const bool dragged = after.velocity != before.velocity;
    const bool overridden = after != before;
    if (overridden) {
        answers_.push_back({after.friction, after.restitution, dragged ? std::optional(after.velocity) : std::nullopt});
        touch.visit.answer = static_cast<std::uint32_t>(answers_.size());
    }
    for (const KeyedPair& item : pairs_in(touch.visit.pairs)) {
        if (touch.visit.skipped) {
            pairs_.skip(item.pair);
        } else if (overridden) {
            const bool reversed = state_.pairs.ends[item.pair].body_a != touch.a.body.index;
            const Vec2 velocity = reversed ? -after.velocity : after.velocity;
            pairs_.override_material(
                item.pair, {after.friction, after.restitution, dragged ? std::optional(velocity) : std::nullopt});
        }
    }
    return !touch.visit.skipped && !overridden;
}

// Once a listener removes a shape, the touch ends, and later listeners hear neither its begin nor its separate.
void ContactEvents::begin(Touch& touch, const Contact& contact) {
    touch.visit.is_new = false;
    touch.solid = contact.solid;
    dispatcher_.record({.type = EventType::begin, .contact = contact});
    std::uint64_t last_serial = 0;
    dispatcher_.tell_listeners(touch, &ContactListener::begin, [&](const Listener& listener, bool swap) {
        if (is_present(touch) && has_owners(listener, state_)) {
            last_serial = listener.serial;
            const bool accepted = swap ? listener.contact.begin(swapped(contact)) : listener.contact.begin(contact);
            touch.ignored = touch.ignored || !accepted;
        }
    });
    matching_.set_ignored(touch.visit.pairs, touch.ignored);
    if (!is_present(touch)) {
        separate(touch, last_serial);
    }
}

// Returns whether the contact was accepted as it is.
bool ContactEvents::pre_solve(Touch& touch, const Contact& before) {
    touch.visit.asked = true;
    touch.visit.approach_speed = before.approach_speed;
    if (!listeners_.any_pre_solve()) {
        return true;
    }
    Surface surface = surface_of(before);
    dispatcher_.tell_listeners(touch, &ContactListener::pre_solve, [&](const Listener& listener, bool swap) {
        if (has_owners(listener, state_) && is_present(touch)) {
            Contact written = before;
            written.friction = surface.friction;
            written.restitution = surface.restitution;
            written.surface_velocity = surface.velocity;
            if (swap) {
                written = swapped(written);
            }
            touch.visit.skipped = !listener.contact.pre_solve(written) || touch.visit.skipped;
            if (swap) {
                written = swapped(written);
            }
            accept_overrides(errors_, surface, surface_of(written));
        }
    });
    return apply_answer(touch, surface_of(before), surface);
}

void ContactEvents::post_solve(const Touch& touch, const Contact& contact) {
    dispatcher_.tell_listeners(touch, &ContactListener::post_solve, [&](const Listener& listener, bool swap) {
        if (has_owners(listener, state_) && is_present(touch)) {
            swap ? listener.contact.post_solve(swapped(contact)) : listener.contact.post_solve(contact);
        }
    });
}

// Only listeners up to `last_serial` hear it.
void ContactEvents::separate(Touch& touch, std::uint64_t last_serial) {
    touch.visit.ended = true;
    if (touch.visit.is_new) {
        return;
    }
    const Contact contact{
        .a = side_of(state_, touch.a.shape), .b = side_of(state_, touch.b.shape), .solid = touch.solid};
    dispatcher_.record({.type = EventType::separate, .contact = contact});
    dispatcher_.tell_listeners(touch, &ContactListener::separate, [&](const Listener& listener, bool swap) {
        if (listener.serial <= last_serial) {
            swap ? listener.contact.separate(swapped(contact)) : listener.contact.separate(contact);
        }
    });
}

// Separates are drained from a loop, never by recursion, however many removals they cause in turn.
void ContactEvents::separate_departed() {
    while (departures_seen_ != state_.space.departures.count()) {
        departures_seen_ = state_.space.departures.count();
        matching_.list_departed(chosen_);
        for (Touch* touch : chosen_) {
            if (!is_present(*touch)) {
                separate(*touch);
            }
        }
    }
}

}  // namespace carom::detail
