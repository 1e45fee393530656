// An array that starts on a cache line. A record of 96 bytes then lies in two lines, and never in three.
#pragma once

#include "base/memory.hpp"

namespace carom::detail {

inline constexpr std::size_t cache_line = 64;

template <class T>
using RecordArray = std::vector<T, EngineAllocator<T, cache_line>>;

}  // namespace carom::detail
