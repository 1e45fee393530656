// Solves the joints of a net, which has too many loops for the exact solve, as contacts are solved: a colour at a time,
// each as a stiff damped spring, and warm started.
#pragma once

#include "solver/joints/wide_joint.hpp"

namespace carom::detail::CAROM_ISA {

// A body in a net has at least this share of the inertia that its mass would have at all its anchors.
inline constexpr float least_inertia_share = 0.1F;
inline constexpr float geometric_stiffness_share = 0.5F;

// Sums over a body's joints.
template <class N>
struct LeverageOf {
    typename N::Real arms_squared, stiffness;
    typename N::Vector unused;
};

CAROM_INLINE LeverageOf<Floats>* leverages(const GroupJob& job) {
    return reinterpret_cast<LeverageOf<Floats>*>(job.shifts);
}

struct NetPass {
    const StepRates& rates;
    Softness softness;  // Rigid and without bias when relaxing.
    const PairInertia& inertia;
    BodyPair& bodies;
};

// A spring stiffer than a net's rigid joints is no better than they are.
template <class Value>
CAROM_INLINE Riser<Value, Wide> net_spring(const StepRates& rates, Value stretch, Wide stiffness, Wide damping,
                                           Wide inverse_mass) {
    const float frequency = two_pi * joint_frequency * rates.inverse_h;
    const Wide stiffest = (frequency * frequency) * inverse_or_zero(inverse_mass);
    return spring_riser(stretch, min(stiffness, stiffest), damping, inverse_mass, rates.h, 3);
}

template <class Measure>
struct NetRow {
    Measure measure;
    WideRowLaw<Lanes> law;
    Wide impulse;
    Wide start_rate;
    Riser<Wide, Wide> spring;

    CAROM_INLINE void begin(const BodyPair& bodies) { start_rate = measure.rate(bodies); }

    [[nodiscard]] CAROM_INLINE Mask is_running(const BodyPair& bodies, float dt) const {
        return is_motor_running(law.drive, start_rate, measure.rate(bodies), dt);
    }

    template <bool relaxing>
    CAROM_INLINE void solve(const NetPass& pass) {
        const Wide inverse_mass = measure.inverse_mass(pass.inertia);
        const Wide mass = inverse_or_zero(inverse_mass);
        const Wide rate = measure.rate(pass.bodies);
        const auto holding = [&](Wide target) { return impulse + mass * (target - rate); };
        const Band<Wide> band = law.band(measure.position, splat(pass.softness.bias_rate), pass.rates.inverse_h);

        Wide driven{};
        if (any(law.drive.strength > 0.0F)) {
            if (!relaxing) {
                spring = net_spring(pass.rates, measure.position, law.drive.stiffness, law.drive.damping, inverse_mass);
            }
            const Wide share = share_of(spring.weight, mass);
            driven = share * holding(spring.target + law.motor_target(band));
            driven = or_zero(law.drive.strength > 0.0F, clamp(driven, -law.drive.strength, law.drive.strength));
            if (const Mask both = law.has_spring_and_motor(); any(both)) {
                const Wide sprung = share * holding(spring.target);
                const Wide most = (1.0F - share) * law.drive.strength;
                driven = select(both, clamp(holding(law.motor_target(band)), sprung - most, sprung + most), driven);
            }
        }
        const Mask inside = (measure.position > law.stops.min) & (measure.position < law.stops.max);
        const Wide scale = select(inside, splat(1.0F), splat(pass.softness.mass_scale));
        const Wide stopped = clamp(driven, scale * holding(band.low), scale * holding(band.high));
        const Wide change = accumulate(impulse, clamp(stopped, -law.stops.strength, law.stops.strength));
        pass.bodies.apply(pass.inertia, measure.push(change));
    }
};

template <>
struct NetRow<AnchorGap<Lanes>> {
    AnchorGap<Lanes> measure;
    GapLaw<Lanes> law;
    WideVec impulse;

    CAROM_INLINE void begin(const BodyPair& /*bodies*/) {}
    [[nodiscard]] CAROM_INLINE Mask is_running(const BodyPair& bodies, float dt) const {
        return any(law.drive.rate != 0.0F) ? law.is_running(measure.rate(bodies), dt) : Mask{};
    }

    template <bool relaxing>
    CAROM_INLINE void solve(const NetPass& pass) {
        WideVec target = splat(-pass.softness.bias_rate) * measure.position;
        Wide scale = splat(pass.softness.mass_scale);
        const Mask sprung = law.drive.stiffness > 0.0F;
        if (any(law.drive.strength > 0.0F)) {
            const auto spring =
                net_spring(pass.rates, measure.position, law.drive.stiffness, law.drive.damping, splat(1.0F));
            target = select(sprung, spring.target, target);
            scale = select(sprung, share_of(spring.weight, splat(1.0F)), scale);
            const Mask motor = law.drive.damping >= rigid;
            target = select(motor, law.drive.rate * law.heading, target);
            scale = select(motor, splat(1.0F), scale);
        }
        const WideVec wanted = scale * (impulse + impulse_for(pass.inertia, target - measure.rate(pass.bodies)));
        const WideVec total = clamp_length(relaxing ? select(sprung, impulse, wanted) : wanted, law.strength);
        pass.bodies.apply(pass.inertia, measure.push(accumulate(impulse, total)));
    }

    // Solves (m + i p p' + j q q') x = change, where p and q are the arms turned a quarter turn.
    // The determinant is written as a sum of positive terms, so that a long arm on a small body cannot cancel it.
    [[nodiscard]] CAROM_INLINE WideVec impulse_for(const PairInertia& inertia, WideVec change) const {
        const Wide m = inertia.linear_a + inertia.linear_b;
        const Wide i = inertia.angular_a;
        const Wide j = inertia.angular_b;
        const WideVec a = measure.arm_a;
        const WideVec b = measure.arm_b;
        const Wide skew = cross(a, b);
        const Wide determinant = m * (m + i * dot(a, a) + j * dot(b, b)) + (i * skew) * (j * skew);
        return inverse_or_zero(determinant) * (m * change + (i * dot(a, change)) * a + (j * dot(b, change)) * b);
    }
};

// These are the same for every form of joint, so a build for size has them only once.

inline void push_pair(const SlotPair& slots, Twist* twists, const PairInertia& inertia, const auto& push) {
    BodyPair bodies = slots.read(twists);
    bodies.apply(inertia, push);
    slots.write(twists, bodies);
}

inline PairInertia inertia_of(const GroupJob& job, const SlotPair& slots) {
    return PairInertia::of(read(job.masses, slots.a), read(job.masses, slots.b));
}

inline void add_leverage(const GroupJob& job, const std::uint32_t* side, WideVec arm, WideVec reach, Wide pull) {
    auto sums = read(leverages(job), side);
    sums.arms_squared += dot(arm, arm);
    sums.stiffness += pull * length(reach);
    write(leverages(job), side, sums);
}

template <class JointShape>
struct NetJoints : WideJoint<Lanes, JointShape, NetRow> {
    PairInertia inertia;

    template <bool relaxing>
    inline void solve(const GroupJob& job, const SlotPair& slots) {
        BodyPair bodies = slots.read(job.velocities);
        const NetPass pass{job.rates, relaxing ? Softness{} : job.rates.joint, inertia, bodies};
        this->rows.each([&](auto& row, auto...) { row.template solve<relaxing>(pass); });
        slots.write(job.velocities, bodies);
    }
};

// Calls `stage(joints, slots, block)`.
template <class Stage>
inline void for_each_net_block(const GroupJob& job, std::uint32_t begin, std::uint32_t end, Stage stage) {
    const ConstraintLanes& lanes = job.net_joints;
    while (begin < end) {
        for_each_form([&]<class JointShape>(JointShape) {
            for (; begin < end && lanes.blocks[begin].form == JointShape::form; ++begin) {
                void* const rows = static_cast<char*>(lanes.rows) + job.net_offsets[begin];
                stage(*static_cast<NetJoints<JointShape>*>(rows), SlotPair(lanes, begin), begin);
            }
        });
    }
}

inline std::size_t net_rows_size(JointForm form) {
    std::size_t size = 0;
    for_each_form(
        [&]<class JointShape>(JointShape) { size = JointShape::form == form ? sizeof(NetJoints<JointShape>) : size; });
    return size;
}

// Also sums what brace_net_bodies needs of each body. Nothing has moved yet, so the sums borrow its shift.
CAROM_KERNEL void load_net(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_net_block(
        job, begin, end,
        [&]<class JointShape>(NetJoints<JointShape>& joints, const SlotPair& slots, std::uint32_t block) {
            joints.load(job, block_items(job.net_joints, block), StartingPlace<Lanes>::of(job, slots.a),
                        StartingPlace<Lanes>::of(job, slots.b));
            if constexpr (JointShape::has_anchors) {
                const Wide pull = job.rates.h * length(joints.push().linear);
                add_leverage(job, slots.a, joints.start.arm_a, joints.rows.first.measure.arm_a, pull);
                add_leverage(job, slots.b, joints.start.arm_b, joints.start.arm_b, pull);
            }
        });
}

// One joint at a time cannot settle a body that turns far more easily than its joints move it, and the net would blow
// up. So its inertia has a floor, and its joints' geometric stiffness is added as damping.
inline void brace_net_bodies(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t block = begin; block < end; ++block) {
        const auto sums = read_block(leverages(job), block);
        auto mass = read_block(job.masses, block);
        auto factors = read_block(job.damping_factors, block);
        auto increment = read_block(job.increments, block);
        const Wide floored =
            max(least_inertia_share * sums.arms_squared * mass.inverse_inertia * inverse_or_zero(mass.inverse_mass),
                splat(1.0F));
        const Wide stiffened = max(geometric_stiffness_share * sums.stiffness * mass.inverse_inertia, floored);
        mass.inverse_inertia /= stiffened;
        increment.angular /= stiffened;
        factors.angular *= floored / stiffened;
        write_block(job.masses, block, mass);
        write_block(job.damping_factors, block, factors);
        write_block(job.increments, block, increment);
        write_block(job.shifts, block, {});
    }
}

// A net's rows take no account of locked axes, so those are held after each of its passes, as by one more joint.
inline void hold_locked_axes(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t block = begin; block < end; ++block) {
        const WideVec locked = read(job.restraints, job.bodies + std::size_t{block} * width).locked;
        const auto hold = [&](Twist* twists) {
            auto twist = read_block(twists, block);
            twist.linear = free_part(twist.linear, locked);
            write_block(twists, block, twist);
        };
        hold(job.velocities);
        hold(job.unconstrained);
    }
}

CAROM_KERNEL void prepare_net(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_net_block(job, begin, end, [&](auto& joints, const SlotPair& slots, std::uint32_t /*block*/) {
        joints.inertia = inertia_of(job, slots);
        const BodyPair bodies = slots.read(job.velocities);
        joints.rows.each([&](auto& row, auto...) { row.begin(bodies); });
        push_pair(slots, job.warm_starts, joints.inertia, joints.push());
    });
}

CAROM_KERNEL void solve_net(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_net_block(job, begin, end, [&](auto& joints, const SlotPair& slots, std::uint32_t /*block*/) {
        joints.template solve<false>(job, slots);
    });
}

CAROM_KERNEL void relax_net(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_net_block(job, begin, end, [&](auto& joints, const SlotPair& slots, std::uint32_t /*block*/) {
        const auto applied = joints.push();
        const BodyPair shifts = slots.read(job.shifts);
        joints.move(shifts, rotation(shifts.a.angular), rotation(shifts.b.angular));

        // The next substep's warm start is measured from these. Moving them makes it act at the anchors' new places.
        push_pair(slots, job.unconstrained, joints.inertia, applied - joints.push());

        joints.template solve<true>(job, slots);
        joints.tally();
    });
}

CAROM_KERNEL void store_net(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_net_block(job, begin, end, [&](auto& joints, const SlotPair& slots, std::uint32_t block) {
        Mask running{};
        const BodyPair bodies = slots.read(job.velocities);
        joints.rows.each([&](auto& row, auto...) { running |= row.is_running(bodies, job.rates.dt); });
        joints.store(job, block_items(job.net_joints, block), job.net_joints.blocks[block].lanes, bits(running));
    });
}

}  // namespace carom::detail::CAROM_ISA
