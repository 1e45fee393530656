// Cuts space into horizontal bands and lists each band's boxes from left to right, in linear time.
#pragma once

#include "base/memory.hpp"
#include "broadphase/band_job.hpp"

#include <span>

namespace carom::detail {

class Bands {
  public:
    void clear() { items_.clear(); }
    // Leaves out the parts whose padded boxes miss `region`. Returns a box around all of them, left out or not.
    Bounds add(const PartBoxes* boxes, std::span<const std::uint32_t> parts, const Bounds& region);
    void sort();

    [[nodiscard]] std::uint32_t count() const { return mask_ + 1; }
    [[nodiscard]] std::uint32_t entries() const { return starts_.back(); }
    [[nodiscard]] std::uint32_t longest() const { return longest_; }

    // BandJob::slack more entries can be read past its end.
    [[nodiscard]] std::span<const std::uint32_t> parts(std::uint32_t band) const {
        return {entries_.data() + starts_[band], starts_[band + 1] - starts_[band]};
    }

    // Two boxes can meet in several bands. This is the one that should report them.
    [[nodiscard]] std::uint32_t owner(const Bounds& a, const Bounds& b) const {
        return row(std::max(a.min.y, b.min.y)) & mask_;
    }

  private:
    struct Item {
        std::uint32_t key;  // To sort by, and then its first band.
        std::uint32_t part;
        float bottom;
        float top;
    };

    // Rows wrap around onto the bands, so a far outlier costs nothing.
    [[nodiscard]] std::uint32_t row(float y) const {
        constexpr float limit = 5e8F;
        const float scaled = std::clamp(y * rows_per_unit_, -limit, limit);
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(scaled) - (scaled < 0 ? 1 : 0));
    }

    void choose_band_height();

    Vector<Item> items_;
    Vector<Item> spare_;
    Vector<std::uint32_t> starts_;
    Vector<std::uint32_t> cursors_;
    Vector<std::uint32_t> entries_;
    float rows_per_unit_ = 1;
    std::uint32_t mask_ = 0;
    std::uint32_t longest_ = 0;
};

}  // namespace carom::detail
