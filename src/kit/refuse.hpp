// Reports a refusal the way that the world itself does.
#pragma once

#include <carom/world.hpp>

#include <cstdio>
#include <string>
#include <utility>

namespace carom::detail {

// Returns false, for the caller to pass on.
inline bool refuse_for(World& world, ErrorCode code, std::string message) {
    // The handler can be read only by replacing it.
    const ErrorHandler handler = world.set_error_handler({});
    world.set_error_handler(handler);
    if (handler) {
        handler({code, std::move(message)});
    } else {
        std::fprintf(stderr, "carom: %s\n", message.c_str());
    }
    return false;
}

}  // namespace carom::detail
