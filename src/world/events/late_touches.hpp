// The touches that began in the course of a step, in any order, and a hash table to find them by their shapes.
#pragma once

#include "base/growth.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

class LateTouches {
  public:
    [[nodiscard]] bool empty() const { return touches_.empty(); }
    [[nodiscard]] std::span<Touch> all() { return touches_; }

    // One that has ended is not found.
    Touch& find_or_add(const Touch& wanted) {
        if (2 * touches_.size() >= slots_.size()) {
            refill_with_zeros(slots_, std::bit_ceil(4 * touches_.size() + 16));
            for (std::uint32_t i = 0; i < touches_.size(); ++i) {
                slot_for(touches_[i]) = i + 1;
            }
        }
        std::uint32_t& slot = slot_for(wanted);
        if (slot == 0 || touches_[slot - 1].visit.ended) {
            touches_.push_back(wanted);
            slot = static_cast<std::uint32_t>(touches_.size());
        }
        return touches_[slot - 1];
    }

    // Leaves out those that have ended.
    std::span<Touch> sorted() {
        std::erase_if(touches_, [](const Touch& touch) { return touch.visit.ended; });
        std::sort(touches_.begin(), touches_.end(), comes_before);
        slots_.clear();
        return touches_;
    }

    void clear() {
        touches_.clear();
        slots_.clear();
    }

  private:
    // That of the last touch of the same two shapes, or else an empty one.
    std::uint32_t& slot_for(const Touch& touch) {
        for (std::size_t at = bucket_of(shapes_key(touch), slots_.size());; ++at) {
            std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == 0 ||
                (touches_[slot - 1].a.shape == touch.a.shape && touches_[slot - 1].b.shape == touch.b.shape)) {
                return slot;
            }
        }
    }

    Vector<Touch> touches_;
    Vector<std::uint32_t> slots_;  // Places in touches_, from 1.
};

}  // namespace carom::detail
