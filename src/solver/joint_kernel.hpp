// Takes blocks of joints through a step. What differs between kinds is in joints/, a file for each.
#pragma once

#include "solver/joints/distance.hpp"
#include "solver/joints/fixed.hpp"
#include "solver/joints/gear.hpp"
#include "solver/joints/groove.hpp"
#include "solver/joints/limit.hpp"
#include "solver/joints/motor.hpp"
#include "solver/joints/mouse.hpp"
#include "solver/joints/pin.hpp"
#include "solver/joints/ratchet.hpp"
#include "solver/joints/rotary_limit.hpp"
#include "solver/joints/rotary_spring.hpp"
#include "solver/joints/slider.hpp"
#include "solver/joints/spring.hpp"
#include "solver/joints/wheel.hpp"

namespace carom::detail::CAROM_ISA {

CAROM_INLINE JointRows& joint_rows(const GroupJob& job, std::uint32_t block) {
    return static_cast<JointRows*>(job.joints.rows)[block];
}

// ratio * b - a with the product's rounding error kept, by Dekker's splitting. A gear's turns grow without bound,
// while this difference stays small.
CAROM_INLINE Wide geared_difference(Wide ratio, Wide b, Wide a) {
    const auto high_half = [](Wide x) { return 4097.0F * x - (4097.0F * x - x); };
    const Wide ratio_high = high_half(ratio);
    const Wide b_high = high_half(b);
    const Wide ratio_low = ratio - ratio_high;
    const Wide b_low = b - b_high;
    return (ratio_high * b_high - a) + (ratio_high * b_low + ratio_low * b_high) + ratio_low * b_low;
}

template <class Law>
CAROM_INLINE JointPose starting_pose(const GroupJob& job, const std::uint32_t* joints, const SlotPair& slots,
                                     const Quad& frame) {
    const auto read = [&](const std::uint32_t* side, auto field) {
        return gather([&](std::uint32_t lane) { return &(job.motions[job.bodies[side[lane]]].*field); });
    };
    const Quad center_a = read(slots.a, &Motion::center);
    const Quad center_b = read(slots.b, &Motion::center);
    JointPose pose{};
    if constexpr ((Law::traits & joint_trait::ratio) != 0) {
        pose.angle = two_pi * geared_difference(frame.w, center_b.w, center_a.w) + (frame.w * center_b.z - center_a.z);
    } else {
        pose.angle = two_pi * (center_b.w - center_a.w) + (center_b.z - center_a.z);
    }
    pose.angle -= frame.z;

    if constexpr ((Law::traits & joint_trait::anchors) != 0) {
        const Quad anchors = gather(job.laws, joints, &JointLaw::anchors);
        const WideVec facing_a = zw(read(slots.a, &Motion::frame));
        pose.arm_a = rotate(facing_a, xy(anchors) - zw(read(slots.a, &Motion::inertia)));
        pose.arm_b = rotate(zw(read(slots.b, &Motion::frame)), zw(anchors) - zw(read(slots.b, &Motion::inertia)));
        pose.gap = (xy(center_b) - xy(center_a)) + (pose.arm_b - pose.arm_a);
        pose.axis = rotate(facing_a, xy(frame));
    }
    return pose;
}

template <class Law>
CAROM_INLINE void move_pose(JointRows& rows, const BodyPair& shifts) {
    const JointPose& start = rows.start;
    rows.pose.angle = start.angle + ((Law::traits & joint_trait::ratio) != 0 ? Turn{rows.size} : Turn{}).rate(shifts);
    if constexpr ((Law::traits & joint_trait::anchors) != 0) {
        const WideVec turn_a = rotation(shifts.a.z);
        const WideVec arm_a = rotate(turn_a, start.arm_a);
        const WideVec arm_b = rotate(rotation(shifts.b.z), start.arm_b);
        rows.pose.arm_a = arm_a;
        rows.pose.arm_b = arm_b;
        rows.pose.gap = start.gap + shifts.relative() + ((arm_b - start.arm_b) - (arm_a - start.arm_a));
        if constexpr ((Law::traits & joint_trait::axis) != 0) {
            rows.pose.axis = rotate(turn_a, start.axis);
        }
    }
}

struct PrepareJoints {
    template <class Law>
    CAROM_INLINE static void run(const GroupJob& job, std::uint32_t block) {
        const float h = job.rates.h;
        const std::uint32_t* joints = block_items(job.joints, block);
        const SlotPair slots(job.joints, block);
        JointRows& rows = joint_rows(job, block);
        rows.inertia = slots.inertia(job);

        const Quad frame = gather(job.laws, joints, &JointLaw::frame);
        rows.pose = rows.start = starting_pose<Law>(job, joints, slots, frame);
        rows.size = frame.w;

        const Quad range = gather(job.laws, joints, &JointLaw::range);
        rows.min = range.x;
        rows.max = range.y;
        rows.rate = range.z;
        rows.max_drive = h * range.w;
        rows.limited = any(has_limits(rows));
        rows.driven = any(range.w > 0.0F);

        const Quad strength = gather(job.laws, joints, &JointLaw::strength);
        rows.stiffness = strength.x;
        rows.damping = strength.y;
        rows.max_impulse = h * strength.z;
        rows.max_twist = h * strength.w;
        if constexpr ((Law::traits & joint_trait::teeth) != 0) {
            rows.notch = gather(job.loads, joints, &JointLoad::reaction).w;
        }

        const Quad forces = gather(job.loads, joints, &JointLoad::rows);
        const float warm_time = job.rates.warm_share * h;
        rows.impulses[0] = warm_time * forces.x;
        rows.impulses[1] = warm_time * forces.y;
        rows.impulses[2] = warm_time * forces.z;
        rows.impulses[3] = warm_time * forces.w;
        rows.total_push = WideVec{};
        rows.total_twist = Wide{};

        BodyPair warm = slots.read(job.shifts);
        warm.apply(rows.inertia, Law::push(rows).push);
        slots.write(job.shifts, warm);
    }
};

struct SolveJoints {
    template <class Law>
    CAROM_INLINE static void run(const GroupJob& job, std::uint32_t block) {
        const SlotPair slots(job.joints, block);
        JointRows& rows = joint_rows(job, block);
        BodyPair bodies = slots.read(job.velocities);

        const JointPass pass{job.rates.joint, false, job.rates.h, job.rates.inverse_h};
        Law::solve({rows, bodies, pass}, rows);
        slots.write(job.velocities, bodies);
    }
};

struct RelaxJoints {
    template <class Law>
    CAROM_INLINE static void run(const GroupJob& job, std::uint32_t block) {
        const SlotPair slots(job.joints, block);
        JointRows& rows = joint_rows(job, block);
        const Push applied = Law::push(rows).push;
        move_pose<Law>(rows, slots.read(job.shifts));
        if constexpr ((Law::traits & joint_trait::anchors) != 0) {
            // The next substep's warm start is measured from these. Moving them makes it act at the anchors' new
            // places.
            BodyPair free = slots.read(job.free);
            free.apply(rows.inertia, applied - Law::push(rows).push);
            slots.write(job.free, free);
        }

        BodyPair bodies = slots.read(job.velocities);
        const JointPass pass{{0, 1, 0}, true, job.rates.h, job.rates.inverse_h};
        Law::solve({rows, bodies, pass}, rows);
        slots.write(job.velocities, bodies);

        const JointPush done = Law::push(rows);
        rows.total_push = rows.total_push + done.push.linear;
        rows.total_twist += done.twist;
    }
};

template <class Law>
CAROM_INLINE Wide joint_strain(const StepRates& rates, const JointRows& rows) {
    const JointPush last = Law::push(rows);
    const Wide linear = rows.inertia.linear_a + rows.inertia.linear_b;
    const Wide angular = Turn{}.inverse_mass(rows.inertia);
    Wide speed{};
    if constexpr ((Law::traits & joint_trait::holds_force) != 0) {
        speed = length(last.push.linear) * linear;
    }
    if constexpr ((Law::traits & joint_trait::holds_torque) != 0) {
        // An angle counts as the gap that it opens a metre away.
        speed += rates.tolerances.meter * abs(last.twist) * angular;
    }
    if constexpr ((Law::traits & joint_trait::elastic) != 0) {
        // A spring is meant to stretch. Only what it gives beyond Hooke's law is strain.
        const Wide hooke =
            rates.inverse_h *
            inverse_or_zero(rows.stiffness * ((Law::traits & joint_trait::anchors) != 0 ? linear : angular));
        return speed * max(rates.joint.compliance - hooke, Wide{});
    }
    return rates.joint.compliance * speed;
}

struct StoreJoints {
    template <class Law>
    CAROM_INLINE static void run(const GroupJob& job, std::uint32_t block) {
        const std::uint32_t* joints = block_items(job.joints, block);
        const JointRows& rows = joint_rows(job, block);
        const std::uint32_t lanes = job.joints.blocks[block].lanes;
        const auto as_force = [&](Wide impulse) { return storable(job.rates.inverse_h * impulse); };
        const auto mean = [&](Wide total) { return storable((1 / job.rates.dt) * total); };
        const Quad reaction{mean(rows.total_push.x), mean(rows.total_push.y), mean(rows.total_twist),
                            (Law::traits & joint_trait::teeth) != 0 ? storable(rows.notch) : Wide{}};

        Targets<JointLoad> out(job.loads, joints, lanes);
        out.write(&JointLoad::rows, {as_force(rows.impulses[0]), as_force(rows.impulses[1]), as_force(rows.impulses[2]),
                                     as_force(rows.impulses[3])});
        out.write(&JointLoad::reaction, reaction);

        const Quad breaking = gather(job.laws, joints, &JointLaw::breaking);
        const Wide force = length(xy(reaction));
        const Mask broken = (force > breaking.x) | (abs(reaction.z) > breaking.y);
        job.broken_joints[block] = static_cast<std::uint16_t>(bits(broken) & lanes);

        if (job.joints.strains != nullptr) {
            store(job.joints.strains + std::size_t{block} * width, joint_strain<Law>(job.rates, rows));
        }
    }
};

// Handles the blocks from `block` on that are of its kind, and returns the first that is not.
template <class Stage, class Law>
CAROM_KERNEL std::uint32_t run_kind(const GroupJob& job, std::uint32_t block, std::uint32_t end) {
    const std::uint8_t kind = job.joints.blocks[block].kind;
    do {
        Stage::template run<Law>(job, block);
    } while (++block < end && job.joints.blocks[block].kind == kind);
    return block;
}

template <class Stage, class... Laws>
void run_kinds(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    static_assert(sizeof...(Laws) == joint_kind_count);
    static constexpr std::uint32_t (*by_kind[])(const GroupJob&, std::uint32_t,
                                                std::uint32_t) = {run_kind<Stage, Laws>...};
    while (begin < end) {
        begin = by_kind[job.joints.blocks[begin].kind](job, begin, end);
    }
}

// In the order of JointKind.
template <class Stage>
inline constexpr Kernels::Pass joint_pass =
    run_kinds<Stage, FixedLaw, PinLaw, DistanceLaw, LimitLaw, SpringLaw, RotarySpringLaw, RotaryLimitLaw, RatchetLaw,
              GearLaw, MotorLaw, GrooveLaw, SliderLaw, WheelLaw, MouseLaw>;

}  // namespace carom::detail::CAROM_ISA
