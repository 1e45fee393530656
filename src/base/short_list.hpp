// A list of plain values that stays on the stack while it is short, for calls that must not allocate.
#pragma once

#include "base/memory.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace carom::detail {

inline constexpr std::size_t short_list_room = 128;

template <class T>
class ShortList {
    static_assert(std::is_trivially_copyable_v<T>);

  public:
    ShortList() {}  // NOLINT(*-equals-default, *-member-init): the room is left as it is.
    ShortList(const ShortList&) = delete;
    ShortList& operator=(const ShortList&) = delete;
    ~ShortList() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] T* begin() { return items_; }
    [[nodiscard]] T* end() { return items_ + size_; }
    T& operator[](std::size_t index) { return items_[index]; }

    void push_back(const T& item) {
        if (size_ == std::max(short_list_room, spilled_.size())) {
            Vector<T> larger(2 * size_);
            std::copy(begin(), end(), larger.begin());
            spilled_.swap(larger);
            items_ = spilled_.data();
        }
        std::construct_at(items_ + size_++, item);
    }

    void cut_at(T* new_end) { size_ = static_cast<std::size_t>(new_end - items_); }

  private:
    alignas(T) std::array<std::byte, short_list_room * sizeof(T)> room_;
    Vector<T> spilled_;
    T* items_ = reinterpret_cast<T*>(room_.data());
    std::size_t size_ = 0;
};

}  // namespace carom::detail
