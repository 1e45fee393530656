// Solves contacts by Erin Catto's "soft step": each substep pushes overlap out through a stiff damped spring, moves
// the bodies, and then relaxes the velocities so that the push adds no energy.
#pragma once

#include "solver/body_pair.hpp"

namespace carom::detail::CAROM_ISA {

struct PointRow {
    Wide lever_a, lever_b, mass, gap, impulse;
};

struct ContactRows {
    WideVec normal;
    PairInertia inertia;
    PointRow first, second;
    Wide coupling;  // Between the two points.

    // Read only when relaxing.
    Wide start_gap_1, start_gap_2;
    Wide grip_lever_a, grip_lever_b, grip_mass, grip_impulse;
    Wide friction, surface_speed;
    Wide total_normal, total_tangent;
    Wide restitution;

    [[nodiscard]] CAROM_INLINE Line line(const PointRow& point) const { return {normal, point.lever_a, point.lever_b}; }
    [[nodiscard]] CAROM_INLINE Line tangent() const { return {perpendicular(normal), grip_lever_a, grip_lever_b}; }

    [[nodiscard]] CAROM_INLINE Push push(Wide at_first, Wide at_second) const {
        return {(at_first + at_second) * normal, at_first * first.lever_a + at_second * second.lever_a,
                at_first * first.lever_b + at_second * second.lever_b};
    }

    // The tangent impulse that would stop all slipping.
    [[nodiscard]] CAROM_INLINE Wide impulse_to_grip(const BodyPair& bodies) const {
        return grip_mass * (surface_speed - tangent().rate(bodies));
    }
};

CAROM_INLINE ContactRows& contact_rows(const GroupJob& job, std::uint32_t block) {
    return static_cast<ContactRows*>(job.contacts.rows)[block];
}

CAROM_INLINE void prefetch_manifolds(const GroupJob& job, std::uint32_t block, std::uint32_t end) {
    if (block < end) {
        const std::uint32_t* pairs = block_items(job.contacts, block);
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            prefetch(&job.manifolds[pairs[lane]].plane);
            prefetch(&job.manifolds[pairs[lane]].impulses);
        }
    }
}

inline bool prepare_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float h = job.rates.h;
    Mask bouncy{};
    for (std::uint32_t block = begin; block < end; ++block) {
        prefetch_manifolds(job, block + 2, end);
        const std::uint32_t* pairs = block_items(job.contacts, block);
        const SlotPair slots(job.contacts, block);
        ContactRows& rows = contact_rows(job, block);
        rows.inertia = slots.inertia(job);

        const Quad plane = gather(job.manifolds, pairs, &Manifold::plane);
        const Quad levers = gather(job.manifolds, pairs, &Manifold::levers);
        const Quad forces = gather(job.manifolds, pairs, &Manifold::forces);
        rows.normal = xy(plane);
        rows.first = {levers.x, levers.y, Wide{}, plane.z, h * forces.x};
        rows.second = {levers.z, levers.w, Wide{}, plane.w, h * forces.y};
        rows.first.mass = inverse_or_zero(rows.line(rows.first).inverse_mass(rows.inertia));
        rows.second.mass = inverse_or_zero(rows.line(rows.second).inverse_mass(rows.inertia));
        rows.coupling = rows.line(rows.first).coupling(rows.inertia, rows.line(rows.second));
        rows.start_gap_1 = plane.z;
        rows.start_gap_2 = plane.w;

        const Quad grip = gather(job.manifolds, pairs, &Manifold::grip);
        rows.grip_lever_a = grip.x;
        rows.grip_lever_b = grip.y;
        rows.grip_mass = inverse_or_zero(rows.tangent().inverse_mass(rows.inertia));
        rows.grip_impulse = h * forces.z;
        rows.friction = grip.z;
        rows.surface_speed = forces.w;
        rows.total_normal = rows.total_tangent = Wide{};
        rows.restitution = grip.w;
        bouncy |= grip.w > 0.0F;

        BodyPair warm = slots.read(job.shifts);
        warm.apply(rows.inertia,
                   rows.push(rows.first.impulse, rows.second.impulse) + rows.tangent().push(rows.grip_impulse));
        slots.write(job.shifts, warm);
    }
    return any(bouncy);
}

// Solves the first point, then the second, and pushes the bodies once for both.
// `wanted(point, speed)` gives a point's new total impulse, before it is kept from pulling.
template <class Law>
CAROM_INLINE void solve_points(ContactRows& rows, BodyPair& bodies, Law wanted) {
    const Wide speed_1 = rows.line(rows.first).rate(bodies);
    const Wide speed_2 = rows.line(rows.second).rate(bodies);
    const Wide change_1 = accumulate(rows.first.impulse, max(wanted(rows.first, speed_1), Wide{}));
    const Wide change_2 =
        accumulate(rows.second.impulse, max(wanted(rows.second, speed_2 + rows.coupling * change_1), Wide{}));
    bodies.apply(rows.inertia, rows.push(change_1, change_2));
}

inline void solve_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float inverse_h = job.rates.inverse_h;
    const Wide fastest_push = splat(-job.rates.tolerances.max_push_speed);
    Slot* const velocities = job.velocities;
    for (std::uint32_t block = begin; block < end; ++block) {
        const Softness soft = job.contacts.blocks[block].kind != 0 ? job.rates.grounded : job.rates.contact;
        const SlotPair slots(job.contacts, block);
        BodyPair bodies = slots.read(velocities);
        solve_points(contact_rows(job, block), bodies, [&](const PointRow& point, Wide speed) {
            // Shapes that are still apart may close the gap, but no more. Overlap is pushed out softly.
            const Mask apart = point.gap > 0.0F;
            const Wide bias =
                select(apart, inverse_h * point.gap, max((soft.mass_scale * soft.bias_rate) * point.gap, fastest_push));
            const Wide scale = select(apart, splat(1.0F), splat(soft.mass_scale));
            return (scale * point.impulse - point.mass * bias) - (scale * point.mass) * speed;
        });
        slots.write(velocities, bodies);
    }
}

template <bool last>
void relax_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float inverse_h = job.rates.inverse_h;
    Slot* const velocities = job.velocities;
    for (std::uint32_t block = begin; block < end; ++block) {
        ContactRows& rows = contact_rows(job, block);
        const SlotPair slots(job.contacts, block);
        const BodyPair shifts = slots.read(job.shifts);
        rows.first.gap = rows.start_gap_1 + rows.line(rows.first).rate(shifts);
        rows.second.gap = rows.start_gap_2 + rows.line(rows.second).rate(shifts);

        BodyPair bodies = slots.read(velocities);
        solve_points(rows, bodies, [&](const PointRow& point, Wide speed) {
            return (point.impulse - point.mass * (inverse_h * max(point.gap, Wide{}))) - point.mass * speed;
        });

        // Coulomb friction. Clamping the running total lets a later pass take back what an earlier one overdid.
        const Wide pressure = rows.first.impulse + rows.second.impulse;
        const Wide limit = rows.friction * pressure;
        const Wide wanted = clamp(rows.grip_impulse + rows.impulse_to_grip(bodies), -limit, limit);
        rows.tangent().apply(bodies, rows.inertia, accumulate(rows.grip_impulse, wanted));
        rows.total_normal += pressure;
        rows.total_tangent += wanted;

        // The spare float tells the continuous pass how deep each body is in the ground.
        if (last && job.contacts.blocks[block].kind != 0) {
            const Wide depth = -min(rows.first.gap, rows.second.gap);
            bodies.a.w = max(depth, bodies.a.w);
            bodies.b.w = max(depth, bodies.b.w);
        }
        slots.write(velocities, bodies);
    }
}

inline void store_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float inverse_h = job.rates.inverse_h;
    for (std::uint32_t block = begin; block < end; ++block) {
        prefetch_manifolds(job, block + 2, end);
        const ContactRows& rows = contact_rows(job, block);
        const std::uint32_t* pairs = block_items(job.contacts, block);
        const Block info = job.contacts.blocks[block];

        const BodyPair shifts = SlotPair(job.contacts, block).read(job.shifts);
        const Quad before = gather(job.manifolds, pairs, &Manifold::drift);
        const WideVec moved = xy(before) + shifts.relative();
        const Quad drift{moved.x, moved.y, before.z + shifts.a.z, before.w + shifts.b.z};

        Targets<Manifold> out(job.manifolds, pairs, info.lanes);
        out.write(&Manifold::plane, {rows.normal.x, rows.normal.y, rows.first.gap, rows.second.gap});
        out.write(&Manifold::forces,
                  {flush_tiny(inverse_h * rows.first.impulse), flush_tiny(inverse_h * rows.second.impulse),
                   flush_tiny(inverse_h * rows.grip_impulse), rows.surface_speed});
        out.write(&Manifold::drift, drift);
        out.write(&Manifold::impulses, {rows.total_normal, rows.total_tangent, Wide{}, Wide{}});

        const Wide arm_a = abs(rows.grip_lever_a) + max(abs(rows.first.lever_a), abs(rows.second.lever_a));
        const Wide arm_b = abs(rows.grip_lever_b) + max(abs(rows.first.lever_b), abs(rows.second.lever_b));
        const Wide distance = abs(drift.x) + abs(drift.y) + arm_a * abs(drift.z) + arm_b * abs(drift.w);
        const Mask stale =
            (distance > job.rates.tolerances.reuse_distance) | (max(abs(drift.z), abs(drift.w)) > reuse_angle);
        for_each_lane(bits(stale) & info.lanes,
                      [&](std::uint32_t lane) { job.statuses[pairs[lane]].flags |= pair_flag::stale; });

        if (job.contacts.strains != nullptr) {
            const Softness& soft = info.kind != 0 ? job.rates.grounded : job.rates.contact;
            const Wide speed = max(rows.first.impulse * rows.line(rows.first).inverse_mass(rows.inertia),
                                   rows.second.impulse * rows.line(rows.second).inverse_mass(rows.inertia));
            store(job.contacts.strains + std::size_t{block} * width, soft.compliance * speed);
        }
    }
}

}  // namespace carom::detail::CAROM_ISA
