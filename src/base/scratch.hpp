// Working memory that is reused from step to step.
#pragma once

#include "base/memory.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>

namespace carom::detail {

// Uninitialised, and aligned for the widest lanes. It grows with room to spare, so that steps stop allocating.
class Scratch {
  public:
    // The contents are lost when it grows.
    void reserve(std::size_t bytes) {
        if (bytes > (memory_ ? memory_.get_deleter().bytes : 0)) {
            memory_.reset();
            const std::size_t capacity = bytes + std::max(bytes / 16, std::min(bytes / 2, generous_slack));
            memory_ = {allocate(capacity, alignment), Release{capacity}};
        }
    }

    [[nodiscard]] void* data() const { return memory_.get(); }

  private:
    static constexpr std::size_t alignment = 64;
    static constexpr std::size_t generous_slack = std::size_t{1} << 20U;

    struct Release {
        std::size_t bytes;
        void operator()(void* memory) const { release(memory, bytes, alignment); }
    };

    std::unique_ptr<void, Release> memory_;
};

template <class T>
class ScratchArray {
  public:
    // The contents are lost when it grows.
    T* reserve(std::size_t count) {
        memory_.reserve(count * sizeof(T));
        return data();
    }

    [[nodiscard]] T* data() const { return static_cast<T*>(memory_.data()); }
    T& operator[](std::size_t index) const { return data()[index]; }

  private:
    Scratch memory_;
};

}  // namespace carom::detail
