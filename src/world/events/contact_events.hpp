// Follows two shapes from their begin to their separate. Callbacks run on the stepping thread, in order of the shapes.
#pragma once

#include "base/memory.hpp"
#include "world/events/dispatcher.hpp"
#include "world/events/matching.hpp"

namespace carom::detail {

class ContactEvents {
  public:
    // What pre-solve may change.
    struct Surface {
        float friction;
        float restitution;
        Vec2 velocity;

        friend bool operator==(const Surface&, const Surface&) = default;
    };

    ContactEvents(const State& state, Touches& touches, const Listeners& listeners, const Errors& errors,
                  Dispatcher& dispatcher, ContactPairs& pairs)
        : state_(state),
          touches_(touches),
          listeners_(listeners),
          errors_(errors),
          dispatcher_(dispatcher),
          pairs_(pairs),
          matching_(state, touches, pairs) {}

    // The step's phases, in order. Those that return nothing, or ask or begin anything, run callbacks.

    // False while all touches sleep undisturbed, which then cost nothing.
    [[nodiscard]] bool has_work() const;
    // Separates the touches that have ended, and begins the new ones.
    void begin_and_separate();
    // Asks of each awake, solid touch that has not been asked in this step. Returns whether there was one.
    bool pre_solve();
    // Whether the solve could push a pair that has had no begin, when a listener might have an answer to one.
    [[nodiscard]] bool may_ask_after_solve();
    // Lists the pairs that it did so push, as it left them. Returns whether there are any.
    bool find_unforeseen();
    // Gives them their begin and their pre-solve. Returns whether all were accepted as they are.
    bool begin_unforeseen();
    // A fast body has met a reporting shape on its way. Begins their touch if it is new, and for a solid contact asks
    // pre-solve, whose changes it makes. Returns whether the shape stands in the body's way.
    bool report_swept_contact(Contact& contact, std::uint32_t part_a, std::uint32_t part_b);
    // Keeps the impulses of such a contact for its post-solve.
    void add_swept_impulse(const Contact& contact);
    void post_solve();
    // Gives the separates of what was removed in this step.
    void finish_step();

    // Just before a removal, these keep what separate events will have to say of it.
    void note_removal(ShapeId shape);
    void note_removal(BodyId body);

  private:
    struct Unforeseen {
        Touch touch;
        Contact contact;
    };

    [[nodiscard]] bool any_solve_callback() const { return listeners_.any_pre_solve() || listeners_.any_post_solve(); }
    [[nodiscard]] bool is_present(const Touch& touch) const { return matching_.is_present(touch); }
    [[nodiscard]] std::span<const KeyedPair> pairs_in(Range run) const { return matching_.pairs_in(run); }
    [[nodiscard]] Contact contact_of(const Touch& touch) const;

    [[nodiscard]] bool is_solved(const KeyedPair& item) const;
    bool apply_answer(Touch& touch, const Surface& before, const Surface& after);

    void begin(Touch& touch, const Contact& contact);
    bool pre_solve(Touch& touch, const Contact& before);
    void post_solve(const Touch& touch, const Contact& contact);
    void separate(Touch& touch, std::uint64_t last_serial = UINT64_MAX);
    void separate_departed();

    const State& state_;
    Touches& touches_;
    const Listeners& listeners_;
    const Errors& errors_;
    Dispatcher& dispatcher_;
    ContactPairs& pairs_;

    Matching matching_;
    std::uint64_t departures_seen_ = 0;

    // Of the step under way.
    Vector<Unforeseen> unforeseen_;
    Vector<MaterialOverride> answers_;
    Vector<Contact> swept_;  // The first hit of each touch, with the impulses of them all.

    Vector<Touch*> chosen_;  // Whom a pass will tell, fixed before its first callback.
};

}  // namespace carom::detail
