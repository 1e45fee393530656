// A batch of mechanisms in a group's memory, and the solve that finds all their joints' impulses at once.
#pragma once

#include "solver/mechanism/rows.hpp"

namespace carom::detail::CAROM_ISA {

using DoubleTwist = TwistOf<DoubleLanes>;

// A round solves with every row on one segment, and then moves those that it left on the wrong one. That can go in
// circles, so the late rounds may take hold but not let go, which never adds energy.
inline constexpr int free_rounds = 5;
inline constexpr int most_rounds = 9;

struct MechanismBody {
    DiagonalBlock diagonal;
    Triple unknown;
    Triple free;      // The velocity that it would have without the joints.
    Triple velocity;  // With them.
    Triple written;   // What its slot was last seen to hold.
    DoubleTwist shift;
    DoubleVec turn;  // The rotation of the shift.
    WideDouble mass, inertia, inverse_mass, inverse_inertia;

    WideDouble pull;  // The sum over its joints of impulse times arm.
    GeometricStiffness turning;
    WideDouble spin;  // The angular velocity that geometric stiffness holds it to.
};

template <class JointShape>
struct ExactJoints : WideJoint<DoubleLanes, JointShape, ExactRow> {
    WideDouble reach_a, reach_b;  // From each centre of mass to the farthest that the joint acts.
};

struct MechanismState {
    MechanismScale scale;
    WideDouble error;  // The worst of any rigid row, as last left.
    std::uint8_t impacts[double_width];
    bool is_factored;
    bool has_strong_motor;
};

CAROM_INLINE DoubleTwist as_twist(const Triple& v) { return {{v.x, v.y}, v.z}; }
CAROM_INLINE Triple as_triple(const DoubleTwist& v) { return {v.linear.x, v.linear.y, v.angular}; }
CAROM_INLINE Triple select(DoubleMask mask, const Triple& a, const Triple& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

inline std::size_t mechanism_size(const MechanismPlan& plan) {
    std::size_t size = sizeof(MechanismState) + (plan.bodies + plan.anchors) * sizeof(MechanismBody) +
                       plan.couplings * sizeof(Coupling);
    for_each_form([&]<class JointShape>(JointShape) {
        const std::uint32_t* starts = plan.form_starts + static_cast<std::uint32_t>(JointShape::form);
        size += (starts[1] - starts[0]) * sizeof(ExactJoints<JointShape>);
    });
    return size;
}

class Batch {
  public:
    const GroupJob& job;
    const MechanismPlan& plan;
    const std::uint32_t lanes;
    const std::uint32_t* const indices;
    MechanismState& state;
    MechanismBody* const bodies;

    CAROM_INLINE Batch(const GroupJob& group, std::uint32_t index)
        : job(group),
          plan(*job.mechanisms.batches[index].plan),
          lanes(job.mechanisms.batches[index].lanes),
          indices(job.mechanisms.indices + job.mechanisms.batches[index].first_index),
          state(*reinterpret_cast<MechanismState*>(static_cast<char*>(job.mechanisms.memory) +
                                                   job.mechanisms.offsets[index])),
          bodies(reinterpret_cast<MechanismBody*>(&state + 1)),
          couplings_(reinterpret_cast<Coupling*>(bodies + ends())) {}

    // Bodies and anchors.
    [[nodiscard]] CAROM_INLINE std::uint32_t ends() const { return plan.bodies + plan.anchors; }
    [[nodiscard]] CAROM_INLINE const std::uint32_t* slots(std::uint32_t body) const {
        return indices + std::size_t{body} * double_width;
    }
    [[nodiscard]] CAROM_INLINE const std::uint32_t* joint_indices(const PlannedJoint& joint) const {
        return slots(ends() + static_cast<std::uint32_t>(&joint - plan.joints));
    }

    // Calls `visit(joints, their plan, body A, body B)`.
    CAROM_INLINE void for_each_joint(auto visit) const {
        void* next = couplings_ + plan.couplings;
        for_each_form([&]<class JointShape>(JointShape) {
            const std::uint32_t* starts = plan.form_starts + static_cast<std::uint32_t>(JointShape::form);
            auto* joints = static_cast<ExactJoints<JointShape>*>(next);
            for (const PlannedJoint *at = plan.joints + starts[0], *end = plan.joints + starts[1]; at != end; ++at) {
                visit(*joints++, *at, bodies[at->body_a], bodies[at->body_b]);
            }
            next = joints;
        });
    }

    CAROM_INLINE void for_each_row(auto visit) const {
        for_each_joint([&](auto& joints, auto&&...) { joints.rows.each([&](auto& row, auto...) { visit(row); }); });
    }

    // Sets up every row's staircase at the measured pose. Geometric stiffness starts from the last impulses, and holds
    // its bodies still.
    CAROM_APART void aim(const Purpose& purpose) const {
        for_each_joint([&](auto& joints, const PlannedJoint&, MechanismBody& a, MechanismBody& b) {
            const auto inertia = PairInertiaOf<DoubleLanes>::of(a, b);
            joints.rows.each([&](auto& row, auto...) { row.aim(inertia, state.scale, purpose); });
        });
        for (std::uint32_t k = 0; k < plan.bodies; ++k) {
            MechanismBody& body = bodies[k];
            body.turning.expect(state.scale.h * body.pull, harmless_turning_stiffness * body.inertia);
            body.spin = WideDouble{};
        }
        state.is_factored = false;
    }

    // Takes the last solution as the path that the bodies will follow, and bends the rows round it.
    CAROM_APART void follow() const {
        const WideDouble fastest = splat(0.5 * state.scale.inverse_h);
        for_each_joint([&](auto& joints, const PlannedJoint&, MechanismBody& a, MechanismBody& b) {
            const BodyPairOf<DoubleLanes> moving{as_twist(a.velocity), as_twist(b.velocity)};
            joints.rows.each([&](auto& row, auto...) { row.follow(moving, state.scale, fastest); });
        });
        for (std::uint32_t k = 0; k < plan.bodies; ++k) {
            bodies[k].spin = bodies[k].velocity.z;
        }
    }

    // Turns `free` into `velocity` in the active lanes, and leaves the others as they are. A lane's answer does not
    // depend on how many more rounds the others take, since those repeat its arithmetic.
    CAROM_APART void solve(DoubleMask active) const {
        for (int round = 1;; ++round) {
            if (!state.is_factored) {
                factor();
            }
            substitute(active);
            Review result{.active = active,
                          .may_hold = round < most_rounds ? active : DoubleMask{},
                          .may_release = round < free_rounds ? active : DoubleMask{},
                          .reweighted{},
                          .unsettled{}};
            review(result);
            if (state.has_strong_motor) {
                restrain_motors(result);
            }
            state.is_factored = !any(result.reweighted);
            if (!any(result.reweighted | result.unsettled)) {
                return;
            }
        }
    }

    CAROM_INLINE static void add_pull(auto& joints, MechanismBody& a, MechanismBody& b) {
        joints.rows.each([&](auto& row, auto...) {
            if constexpr (decltype(row.measure)::shape != Shape::turn) {
                const WideDouble force = row.force();
                a.pull += joints.reach_a * force;
                b.pull += joints.reach_b * force;
            }
        });
    }

  private:
    CAROM_APART void factor() const {
        for (std::uint32_t k = 0; k < plan.bodies; ++k) {
            MechanismBody& body = bodies[k];
            body.diagonal = DiagonalBlock{body.mass, body.mass, body.inertia + body.turning.weight, {}, {}, {}};
        }
        for (std::uint32_t i = 0; i < plan.couplings; ++i) {
            couplings_[i] = Coupling{};
        }
        for_each_joint([&](auto& joints, const PlannedJoint& planned, MechanismBody& a, MechanismBody& b) {
            JointStiffness stiffness{};
            joints.rows.each([&](auto& row, auto...) { row.stiffen(stiffness); });
            stiffness.add_to(a.diagonal, b.diagonal);
            if (planned.coupling != PlannedJoint::no_coupling) {
                stiffness.add_to(couplings_[planned.coupling], planned.body_a < planned.body_b);
            }
        });
        factor_matrix(plan, bodies, couplings_);
    }

    // The unknown is the change of velocity, so that rounding cannot disturb a mechanism that needs none.
    CAROM_INLINE void substitute(DoubleMask active) const {
        for (std::uint32_t k = 0; k < plan.bodies; ++k) {
            MechanismBody& body = bodies[k];
            body.unknown = Triple{{}, {}, body.turning.weight * (body.spin - body.free.z)};
        }
        for_each_joint([&](auto& joints, const PlannedJoint&, MechanismBody& a, MechanismBody& b) {
            const BodyPairOf<DoubleLanes> moving{as_twist(a.free), as_twist(b.free)};
            PushOf<DoubleLanes> push{};
            joints.rows.each([&](auto& row, auto...) { push = push + row.push(moving); });
            a.unknown = a.unknown - Triple{push.linear.x, push.linear.y, push.angular_a};
            b.unknown = b.unknown + Triple{push.linear.x, push.linear.y, push.angular_b};
        });
        solve_factored(plan, bodies, couplings_);
        for (std::uint32_t k = 0; k < plan.bodies; ++k) {
            MechanismBody& body = bodies[k];
            const Triple change{body.unknown.x, body.unknown.y, or_zero(body.inverse_inertia > 0.0, body.unknown.z)};
            body.velocity = select(active, body.free + change, body.velocity);
            body.pull = WideDouble{};
        }
    }

    CAROM_INLINE void review(Review& result) const {
        for_each_joint([&](auto& joints, const PlannedJoint&, MechanismBody& a, MechanismBody& b) {
            const BodyPairOf<DoubleLanes> moving{as_twist(a.velocity), as_twist(b.velocity)};
            joints.rows.each([&](auto& row, auto...) { row.review(moving, result); });
            add_pull(joints, a, b);
        });
        for (std::uint32_t k = 0; k < plan.bodies; ++k) {
            MechanismBody& body = bodies[k];
            body.turning.review(state.scale.h * body.pull, harmless_turning_stiffness * body.inertia, result);
        }
    }

    // A motor is as strong as it is asked to be, until it forces a rigid row. Then it is cut to what that row can hold.
    CAROM_APART void restrain_motors(Review& result) const {
        const MechanismScale& scale = state.scale;
        WideDouble of_motors{};
        WideDouble of_others{};
        DoubleMask stalled{};
        for_each_row([&](auto& row) {
            const WideDouble creep = row.creep(scale);
            DoubleMask driving{};
            if constexpr (decltype(row.measure)::shape != Shape::point) {
                driving = row.is_driving(scale);
                stalled |= driving & (row.drive.target != 0.0) & (row.weight > 0.0) &
                           (abs(row.rate - row.drive.target) > 0.01 * abs(row.drive.target));
            }
            of_motors = max(or_zero(driving, creep), of_motors);
            of_others = max(or_zero(!driving, creep), of_others);
        });
        const double meter = scale.meter;
        const DoubleMask forced = result.may_hold & ((of_others > forced_creep * meter) |
                                                     (stalled & (of_others > 2 * stalled_creep * meter)));
        if (any(forced)) {
            const WideDouble most = (stalled_creep * meter) * of_motors * inverse_or_zero(of_others);
            for_each_row([&](auto& row) {
                if constexpr (decltype(row.measure)::shape != Shape::point) {
                    row.restrain_motor(forced, most, scale, result);
                }
            });
        }
    }

    Coupling* const couplings_;
};

}  // namespace carom::detail::CAROM_ISA
