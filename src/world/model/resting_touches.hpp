// The touches of what sleeps undisturbed, in a hash table whose pages snapshots share.
#pragma once

#include "base/paged_arrays.hpp"
#include "world/model/touch.hpp"

namespace carom::detail {

class RestingTouches {
  public:
    [[nodiscard]] bool empty() const { return count_ == 0; }

    // These take a shapes_key, which no two may share. They give null or false if none has it.
    [[nodiscard]] const Touch* find(std::uint64_t key) const;
    bool move_out(std::uint64_t key, Vector<Touch>& into);

    void insert(const Touch& touch);

    // In no order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t i = 0; i < count_; ++i) {
            visit(entries_[i].touch);
        }
    }

  private:
    // Places count from 1.
    struct Entry {
        Touch touch;
        std::uint32_t next = 0;  // In its bucket.
    };

    [[nodiscard]] std::uint32_t place_of(std::uint64_t key) const;
    [[nodiscard]] std::uint32_t& link_to(std::uint32_t place);
    void link(std::uint32_t place);

    ReadMostlyArray<Entry> entries_{0};  // The first count_ are in use.
    ReadMostlyArray<std::uint32_t> buckets_{0};
    std::uint32_t count_ = 0;
};

}  // namespace carom::detail
