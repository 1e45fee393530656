// For the kit, which is built on the public calls, to refuse one of its own as the world does.
#pragma once

#include <carom/world.hpp>

#include <string>

namespace carom::detail {

// Returns false, for the caller to pass on. The message starts with the name of the call.
bool refuse_for(const World& world, ErrorCode code, std::string message);

}  // namespace carom::detail
