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
        const auto fit = [](auto& items, const auto& wanted) {
            make_room(items, wanted.size() - std::min(items.size(), wanted.size()));
        };
        fit(touches.open, live.touches.open);
        refreeze(live);
    }
};

}  // namespace carom::detail
