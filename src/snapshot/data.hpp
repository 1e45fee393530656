// What a Snapshot holds.
#pragma once

#include "snapshot/frozen_state.hpp"
#include "world/rules/listeners.hpp"

#include <carom/snapshot.hpp>

namespace carom {

struct Snapshot::Data : detail::EngineAllocated {
    detail::FrozenState state;
    // Both are null in a snapshot that was read from a file.
    detail::Listeners::Frozen listeners;
    std::shared_ptr<const char> origin;
};

}  // namespace carom
