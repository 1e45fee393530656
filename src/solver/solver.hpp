// Takes every group of a schedule through one step.
#pragma once

#include "base/memory.hpp"
#include "base/scratch.hpp"
#include "base/team.hpp"
#include "solver/fields.hpp"
#include "solver/impacts/impacts.hpp"
#include "solver/sag.hpp"

namespace carom::detail {

class Solver {
  public:
    // `world` gives the records and the rates at the world's own substeps.
    void solve(const Schedule& schedule, const GroupJob& world, const Kernels& kernels, Team& team);

    FieldForces fields;  // Filled in before each solve.

    Vector<BodyOutcome> outcomes;         // For each block of slots.
    Vector<std::uint8_t> joint_outcomes;  // For each joint in the schedule, by its index.
    Vector<Sag> sags;                     // For each island.

  private:
    struct Workspace {
        ScratchArray<Twist> twists;
        ScratchArray<SlotMass> masses;
        Scratch contact_rows;
        Scratch rolling_rows;
        Scratch joint_rows;
        ScratchArray<PointSwap> point_swaps;
        ScratchArray<float> contact_forces;
        ScratchArray<float> deflections;
        ScratchArray<float> weights;
        ScratchArray<SnagParty> parties;
        ScratchArray<std::uint16_t> noted_contacts;
        ScratchArray<std::uint16_t> blow_contacts;
        Impacts impacts;
        CommonArea common_area;
    };

    [[nodiscard]] std::size_t place_joint_rows(const Schedule& schedule, const Group& group, const Kernels& kernels);
    [[nodiscard]] GroupJob job_for(const Schedule& schedule, const Group& group, const GroupJob& world,
                                   const Workspace& workspace);

    Vector<Workspace> workspaces_;
    Vector<std::size_t> net_offsets_;
    Vector<std::size_t> bundle_offsets_;
    Vector<std::uint32_t> shared_groups_;  // Each is worth spreading over all threads.
    Vector<std::uint32_t> own_groups_;     // Each goes to one thread.
};

}  // namespace carom::detail
