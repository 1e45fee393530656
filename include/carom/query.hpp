/// @file
/// Questions about space, and their answers.
#pragma once

#include <carom/filter.hpp>
#include <carom/ids.hpp>
#include <carom/math.hpp>

#include <cstdint>
#include <functional>

namespace carom {

/// Which shapes a query sees: those that a shape with this category, mask and group would collide with.
/// With the default category it disregards their masks, and with the default mask too it sees every shape.
struct QueryFilter {
    Categories category = all_categories;
    Categories mask = all_categories;
    std::int32_t group = 0;
    bool sensors = false;                   ///< Also see sensors.
    BodyId ignore{};                        ///< Usually the body that asks.
    std::function<bool(ShapeId)> accept{};  ///< Has the last word, if given. It must not change the world.
};

/// Where a ray or a moving shape meets a shape.
struct CastHit {
    BodyId body{};
    ShapeId shape{};
    Vec2 point{};
    Vec2 normal{};       ///< Unit, out of the shape that was hit.
    float fraction = 0;  ///< Of the way along the cast.
};

/// The nearest points of two things, A and B.
struct ClosestPoints {
    BodyId body{};    ///< B's.
    ShapeId shape{};  ///< B.
    Vec2 point_a{};
    Vec2 point_b{};
    Vec2 normal{};       ///< Unit, from A to B.
    float distance = 0;  ///< Negative when they overlap: moving B this far along the normal parts them.
};

}  // namespace carom
