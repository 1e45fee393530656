#include "solver/mechanism/pressed_members.hpp"

#include "solver/group_contacts.hpp"

#include <algorithm>
#include <utility>

namespace carom::detail {
namespace {

// Of its thickness. A member that sinks no further than this, or than the slop, needs no help.
constexpr float bearable_share = 0.25F;
// No contact is made stiffer than this many substeps would make it, or a motor of unlimited torque could fire it off.
constexpr float stiffest_substeps = 32;

// Calls `visit(the slot of its dynamic body, the contact)`.
void for_each_grounded(const Schedule& schedule, const Group& group, const GroupJob& job, auto visit) {
    for (std::uint32_t block = 0; block < group.contacts.blocks.size(); ++block) {
        const Block& info = job.contacts.blocks[block];
        for_each_bit(info.grounded ? info.lanes : 0, [&](std::uint32_t lane) {
            const std::uint32_t contact = block * schedule.width + lane;
            visit(std::min(job.contacts.slots_a[contact], job.contacts.slots_b[contact]), contact);
        });
    }
}

}  // namespace

void brace_pressed_members(const Schedule& schedule, const Group& group, const GroupJob& job) {
    const StepRates& rates = job.rates;
    const float stiffening = stiffest_substeps / static_cast<float>(rates.substeps);
    // Nothing has moved yet, so the greatest factor that each slot needs borrows its shift.
    const auto factor_of = [&](std::uint32_t slot) -> float& { return job.shifts[slot].angular; };
    bool is_needed = false;
    for_each_grounded(schedule, group, job, [&](std::uint32_t slot, std::uint32_t contact) {
        const auto& forces = job.manifolds[job.contacts.items[contact]].forces;
        const float depth = (forces.normal_1 + forces.normal_2) * (rates.h * rates.h) * job.masses[slot].inverse_mass;
        if (depth > rates.tolerances.slop && mechanism_at(schedule, group, job, slot) != no_mechanism) {
            const float thickness = job.motions[job.bodies[slot]].traits.thickness;
            const float needed = depth / std::max(bearable_share * thickness, rates.tolerances.slop);
            factor_of(slot) = std::max(factor_of(slot), std::min(needed, stiffening * stiffening));
            is_needed = true;
        }
    });
    for (std::uint32_t slot = 0; is_needed && slot < group.bodies; ++slot) {
        if (const float factor = std::exchange(factor_of(slot), 0); factor > 1) {
            job.masses[slot].inverse_mass /= factor;
            job.masses[slot].inverse_inertia /= factor;
            job.increments[slot] = {job.increments[slot].linear / factor, job.increments[slot].angular / factor};
        }
    }
}

}  // namespace carom::detail
