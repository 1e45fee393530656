#include "broadphase/box_list.hpp"

namespace carom::detail {

void BoxList::move(std::uint32_t key, const Bounds& box) {
    const std::uint32_t place = key < places_.size() ? places_[key] : listed_;
    if (place < listed_ && rows_[place / 4].keys[place % 4] == key) {
        rows_[place / 4].set(place % 4, box);
    } else {
        tree_.erase(key);
        insert(key, box);
    }
}

void BoxList::clear() {
    rows_.clear();
    listed_ = 0;
    searches_ = 0;
    if (std::exchange(has_tree_, false)) {
        tree_.clear();
    }
}

// However many boxes there are, building their tree costs about as much as scanning them this often.
void BoxList::expect_searches(std::size_t count) {
    constexpr std::size_t scans_worth_a_tree = 256;
    searches_ += count;
    if (searches_ <= scans_worth_a_tree || listed_ == 0) {
        return;
    }
    for (const Row& row : rows_) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            if (row[lane] != empty_bounds) {
                tree_.insert(row.keys[lane], row[lane]);
            }
        }
    }
    tree_.commit();
    has_tree_ = true;
    rows_.clear();
    listed_ = 0;
    searches_ = 0;
}

}  // namespace carom::detail
