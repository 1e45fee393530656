// A world's state as a snapshot keeps it. Several threads may thaw one at once.
#pragma once

#include "base/frozen.hpp"
#include "base/growth.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

class FrozenState : public Frozen<State> {
  public:
    using Frozen::Frozen;

    // Assignment makes no more room than it needs, so a world that is growing would have every copy allocate afresh.
    void retake(const State& live) {
        const std::size_t wanted = live.touches.open.size();
        make_room(touches.open, wanted - std::min(touches.open.size(), wanted));
        refreeze(live);
    }
};

}  // namespace carom::detail
