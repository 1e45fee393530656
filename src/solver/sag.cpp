#include "solver/sag.hpp"

#include "solver/group_contacts.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {
namespace {

// Sums are in fixed point, since the order of the slots depends on the threads.
constexpr float whole_share = 0x1p20F;
constexpr float units_in_slop = 0x1p8F;
constexpr float most_units = 0x1p19F;

float applied_force(const GroupJob& job, std::uint32_t slot) {
    const Vec2 increment = job.increments[slot].linear;
    if (increment == job.rates.h * job.rates.gravity) {
        return 0;
    }
    const Vec2 fall = job.rates.h * (job.motions[job.bodies[slot]].push.gravity_scale * job.rates.gravity);
    return job.rates.inverse_h * length(increment - fall) / job.masses[slot].inverse_mass;
}

// Fills in the weight, which is that of gravity and applied forces, the greatest push and the churn.
void weigh_island(const Island& island, std::uint32_t group_slot, const GroupJob& job, float* weights, Sag& sag) {
    const StepRates& rates = job.rates;
    const std::uint32_t begin = island.first_slot - group_slot;
    const std::uint32_t end = begin + island.size;
    const float least = least_weighing_acceleration * rates.tolerances.meter;
    float heaviest = 1e-30F;
    for (std::uint32_t slot = begin; slot < end; ++slot) {
        const float acceleration = rates.inverse_h * length(job.increments[slot].linear);
        weights[slot] = std::min(std::max(acceleration, least) / job.masses[slot].inverse_mass, 1e30F);
        heaviest = std::max(heaviest, weights[slot]);
        sag.greatest_push = std::max(sag.greatest_push, applied_force(job, slot));
    }
    const float per_weight = whole_share / heaviest;
    const auto share_of = [&](std::uint32_t slot) { return static_cast<std::int64_t>(per_weight * weights[slot]); };
    const float per_length = units_in_slop / rates.tolerances.slop;
    // The comparisons leave no NaN.
    const auto fixed = [&](float length) {
        return static_cast<std::int64_t>(std::max(-most_units, std::min(most_units, per_length * length)));
    };

    std::int64_t total = 0;
    std::int64_t moment_x = 0;
    std::int64_t moment_y = 0;
    for (std::uint32_t slot = begin; slot < end; ++slot) {
        const std::int64_t share = share_of(slot);
        total += share;
        moment_x += share * fixed(job.shifts[slot].linear.x);
        moment_y += share * fixed(job.shifts[slot].linear.y);
    }
    total = std::max<std::int64_t>(total, 1);
    const std::int64_t mean_x = moment_x / total;
    const std::int64_t mean_y = moment_y / total;
    std::int64_t spread = 0;
    for (std::uint32_t slot = begin; slot < end; ++slot) {
        const Vec2 shift = job.shifts[slot].linear;
        spread += share_of(slot) * std::max(std::abs(fixed(shift.x) - mean_x), std::abs(fixed(shift.y) - mean_y));
    }
    sag.weight = static_cast<float>(total) / per_weight;
    sag.churn = static_cast<float>(spread) / (static_cast<float>(total) * units_in_slop * rates.dt);
}

// Of a spring, or of a motor or a joint with a limit. A torque acts at the body's rim.
float driving_force(const GroupJob& job, const AwakeJoint& joint, std::uint32_t row, std::uint32_t body) {
    const auto& [stops, drive] = job.laws[joint.joint].rows[row];
    const float limit = drive.strength > 0 ? drive.strength : stops.strength;
    const float most = drive.stiffness > 0 ? rigid : limit < rigid ? limit : 0;
    if (most == 0) {
        return 0;
    }
    const ReactionOf<Floats>& reaction = job.loads[joint.joint].reaction;
    const TraitsOf<Floats>& traits = job.motions[body].traits;
    return measures_angle(joint.form, row)
               ? std::min(std::abs(reaction.torque), most) / (traits.reach + traits.thickness)
               : std::min(length(reaction.force), most);
}

// A drive bears on a contact as an applied force does. That matters only where the weight does not explain the forces.
// A motor that is trying to move keeps pushing, but the force of a spring or a brake may pass.
void weigh_drives(const Schedule& schedule, const Group& group, const GroupJob& job, float* weights,
                  std::span<Sag> sags) {
    for (const AwakeJoint& joint : std::span(schedule.joints).subspan(group.joints.begin, group.joints.size())) {
        const std::uint32_t body = joint.pushes_b ? joint.body_b : joint.body_a;
        const auto& rows = job.laws[joint.joint].rows;
        Sag& sag = sags[schedule.island_of(body)];
        for (std::uint32_t row = 0; row < std::size(rows) && sag.greatest_force > sag.weight; ++row) {
            const float force = std::min(driving_force(job, joint, row, body), sag.greatest_force);
            weights[schedule.slot_of(body)] += force;
            sag.greatest_drive = std::max(sag.greatest_drive, force);
            sag.greatest_push = std::max(sag.greatest_push, rows[row].drive.rate != 0 ? force : 0);
        }
    }
}

void add_deflection(const GroupJob& job, std::uint32_t contact, Sag& sag) {
    const float per_slop = 1 / job.rates.tolerances.slop;
    const float greatest = std::max(sag.weight, sag.greatest_force);
    const float per_force = 1 / greatest;
    const float load = std::clamp(sag.greatest_drive, sag.weight, greatest);
    const float slops = std::min(1e4F, per_slop * job.deflections[contact] * (load * per_force));
    const float share = std::min(1.0F, job.contact_forces[contact] * per_force);
    sag.worst = std::max(sag.worst, slops);
    sag.sum += static_cast<std::uint32_t>(Sag::sum_per_slop * share * slops);
}

}  // namespace

bool measure_sag(const Schedule& schedule, const Group& group, const GroupJob& job, float* weights, SnagParty* parties,
                 std::span<Sag> sags) {
    bool is_overloaded = false;
    const auto weigh = [&](std::uint32_t island, std::uint32_t contact) {
        Sag& sag = sags[island];
        if (sag.weight == 0) {
            weigh_island(schedule.islands[island], group.slot_blocks.begin * schedule.width, job, weights, sag);
        }
        sag.greatest_force = std::max(sag.greatest_force, job.contact_forces[contact]);
        is_overloaded = is_overloaded || sag.greatest_force > sag.weight;
    };
    for_each_deflected(schedule, group, job, weigh);
    if (is_overloaded) {
        weigh_drives(schedule, group, job, weights, sags);
    }
    if (discount_snags(schedule, group, job, weights, parties)) {
        for_each_deflected(schedule, group, job,
                           [&](std::uint32_t island, auto...) { sags[island].greatest_force = 0; });
        for_each_deflected(schedule, group, job, weigh);
    }
    bool pushed = false;
    for_each_deflected(schedule, group, job, [&](std::uint32_t island, std::uint32_t contact) {
        add_deflection(job, contact, sags[island]);
        pushed = pushed || sags[island].greatest_push > 0;
    });
    return pushed;
}

void sustain_pushes(const Schedule& schedule, const Group& group, const GroupJob& job, std::span<const Sag> sags) {
    for_each_deflected(schedule, group, job, [&](std::uint32_t island, std::uint32_t contact) {
        float& sustained = job.manifolds[job.contacts.items[contact]].impulses.sustained_force;
        sustained = std::max(sustained, std::min({1e30F, job.contact_forces[contact], sags[island].greatest_push}));
    });
}

}  // namespace carom::detail
