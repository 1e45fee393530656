// Finds the pairs whose padded boxes have newly met: among moving parts by a sweep, and against resting ones by tree.
#pragma once

#include "base/memory.hpp"
#include "base/scratch.hpp"
#include "broadphase/bands.hpp"
#include "world/proximity/broadphase.hpp"
#include "world/proximity/self_ignoring.hpp"
#include "world/rules/pair_rules.hpp"

#include <atomic>

namespace carom::detail {

// A world holds at most this many pairs, and this many more for each of its parts.
inline constexpr std::size_t base_pair_limit = std::size_t{1} << 22U;
inline constexpr std::size_t pair_limit_per_part = 8;

// Valid until the next search.
struct SearchResult {
    bool boxes_moved = false;
    std::span<const NewPair> new_pairs{};  // In no fixed order.
    Indices moved_resting_parts{};         // Static or asleep, and with pairs from before they moved.
};

class PairSearch {
  public:
    PairSearch(const State& state, const PairRules& rules, Broadphase& broadphase, const Executor& executor)
        : state_(state), rules_(rules), broadphase_(broadphase), executor_(executor) {}

    // Empty, with nothing changed, if the new pairs would pass the limit.
    [[nodiscard]] std::optional<SearchResult> run();

  private:
    struct Findings {
        Scratch scratch;
        Vector<NewPair> pairs;
    };

    void list_moved_parts();
    [[nodiscard]] bool is_scan_cheaper() const;
    void list_for_scan();
    // Calls `found(a, b)`, as BandJob describes.
    template <class Found>
    void sweep(Indices parts, std::uint32_t moved, Findings& findings, Found found) const;
    void scan(Findings& findings) const;
    void fill_bands();
    void search_band(std::uint32_t band, Findings& findings) const;
    void search_resting(Indices moved, bool skip_static, Findings& findings) const;
    [[nodiscard]] bool is_static(std::uint32_t part) const;
    [[nodiscard]] bool is_mostly_new_scenery() const;
    void search_moved_scenery(Findings& findings) const;
    [[nodiscard]] std::optional<NewPair> new_pair(std::uint32_t part_a, std::uint32_t part_b) const;
    void propose(std::uint32_t part_a, std::uint32_t part_b, Findings& findings) const;
    [[nodiscard]] bool has_room() const { return least_found_.load(std::memory_order_relaxed) <= room_; }

    const State& state_;
    const PairRules& rules_;
    Broadphase& broadphase_;
    const Executor& executor_;

    std::size_t room_ = 0;  // For new pairs.
    // The search ends early once this passes the room. It does that only if the whole search would.
    mutable std::atomic<std::size_t> least_found_ = 0;

    SelfIgnoring self_ignoring_;
    Bands bands_;
    Vector<std::uint32_t> scanned_;  // In place of the bands. Those that moved come first, and slack comes last.
    std::uint32_t scanned_moved_ = 0;
    Vector<std::uint32_t> moved_;
    Vector<std::uint32_t> moved_resting_parts_;
    Vector<std::uint32_t> paired_resting_parts_;
    PerThread<Findings> threads_;
};

}  // namespace carom::detail
