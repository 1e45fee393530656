// A bundle in its group's memory, and the solve that finds all its joints' impulses at once.
#pragma once

#include "solver/mechanism/joint_block.hpp"

namespace carom::detail::CAROM_ISA {

// A round solves with every row on one segment, and then moves those that it left on the wrong one. That can go in
// circles, so the late rounds instead hold such a row still, which is always possible and never adds energy.
inline constexpr int free_rounds = 6;
inline constexpr int most_rounds = 10;

struct alignas(64) MechanismState {
    MechanismScale scale;
    WideDouble error;         // The worst of any rigid row, as last left.
    WideDouble first_error;   // The same when the step began.
    DoubleMask in_use;        // The other lanes repeat the first mechanism, and write nothing.
    DoubleMask has_answered;  // A blow.
    int blows[bundle_size];
    bool is_factored;
    bool has_strong_motor;
    bool has_foreseen;
    bool is_correcting;
    bool is_before_substeps;
};

template <class Packing, class JointShape>
CAROM_INLINE std::uint32_t blocks_of(const MechanismPlan& plan) {
    const std::uint32_t* starts = plan.form_starts + static_cast<std::uint32_t>(JointShape::form);
    return (starts[1] - starts[0] + Packing::joints - 1) / Packing::joints;
}

template <class Packing>
inline std::size_t blocks_size(const MechanismPlan& plan) {
    std::size_t size = 0;
    for_each_form([&]<class JointShape>(JointShape) {
        size += blocks_of<Packing, JointShape>(plan) * sizeof(JointBlock<Packing, JointShape>);
    });
    return size;
}

// Joints to anchors have one spare coupling between them.
template <class Triple>
CAROM_INLINE std::size_t arrays_size(const MechanismPlan& plan) {
    const std::size_t size =
        (plan.couplings + 1) * sizeof(Coupling<Triple>) +
        (plan.bodies + plan.anchors) * (sizeof(BodyEquations<Triple>) + sizeof(BodyVelocities<Triple>));
    return (size + 63) / 64 * 64;
}

// The blocks come last, so that finding the arrays takes no pass over the forms.
inline std::size_t bundle_bytes(const Bundle& bundle) {
    return with_packing(bundle, [&]<class Packing>(Packing) {
        return sizeof(MechanismState) + arrays_size<typename Packing::Triple>(*bundle.plan) +
               blocks_size<Packing>(*bundle.plan);
    });
}

CAROM_INLINE MechanismState& state_of(const GroupJob& job, std::uint32_t bundle) {
    return *reinterpret_cast<MechanismState*>(static_cast<char*>(job.mechanisms.memory) +
                                              job.mechanisms.offsets[bundle]);
}

template <class Packing>
class System {
  public:
    using Triple = typename Packing::Triple;
    using Velocities = BodyVelocities<Triple>;
    using Equations = BodyEquations<Triple>;

    const GroupJob& job;
    const MechanismPlan& plan;
    const std::uint32_t count;  // Of mechanisms.
    const std::uint32_t ends;   // Bodies and anchors.
    MechanismState& state;

    inline System(const GroupJob& group, std::uint32_t index)
        : job(group),
          plan(*job.mechanisms.bundles[index].plan),
          count(job.mechanisms.bundles[index].count),
          ends(plan.bodies + plan.anchors),
          state(state_of(job, index)),
          blocks_(reinterpret_cast<char*>(&state + 1) + arrays_size<Triple>(plan)),
          arrays_(arrays_after(reinterpret_cast<char*>(&state + 1))) {
        each_lane<Packing::mechanisms>([&](std::uint32_t lane) {
            indices_[lane] = job.mechanisms.indices + job.mechanisms.bundles[index].first_indices[lane];
        });
    }

    // Body or anchor `k` of each mechanism, from the record that `at(its slot)` points to.
    [[nodiscard]] inline Triple read_at(std::uint32_t k, auto at) const {
        return Packing::read([&](std::uint32_t lane) { return at(indices_[lane][k]); });
    }
    [[nodiscard]] inline Triple read(const auto* slots, std::uint32_t k) const {
        return read_at(k, [&](std::uint32_t slot) { return slots + slot; });
    }
    inline void write(auto* slots, std::uint32_t k, const Triple& value, DoubleMask who) const {
        Packing::write([&](std::uint32_t lane) { return slots + indices_[lane][k]; }, value, who);
    }
    inline void each_slot(std::uint32_t k, auto visit) const {
        each_lane<Packing::mechanisms>([&](std::uint32_t lane) { visit(indices_[lane][k]); });
    }
    [[nodiscard]] inline Triple place_of(std::uint32_t k) const {
        return read_at(k, [&](std::uint32_t slot) { return &job.motions[job.bodies[slot]].center; });
    }

    [[nodiscard]] CAROM_INLINE Velocities* velocities() const { return arrays_.velocities; }
    [[nodiscard]] CAROM_INLINE Equations* equations() const { return arrays_.equations; }

    inline void for_each_block(auto visit) const {
        void* next = blocks_;
        for_each_form([&]<class JointShape>(JointShape) {
            if (const auto* starts = plan.form_starts + static_cast<std::uint32_t>(JointShape::form);
                starts[0] == starts[1]) {
                return;
            }
            auto* block = static_cast<JointBlock<Packing, JointShape>*>(next);
            for (auto* const end = block + blocks_of<Packing, JointShape>(plan); block != end; ++block) {
                if constexpr (JointShape::is_split) {
                    visit_apart(visit, *block);
                } else {
                    visit(*block);
                }
            }
            next = block;
        });
    }

    inline void for_each_row(auto visit) const {
        for_each_block([&](auto& block) { block.rows.each([&](auto& row, auto...) { visit(row); }); });
    }

    // Turns the plan's numbers into pointers.
    inline void wire() const {
        for (std::uint32_t k = 0; k < plan.bodies; ++k) {
            equations()[k].couplings_begin = arrays_.couplings + plan.first_coupling[k];
            equations()[k].couplings_end = arrays_.couplings + plan.first_coupling[k + 1];
        }
        for (std::uint32_t i = 0; i < plan.couplings; ++i) {
            arrays_.couplings[i].later = equations() + plan.later_body[i];
        }
        std::uint32_t first = 0;
        for_each_block([&]<class JointShape>(JointBlock<Packing, JointShape>& block) {
            const std::uint32_t left = plan.form_starts[static_cast<std::uint32_t>(JointShape::form) + 1] - first;
            block.wire(plan, first, left < Packing::joints ? left : Packing::joints, indices_, arrays_);
            first += block.count;
        });
    }

    // Sets up every row's staircase at the measured pose. `foreseeing` bends the rows round the last substep's path.
    CAROM_APART void aim(const Purpose& purpose, bool foreseeing = false) const {
        for_each_block([&](auto& block) {
            block.aim(state.scale, purpose);
            if (foreseeing) {
                block.foresee(state.scale);
            }
        });
        state.has_foreseen = state.has_foreseen || foreseeing;
        state.is_correcting = purpose.correcting;
        state.is_factored = false;
    }

    // Takes the last solution as the path that the bodies will follow, and bends the rows round it.
    // Returns the mechanisms whose solution that would change, by over `least` metres a second.
    CAROM_APART DoubleMask follow(bool was_bent, double least) const {
        DoubleMask matters{};
        for_each_block([&](auto& block) { matters |= block.follow(state.scale, was_bent, least * state.scale.meter); });
        return state.in_use & Packing::some(matters);
    }

    // Turns each body's `free` velocity into its `solved` one, in these mechanisms.
    CAROM_APART void solve(DoubleMask who) const {
        for (int round = 1; any(who); ++round) {
            assemble();
            Review review{.leaves_some_out = Packing::mechanisms > 1 && bits(who) != bits(state.in_use),
                          .may_release = round < free_rounds,
                          .correcting = state.is_correcting,
                          .may_stiffen = !state.is_before_substeps,
                          .solved = who,
                          .may_change = round < most_rounds ? who : DoubleMask{},
                          .reweighted{},
                          .unsettled{}};
            substitute([&, bodies = velocities()](std::size_t k, const Triple& change) {
                const Triple solved = bodies[k].free + change;
                bodies[k].solved =
                    review.leaves_some_out ? Packing::where(review.solved, solved, bodies[k].solved) : solved;
            });
            for_each_block([&](auto& block) { block.review(review); });
            if (state.has_strong_motor) {
                restrain_motors(review);
            }
            state.is_factored = !any(review.reweighted);
            who = Packing::some(review.reweighted | review.unsettled);
        }
    }

    // Calls `found(k, its change of velocity)` for each body, under the impulses in the equations. The change is the
    // unknown, so that rounding cannot disturb a mechanism that needs none.
    inline void substitute(auto found) const {
        solve_factored(plan, equations(), arrays_.couplings, [&, bodies = velocities()](std::size_t k, Triple change) {
            found(k, bodies[k].freedom * change);
        });
    }

  private:
    // Pulleys are rare and their code is long. Inlined, it would slow the other forms.
    template <class Visit, class Block>
    CAROM_APART static void visit_apart(Visit visit, Block& block) {
        visit(block);
    }

    [[nodiscard]] CAROM_INLINE MechanismArrays<Triple> arrays_after(char* start) const {
        auto* const velocities = reinterpret_cast<Velocities*>(start);
        auto* const equations = reinterpret_cast<Equations*>(velocities + ends);
        return {velocities, equations, reinterpret_cast<Coupling<Triple>*>(equations + ends)};
    }

    // The right-hand side, and if the weights have changed the factored matrix. One pass over the joints serves both.
    inline void assemble() const {
        const bool factoring = !state.is_factored;
        const Triple zero = Triple::of(0.0, 0.0, 0.0);
        for (std::uint32_t i = 0; factoring && i <= plan.couplings; ++i) {
            arrays_.couplings[i].rows = {zero, zero, zero};
        }
        for_each_block([&](auto& block) {
            if (factoring) {
                block.stiffen();
            }
            block.add_impulses();
        });
        if (factoring) {
            factor_matrix(plan, equations(), arrays_.couplings);
        }
    }

    // A motor is as strong as it is asked to be, until it forces a rigid row. Then it is cut to what that row can hold.
    CAROM_APART void restrain_motors(Review& review) const {
        const MechanismScale& scale = state.scale;
        WideDouble of_motors{};
        WideDouble of_others{};
        DoubleMask stalled{};
        for_each_row([&](auto& row) {
            const WideDouble creep = row.creep(scale);
            DoubleMask driving{};
            if constexpr (decltype(row.measure)::shape != Shape::point) {
                driving = row.is_driving(scale);
                stalled |= driving & row.is_held_back();
            }
            of_motors = max(or_zero(driving, creep), of_motors);
            of_others = max(or_zero(!driving, creep), of_others);
        });
        const double relieved = stalled_creep * scale.meter;
        const WideDouble bearable =
            select(Packing::some(stalled), splat(2 * relieved), splat(forced_creep * scale.meter));
        if (const DoubleMask forced = review.may_change & (Packing::most(of_others) > bearable); any(forced)) {
            const WideDouble most = relieved * Packing::most(of_motors) / Packing::most(of_others);
            DoubleMask cut{};
            for_each_row([&](auto& row) {
                if constexpr (decltype(row.measure)::shape != Shape::point) {
                    cut |= row.restrain_motor(forced, most, scale);
                }
            });
            if (any(cut)) {
                for_each_block([&](auto& block) { block.forget_geometric_stiffness(Packing::some(cut)); });
                review.reweighted |= cut;
            }
        }
    }

    char* const blocks_;
    const MechanismArrays<Triple> arrays_;
    const std::uint32_t* indices_[Packing::mechanisms];
};

inline void with_system(const GroupJob& job, std::uint32_t bundle, auto visit) {
    with_packing(job.mechanisms.bundles[bundle], [&]<class Packing>(Packing) { visit(System<Packing>(job, bundle)); });
}

}  // namespace carom::detail::CAROM_ISA
