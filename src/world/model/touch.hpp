// A touch is two shapes between their begin and their separate.
#pragma once

#include "solver/graph.hpp"

#include <carom/events.hpp>

#include <algorithm>
#include <bit>
#include <span>
#include <tuple>

namespace carom::detail {

// What listeners' scopes see of a shape. It is fixed at begin, so that whoever heard the begin hears the separate.
struct Party {
    BodyId body{};
    ShapeId shape{};
    Tag tag = 0;
    Categories category = 0;
    std::int32_t group = 0;
};

struct Touch {
    // Only meaningful during a step. It is all zeros between steps, which is quickest to write.
    struct Visit {
        Range pairs{};  // Among the reporting pairs, sorted by shapes.
        float approach_speed = 0;
        std::uint32_t answer =
            0;  // What pre-solve changed, and what sweeps did: places in ContactEvents' lists, from 1.
        std::uint32_t swept = 0;
        bool is_new = false;  // It has yet to begin.
        bool ended = false;
        bool rests = false;    // A copy has gone to the resting touches.
        bool asked = false;    // It has had its pre-solve.
        bool skipped = false;  // That returned false.
    };

    Party a{};  // Has the lower shape index.
    Party b{};
    bool solid = false;
    bool ignored = false;  // A begin listener returned false.
    Visit visit{};
};

// An index can be reused within a step, so touches that share their indices are told apart by their generations.
[[nodiscard]] inline bool comes_before(const Touch& x, const Touch& y) {
    const auto rank = [](const Touch& of) {
        return std::tuple(of.a.shape.index, of.b.shape.index, of.a.shape.generation, of.b.shape.generation);
    };
    return rank(x) < rank(y);
}

// Orders pairs by their shapes, the lower index first.
[[nodiscard]] inline std::uint64_t shapes_key(std::uint32_t shape_a, std::uint32_t shape_b) {
    return std::uint64_t{std::min(shape_a, shape_b)} << 32U | std::max(shape_a, shape_b);
}

[[nodiscard]] inline std::uint64_t shapes_key(const Touch& touch) {
    return std::uint64_t{touch.a.shape.index} << 32U | touch.b.shape.index;
}

// The first with that shapes_key, among touches that are in order. Null if there is none.
template <class MaybeConstTouch>
[[nodiscard]] MaybeConstTouch* find_touch(std::span<MaybeConstTouch> touches, std::uint64_t key) {
    const auto found = std::partition_point(touches.begin(), touches.end(),
                                            [&](const Touch& touch) { return shapes_key(touch) < key; });
    return found != touches.end() && shapes_key(*found) == key ? &*found : nullptr;
}

// Fibonacci hashing, for a table whose size is a power of two above one.
[[nodiscard]] inline std::size_t bucket_of(std::uint64_t key, std::size_t buckets) {
    return static_cast<std::size_t>(key * 0x9E3779B97F4A7C15U >> (std::countl_zero(std::uint64_t{buckets}) + 1));
}

}  // namespace carom::detail
