// Sweep and prune along one band, testing a lane's worth of neighbours at a time.
#pragma once

#include "broadphase/band_job.hpp"
#include "simd/wide_fields.hpp"

namespace carom::detail::CAROM_ISA {

// The three sets of bits are folded to 32, which can only add matches.
struct FoldedFilter {
    WideInt category, mask, contact_test, group;
};

// The band's parts as one array per quantity.
class BandColumns {
  public:
    // The first of each group of four.
    static constexpr std::uint32_t padded = 0;
    static constexpr std::uint32_t searched = 4;
    static constexpr std::uint32_t filter = 8;
    static constexpr std::uint32_t sort_key = 12;

    explicit BandColumns(const BandJob& job) : data_(job.scratch), stride_(job.count + BandJob::slack) {
        for (std::uint32_t i = 0; i < job.count; i += width) {
            const std::uint32_t* parts = job.parts + i;
            const WideBounds box = read(job.boxes, parts, &PartBoxes::padded);
            put(padded, i, box);
            put(searched, i, read(job.boxes, parts, &PartBoxes::searched));

            const auto collision = read(job.filters, parts, &PartFilter::collision);
            const auto other = read(job.filters, parts, &PartFilter::other);
            put(filter, i,
                FoldedFilter{fold(collision.category), fold(collision.mask), fold(other.contact_test), other.group});

            constexpr std::int32_t dropped = (1 << dropped_sort_bits) - 1;
            const WideInt left = as_int(box.min.x);
            store(at(sort_key, i), (left & ~dropped) | ((left >> 31) & dropped));
        }
        // Past the end lies what overlaps nothing and stops every scan.
        put(padded, job.count,
            WideBounds{{splat(unlimited), splat(unlimited)}, {splat(-unlimited), splat(-unlimited)}});
        put(searched, job.count, WideBounds{});
        put(filter, job.count, FoldedFilter{});
        store(at(sort_key, job.count), splat(unlimited));
    }

    [[nodiscard]] CAROM_INLINE float* at(std::uint32_t column, std::size_t i) const {
        return data_ + column * stride_ + i;
    }

    // Parts i, i + 1, and so on.
    template <class Field>
    [[nodiscard]] CAROM_INLINE Field run(std::uint32_t first, std::size_t i) const {
        const auto column = [&](std::uint32_t offset) { return load<Wide>(at(first + offset, i)); };
        return recast<Field>(Quad{column(0), column(1), column(2), column(3)});
    }

    // Part i in every lane.
    template <class Field>
    [[nodiscard]] CAROM_INLINE Field one(std::uint32_t first, std::uint32_t i) const {
        const auto repeat = [&](std::uint32_t column) { return as_float(splat(load<std::int32_t>(at(column, i)))); };
        return recast<Field>(Quad{repeat(first), repeat(first + 1), repeat(first + 2), repeat(first + 3)});
    }

  private:
    CAROM_INLINE static WideInt fold(Lanes::Bits bits) { return bits.low | bits.high; }

    template <class Field>
    CAROM_INLINE void put(std::uint32_t first, std::uint32_t i, const Field& field) {
        const auto quad = recast<Quad>(field);
        store(at(first, i), quad.x);
        store(at(first + 1, i), quad.y);
        store(at(first + 2, i), quad.z);
        store(at(first + 3, i), quad.w);
    }

    float* data_;
    std::size_t stride_;
};

// Never drops a pair that the exact rules would keep.
CAROM_INLINE Mask may_interact(const FoldedFilter& a, const FoldedFilter& b) {
    const auto meets = [](WideInt category, WideInt mask) -> Mask { return (category & mask) != 0; };
    const Mask same_group = a.group == b.group;
    const Mask matched = (meets(a.category, b.mask) & meets(b.category, a.mask)) | meets(a.category, b.contact_test) |
                         meets(b.category, a.contact_test);
    return (matched | (same_group & (a.group > 0))) & !(same_group & (a.group < 0));
}

inline void sweep_band(const BandJob& job) {
    const BandColumns band(job);
    const bool is_sorted = job.moved == 0;
    const std::size_t count = job.count;
    const std::uint32_t leaders = is_sorted ? job.count - 1 : job.moved;
    bool wanted = true;
    for (std::uint32_t i = 0; wanted && i < leaders; ++i) {
        const auto box = band.one<WideBounds>(BandColumns::padded, i);
        const auto searched = band.one<WideBounds>(BandColumns::searched, i);
        const float right = is_sorted ? load<float>(band.at(BandColumns::padded + 2, i)) : unlimited;
        std::size_t j = i + 1;
        do {
            const Mask is_new = overlap(box, band.run<WideBounds>(BandColumns::padded, j)) &
                                !overlap(searched, band.run<WideBounds>(BandColumns::searched, j));
            if (any(is_new)) [[unlikely]] {
                const Mask interacts = may_interact(band.one<FoldedFilter>(BandColumns::filter, i),
                                                    band.run<FoldedFilter>(BandColumns::filter, j));
                for_each_lane(bits(is_new & interacts), [&](std::uint32_t lane) {
                    wanted = job.found(job.context, job.parts[i], job.parts[j + lane]);
                });
            }
            j += width;
        } while (j < count && load<float>(band.at(BandColumns::sort_key, j)) <= right);
    }
}

}  // namespace carom::detail::CAROM_ISA
