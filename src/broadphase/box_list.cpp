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

void BoxList::build_tree() {
    for (std::uint32_t place = 0; place < listed_; ++place) {
        tree_.insert(rows_[place / 4].keys[place % 4], rows_[place / 4][place % 4]);
    }
    tree_.commit();
    has_tree_ = true;
    rows_.clear();
    listed_ = 0;
    searches_ = 0;
}

}  // namespace carom::detail
