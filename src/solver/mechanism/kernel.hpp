// Takes mechanisms through a step. A substep's solve bends the paths round the joints, as SHAKE does (Ryckaert,
// Ciccotti and Berendsen, 1977), so that what swings keeps its energy. It takes the bends from the substep before. Then
// the contacts answer, and if they or the true bends change enough, the same factorisation is solved again.
//
// Nothing is warm started, and errors of position are closed by moving the bodies, which gives them no speed.
#pragma once

#include "solver/mechanism/system.hpp"

namespace carom::detail::CAROM_ISA {

// Errors are left alone below both this share of the slop and this share of the mechanism's radius.
inline constexpr double ignored_slop_share = 0.1;
inline constexpr double ignored_size_share = 5e-4;
// One that creeps up slowly is closed sooner, since that takes few solves: once it is as large as this many steps'
// creep, and over this share of the slop.
inline constexpr double steps_between_corrections = 16;
inline constexpr double unseen_slop_share = 0.01;
// A joint that is found out of place closes this share of its error in a substep, or else at the push-out speed.
inline constexpr double closing_share = 0.2;
inline constexpr int most_corrections = 6;
inline constexpr double greatest_correcting_turn = 0.4;

// In metres a second. What contacts do to a mechanism below this waits for its next solve.
inline constexpr double least_disturbance = 0.03;

inline constexpr Purpose for_velocities{false, 0};

// Starts from what the slots hold.
inline void take_velocities(const System& system) {
    const Twist* const slots = system.job.velocities;
    for (std::uint32_t k = 0; k < system.ends; ++k) {
        BodyVelocities& body = system.velocities()[k];
        body.free = body.solved = body.written = Triple::from_floats(slots + system.slots[k]);
    }
}

// Adds what others have done to the slots since they were last seen. Returns whether that is worth a solve.
inline bool take_changes(const System& system) {
    const Twist* const slots = system.job.velocities;
    Triple squares = Triple::of(0, 0, 0);
    for (std::uint32_t k = 0, end = system.plan.bodies; k < end; ++k) {
        BodyVelocities& body = system.velocities()[k];
        const Triple now = Triple::from_floats(slots + system.slots[k]);
        const Triple change = accumulate(body.written, now);
        body.free = body.free + change;
        squares = squares + body.speed_weights * change * change;
    }
    const double least = least_disturbance * system.state.scale.meter;
    return squares[0] + squares[1] + squares[2] > least * least;
}

// Within a substep the unconstrained velocities get the same change, which keeps the joints out of the warm start.
template <bool in_substep>
inline void give_velocities(const System& system) {
    Twist* const velocities = system.job.velocities;
    Twist* const unconstrained = system.job.unconstrained;
    for (std::uint32_t k = 0, end = system.plan.bodies; k < end; ++k) {
        BodyVelocities& body = system.velocities()[k];
        const std::uint32_t slot = system.slots[k];
        body.solved.to_floats(velocities + slot);
        const Triple change = accumulate(body.written, Triple::from_floats(velocities + slot));
        if constexpr (in_substep) {
            (Triple::from_floats(unconstrained + slot) + change).to_floats(unconstrained + slot);
        }
    }
}

// Moves the joints to where the bodies' shifts put them, and returns the worst error.
CAROM_APART double place_joints(const System& system) {
    WideDouble worst{};
    system.for_each_block([&](auto& block) {
        block.place(system.job);
        worst = block.worst_error(system.state.scale, worst);
    });
    return greatest(worst);
}

// One step of Newton's method on the positions. It borrows the rows and bodies, and hands back their last solution.
CAROM_APART void correct(const System& system, double share) {
    const MechanismScale& scale = system.state.scale;
    BodyVelocities* const bodies = system.velocities();
    system.for_each_row([](auto& row) {
        row.kept_impulse = row.impulse;
        row.kept_rate = row.rate;
        row.impulse = row.rate = decltype(row.rate){};
    });
    for (std::uint32_t k = 0; k < system.ends; ++k) {
        bodies[k].written = bodies[k].solved;  // The slots are read afresh before it is needed again.
        bodies[k].free = bodies[k].solved = Triple::of(0, 0, 0);
    }
    system.aim({true, scale.inverse_h * share});
    system.solve();

    double greatest_turn = greatest_correcting_turn;
    for (std::uint32_t k = 0; k < system.plan.bodies; ++k) {
        greatest_turn = larger(scale.h * larger(bodies[k].solved[2], -bodies[k].solved[2]), greatest_turn);
    }
    const double time = scale.h * greatest_correcting_turn / greatest_turn;
    for (std::uint32_t k = 0; k < system.plan.bodies; ++k) {
        Twist* const shift = system.job.shifts + system.slots[k];
        (Triple::from_floats(shift) + time * bodies[k].solved).to_floats(shift);
    }
    for (std::uint32_t k = 0; k < system.ends; ++k) {
        bodies[k].solved = bodies[k].written;
    }
    system.for_each_block([](auto& block) {
        block.rows.each([](auto& row, auto...) {
            row.impulse = row.kept_impulse;
            row.rate = row.kept_rate;
        });
        block.correcting_pull = block.pull;
        block.measure_pull();
    });
}

// How much error the step may end with. Rounding the bodies' positions makes some, which no correction could close.
inline double tolerated_at_last(const System& system) {
    const GroupJob& job = system.job;
    const Vec2 place = job.motions[job.bodies[system.slots[0]]].center.position;
    const double rounding = 0x1p-22 * (larger(place.x, -place.x) + larger(place.y, -place.y));
    const double creep = system.state.error - system.state.first_error;
    return larger(unseen_slop_share * job.rates.tolerances.slop + rounding,
                  steps_between_corrections * larger(creep, -creep));
}

// Drift is closed at once, and an error that was there before the substep gradually.
CAROM_APART void end_substep(const System& system, bool last) {
    const StepRates& rates = system.job.rates;
    MechanismState& state = system.state;
    system.for_each_block([](auto& block) { block.tally(); });

    const double closed = larger(closing_share * state.error, rates.tolerances.max_push_speed * rates.h);
    const double goal = larger(state.error - closed, 0);
    double ignored = smaller(ignored_size_share * state.scale.radius, ignored_slop_share * rates.tolerances.slop);
    state.error = place_joints(system);
    if (last) {
        ignored = smaller(ignored, tolerated_at_last(system));
    }
    for (int round = 0; round < most_corrections && state.error > goal + ignored; ++round) {
        const double before = state.error;
        correct(system, 1 - goal / before);
        state.error = place_joints(system);
        if (state.error - goal > 0.95 * (before - goal)) {
            // It cannot be satisfied. What it is strained by holds it as taut as a real load would.
            system.for_each_block([](auto& block) { block.pull += block.correcting_pull; });
            break;
        }
    }
}

// Weighs the bodies, each and together.
inline MechanismScale weigh(const System& system) {
    const GroupJob& job = system.job;
    const auto place_of = [&](std::uint32_t k) { return job.motions[job.bodies[system.slots[k]]].center.position; };
    double mass = 0;
    double moment_x = 0;
    double moment_y = 0;
    double second_moment = 0;
    Triple momentum = Triple::of(0, 0, 0);  // Linear and angular.
    for (std::uint32_t k = 0; k < system.ends; ++k) {
        SlotMass& inverses = job.masses[system.slots[k]];
        BodyEquations& body = system.equations()[k];
        const bool turns = inverses.inverse_inertia > 0;
        body.linear = body.angular = body.impulse = Triple::of(0, 0, 0);
        body.inertia = turns ? 1.0 / inverses.inverse_inertia : immovable;
        if (k < system.plan.bodies) {
            inverses.in_mechanism = 1;
            body.mass = 1.0 / inverses.inverse_mass;
            body.own_linear = Triple::of(body.mass, 0, body.mass);
            system.velocities()[k].freedom = Triple::of(1, 1, turns ? 1 : 0);
            if (job.restraints != nullptr) {
                const Vec2 locked = job.restraints[job.bodies[system.slots[k]]].locked;
                body.own_linear = body.own_linear + immovable * Triple::of(locked.x, 0, locked.y);
                system.velocities()[k].freedom = Triple::of(1 - locked.x, 1 - locked.y, turns ? 1 : 0);
            }
            system.velocities()[k].speed_weights =
                Triple::of(1, 1, turns ? 4 * body.inertia * inverses.inverse_mass : 0);
            const double x = double{place_of(k).x} - place_of(0).x;
            const double y = double{place_of(k).y} - place_of(0).y;
            mass += body.mass;
            moment_x += body.mass * x;
            moment_y += body.mass * y;
            second_moment += (turns ? body.inertia : 0) + body.mass * (x * x + y * y);
            const Triple v = system.velocities()[k].free;
            momentum = momentum + body.mass * Triple::of(v[0], v[1], x * v[1] - y * v[0]) +
                       Triple::of(0, 0, turns ? body.inertia * v[2] : 0);
        }
    }
    const Tolerances& tolerances = job.rates.tolerances;
    const double inertia = larger(second_moment - (moment_x * moment_x + moment_y * moment_y) / mass,
                                  mass * tolerances.slop * tolerances.slop);
    return {.mass = mass,
            .inertia = inertia,
            .radius = greatest(sqrt(splat(inertia / mass))),
            .spin = (momentum[2] - (moment_x * momentum[1] - moment_y * momentum[0]) / mass) / inertia,
            .h = job.rates.h,
            .inverse_h = job.rates.inverse_h,
            .meter = tolerances.meter,
            .least_speed = tolerances.sleep_speed};
}

CAROM_KERNEL void load_mechanisms(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
        const System system(job, index);
        take_velocities(system);
        const MechanismScale scale = weigh(system);
        system.wire();
        WideDouble worst{};
        DoubleMask strong{};
        system.for_each_block([&](auto& block) {
            block.begin(job, scale);
            worst = block.worst_error(scale, worst);
            block.rows.each([&](auto& row, auto...) { strong |= row.is_strong_motor(scale); });
        });
        system.state = {scale, greatest(worst), greatest(worst), 0, false, any(strong), false};
        system.aim(for_velocities);
    }
}

// The first goes on from the impacts, so that the joints report what those cost them. It has no bends to go by: the
// game may have set velocities that the joints do not allow, and their bends would force an over-constrained mechanism.
template <bool first>
CAROM_KERNEL void open_substep(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
        const System system(job, index);
        if constexpr (first) {
            take_changes(system);
        } else {
            end_substep(system, false);
            system.aim(for_velocities);
            system.foresee();
            take_velocities(system);
        }
        system.solve();
        give_velocities<true>(system);
    }
}

CAROM_KERNEL void close_substep(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
        const System system(job, index);
        const bool touched = take_changes(system);
        if (system.follow() || touched) {
            system.solve();
            give_velocities<true>(system);
        }
    }
}

// Joints have the last word over the contacts.
CAROM_KERNEL void store_mechanisms(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) {
        const System system(job, index);
        if (take_changes(system)) {
            system.solve();
            give_velocities<false>(system);
        }
        end_substep(system, true);
        system.for_each_block([&](auto& block) {
            DoubleMask running{};
            block.rows.each([&](auto& row, auto...) { running |= row.is_running(job.rates.dt); });
            block.store(job, block.joints, (1U << block.count) - 1, bits(running));
        });
    }
}

}  // namespace carom::detail::CAROM_ISA
