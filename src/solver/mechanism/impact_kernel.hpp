// An impact on a mechanism feels the joints behind the body that it hits. The impulse that would do for free bodies is
// scaled until it has the same effect through the joints. That scales its loss of energy too, so it adds none, unless a
// stop is met on the way: the mechanism is then heavier in the rebound than in the blow. So the work is counted too.
#pragma once

#include "solver/bounce_kernel.hpp"
#include "solver/mechanism/kernel.hpp"

namespace carom::detail::CAROM_ISA {

// Each costs a few solves of the whole mechanism. Further ones in the same step feel only the body that they hit.
inline constexpr int most_mechanism_impacts = 8;
inline constexpr int most_impact_trials = 4;
inline constexpr float greatest_impact_scale = 1e5F;

// Lets a mechanism's joints answer what has been done to its bodies.
CAROM_APART void answer_impact(const GroupJob& job, std::uint32_t mechanism) {
    if (mechanism != no_mechanism) {
        with_system(job, mechanism / most_in_bundle, [&]<class Packing>(const System<Packing>& system) {
            const DoubleMask who = Packing::mechanisms_from(mechanism % most_in_bundle, 1);
            const DoubleMask changed = take_changes(system, who, 0);
            const bool was_solved = system.state.impacts[mechanism % most_in_bundle] > 1;
            solve_into_slots<false>(system, was_solved ? changed : who);
        });
    }
}

inline std::uint32_t if_affordable(const GroupJob& job, std::uint32_t mechanism) {
    const bool affordable =
        mechanism != no_mechanism &&
        state_of(job, mechanism / most_in_bundle).impacts[mechanism % most_in_bundle]++ < most_mechanism_impacts;
    return affordable ? mechanism : no_mechanism;
}

// How much more of an impulse brings its `work` to zero, from this `power`, which rises by `slope` for each unit.
CAROM_INLINE float until_no_work(float work, float power, float slope) {
    return (lane_of(sqrt(max(splat(power * power - 2 * slope * work), Wide{})), 0) - power) / slope;
}

CAROM_KERNEL void strike_mechanisms(const GroupJob& job, std::uint32_t block, std::uint32_t lane, std::uint32_t a,
                                    std::uint32_t b) {
    const std::uint32_t first = if_affordable(job, a);
    const std::uint32_t second = a == b ? no_mechanism : if_affordable(job, b);
    const auto answer = [&] {
        answer_impact(job, first);
        answer_impact(job, second);
    };
    answer();

    ContactRows& rows = contact_rows(job, block);
    const SlotPair slots(job.contacts, block);
    const BodyPair before = slots.read(job.velocities);
    BodyPair free = before;
    const Mask here = only_lane(lane);
    const Impact impact = resolve_impact(rows, free, needed_changes(job, rows, slots, before, here));
    const Push push = rows.push(impact.first, impact.second) + rows.tangent().push(impact.tangent);
    const auto power = [&](const BodyPair& bodies) {
        return lane_of(dot(push.linear, bodies.relative()) +
                           (push.angular_b * bodies.b.angular - push.angular_a * bodies.a.angular),
                       lane);
    };
    const float first_power = power(before);
    const float wanted = power(free) - first_power;
    // A perfect bounce may do a little work, to make up for half a substep's fall.
    const float start = first_power < -0.5F * wanted ? first_power : -0.5F * wanted;

    float scale = 0;
    const auto apply = [&](float next) {
        BodyPair bodies = slots.read(job.velocities);
        bodies.apply(rows.inertia, or_zero(here, splat(accumulate(scale, next))) * push);
        slots.write(job.velocities, bodies);
        answer();
    };
    // By the secant method, which is exact after one trial unless a stop is met or left.
    float reached = 0;
    float slope = wanted;
    float safe = 0;  // The last scale that did not overdo it.
    float work = 0;
    bool has_overshot = false;
    for (int trial = 0;
         trial < most_impact_trials && wanted > 0 && (reached < 0.99F * wanted || reached > 1.001F * wanted); ++trial) {
        const float last_scale = scale;
        const float needed = (wanted - reached) / slope;
        const float allowed = trial < 2 || has_overshot ? needed : until_no_work(work, start + reached, slope);
        const float next = scale + (allowed < needed ? allowed : needed);
        if (!(next > 0 && next < greatest_impact_scale)) {
            // Nothing can give way.
            rows.restitution = select(here, splat(-1.0F), rows.restitution);
            apply(0);
            break;
        }
        apply(next);
        const float rise = accumulate(reached, power(slots.read(job.velocities)) - first_power);
        slope = rise / (scale - last_scale);
        work += (start + reached - 0.5F * rise) * (scale - last_scale);
        if (reached <= 1.001F * wanted) {
            safe = scale;
        } else if (!has_overshot) {
            has_overshot = true;
            // Something has given way. No slope is steeper than that of free bodies, so this stays on the far side.
            slope = wanted;
        }
        if (allowed < needed) {
            break;
        }
    }
    if (scale > safe) {
        apply(safe);
    }
    rows.total_normal += or_zero(here, scale * (impact.first + impact.second));
    rows.total_tangent += or_zero(here, scale * impact.tangent);
}

}  // namespace carom::detail::CAROM_ISA
