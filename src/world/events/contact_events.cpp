#include "world/events/contact_events.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/runtime/checks.hpp"

#include <iterator>

namespace carom::detail {
namespace {

std::uint64_t key_of(const Touch& touch) { return shapes_key(touch.a.shape.index, touch.b.shape.index); }

bool takes_part(const State& state, const Party& party) {
    return exists(state, party.shape) && state.nodes[party.body.index].enabled;
}

bool is_present(const State& state, const Touch& touch) {
    return !touch.visit.ended && takes_part(state, touch.a) && takes_part(state, touch.b);
}

Touch new_touch(const State& state, std::uint64_t key, Range pairs) {
    return {.a = party_of(state, static_cast<std::uint32_t>(key >> 32U)),
            .b = party_of(state, static_cast<std::uint32_t>(key)),
            .visit = {.pairs = pairs, .begun = false}};
}

// A sweep that ends on the very surface has begun a touch that has no overlap yet.
bool is_still_arriving(const State& state, std::uint32_t pair) {
    const float gap = least_gap(state.pairs.manifolds[pair]);
    return gap <= state.tolerances().slop && gap < state.last_dt * approach_speed(state, pair);
}

// What a listener wrote, unless it is not a usable number.
void accept_overrides(const Errors& errors, Contact& contact, const Contact& written) {
    Checks checks;
    checks.within("friction", written.friction, 0, greatest_coefficient * greatest_coefficient)
        .within("restitution", written.restitution, 0, greatest_coefficient * greatest_coefficient)
        .within("surface_velocity", length(written.surface_velocity), 0, 4 * max_coordinate);
    if (checks.pass(errors, "pre_solve")) {
        contact.friction = written.friction;
        contact.restitution = written.restitution;
        contact.surface_velocity = written.surface_velocity;
    }
}

bool is_reversed(const Contact& contact) { return contact.a.shape.index > contact.b.shape.index; }

void add_impulses(Contact& total, const Contact& more) {
    const Vec2 impulse = more.normal_impulse * more.normal + more.friction_impulse * perpendicular(more.normal);
    total.normal_impulse += dot(impulse, total.normal);
    total.friction_impulse += cross(total.normal, impulse);
}

bool is_anything_reporting_awake(const Pairs& pairs) {
    bool found = false;
    pairs.active.for_each_word(
        [&](std::uint32_t at) { found = found || (pairs.active.word(at) & pairs.reporting.word(at)) != 0; });
    return found;
}

}  // namespace

bool ContactEvents::has_work() const {
    return listeners_.any_before_solve() || matched_at_ != pairs_revision() ||
           (!state_.pairs.reporting.empty() && is_anything_reporting_awake(state_.pairs));
}

void ContactEvents::begin_and_separate() {
    match_touches();
    matched_at_ = pairs_revision();
    visited_ = true;
    for (Touch& touch : touches_.open) {
        if (touch.visit.ended) {
            separate(touch);
        }
    }
    for (Touch& touch : touches_.open) {
        if (!touch.visit.begun) {
            // One whose body a callback has disabled ends unheard, even if a later callback enables it again.
            const Contact contact = is_present(state_, touch) ? contact_of(touch) : Contact{};
            contact.point_count > 0 ? begin(touch, contact) : separate(touch);
        }
    }
    separate_departed();
    dispatcher_.announce_solve();
    separate_departed();
}

bool ContactEvents::pre_solve() {
    if (reporting_.empty() || !any_solve_callback()) {
        return false;
    }
    const auto will_push = [&](const KeyedPair& item) {
        return state_.pairs.active.contains(item.pair) && wants_link(state_.pairs.statuses[item.pair]);
    };
    bool found = false;
    for (Touch& touch : touches_.open) {
        const std::span<const KeyedPair> pairs = pairs_in(touch.visit.pairs);
        if (!touch.visit.asked && !touch.ignored && std::any_of(pairs.begin(), pairs.end(), will_push) &&
            is_present(state_, touch)) {
            pre_solve(touch, contact_of(touch));
            found = true;
        }
    }
    separate_departed();
    return found;
}

bool ContactEvents::may_ask_after_solve() const {
    return (listeners_.any_begin() || listeners_.any_pre_solve()) &&
           std::any_of(near_misses_.begin(), near_misses_.end(), [&](Range run) {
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
    for (Range& run : near_misses_) {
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
        if (is_present(state_, wanted)) {
            Touch& touch = find_or_add(wanted);
            begin(touch, contact);
            accepted = !touch.ignored && pre_solve(touch, contact) && accepted;
        }
    }
    separate_departed();
    return accepted;
}

bool ContactEvents::report_swept_contact(Contact& contact) {
    const bool reversed = is_reversed(contact);
    const Contact ordered = reversed ? swapped(contact) : contact;
    Touch& touch = find_or_add(new_touch(state_, shapes_key(contact.a.shape.index, contact.b.shape.index), {}));
    if (!touch.visit.begun) {
        begin(touch, ordered);
    }
    if (!contact.solid || touch.ignored || !is_present(state_, touch)) {
        return false;
    }
    if (!touch.visit.asked && any_solve_callback()) {
        pre_solve(touch, ordered);
    }
    if (touch.visit.answer != 0) {
        const MaterialOverride& answer = answers_[touch.visit.answer - 1];
        contact.friction = answer.friction;
        contact.restitution = answer.restitution;
        if (answer.surface_velocity) {
            contact.surface_velocity = reversed ? -*answer.surface_velocity : *answer.surface_velocity;
        }
    }
    if (touch.visit.asked && touch.visit.swept == 0) {
        swept_.push_back(ordered);
        touch.visit.swept = static_cast<std::uint32_t>(swept_.size());
    }
    visited_ = true;
    return !touch.visit.skipped && is_present(state_, touch);
}

void ContactEvents::add_swept_impulse(const Contact& contact) {
    const Touch& touch = find_or_add(new_touch(state_, shapes_key(contact.a.shape.index, contact.b.shape.index), {}));
    if (touch.visit.swept != 0) {
        add_impulses(swept_[touch.visit.swept - 1], is_reversed(contact) ? swapped(contact) : contact);
    }
}

void ContactEvents::post_solve() {
    if ((reporting_.empty() && swept_.empty()) || !listeners_.any_post_solve()) {
        return;
    }
    for (const Vector<Touch>* touches : {&touches_.open, &late_}) {
        for (const Touch& touch : *touches) {
            const Touch::Visit& visit = touch.visit;
            if (!visit.asked || visit.skipped || !is_present(state_, touch)) {
                continue;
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
        }
    }
}

void ContactEvents::finish_step() {
    separate_departed();
    Vector<Touch>& open = touches_.open;
    if (!late_.empty()) {
        spare_touches_.clear();
        std::merge(open.begin(), open.end(), late_.begin(), late_.end(), std::back_inserter(spare_touches_),
                   comes_before);
        open.swap(spare_touches_);
        late_.clear();
        matched_at_ = 0;
        visited_ = true;
    }
    if (std::exchange(visited_, false)) {
        std::erase_if(open, [](const Touch& touch) { return touch.visit.ended; });
        for (Touch& touch : open) {
            touch.visit = {};
        }
    }
    reporting_.clear();
    near_misses_.clear();
    answers_.clear();
    swept_.clear();
    touches_.departed_shapes.clear();
    touches_.departed_bodies.clear();
}

void ContactEvents::note_removal(ShapeId shape) {
    if (has_touches()) {
        touches_.departed_shapes[shape] = side_of(state_, shape);
    }
}

void ContactEvents::note_removal(BodyId body) {
    if (has_touches()) {
        const BodyInfo& info = state_.catalog->bodies[body.index];
        touches_.departed_bodies[body] = {.body = body, .tag = info.tag, .body_user_data = info.user_data};
    }
}

std::uint64_t ContactEvents::pairs_revision() const {
    return state_.pairs.reporting.revision() + state_.pairs.rechecks.count();
}

std::span<const KeyedPair> ContactEvents::pairs_in(Range run) const {
    return std::span(reporting_).subspan(run.begin, run.size());
}

Contact ContactEvents::contact_of(const Touch& touch) const {
    return describe(state_, touch.a.shape, touch.b.shape, pairs_in(touch.visit.pairs));
}

bool ContactEvents::is_solved(const KeyedPair& item) const {
    return state_.pairs.linked.contains(item.pair) && state_.pairs.active.contains(item.pair);
}

// Merges last step's touches with the pairs that report now. Both are in order of their shapes.
void ContactEvents::match_touches() {
    Vector<Touch>& old = touches_.open;
    reporting_.clear();
    state_.pairs.reporting.for_each([&](std::uint32_t pair) { reporting_.push_back({0, pair}); });
    sort_by_shapes(state_, reporting_, spare_pairs_);

    spare_touches_.clear();
    auto next = old.begin();
    const auto carry_over = [&](Range pairs) -> Touch& {
        spare_touches_.push_back(*next++);
        spare_touches_.back().visit = {.pairs = pairs, .ended = pairs.size() == 0};
        return spare_touches_.back();
    };
    for (Range run; run.end < reporting_.size();) {
        run = {run.end, run_end(reporting_, run.end)};
        const std::uint64_t key = reporting_[run.begin].key;
        while (next != old.end() && (key_of(*next) < key || (key_of(*next) == key && !is_present(state_, *next)))) {
            carry_over({});
        }
        const bool known = next != old.end() && key_of(*next) == key;
        const bool touching =
            std::any_of(reporting_.begin() + run.begin, reporting_.begin() + run.end, [&](const KeyedPair& item) {
                return is_touching(state_, item.pair, true) || (known && is_still_arriving(state_, item.pair));
            });
        if (known) {
            Touch& touch = carry_over(run);
            touch.visit.ended = !touching;
            set_ignored(run, touch.ignored && touching);
        } else {
            if (touching) {
                spare_touches_.push_back(new_touch(state_, key, run));
            }
            set_ignored(run, false);
        }
        if (!touching) {
            near_misses_.push_back(run);
        }
    }
    while (next != old.end()) {
        carry_over({});
    }
    old.swap(spare_touches_);
}

// Finds the touch, among those of this step's start or those that began since, or makes it.
Touch& ContactEvents::find_or_add(const Touch& wanted) {
    const auto place = [&](Vector<Touch>& touches) {
        auto at = std::lower_bound(touches.begin(), touches.end(), wanted, comes_before);
        while (at != touches.end() && !comes_before(wanted, *at) && at->visit.ended) {
            ++at;
        }
        return std::pair(at, at != touches.end() && !comes_before(wanted, *at));
    };
    if (const auto [at, found] = place(touches_.open); found) {
        return *at;
    }
    const auto [at, found] = place(late_);
    return found ? *at : *late_.insert(at, wanted);
}

void ContactEvents::set_ignored(Range run, bool ignored) {
    for (const KeyedPair& item : pairs_in(run)) {
        pairs_.set_ignored(item.pair, ignored);
    }
}

// Passes on to the touch's pairs what pre-solve made of it. Returns whether that was nothing.
bool ContactEvents::apply_answer(Touch& touch, const Contact& before, const Contact& after) {
    const bool dragged = after.surface_velocity != before.surface_velocity;
    const bool overridden = dragged || after.friction != before.friction || after.restitution != before.restitution;
    if (overridden) {
        answers_.push_back(
            {after.friction, after.restitution, dragged ? std::optional(after.surface_velocity) : std::nullopt});
        touch.visit.answer = static_cast<std::uint32_t>(answers_.size());
    }
    for (const KeyedPair& item : pairs_in(touch.visit.pairs)) {
        if (touch.visit.skipped) {
            pairs_.skip(item.pair);
        } else if (overridden) {
            const bool reversed = state_.pairs.ends[item.pair].body_a != touch.a.body.index;
            const Vec2 velocity = reversed ? -after.surface_velocity : after.surface_velocity;
            pairs_.override_material(
                item.pair, {after.friction, after.restitution, dragged ? std::optional(velocity) : std::nullopt});
        }
    }
    return !touch.visit.skipped && !overridden;
}

// Once a listener removes a shape, the touch ends, and later listeners hear neither its begin nor its separate.
void ContactEvents::begin(Touch& touch, const Contact& contact) {
    touch.visit.begun = true;
    touch.solid = contact.solid;
    dispatcher_.record({.type = EventType::begin, .contact = contact});
    std::uint64_t last_serial = 0;
    dispatcher_.tell_listeners(touch, &ContactListener::begin, [&](const Listener& listener, bool swap) {
        if (is_present(state_, touch) && has_owners(listener, state_)) {
            last_serial = listener.serial;
            touch.ignored = !listener.contact.begin(swap ? swapped(contact) : contact) || touch.ignored;
        }
    });
    set_ignored(touch.visit.pairs, touch.ignored);
    if (!is_present(state_, touch)) {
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
    Contact contact = before;
    dispatcher_.tell_listeners(touch, &ContactListener::pre_solve, [&](const Listener& listener, bool swap) {
        if (has_owners(listener, state_) && is_present(state_, touch)) {
            Contact written = swap ? swapped(contact) : contact;
            touch.visit.skipped = !listener.contact.pre_solve(written) || touch.visit.skipped;
            accept_overrides(errors_, contact, swap ? swapped(written) : written);
        }
    });
    return apply_answer(touch, before, contact);
}

void ContactEvents::post_solve(const Touch& touch, const Contact& contact) {
    dispatcher_.tell_listeners(touch, &ContactListener::post_solve, [&](const Listener& listener, bool swap) {
        if (has_owners(listener, state_) && is_present(state_, touch)) {
            listener.contact.post_solve(swap ? swapped(contact) : contact);
        }
    });
}

// Only listeners up to `last_serial` hear it.
void ContactEvents::separate(Touch& touch, std::uint64_t last_serial) {
    touch.visit.ended = visited_ = true;
    if (!touch.visit.begun) {
        return;
    }
    const Contact contact{
        .a = side_of(state_, touch.a.shape), .b = side_of(state_, touch.b.shape), .solid = touch.solid};
    dispatcher_.record({.type = EventType::separate, .contact = contact});
    dispatcher_.tell_listeners(touch, &ContactListener::separate, [&](const Listener& listener, bool swap) {
        if (listener.serial <= last_serial) {
            listener.contact.separate(swap ? swapped(contact) : contact);
        }
    });
}

// Separates are drained from a loop, never by recursion, however many removals they cause in turn.
void ContactEvents::separate_departed() {
    while (departures_seen_ != state_.space.departures.count()) {
        departures_seen_ = state_.space.departures.count();
        for (Vector<Touch>* touches : {&touches_.open, &late_}) {
            for (Touch& touch : *touches) {
                if (!touch.visit.ended && !is_present(state_, touch)) {
                    separate(touch);
                }
            }
        }
    }
}

}  // namespace carom::detail
