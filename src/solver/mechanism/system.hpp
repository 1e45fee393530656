// A mechanism in its group's memory, and the solve that finds all its joints' impulses at once.
#pragma once

#include "solver/mechanism/joint_block.hpp"

namespace carom::detail::CAROM_ISA {

// A round solves with every row on one segment, and then moves those that it left on the wrong one. That can go in
// circles, so the late rounds instead hold such a row still, which is always possible and never adds energy.
inline constexpr int free_rounds = 6;
inline constexpr int most_rounds = 10;

struct alignas(64) MechanismState {
    MechanismScale scale;
    double error;        // The worst of any rigid row, as last left.
    double first_error;  // The same when the step began.
    int impacts;
    bool is_factored;
    bool has_strong_motor;
    bool has_foreseen;
};

template <class JointShape>
CAROM_INLINE std::uint32_t blocks_of(const MechanismPlan& plan) {
    const std::uint32_t* starts = plan.form_starts + static_cast<std::uint32_t>(JointShape::form);
    return (starts[1] - starts[0] + double_width - 1) / double_width;
}

inline std::size_t blocks_size(const MechanismPlan& plan) {
    std::size_t size = 0;
    for_each_form(
        [&]<class JointShape>(JointShape) { size += blocks_of<JointShape>(plan) * sizeof(JointBlock<JointShape>); });
    return size;
}

// Joints to anchors have one spare coupling between them.
CAROM_INLINE std::size_t arrays_size(const MechanismPlan& plan) {
    const std::size_t size = (plan.couplings + 1) * sizeof(Coupling) +
                             (plan.bodies + plan.anchors) * (sizeof(BodyEquations) + sizeof(BodyVelocities));
    return (size + 63) / 64 * 64;
}

// The blocks come last, so that finding the arrays takes no pass over the forms.
inline std::size_t mechanism_size(const MechanismPlan& plan) {
    return sizeof(MechanismState) + arrays_size(plan) + blocks_size(plan);
}

class System {
  public:
    const GroupJob& job;
    const MechanismPlan& plan;
    const std::uint32_t ends;          // Bodies and anchors.
    const std::uint32_t* const slots;  // Of each of those.
    MechanismState& state;

    CAROM_INLINE System(const GroupJob& group, std::uint32_t index)
        : job(group),
          plan(*job.mechanisms.all[index].plan),
          ends(plan.bodies + plan.anchors),
          slots(job.mechanisms.indices + job.mechanisms.all[index].first_index),
          state(*reinterpret_cast<MechanismState*>(static_cast<char*>(job.mechanisms.memory) +
                                                   job.mechanisms.offsets[index])),
          blocks_(reinterpret_cast<char*>(&state + 1) + arrays_size(plan)),
          arrays_(arrays_after(reinterpret_cast<char*>(&state + 1))) {}

    [[nodiscard]] CAROM_INLINE BodyVelocities* velocities() const { return arrays_.velocities; }
    [[nodiscard]] CAROM_INLINE BodyEquations* equations() const { return arrays_.equations; }

    inline void for_each_block(auto visit) const {
        void* next = blocks_;
        for_each_form([&]<class JointShape>(JointShape) {
            if (const auto* starts = plan.form_starts + static_cast<std::uint32_t>(JointShape::form);
                starts[0] == starts[1]) {
                return;
            }
            auto* block = static_cast<JointBlock<JointShape>*>(next);
            for (auto* const end = block + blocks_of<JointShape>(plan); block != end; ++block) {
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
        for_each_block([&]<class JointShape>(JointBlock<JointShape>& block) {
            const std::uint32_t left = plan.form_starts[static_cast<std::uint32_t>(JointShape::form) + 1] - first;
            block.wire(plan.joints + first, slots + ends + first, left < double_width ? left : double_width, slots,
                       arrays_);
            first += block.count;
        });
    }

    // Sets up every row's staircase at the measured pose.
    CAROM_APART void aim(const Purpose& purpose) const {
        for_each_block([&](auto& block) { block.aim(state.scale, purpose); });
        state.is_factored = false;
    }

    // Bends the rows round the path of the last substep.
    CAROM_APART void foresee() const {
        for_each_block([&](auto& block) { block.foresee(state.scale); });
        state.has_foreseen = true;
    }

    // Takes the last solution as the path that the bodies will follow, and bends the rows round it.
    // Returns whether that would change the solution.
    CAROM_APART bool follow() const {
        const double least = (state.has_foreseen ? least_miss : least_bend) * state.scale.meter;
        DoubleMask matters{};
        for_each_block([&](auto& block) { matters |= block.follow(state.scale, least); });
        return any(matters);
    }

    // Turns each body's `free` velocity into its `solved` one.
    CAROM_APART void solve() const {
        for (int round = 1;; ++round) {
            if (!state.is_factored) {
                factor();
            }
            substitute();
            Review review{
                .may_change = round < most_rounds, .may_release = round < free_rounds, .reweighted{}, .unsettled{}};
            for_each_block([&](auto& block) { block.review(review); });
            if (state.has_strong_motor && review.may_change) {
                restrain_motors(review);
            }
            state.is_factored = !any(review.reweighted);
            if (!any(review.reweighted | review.unsettled)) {
                return;
            }
        }
    }

  private:
    // Pulleys are rare and their code is long. Inlined, it would slow the other forms.
    template <class Visit, class Block>
    CAROM_APART static void visit_apart(Visit visit, Block& block) {
        visit(block);
    }

    [[nodiscard]] CAROM_INLINE MechanismArrays arrays_after(char* start) const {
        auto* const velocities = reinterpret_cast<BodyVelocities*>(start);
        auto* const equations = reinterpret_cast<BodyEquations*>(velocities + ends);
        return {velocities, equations, reinterpret_cast<Coupling*>(equations + ends)};
    }

    CAROM_APART void factor() const {
        const Triple zero = Triple::of(0, 0, 0);
        for (BodyEquations *body = equations(), *end = body + plan.bodies; body != end; ++body) {
            body->linear = body->own_linear;
            body->angular = Triple::of(0, 0, body->inertia);
        }
        for (std::uint32_t i = 0; i <= plan.couplings; ++i) {
            arrays_.couplings[i].rows = {zero, zero, zero};
        }
        for_each_block([](auto& block) { block.stiffen(); });
        factor_matrix(plan, equations(), arrays_.couplings);
    }

    // The unknown is the change of velocity, so that rounding cannot disturb a mechanism that needs none.
    inline void substitute() const {
        for_each_block([](auto& block) { block.add_impulses(); });
        solve_factored(plan, equations(), arrays_.couplings, [bodies = velocities()](std::size_t k, Triple change) {
            bodies[k].solved = bodies[k].free + bodies[k].freedom * change;
        });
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
        if (greatest(of_others) > (any(stalled) ? 2 * relieved : forced_creep * scale.meter)) {
            const double most = relieved * greatest(of_motors) / greatest(of_others);
            DoubleMask cut{};
            for_each_row([&](auto& row) {
                if constexpr (decltype(row.measure)::shape != Shape::point) {
                    cut |= row.restrain_motor(most, scale);
                }
            });
            if (any(cut)) {
                for_each_block([](auto& block) { block.forget_geometric_stiffness(); });
                review.reweighted |= cut;
            }
        }
    }

    char* const blocks_;
    const MechanismArrays arrays_;
};

}  // namespace carom::detail::CAROM_ISA
