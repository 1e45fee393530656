// A contact's normal and levers are held for a whole step, while its bodies turn. Left as they were found, they would
// lag, and drain or feed whatever swings, spins or rocks. So they are *led* on to the mean time of the substeps'
// forces, and the rows' speeds are *bent* for the time before and after that.
//
// Two bodies that turn as one keep their levers, and only the normal moves. A followed contact's points move too
// (`collision/follow_kernel.hpp`). Any other contact is left as it is.
#pragma once

#include "solver/contact_rows.hpp"

namespace carom::detail::CAROM_ISA {

// Cayley's form, which is a true rotation for any angle, and that angle's to second order.
CAROM_INLINE WideVec small_rotation(Wide angle) {
    const Wide scale = 1.0F / (1.0F + 0.25F * (angle * angle));
    return {2.0F * scale - 1.0F, angle * scale};
}

// Bends are right only to second order in a step's turn, and what is left over can feed a quick spin. Any share that is
// left out is made up at the next step's start, as by an impact, which always takes energy.
CAROM_INLINE Wide bent_share(Wide turn) { return max(1.0F - 0.5F * (turn * turn), Wide{}); }

// How a contact point moves on one body. Its levers are paired as (friction's, the normal's).
struct Rolling {
    Wide turn;    // The normal's rate of turning, as the body sees it.
    Wide travel;  // The point's speed over the surface.

    [[nodiscard]] CAROM_INLINE WideVec rates(WideVec levers) const {
        return {-turn * levers.y, turn * levers.x - travel};
    }

    [[nodiscard]] CAROM_INLINE WideVec after(Wide time, WideVec levers) const {
        const WideVec turned = small_rotation(time * turn);
        return rotate(turned, levers) + (0.5F * time * travel) * WideVec{turned.y, -1.0F - turned.x};
    }
};

// How a contact's rows change in a step.
struct Turning {
    Wide spin;  // Of the normal, as far as it is led.
    Wide turn;  // In radians. A lever's change counts as an arc at the bodies' radius of gyration.
};

// Each surface is a circle about a point of its body, and the normal joins those two points.
CAROM_APART Turning lead_levers(const StepRates& rates, const BodyPair& bodies, const PairInertia& inertia,
                                const CurvatureOf<Lanes>& curvature, Mask lanes, ContactRows& rows) {
    const Wide slip = rows.tangent().rate(bodies);
    const Wide rolling = bodies.b.angular - bodies.a.angular;
    const Wide sliding = curvature.inverse_sum * slip;
    const Rolling a{sliding + curvature.share_b * rolling,
                    curvature.share_a * slip + curvature.reduced_radius * rolling};
    const Rolling b{sliding - curvature.share_a * rolling,
                    curvature.reduced_radius * rolling - curvature.share_b * slip};
    const Wide spin = bodies.a.angular + a.turn;

    const Mask first = rows.first.gap <= rows.second.gap;
    const WideVec on_a{rows.tangent_lever_a, select(first, rows.first.lever_a, rows.second.lever_a)};
    const WideVec on_b{rows.tangent_lever_b, select(first, rows.first.lever_b, rows.second.lever_b)};
    const WideVec rates_a = a.rates(on_a);
    const WideVec rates_b = b.rates(on_b);
    // A lever that goes round quickly is not told by its rate, however short it is.
    const auto square = [&](WideVec change, Wide turn) {
        return dot(change, change) * (1.0F + rates.dt * rates.dt * (turn * turn));
    };
    const Wide of_levers = inertia.angular_a * square(rates_a, a.turn) + inertia.angular_b * square(rates_b, b.turn);
    const Wide turn =
        rates.dt * sqrt(max(spin * spin, of_levers * inverse_or_zero(inertia.linear_a + inertia.linear_b)));
    const Wide share = greatest_led_turn / max(turn, splat(greatest_led_turn));

    const WideVec bends = share * (bodies.b.angular * rates_b - bodies.a.angular * rates_a);
    const Wide time = rates.force_time * share;
    const auto set = [&](Wide& field, Wide value) { field = select(lanes, value, field); };
    set(rows.tangent_bend, bends.x);
    set(rows.bend, bends.y);
    set(rows.tangent_lever_a, a.after(time, on_a).x);
    set(rows.tangent_lever_b, b.after(time, on_b).x);
    const auto lead = [&](PointRow& point) {
        set(point.lever_a, a.after(time, {on_a.x, point.lever_a}).y);
        set(point.lever_b, b.after(time, {on_b.x, point.lever_b}).y);
    };
    lead(rows.first);
    lead(rows.second);
    return {share * spin, turn};
}

// `turned` is how far the normal has turned since it was found.
CAROM_INLINE void lead_normal(const StepRates& rates, const BodyPair& bodies, Wide turned, const Turning& turning,
                              ContactRows& rows) {
    const Mask turns = turning.turn != 0.0F;
    const Wide spin = turning.spin;
    const auto normal_at = [&](float time) { return rotate(small_rotation(turned + time * spin), rows.normal); };
    // The velocities are half a substep behind the positions.
    const WideVec bends = spin * unrotate(normal_at(-0.5F * rates.h), bodies.relative());
    const Wide share = bent_share(turning.turn);
    rows.bend = select(turns, share * (rows.bend + bends.y), rows.bend);
    rows.tangent_bend = select(turns, share * (rows.tangent_bend - bends.x), rows.tangent_bend);
    // A velocity that turns has less than its length along any one line. Without this, cargo would creep round a drum.
    // But the rows' masses are those of a unit normal, so a bounce would overshoot.
    const Wide stretch =
        1.0F + (rates.dt * rates.dt + 3 * rates.h * rates.h) / 24 * or_zero(rows.restitution == 0.0F, spin * spin);
    rows.normal = select(turns, stretch * normal_at(rates.force_time), rows.normal);
}

// A ball's own spin does not move its contact.
CAROM_INLINE Wide spin_of_b(const StepRates& rates, const ContactRows& rows, const BodyPair& bodies) {
    return select(rows.has_ball(rates.tolerances), bodies.a.angular, bodies.b.angular);
}

CAROM_INLINE Mask spin_alike(const StepRates& rates, const ContactRows& rows, const BodyPair& bodies) {
    const Wide spin = abs(bodies.a.angular);
    return (spin > least_shared_spin) &
           (abs(spin_of_b(rates, rows, bodies) - bodies.a.angular) < shared_turn_tolerance * spin);
}

// Of two bodies that turn as one, and otherwise zero. It is the slowest of their spins and that of the line between
// their centres, since a contact that is led too far gains energy.
CAROM_INLINE Wide shared_spin(const StepRates& rates, const ContactRows& rows, const BodyPair& bodies) {
    const WideVec line{rows.tangent_lever_a - rows.tangent_lever_b, rows.first.lever_b - rows.first.lever_a};
    const WideVec velocity = unrotate(rows.normal, bodies.relative());
    const Wide spin = bodies.a.angular;
    const WideVec slip = velocity - spin * perpendicular(line);
    const Wide allowed = shared_turn_tolerance * spin;
    const Mask as_one = spin_alike(rates, rows, bodies) & (dot(slip, slip) < allowed * allowed * dot(line, line));

    const Wide of_line = abs(cross(line, velocity)) * inverse_or_zero(dot(line, line));
    const Wide slowest = min(min(abs(spin_of_b(rates, rows, bodies)), of_line), splat(greatest_led_turn / rates.dt));
    return or_zero(as_one, clamp(spin, -slowest, slowest));
}

// `places` is null if no lane is followed.
CAROM_APART void lead_rows(const GroupJob& job, const std::uint32_t* pairs, const SlotPair& slots,
                           const std::uint32_t* places, ContactRows& rows) {
    const BodyPair bodies = slots.read(job.velocities);
    const Wide spin = shared_spin(job.rates, rows, bodies);
    Turning turning{spin, job.rates.dt * abs(spin)};
    if (places != nullptr) {
        const Mask followed = load<WideInt>(places) != 0;
        const PairInertia inertia = PairInertia::of(read(job.masses, slots.a), read(job.masses, slots.b));
        const auto curvature = read(job.followed.list, places, &FollowedPair::curvature);
        const Turning led = lead_levers(job.rates, bodies, inertia, curvature, followed, rows);
        turning = {select(followed, led.spin, spin), select(followed, led.turn, turning.turn)};
    }
    if (any(turning.turn != 0.0F)) {
        lead_normal(job.rates, bodies, read(job.manifolds, pairs, &Manifold::drift).turn_a, turning, rows);
    }
}

// The rows have their normal, levers, gaps and restitution as the manifolds do.
CAROM_INLINE void lead_contacts(const GroupJob& job, const std::uint32_t* pairs, const SlotPair& slots,
                                ContactRows& rows) {
    rows.found_normal = rows.normal;
    rows.bend = rows.tangent_bend = Wide{};
    std::uint32_t places[width];
    std::uint32_t followed = 0;
    if (job.followed.places != nullptr) {
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            followed |= places[lane] = job.followed.places[pairs[lane]];
        }
    }
    if (followed != 0 || any(spin_alike(job.rates, rows, slots.read(job.velocities)))) {
        lead_rows(job, pairs, slots, followed != 0 ? places : nullptr, rows);
    }
}

}  // namespace carom::detail::CAROM_ISA
