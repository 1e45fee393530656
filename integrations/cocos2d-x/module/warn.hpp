#pragma once

#include "base/CCConsole.h"

namespace carom {
namespace cocos {

/// Goes to Cocos2d-x's log, in release builds too.
inline void warn(const char* why) { cocos2d::log("carom: %s", why); }

}  // namespace cocos
}  // namespace carom
