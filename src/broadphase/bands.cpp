#include "broadphase/bands.hpp"

#include "base/radix_sort.hpp"

#include <bit>
#include <cstring>

namespace carom::detail {
namespace {

constexpr std::uint32_t in_two_bands = 1U << 30U;
constexpr std::uint32_t in_more_bands = 1U << 31U;

// An integer that orders as the float does, less its lowest bits.
std::uint32_t sort_key(float x) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    const std::uint32_t flip = (0U - (bits >> 31U)) | 0x80000000U;
    return (bits ^ flip) >> dropped_sort_bits;
}

}  // namespace

Bounds Bands::add(const PartBoxes* boxes, std::span<const std::uint32_t> parts, const Bounds& region) {
    std::size_t kept = items_.size();
    items_.resize(kept + parts.size());
    Bounds all = empty_bounds;
    for (const std::uint32_t part : parts) {
        const Bounds& box = boxes[part].padded;
        all = merged(all, box);
        items_[kept] = {sort_key(box.min.x), part, box.min.y, box.max.y};
        kept += overlap(box, region) ? 1 : 0;
    }
    items_.resize(kept);
    return all;
}

void Bands::sort() {
    radix_sort(items_, spare_, 32 - dropped_sort_bits, [](const Item& item) { return item.key; });
    choose_band_height();

    // Most boxes lie in one band or two. Those two are handled without a branch, which would often be mispredicted.
    cursors_.assign(count(), 0);
    for (Item& item : items_) {
        const std::uint32_t first = row(item.bottom);
        const std::uint32_t more = std::min(row(item.top) - first, mask_);
        item.key = (first & mask_) | (more > 0 ? in_two_bands : 0) | (more > 1 ? in_more_bands : 0);
        ++cursors_[first & mask_];
        cursors_[(first + 1) & mask_] += more > 0 ? 1 : 0;
        for (std::uint32_t i = 2; i <= more; ++i) {
            ++cursors_[(first + i) & mask_];
        }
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
        const std::uint32_t first = item.key & mask_;
        entries_[cursors_[first]++] = item.part;
        const std::uint32_t in_second = (item.key & in_two_bands) != 0 ? 1 : 0;
        std::uint32_t& second = cursors_[(first + 1) & mask_];
        entries_[in_second != 0 ? second : entries()] = item.part;
        second += in_second;
        if ((item.key & in_more_bands) != 0) {
            for (std::uint32_t i = 2; i <= std::min(row(item.top) - row(item.bottom), mask_); ++i) {
                entries_[cursors_[(first + i) & mask_]++] = item.part;
            }
        }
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
