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
inline constexpr double ignored_size_share = 1e-3;
// One that creeps up slowly is closed sooner, since that takes few solves: once it is as large as this many steps'
// creep, and over this share of the slop.
inline constexpr double steps_between_corrections = 16;
inline constexpr double unseen_slop_share = 0.01;
// To close such an error no body moves by over this share of the slop, beyond undoing a step. A taut bridge would jump.
inline constexpr double unseen_move_share = 0.2;
// A joint that is found out of place closes this share of its error in a substep, or else at the push-out speed.
inline constexpr double closing_share = 0.2;
inline constexpr int most_corrections = 6;
inline constexpr double greatest_correcting_turn = 0.4;
// Where joints are nearly in line, a small error asks for a long move. One that leaves this many times the error is
// mostly taken back.
inline constexpr double overshooting_error = 1.5;

// In metres a second. What contacts do to a mechanism below this waits for its next solve.
inline constexpr double least_disturbance = 0.03;
// But contacts damp only what is solved between their passes, so a mechanism that is coming to rest answers this share
// of its own speed, down to this.
inline constexpr double disturbing_share = 0.02;
inline constexpr double least_resting_disturbance = 0.002;

// In radians a substep, of a whole mechanism.
inline constexpr double whirling_turn = 0.04;

// Starts from what the slots hold.
template <class Packing>
inline void take_velocities(const System<Packing>& system) {
    const Twist* const slots = system.job.velocities;
    for (std::uint32_t k = 0; k < system.ends; ++k) {
        auto& body = system.velocities()[k];
        body.free = body.solved = body.written = system.read(slots, k);
    }
}

// Adds what others have done to the slots since they were last seen. Returns where that is over the speed `least`.
template <class Packing>
inline DoubleMask take_changes(const System<Packing>& system, DoubleMask who, WideDouble least) {
    const Twist* const slots = system.job.velocities;
    typename Packing::Triple squares{};
    for (std::uint32_t k = 0, end = system.plan.bodies; k < end; ++k) {
        auto& body = system.velocities()[k];
        const auto change = accumulate(body.written, Packing::where(who, system.read(slots, k), body.written));
        body.free = body.free + change;
        squares = squares + body.speed_weights * change * change;
    }
    return who & (WideDouble(squares[0] + squares[1] + squares[2]) > least * least);
}

// Solves, and hands the result to the slots. Within a substep the unconstrained velocities get the same change, which
// keeps the joints out of the warm start.
template <bool in_substep, class Packing>
inline void solve_into_slots(const System<Packing>& system, DoubleMask who) {
    if (!any(who)) {
        return;
    }
    system.solve(who);
    Twist* const velocities = system.job.velocities;
    Twist* const unconstrained = system.job.unconstrained;
    for (std::uint32_t k = 0, end = system.plan.bodies; k < end; ++k) {
        auto& body = system.velocities()[k];
        system.write(velocities, k, body.solved, who);
        // Read back, since g++ 12 drops a cast to float and back when it vectorises.
        const auto change = accumulate(body.written, Packing::where(who, system.read(velocities, k), body.written));
        if constexpr (in_substep) {
            system.write(unconstrained, k, system.read(unconstrained, k) + change, who);
        }
    }
}

// Moves the joints to where the bodies' shifts put them, and returns the worst error. `tallying` first adds
// their impulses to their reactions, which saves a pass over them.
template <class Packing>
CAROM_APART WideDouble place_joints(const System<Packing>& system, bool tallying) {
    WideDouble worst{};
    system.for_each_block([&](auto& block) {
        if (tallying) {
            block.tally();
            block.measure_pull();
            if (system.job.windings != nullptr) {
                block.wind(system.job, 1.0 / system.job.rates.substeps);
            }
        }
        block.place(system.job);
        worst = block.worst_error(system.state.scale, worst);
    });
    return Packing::most(worst);
}

// By a share of the last correction, which they keep as their `free` velocities.
template <class Packing>
CAROM_APART void shift_bodies(const System<Packing>& system, DoubleMask who, typename Packing::Triple::Real share) {
    Twist* const shifts = system.job.shifts;
    for (std::uint32_t k = 0; k < system.plan.bodies; ++k) {
        system.write(shifts, k, system.read(shifts, k) + share * system.velocities()[k].free, who);
    }
}

// One step of Newton's method on the positions, cut short if it would move a body `farthest` more than the step does.
// It borrows the rows and bodies, and hands back their last solution.
template <class Packing>
CAROM_APART void correct(const System<Packing>& system, DoubleMask who, WideDouble share, WideDouble farthest) {
    using Real = typename Packing::Triple::Real;
    const MechanismScale& scale = system.state.scale;
    auto* const bodies = system.velocities();
    system.for_each_row([](auto& row) {
        row.kept_impulse = row.impulse;
        row.kept_rate = row.rate;
        // Or a joint that is pulling against a wall with all its strength would still draw its body in.
        row.kept_strength = row.strength();
        row.strength() = max(row.kept_strength - row.load(), WideDouble{});
        row.impulse = row.rate = decltype(row.rate){};
    });
    for (std::uint32_t k = 0; k < system.ends; ++k) {
        bodies[k].written = bodies[k].solved;  // The slots are read afresh before it is needed again.
        bodies[k].free = bodies[k].solved = Packing::Triple::of(0.0, 0.0, 0.0);
    }
    system.aim({true, double{scale.inverse_h} * or_zero(who, share)});
    system.solve(who);

    const double h = scale.h;
    const auto size = [](const auto& twist, int i) { return larger(twist[i], -twist[i]); };
    const auto speed = [&](const auto& twist) { return larger(size(twist, 0), size(twist, 1)); };
    Real fastest{};
    Real own_speed{};
    Real quickest_spin{};
    for (std::uint32_t k = 0; k < system.plan.bodies; ++k) {
        fastest = larger(speed(bodies[k].solved), fastest);
        own_speed = larger(speed(bodies[k].written), own_speed);
        quickest_spin = larger(size(bodies[k].solved, 2), quickest_spin);
    }
    const Real reach = Packing::own(farthest) + double{system.job.rates.dt} * own_speed;
    const Real excess = larger(h * fastest / reach, h * quickest_spin / greatest_correcting_turn);
    const Real time = h / larger<Real>(excess, 1.0);
    for (std::uint32_t k = 0; k < system.plan.bodies; ++k) {
        bodies[k].free = time * bodies[k].solved;
    }
    shift_bodies(system, who, Real{} + 1.0);
    for (std::uint32_t k = 0; k < system.ends; ++k) {
        bodies[k].solved = bodies[k].written;
    }
    system.for_each_block([&](auto& block) {
        block.measure_pull();
        block.correcting_pull = select(who, block.pull, block.correcting_pull);
        block.rows.each([](auto& row, auto...) {
            row.impulse = row.kept_impulse;
            row.rate = row.kept_rate;
            row.strength() = row.kept_strength;
        });
        block.measure_pull();
    });
}

// How much error the step may end with. Rounding the bodies' positions makes some, which no correction could close.
template <class Packing>
inline WideDouble tolerated_at_last(const System<Packing>& system) {
    const auto place = system.place_of(0);
    const WideDouble rounding = 0x1p-22 * (abs(WideDouble(place[0])) + abs(WideDouble(place[1])));
    return max(unseen_slop_share * system.job.rates.tolerances.slop + rounding,
               steps_between_corrections * abs(system.state.error - system.state.first_error));
}

// Drift is closed at once, and an error that was there before the substep gradually.
template <class Packing>
CAROM_APART void end_substep(const System<Packing>& system, bool last) {
    const StepRates& rates = system.job.rates;
    MechanismState& state = system.state;
    const WideDouble closed =
        max(closing_share * state.error, splat(double{rates.tolerances.max_push_speed * rates.h}));
    const WideDouble goal = max(state.error - closed, WideDouble{});
    WideDouble ignored =
        min(ignored_size_share * state.scale.radius, splat(ignored_slop_share * rates.tolerances.slop));
    state.error = place_joints(system, true);
    const DoubleMask is_seen = state.error > goal + ignored;
    const WideDouble farthest = select(is_seen, splat(beyond_all), splat(unseen_move_share * rates.tolerances.slop));
    if (last) {
        ignored = min(ignored, tolerated_at_last(system));
    }
    DoubleMask open = state.in_use & (state.error > goal + ignored);
    DoubleMask stuck{};
    for (int round = 0; round < most_corrections && any(open); ++round) {
        const WideDouble before = state.error;
        correct(system, open, 1.0 - goal / before, farthest);
        state.error = select(open, place_joints(system, false), before);
        open &= is_seen;
        if (const DoubleMask overshot = open & (state.error > overshooting_error * before); any(overshot)) {
            // What a step closes goes with its length, and what it opens with the square. This is their best balance.
            shift_bodies(system, overshot, Packing::own(0.5 * (before - goal) / (state.error - goal) - 1.0));
            state.error = select(overshot, place_joints(system, false), state.error);
        }
        stuck |= open & (state.error - goal > 0.95 * (before - goal));
        open &= (!stuck) & (state.error > goal + ignored);
    }
    if (any(stuck)) {
        // It cannot be satisfied. What it is strained by holds it as taut as a real load would.
        system.for_each_block([&](auto& block) { block.pull += or_zero(stuck, block.correcting_pull); });
    }
}

// Weighs the bodies, each and together, and tells their slots that they are jointed.
template <class Packing>
inline MechanismScale weigh(const System<Packing>& system) {
    using Triple = typename Packing::Triple;
    using Real = typename Triple::Real;
    const GroupJob& job = system.job;
    const Triple origin = system.place_of(0);
    Real mass{};
    Real moment_x{};
    Real moment_y{};
    Real second_moment{};
    Triple momentum{};  // Linear and angular.
    Real fastest{};     // Squared.
    for (std::uint32_t k = 0; k < system.ends; ++k) {
        const Triple inverses = system.read(job.masses, k);
        auto& body = system.equations()[k];
        auto& velocities = system.velocities()[k];
        const auto if_it_turns = [&](Real value) { return if_positive(inverses[1], value, Real{}); };
        body.linear = body.angular = body.impulse = Triple::of(0.0, 0.0, 0.0);
        body.inertia = if_positive<Real>(inverses[1], 1.0 / inverses[1], immovable);
        if (k >= system.plan.bodies) {
            continue;
        }
        system.each_slot(k, [&](std::uint32_t slot) { job.masses[slot].jointed = 1; });
        body.mass = 1.0 / inverses[0];
        body.own_linear = Triple::of(body.mass, 0.0, body.mass);
        velocities.freedom = Triple::of(1.0, 1.0, if_it_turns(1.0));
        if (job.restraints != nullptr) {
            const Triple locked =
                system.read_at(k, [&](std::uint32_t slot) { return job.restraints + job.bodies[slot]; });
            body.own_linear = body.own_linear + immovable * Triple::of(locked[0], 0.0, locked[1]);
            velocities.freedom = velocities.freedom - Triple::of(locked[0], locked[1], 0.0);
        }
        body.forget_joints();
        velocities.speed_weights = Triple::of(1.0, 1.0, if_it_turns(4.0 * body.inertia * inverses[0]));
        const Triple place = system.place_of(k) - origin;
        const Real x = place[0];
        const Real y = place[1];
        mass += body.mass;
        moment_x += body.mass * x;
        moment_y += body.mass * y;
        second_moment += if_it_turns(body.inertia) + body.mass * (x * x + y * y);
        const Triple v = velocities.free;
        fastest = larger(v[0] * v[0] + v[1] * v[1], fastest);
        momentum = momentum + body.mass * Triple::of(v[0], v[1], x * v[1] - y * v[0]) +
                   Triple::of(0.0, 0.0, if_it_turns(body.inertia * v[2]));
    }
    const Tolerances& tolerances = job.rates.tolerances;
    const double slop = tolerances.slop;
    const double meter = tolerances.meter;
    const Real inertia = larger(second_moment - (moment_x * moment_x + moment_y * moment_y) / mass, mass * slop * slop);
    return {.mass = mass,
            .inertia = inertia,
            .radius = sqrt(WideDouble(inertia / mass)),
            .spin = (momentum[2] - (moment_x * momentum[1] - moment_y * momentum[0]) / mass) / inertia,
            .disturbance = clamp(disturbing_share * sqrt(WideDouble(fastest)), splat(least_resting_disturbance * meter),
                                 splat(least_disturbance * meter)),
            .h = job.rates.h,
            .inverse_h = job.rates.inverse_h,
            .meter = tolerances.meter,
            .least_speed = tolerances.sleep_speed,
            .firmness = system.plan.is_span ? span_firmness : 1};
}

inline void for_each_system(const GroupJob& job, std::uint32_t begin, std::uint32_t end, auto visit) {
    for (std::uint32_t bundle = begin; bundle < end; ++bundle) {
        with_system(job, bundle, visit);
    }
}

CAROM_KERNEL void load_mechanisms(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_system(job, begin, end, [&]<class Packing>(const System<Packing>& system) {
        MechanismState& state = system.state;
        state.in_use = Packing::mechanisms_from(0, system.count);
        take_velocities(system);
        const MechanismScale scale = weigh(system);
        system.wire();
        WideDouble worst{};
        DoubleMask strong{};
        system.for_each_block([&](auto& block) {
            block.begin(job, scale);
            if (job.windings != nullptr) {
                block.unwind(job);
            }
            worst = block.worst_error(scale, worst);
            block.rows.each([&](auto& row, auto...) { strong |= row.is_strong_motor(scale); });
        });
        state.scale = scale;
        state.error = state.first_error = Packing::most(worst);
        state.has_strong_motor = any(strong);
        state.has_foreseen = false;
        state.is_before_substeps = true;
        state.has_answered = DoubleMask{};
        each_lane<Packing::mechanisms>([&](std::uint32_t lane) { state.blows[lane] = 0; });
        system.aim({});
    });
}

// The first goes on from the impacts, so that the joints report what those cost them. It has no bends to go by: the
// game may have set velocities that the joints do not allow, and their bends would force an over-constrained mechanism.
template <bool first>
CAROM_KERNEL void open_substep(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_system(job, begin, end, [](const auto& system) {
        if constexpr (first) {
            system.state.is_before_substeps = false;
            take_changes(system, system.state.in_use, WideDouble{});
        } else {
            end_substep(system, false);
            system.aim({}, true);
            take_velocities(system);
        }
        solve_into_slots<true>(system, system.state.in_use);
    });
}

CAROM_KERNEL void close_substep(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_system(job, begin, end, [](const auto& system) {
        const MechanismState& state = system.state;
        const bool foreseen = state.has_foreseen;
        const DoubleMask touched = take_changes(system, state.in_use, state.scale.disturbance);
        solve_into_slots<true>(system, touched | system.follow(foreseen, foreseen ? least_miss : least_bend));
        // The first bends are those of an unbent path, which is slower. What whirls would lose by that in every step.
        // With one substep the new bends would stay for the last solve, of the others in the bundle too.
        if (const DoubleMask whirling = abs(state.scale.spin) > whirling_turn * state.scale.inverse_h;
            !foreseen && system.job.rates.substeps > 1 && any(whirling)) {
            solve_into_slots<true>(system, whirling & system.follow(true, least_bend));
        }
    });
}

// Joints have the last word over the contacts.
CAROM_KERNEL void store_mechanisms(const GroupJob& job, std::uint32_t begin, std::uint32_t end) {
    for_each_system(job, begin, end, [&](const auto& system) {
        const WideDouble least = splat(least_disturbance * system.state.scale.meter);
        solve_into_slots<false>(system, take_changes(system, system.state.in_use, least));
        end_substep(system, true);
        system.for_each_block([&](auto& block) {
            DoubleMask running{};
            block.rows.each([&](auto& row, auto...) { running |= row.is_running(job.rates.dt); });
            block.store(job, block.joints, (1U << (block.count * system.count)) - 1, bits(running));
        });
    });
}

}  // namespace carom::detail::CAROM_ISA
