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
    const ContactRows& rows = contact_rows(job, contact / width);
    const auto own = [lane = contact % width](const Wide& x) { return lane_of(x, lane); };
    const auto own_vector = [&](const WideVec& v) { return Vec2{own(v.x), own(v.y)}; };
    impact.normal = own_vector(rows.normal);
    impact.a = {own_vector(rows.inertia.linear_a), own(rows.inertia.angular_a), 0};
    impact.b = {own_vector(rows.inertia.linear_b), own(rows.inertia.angular_b), 0};
    impact.friction = own(rows.friction);
    const auto set_point = [&](int i, const PointRow& point, Wide mass, Wide goal, Wide impulse) {
        impact.rows[i] = {own(point.lever_a), own(point.lever_b), own(mass), own(goal), own(impulse)};
    };
    impact.rows[2] = {own(rows.tangent_lever_a), own(rows.tangent_lever_b), own(rows.tangent_mass),
                      own(rows.surface_speed), own(rows.total_tangent)};
    const Wide impulses[2]{rows.total_normal - rows.total_second, rows.total_second};
    impact.bounces = own(rows.restitution) > 0;
    if (impact.bounces) {
        const SlotPair slots(job.contacts, contact / width);
        const BodyPair bodies = slots.read(job.velocities);
        const NeededChanges changes = needed_changes(job, rows, slots, bodies, only_lane(contact % width));
        const auto set = [&](int i, const PointRow& point, Wide change) {
            set_point(i, point, or_zero(change > 0.0F, point.mass), rows.line(point).rate(bodies) + change, Wide{});
        };
        set(0, rows.first, changes.first);
        set(1, rows.second, changes.second);
        impact.rows[2].impulse = 0;
    } else {
        const auto set = [&](int i, const PointRow& point) {
            set_point(i, point, or_zero(point.gap < 0.5F * far_away, point.mass),
                      landing_speed(job.rates, point.gap) - curving_speed(job.rates, rows), max(impulses[i], Wide{}));
        };
        set(0, rows.first);
        set(1, rows.second);
    }
}

CAROM_KERNEL void add_impact(const GroupJob& job, std::uint32_t contact, const float* impulses, bool is_last) {
    ContactRows& rows = contact_rows(job, contact / width);
    const Mask here = only_lane(contact % width);
    rows.total_normal += or_zero(here, splat(impulses[0] + impulses[1]));
    rows.total_second += or_zero(here, splat(impulses[1]));
    rows.total_tangent += or_zero(here, splat(impulses[2]));
    if (is_last) {
        rows.restitution = select(here, splat(-1.0F), rows.restitution);
    }
}

}  // namespace carom::detail::CAROM_ISA
