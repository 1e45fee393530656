// Takes every group of a schedule through one step.
#pragma once

#include "base/scratch.hpp"
#include "base/team.hpp"
#include "solver/schedule.hpp"

namespace carom::detail {

// How far an island's loads bend its constraints at its present effort, in micrometres.
// Integers, so that the sum does not depend on the order of the lanes.
struct Strain {
    std::uint64_t sum_of_roots = 0;
    std::uint32_t worst = 0;
};

class Solver {
  public:
    // `world` gives the records and the rates at no extra effort.
    void solve(const Schedule& schedule, const GroupJob& world, const Kernels& kernels, Team& team);

    std::vector<BodyOutcome> outcomes;         // For each block of slots.
    std::vector<std::uint8_t> joint_outcomes;  // For each joint in the schedule, by its index.
    std::vector<Strain> strains;               // For each island. Left at zero where it is plainly small.

  private:
    struct Workspace {
        ScratchArray<Twist> twists;
        ScratchArray<SlotMass> masses;
        Scratch contact_rows;
        Scratch joint_rows;
        ScratchArray<float> deflections;
        ScratchArray<std::uint16_t> mechanism_impacts;
        ScratchArray<std::uint32_t> impact_order;
    };

    [[nodiscard]] std::size_t place_joint_rows(const Schedule& schedule, const Group& group, const Kernels& kernels);
    [[nodiscard]] GroupJob job_for(const Schedule& schedule, const Group& group, const GroupJob& world,
                                   const Workspace& workspace);
    void measure_strain(const Schedule& schedule, const Group& group, const GroupJob& job);

    std::vector<Workspace> workspaces_;
    std::vector<std::size_t> net_offsets_;
    std::vector<std::size_t> mechanism_offsets_;
    std::vector<std::uint32_t> shared_groups_;  // Each is worth spreading over all threads.
    std::vector<std::uint32_t> own_groups_;     // Each goes to one thread.
};

}  // namespace carom::detail
