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
    Wide usual_force;
    Wide restitution;  // Negative if the contact is not to be treated as an impact.

    [[nodiscard]] CAROM_INLINE Line line(const PointRow& point) const { return {normal, point.lever_a, point.lever_b}; }
    [[nodiscard]] CAROM_INLINE Line tangent() const { return {perpendicular(normal), grip_lever_a, grip_lever_b}; }

    [[nodiscard]] CAROM_INLINE Push push(Wide at_first, Wide at_second) const {
        return {(at_first + at_second) * normal, at_first * first.lever_a + at_second * second.lever_a,
                at_first * first.lever_b + at_second * second.lever_b};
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
    const float h = job.rates.warm_share * job.rates.h;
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

        if (job.damps_blows) {
            rows.usual_force = gather(job.manifolds, pairs, &Manifold::impulses).z;
        }

        const Quad grip = gather(job.manifolds, pairs, &Manifold::grip);
        rows.grip_lever_a = grip.x;
        rows.grip_lever_b = grip.y;
        rows.grip_mass = inverse_or_zero(rows.tangent().inverse_mass(rows.inertia));
        rows.grip_impulse = h * forces.z;
        rows.friction = grip.z;
        rows.surface_speed = forces.w;
        rows.total_normal = rows.total_tangent = Wide{};
        // A hard landing is an impact even if it does not bounce. Left to the substeps, its impulse would be warm
        // started, and taking that back again tips over a box that should slide.
        const Mask landing =
            (forces.x + forces.y == 0.0F) & (splat(std::int32_t{job.contacts.blocks[block].kind}) != 0);
        const Mask may_hit = (grip.w > 0.0F) | landing;
        rows.restitution = select(may_hit, grip.w, splat(-1.0F));
        bouncy |= may_hit;

        BodyPair warm = slots.read(job.shifts);
        warm.apply(rows.inertia,
                   rows.push(rows.first.impulse, rows.second.impulse) + rows.tangent().push(rows.grip_impulse));
        slots.write(job.shifts, warm);
    }
    return any(bouncy);
}

// What one point would do if the other did nothing.
struct PointPlan {
    Wide change;  // To its impulse, before it is kept from pulling.
    Wide yield;   // How much less it needs for each unit of change in the other's.
};

// Settles both points at once, a 2x2 complementarity problem: taken in turn, they would rock a box that lies flat.
// The second's change is foreseen from the linear system, after which solving each in turn is exact.
CAROM_INLINE void settle_points(const ContactRows& rows, BodyPair& bodies, const PointPlan& first, Wide& impulse_1,
                                const PointPlan& second, Wide& impulse_2) {
    // Points that nearly coincide are one point, and it does not matter how they share the load.
    const Wide gain = 1.0F / max(1.0F - first.yield * second.yield, splat(0.02F));
    const Wide foreseen = max(gain * (second.change - second.yield * first.change), -impulse_2);
    const Wide change_1 = max(first.change - first.yield * foreseen, -impulse_1);
    const Wide change_2 = max(second.change - second.yield * change_1, -impulse_2);
    impulse_1 += change_1;
    impulse_2 += change_2;
    bodies.apply(rows.inertia, rows.push(change_1, change_2));
}

template <class Law>
CAROM_INLINE void solve_points(ContactRows& rows, BodyPair& bodies, Law plan) {
    settle_points(rows, bodies, plan(rows.first, rows.line(rows.first).rate(bodies)), rows.first.impulse,
                  plan(rows.second, rows.line(rows.second).rate(bodies)), rows.second.impulse);
}

// Coulomb friction. Clamping the running total lets a later pass take back what an earlier one overdid.
CAROM_INLINE void solve_friction(const ContactRows& rows, BodyPair& bodies, Wide& impulse, Wide pressure) {
    const Wide limit = rows.friction * pressure;
    const Wide wanted = impulse + rows.grip_mass * (rows.surface_speed - rows.tangent().rate(bodies));
    rows.tangent().apply(bodies, rows.inertia, accumulate(impulse, clamp(wanted, -limit, limit)));
}

// Warm starting repeats the last substep's impulse even when a blow is over, so a stack that lands would spring back
// up. A point that starts to unload therefore sheds most of what it holds above its usual load, at once.
CAROM_INLINE Wide spent_blow(Wide usual_impulse, Wide impulse, Wide change) {
    return max(min(-shed_gain * change, shed_share * (impulse + change - usual_impulse)), Wide{});
}

CAROM_KERNEL void solve_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float inverse_h = job.rates.inverse_h;
    const float deepest_blow = 2 * job.rates.tolerances.speculative;
    const float least_blow = job.rates.tolerances.least_blow;
    const float usual_time = usual_force_margin * job.rates.h;
    const Wide fastest_push = splat(-job.rates.tolerances.max_push_speed);
    Slot* const velocities = job.velocities;
    for (std::uint32_t block = begin; block < end; ++block) {
        const Softness soft = job.contacts.blocks[block].kind != 0 ? job.rates.grounded : job.rates.contact;
        const SlotPair slots(job.contacts, block);
        BodyPair bodies = slots.read(velocities);
        ContactRows& rows = contact_rows(job, block);
        solve_points(rows, bodies, [&](const PointRow& point, Wide speed) {
            // Shapes that are still apart may close the gap, but no more. Overlap is pushed out softly.
            const Mask apart = point.gap > 0.0F;
            const Wide bias =
                select(apart, inverse_h * point.gap, max((soft.mass_scale * soft.bias_rate) * point.gap, fastest_push));
            const Wide scale = select(apart, splat(1.0F), splat(soft.mass_scale));
            const Wide mass = scale * point.mass;
            Wide change = ((scale - 1.0F) * point.impulse - point.mass * bias) - mass * speed;
            if (job.damps_blows) {
                // A deep point has yet to be pushed out, and needs all that it holds.
                change -= or_zero(
                    point.gap > -deepest_blow,
                    spent_blow(max(usual_time * rows.usual_force, least_blow * point.mass), point.impulse, change));
            }
            return PointPlan{change, mass * rows.coupling};
        });
        slots.write(velocities, bodies);
    }
}

template <bool last>
CAROM_KERNEL void relax_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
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
            return PointPlan{point.mass * (-inverse_h * max(point.gap, Wide{}) - speed), point.mass * rows.coupling};
        });

        const Wide pressure = rows.first.impulse + rows.second.impulse;
        solve_friction(rows, bodies, rows.grip_impulse, pressure);
        rows.total_normal += pressure;
        rows.total_tangent += rows.grip_impulse;

        // The spare float tells the continuous pass how deep each body is in the ground.
        if (last && job.contacts.blocks[block].kind != 0) {
            const Wide depth = -min(rows.first.gap, rows.second.gap);
            bodies.a.w = max(depth, bodies.a.w);
            bodies.b.w = max(depth, bodies.b.w);
        }
        slots.write(velocities, bodies);
    }
}

// Bodies that move together keep their points, until they have turned too far for the normal to hold.
CAROM_INLINE Mask has_drifted(const ContactRows& rows, const Quad& drift, const Tolerances& tolerances) {
    const Wide arm_a = abs(rows.grip_lever_a) + max(abs(rows.first.lever_a), abs(rows.second.lever_a));
    const Wide arm_b = abs(rows.grip_lever_b) + max(abs(rows.first.lever_b), abs(rows.second.lever_b));
    const Wide arm = max(or_zero(rows.inertia.linear_a > 0.0F, arm_a), or_zero(rows.inertia.linear_b > 0.0F, arm_b));
    const Mask turned = max(abs(drift.z), abs(drift.w)) > reuse_angle;
    return turned | (max(0.5F * abs(drift.x), abs(drift.y)) + arm * abs(drift.w - drift.z) > tolerances.reuse_distance);
}

inline void store_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float usual_share = 1 - 1 / (1 + usual_force_rate * job.rates.dt);
    const float inverse_h = job.rates.inverse_h;
    for (std::uint32_t block = begin; block < end; ++block) {
        prefetch_manifolds(job, block + 2, end);
        const ContactRows& rows = contact_rows(job, block);
        const std::uint32_t* pairs = block_items(job.contacts, block);
        const Block info = job.contacts.blocks[block];

        const BodyPair shifts = SlotPair(job.contacts, block).read(job.shifts);
        const Quad before = gather(job.manifolds, pairs, &Manifold::drift);
        const Quad drift{before.x + rows.line(rows.first).rate(shifts), before.y + rows.tangent().rate(shifts),
                         before.z + shifts.a.z, before.w + shifts.b.z};

        Targets<Manifold> out(job.manifolds, pairs, info.lanes);
        out.write(&Manifold::plane, {rows.normal.x, rows.normal.y, rows.first.gap, rows.second.gap});
        out.write(&Manifold::forces,
                  {storable(inverse_h * rows.first.impulse), storable(inverse_h * rows.second.impulse),
                   storable(inverse_h * rows.grip_impulse), rows.surface_speed});
        out.write(&Manifold::drift, drift);
        const Wide force = inverse_h * (rows.first.impulse + rows.second.impulse);
        const Wide usual = job.damps_blows ? rows.usual_force + usual_share * (force - rows.usual_force) : force;
        out.write(&Manifold::impulses,
                  {storable(rows.total_normal), storable(rows.total_tangent), storable(usual), Wide{}});

        const Mask stale = has_drifted(rows, drift, job.rates.tolerances);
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
