// Which pairs the solver works on. A pair is linked while it is solid and has points, and for that time it holds a
// colour that no other pair of its dynamic bodies has.
#pragma once

#include "base/memory.hpp"
#include "world/graph/sleep.hpp"
#include "world/model/pair_status.hpp"

namespace carom::detail {

class Links {
  public:
    Links(State& state, Sleep& sleep) : state_(state), sleep_(sleep) {}

    // The pair may want linking or unlinking. It may also be gone by the time that is done.
    void review(std::uint32_t pair) { pending_.push_back(pair); }

    // Links or unlinks the pairs under review as they want, and wakes what they newly push.
    void commit();
    // Only unlinks. The next step's narrow phase finds those that want linking.
    void commit_unlinks();
    void unlink(std::uint32_t pair);

    // Links a pair in the colour that a snapshot file gives it. False if one of its bodies has that already.
    [[nodiscard]] bool link_saved(std::uint32_t pair);

  private:
    void link(std::uint32_t pair);
    void take_color(std::uint32_t pair);

    State& state_;
    Sleep& sleep_;

    Vector<std::uint32_t> pending_;
    Vector<KeyedPair> queue_;
    Vector<KeyedPair> spare_;
};

}  // namespace carom::detail
