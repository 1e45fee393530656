// Drops a warm start that is stale. A pinched body's contacts hold huge forces that cancel. Once one of them is gone,
// starting from the others would fire the body into its neighbours before they could be taken back.
#pragma once

#include "solver/body_kernel.hpp"
#include "solver/contact_kernel.hpp"

namespace carom::detail::CAROM_ISA {

// Marks each body that the last step's forces would fling.
inline bool mark_flung_bodies(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float most = job.rates.tolerances.max_warm_speed;
    bool found = false;
    for (std::uint32_t block = begin; block < end; ++block) {
        const WideVec warm = read_block(job.warm_starts, block).linear;
        const Wide squared = dot(warm, warm);
        if (!any(squared > most * most)) {
            continue;
        }
        // A body needs large forces to hold it against a hard push, or if it is fast just to follow a curve.
        const WideVec gain = read_block(job.increments, block).linear;
        const WideVec velocity = read_block(job.velocities, block).linear;
        auto mass = read_block(job.masses, block);
        // A mechanism's joints answer its contacts, and take no part in the warm start.
        const Mask flung =
            (squared > most * most + dot(velocity, velocity) + 4.0F * dot(gain, gain)) & (mass.jointed == 0.0F);
        mass.flung = or_zero(flung, splat(1.0F));
        write_block(job.masses, block, mass);
        found = found || any(flung);
    }
    return found;
}

// Returns whether any contact of a marked body still had a force.
inline bool release_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    bool found = false;
    for (std::uint32_t block = begin; block < end; ++block) {
        const SlotPair slots(job.contacts, block);
        const Mask marked = read(job.masses, slots.a).flung + read(job.masses, slots.b).flung > 0.0F;
        if (!any(marked)) {
            continue;
        }
        ContactRows& rows = contact_rows(job, block);
        found = found || any(marked & (rows.first.impulse + rows.second.impulse > 0.0F));
        const auto drop = [&](Wide& impulse) { return accumulate(impulse, or_zero(!marked, impulse)); };
        const Wide first = drop(rows.first.impulse);
        const Wide second = drop(rows.second.impulse);
        BodyPair warm = slots.read(job.warm_starts);
        warm.apply(rows.inertia, rows.push(first, second) + rows.tangent().push(drop(rows.tangent_impulse)));
        slots.write(job.warm_starts, warm);
    }
    return found;
}

}  // namespace carom::detail::CAROM_ISA
