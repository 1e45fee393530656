// Watches the C library's heap, so that it sees every engine alike, whether that calls new or malloc.
#pragma once

#include <cstddef>

namespace carom::bench {

/// Held by the whole process now.
[[nodiscard]] std::size_t heap_bytes();

/// Made by the whole process since it started.
[[nodiscard]] std::size_t heap_allocations();

}  // namespace carom::bench
