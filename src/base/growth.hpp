// Growth for the arrays that hold most of a world. Doubling can leave half of them empty, and growing in smaller steps
// copies them more often.
#pragma once

#include "base/memory.hpp"

#include <algorithm>

namespace carom::detail {

// Makes room for `count` more items. A small array still doubles, so that a small world soon stops allocating.
template <class Array>
void make_room(Array& items, std::size_t count) {
    constexpr std::size_t doubles_below = 4096;
    if (const std::size_t size = items.size(); size + count > items.capacity()) {
        items.reserve(size + std::max({count, size / 3, std::min(size, doubles_below)}));
    }
}

// The same, for that many items in all.
template <class Array>
void make_room_to_hold(Array& items, std::size_t count) {
    make_room(items, count - std::min(items.size(), count));
}

// Adds `count` default items to each array.
template <class... Array>
void extend(std::size_t count, Array&... arrays) {
    ((make_room(arrays, count), arrays.resize(arrays.size() + count)), ...);
}

// As insert() at the end, which would bring in the code for inserting anywhere, once for each type of iterator.
template <class T, class Iterator>
void append(Vector<T>& items, Iterator first, Iterator last) {
    const auto size = std::ssize(items);
    items.resize(static_cast<std::size_t>(size + (last - first)));
    std::copy(first, last, items.begin() + size);
}

// As insert(), in far less code, for a short list or a place near its end.
template <class T>
void insert_before(Vector<T>& items, typename Vector<T>::const_iterator place, T item) {
    const auto index = static_cast<std::size_t>(place - items.cbegin());
    items.push_back(std::move(item));
    for (std::size_t i = items.size() - 1; i > index; --i) {
        std::swap(items[i], items[i - 1]);
    }
}

// Makes it `count` zeros. Unlike assign(), it grows with room to spare, so a count that creeps up seldom allocates.
template <class T>
void refill_with_zeros(Vector<T>& items, std::size_t count) {
    make_room_to_hold(items, count);
    items.assign(count, T{});
}

}  // namespace carom::detail
