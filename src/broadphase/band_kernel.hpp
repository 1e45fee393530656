// Sweep and prune along one band, testing a lane's worth of neighbours at a time.
#pragma once

#include "broadphase/band_job.hpp"
#include "simd/wide_math.hpp"

namespace carom::detail::CAROM_ISA {

// The band's parts as one array per quantity.
class BandColumns {
  public:
    // The first of each group of four.
    static constexpr std::uint32_t padded = 0;
    static constexpr std::uint32_t searched = 4;
    static constexpr std::uint32_t filter = 8;  // Category, mask and contact test folded to 32 bits, and the group.
    static constexpr std::uint32_t sort_key = 12;

    explicit BandColumns(const BandJob& job) : data_(job.scratch), stride_(job.count + BandJob::slack) {
        for (std::uint32_t i = 0; i < job.count; i += width) {
            const std::uint32_t* parts = job.parts + i;
            const Quad box = gather(job.boxes, parts, &PartBoxes::padded);
            put(padded, i, box);
            put(searched, i, gather(job.boxes, parts, &PartBoxes::searched));

            const Quad collision = gather(job.filters, parts, &PartFilter::collision);
            const Quad other = gather(job.filters, parts, &PartFilter::other);
            put(filter, i, {fold(xy(collision)), fold(zw(collision)), fold(xy(other)), other.z});

            constexpr std::int32_t dropped = (1 << dropped_sort_bits) - 1;
            const WideInt left = as_int(box.x);
            store(at(sort_key, i), (left & ~dropped) | ((left >> 31) & dropped));
        }
        // Past the end lies what overlaps nothing and stops every scan.
        put(padded, job.count, {splat(unlimited), splat(unlimited), splat(-unlimited), splat(-unlimited)});
        put(searched, job.count, Quad{});
        put(filter, job.count, Quad{});
        store(at(sort_key, job.count), splat(unlimited));
    }

    [[nodiscard]] CAROM_INLINE float* at(std::uint32_t column, std::uint32_t i) const {
        return data_ + std::size_t{column} * stride_ + i;
    }

    // Parts i, i + 1, and so on.
    [[nodiscard]] CAROM_INLINE Quad run(std::uint32_t first, std::uint32_t i) const {
        return {load<Wide>(at(first, i)), load<Wide>(at(first + 1, i)), load<Wide>(at(first + 2, i)),
                load<Wide>(at(first + 3, i))};
    }

    // Part i in every lane.
    [[nodiscard]] CAROM_INLINE Quad one(std::uint32_t first, std::uint32_t i) const {
        const auto repeat = [&](std::uint32_t column) { return as_float(splat(load<std::int32_t>(at(column, i)))); };
        return {repeat(first), repeat(first + 1), repeat(first + 2), repeat(first + 3)};
    }

  private:
    CAROM_INLINE static Wide fold(WideVec halves) { return as_float(as_int(halves.x) | as_int(halves.y)); }

    CAROM_INLINE void put(std::uint32_t first, std::uint32_t i, const Quad& quad) {
        store(at(first, i), quad.x);
        store(at(first + 1, i), quad.y);
        store(at(first + 2, i), quad.z);
        store(at(first + 3, i), quad.w);
    }

    float* data_;
    std::uint32_t stride_;
};

// Folding can only add matches, so this never drops a pair that the exact rules would keep.
CAROM_INLINE Mask may_interact(const Quad& a, const Quad& b) {
    const auto meets = [](Wide category, Wide mask) -> Mask { return (as_int(category) & as_int(mask)) != 0; };
    const WideInt group = as_int(a.w);
    const Mask same_group = group == as_int(b.w);
    const Mask matched = (meets(a.x, b.y) & meets(b.x, a.y)) | meets(a.x, b.z) | meets(b.x, a.z);
    return (matched | (same_group & (group > 0))) & !(same_group & (group < 0));
}

inline void sweep_band(const BandJob& job) {
    const BandColumns band(job);
    for (std::uint32_t i = 0; i + 1 < job.count; ++i) {
        const Quad box = band.one(BandColumns::padded, i);
        const Quad searched = band.one(BandColumns::searched, i);
        const Quad filter = band.one(BandColumns::filter, i);
        const float right = load<float>(band.at(BandColumns::padded + 2, i));
        std::uint32_t j = i + 1;
        do {
            const Mask is_new =
                overlap(box, band.run(BandColumns::padded, j)) & !overlap(searched, band.run(BandColumns::searched, j));
            for_each_lane(bits(is_new & may_interact(filter, band.run(BandColumns::filter, j))),
                          [&](std::uint32_t lane) { job.found(job.context, job.parts[i], job.parts[j + lane]); });
            j += width;
        } while (j < job.count && load<float>(band.at(BandColumns::sort_key, j)) <= right);
    }
}

}  // namespace carom::detail::CAROM_ISA
