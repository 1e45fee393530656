// A stable sort on integer keys, in linear time.
#pragma once

#include "base/memory.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace carom::detail {

// Sorts by the low `key_bits` bits of `key(item)`. `spare` is working memory.
template <class T, class Key>
void radix_sort(Vector<T>& items, Vector<T>& spare, unsigned key_bits, Key key) {
    constexpr unsigned widest_digit = 11;
    if (items.size() < 2) {
        return;
    }
    // Clearing and summing the counts would dominate a short list, so it gets narrower digits.
    const unsigned most = items.size() < 64 ? 5 : items.size() < 1024 ? 8 : widest_digit;
    const unsigned passes = (key_bits + most - 1) / most;
    const unsigned digit_bits = (key_bits + passes - 1) / passes;
    const std::uint32_t digits = 1U << digit_bits;

    spare.reserve(items.capacity());
    spare.resize(items.size());
    std::array<std::uint32_t, 1U << widest_digit> starts;
    for (unsigned shift = 0; shift < key_bits; shift += digit_bits) {
        const auto digit = [&](const T& item) { return static_cast<std::uint32_t>(key(item) >> shift) & (digits - 1); };
        std::fill_n(starts.begin(), digits, 0);
        for (const T& item : items) {
            ++starts[digit(item)];
        }
        std::uint32_t total = 0;
        for (std::uint32_t d = 0; d < digits; ++d) {
            const std::uint32_t count = starts[d];
            starts[d] = total;
            total += count;
        }
        for (const T& item : items) {
            spare[starts[digit(item)]++] = item;
        }
        items.swap(spare);
    }
}

}  // namespace carom::detail
