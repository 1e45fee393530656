// Moves bodies: into a group's slots, through each substep, and back out.
#pragma once

#include "simd/wide_math.hpp"
#include "solver/kernels.hpp"

namespace carom::detail::CAROM_ISA {

CAROM_INLINE Quad read_slots(const Slot* slots, std::uint32_t block) {
    return gather([&](std::uint32_t lane) { return slots + std::size_t{block} * width + lane; });
}

CAROM_INLINE void write_slots(Slot* slots, std::uint32_t block, const Quad& quad) {
    scatter([&](std::uint32_t lane) { return slots + std::size_t{block} * width + lane; }, quad);
}

// False for NaN too.
CAROM_INLINE Mask below(Wide x, float limit) { return abs(x) <= limit; }

// Velocities are never -0, so adding a zero impulse changes no bit and a kernel may skip doing so.
CAROM_INLINE Quad limited(const StepRates& rates, WideVec linear, Wide angular) {
    const WideVec v = clamp_length(linear, splat(rates.max_speed));
    const Wide w = clamp(angular, splat(-rates.max_angular_speed), splat(rates.max_angular_speed));
    return {flush_tiny(v.x), flush_tiny(v.y), flush_tiny(w), Wide{}};
}

inline void load_bodies(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const StepRates& rates = job.rates;
    for (std::uint32_t block = begin; block < end; ++block) {
        const std::uint32_t* bodies = job.bodies + std::size_t{block} * width;
        const Quad speed = gather(job.motions, bodies, &Motion::speed);
        const Quad inertia = gather(job.motions, bodies, &Motion::inertia);
        const Quad push = gather(job.motions, bodies, &Motion::push);
        const Quad traits = gather(job.motions, bodies, &Motion::traits);

        const Mask dynamic = inertia.x > 0.0F;
        const WideVec gravity = or_zero(dynamic, push.w) * WideVec{splat(rates.gravity.x), splat(rates.gravity.y)};
        const WideVec gain = splat(rates.h) * (gravity + inertia.x * xy(push));
        const Wide spin_gain = rates.h * (inertia.y * push.z);

        // A push that overflowed is dropped here, before it can spread to the body's neighbours.
        constexpr float largest = 3e38F;
        const Mask finite = below(gain.x, largest) & below(gain.y, largest) & below(spin_gain, largest);
        job.outcomes[block].broken = static_cast<std::uint16_t>(bits(!finite));

        const Wide keep = 1.0F / (1.0F + rates.h * or_zero(dynamic, traits.x));
        const Wide keep_spin = 1.0F / (1.0F + rates.h * or_zero(dynamic, traits.y));
        write_slots(job.velocities, block, limited(rates, xy(speed), speed.z));
        write_slots(job.gains, block, limited(rates, select(finite, gain, WideVec{}), or_zero(finite, spin_gain)));
        write_slots(job.keeps, block, {keep, keep, keep_spin, Wide{}});
        write_slots(job.inertias, block, {inertia.x, inertia.y, Wide{}, Wide{}});
        write_slots(job.shifts, block, Quad{});
    }
}

// The substep passes treat every float of a slot alike, so they need no transposing.
template <class Visit>
CAROM_INLINE void for_each_float(std::uint32_t begin, std::uint32_t end, Visit visit) {
    for (std::size_t i = std::size_t{begin} * width * 4; i < std::size_t{end} * width * 4; i += width) {
        visit(i);
    }
}

CAROM_INLINE float* floats(Slot* slots) { return reinterpret_cast<float*>(slots); }

// Until this runs, `shifts` holds the velocity change from the constraints' forces of the last step.
inline void first_velocities(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    float* const velocities = floats(job.velocities);
    float* const free = floats(job.free);
    float* const warm = floats(job.shifts);
    const float* const keeps = floats(job.keeps);
    const float* const gains = floats(job.gains);
    for_each_float(begin, end, [&](std::size_t i) {
        const Wide unconstrained = load<Wide>(velocities + i) * load<Wide>(keeps + i) + load<Wide>(gains + i);
        store(free + i, unconstrained);
        store(velocities + i, unconstrained + load<Wide>(warm + i));
        store(warm + i, Wide{});
    });
}

// Warm starting applies each constraint's last impulse again. Those impulses add up to the change of velocity that
// the last substep's constraints made, so it takes one subtraction per body and no pass over the constraints.
inline void next_velocities(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    float* const velocities = floats(job.velocities);
    float* const free = floats(job.free);
    const float* const keeps = floats(job.keeps);
    const float* const gains = floats(job.gains);
    for_each_float(begin, end, [&](std::size_t i) {
        const auto velocity = load<Wide>(velocities + i);
        const Wide warm = velocity - load<Wide>(free + i);
        const Wide unconstrained = velocity * load<Wide>(keeps + i) + load<Wide>(gains + i);
        store(free + i, unconstrained);
        store(velocities + i, unconstrained + warm);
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
CAROM_INLINE Wide rest_time(const StepRates& rates, Wide before, const Quad& velocity, Wide travel, Wide size,
                            Mask dynamic) {
    const Wide speed = max(length(xy(velocity)) + abs(velocity.z) * size, (0.5F / rates.dt) * travel);
    const Mask resting = speed <= or_zero(dynamic, splat(rates.tolerances.sleep_speed));
    return or_zero(resting, min(before + rates.dt, splat(2 * time_to_sleep)));
}

inline void store_bodies(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    const StepRates& rates = job.rates;
    for (std::uint32_t block = begin; block < end; ++block) {
        const std::uint32_t* bodies = job.bodies + std::size_t{block} * width;
        const Quad start = gather(job.motions, bodies, &Motion::center);
        const Quad inertia = gather(job.motions, bodies, &Motion::inertia);
        const Quad traits = gather(job.motions, bodies, &Motion::traits);
        const Quad shift = read_slots(job.shifts, block);
        const Quad solved = read_slots(job.velocities, block);

        const WideVec center = xy(start) + xy(shift);
        const Mask finite = below(center.x, max_coordinate) & below(center.y, max_coordinate) & below(shift.z, 1e7F) &
                            below(solved.x, 1e30F) & below(solved.y, 1e30F) & below(solved.z, 1e30F);
        const std::uint32_t present = bits(load<WideInt>(bodies) != 0);
        const std::uint32_t good = present & bits(finite) & ~std::uint32_t{job.outcomes[block].broken};

        const Wide unwrapped = start.z + shift.z;
        const Wide turns = or_zero(abs(unwrapped) > pi, round_to_integer(unwrapped * (1 / two_pi)));
        const Wide angle = (unwrapped - turns * two_pi) - turns * two_pi_remainder;
        const WideVec facing = rotation(angle);
        const WideVec origin = center - rotate(facing, zw(inertia));

        const Quad velocity = limited(rates, xy(solved), solved.z);
        const Wide thickness = traits.z;
        const Wide travel = length(xy(shift)) + abs(shift.z) * traits.w;
        const Wide size = traits.w + select(thickness < far_away, thickness, splat(rates.tolerances.meter));
        const Wide rested =
            rest_time(rates, gather(job.motions, bodies, &Motion::speed).w, velocity, travel, size, inertia.x > 0.0F);
        const Wide gravity_scale = gather(job.motions, bodies, &Motion::push).w;

        Targets<Motion> motions(job.motions, bodies, good);
        motions.write(&Motion::frame, {origin.x, origin.y, facing.x, facing.y});
        motions.write(&Motion::center, {center.x, center.y, angle, start.w + turns});
        motions.write(&Motion::speed, {velocity.x, velocity.y, velocity.z, rested});
        motions.write(&Motion::push, {Wide{}, Wide{}, Wide{}, gravity_scale});
        Targets<Travel> travels(job.travels, bodies, good);
        travels.write(&Travel::start, start);
        travels.write(&Travel::shift, shift);

        // A body that is already pressed into the ground has that much less to go before it is through.
        const Wide depth = solved.w;
        job.outcomes[block] = {static_cast<std::uint16_t>(good & bits(travel + depth > 0.5F * thickness)),
                               static_cast<std::uint16_t>(present & ~good),
                               static_cast<std::uint16_t>(good & bits(rested >= time_to_sleep))};
    }
}

}  // namespace carom::detail::CAROM_ISA
