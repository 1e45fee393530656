// Between Cocos2d-x's vectors and the bridge's.
#pragma once

#include <carom/cocos/bridge.hpp>

#include "math/CCGeometry.h"

namespace carom {
namespace cocos {

inline Float2 from_cocos(const cocos2d::Vec2& v) { return {v.x, v.y}; }
inline cocos2d::Vec2 to_cocos(Float2 v) { return {v.x, v.y}; }

}  // namespace cocos
}  // namespace carom
