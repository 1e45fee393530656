// Solves contacts by Erin Catto's "soft step": each substep pushes overlap out through a stiff damped spring, moves
// the bodies, and then relaxes the velocities so that the push adds no energy.
#pragma once

#include "base/lean.hpp"
#include "solver/turning_kernel.hpp"

namespace carom::detail::CAROM_ISA {

CAROM_INLINE void prefetch_manifolds(const GroupJob& job, std::uint32_t block, std::uint32_t end) {
    if (block < end) {
        const std::uint32_t* pairs = block_items(job.contacts, block);
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            prefetch(&job.manifolds[pairs[lane]].plane);
            prefetch(&job.manifolds[pairs[lane]].impulses);
        }
    }
}

// Takes the locked axes out of the rows' masses. A row that locks leave next to no way to move has next to no mass, or
// it would fire its bodies along what freedom they have.
CAROM_APART void lock_contact_axes(const GroupJob& job, const SlotPair& slots, ContactRows& rows) {
    constexpr float least_freedom = 1e-3F;
    const WideVec locks_a = locks_of(job, slots.a);
    const WideVec locks_b = locks_of(job, slots.b);
    const Mask locked = locks_a.x + locks_a.y + locks_b.x + locks_b.y > 0.0F;
    if (!any(locked)) {
        return;
    }
    ContactInertia& inertia = rows.inertia;
    const Wide unlocked = inertia.linear_a.x + inertia.linear_b.x;
    inertia.linear_a = free_part(inertia.linear_a, locks_a);
    inertia.linear_b = free_part(inertia.linear_b, locks_b);
    const auto along = [&](WideVec direction) {
        const WideVec squares{direction.x * direction.x, direction.y * direction.y};
        return PairInertia{dot(squares, inertia.linear_a), inertia.angular_a, dot(squares, inertia.linear_b),
                           inertia.angular_b};
    };
    const auto reweigh = [&](Wide& mass, const Line& line) {
        const Wide yield = line.inverse_mass(along(line.direction));
        const Wide least = least_freedom * unlocked;
        const Wide inverse = inverse_or_zero(max(yield, least));
        mass = select(locked, (yield * inverse) * inverse, mass);
    };
    reweigh(rows.first.mass, rows.line(rows.first));
    reweigh(rows.second.mass, rows.line(rows.second));
    reweigh(rows.tangent_mass, rows.tangent());
    rows.coupling =
        select(locked, rows.line(rows.first).coupling(along(rows.normal), rows.line(rows.second)), rows.coupling);
}

// A mechanism can sway far more slowly than the body that it stands on could bounce, and a contact that is stiffer than
// `contact_frequency` would feed that sway. So the ground gives to it as a free body does.
CAROM_INLINE Wide jointed_give(const SlotMassOf<Lanes>& a, const SlotMassOf<Lanes>& b, bool grounded) {
    constexpr float stiffening = grounded_frequency / contact_frequency;
    return or_zero(a.jointed + b.jointed > 0.0F, splat(grounded ? stiffening * stiffening : 1.0F));
}

// How far the contact's present impulses bend it.
CAROM_INLINE Wide deflection(const ContactRows& rows, const Softness& soft) {
    const PairInertia inertia = rows.inertia.along_freest_axes();
    const Wide speed = max(rows.first.impulse * rows.line(rows.first).inverse_mass(inertia),
                           rows.second.impulse * rows.line(rows.second).inverse_mass(inertia));
    return soft.compliance * select(rows.in_mechanism(), rows.jointed_give * speed, speed);
}

// Pushing overlap out against a load does work, which a mechanism's springs would keep: a trampoline would throw ever
// higher. So while a load is passing, the overlap that it did not cause waits.
CAROM_APART Wide overlap_to_keep(const ContactRows& rows, const Softness& soft, Wide force) {
    const Wide passing = max(force - sustained_force_margin * rows.sustained_force, Wide{}) * inverse_or_zero(force);
    const Wide overlap = -min(rows.first.gap, rows.second.gap) - deflection(rows, soft);
    return or_zero(rows.in_mechanism(), passing * max(overlap, Wide{}));
}

CAROM_INLINE const Softness& softness_of(const GroupJob& job, std::uint32_t block) {
    return job.contacts.blocks[block].grounded ? job.rates.grounded : job.rates.contact;
}

inline bool prepare_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float h = job.rates.warm_share * job.rates.h;
    const float landing_ratio = job.rates.feels_backing ? landing_mass_ratio : far_away;
    Mask bouncy{};
    for (std::uint32_t block = begin; block < end; ++block) {
        prefetch_manifolds(job, block + 2, end);
        const std::uint32_t* pairs = block_items(job.contacts, block);
        const SlotPair slots(job.contacts, block);
        ContactRows& rows = contact_rows(job, block);
        const auto plane = read(job.manifolds, pairs, &Manifold::plane);
        const auto levers = read(job.manifolds, pairs, &Manifold::levers);
        const auto forces = read(job.manifolds, pairs, &Manifold::forces);
        const auto surface = read(job.manifolds, pairs, &Manifold::grip);
        rows.normal = plane.normal;
        rows.first = {levers.a_1, levers.b_1, Wide{}, plane.gap_1, h * forces.normal_1};
        rows.second = {levers.a_2, levers.b_2, Wide{}, plane.gap_2, h * forces.normal_2};
        rows.start_gap_1 = plane.gap_1;
        rows.start_gap_2 = plane.gap_2;
        // The points are halfway across the gap or the overlap, but an impact gives its spin where the surfaces met.
        const Wide force = forces.normal_1 + forces.normal_2;
        const Mask arrives = force == 0.0F;
        const Wide half_gap = or_zero(arrives, 0.5F * min(plane.gap_1, plane.gap_2));
        rows.tangent_lever_a = surface.lever_a - half_gap;
        rows.tangent_lever_b = surface.lever_b + half_gap;
        rows.tangent_impulse = h * forces.tangent;
        rows.friction = surface.friction;
        rows.surface_speed = forces.surface_speed;
        rows.restitution = surface.restitution;
        rows.sustained_force = read(job.manifolds, pairs, &Manifold::impulses).sustained_force;
        lead_contacts(job, pairs, slots, rows);

        const auto mass_a = read(job.masses, slots.a);
        const auto mass_b = read(job.masses, slots.b);
        const PairInertia inertia = PairInertia::of(mass_a, mass_b);
        rows.inertia = {{inertia.linear_a, inertia.linear_a},
                        {inertia.linear_b, inertia.linear_b},
                        inertia.angular_a,
                        inertia.angular_b};
        rows.jointed_give = jointed_give(mass_a, mass_b, job.contacts.blocks[block].grounded);
        rows.first.mass = inverse_or_zero(rows.line(rows.first).inverse_mass(inertia));
        rows.second.mass = inverse_or_zero(rows.line(rows.second).inverse_mass(inertia));
        rows.coupling = rows.line(rows.first).coupling(inertia, rows.line(rows.second));
        rows.tangent_mass = inverse_or_zero(rows.tangent().inverse_mass(inertia));
        if (!is_lean && job.restraints != nullptr) {
            lock_contact_axes(job, slots, rows);
        }
        rows.kept_overlap = any(rows.in_mechanism()) ? overlap_to_keep(rows, softness_of(job, block), force) : Wide{};
        rows.total_normal = rows.total_second = rows.total_tangent = rows.impacts = Wide{};
        // A hard landing is an impact even if it does not bounce. Left to the substeps, its impulse would be warm
        // started, and taking that back again tips over a box that should slide, or throws a weight off a light one.
        const Mask landing = arrives & (max(inertia.linear_a, inertia.linear_b) >
                                        landing_ratio * min(inertia.linear_a, inertia.linear_b));
        const Mask may_hit = (rows.restitution > 0.0F) | landing | rows.in_mechanism();
        rows.restitution = select(may_hit, rows.restitution, splat(-1.0F));
        bouncy |= may_hit;

        BodyPair warm = slots.read(job.warm_starts);
        warm.apply(rows.inertia,
                   rows.push(rows.first.impulse, rows.second.impulse) + rows.tangent().push(rows.tangent_impulse));
        slots.write(job.warm_starts, warm);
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
CAROM_INLINE void solve_points(ContactRows& rows, BodyPair& bodies, float lead, Law plan) {
    settle_points(rows, bodies, plan(rows.first, rows.parting(rows.first, bodies, lead)), rows.first.impulse,
                  plan(rows.second, rows.parting(rows.second, bodies, lead)), rows.second.impulse);
}

// Coulomb friction. Clamping the running total lets a later pass take back what an earlier one overdid.
CAROM_INLINE void solve_friction(const ContactRows& rows, BodyPair& bodies, Wide goal, Wide& impulse, Wide pressure) {
    const Wide limit = rows.friction * pressure;
    const Wide wanted = impulse + rows.tangent_mass * (goal - rows.tangent().rate(bodies));
    bodies.apply(rows.inertia, rows.tangent().push(accumulate(impulse, clamp(wanted, -limit, limit))));
}

// Warm starting repeats the last substep's impulse even when an impact is over, so a stack that lands would spring
// back up. A point that starts to unload therefore sheds most of what it holds above its sustained load, at once.
CAROM_INLINE Wide shed_impulse(Wide excess, Wide change) {
    return max(min(-shed_gain * change, shed_share * (excess + change)), Wide{});
}

CAROM_KERNEL void solve_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const StepRates& rates = job.rates;
    const float inverse_h = rates.inverse_h;
    const float lead = rates.lead;
    const float deep_gap = -rates.deep_overlap;
    const float least_impact = rates.tolerances.least_impact;
    const float sustained_time = sustained_force_margin * rates.h;
    const Wide fastest_push = splat(-rates.tolerances.max_push_speed);
    Twist* const velocities = job.velocities;
    for (std::uint32_t block = begin; block < end; ++block) {
        const bool grounded = job.contacts.blocks[block].grounded;
        const Softness soft = softness_of(job, block);
        const Softness deep = grounded ? rates.grounded : rates.deep_contact;
        const SlotPair slots(job.contacts, block);
        BodyPair bodies = slots.read(velocities);
        ContactRows& rows = contact_rows(job, block);
        const Wide shallow_scale =
            select(rows.in_mechanism(), 1.0F - (1 - soft.mass_scale) * rows.jointed_give, splat(soft.mass_scale));
        solve_points(rows, bodies, lead, [&](const PointRow& point, Wide speed) {
            // Shapes that are still apart may close the gap, but no more. Overlap is pushed out softly.
            const Mask apart = point.gap > 0.0F;
            const Wide pushed = min(point.gap + rows.kept_overlap, Wide{});
            const Mask shallow = pushed > deep_gap;
            const Wide push_rate =
                select(shallow, splat(soft.mass_scale * soft.bias_rate), splat(deep.mass_scale * deep.bias_rate));
            const Wide bias = select(apart, inverse_h * point.gap, max(push_rate * pushed, fastest_push));
            const Wide scale = select(apart, splat(1.0F), select(shallow, shallow_scale, splat(deep.mass_scale)));
            const Wide mass = scale * point.mass;
            Wide change = ((scale - 1.0F) * point.impulse - point.mass * bias) - mass * speed;

            const Wide excess = point.impulse - max(sustained_time * rows.sustained_force, least_impact * point.mass);
            if (const Mask sheds = shallow & (excess > 0.0F); any(sheds)) {
                change -= or_zero(sheds, shed_impulse(excess, change));
            }
            return PointPlan{change, mass * rows.coupling};
        });
        slots.write(velocities, bodies);
    }
}

CAROM_KERNEL void relax_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float inverse_h = job.rates.inverse_h;
    const float lead = job.rates.lead;
    const float summed_lead = job.rates.summed_lead;
    const bool last = job.rates.substep == job.rates.substeps;
    Twist* const velocities = job.velocities;
    for (std::uint32_t block = begin; block < end; ++block) {
        ContactRows& rows = contact_rows(job, block);
        const SlotPair slots(job.contacts, block);
        const BodyPair shifts = slots.read(job.shifts);
        rows.first.gap = rows.start_gap_1 + rows.parting(rows.first, shifts, summed_lead);
        rows.second.gap = rows.start_gap_2 + rows.parting(rows.second, shifts, summed_lead);

        BodyPair bodies = slots.read(velocities);
        solve_points(rows, bodies, lead, [&](const PointRow& point, Wide speed) {
            return PointPlan{point.mass * (-inverse_h * max(point.gap, Wide{}) - speed), point.mass * rows.coupling};
        });

        const Wide pressure = rows.first.impulse + rows.second.impulse;
        solve_friction(rows, bodies, rows.surface_speed - lead * rows.tangent_bend, rows.tangent_impulse, pressure);
        rows.total_normal += pressure;
        rows.total_second += rows.second.impulse;
        rows.total_tangent += rows.tangent_impulse;

        if (last && job.contacts.blocks[block].grounded) {
            const Wide depth = -min(rows.first.gap, rows.second.gap);
            bodies.a.depth = max(depth, bodies.a.depth);
            bodies.b.depth = max(depth, bodies.b.depth);
        }
        slots.write(velocities, bodies);
    }
}

// A normal that is out of date matters as much as friction fails to hide it, and friction does not hold a ball still.
// An impact keeps to one normal: the tilt that it makes in soft contacts is not the bodies' own.
CAROM_INLINE Wide allowed_turn(const ContactRows& rows, const StepRates& rates) {
    const Wide hidden = or_zero(!rows.has_ball(rates.tolerances), reuse_share_of_friction * rows.friction);
    const Wide load =
        max(sustained_force_margin * rates.dt * rows.sustained_force, rates.tolerances.least_impact * rows.first.mass);
    return select(rows.total_normal > load, splat(reuse_angle),
                  clamp(hidden, splat(least_reuse_angle), splat(reuse_angle)));
}

// Bodies that move together keep their points, until they have turned too far for the normal to hold.
CAROM_INLINE Mask has_drifted(const ContactRows& rows, const DriftOf<Lanes>& drift, const StepRates& rates) {
    const Tolerances& tolerances = rates.tolerances;
    const Wide arm_a = abs(rows.tangent_lever_a) + max(abs(rows.first.lever_a), abs(rows.second.lever_a));
    const Wide arm_b = abs(rows.tangent_lever_b) + max(abs(rows.first.lever_b), abs(rows.second.lever_b));
    const PairInertia inertia = rows.inertia.along_freest_axes();
    const Wide arm = max(or_zero(inertia.linear_a > 0.0F, arm_a), or_zero(inertia.linear_b > 0.0F, arm_b));
    // A kinematic body that starts to turn has its riders followed from then on.
    const Wide driven =
        or_zero(inertia.linear_a == 0.0F, drift.turn_a) + or_zero(inertia.linear_b == 0.0F, drift.turn_b);
    const Mask turned = (driven != 0.0F) | (max(abs(drift.turn_a), abs(drift.turn_b)) > allowed_turn(rows, rates));
    return turned | (max(0.5F * abs(drift.closing), abs(drift.sliding)) + arm * abs(drift.turn_b - drift.turn_a) >
                     clamp(margin_share * arm, splat(tolerances.slop), splat(tolerances.reuse_distance)));
}

// Shapes that are about to meet need the normal of that moment. `closing` is the last step's change of the gap.
CAROM_INLINE Mask is_arriving(Wide gap, Wide closing, const Tolerances& tolerances) {
    return (gap > 0.0F) & (closing < -0.1F * tolerances.slop) & (gap + 2.0F * closing < tolerances.slop);
}

inline void store_contacts(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float sustained_share = 1 - 1 / (1 + sustained_force_rate * job.rates.dt);
    const float inverse_h = job.rates.inverse_h;
    for (std::uint32_t block = begin; block < end; ++block) {
        prefetch_manifolds(job, block + 2, end);
        const ContactRows& rows = contact_rows(job, block);
        const std::uint32_t* pairs = block_items(job.contacts, block);
        const Block info = job.contacts.blocks[block];

        const BodyPair shifts = SlotPair(job.contacts, block).read(job.shifts);
        const auto before = read(job.manifolds, pairs, &Manifold::drift);
        const Wide closing = rows.parting(rows.first, shifts, job.rates.summed_lead);
        const DriftOf<Lanes> drift{.closing = before.closing + closing,
                                   .sliding = before.sliding + rows.tangent().rate(shifts),
                                   .turn_a = before.turn_a + shifts.a.angular,
                                   .turn_b = before.turn_b + shifts.b.angular};

        Targets<Manifold> out(job.manifolds, pairs, info.lanes);
        out.write(&Manifold::plane,
                  {.normal = rows.found_normal,
                   .gap_1 = rows.start_gap_1 + closing,
                   .gap_2 = rows.start_gap_2 + rows.parting(rows.second, shifts, job.rates.summed_lead)});
        out.write(&Manifold::forces, {.normal_1 = storable(inverse_h * rows.first.impulse),
                                      .normal_2 = storable(inverse_h * rows.second.impulse),
                                      .tangent = storable(inverse_h * rows.tangent_impulse),
                                      .surface_speed = rows.surface_speed});
        out.write(&Manifold::drift, drift);
        const Wide force = inverse_h * (rows.first.impulse + rows.second.impulse);
        const Wide sustained = rows.sustained_force + sustained_share * (force - rows.sustained_force);
        out.write(&Manifold::impulses, {.normal = storable(rows.total_normal),
                                        .tangent = storable(rows.total_tangent),
                                        .sustained_force = storable(sustained)});

        const Mask stale = has_drifted(rows, drift, job.rates) |
                           is_arriving(min(rows.first.gap, rows.second.gap), closing, job.rates.tolerances);
        for_each_lane(bits(stale) & info.lanes,
                      [&](std::uint32_t lane) { job.statuses[pairs[lane]].flags |= pair_flag::stale; });

        if (job.deflections != nullptr) {
            const Wide bent = deflection(rows, softness_of(job, block));
            store(job.contact_forces + std::size_t{block} * width, force);
            store(job.deflections + std::size_t{block} * width, bent);
            job.noted_contacts[block] =
                static_cast<std::uint16_t>(bits(bent > job.rates.least_deflection) & info.lanes);
        }
    }
}

}  // namespace carom::detail::CAROM_ISA
