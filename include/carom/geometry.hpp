/// @file
/// The forms that a shape can have, in its body's frame.
#pragma once

#include <carom/math.hpp>

#include <variant>
#include <vector>

namespace carom {

struct Circle {
    float radius = 0;

    friend bool operator==(const Circle&, const Circle&) = default;
};

struct Box {
    float width = 0;   ///< Full size.
    float height = 0;  ///< Full size.
    float radius = 0;  ///< Rounds the box outwards.

    friend bool operator==(const Box&, const Box&) = default;
};

/// Either winding, convex or concave. The outline must not cross itself.
struct Polygon {
    std::vector<Vec2> points{};
    float radius = 0;  ///< Rounds a convex polygon outwards.

    friend bool operator==(const Polygon&, const Polygon&) = default;
};

/// Everything within `radius` of the line from `a` to `b`.
struct Capsule {
    Vec2 a{};
    Vec2 b{};
    float radius = 0;

    friend bool operator==(const Capsule&, const Capsule&) = default;
};

/// A line with no thickness and no mass, solid from both sides.
struct Segment {
    Vec2 a{};
    Vec2 b{};

    friend bool operator==(const Segment&, const Segment&) = default;
};

/// A side of a chain, as seen with y up when going along its points. An anticlockwise loop's outside is its right.
enum class Side { both, left, right };

/// Joined segments, smooth at their joins. Segment n starts at point n.
struct Chain {
    std::vector<Vec2> points{};
    bool loop = false;             ///< Joins the last point to the first.
    Side solid_side = Side::both;  ///< What comes from the other side passes through.

    friend bool operator==(const Chain&, const Chain&) = default;
};

using Geometry = std::variant<Circle, Box, Polygon, Capsule, Segment, Chain>;

}  // namespace carom
