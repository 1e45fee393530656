// Conversions to the types that Box2D 2 and 3 have in common.
#pragma once

#include "workload.hpp"

#include <box2d/box2d.h>

namespace carom::bench {

inline b2Vec2 to_box2d(Vec2 v) { return {v.x, v.y}; }

inline b2BodyType to_box2d(BodyType type) {
    if (type == BodyType::fixed) {
        return b2_staticBody;
    }
    return type == BodyType::kinematic ? b2_kinematicBody : b2_dynamicBody;
}

inline std::vector<b2Vec2> to_box2d(const std::vector<Vec2>& points, Vec2 offset) {
    std::vector<b2Vec2> result;
    result.reserve(points.size());
    for (const Vec2 point : points) {
        result.push_back(to_box2d(point + offset));
    }
    return result;
}

}  // namespace carom::bench
