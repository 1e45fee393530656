// Restitution. Impacts are resolved pair by pair before the step's solve, and the pass is repeated so that they travel
// along a row of bodies as they do in Newton's cradle. No impact adds energy, however many there are.
#pragma once

#include "solver/contact_kernel.hpp"

namespace carom::detail::CAROM_ISA {

// Whether a point is an impact: it is closing fast enough, and it touches or will within this step.
CAROM_INLINE Mask is_impact(const StepRates& rates, Wide gap, Wide speed, Wide gain) {
    // The last relax pass already slows what would close in one substep more.
    const Wide gap_after = gap + (rates.dt + rates.h) * (speed + static_cast<float>(rates.substeps) * gain);
    const float slowest = rates.restitution_threshold + 0.01F * rates.tolerances.sleep_speed;
    return (speed < -slowest) & ((gap <= rates.tolerances.slop) | (gap_after < 0.0F));
}

// Newton's law of impact. Semi-implicit Euler keeps a velocity that is half a substep behind the position, so that
// half substep's gain is part of the speed to reflect. Without it a perfect ball loses 1% on each bounce.
// What does not bounce keeps just the speed that closes its gap.
CAROM_INLINE Wide speed_change(const StepRates& rates, Wide gap, Wide speed, Wide gain, Wide restitution) {
    const Wide settle = -speed - max(gap, Wide{}) / rates.dt;
    const Wide change = select(restitution > 0.0F, -(1.0F + restitution) * (speed + 0.5F * gain), settle);
    return or_zero(change > 0.01F * rates.tolerances.sleep_speed, change);
}

// Brings each point that has a `change` to its new speed, with friction. Returns the normal impulse.
CAROM_INLINE Wide resolve_impact(ContactRows& rows, BodyPair& bodies, Wide change_1, Wide change_2) {
    const Wide goal_1 = rows.line(rows.first).rate(bodies) + change_1;
    const Wide goal_2 = rows.line(rows.second).rate(bodies) + change_2;
    Wide impulse_1{};
    Wide impulse_2{};
    Wide grip{};
    const auto settle = [&](Mask active) {
        const auto plan = [&](const PointRow& point, Wide change, Wide goal) {
            const Wide mass = or_zero(active & (change > 0.0F), point.mass);
            return PointPlan{mass * (goal - rows.line(point).rate(bodies)), mass * rows.coupling};
        };
        settle_points(rows, bodies, plan(rows.first, change_1, goal_1), impulse_1, plan(rows.second, change_2, goal_2),
                      impulse_2);
    };
    settle(!Mask{});
    solve_friction(rows, bodies, grip, impulse_1 + impulse_2);

    // Friction tips a landing box, and its points must answer. A bounce must not: that could add energy.
    const Mask landing = (rows.restitution == 0.0F) & (impulse_1 + impulse_2 > 0.0F);
    if (any(landing)) {
        const BodyPair bounced = bodies;
        const Wide bounced_grip = grip;
        for (int round = 0; round < 3; ++round) {
            settle(landing);
            solve_friction(rows, bodies, grip, impulse_1 + impulse_2);
        }
        settle(landing);
        bodies = {select(landing, bodies.a, bounced.a), select(landing, bodies.b, bounced.b)};
        grip = select(landing, grip, bounced_grip);
    }
    rows.total_normal += impulse_1 + impulse_2;
    rows.total_tangent += grip;
    return impulse_1 + impulse_2;
}

CAROM_KERNEL bool bounce_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const StepRates& rates = job.rates;
    bool bounced = false;
    for (std::uint32_t block = begin; block < end; ++block) {
        ContactRows& rows = contact_rows(job, block);
        const Mask bouncy = rows.restitution >= 0.0F;
        if (!any(bouncy)) {
            continue;
        }
        const SlotPair slots(job.contacts, block);
        BodyPair bodies = slots.read(job.velocities);
        const Wide speed_1 = rows.line(rows.first).rate(bodies);
        const Wide speed_2 = rows.line(rows.second).rate(bodies);
        const Wide gain = dot(slots.read(job.gains).relative(), rows.normal);
        const Mask hit_1 = bouncy & is_impact(rates, rows.first.gap, speed_1, gain);
        const Mask hit_2 = bouncy & is_impact(rates, rows.second.gap, speed_2, gain);
        if (!any(hit_1 | hit_2)) {
            continue;
        }

        const Wide pressure = resolve_impact(
            rows, bodies, or_zero(hit_1, speed_change(rates, rows.first.gap, speed_1, gain, rows.restitution)),
            or_zero(hit_2, speed_change(rates, rows.second.gap, speed_2, gain, rows.restitution)));
        slots.write(job.velocities, bodies);
        bounced = bounced || any(pressure > 0.0F);
    }
    return bounced;
}

}  // namespace carom::detail::CAROM_ISA
