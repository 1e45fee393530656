// Restitution. Impacts are resolved pair by pair before the step's solve, and the pass is repeated so that they travel
// along a row of bodies as they do in Newton's cradle. No impact adds energy, however many there are.
#pragma once

#include "solver/contact_kernel.hpp"

namespace carom::detail::CAROM_ISA {

// Whether a point is an impact: it is closing fast enough, and it touches or will within this step.
CAROM_INLINE Mask is_impact(const StepRates& rates, Wide gap, Wide speed, Wide gain, Wide threshold) {
    // The last relax pass already slows what would close in one substep more.
    const Wide gap_after = gap + (rates.dt + rates.h) * (speed + static_cast<float>(rates.substeps) * gain);
    const Wide slowest = threshold + 0.01F * rates.tolerances.sleep_speed;
    return (speed < -slowest) & ((gap <= rates.tolerances.slop) | (gap_after < 0.0F));
}

// What does not bounce keeps just the speed that closes its gap.
CAROM_INLINE Wide landing_speed(const StepRates& rates, Wide gap) { return -max(gap, Wide{}) / rates.dt; }

// What only follows a curve is no impact. But to reflect more than the row's own speed would add energy.
CAROM_INLINE Wide curving_speed(const StepRates& rates, const ContactRows& rows) {
    return max(rates.lead * rows.bend, Wide{});
}

// Newton's law of impact. Semi-implicit Euler keeps a velocity that is half a substep behind the position, so that
// half substep's gain is part of the speed to reflect. Without it a perfect ball loses 1% on each bounce.
CAROM_INLINE Wide speed_change(const StepRates& rates, Wide gap, Wide speed, Wide gain, Wide restitution) {
    const Wide settle = landing_speed(rates, gap) - speed;
    const Wide change = select(restitution > 0.0F, -(1.0F + restitution) * (speed + 0.5F * gain), settle);
    return or_zero(change > 0.01F * rates.tolerances.sleep_speed, change);
}

// How much faster each point must part.
struct NeededChanges {
    Wide first, second;
};

CAROM_INLINE NeededChanges needed_changes(const GroupJob& job, const ContactRows& rows, const SlotPair& slots,
                                          const BodyPair& bodies, Mask lanes) {
    const StepRates& rates = job.rates;
    // The substeps stop what is slow and does not bounce, for far less than a mechanism's solves cost.
    const Wide least = or_zero(rows.in_mechanism() & (rows.restitution == 0.0F), splat(rates.tolerances.meter));
    const Wide threshold = max(splat(rates.restitution_threshold), least);
    const Wide curving = curving_speed(rates, rows);
    const Wide speed_1 = rows.line(rows.first).rate(bodies) + curving;
    const Wide speed_2 = rows.line(rows.second).rate(bodies) + curving;
    if (!any(lanes & (min(speed_1, speed_2) < -threshold))) {
        return {};
    }
    const Wide gain = dot(slots.read(job.increments).relative(), rows.normal);
    const auto change = [&](const PointRow& point, Wide speed) {
        return or_zero(lanes & (point.mass > 0.0F) & is_impact(rates, point.gap, speed, gain, threshold),
                       speed_change(rates, point.gap, speed, gain, rows.restitution));
    };
    return {change(rows.first, speed_1), change(rows.second, speed_2)};
}

struct Impact {
    Wide first, second, tangent;
};

// Brings each point that needs a change to its new speed, with friction, and returns the impulses.
CAROM_INLINE Impact resolve_impact(const ContactRows& rows, BodyPair& bodies, const NeededChanges& changes) {
    const Wide change_1 = changes.first;
    const Wide change_2 = changes.second;
    const Wide goal_1 = rows.line(rows.first).rate(bodies) + change_1;
    const Wide goal_2 = rows.line(rows.second).rate(bodies) + change_2;
    Wide impulse_1{};
    Wide impulse_2{};
    Wide tangent{};
    const auto settle = [&](Mask active) {
        const auto plan = [&](const PointRow& point, Wide change, Wide goal) {
            const Wide mass = or_zero(active & (change > 0.0F), point.mass);
            return PointPlan{mass * (goal - rows.line(point).rate(bodies)), mass * rows.coupling};
        };
        settle_points(rows, bodies, plan(rows.first, change_1, goal_1), impulse_1, plan(rows.second, change_2, goal_2),
                      impulse_2);
    };
    settle(!Mask{});
    solve_friction(rows, bodies, rows.surface_speed, tangent, impulse_1 + impulse_2);

    // Friction tips a landing box, and its points must answer. A bounce must not: that could add energy.
    const Mask landing = (rows.restitution == 0.0F) & (impulse_1 + impulse_2 > 0.0F);
    if (any(landing)) {
        const BodyPair bounced = bodies;
        const Wide bounced_tangent = tangent;
        for (int round = 0; round < 3; ++round) {
            settle(landing);
            solve_friction(rows, bodies, rows.surface_speed, tangent, impulse_1 + impulse_2);
        }
        settle(landing);
        bodies = select(landing, bodies, bounced);
        tangent = select(landing, tangent, bounced_tangent);
    }
    return {impulse_1, impulse_2, tangent};
}

CAROM_INLINE Mask could_back(const StepRates& rates, const ContactRows& rows) {
    return (rows.restitution <= 0.0F) & (min(rows.first.gap, rows.second.gap) <= rates.tolerances.slop);
}

// Only between two dynamic bodies. A mechanism's impacts are blows in any case.
CAROM_KERNEL bool find_loose_impacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t block = begin; block < end; ++block) {
        const ContactRows& rows = contact_rows(job, block);
        if (!job.contacts.blocks[block].grounded &&
            (bits((rows.restitution >= 0.0F) & !rows.in_mechanism()) & job.contacts.blocks[block].lanes) != 0) {
            return true;
        }
    }
    return false;
}

CAROM_KERNEL void count_backing(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t block = begin; block < end; ++block) {
        const SlotPair slots(job.contacts, block);
        const std::uint32_t backing = bits(could_back(job.rates, contact_rows(job, block)));
        for_each_lane(backing & job.contacts.blocks[block].lanes, [&](std::uint32_t lane) {
            ++job.backing_counts[slots.a[lane]];
            ++job.backing_counts[slots.b[lane]];
        });
    }
}

// Those that may feel more than their own two bodies. In a landing only the lighter body can have too little mass.
CAROM_INLINE Mask needs_blow(const GroupJob& job, std::uint32_t block, Mask hit) {
    const ContactRows& rows = contact_rows(job, block);
    Mask needs = hit & rows.in_mechanism();
    if (job.backing_counts == nullptr || job.contacts.blocks[block].grounded) {
        return needs;
    }
    const SlotPair slots(job.contacts, block);
    const PairInertia inertia = rows.inertia.along_freest_axes();
    const Wide ratio = select(rows.restitution > 0.0F, splat(unfelt_mass_ratio), splat(1.0F));
    const std::uint32_t own = bits(could_back(job.rates, rows));
    const auto add = [&](const std::uint32_t* side, Mask is_light) {
        for_each_lane(bits(hit & is_light), [&](std::uint32_t lane) {
            if (job.backing_counts[side[lane]] > (own >> lane & 1U)) {
                needs |= only_lane(lane);
            }
        });
    };
    add(slots.a, ratio * inertia.linear_a > inertia.linear_b);
    add(slots.b, ratio * inertia.linear_b > inertia.linear_a);
    return needs;
}

// A bounce that needs a blow is only noted. Such a landing first gets what free bodies would, which is never too much.
CAROM_KERNEL bool bounce_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    bool bounced = false;
    for (std::uint32_t block = begin; block < end; ++block) {
        ContactRows& rows = contact_rows(job, block);
        const Mask bouncy = (rows.restitution >= 0.0F) & (rows.impacts < most_impacts_on_a_contact);
        job.noted_contacts[block] = job.blow_contacts[block] = 0;
        if (!any(bouncy)) {
            continue;
        }
        const SlotPair slots(job.contacts, block);
        BodyPair bodies = slots.read(job.velocities);
        const NeededChanges changes = needed_changes(job, rows, slots, bodies, bouncy);
        const Mask hit = changes.first + changes.second > 0.0F;
        if (!any(hit)) {
            continue;
        }
        bounced = true;
        rows.impacts += or_zero(hit, splat(1.0F));
        job.noted_contacts[block] = static_cast<std::uint16_t>(bits(hit));
        const Mask in_blow = needs_blow(job, block, hit);
        job.blow_contacts[block] = static_cast<std::uint16_t>(bits(in_blow));

        const Mask free = (!in_blow) | (rows.restitution == 0.0F);
        const Impact impact =
            resolve_impact(rows, bodies, {or_zero(free, changes.first), or_zero(free, changes.second)});
        slots.write(job.velocities, bodies);
        rows.total_normal += impact.first + impact.second;
        rows.total_second += impact.second;
        rows.total_tangent += impact.tangent;
    }
    return bounced;
}

}  // namespace carom::detail::CAROM_ISA
