// Moves bodies: into a group's slots, through each substep, and back out.
#pragma once

#include "solver/restraints.hpp"

namespace carom::detail::CAROM_ISA {

using WideTwist = TwistOf<Lanes>;

// False for NaN too.
CAROM_INLINE Mask below(Wide x, float limit) { return abs(x) <= limit; }

// Velocities are never -0, so adding a zero impulse changes no bit and a kernel may skip doing so.
CAROM_INLINE WideTwist limited(const StepRates& rates, WideVec linear, Wide angular) {
    const WideVec v = clamp_length(linear, splat(rates.max_speed));
    const Wide w = clamp(angular, splat(-rates.max_angular_speed), splat(rates.max_angular_speed));
    return {{flush_tiny(v.x), flush_tiny(v.y)}, flush_tiny(w)};
}

inline void load_bodies(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const StepRates& rates = job.rates;
    for (std::uint32_t block = begin; block < end; ++block) {
        const std::uint32_t* bodies = job.bodies + std::size_t{block} * width;
        const auto speed = read(job.motions, bodies, &Motion::speed);
        const auto inertia = read(job.motions, bodies, &Motion::inertia);
        const auto push = read(job.motions, bodies, &Motion::push);
        const auto traits = read(job.motions, bodies, &Motion::traits);

        const Mask dynamic = inertia.inverse_mass > 0.0F;
        const WideVec gravity =
            or_zero(dynamic, push.gravity_scale) * WideVec{splat(rates.gravity.x), splat(rates.gravity.y)};
        WideVec gain = splat(rates.h) * (gravity + inertia.inverse_mass * push.force);
        if (job.restraints != nullptr) {
            gain = free_part(gain, read(job.restraints, bodies).locked);
        }
        const Wide spin_gain = rates.h * (inertia.inverse_inertia * push.torque);

        // A push that overflowed is dropped here, before it can spread to the body's neighbours.
        constexpr float largest = 3e38F;
        const Mask finite = below(gain.x, largest) & below(gain.y, largest) & below(spin_gain, largest);
        job.outcomes[block].broken = static_cast<std::uint16_t>(bits(!finite));

        const Wide keep = 1.0F / (1.0F + rates.h * or_zero(dynamic, traits.linear_damping));
        const Wide keep_spin = 1.0F / (1.0F + rates.h * or_zero(dynamic, traits.angular_damping));
        write_block(job.velocities, block, limited(rates, speed.linear, speed.angular));
        write_block(job.increments, block, limited(rates, select(finite, gain, WideVec{}), or_zero(finite, spin_gain)));
        write_block(job.damping_factors, block, {{keep, keep}, keep_spin});
        write_block(job.masses, block, {inertia.inverse_mass, inertia.inverse_inertia});
        write_block(job.shifts, block, {});
        write_block(job.warm_starts, block, {});
    }
}

// The substep passes treat every float of a slot alike, so they need no transposing.
template <class Visit>
CAROM_INLINE void for_each_float(std::uint32_t begin, std::uint32_t end, Visit visit) {
    for (std::size_t i = std::size_t{begin} * width * 4; i < std::size_t{end} * width * 4; i += width) {
        visit(i);
    }
}

CAROM_INLINE float* floats(Twist* slots) { return reinterpret_cast<float*>(slots); }

inline void first_velocities(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    float* const velocities = floats(job.velocities);
    float* const unconstrained = floats(job.unconstrained);
    const float* const warm_starts = floats(job.warm_starts);
    const float* const factors = floats(job.damping_factors);
    const float* const increments = floats(job.increments);
    for_each_float(begin, end, [&](std::size_t i) {
        const auto warm = load<Wide>(warm_starts + i);
        const Wide free = load<Wide>(velocities + i) * load<Wide>(factors + i) + load<Wide>(increments + i);
        store(unconstrained + i, free);
        store(velocities + i, free + warm);
    });
}

// Warm starting applies each constraint's last impulse again. Those impulses add up to the change of velocity that
// the last substep's constraints made, so it takes one subtraction per body and no pass over the constraints.
inline void next_velocities(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    float* const velocities = floats(job.velocities);
    float* const unconstrained = floats(job.unconstrained);
    const float* const factors = floats(job.damping_factors);
    const float* const increments = floats(job.increments);
    for_each_float(begin, end, [&](std::size_t i) {
        const auto velocity = load<Wide>(velocities + i);
        const Wide warm = velocity - load<Wide>(unconstrained + i);
        const Wide free = velocity * load<Wide>(factors + i) + load<Wide>(increments + i);
        store(unconstrained + i, free);
        store(velocities + i, free + warm);
    });
}

inline void advance_positions(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const float* const velocities = floats(job.velocities);
    float* const shifts = floats(job.shifts);
    const float h = job.rates.h;
    for_each_float(begin, end,
                   [&](std::size_t i) { store(shifts + i, load<Wide>(shifts + i) + h * load<Wide>(velocities + i)); });
}

// Only a dynamic body may rest while it creeps. A kinematic one keeps any speed that it is given.
CAROM_INLINE Wide sleep_speed(const GroupJob& job, const std::uint32_t* bodies, Mask dynamic) {
    const Wide usual = or_zero(dynamic, splat(job.rates.tolerances.sleep_speed));
    if (job.restraints == nullptr) {
        return usual;
    }
    const auto own = read(job.restraints, bodies);
    return select(own.has_sleep_speed > 0.0F, own.sleep_speed, usual);
}

CAROM_INLINE Wide rest_time(const StepRates& rates, Wide before, const WideTwist& velocity, Wide travel, Wide size,
                            Wide most_speed) {
    const Wide speed = max(length(velocity.linear) + abs(velocity.angular) * size, (0.5F / rates.dt) * travel);
    return or_zero(speed <= most_speed, min(before + rates.dt, splat(2 * time_to_sleep)));
}

inline void store_bodies(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const StepRates& rates = job.rates;
    for (std::uint32_t block = begin; block < end; ++block) {
        const std::uint32_t* bodies = job.bodies + std::size_t{block} * width;
        const auto start = read(job.motions, bodies, &Motion::center);
        const auto inertia = read(job.motions, bodies, &Motion::inertia);
        const auto traits = read(job.motions, bodies, &Motion::traits);
        const WideTwist shift = read_block(job.shifts, block);
        const WideTwist solved = read_block(job.velocities, block);

        const WideVec center = start.position + shift.linear;
        const Mask finite = below(center.x, max_coordinate) & below(center.y, max_coordinate) &
                            below(shift.angular, 1e7F) & below(solved.linear.x, 1e30F) & below(solved.linear.y, 1e30F) &
                            below(solved.angular, 1e30F);
        const std::uint32_t present = bits(load<WideInt>(bodies) != 0);
        const std::uint32_t good = present & bits(finite) & ~std::uint32_t{job.outcomes[block].broken};

        const Wide unwrapped = start.angle.rest + shift.angular;
        const Wide turns = or_zero(abs(unwrapped) > pi, round_to_integer(unwrapped * (1 / two_pi)));
        const Wide angle = (unwrapped - turns * two_pi) - turns * two_pi_remainder;
        const WideVec facing = rotation(angle);
        const WideVec origin = center - rotate(facing, inertia.local_center);

        const WideTwist velocity = limited(rates, solved.linear, solved.angular);
        const Wide thickness = traits.thickness;
        const Wide travel = length(shift.linear) + abs(shift.angular) * traits.reach;
        const Wide size = traits.reach + select(thickness < far_away, thickness, splat(rates.tolerances.meter));
        const Wide rested = rest_time(rates, read(job.motions, bodies, &Motion::speed).rest_time, velocity, travel,
                                      size, sleep_speed(job, bodies, inertia.inverse_mass > 0.0F));
        const Wide gravity_scale = read(job.motions, bodies, &Motion::push).gravity_scale;

        Targets<Motion> motions(job.motions, bodies, good);
        motions.write(&Motion::frame, {.position = origin, .rotation = facing});
        motions.write(&Motion::center, {.position = center, .angle = {angle, start.angle.turns + turns}});
        motions.write(&Motion::speed, {.linear = velocity.linear, .angular = velocity.angular, .rest_time = rested});
        motions.write(&Motion::push, {.gravity_scale = gravity_scale});
        Targets<Travel> travels(job.travels, bodies, good);
        travels.write(&Travel::start, start);
        travels.write(&Travel::shift, shift);

        // A body that is already pressed into the ground has that much less to go before it is through.
        const Mask fast = (travel + solved.depth > 0.5F * thickness) | (travel > rates.sweep_distance);
        job.outcomes[block] = {static_cast<std::uint16_t>(good & bits(fast)),
                               static_cast<std::uint16_t>(present & ~good),
                               static_cast<std::uint16_t>(good & bits(rested > 0.0F))};
    }
}

}  // namespace carom::detail::CAROM_ISA
