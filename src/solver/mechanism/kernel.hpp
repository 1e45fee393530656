// Takes mechanisms through a step. A substep solves each twice with one factorisation. The first solve finds velocities
// along the joints' tangents, and the contacts answer those. The second bends the paths round the joints, as SHAKE does
// (Ryckaert, Ciccotti and Berendsen, 1977), so that what swings keeps its energy.
//
// Nothing is warm started, and errors of position are closed by moving the bodies, which gives them no speed.
#pragma once

#include "solver/mechanism/batch.hpp"

namespace carom::detail::CAROM_ISA {

// Errors are left alone below both this share of the slop and this share of the mechanism's radius.
inline constexpr double ignored_slop_share = 0.04;
inline constexpr double ignored_size_share = 2e-4;
// A joint that is found out of place closes this share of its error in a substep, or else at the push-out speed.
inline constexpr double closing_share = 0.2;
inline constexpr int most_corrections = 4;
inline constexpr double greatest_correcting_turn = 0.4;

inline constexpr Purpose for_velocities{false, {}};

CAROM_INLINE DoubleMask every_lane() { return WideDouble{} == 0.0; }

CAROM_INLINE Triple read_triple(const Twist* slots, const std::uint32_t* index) {
    return as_triple(read<DoubleLanes>(slots, index));
}

CAROM_INLINE void write_twist(Twist* slots, const std::uint32_t* index, const DoubleTwist& twist, std::uint32_t lanes) {
    Twist spare;
    scatter_rounded([&](std::uint32_t lane) { return (lanes >> lane & 1U) != 0 ? slots + index[lane] : &spare; },
                    __builtin_bit_cast(DoubleQuad, twist));
}

// Starts from what the slots hold.
CAROM_INLINE void take_velocities(const Batch& batch) {
    for (std::uint32_t k = 0; k < batch.ends(); ++k) {
        MechanismBody& body = batch.bodies[k];
        body.free = body.velocity = body.written = read_triple(batch.job.velocities, batch.slots(k));
    }
}

// Adds what others have done to the slots since they were last seen. Returns the lanes where they did anything.
CAROM_INLINE DoubleMask take_changes(const Batch& batch, DoubleMask active = every_lane()) {
    DoubleMask changed{};
    for (std::uint32_t k = 0; k < batch.plan.bodies; ++k) {
        MechanismBody& body = batch.bodies[k];
        const Triple now = select(active, read_triple(batch.job.velocities, batch.slots(k)), body.written);
        changed |= (now.x != body.written.x) | (now.y != body.written.y) | (now.z != body.written.z);
        body.free = body.free + (now - body.written);
        body.written = now;
    }
    return changed;
}

// Within a substep the unconstrained velocities get the same change, which keeps the joints out of the warm start.
template <bool in_substep>
CAROM_INLINE void give_velocities(const Batch& batch, DoubleMask active) {
    const GroupJob& job = batch.job;
    const std::uint32_t lanes = batch.lanes & bits(active);
    for (std::uint32_t k = 0; k < batch.plan.bodies; ++k) {
        MechanismBody& body = batch.bodies[k];
        // Adding zero turns -0 into +0.
        const Triple solved =
            Triple{rounded(body.velocity.x), rounded(body.velocity.y), rounded(body.velocity.z)} + Triple{};
        if constexpr (in_substep) {
            const Triple unconstrained = read_triple(job.unconstrained, batch.slots(k)) + (solved - body.written);
            write_twist(job.unconstrained, batch.slots(k), as_twist(unconstrained), lanes);
        }
        body.written = select(active, solved, body.written);
        DoubleTwist twist = as_twist(solved);
        if constexpr (!in_substep) {
            twist.depth = read<DoubleLanes>(job.velocities, batch.slots(k)).depth;
        }
        write_twist(job.velocities, batch.slots(k), twist, lanes);
    }
}

CAROM_INLINE WideDouble worst_error(auto& joints, const MechanismScale& scale, WideDouble worst) {
    joints.rows.each([&](auto& row, auto...) { worst = max(row.error(scale), worst); });
    return worst;
}

// Moves the joints to where the bodies' shifts put them, and returns the worst error.
CAROM_APART WideDouble measure(const Batch& batch) {
    for (std::uint32_t k = 0; k < batch.ends(); ++k) {
        MechanismBody& body = batch.bodies[k];
        body.shift = read<DoubleLanes>(batch.job.shifts, batch.slots(k));
        body.turn = rotation(body.shift.angular);
    }
    WideDouble worst{};
    batch.for_each_joint([&](auto& joints, const PlannedJoint&, MechanismBody& a, MechanismBody& b) {
        joints.move({a.shift, b.shift}, a.turn, b.turn);
        worst = worst_error(joints, batch.state.scale, worst);
    });
    return worst;
}

// One step of Newton's method on the positions. It borrows the rows, and hands them back with their impulses.
CAROM_APART void correct(const Batch& batch, DoubleMask active, WideDouble share) {
    const MechanismScale& scale = batch.state.scale;
    batch.for_each_row([](auto& row) {
        row.kept_impulse = row.impulse;
        row.kept_rate = row.rate;
        row.impulse = row.rate = decltype(row.rate){};
    });
    for (std::uint32_t k = 0; k < batch.ends(); ++k) {
        batch.bodies[k].free = batch.bodies[k].velocity = Triple{};
    }
    batch.aim({true, scale.inverse_h * share});
    batch.solve(active);

    WideDouble greatest_turn = splat(greatest_correcting_turn);
    for (std::uint32_t k = 0; k < batch.plan.bodies; ++k) {
        greatest_turn = max(scale.h * abs(batch.bodies[k].velocity.z), greatest_turn);
    }
    const WideDouble time = (scale.h * greatest_correcting_turn) / greatest_turn;
    for (std::uint32_t k = 0; k < batch.plan.bodies; ++k) {
        MechanismBody& body = batch.bodies[k];
        const Triple shift = as_triple(body.shift) + time * body.velocity;
        write_twist(batch.job.shifts, batch.slots(k), as_twist(shift), batch.lanes & bits(active));
        body.pull = WideDouble{};
    }
    batch.for_each_joint([](auto& joints, const PlannedJoint&, MechanismBody& a, MechanismBody& b) {
        joints.rows.each([](auto& row, auto...) {
            row.impulse = row.kept_impulse;
            row.rate = row.kept_rate;
        });
        Batch::add_pull(joints, a, b);
    });
}

// Drift is closed at once, and an error that was there before the substep gradually.
CAROM_APART void end_substep(const Batch& batch) {
    const StepRates& rates = batch.job.rates;
    MechanismState& state = batch.state;
    batch.for_each_joint([](auto& joints, auto&&...) { joints.tally(); });

    const WideDouble closed =
        max(closing_share * state.error, splat(double{rates.tolerances.max_push_speed * rates.h}));
    const WideDouble goal = max(state.error - closed, WideDouble{});
    const WideDouble allowed =
        goal + min(ignored_size_share * state.scale.radius, splat(ignored_slop_share * rates.tolerances.slop));
    state.error = measure(batch);
    DoubleMask active = state.error > allowed;
    for (int round = 0; round < most_corrections && any(active); ++round) {
        const WideDouble before = state.error;
        correct(batch, active, 1.0 - goal * inverse_or_zero(before));
        state.error = measure(batch);
        // What cannot be satisfied stops getting better.
        active &= (state.error > allowed) & (state.error - goal < 0.9 * (before - goal));
    }
}

CAROM_APART void load_mechanism(const Batch& batch) {
    const GroupJob& job = batch.job;
    take_velocities(batch);
    WideDouble mass{};
    WideDouble second_moment{};
    DoubleVec moment{};
    const DoubleVec origin = StartingPlace<DoubleLanes>::of(job, batch.slots(0)).center.position;
    for (std::uint32_t k = 0; k < batch.ends(); ++k) {
        MechanismBody& body = batch.bodies[k];
        const auto inverses = read<DoubleLanes>(job.masses, batch.slots(k));
        body.inverse_mass = inverses.inverse_mass;
        body.inverse_inertia = inverses.inverse_inertia;
        body.pull = WideDouble{};
        if (k >= batch.plan.bodies) {
            body.diagonal = DiagonalBlock{};
            body.unknown = Triple{};
            continue;
        }
        body.mass = inverse_or_zero(body.inverse_mass);
        const WideDouble inertia = inverse_or_zero(body.inverse_inertia);
        body.inertia = select(inertia > 0.0, inertia, splat(1e90));

        const DoubleVec place = StartingPlace<DoubleLanes>::of(job, batch.slots(k)).center.position - origin;
        mass += body.mass;
        moment = moment + body.mass * place;
        second_moment += inertia + body.mass * dot(place, place);
        for_each_lane(batch.lanes, [&](std::uint32_t lane) { job.masses[batch.slots(k)[lane]].in_mechanism = 1; });
    }
    const WideDouble least_radius = splat(double{job.rates.tolerances.slop});
    const WideDouble radius =
        sqrt(max((second_moment - dot(moment, moment) / mass) / mass, least_radius * least_radius));

    MechanismState& state = batch.state;
    state = MechanismState{.scale = {mass, mass * radius * radius, radius, job.rates.h, job.rates.inverse_h,
                                     job.rates.tolerances.meter, job.rates.tolerances.sleep_speed},
                           .error{},
                           .impacts{},
                           .is_factored = false,
                           .has_strong_motor = false};
    batch.for_each_joint([&](auto& joints, const PlannedJoint& planned, MechanismBody& a, MechanismBody& b) {
        joints.load(job, batch.joint_indices(planned), StartingPlace<DoubleLanes>::of(job, batch.slots(planned.body_a)),
                    StartingPlace<DoubleLanes>::of(job, batch.slots(planned.body_b)));
        joints.rows.each([&](auto& row, auto...) {
            row.begin(PairInertiaOf<DoubleLanes>::of(a, b), {as_twist(a.velocity), as_twist(b.velocity)}, state.scale);
            if constexpr (decltype(row.measure)::shape != Shape::turn) {
                joints.reach_a = length(row.measure.arm_a);
                joints.reach_b = length(row.measure.arm_b);
            }
            if constexpr (decltype(row.measure)::shape != Shape::point) {
                state.has_strong_motor |= any(row.is_strong_motor(state.scale));
            }
        });
        Batch::add_pull(joints, a, b);
        state.error = worst_error(joints, state.scale, state.error);
    });
    batch.aim(for_velocities);
}

inline void load_mechanisms(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
        load_mechanism(Batch(job, index));
    }
}

// The first goes on from the impacts, so that the joints report what those cost them.
template <bool first>
CAROM_KERNEL void open_substep(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
        const Batch batch(job, index);
        if constexpr (first) {
            take_changes(batch);
        } else {
            end_substep(batch);
            take_velocities(batch);
            batch.aim(for_velocities);
        }
        batch.solve(every_lane());
        give_velocities<true>(batch, every_lane());
    }
}

CAROM_KERNEL void close_substep(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
        const Batch batch(job, index);
        take_changes(batch);
        batch.follow();
        batch.solve(every_lane());
        give_velocities<true>(batch, every_lane());
    }
}

// Joints have the last word over the contacts.
CAROM_KERNEL void store_mechanisms(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
        const Batch batch(job, index);
        if (const DoubleMask touched = take_changes(batch); (bits(touched) & batch.lanes) != 0) {
            batch.solve(touched);
            give_velocities<false>(batch, touched);
        }
        end_substep(batch);
        batch.for_each_joint([&](auto& joints, const PlannedJoint& planned, auto&&...) {
            DoubleMask running{};
            joints.rows.each([&](auto& row, auto...) {
                if constexpr (decltype(row.measure)::shape != Shape::point) {
                    running |= row.is_running(job.rates.dt);
                }
            });
            joints.store(job, batch.joint_indices(planned), batch.lanes, bits(running));
        });
    }
}

}  // namespace carom::detail::CAROM_ISA
