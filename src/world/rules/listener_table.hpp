// The listeners, each filed under what it names, so that a contact or a removal meets only those that it may concern.
#pragma once

#include "world/model/touch.hpp"
#include "world/rules/listener_pages.hpp"

#include <algorithm>
#include <array>

namespace carom::detail {

class ListenerTable {
  public:
    // How many listeners make pairs report, and how many have each callback.
    struct Counts {
        std::uint32_t naming = 0;
        std::uint32_t beginning = 0;
        std::uint32_t pre_solving = 0;
        std::uint32_t post_solving = 0;
    };

    // All or nothing, since listeners outlast the restore that follows a failed allocation.
    void insert(const ListenerPointer& listener);
    void erase(const ListenerPointer& listener);

    [[nodiscard]] const ListenerPages& all() const { return all_; }
    [[nodiscard]] const Counts& counts() const { return counts_; }
    [[nodiscard]] const ListenerList& for_breaks() const { return for_breaks_; }
    [[nodiscard]] const ListenerList& before_solve() const { return before_solve_; }

    // Whether one names just these tags, this group or these layers.
    [[nodiscard]] bool has_scope_like(const Scope& general) const;

    // Those that may hear the pair. One may be visited more than once.
    template <class Visit>
    void for_each_candidate(const Party& a, const Party& b, Visit visit) const {
        std::for_each(general_.begin(), general_.end(), visit);
        if (is_lean || general_.size() == all_.size()) {
            return;
        }
        const auto under = [&](const auto& lists, const auto& key) {
            if (const auto found = lists.find(key); found != lists.end()) {
                std::for_each(found->second.begin(), found->second.end(), visit);
            }
        };
        const auto naming = [&](const ByIndices& lists, std::uint32_t of_a, std::uint32_t of_b) {
            if (!lists.empty()) {
                under(lists, indices_key(of_a));
                under(lists, indices_key(of_b));
                under(lists, indices_key(of_a, of_b));
            }
        };
        under(by_tags_, in_order(a.tag, b.tag));
        under(by_group_, a.group);
        under(by_group_, b.group);
        naming(by_bodies_, a.body.index, b.body.index);
        naming(by_shapes_, a.shape.index, b.shape.index);
    }

    // Appends those that end with the body or shape, or with an earlier one at its index.
    template <class Id>
    void list_owned(Id owner, ListenerList& out) const {
        const std::uint64_t key = owner_key(owner);
        for (auto at = by_owner_.lower_bound(OwnerEntry(key, 0)); at != by_owner_.end() && at->first.first == key;
             ++at) {
            out.push_back(at->second);
        }
    }

  private:
    using ByIndices = HashMap<std::uint64_t, ListenerList>;
    using OwnerEntry = std::pair<std::uint64_t, std::uint64_t>;  // The owner's key, and the listener's serial.

    static std::pair<Tag, Tag> in_order(Tag a, Tag b) { return {std::min(a, b), std::max(a, b)}; }
    static std::uint64_t indices_key(std::uint32_t a, std::uint32_t b = 0) {
        return std::uint64_t{std::min(a, b)} << 32U | std::max(a, b);
    }
    static std::uint64_t owner_key(BodyId body) { return 2 * std::uint64_t{body.index}; }
    static std::uint64_t owner_key(ShapeId shape) { return 2 * std::uint64_t{shape.index} + 1; }

    void count(const Listener& listener, int change);
    template <class Change>
    void change_lists(const Listener& listener, bool adding, Change change);

    ListenerPages all_;
    Counts counts_;
    ListenerList general_;  // Of all contacts, or of layers.
    Map<std::pair<Tag, Tag>, ListenerList> by_tags_;
    Map<std::int32_t, ListenerList> by_group_;
    ByIndices by_bodies_;
    ByIndices by_shapes_;
    Map<OwnerEntry, ListenerPointer> by_owner_;
    ListenerList for_breaks_;
    ListenerList before_solve_;
};

}  // namespace carom::detail
