#include "base/memory.hpp"

#include <carom/memory.hpp>

#include <atomic>
#include <cstdlib>

namespace carom {
namespace {

Allocator game_allocator;
std::atomic<std::size_t> blocks_in_use{0};

bool needs_aligned_new(std::size_t alignment) { return alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__; }

void* allocate_from_game(std::size_t bytes, std::size_t alignment) {
    void* block = game_allocator.allocate(game_allocator.context, bytes, alignment);
    if (block == nullptr) {
#if defined(__cpp_exceptions)
        throw std::bad_alloc();
#else
        std::abort();
#endif
    }
    return block;
}

}  // namespace

bool set_allocator(const Allocator& allocator) {
    if ((allocator.allocate == nullptr) != (allocator.release == nullptr) || blocks_in_use.load() != 0) {
        return false;
    }
    game_allocator = allocator;
    return true;
}

void* detail::allocate(std::size_t bytes, std::size_t alignment) {
    void* block = game_allocator.allocate != nullptr ? allocate_from_game(bytes, alignment)
                  : needs_aligned_new(alignment)     ? ::operator new (bytes, std::align_val_t{alignment})
                                                     : ::operator new(bytes);
    blocks_in_use.fetch_add(1, std::memory_order_relaxed);
    return block;
}

void detail::release(void* block, std::size_t bytes, std::size_t alignment) noexcept {
    if (game_allocator.release != nullptr) {
        game_allocator.release(game_allocator.context, block, bytes, alignment);
    } else if (needs_aligned_new(alignment)) {
        ::operator delete (block, std::align_val_t{alignment});
    } else {
        ::operator delete(block);
    }
    blocks_in_use.fetch_sub(1, std::memory_order_relaxed);
}

}  // namespace carom
