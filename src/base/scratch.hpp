// Working memory that is reused from step to step.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace carom::detail {

// Uninitialised, and aligned for the widest lanes. It grows with room to spare, so that steps stop allocating.
class Scratch {
  public:
    // The contents are lost when it grows.
    void reserve(std::size_t bytes) {
        if (bytes > capacity_) {
            capacity_ = 0;
            memory_.reset();
            memory_.reset(::operator new(bytes + bytes / 2, alignment));
            capacity_ = bytes + bytes / 2;
        }
    }

    [[nodiscard]] void* data() const { return memory_.get(); }

  private:
    static constexpr std::align_val_t alignment{64};

    struct Free {
        void operator()(void* memory) const { ::operator delete(memory, alignment); }
    };

    std::unique_ptr<void, Free> memory_;
    std::size_t capacity_ = 0;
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
