// Who is listening, and to which pairs.
#pragma once

#include "base/lean.hpp"
#include "base/memory.hpp"
#include "world/model/state.hpp"

#include <memory>

namespace carom::detail {

struct Listener {
    std::uint64_t serial = 0;  // Gives the order of the calls, and the id.
    Scope scope{};
    ContactListener contact{};
    std::function<void(const JointBreak&)> on_break{};
    std::array<std::uint32_t, 3> bodies{};  // The indices of the two that it names, and of its owner.
    bool removed = false;                   // By the game, so that only roll_back() revives it.
};

using ListenerPointer = std::shared_ptr<Listener>;

struct ListenerTable {
    // The lean build has no listener that names a body, and has the code of an ordered map already.
    using ByBody = std::conditional_t<is_lean, Map<std::uint32_t, Vector<ListenerPointer>>,
                                      HashMap<std::uint32_t, Vector<ListenerPointer>>>;

    std::uint64_t next_serial = 1;
    Map<std::uint64_t, ListenerPointer> all;
    // Each is filed under what it names, so that a contact meets only those that might hear it.
    ByBody by_body;
    Map<std::pair<Tag, Tag>, Vector<ListenerPointer>> by_tags;  // The lower first.
    Map<std::int32_t, Vector<ListenerPointer>> by_group;
    Vector<ListenerPointer> general;  // Of all contacts, or of layers.
    Vector<ListenerPointer> for_breaks;
    std::uint32_t naming = 0;  // How many make pairs report.
    std::uint32_t beginning = 0;
    std::uint32_t pre_solving = 0;
    std::uint32_t post_solving = 0;
    std::uint32_t before_solving = 0;
};

struct MatchedListener {
    ListenerPointer listener;
    bool swapped = false;  // It named the pair's B first.
};

class Listeners {
  public:
    ListenerId add(Listener listener);
    [[nodiscard]] ListenerPointer find(ListenerId id) const;
    void remove(const ListenerPointer& listener);

    [[nodiscard]] bool empty() const { return table_->all.empty(); }
    [[nodiscard]] bool name_any_pair() const { return table_->naming != 0; }
    [[nodiscard]] bool any_begin() const { return table_->beginning != 0; }
    [[nodiscard]] bool any_pre_solve() const { return table_->pre_solving != 0; }
    [[nodiscard]] bool any_post_solve() const { return table_->post_solving != 0; }
    [[nodiscard]] bool any_before_solve() const { return table_->before_solving != 0; }

    // Whether some listener's scope makes the pair report.
    [[nodiscard]] bool name(const Party& a, const Party& b) const;
    // Those that hear a pair, a joint break or the start of the solve, in order of creation.
    void match(const Party& a, const Party& b, Vector<MatchedListener>& out) const;
    void match_breaks(Vector<MatchedListener>& out) const;
    void match_before_solve(Vector<MatchedListener>& out) const;

    // A listener outlives its owner until the step's end, so that it still hears the owner's separates.
    void note_loss(std::uint32_t body);
    // Returns whether pairs that still exist may have stopped reporting.
    bool drop_orphans(const State& state);

    [[nodiscard]] std::shared_ptr<const ListenerTable> freeze() { return table_.freeze(); }
    // After the state was restored. The first keeps all the listeners that still have their owners, and brings back
    // those of `saved` that ended with theirs. `saved` is null if the state came from another world. It returns whether
    // anything may have changed. The second goes back to exactly `saved`.
    bool reattach(const std::shared_ptr<const ListenerTable>& saved, const State& state);
    void roll_back(const std::shared_ptr<const ListenerTable>& saved, const State& state);

  private:
    void insert(const ListenerPointer& listener);
    void erase(const ListenerPointer& listener);
    void find_orphans(const State& state);

    template <class Visit>
    void for_each_candidate(const Party& a, const Party& b, Visit visit) const;

    Shared<ListenerTable> table_;
    Vector<ListenerPointer> orphans_;  // They may have lost an owner.
};

// Calls `visit` with the id of each body or shape that the scope names.
template <class Visit>
void for_each_named(const Scope& named, Visit visit) {
    if (const auto* body = std::get_if<scope::Body>(&named)) {
        visit(body->body);
    } else if (const auto* shape = std::get_if<scope::Shape>(&named)) {
        visit(shape->shape);
    } else if (const auto* bodies = std::get_if<scope::Bodies>(&named)) {
        visit(bodies->a);
        visit(bodies->b);
    } else if (const auto* shapes = std::get_if<scope::Shapes>(&named)) {
        visit(shapes->a);
        visit(shapes->b);
    }
}

[[nodiscard]] Listener contact_listener(const State& state, const Scope& scope, ContactListener callbacks);

// As a listener comes or goes, the pairs that it names may start or stop reporting.
void rejudge_named_pairs(State& state, const Listener& listener);

// Whether every body and shape that the listener ends with still exists.
[[nodiscard]] bool has_owners(const Listener& listener, const State& state);

}  // namespace carom::detail
