// An array that starts on a cache line. A record of 96 bytes then lies in two lines, and never in three.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace carom::detail {

inline constexpr std::align_val_t cache_line{64};

template <class T>
struct LineAllocator {
    using value_type = T;

    LineAllocator() = default;
    template <class Other>
    explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), cache_line)); }
    void deallocate(T* items, std::size_t /*count*/) { ::operator delete(items, cache_line); }

    friend bool operator==(const LineAllocator&, const LineAllocator&) = default;
};

template <class T>
using RecordArray = std::vector<T, LineAllocator<T>>;

}  // namespace carom::detail
