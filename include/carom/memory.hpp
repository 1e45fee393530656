/// @file
/// Where the engine gets its memory.
#pragma once

#include <carom/api.hpp>

#include <cstddef>

namespace carom {

/// Both functions may be called from any thread that works for a world, and at the same time.
struct Allocator {
    /// `alignment` is a power of two, at most 64. Returns null if there is no memory.
    void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = nullptr;
    /// Is given the size and alignment that the block was asked for with.
    void (*release)(void* context, void* block, std::size_t bytes, std::size_t alignment) = nullptr;
    void* context = nullptr;
};

/// Sets the allocator of all worlds and snapshots. An empty one brings back `operator new`.
///
/// Returns false and changes nothing if only one function is given, or while a world or snapshot still holds memory.
/// No other thread may be using carom meanwhile.
CAROM_API bool set_allocator(const Allocator& allocator);

}  // namespace carom
