// Joints of one form, one in each lane, and what they add to their mechanisms' equations. Two lanes may share a body,
// so they add to it in turn, in the order of the joints, which is the same at every width and in either packing.
#pragma once

#include "solver/mechanism/rows.hpp"

namespace carom::detail::CAROM_ISA {

using DoublePair = BodyPairOf<DoubleLanes>;

template <class Triple>
struct BodyVelocities {
    Triple free;           // Without the joints.
    Triple solved;         // With them.
    Triple written;        // What its slot was last seen to hold.
    Triple freedom;        // 1 for each way that it can be moved, or else 0.
    Triple speed_weights;  // Of the squares of a velocity's parts, in the square of the speed at the body's rim.
};

template <class Triple>
struct MechanismArrays {
    BodyVelocities<Triple>* velocities;
    BodyEquations<Triple>* equations;
    Coupling<Triple>* couplings;
};

// One end of each of the joints.
template <class Packing>
struct JointEnd {
    using Triple = typename Packing::Triple;

    BodyVelocities<Triple>* velocities[Packing::joints];
    BodyEquations<Triple>* equations[Packing::joints];
    std::uint32_t slots[double_width];

    WideDouble reach;     // From the centre of mass to where the joint acts, times h.
    WideDouble harmless;  // This joint's share of the geometric stiffness that the body can bear.
    GeometricStiffness turning;
    WideDouble spin;         // The angular velocity that this holds it to.
    WideDouble steady_spin;  // As much of its spin as the whole mechanism shares.

    [[nodiscard]] inline TwistOf<DoubleLanes> velocity(Triple BodyVelocities<Triple>::*which) const {
        return recast<TwistOf<DoubleLanes>>(
            Packing::gather([&](std::uint32_t lane) { return &(velocities[lane]->*which); }));
    }

    [[nodiscard]] inline WideDouble inertia() const {
        typename Triple::Real each[Packing::joints];
        for (std::uint32_t place = 0; place < Packing::joints; ++place) {
            each[place] = equations[place]->inertia;
        }
        return load<WideDouble>(each);
    }
};

template <class Packing, class JointShape>
struct JointBlock : WideJoint<DoubleLanes, JointShape, ExactRow> {
    using WideJoint<DoubleLanes, JointShape, ExactRow>::rows;
    using Triple = typename Packing::Triple;
    using Triples = typename Packing::Triples;
    using Velocities = BodyVelocities<Triple>;
    using Equations = BodyEquations<Triple>;

    JointEnd<Packing> a, b;
    Coupling<Triple>* couplings[Packing::joints];
    DoubleMask a_is_earlier;
    PairInertiaOf<DoubleLanes> inertia;
    WideDouble pull;             // The size of the impulse, less its torque, as last measured.
    WideDouble correcting_pull;  // The same for the last correction.
    DoubleVec gap_travel;        // How far the game winds the anchors apart in this step.
    std::uint32_t joints[double_width];
    std::uint32_t count;  // Of each mechanism's joints. The lanes after these repeat the first, and add nothing.

    // Takes `used` of the plan's joints, from the `first`. `indices` are those of each mechanism.
    inline void wire(const MechanismPlan& plan, std::uint32_t first, std::uint32_t used,
                     const std::uint32_t* const* indices, const MechanismArrays<Triple>& arrays) {
        count = used;
        double order[double_width];
        double shares[2][double_width];
        for (std::uint32_t lane = 0; lane < double_width; ++lane) {
            const std::uint32_t place = lane % Packing::joints;
            const std::uint32_t joint = first + (place < used ? place : 0);
            const std::uint32_t* const own = indices[lane / Packing::joints];
            const PlannedJoint& planned = plan.joints[joint];
            const auto attach = [&](JointEnd<Packing>& end, std::uint32_t body) {
                end.velocities[place] = arrays.velocities + body;
                end.equations[place] = arrays.equations + body;
                end.slots[lane] = own[body];
            };
            attach(a, planned.body_a);
            attach(b, planned.body_b);
            couplings[place] = arrays.couplings + planned.coupling;
            joints[lane] = own[plan.bodies + plan.anchors + joint];
            order[lane] = planned.body_a < planned.body_b ? 1 : 0;
            shares[0][lane] = planned.share_a;
            shares[1][lane] = planned.share_b;
        }
        a_is_earlier = CAROM_ISA::load<WideDouble>(order) > 0.0;
        a.harmless = harmless_turning_stiffness * (CAROM_ISA::load<WideDouble>(shares[0]) * a.inertia());
        b.harmless = harmless_turning_stiffness * (CAROM_ISA::load<WideDouble>(shares[1]) * b.inertia());
    }

    inline void begin(const GroupJob& job, const MechanismScale& scale) {
        inertia = PairInertiaOf<DoubleLanes>::of(read<DoubleLanes>(job.masses, a.slots),
                                                 read<DoubleLanes>(job.masses, b.slots));
        this->load(job, joints, StartingPlace<DoubleLanes>::of(job, a.slots),
                   StartingPlace<DoubleLanes>::of(job, b.slots));
        const DoublePair bodies = pair(&Velocities::free);
        rows.each([&](auto& row, auto...) { row.begin(inertia, bodies, scale); });
        if constexpr (JointShape::has_anchors) {
            a.reach = scale.h * length(rows.first.measure.arm_a);
            b.reach = scale.h * length(rows.first.measure.arm_b);
            const WideDouble least = min(scale.spin, WideDouble{});
            const WideDouble most = max(scale.spin, WideDouble{});
            a.steady_spin = clamp(bodies.a.angular, least, most);
            b.steady_spin = clamp(bodies.b.angular, least, most);
        }
        correcting_pull = WideDouble{};
        measure_pull();
    }

    // Takes the anchors and the stops back to where the game's winding starts.
    CAROM_APART void unwind(const GroupJob& job) {
        WindingOf<DoubleLanes> anchors = read_winding(job, joints, anchors_move);
        if constexpr (decltype(rows.first.measure)::shape == Shape::point) {
            anchors.move = yet_to_close(rows.first.measure.position, anchors.move);
        }
        gap_travel = anchors.share * anchors.move;
        if constexpr (JointShape::has_anchors) {
            this->start.gap = this->start.gap - anchors.move;
            place(job);
        }
        rows.each([&](auto& row, std::uint32_t index, std::uint32_t /*force*/) {
            if constexpr (decltype(row.measure)::shape != Shape::point) {
                row.wound.unwind(row.law.stops, row.measure.position, read_winding(job, joints, index));
            }
        });
        wind(job, 0);
    }

    // Moves them on by that share of the step. They must then be placed.
    CAROM_APART void wind(const GroupJob& job, double share) {
        if constexpr (JointShape::has_anchors) {
            this->start.gap = this->start.gap + splat(share) * gap_travel;
        }
        rows.each([&](auto& row, auto...) { row.wind(gap_travel, share, 1.0 / job.rates.dt); });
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
            const DoublePair bodies = pair(&Velocities::solved);
            rows.each([&](auto& row, auto...) { row.bend_round(bodies, scale, true); });
        }
    }

    [[nodiscard]] inline DoubleMask follow(const MechanismScale& scale, bool was_bent, double least) {
        DoubleMask matters{};
        if constexpr (JointShape::has_anchors) {
            const DoublePair bodies = pair(&Velocities::solved);
            a.spin = bodies.a.angular;
            b.spin = bodies.b.angular;
            matters = a.turning.weight + b.turning.weight > 0.0;
            rows.each([&](auto& row, auto...) { matters |= row.follow(bodies, scale, was_bent, least); });
        }
        return matters;
    }

    inline void stiffen() requires(!JointShape::is_split) {
        JointStiffness k{};
        if constexpr (JointShape::has_anchors) {
            k.aa = a.turning.weight;
            k.bb = b.turning.weight;
        }
        rows.each([&](auto& row, auto...) { row.stiffen(k); });

        const Triples linear(k.xx, k.xy, k.yy);
        const Triples on_a(k.lever_a.x, k.lever_a.y, k.aa);
        const Triples on_b(k.lever_b.x, k.lever_b.y, k.bb);
        each_used_lane([&](std::uint32_t lane) {
            const auto add = [&](Equations& body, const Triples& angular) {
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
            CouplingRows<Triple>& block = couplings[lane]->rows;
            block = {block.x - x.in[lane], block.y - y.in[lane], block.z - z.in[lane]};
        });
    }

    // A split row's blocks have nothing in common, so they go straight into the equations, a whole joint at a time.
    inline void stiffen() requires JointShape::is_split {
        const Triples turning_a(WideDouble{}, WideDouble{}, a.turning.weight);
        const Triples turning_b(WideDouble{}, WideDouble{}, b.turning.weight);
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            SplitJoint joint{*this, lane};
            rows.each([&](auto& row, auto...) { row.stiffen(joint); });
            a.equations[lane]->angular = a.equations[lane]->angular + turning_a.in[lane];
            b.equations[lane]->angular = b.equations[lane]->angular + turning_b.in[lane];
        }
    }

    // The right-hand side: what the joints would do to the free bodies, on their present segments.
    inline void add_impulses() {
        const DoublePair bodies = pair(&Velocities::free);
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
        const DoublePair bodies = pair(&Velocities::solved);
        rows.each([&](auto& row, auto...) { row.review(bodies, review); });
        if constexpr (JointShape::has_anchors) {
            // A square root here would be the longest wait of the round, so a bound goes first.
            WideDouble most{};
            rows.each([&](auto& row, auto...) { most += row.most_force(); });
            if (any(a.turning.falls_short(a.reach * most, a.harmless) |
                    b.turning.falls_short(b.reach * most, b.harmless))) {
                measure_pull();
                a.turning.review(a.reach * pull, a.harmless, review);
                b.turning.review(b.reach * pull, b.harmless, review);
            }
        }
    }

    inline void forget_geometric_stiffness(DoubleMask who) {
        a.turning.weight = or_zero(!who, a.turning.weight);
        b.turning.weight = or_zero(!who, b.turning.weight);
        rows.each([&](auto& row, auto...) {
            if constexpr (decltype(row.measure)::shape == Shape::line) {
                for (auto& side : row.sideways) {
                    side.weight = or_zero(!who, side.weight);
                }
            }
        });
    }

    inline void measure_pull() {
        pull = WideDouble{};
        rows.each([&](auto& row, auto...) { pull += row.force(); });
    }

  private:
    struct SplitJoint {
        JointBlock& block;
        std::uint32_t lane;

        CAROM_APART void add(const SplitLineOf<DoubleLanes>& line, WideDouble weight) const {
            const Triple on_a = Triples(line.direction_a.x, line.direction_a.y, line.lever_a).in[lane];
            const Triple on_b = Triples(line.direction_b.x, line.direction_b.y, line.lever_b).in[lane];
            const auto scale = Triples(weight, WideDouble{}, WideDouble{}).in[lane][0];
            const auto add_own = [&](Equations& body, Triple row) {
                body.linear = body.linear + (scale * row.template pick<0, 0, 1>()) * row.template pick<0, 1, 1>();
                body.angular = body.angular + (scale * row[2]) * row;
            };
            add_own(*block.a.equations[lane], on_a);
            add_own(*block.b.equations[lane], on_b);
            const bool in_order = (bits(block.a_is_earlier) >> lane & 1U) != 0;
            const Triple earlier = scale * (in_order ? on_a : on_b);
            const Triple later = in_order ? on_b : on_a;
            CouplingRows<Triple>& sum = block.couplings[lane]->rows;
            sum = {sum.x - earlier[0] * later, sum.y - earlier[1] * later, sum.z - earlier[2] * later};
        }
    };

    [[nodiscard]] inline DoublePair pair(Triple Velocities::*which) const {
        return {a.velocity(which), b.velocity(which)};
    }

    // Unrolled, so that the lanes stay in registers.
    template <std::uint32_t lane = 0>
    inline void each_used_lane(auto visit) const {
        visit(lane);
        if constexpr (lane + 1 < Packing::joints) {
            if (lane + 1 < count) {
                each_used_lane<lane + 1>(visit);
            }
        }
    }
};

}  // namespace carom::detail::CAROM_ISA
