// Matches the touches with the pairs that report. It looks only at those that are awake or were disturbed, which are
// the step's *live* touches, and lays the others to rest, so that sleepers cost nothing.
#pragma once

#include "world/contacts/pairs.hpp"
#include "world/events/late_touches.hpp"

namespace carom::detail {

// Of the shapes with that shapes_key. It has not begun.
[[nodiscard]] Touch new_touch(const State& state, std::uint64_t key, Range pairs);

class Matching {
  public:
    Matching(const State& state, Touches& touches, ContactPairs& pairs)
        : state_(state), live_(touches.live), resting_(touches.resting), pairs_(pairs) {}

    [[nodiscard]] bool has_work() const;
    // Marks the touches that have ended, and adds those that are to begin.
    void match();
    // Takes in the touches of what has woken since, as they are.
    void follow_wakes();
    // The touch, among those of this step's start or those that began since, or a new one.
    Touch& find_or_add(const Touch& wanted);
    // Drops what has ended, and leaves the rest ready for the next step.
    void finish_step();

    // It has not ended, and both its shapes exist and are enabled.
    [[nodiscard]] bool is_present(const Touch& touch) const {
        return !touch.visit.ended && (matched_departures_ == state_.space.departures.count() || takes_part(touch));
    }
    [[nodiscard]] std::span<const KeyedPair> pairs_in(Range run) const {
        return std::span(reporting_).subspan(run.begin, run.size());
    }
    [[nodiscard]] bool has_pairs() const { return !reporting_.empty(); }
    [[nodiscard]] bool has_touches() const { return !live_.empty() || !resting_.empty() || !late_.empty(); }

    // In order of their shapes. A callback that is run from `visit` cannot add any.
    template <class Visit>
    void for_each_live(Visit visit) {
        std::for_each(live_.begin(), live_.end(), visit);
    }
    [[nodiscard]] std::span<Touch> late_in_order() { return late_.sorted(); }
    // Those that have not ended, though a shape has gone or was disabled: the live ones in order, and then the late.
    void list_departed(Vector<Touch*>& out);
    // Runs of reporting pairs that have points and no touch, in order. The caller may empty one.
    [[nodiscard]] std::span<Range> near_misses() { return near_misses_; }

    void set_ignored(Range run, bool ignored);

  private:
    using Place = Vector<Touch>::iterator;

    [[nodiscard]] bool takes_part(const Touch& touch) const;
    void list_disturbed();
    void collect_disturbed();
    void collect(std::uint32_t pair);
    void append_collected();
    void match_run(Place& next, std::uint64_t key, Range run);
    void lay_to_rest(Touch& touch);
    void add_joining();

    const State& state_;
    Vector<Touch>& live_;
    RestingTouches& resting_;
    ContactPairs& pairs_;

    std::uint64_t matched_departures_ = 0;
    std::uint64_t followed_wakes_ = 0;

    // Of the step under way.
    IndexSet taken_pairs_;         // Those in reporting_.
    Vector<KeyedPair> reporting_;  // In runs, one for each two shapes.
    Vector<Range> near_misses_;
    LateTouches late_;
    std::size_t disturbed_seen_ = 0;
    bool has_rested_ = false;

    Vector<std::uint64_t> keys_;
    IndexSet bodies_;
    Vector<KeyedPair> collected_;
    Vector<KeyedPair> spare_;
    Vector<Touch> joining_;  // They are about to be live, and are in order.
};

}  // namespace carom::detail
