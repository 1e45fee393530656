// Bodies that must be stopped together. If a sweep held back one limb alone, its joints would open by the rest of the
// step's travel, and closing them would throw the whole articulation off the ground.
#pragma once

#include "world/model/state.hpp"
#include "world/model/travels.hpp"

namespace carom::detail {

[[nodiscard]] inline bool has_joints(const State& state, std::uint32_t body) {
    return state.catalog->bodies[body].first_joint != 0;
}

class Articulations {
  public:
    Articulations(const State& state, const Travels& travels) : state_(state), travels_(travels) {}

    // The body, the moving bodies that are jointed to it, and their fast riders, in no fixed order. The riders are
    // left out if there are too many, and the body is alone if its articulation is larger than a small island.
    // Valid until the next call.
    [[nodiscard]] Indices around(std::uint32_t body);

  private:
    enum class Ties { joints, joints_and_riders };

    bool gather(std::uint32_t first, Ties ties);
    [[nodiscard]] bool travels_far(std::uint32_t body) const;

    const State& state_;
    const Travels& travels_;

    std::vector<std::uint32_t> members_;
    IndexSet seen_;
};

}  // namespace carom::detail
