// A set of boxes that is filled anew in each step. A few searches scan it, and many build a tree of it first.
#pragma once

#include "base/index_set.hpp"
#include "broadphase/box_forest.hpp"

namespace carom::detail {

class BoxList {
  public:
    // Keys are small integers, each present at most once.
    void insert(std::uint32_t key, const Bounds& box) {
        if (key >= places_.size()) {
            extend(std::size_t{key} + 1 - places_.size(), places_);
        }
        if (listed_ % 4 == 0) {
            rows_.push_back({FourBoxes::all(empty_bounds), {}});
        }
        rows_.back().keys[listed_ % 4] = key;
        rows_.back().set(listed_ % 4, box);
        places_[key] = listed_++;
    }
    // Inserts it if it is absent.
    void move(std::uint32_t key, const Bounds& box);
    void clear();

    // Whether nothing has been inserted since it was cleared.
    [[nodiscard]] bool empty() const { return listed_ == 0 && !has_tree_; }

    // Before that many searches, which threads may then make at once.
    void expect_searches(std::size_t count) {
        if (count > scans_worth_a_tree && listed_ > most_worth_scanning) {
            build_tree();
        }
    }
    // Before each of any number of searches.
    void count_search() { expect_searches(++searches_); }

    // Calls `visit(key)` for exactly the boxes that overlap `box`, which must be finite, in no particular order.
    template <class Visit>
    CAROM_INLINE void query(const Bounds& box, Visit visit) const {
        if (!empty()) {
            search(box, visit);
        }
    }

  private:
    // However many boxes there are, building their tree costs about as much as scanning them this often.
    static constexpr std::size_t scans_worth_a_tree = 256;
    static constexpr std::size_t most_worth_scanning = 128;  // A tree is no quicker to search.

    void build_tree();

    template <class Visit>
    void search(const Bounds& box, Visit& visit) const {
        if (has_tree_) {
            tree_.query(box, visit);
        }
        const auto wanted = FourBoxes::all(box);
        for (const Row& row : rows_) {
            for_each_bit(row.overlaps(wanted), [&](std::uint32_t lane) { visit(row.keys[lane]); });
        }
    }

    struct Row : FourBoxes {
        std::array<std::uint32_t, 4> keys;
    };

    Vector<Row> rows_;  // The boxes that are not in the tree.
    std::uint32_t listed_ = 0;
    Vector<std::uint32_t> places_;  // By key. Only what is there can confirm it.
    std::size_t searches_ = 0;      // Since the tree was last added to.
    BoxForest tree_;
    bool has_tree_ = false;
};

}  // namespace carom::detail
