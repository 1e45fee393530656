#include "world/model/resting_touches.hpp"

#include <utility>

namespace carom::detail {

const Touch* RestingTouches::find(std::uint64_t key) const {
    const std::uint32_t place = place_of(key);
    return place == 0 ? nullptr : &entries_[place - 1].touch;
}

// The last takes its place.
bool RestingTouches::move_out(std::uint64_t key, Vector<Touch>& into) {
    const std::uint32_t place = place_of(key);
    if (place == 0) {
        return false;
    }
    into.push_back(entries_[place - 1].touch);
    link_to(place) = entries_[place - 1].next;
    if (const std::uint32_t last = count_--; last != place) {
        link_to(last) = place;
        entries_.edit(place - 1) = entries_[last - 1];
    }
    return true;
}

void RestingTouches::insert(const Touch& touch) {
    if (count_ == entries_.size()) {
        extend(1, entries_);
    }
    entries_.edit(count_++).touch = touch;
    std::uint32_t unlinked = count_;
    if (const std::size_t buckets = buckets_.size(); count_ > buckets) {
        buckets_.resize(0);
        buckets_.resize(std::max(2 * buckets, items_in_page));
        unlinked = 1;
    }
    for (; unlinked <= count_; ++unlinked) {
        link(unlinked);
    }
}

std::uint32_t RestingTouches::place_of(std::uint64_t key) const {
    std::uint32_t place = empty() ? 0 : buckets_[bucket_of(key, buckets_.size())];
    while (place != 0 && shapes_key(entries_[place - 1].touch) != key) {
        place = entries_[place - 1].next;
    }
    return place;
}

std::uint32_t& RestingTouches::link_to(std::uint32_t place) {
    std::uint32_t* link = &buckets_.edit(bucket_of(shapes_key(entries_[place - 1].touch), buckets_.size()));
    while (*link != place) {
        link = &entries_.edit(*link - 1).next;
    }
    return *link;
}

void RestingTouches::link(std::uint32_t place) {
    Entry& entry = entries_.edit(place - 1);
    entry.next = std::exchange(buckets_.edit(bucket_of(shapes_key(entry.touch), buckets_.size())), place);
}

}  // namespace carom::detail
