// Growth for the arrays that hold most of a world. Doubling would leave a third of them empty on average.
#pragma once

#include <algorithm>
#include <vector>

namespace carom::detail {

// Makes room for `count` more items. A small array still doubles, so that a small world soon stops allocating.
template <class T>
void make_room(std::vector<T>& items, std::size_t count) {
    constexpr std::size_t doubles_below = 4096;
    if (const std::size_t size = items.size(); size + count > items.capacity()) {
        items.reserve(size + std::max({count, size / 4, std::min(size, doubles_below)}));
    }
}

// Adds `count` default items to each array.
template <class... T>
void extend(std::size_t count, std::vector<T>&... arrays) {
    ((make_room(arrays, count), arrays.resize(arrays.size() + count)), ...);
}

}  // namespace carom::detail
