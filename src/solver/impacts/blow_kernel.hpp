// What a blow on a mechanism needs from the lanes. See blow.hpp.
#pragma once

#include "solver/impacts/bounce_kernel.hpp"
#include "solver/mechanism/kernel.hpp"

namespace carom::detail::CAROM_ISA {

// Each costs a few solves of the whole mechanism. Further ones in the same step feel only the bodies that they hit.
inline constexpr int most_mechanism_blows = 8;

CAROM_KERNEL bool afford_blow(const GroupJob& job, std::uint32_t mechanism) {
    return state_of(job, mechanism / most_in_bundle).blows[mechanism % most_in_bundle]++ < most_mechanism_blows;
}

CAROM_KERNEL void answer_blow(const GroupJob& job, std::uint32_t mechanism) {
    with_system(job, mechanism / most_in_bundle, [&]<class Packing>(const System<Packing>& system) {
        const DoubleMask who = Packing::mechanisms_from(mechanism % most_in_bundle, 1);
        const DoubleMask changed = take_changes(system, who, WideDouble{});
        solve_into_slots<false>(system, changed | (who & !system.state.has_answered));
        system.state.has_answered |= who;
    });
}

CAROM_KERNEL void predict_answer(const GroupJob& job, std::uint32_t mechanism, std::uint32_t member,
                                 const Twist& impulse, Twist* changes) {
    with_system(job, mechanism / most_in_bundle, [&]<class Packing>(const System<Packing>& system) {
        const DoubleMask who = Packing::mechanisms_from(mechanism % most_in_bundle, 1);
        system.equations()[member].impulse = Packing::read([&](std::uint32_t /*lane*/) { return &impulse; });
        system.substitute([&](std::size_t k, const auto& change) {
            system.write(changes, static_cast<std::uint32_t>(k), change, who);
        });
    });
}

CAROM_KERNEL void read_impact(const GroupJob& job, std::uint32_t contact, ContactImpact& impact) {
    const ContactLane own(job, contact);
    const ContactRows& rows = own.rows;
    const ContactInertia& inertia = rows.inertia;
    impact.normal = {own[rows.normal.x], own[rows.normal.y]};
    impact.a = {{own[inertia.linear_a.x], own[inertia.linear_a.y]}, own[inertia.angular_a], 0};
    impact.b = {{own[inertia.linear_b.x], own[inertia.linear_b.y]}, own[inertia.angular_b], 0};
    impact.friction = own[rows.friction];
    impact.bounces = own[rows.restitution] > 0;

    // An earlier bounce is over, but an earlier landing may have been too much.
    const float kept = impact.bounces ? 0 : 1;
    impact.rows[2] = {own[rows.tangent_lever_a], own[rows.tangent_lever_b], own[rows.tangent_mass],
                      own[rows.surface_speed], kept * own[rows.total_tangent]};
    const SlotPair slots(job.contacts, contact / width);
    BodyPair bodies;
    NeededChanges changes{};
    if (impact.bounces) {
        bodies = slots.read(job.velocities);
        changes = needed_changes(job, rows, slots, bodies, only_lane(contact % width));
    }
    for (std::uint32_t i = 0; i < 2; ++i) {
        const PointRow& point = own.row(i);
        const Wide change = i == 0 ? changes.first : changes.second;
        const Wide goal = impact.bounces ? rows.line(point).rate(bodies) + change
                                         : landing_speed(job.rates, point.gap) - curving_speed(job.rates, rows);
        const bool takes_part = impact.bounces ? own[change] > 0 : own[point.gap] < 0.5F * far_away;
        const float impulse = i == 0 ? own[rows.total_normal] - own[rows.total_second] : own[rows.total_second];
        impact.rows[i] = {own[point.lever_a], own[point.lever_b], takes_part ? own[point.mass] : 0, own[goal],
                          impulse > 0 ? kept * impulse : 0};
    }
}

CAROM_KERNEL void add_impact(const GroupJob& job, std::uint32_t contact, const float* impulses, bool is_last) {
    const ContactLane own(job, contact);
    own.add(own.rows.total_normal, impulses[0] + impulses[1]);
    own.add(own.rows.total_second, impulses[1]);
    own.add(own.rows.total_tangent, impulses[2]);
    if (is_last) {
        own.set(own.rows.restitution, -1);
    }
}

}  // namespace carom::detail::CAROM_ISA
