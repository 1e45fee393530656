// Reads and writes the fields of records (base/fields.hpp) in lanes, under their own names.
#pragma once

#include "base/fields.hpp"
#include "simd/wide_math.hpp"

#include <type_traits>

namespace carom::detail::CAROM_ISA {

template <class Number>
struct LaneNumbers {
    using Real = Number;
    using Vector = LaneVec<Real>;
    struct Angle {
        Real rest, turns;
    };
    using Index = WideInt;
    using Integer = WideInt;
    struct Bits {
        WideInt low, high;
    };
};

using Lanes = LaneNumbers<Wide>;
using DoubleLanes = LaneNumbers<WideDouble>;

template <class N>
struct TransformOf {
    typename N::Vector position, rotation;
};

template <class N>
struct BoundsOf {
    typename N::Vector min, max;
};

using WideBounds = BoundsOf<Lanes>;

CAROM_INLINE Mask overlap(const WideBounds& a, const WideBounds& b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}

// What a stored field becomes in lanes.
template <class Stored, class N>
struct InLanes;

template <template <class> class Field, class N>
struct InLanes<Field<Floats>, N> {
    using Type = Field<N>;
};

template <class N>
struct InLanes<Transform, N> {
    using Type = TransformOf<N>;
};

template <class N>
struct InLanes<Bounds, N> {
    using Type = BoundsOf<N>;
};

template <class N, class Stored>
typename InLanes<Stored, N>::Type in_lanes(const Stored*);

// Reads the field at `address(lane)` into each lane.
template <class N = Lanes, class Address>
CAROM_INLINE auto read(Address address) {
    using Field = decltype(in_lanes<N>(address(0U)));
    if constexpr (std::is_same_v<N, Lanes>) {
        return recast<Field>(gather(address));
    } else {
        return recast<Field>(gather_doubles(address));
    }
}

template <class N = Lanes, class Field>
CAROM_INLINE auto read(const Field* fields, const std::uint32_t* index) {
    return read<N>([&](std::uint32_t lane) { return fields + index[lane]; });
}

template <class N = Lanes, class Record, class Field>
CAROM_INLINE auto read(const Record* records, const std::uint32_t* index, Field Record::*field) {
    return read<N>([&](std::uint32_t lane) { return &(records[index[lane]].*field); });
}

template <class Field>
CAROM_INLINE void write(Field* fields, const std::uint32_t* index, const typename InLanes<Field, Lanes>::Type& value) {
    scatter(fields, index, recast<Quad>(value));
}

// The same for the `width` neighbours that make up a block.
template <class Field>
CAROM_INLINE auto read_block(const Field* fields, std::uint32_t block) {
    return read([&](std::uint32_t lane) { return fields + std::size_t{block} * width + lane; });
}

template <class Field>
CAROM_INLINE void write_block(Field* fields, std::uint32_t block, const typename InLanes<Field, Lanes>::Type& value) {
    scatter([&](std::uint32_t lane) { return fields + std::size_t{block} * width + lane; }, recast<Quad>(value));
}

// Records to write to, one for each lane. Idle lanes get a spare, since the record that they read is shared.
template <class Record, class N = Lanes>
class Targets {
  public:
    CAROM_INLINE Targets(Record* records, const std::uint32_t* index, std::uint32_t lanes) {
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            at_[lane] = (lanes >> lane & 1U) != 0 ? records + index[lane] : reinterpret_cast<Record*>(spare_);
        }
    }

    template <class Field>
    CAROM_INLINE void write(Field Record::*field, const typename InLanes<Field, N>::Type& value) {
        const auto address = [&](std::uint32_t lane) { return &(at_[lane]->*field); };
        if constexpr (std::is_same_v<N, Lanes>) {
            scatter(address, recast<Quad>(value));
        } else {
            scatter_rounded(address, recast<DoubleQuad>(value));
        }
    }

  private:
    static constexpr std::uint32_t count = std::is_same_v<N, Lanes> ? width : double_width;

    Record* at_[count];
    alignas(Record) unsigned char spare_[sizeof(Record)];
};

}  // namespace carom::detail::CAROM_ISA
