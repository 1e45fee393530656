// The geometry that Cocos2d-x's shapes answer for themselves.
#pragma once

#include "math/CCGeometry.h"

#include <vector>

namespace carom {
namespace cocos {

using Outline = std::vector<cocos2d::Vec2>;

constexpr float half_turn = 3.14159265358979323846F;

/// Empty for a null pointer or a count below 1.
Outline outline_of(const cocos2d::Vec2* points, int count, const cocos2d::Vec2& offset = cocos2d::Vec2::ZERO);
Outline box_outline(const cocos2d::Size& size, const cocos2d::Vec2& offset);

/// Anticlockwise from the lowest of the leftmost points. Points in a line leave two, and points in one place one.
Outline convex_hull(Outline points);

struct AreaMoments {
    float area;
    cocos2d::Vec2 centroid;
    float gyration;  ///< The moment of inertia about the origin, for a unit of mass.
};

/// In either winding. An outline with no area counts as equal masses at its points.
AreaMoments area_moments(const Outline& outline);

float perimeter(const Outline& outline);

/// To a point, a segment or an anticlockwise convex polygon. Negative inside.
float signed_distance(const Outline& hull, const cocos2d::Vec2& point);

}  // namespace cocos
}  // namespace carom
