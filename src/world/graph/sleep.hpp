// Who is awake. Dynamic bodies that share a linked pair or a joint are always awake or asleep together.
#pragma once

#include "base/memory.hpp"
#include "world/model/travels.hpp"
#include "world/proximity/broadphase.hpp"

namespace carom::detail {

class Sleep {
  public:
    Sleep(State& state, Travels& travels, Broadphase& broadphase)
        : state_(state), travels_(travels), broadphase_(broadphase) {}

    // Wakes the body's island. An awake kinematic body wakes what rests on it, but is not woken by it.
    void wake(std::uint32_t body);
    void wake_all();
    // Wakes those of a pair's or a joint's two bodies that are dynamic.
    template <class Ends>
    void wake_ends(Ends ends) {
        wake_if_dynamic(ends.body_a);
        wake_if_dynamic(ends.body_b);
    }
    // Wakes the bodies that this one is joined to, pushes, or is near enough to support.
    void wake_neighbors(std::uint32_t body);

    // Dynamic bodies stay awake if another kinematic body is moving them.
    void put_island_to_sleep(std::uint32_t body);
    // They must make up whole islands.
    void put_to_sleep(Indices bodies);

    // After the body was enabled or disabled. A disabled one must have left the broadphase.
    void refresh_body(std::uint32_t body);
    // These keep Pairs::active and State::awake_joints in step, as a pair or a joint comes or goes.
    void refresh_pair(std::uint32_t pair);
    void refresh_joint(std::uint32_t joint);

  private:
    void wake_if_dynamic(std::uint32_t body);
    void set_awake(std::uint32_t body, bool awake);
    template <class Belongs>
    Indices island_around(std::uint32_t first, Belongs belongs);

    State& state_;
    Travels& travels_;
    Broadphase& broadphase_;

    Vector<std::uint32_t> island_;
    IndexSet listed_;  // The same bodies.
    // If they were listed to be put to sleep: the graph's revision then, and one that kept them awake.
    std::uint64_t listed_at_ = 0;
    std::uint32_t keeper_ = 0;
};

}  // namespace carom::detail
