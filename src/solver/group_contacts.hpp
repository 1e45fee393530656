// A group's contacts one at a time, for the code around its kernels.
#pragma once

#include "solver/schedule.hpp"

namespace carom::detail {

inline std::uint32_t mechanism_at(const Schedule& schedule, const Group& group, const GroupJob& job,
                                  std::uint32_t slot) {
    return slot < group.bodies ? schedule.mechanism_of(job.bodies[slot]) : no_mechanism;
}

// Their slots, in the order of its plan.
inline Indices members_of(const GroupJob& job, std::uint32_t mechanism) {
    const Bundle& bundle = job.mechanisms.bundles[mechanism / most_in_bundle];
    return {job.mechanisms.indices + bundle.first_indices[mechanism % most_in_bundle], bundle.plan->bodies};
}

// The slots whose velocities change when this one is struck, since joints pass an impact on to any of their bodies.
inline Indices moved_with(const Schedule& schedule, const Group& group, const GroupJob& job,
                          const std::uint32_t& slot) {
    const std::uint32_t mechanism = mechanism_at(schedule, group, job, slot);
    return mechanism == no_mechanism ? Indices(&slot, slot < group.bodies ? 1U : 0U) : members_of(job, mechanism);
}

inline void for_each_blow_contact(const Schedule& schedule, const Group& group, const GroupJob& job, auto visit) {
    if (group.bundles.size() == 0 && job.backing_counts == nullptr) {
        return;
    }
    for (std::uint32_t block = 0; block < group.contacts.blocks.size(); ++block) {
        for_each_bit(job.blow_contacts[block], [&](std::uint32_t lane) { visit(block * schedule.width + lane); });
    }
}

// Calls `visit(its island, the contact)` for those in `lanes_of(block)` whose islands could get extra substeps.
inline void for_each_contact(const Schedule& schedule, const Group& group, const GroupJob& job, auto lanes_of,
                             auto visit) {
    for (std::uint32_t block = 0; block < group.contacts.blocks.size(); ++block) {
        for_each_bit(lanes_of(block), [&](std::uint32_t lane) {
            const std::uint32_t contact = block * schedule.width + lane;
            // Ghosts come after bodies, so the lower slot is a body of the island.
            const std::uint32_t slot = std::min(job.contacts.slots_a[contact], job.contacts.slots_b[contact]);
            if (const std::uint32_t island = schedule.island_of(job.bodies[slot]); schedule.islands[island].may_adapt) {
                visit(island, contact);
            }
        });
    }
}

inline void for_each_deflected(const Schedule& schedule, const Group& group, const GroupJob& job, auto visit) {
    for_each_contact(
        schedule, group, job, [&](std::uint32_t block) { return job.noted_contacts[block]; }, visit);
}

}  // namespace carom::detail
