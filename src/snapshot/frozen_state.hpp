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
        make_room_to_hold(touches.live, live.touches.live.size());
        make_room_to_hold(pairs.disturbed, live.pairs.disturbed.size());
        refreeze(live);
    }
};

}  // namespace carom::detail
