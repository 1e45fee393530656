// Hands events to the game: in the step's list, and through its listeners. A callback may change anything, so
// nothing that was read before one is trusted after it.
#pragma once

#include "base/memory.hpp"
#include "world/rules/listeners.hpp"
#include "world/runtime/errors.hpp"

#include <span>

namespace carom::detail {

class Dispatcher {
  public:
    Dispatcher(const Listeners& listeners, Errors& errors) : listeners_(listeners), errors_(errors) {}

    [[nodiscard]] std::span<const Event> events() const { return events_; }
    void clear_events() { events_.clear(); }
    void record(const Event& event) { events_.push_back(event); }

    // Calls `tell(listener, swapped)` for each listener that hears the touch and has this callback.
    template <class Callback, class Tell>
    void tell_listeners(const Touch& touch, Callback ContactListener::*callback, Tell tell) {
        if (!listeners_.empty()) {
            listeners_.match(touch.a, touch.b, matched_);
            tell_matched([&](const Listener& listener, bool swapped) {
                if (listener.contact.*callback) {
                    tell(listener, swapped);
                }
            });
        }
    }

    void announce(const JointBreak& broken) {
        record({.type = EventType::joint_break, .broken = broken});
        listeners_.match_breaks(matched_);
        tell_matched([&](const Listener& listener, bool /*swapped*/) { listener.on_break(broken); });
    }

    void announce_solve() {
        if (listeners_.any_before_solve()) {
            listeners_.match_before_solve(matched_);
            tell_matched([](const Listener& listener, bool /*swapped*/) { listener.contact.before_solve(); });
        }
    }

  private:
    template <class Tell>
    void tell_matched(Tell tell) {
        for (const MatchedListener& matched : matched_) {
            if (!matched.listener->removed) {
                errors_.guard([&] { tell(*matched.listener, matched.swapped); });
            }
        }
        matched_.clear();
    }

    const Listeners& listeners_;
    Errors& errors_;

    Vector<Event> events_;
    Vector<MatchedListener> matched_;  // They are held here, since a callback may add or remove listeners.
};

}  // namespace carom::detail
