// Four boxes side by side, which are tested at once.
#pragma once

#include "broadphase/quad.hpp"
#include "geometry/bounds.hpp"

namespace carom::detail {

// A box that is not there is empty.
struct FourBoxes {
    enum Side : std::uint8_t { min_x, min_y, max_x, max_y };

    std::array<quad::Floats, 4> sides;  // By Side, with a lane for each box.

    [[nodiscard]] CAROM_INLINE static FourBoxes all(const Bounds& box) {
        return {{quad::all(box.min.x), quad::all(box.min.y), quad::all(box.max.x), quad::all(box.max.y)}};
    }

    [[nodiscard]] Bounds operator[](std::size_t lane) const {
        return {{sides[min_x][lane], sides[min_y][lane]}, {sides[max_x][lane], sides[max_y][lane]}};
    }

    void set(std::size_t lane, const Bounds& box) {
        sides[min_x][lane] = box.min.x;
        sides[min_y][lane] = box.min.y;
        sides[max_x][lane] = box.max.x;
        sides[max_y][lane] = box.max.y;
    }

    // A bit for each lane in which the two overlap or touch.
    [[nodiscard]] CAROM_INLINE unsigned overlaps(const FourBoxes& other) const {
        return quad::bits((sides[min_x] <= other.sides[max_x]) & (sides[min_y] <= other.sides[max_y]) &
                          (other.sides[min_x] <= sides[max_x]) & (other.sides[min_y] <= sides[max_y]));
    }
};

}  // namespace carom::detail
