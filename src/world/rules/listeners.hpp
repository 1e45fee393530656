// Who is listening, and to which pairs.
#pragma once

#include "world/model/state.hpp"
#include "world/rules/listener_table.hpp"

namespace carom::detail {

struct MatchedListener {
    ListenerPointer listener;
    bool swapped = false;  // It named the pair's B first.
};

// What a snapshot keeps of the listeners.
struct FrozenListeners {
    std::uint64_t next_serial = 1;
    ListenerPages all;
    ListenerList orphans;
};

class Listeners {
  public:
    using Frozen = std::shared_ptr<const FrozenListeners>;

    // As a listener comes or goes, the pairs that it names may start or stop reporting. So those that change the
    // listeners have the state's next step judge these again.
    ListenerId add(Listener listener, State& state);
    [[nodiscard]] ListenerPointer find(ListenerId id) const;
    void remove(const ListenerPointer& listener, State& state);

    [[nodiscard]] bool empty() const { return table_.all().size() == 0; }
    [[nodiscard]] bool name_any_pair() const { return !is_lean && table_.counts().naming != 0; }
    [[nodiscard]] bool any_begin() const { return table_.counts().beginning != 0; }
    [[nodiscard]] bool any_pre_solve() const { return table_.counts().pre_solving != 0; }
    [[nodiscard]] bool any_post_solve() const { return table_.counts().post_solving != 0; }
    [[nodiscard]] bool any_before_solve() const { return !table_.before_solve().empty(); }

    // Whether some listener's scope makes the pair report.
    [[nodiscard]] bool name(const Party& a, const Party& b) const;
    // Those that hear a pair, a joint break or the start of the solve, in order of creation.
    void match(const Party& a, const Party& b, Vector<MatchedListener>& out) const;
    void match_breaks(Vector<MatchedListener>& out) const;
    void match_before_solve(Vector<MatchedListener>& out) const;

    // A listener outlives its owner, a body or a shape, until the step's end, so that it still hears the separates.
    template <class Id>
    void note_loss(Id owner) {
        if (!is_lean) {
            table_.list_owned(owner, orphans_);
        }
    }
    void drop_orphans(State& state);

    [[nodiscard]] Frozen freeze();
    // After the state was restored. The first keeps all the listeners that still have their owners, and brings back
    // those of `saved` that ended with theirs. `saved` is null if the state came from another world. The second goes
    // back to exactly `saved`.
    void reattach(const Frozen& saved, State& state);
    void roll_back(const Frozen& saved);

  private:
    // Those that only the table has, and those that only `saved` has.
    [[nodiscard]] std::pair<ListenerList, ListenerList> compare_with(const Frozen& saved) const;
    // For a listener that is not in the table.
    void rejudge_unless_named(State& state, const Listener& listener) const;
    ListenerTable& edit();

    std::uint64_t next_serial_ = 1;
    ListenerTable table_;
    ListenerList orphans_;  // They may have lost an owner.
    Frozen frozen_;         // Null unless it has just the table's listeners.
};

// Whether every body and shape that the listener ends with still exists.
[[nodiscard]] bool has_owners(const Listener& listener, const State& state);

}  // namespace carom::detail
