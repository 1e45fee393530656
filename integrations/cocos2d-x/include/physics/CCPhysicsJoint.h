// Takes the place of the header of this name in Cocos2d-x.
#pragma once

#include <carom/cocos/physics.hpp>
