#include "world/events/matching.hpp"

#include "base/growth.hpp"
#include "world/contacts/contact_view.hpp"

namespace carom::detail {
namespace {

// A sweep that ends on the very surface has begun a touch that has no overlap yet.
bool is_still_arriving(const State& state, std::uint32_t pair) {
    const float gap = least_gap(state.pairs.manifolds[pair]);
    return gap <= state.tolerances().slop && gap < state.last_dt * approach_speed(state, pair);
}

bool is_anything_reporting_awake(const Pairs& pairs) {
    bool found = false;
    pairs.active.for_each_word(
        [&](std::uint32_t at) { found = found || (pairs.active.word(at) & pairs.reporting.word(at)) != 0; });
    return found;
}

// Both are in order. It moves only the touches after the first that is added, and those once.
void merge_touches(Vector<Touch>& touches, std::span<const Touch> added) {
    extend(added.size(), touches);
    auto written = touches.end();
    auto unread = written - static_cast<std::ptrdiff_t>(added.size());
    for (auto touch = added.rbegin(); touch != added.rend(); ++touch) {
        const auto later = std::upper_bound(touches.begin(), unread, *touch, comes_before);
        written = std::move_backward(later, unread, written);
        unread = later;
        *--written = *touch;
    }
}

}  // namespace

Touch new_touch(const State& state, std::uint64_t key, Range pairs) {
    return {.a = party_of(state, static_cast<std::uint32_t>(key >> 32U)),
            .b = party_of(state, static_cast<std::uint32_t>(key)),
            .visit = {.pairs = pairs, .is_new = true}};
}

bool Matching::takes_part(const Touch& touch) const {
    const auto is_there = [&](const Party& party) {
        return exists(state_, party.shape) && state_.nodes[party.body.index].enabled;
    };
    return is_there(touch.a) && is_there(touch.b);
}

bool Matching::has_work() const {
    return !live_.empty() || !state_.pairs.disturbed.empty() ||
           (!state_.pairs.reporting.empty() && is_anything_reporting_awake(state_.pairs));
}

void Matching::match() {
    const Pairs& pairs = state_.pairs;
    collect_disturbed();
    pairs.active.for_each_shared(pairs.reporting, [&](std::uint32_t pair) { collect(pair); });
    append_collected();

    auto next = live_.begin();
    auto key = keys_.begin();
    for (Range run; run.end < reporting_.size();) {
        run = {run.end, run_end(reporting_, run.end)};
        const std::uint64_t run_key = reporting_[run.begin].key;
        for (; key != keys_.end() && *key <= run_key; ++key) {
            if (*key != run_key) {
                match_run(next, *key, {});
            }
        }
        match_run(next, run_key, run);
    }
    for (; key != keys_.end(); ++key) {
        match_run(next, *key, {});
    }
    std::for_each(next, live_.end(), [&](Touch& touch) { lay_to_rest(touch); });
    if (std::exchange(has_rested_, false)) {
        std::erase_if(live_, [](const Touch& touch) { return touch.visit.rests; });
    }
    add_joining();

    pairs_.clear_disturbed();
    matched_departures_ = state_.space.departures.count();
    followed_wakes_ = state_.awake_bodies.revision();
}

// Those that have yet to be seen, in order and each once.
void Matching::list_disturbed() {
    const Vector<std::uint64_t>& disturbed = state_.pairs.disturbed;
    keys_.assign(disturbed.begin() + static_cast<std::ptrdiff_t>(disturbed_seen_), disturbed.end());
    std::sort(keys_.begin(), keys_.end());
    keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
}

// The pairs of two sleeping shapes are found from the body that has fewer.
void Matching::collect_disturbed() {
    list_disturbed();
    for (const std::uint64_t key : keys_) {
        const std::uint32_t a = state_.catalog->shapes[static_cast<std::uint32_t>(key >> 32U)].body;
        const std::uint32_t b = state_.catalog->shapes[static_cast<std::uint32_t>(key)].body;
        if (a != 0 && b != 0 && !state_.is_awake(a) && !state_.is_awake(b)) {
            bodies_.insert(state_.nodes[a].pair_count < state_.nodes[b].pair_count ? a : b);
        }
    }
    bodies_.for_each([&](std::uint32_t body) {
        for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
            if (state_.pairs.reporting.contains(pair)) {
                collect(pair);
            }
        });
    });
    bodies_.clear();
}

void Matching::collect(std::uint32_t pair) {
    if (!taken_pairs_.contains(pair)) {
        taken_pairs_.insert(pair);
        collected_.push_back({0, pair});
    }
}

void Matching::append_collected() {
    sort_by_shapes(state_, collected_, spare_);
    append(reporting_, collected_.begin(), collected_.end());
    collected_.clear();
}

void Matching::lay_to_rest(Touch& touch) {
    resting_.insert(touch);
    touch.visit.rests = has_rested_ = true;
}

void Matching::add_joining() {
    merge_touches(live_, joining_);
    joining_.clear();
}

// Settles the touches that have this key, and moves `next` past them. The run may be empty.
void Matching::match_run(Place& next, std::uint64_t key, Range run) {
    for (; next != live_.end() && shapes_key(*next) < key; ++next) {
        lay_to_rest(*next);
    }
    Touch* known = nullptr;
    const auto consider = [&](Touch& touch) {
        if (run.size() != 0 && known == nullptr && is_present(touch)) {
            known = &touch;
        }
        touch.visit.ended = true;
    };
    const Place first = next;
    for (; next != live_.end() && shapes_key(*next) == key; ++next) {
        consider(*next);
    }
    if (next == first && resting_.move_out(key, joining_)) {
        consider(joining_.back());
    }
    const std::span<const KeyedPair> pairs = pairs_in(run);
    const bool touching = std::any_of(pairs.begin(), pairs.end(), [&](const KeyedPair& item) {
        return is_touching(state_, item.pair, true) || (known != nullptr && is_still_arriving(state_, item.pair));
    });
    if (known != nullptr) {
        known->visit.pairs = run;
        known->visit.ended = !touching;
    } else if (touching) {
        joining_.push_back(new_touch(state_, key, run));
    }
    set_ignored(run, known != nullptr && known->ignored && touching);
    if (!touching && !pairs.empty()) {
        near_misses_.push_back(run);
    }
}

void Matching::follow_wakes() {
    const Pairs& pairs = state_.pairs;
    const std::uint64_t wakes = state_.awake_bodies.revision();
    if (std::exchange(followed_wakes_, wakes) == wakes || pairs.reporting.empty()) {
        return;
    }
    pairs.active.for_each_word([&](std::uint32_t at) {
        for_each_bit(pairs.active.word(at) & pairs.reporting.word(at) & ~taken_pairs_.word(at),
                     [&](std::uint32_t low) { collect(64 * at + low); });
    });
    if (collected_.empty()) {
        return;
    }
    Range run{0, static_cast<std::uint32_t>(reporting_.size())};
    append_collected();
    while (run.end < reporting_.size()) {
        run = {run.end, run_end(reporting_, run.end)};
        const std::uint64_t key = reporting_[run.begin].key;
        Touch* touch = find_touch<Touch>(live_, key);
        if (touch == nullptr && resting_.move_out(key, joining_)) {
            touch = &joining_.back();
        }
        if (touch != nullptr && is_present(*touch)) {
            touch->visit.pairs = run;
        } else {
            near_misses_.push_back(run);
        }
    }
    add_joining();
    std::sort(near_misses_.begin(), near_misses_.end(),
              [&](Range a, Range b) { return reporting_[a.begin].key < reporting_[b.begin].key; });
}

Touch& Matching::find_or_add(const Touch& wanted) {
    if (resting_.move_out(shapes_key(wanted), joining_)) {
        add_joining();
    }
    for (auto at = std::lower_bound(live_.begin(), live_.end(), wanted, comes_before);
         at != live_.end() && !comes_before(wanted, *at); ++at) {
        if (!at->visit.ended) {
            return *at;
        }
    }
    return late_.find_or_add(wanted);
}

void Matching::list_departed(Vector<Touch*>& out) {
    if (!resting_.empty()) {
        list_disturbed();
        for (const std::uint64_t key : keys_) {
            resting_.move_out(key, joining_);
        }
        add_joining();
    }
    disturbed_seen_ = state_.pairs.disturbed.size();

    const auto consider = [&](Touch& touch) {
        if (!touch.visit.ended && !is_present(touch)) {
            out.push_back(&touch);
        }
    };
    out.clear();
    for_each_live(consider);
    const auto live = static_cast<std::ptrdiff_t>(out.size());
    std::for_each(late_.all().begin(), late_.all().end(), consider);
    std::sort(out.begin() + live, out.end(), [](const Touch* a, const Touch* b) { return comes_before(*a, *b); });
}

void Matching::set_ignored(Range run, bool ignored) {
    for (const KeyedPair& item : pairs_in(run)) {
        pairs_.set_ignored(item.pair, ignored);
    }
}

void Matching::finish_step() {
    // The touches between two that have ended move down together.
    auto written = live_.begin();
    auto unread = live_.begin();
    for (auto touch = live_.begin(); touch != live_.end(); ++touch) {
        if (touch->visit.ended) {
            written = written == unread ? touch : std::move(unread, touch, written);
            unread = touch + 1;
        }
        touch->visit = {};
    }
    live_.erase(written, unread);

    // A touch that began late may have no pair to show for it.
    const std::span<Touch> late = late_.sorted();
    for (Touch& touch : late) {
        touch.visit = {};
        pairs_.disturb(shapes_key(touch));
    }
    merge_touches(live_, late);

    late_.clear();
    taken_pairs_.clear();
    reporting_.clear();
    near_misses_.clear();
    disturbed_seen_ = 0;
}

}  // namespace carom::detail
