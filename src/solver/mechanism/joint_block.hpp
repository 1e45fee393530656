// A mechanism's joints of one form, one in each lane, and what they add to its equations. Two lanes may share a body,
// so they add to it in turn, in the order of the joints, which is the same at every width.
#pragma once

#include "solver/mechanism/rows.hpp"

namespace carom::detail::CAROM_ISA {

using DoublePair = BodyPairOf<DoubleLanes>;

struct BodyVelocities {
    Triple free;           // Without the joints.
    Triple solved;         // With them.
    Triple written;        // What its slot was last seen to hold.
    Triple freedom;        // 1 for each way that it can be moved, or else 0.
    Triple speed_weights;  // Of the squares of a velocity's parts, in the square of the speed at the body's rim.
};

struct MechanismArrays {
    BodyVelocities* velocities;
    BodyEquations* equations;
    Coupling* couplings;
};

// One end of each of the joints.
struct JointEnd {
    BodyVelocities* velocities[double_width];
    BodyEquations* equations[double_width];
    std::uint32_t slots[double_width];

    WideDouble reach;     // From the centre of mass to where the joint acts, times h.
    WideDouble harmless;  // This joint's share of the geometric stiffness that the body can bear.
    GeometricStiffness turning;
    WideDouble spin;         // The angular velocity that this holds it to.
    WideDouble steady_spin;  // As much of its spin as the whole mechanism shares.

    [[nodiscard]] inline TwistOf<DoubleLanes> velocity(Triple BodyVelocities::*which) const {
        return recast<TwistOf<DoubleLanes>>(
            gather_triples([&](std::uint32_t lane) { return &(velocities[lane]->*which); }));
    }
};

template <class JointShape>
struct JointBlock : WideJoint<DoubleLanes, JointShape, ExactRow> {
    using WideJoint<DoubleLanes, JointShape, ExactRow>::rows;

    JointEnd a, b;
    Coupling* couplings[double_width];
    DoubleMask a_is_earlier;
    PairInertiaOf<DoubleLanes> inertia;
    WideDouble pull;             // The size of the last impulse, less its torque.
    WideDouble correcting_pull;  // The same for the last correction.
    std::uint32_t joints[double_width];
    std::uint32_t count;  // The lanes after these repeat the first, and add nothing.

    inline void wire(const PlannedJoint* planned, const std::uint32_t* indices, std::uint32_t used,
                     const std::uint32_t* slots, const MechanismArrays& arrays) {
        count = used;
        double order[double_width];
        double shares[2][double_width];
        for (std::uint32_t lane = 0; lane < double_width; ++lane) {
            const std::uint32_t i = lane < used ? lane : 0;
            const auto attach = [&](JointEnd& end, std::uint32_t body) {
                end.velocities[lane] = arrays.velocities + body;
                end.equations[lane] = arrays.equations + body;
                end.slots[lane] = slots[body];
            };
            attach(a, planned[i].body_a);
            attach(b, planned[i].body_b);
            couplings[lane] = arrays.couplings + planned[i].coupling;
            joints[lane] = indices[i];
            order[lane] = planned[i].body_a < planned[i].body_b ? 1 : 0;
            shares[0][lane] = planned[i].share_a * a.equations[lane]->inertia;
            shares[1][lane] = planned[i].share_b * b.equations[lane]->inertia;
        }
        a_is_earlier = CAROM_ISA::load<WideDouble>(order) > 0.0;
        a.harmless = harmless_turning_stiffness * CAROM_ISA::load<WideDouble>(shares[0]);
        b.harmless = harmless_turning_stiffness * CAROM_ISA::load<WideDouble>(shares[1]);
    }

    inline void begin(const GroupJob& job, const MechanismScale& scale) {
        inertia = PairInertiaOf<DoubleLanes>::of(read<DoubleLanes>(job.masses, a.slots),
                                                 read<DoubleLanes>(job.masses, b.slots));
        this->load(job, joints, StartingPlace<DoubleLanes>::of(job, a.slots),
                   StartingPlace<DoubleLanes>::of(job, b.slots));
        const DoublePair bodies = pair(&BodyVelocities::free);
        rows.each([&](auto& row, auto...) { row.begin(inertia, bodies, scale); });
        if constexpr (JointShape::has_anchors) {
            a.reach = scale.h * length(rows.first.measure.arm_a);
            b.reach = scale.h * length(rows.first.measure.arm_b);
            const WideDouble least = splat(scale.spin < 0 ? scale.spin : 0);
            const WideDouble most = splat(scale.spin > 0 ? scale.spin : 0);
            a.steady_spin = clamp(bodies.a.angular, least, most);
            b.steady_spin = clamp(bodies.b.angular, least, most);
        }
        measure_pull();
    }

    // Moves the joints to where the bodies' shifts put them.
    inline void place(const GroupJob& job) {
        const DoublePair shifts{read<DoubleLanes>(job.shifts, a.slots), read<DoubleLanes>(job.shifts, b.slots)};
        this->move(shifts, rotation(shifts.a.angular), rotation(shifts.b.angular));
    }

    [[nodiscard]] inline WideDouble worst_error(const MechanismScale& scale, WideDouble worst) {
        rows.each([&](auto& row, auto...) { worst = max(row.error(scale), worst); });
        return worst;
    }

    // Geometric stiffness starts from the last impulse, and damps all but a steady turning of the whole.
    inline void aim(const MechanismScale& scale, const Purpose& purpose) {
        rows.each([&](auto& row, auto...) { row.aim(inertia, scale, purpose, pull); });
        if constexpr (JointShape::has_anchors) {
            a.turning.expect(a.reach * pull, a.harmless);
            b.turning.expect(b.reach * pull, b.harmless);
            a.spin = purpose.correcting ? WideDouble{} : a.steady_spin;
            b.spin = purpose.correcting ? WideDouble{} : b.steady_spin;
        }
    }

    inline void foresee(const MechanismScale& scale) {
        if constexpr (JointShape::has_anchors) {
            const DoublePair bodies = pair(&BodyVelocities::solved);
            rows.each([&](auto& row, auto...) { row.bend_round(bodies, scale); });
        }
    }

    [[nodiscard]] inline DoubleMask follow(const MechanismScale& scale, double least) {
        DoubleMask matters{};
        if constexpr (JointShape::has_anchors) {
            const DoublePair bodies = pair(&BodyVelocities::solved);
            a.spin = bodies.a.angular;
            b.spin = bodies.b.angular;
            matters = a.turning.weight + b.turning.weight > 0.0;
            rows.each([&](auto& row, auto...) { matters |= row.follow(bodies, scale, least); });
        }
        return matters;
    }

    inline void stiffen() {
        JointStiffness k{};
        if constexpr (JointShape::has_anchors) {
            k.aa = a.turning.weight;
            k.bb = b.turning.weight;
        }
        if constexpr (JointShape::is_split) {
            rows.each([&](auto& row, auto...) { row.stiffen(*this); });
        } else {
            rows.each([&](auto& row, auto...) { row.stiffen(k); });
        }

        const Triples linear(k.xx, k.xy, k.yy);
        const Triples on_a(k.lever_a.x, k.lever_a.y, k.aa);
        const Triples on_b(k.lever_b.x, k.lever_b.y, k.bb);
        each_used_lane([&](std::uint32_t lane) {
            const auto add = [&](BodyEquations& body, const Triples& angular) {
                body.linear = body.linear + linear.in[lane];
                body.angular = body.angular + angular.in[lane];
            };
            add(*a.equations[lane], on_a);
            add(*b.equations[lane], on_b);
        });

        const DoubleVec earlier = select(a_is_earlier, k.lever_a, k.lever_b);
        const DoubleVec later = select(a_is_earlier, k.lever_b, k.lever_a);
        const Triples x(k.xx, k.xy, later.x);
        const Triples y(k.xy, k.yy, later.y);
        const Triples z(earlier.x, earlier.y, k.ab);
        each_used_lane([&](std::uint32_t lane) {
            CouplingRows& block = couplings[lane]->rows;
            block = {block.x - x.in[lane], block.y - y.in[lane], block.z - z.in[lane]};
        });
    }

    // Such a row's blocks have nothing in common, so they go straight into the equations.
    CAROM_APART void add(const SplitLineOf<DoubleLanes>& line, WideDouble weight) {
        const Triples on_a(line.direction_a.x, line.direction_a.y, line.lever_a);
        const Triples on_b(line.direction_b.x, line.direction_b.y, line.lever_b);
        const Triples weights(weight, or_zero(a_is_earlier, splat(1.0)), WideDouble{});
        each_used_lane([&](std::uint32_t lane) {
            const double scale = weights.in[lane][0];
            const auto add_own = [&](BodyEquations& body, Triple row) {
                body.linear = body.linear + (scale * row.pick<0, 0, 1>()) * row.pick<0, 1, 1>();
                body.angular = body.angular + (scale * row[2]) * row;
            };
            add_own(*a.equations[lane], on_a.in[lane]);
            add_own(*b.equations[lane], on_b.in[lane]);
            const bool in_order = weights.in[lane][1] > 0;
            const Triple earlier = scale * (in_order ? on_a : on_b).in[lane];
            const Triple later = (in_order ? on_b : on_a).in[lane];
            CouplingRows& block = couplings[lane]->rows;
            block = {block.x - earlier[0] * later, block.y - earlier[1] * later, block.z - earlier[2] * later};
        });
    }

    // The right-hand side: what the joints would do to the free bodies, on their present segments.
    inline void add_impulses() {
        const DoublePair bodies = pair(&BodyVelocities::free);
        typename JointShape::template Push<DoubleLanes> push{};
        if constexpr (JointShape::has_anchors) {
            push.angular_a = a.turning.weight * (bodies.a.angular - a.spin);
            push.angular_b = b.turning.weight * (b.spin - bodies.b.angular);
        }
        rows.each([&](auto& row, auto...) { push = push + row.push(bodies); });
        const Triples on_a(push.from_a().x, push.from_a().y, push.angular_a);
        const Triples on_b(push.linear.x, push.linear.y, push.angular_b);
        each_used_lane([&](std::uint32_t lane) {
            a.equations[lane]->impulse = a.equations[lane]->impulse - on_a.in[lane];
            b.equations[lane]->impulse = b.equations[lane]->impulse + on_b.in[lane];
        });
    }

    inline void review(Review& review) {
        const DoublePair bodies = pair(&BodyVelocities::solved);
        rows.each([&](auto& row, auto...) { row.review(bodies, review); });
        if constexpr (JointShape::has_anchors) {
            measure_pull();
            a.turning.review(a.reach * pull, a.harmless, review);
            b.turning.review(b.reach * pull, b.harmless, review);
        }
    }

    inline void forget_geometric_stiffness() {
        a.turning.weight = b.turning.weight = WideDouble{};
        rows.each([](auto& row, auto...) {
            if constexpr (decltype(row.measure)::shape == Shape::line) {
                for (auto& side : row.sideways) {
                    side.weight = WideDouble{};
                }
            }
        });
    }

    inline void measure_pull() {
        pull = WideDouble{};
        rows.each([&](auto& row, auto...) { pull += row.force(); });
    }

  private:
    [[nodiscard]] inline DoublePair pair(Triple BodyVelocities::*which) const {
        return {a.velocity(which), b.velocity(which)};
    }

    // Unrolled, so that the lanes stay in registers.
    template <std::uint32_t lane = 0>
    inline void each_used_lane(auto visit) const {
        visit(lane);
        if constexpr (lane + 1 < double_width) {
            if (lane + 1 < count) {
                each_used_lane<lane + 1>(visit);
            }
        }
    }
};

}  // namespace carom::detail::CAROM_ISA
