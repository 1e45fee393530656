#pragma once

#include "convert.hpp"
#include "overlaps.hpp"
#include "touches.hpp"

#include <vector>

namespace carom::cocos {

/// What a Simulation hides from C++11.
struct Engine {
    explicit Engine(Observer& observer) : touches(world, observer) {}

    World world{world_def()};
    std::vector<Body*> bodies;
    Touches touches;
    Overlaps overlaps{world};
};

}  // namespace carom::cocos
