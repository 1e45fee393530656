// The life of a pair: it is made when padded boxes meet, judged again when the rules change, and removed.
#pragma once

#include "base/memory.hpp"
#include "world/contacts/narrow_phase.hpp"
#include "world/graph/links.hpp"
#include "world/proximity/pair_search.hpp"

namespace carom::detail {

// What a pre-solve listener may set for one step.
struct MaterialOverride {
    float friction = 0;
    float restitution = 0;
    std::optional<Vec2> surface_velocity{};  // Of the pair's B relative to its A.
};

[[nodiscard]] std::uint64_t shapes_key(const State& state, std::uint32_t pair);

class ContactPairs {
  public:
    ContactPairs(State& state, const PairRules& rules, Sleep& sleep, Links& links)
        : state_(state), pairs_(state.pairs), rules_(rules), sleep_(sleep), links_(links) {}

    // The step's phases, in order.

    // Applies the rules again where filters, joints or listeners have changed.
    void rejudge();
    // The result also holds what rejudge() found, and is valid until that is next called.
    [[nodiscard]] Rechecks add(const SearchResult& found);
    // Removes the pairs that parted, ends the others' skips, and puts them up for linking.
    void apply(const ContactChanges& changes);
    // Ends overrides and suspensions. An awake pair stays skipped until apply(), so that seams can tell.
    void end_overrides();

    // See Pairs::disturbed.
    void disturb(std::uint64_t shapes) { pairs_.disturbed.push_back(shapes); }
    void clear_disturbed() { pairs_.disturbed.clear(); }

    // Listeners' answers. The pair may be gone.

    void set_ignored(std::uint32_t pair, bool ignored);
    void skip(std::uint32_t pair);
    void override_material(std::uint32_t pair, const MaterialOverride& material);

    // Edits.

    std::uint32_t add_saved(const NewPair& saved, const Manifold& manifold);
    void remove_pairs_of_body(std::uint32_t body);
    // These three wake what the shape may have been holding up.
    void remove_pairs_of_shape(std::uint32_t shape);
    void refresh_materials_of_shape(std::uint32_t shape);
    void refresh_pairs_of_reshaped(std::uint32_t shape);
    void refresh_all_materials();
    // The contact points of the body's pairs no longer hold.
    void forget_points(std::uint32_t body);
    // These leave solid pairs out of this step's solve.
    void suspend_pairs_of_body(std::uint32_t body);
    void suspend_pairs_of_shape(std::uint32_t shape);

  private:
    void suspend(std::uint32_t pair);
    void make_room(std::size_t count);
    std::uint32_t insert(const NewPair& added);
    void remove(std::uint32_t pair);
    void rejudge_pair(std::uint32_t pair);
    void set_veto(std::uint32_t pair, unsigned rule, bool holds);
    void refresh_material(std::uint32_t pair);
    void refresh_reporting(std::uint32_t pair);
    void wake_if_supporting(std::uint32_t pair);

    State& state_;
    Pairs& pairs_;
    const PairRules& rules_;
    Sleep& sleep_;
    Links& links_;

    IndexSet to_recheck_;
    Vector<std::uint32_t> rechecks_;
    Vector<std::uint32_t> disturbing_;
    Vector<std::uint32_t> overridden_;
    Vector<std::uint32_t> suspended_;
};

}  // namespace carom::detail
