#include "solver/sag.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

// Of gravity and applied forces. In fixed point, since the order of the slots depends on the threads.
float island_weight(const Island& island, std::uint32_t group_slot, const GroupJob& job) {
    const float least = least_weighing_acceleration * job.rates.tolerances.meter;
    const auto weight_of = [&](std::uint32_t member) {
        const std::uint32_t slot = island.first_slot - group_slot + member;
        const float acceleration = job.rates.inverse_h * length(job.increments[slot].linear);
        return std::min(std::max(acceleration, least) / job.masses[slot].inverse_mass, 1e30F);
    };
    float heaviest = 1e-30F;
    for (std::uint32_t member = 0; member < island.size; ++member) {
        heaviest = std::max(heaviest, weight_of(member));
    }
    constexpr float unit = 0x1p30F;
    std::uint64_t sum = 0;
    for (std::uint32_t member = 0; member < island.size; ++member) {
        sum += static_cast<std::uint32_t>(weight_of(member) / heaviest * unit);
    }
    return heaviest * (static_cast<float>(sum) / unit);
}

}  // namespace

void measure_sag(const Schedule& schedule, const Group& group, const GroupJob& job, std::span<Sag> sags) {
    const float per_slop = 1 / job.rates.tolerances.slop;
    for (std::uint32_t block = 0; block < group.contacts.blocks.size(); ++block) {
        for_each_bit(job.noted_contacts[block], [&](std::uint32_t lane) {
            const std::uint32_t contact = block * schedule.width + lane;
            // Ghosts come after bodies, so the lower slot is a body of the island.
            const std::uint32_t slot = std::min(job.contacts.slots_a[contact], job.contacts.slots_b[contact]);
            const std::uint32_t island = schedule.island_of(job.bodies[slot]);
            Sag& sag = sags[island];
            if (sag.weight == 0) {
                sag.weight = island_weight(schedule.islands[island], group.slot_blocks.begin * schedule.width, job);
            }
            const float load = job.contact_forces[contact] / sag.weight;
            const float deflection = std::min(1e4F, per_slop * job.deflections[contact] / std::max(1.0F, load));
            sag.worst = std::max(sag.worst, deflection);
            sag.sum += static_cast<std::uint32_t>(Sag::sum_per_slop * std::min(1.0F, load) * deflection);
        });
    }
}

}  // namespace carom::detail
