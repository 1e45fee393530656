// A limb that is caught between two limbs of another figure is pushed out by both, and the joints hold it in. Those
// forces cancel. They are no load, and stiffer contacts would only make them greater.
//
// So where a mechanism and another party are deep in each other, their forces are scaled down together until none is
// above all else that bears on one of them: its weight, and its contacts with others.
#pragma once

#include "solver/schedule.hpp"

namespace carom::detail {

// A mechanism, a body with no joints, or all that cannot be pushed.
struct SnagParty {
    std::uint32_t leader = 0;  // The slot that keeps the rest of this for the whole party.
    std::uint32_t rival = 0;   // The leader of the party at its most forceful deep contact,
    std::uint32_t rival_body = 0;
    float force = 0;         // and that contact's force, or 0.
    std::int64_t other = 0;  // All else that bears on it, in fixed point as a share of that force.
};

// Scales the job's contact forces and deflections, and returns whether any changed. `weights` has each slot's, in the
// islands that have a deflected contact. `parties` is scratch, for each slot.
bool discount_snags(const Schedule& schedule, const Group& group, const GroupJob& job, const float* weights,
                    SnagParty* parties);

}  // namespace carom::detail
