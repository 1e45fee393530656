// Rolling resistance: dry friction on the turning of two bodies that touch. It has passes and rows of its own, so that
// contacts without it pay nothing.
#pragma once

#include "solver/contact_kernel.hpp"

namespace carom::detail::CAROM_ISA {

struct RollingRows {
    Wide lever;  // The most torque for each unit of normal force.
    Wide inertia, impulse;
};

CAROM_INLINE RollingRows& rolling_rows(const GroupJob& job, std::uint32_t block) {
    return static_cast<RollingRows*>(job.rolling_rows)[block];
}

CAROM_INLINE Push twisting(Wide impulse) { return {WideVec{}, impulse, impulse}; }

// Only a round shape that can turn rolls.
CAROM_INLINE Wide rolling_lever(const GroupJob& job, const std::uint32_t* pairs, const ContactInertia& inertia) {
    float resistances[2][width];
    float radii[2][width];
    for (std::uint32_t lane = 0; lane < width; ++lane) {
        const PairEnds& ends = job.pair_ends[pairs[lane]];
        resistances[0][lane] = job.rolling_resistances[ends.part_a];
        resistances[1][lane] = job.rolling_resistances[ends.part_b];
        radii[0][lane] = job.covers[ends.part_a].hull.radius;
        radii[1][lane] = job.covers[ends.part_b].hull.radius;
    }
    return max(load<Wide>(resistances[0]), load<Wide>(resistances[1])) *
           max(or_zero(inertia.angular_a > 0.0F, load<Wide>(radii[0])),
               or_zero(inertia.angular_b > 0.0F, load<Wide>(radii[1])));
}

inline bool prepare_rolling(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    bool found = false;
    for (std::uint32_t block = begin; block < end; ++block) {
        const std::uint32_t* pairs = block_items(job.contacts, block);
        const ContactRows& contact = contact_rows(job, block);
        RollingRows& rows = rolling_rows(job, block);
        rows.lever = rolling_lever(job, pairs, contact.inertia);
        if (!any(rows.lever > 0.0F)) {
            continue;
        }
        found = true;
        const Wide limit = rows.lever * (contact.first.impulse + contact.second.impulse);
        const Wide torque = read(job.manifolds, pairs, &Manifold::impulses).rolling_torque;
        rows.inertia = inverse_or_zero(contact.inertia.angular_a + contact.inertia.angular_b);
        rows.impulse = clamp((job.rates.warm_share * job.rates.h) * torque, -limit, limit);

        const SlotPair slots(job.contacts, block);
        BodyPair warm = slots.read(job.warm_starts);
        warm.apply(contact.inertia, twisting(rows.impulse));
        slots.write(job.warm_starts, warm);
    }
    return found;
}

inline void resist_rolling(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t block = begin; block < end; ++block) {
        RollingRows& rows = rolling_rows(job, block);
        if (!any(rows.lever > 0.0F)) {
            continue;
        }
        const ContactRows& contact = contact_rows(job, block);
        const SlotPair slots(job.contacts, block);
        BodyPair bodies = slots.read(job.velocities);
        const Wide limit = rows.lever * (contact.first.impulse + contact.second.impulse);
        const Wide wanted = rows.impulse + rows.inertia * (bodies.a.angular - bodies.b.angular);
        bodies.apply(contact.inertia, twisting(accumulate(rows.impulse, clamp(wanted, -limit, limit))));
        slots.write(job.velocities, bodies);
    }
}

// After store_contacts, which leaves no torque.
inline void store_rolling(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t block = begin; block < end; ++block) {
        const RollingRows& rows = rolling_rows(job, block);
        const std::uint32_t* pairs = block_items(job.contacts, block);
        for_each_lane(bits(rows.lever > 0.0F), [&](std::uint32_t lane) {
            job.manifolds[pairs[lane]].impulses.rolling_torque =
                lane_of(storable(job.rates.inverse_h * rows.impulse), lane);
        });
    }
}

}  // namespace carom::detail::CAROM_ISA
