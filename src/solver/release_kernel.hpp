// Drops the warm start of a jam that has let go. A pinched body's contacts hold huge forces that cancel. Once one of
// them is gone, starting from the others would fire the body into its neighbours before they could be taken back.
#pragma once

#include "solver/body_kernel.hpp"
#include "solver/contact_kernel.hpp"

namespace carom::detail::CAROM_ISA {

// Marks, in a spare float beside its inertia, each body that the last step's forces would fling.
inline bool mark_flung_bodies(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float most = job.rates.tolerances.max_warm_speed;
    bool found = false;
    for (std::uint32_t block = begin; block < end; ++block) {
        const WideVec warm = xy(read_slots(job.shifts, block));
        const Wide squared = dot(warm, warm);
        if (!any(squared > most * most)) {
            continue;
        }
        // A body needs large forces to hold it against a hard push, or if it is fast just to follow a curve.
        const WideVec gain = xy(read_slots(job.gains, block));
        const WideVec velocity = xy(read_slots(job.velocities, block));
        const Mask flung = squared > most * most + dot(velocity, velocity) + 4.0F * dot(gain, gain);
        Quad inertia = read_slots(job.inertias, block);
        inertia.w = or_zero(flung, splat(1.0F));
        write_slots(job.inertias, block, inertia);
        found = found || any(flung);
    }
    return found;
}

// Returns whether any contact of a marked body still had a force.
inline bool release_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    bool found = false;
    for (std::uint32_t block = begin; block < end; ++block) {
        const SlotPair slots(job.contacts, block);
        const BodyPair marks = slots.read(job.inertias);
        const Mask marked = marks.a.w + marks.b.w > 0.0F;
        if (!any(marked)) {
            continue;
        }
        ContactRows& rows = contact_rows(job, block);
        found = found || any(marked & (rows.first.impulse + rows.second.impulse > 0.0F));
        const auto drop = [&](Wide& impulse) { return accumulate(impulse, or_zero(!marked, impulse)); };
        const Wide first = drop(rows.first.impulse);
        const Wide second = drop(rows.second.impulse);
        BodyPair warm = slots.read(job.shifts);
        warm.apply(rows.inertia, rows.push(first, second) + rows.tangent().push(drop(rows.grip_impulse)));
        slots.write(job.shifts, warm);
    }
    return found;
}

}  // namespace carom::detail::CAROM_ISA
