#include "broadphase/bands.hpp"

#include "base/radix_sort.hpp"

#include <bit>
#include <cstring>

namespace carom::detail {
namespace {

// An integer that orders as the float does, less its lowest bits.
std::uint32_t sort_key(float x) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    const std::uint32_t flip = (0U - (bits >> 31U)) | 0x80000000U;
    return (bits ^ flip) >> dropped_sort_bits;
}

}  // namespace

void Bands::build(const PartBoxes* boxes, std::span<const std::uint32_t> parts, std::span<const std::uint32_t> guests,
                  const Bounds& region) {
    items_.resize(parts.size() + guests.size());
    std::size_t kept = 0;
    for (const std::span<const std::uint32_t> list : {parts, guests}) {
        for (const std::uint32_t part : list) {
            const Bounds& box = boxes[part].padded;
            items_[kept] = {sort_key(box.min.x), part, box.min.y, box.max.y};
            kept += overlap(box, region) ? 1 : 0;
        }
    }
    items_.resize(kept);
    radix_sort(items_, spare_, 32 - dropped_sort_bits, [](const Item& item) { return item.key; });
    choose_band_height();

    cursors_.assign(count(), 0);
    for (const Item& item : items_) {
        for_each_band(item, [&](std::uint32_t band) { ++cursors_[band]; });
    }
    starts_.resize(count() + 1);
    starts_[0] = 0;
    longest_ = 0;
    for (std::uint32_t band = 0; band < count(); ++band) {
        longest_ = std::max(longest_, cursors_[band]);
        starts_[band + 1] = starts_[band] + cursors_[band];
        cursors_[band] = starts_[band];
    }
    entries_.resize(entries() + BandJob::slack);
    std::fill(entries_.begin() + entries(), entries_.end(), 0);
    for (const Item& item : items_) {
        for_each_band(item, [&](std::uint32_t band) { entries_[cursors_[band]++] = item.part; });
    }
}

// A few typical boxes high: lower bands repeat more boxes, and higher ones hold more that do not overlap.
void Bands::choose_band_height() {
    constexpr std::size_t samples = 31;
    constexpr float boxes_per_band = 5;
    mask_ = std::bit_ceil(static_cast<std::uint32_t>(items_.size() / 64 + 1)) - 1;
    if (mask_ == 0) {
        return;
    }
    std::array<float, samples> heights{};
    for (std::size_t i = 0; i < samples; ++i) {
        const Item& item = items_[i * items_.size() / samples];
        heights[i] = item.top - item.bottom;
    }
    std::nth_element(heights.begin(), heights.begin() + samples / 2, heights.end());
    rows_per_unit_ = 1 / (boxes_per_band * std::max(heights[samples / 2], 1e-9F));
}

}  // namespace carom::detail
