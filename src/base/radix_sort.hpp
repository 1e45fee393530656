// A stable sort on integer keys, in linear time.
#pragma once

#include "base/lean.hpp"
#include "base/memory.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace carom::detail {

inline constexpr unsigned place_bits = 6;
// The lean build has the compiler's own vectors switched off.
inline constexpr std::size_t most_ranked = is_lean ? 24 : std::size_t{1} << place_bits;

// For a short list with short keys. Counting the keys below each one takes no branch, and compilers do it in lanes.
template <class T, class Key>
void sort_by_rank(Vector<T>& items, Vector<T>& spare, Key key) {
    constexpr std::size_t lanes = 8;
    const std::size_t count = items.size();
    std::array<std::int32_t, most_ranked + lanes> keys;  // NOLINT(*-member-init): written before it is read.
    for (std::size_t i = 0; i < count; ++i) {
        keys[i] = static_cast<std::int32_t>(key(items[i]) << place_bits | i);
    }
    std::fill_n(&keys[count], lanes, 0);
    for (std::size_t first = 0; first < count; first += lanes) {
        std::array<std::uint32_t, lanes> ranks{};
        for (std::size_t other = 0; other < count; ++other) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                ranks[lane] += keys[other] < keys[first + lane] ? 1 : 0;
            }
        }
        for (std::size_t lane = 0; lane < std::min(lanes, count - first); ++lane) {
            spare[ranks[lane]] = items[first + lane];
        }
    }
    items.swap(spare);
}

// Sorts by the low `key_bits` bits of `key(item)`. `spare` is working memory.
template <class T, class Key>
void radix_sort(Vector<T>& items, Vector<T>& spare, unsigned key_bits, Key key) {
    constexpr unsigned widest_digit = 11;
    if (items.size() < 2) {
        return;
    }
    spare.reserve(items.capacity());
    spare.resize(items.size());
    if (items.size() <= most_ranked && key_bits <= 31 - place_bits) {
        sort_by_rank(items, spare, [&](const T& item) { return key(item) & ((1U << key_bits) - 1); });
        return;
    }

    // Clearing and summing the counts would dominate a short list, so it gets narrower digits.
    const unsigned most = items.size() < 64 ? 5 : items.size() < 1024 ? 8 : widest_digit;
    const unsigned passes = (key_bits + most - 1) / most;
    const unsigned digit_bits = (key_bits + passes - 1) / passes;
    const std::uint32_t digits = 1U << digit_bits;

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
