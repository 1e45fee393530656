// A searchable set of boxes that changes a little at a time.
#pragma once

#include "geometry/bounds.hpp"

#include <cstdint>

namespace carom::detail {

class BoxForest {
  public:
    // Keys are small integers, each present at most once. An insertion is not seen by queries until commit().
    void insert(std::uint32_t key, const Bounds& box);
    void erase(std::uint32_t key);
    void clear();

    [[nodiscard]] bool needs_commit() const;
    void commit();

    // Calls `visit(key)` for exactly the boxes that overlap `box`, touching included, in no particular order.
    template <class Visit>
    void query(const Bounds& box, Visit&& visit) const;

    // Calls `limit = visit(key)` for each box that, grown by `half_size`, meets the line from `from` to
    // `from + limit * translation`. The limit starts at 1. Near boxes tend to come first.
    template <class Visit>
    void cast(Vec2 from, Vec2 translation, Vec2 half_size, Visit&& visit) const;
};

}  // namespace carom::detail
