// Restitution. Impacts are resolved pair by pair before the step's solve, and the pass is repeated so that they travel
// along a row of bodies as they do in Newton's cradle. No impact adds energy, however many there are.
#pragma once

#include "solver/contact_kernel.hpp"

namespace carom::detail::CAROM_ISA {

// Whether a point is an impact: it is closing fast enough, and it touches or will within this step.
CAROM_INLINE Mask is_impact(const StepRates& rates, Wide gap, Wide speed, Wide gain) {
    const Wide gap_after = gap + rates.dt * (speed + static_cast<float>(rates.substeps) * gain);
    const float slowest = rates.restitution_threshold + 0.01F * rates.tolerances.sleep_speed;
    return (speed < -slowest) & ((gap <= rates.tolerances.slop) | (gap_after < 0.0F));
}

// Newton's law of impact. Semi-implicit Euler keeps a velocity that is half a substep behind the position, so that
// half substep's gain is part of the speed to reflect. Without it a perfect ball loses 1% on each bounce.
CAROM_INLINE Wide speed_change(Wide speed, Wide gain, Wide restitution) {
    return max(-(1.0F + restitution) * (speed + 0.5F * gain), Wide{});
}

// Both points at once, so that a box that lands flat rises flat: a 2x2 complementarity problem.
CAROM_INLINE WideVec impact_impulses(const ContactRows& rows, Wide change_1, Wide change_2) {
    const WideVec alone{rows.first.mass * change_1, rows.second.mass * change_2};
    const Wide spill_1 = rows.first.mass * rows.coupling;
    const Wide spill_2 = rows.second.mass * rows.coupling;
    const Wide determinant = 1.0F - spill_1 * spill_2;
    const WideVec together =
        inverse_or_zero(determinant) * WideVec{alone.x - spill_1 * alone.y, alone.y - spill_2 * alone.x};

    const Mask both =
        (change_1 > 0.0F) & (change_2 > 0.0F) & (determinant > 1e-3F) & (together.x > 0.0F) & (together.y > 0.0F);
    const Mask first_leads = alone.x * change_1 >= alone.y * change_2;
    return select(both, together, {or_zero(first_leads, alone.x), or_zero(!first_leads, alone.y)});
}

inline bool bounce_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const StepRates& rates = job.rates;
    bool bounced = false;
    for (std::uint32_t block = begin; block < end; ++block) {
        ContactRows& rows = contact_rows(job, block);
        const Mask bouncy = rows.restitution > 0.0F;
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

        const WideVec impulses = impact_impulses(rows, or_zero(hit_1, speed_change(speed_1, gain, rows.restitution)),
                                                 or_zero(hit_2, speed_change(speed_2, gain, rows.restitution)));
        bodies.apply(rows.inertia, rows.push(impulses.x, impulses.y));
        const Wide pressure = impulses.x + impulses.y;
        const Wide grip = clamp(rows.impulse_to_grip(bodies), -rows.friction * pressure, rows.friction * pressure);
        rows.tangent().apply(bodies, rows.inertia, grip);
        rows.total_normal += pressure;
        rows.total_tangent += grip;
        slots.write(job.velocities, bodies);
        bounced = bounced || any(pressure > 0.0F);
    }
    return bounced;
}

}  // namespace carom::detail::CAROM_ISA
