// The records that kernels work on are rows of 16-byte fields. A field is declared once, as a template over a set of
// number types: with Floats it is what the world stores, and simd/wide_fields.hpp has the sets that hold it in lanes.
#pragma once

#include "base/trig.hpp"

#include <carom/math.hpp>

#include <cstdint>

namespace carom::detail {

struct Floats {
    using Real = float;
    using Vector = Vec2;
    using Angle = SplitAngle;
    using Index = std::uint32_t;
    using Integer = std::int32_t;
    using Bits = std::uint64_t;
};

}  // namespace carom::detail
