// What a Snapshot holds.
#pragma once

#include "world/rules/listeners.hpp"

#include <carom/snapshot.hpp>

namespace carom {

struct Snapshot::Data : detail::EngineAllocated {
    detail::State state;  // A frozen twin, so several threads can restore it at once.
    // Both are null in a snapshot that was read from a file.
    std::shared_ptr<const detail::ListenerTable> listeners;
    std::shared_ptr<const char> origin;
};

}  // namespace carom
