// Joints of one form in lanes: their pose through a step, their rows, and what they report. Each solver brings its own
// type of row, which has a `measure`, a `law` and an `impulse`.
#pragma once

#include "base/lean.hpp"
#include "solver/joints/row_law.hpp"

namespace carom::detail::CAROM_ISA {

template <class Row, class... Later>
struct RowList {
    Row first;
    RowList<Later...> later;

    // Calls `visit(row, its index, the index of its force)`, from the last row to the first.
    template <std::uint32_t index = 0, std::uint32_t force = 0>
    inline void each(auto visit) {
        later.template each<index + 1, force + (decltype(first.measure)::shape == Shape::point ? 2 : 1)>(visit);
        visit(first, index, force);
    }
};

template <class Row>
struct RowList<Row> {
    Row first;

    template <std::uint32_t index = 0, std::uint32_t force = 0>
    inline void each(auto visit) {
        visit(first, index, force);
    }
};

template <JointForm which, template <class> class... Measures>
struct Form {
    static constexpr JointForm form = which;
    static constexpr bool has_anchors = form != JointForm::angle;
    static constexpr bool has_axis = form == JointForm::slot || form == JointForm::rail;
    static constexpr bool is_split = form == JointForm::pulley;

    template <class N>
    using Push = std::conditional_t<is_split, SplitPushOf<N>, PushOf<N>>;

    template <class N, template <class> class Row>
    using Rows = RowList<Row<Measures<N>>...>;
};

// Calls `visit(Form{})` for each form, in the order of JointForm.
inline void for_each_form(auto visit) {
    visit(Form<JointForm::point, AnchorGap>{});
    visit(Form<JointForm::hinge, AnchorGap, RelativeAngle>{});
    visit(Form<JointForm::distance, AnchorDistance>{});
    visit(Form<JointForm::angle, RelativeAngle>{});
    visit(Form<JointForm::slot, AcrossAxis, AlongAxis>{});
    visit(Form<JointForm::rail, AcrossAxis, RelativeAngle, AlongAxis>{});
    if constexpr (!is_lean) {
        visit(Form<JointForm::pulley, WholeRope, RopeOfA, RopeOfB>{});
    }
}

// ratio * b - a with the product's rounding error kept, by Dekker's splitting. A gear's turns grow without bound,
// while this difference stays small.
template <class Real>
CAROM_INLINE Real geared_difference(Real ratio, Real b, Real a) {
    const auto high_half = [](Real x) { return 4097.0F * x - (4097.0F * x - x); };
    const Real ratio_high = high_half(ratio);
    const Real b_high = high_half(b);
    const Real ratio_low = ratio - ratio_high;
    const Real b_low = b - b_high;
    return (ratio_high * b_high - a) + (ratio_high * b_low + ratio_low * b_high) + ratio_low * b_low;
}

// Where a body was when the step began.
template <class N>
struct StartingPlace {
    CenterOf<N> center;
    typename N::Vector rotation, local_center;

    inline static StartingPlace of(const GroupJob& job, const std::uint32_t* slots) {
        const auto field = [&](auto member) {
            return read<N>([&](std::uint32_t lane) { return &(job.motions[job.bodies[slots[lane]]].*member); });
        };
        return {field(&Motion::center), field(&Motion::frame).rotation, field(&Motion::inertia).local_center};
    }
};

template <class N, class JointShape, template <class> class Row>
struct WideJoint {
    using Real = typename N::Real;
    using Vector = typename N::Vector;
    static constexpr bool is_exact = std::is_same_v<N, DoubleLanes>;

    typename JointShape::template Rows<N, Row> rows;
    JointPose<N> start;
    Vector total_force;  // As impulses, over the substeps so far.
    Real total_torque;
    Real notch;

    inline void load(const GroupJob& job, const std::uint32_t* joints, const StartingPlace<N>& a,
                     const StartingPlace<N>& b) {
        const auto frame = read<N>(job.laws, joints, &JointLaw::frame);
        const bool geared = JointShape::form == JointForm::angle;
        const Real turns = geared ? geared_difference(frame.ratio, b.center.angle.turns, a.center.angle.turns)
                                  : b.center.angle.turns - a.center.angle.turns;
        start.angle = two_pi * turns + (frame.ratio * b.center.angle.rest - a.center.angle.rest) - frame.reference;
        start.reference = frame.reference;
        start.ratio = frame.ratio;
        if constexpr (JointShape::has_anchors) {
            const auto anchors = read<N>(job.laws, joints, &JointLaw::anchors);
            start.arm_a = rotate(a.rotation, anchors.a - a.local_center);
            start.arm_b = rotate(b.rotation, anchors.b - b.local_center);
            if constexpr (JointShape::is_split) {
                start.gap = (b.center.position - read<N>(job.laws, joints, &JointLaw::breaking).ground_b) + start.arm_b;
                start.axis = (a.center.position - frame.axis) + start.arm_a;
            } else {
                start.gap = (b.center.position - a.center.position) + (start.arm_b - start.arm_a);
                start.axis = rotate(a.rotation, frame.axis);
            }
        }

        const auto forces = read<N>(job.loads, joints, &JointLoad::rows);
        Real warm_time = Real{} + job.rates.warm_share * job.rates.h;
        if constexpr (!is_exact) {
            // Rigid joints that are nearly in line hold far more than a net's could, which would fling its bodies.
            warm_time = or_zero(forces.found_by != found_by_mechanism, warm_time);
        }
        rows.each([&](auto& row, std::uint32_t index, std::uint32_t force) {
            const auto law = WideRowLaw<N>::of(job, joints, index);
            if constexpr (decltype(row.measure)::shape == Shape::point) {
                row.law = {law.stops.strength, law.drive, start.axis};
                row.impulse = warm_time * Vector{forces.of[force], forces.of[force + 1]};
            } else {
                row.law = law;
                row.impulse = warm_time * forces.of[force];
            }
        });
        notch = geared ? read<N>(job.loads, joints, &JointLoad::reaction).notch : Real{};
        total_force = Vector{};
        total_torque = Real{};
        measure(start);
    }

    // `turn_a` and `turn_b` are the rotations of the shifts.
    inline void move(const BodyPairOf<N>& shifts, Vector turn_a, Vector turn_b) {
        JointPose<N> pose{.arm_a{},
                          .arm_b{},
                          .gap{},
                          .axis{},
                          .angle = start.angle + (start.ratio * shifts.b.angular - shifts.a.angular),
                          .reference = start.reference,
                          .ratio = start.ratio};
        if constexpr (JointShape::has_anchors) {
            pose.arm_a = rotate(turn_a, start.arm_a);
            pose.arm_b = rotate(turn_b, start.arm_b);
        }
        if constexpr (JointShape::is_split) {
            pose.gap = start.gap + shifts.b.linear + (pose.arm_b - start.arm_b);
            pose.axis = start.axis + shifts.a.linear + (pose.arm_a - start.arm_a);
        } else if constexpr (JointShape::has_anchors) {
            pose.gap = start.gap + shifts.relative() + ((pose.arm_b - start.arm_b) - (pose.arm_a - start.arm_a));
        }
        if constexpr (JointShape::has_axis) {
            pose.axis = rotate(turn_a, start.axis);
        }
        measure(pose);
    }

    inline void measure(const JointPose<N>& pose) {
        rows.each([&](auto& row, auto...) { row.measure.read(pose); });
        if constexpr (JointShape::form == JointForm::angle) {
            rows.first.law.follow_teeth(pose.angle, notch);
        }
    }

    [[nodiscard]] inline auto push() {
        typename JointShape::template Push<N> sum{};
        rows.each([&](auto& row, auto...) { sum = sum + row.measure.push(row.impulse); });
        return sum;
    }

    // Adds this substep's impulses to the reaction: a force at B's anchor, and a torque on B.
    inline void tally() {
        rows.each([&](auto& row, auto...) {
            if constexpr (decltype(row.measure)::shape == Shape::turn) {
                total_torque += row.measure.push(row.impulse).angular_b;
            } else {
                total_force = total_force + row.measure.push(row.impulse).linear;
            }
        });
    }

    inline void store(const GroupJob& job, const std::uint32_t* joints, std::uint32_t lanes, std::uint32_t running) {
        JointForcesOf<N> forces{.found_by = Real{} + (is_exact ? found_by_mechanism : found_by_net)};
        rows.each([&](auto& row, std::uint32_t /*index*/, std::uint32_t force) {
            if constexpr (decltype(row.measure)::shape == Shape::point) {
                forces.of[force] = storable(job.rates.inverse_h * row.impulse.x);
                forces.of[force + 1] = storable(job.rates.inverse_h * row.impulse.y);
            } else {
                forces.of[force] = storable(job.rates.inverse_h * row.impulse);
            }
        });
        const auto mean = [&](Real total) { return storable((1 / job.rates.dt) * total); };
        const ReactionOf<N> reaction{{mean(total_force.x), mean(total_force.y)}, mean(total_torque), storable(notch)};
        Targets<JointLoad, N> out(job.loads, joints, lanes);
        out.write(&JointLoad::rows, forces);
        out.write(&JointLoad::reaction, reaction);

        const auto breaking = read<N>(job.laws, joints, &JointLaw::breaking);
        const std::uint32_t broken = bits(length(total_force) > job.rates.breaking_time * breaking.force) |
                                     bits(abs(total_torque) > job.rates.breaking_time * breaking.torque);
        for_each_lane(lanes, [&](std::uint32_t lane) {
            job.joint_outcomes[joints[lane]] = static_cast<std::uint8_t>(
                (broken >> lane & 1U) * joint_outcome::broken | (running >> lane & 1U) * joint_outcome::running);
        });
    }
};

}  // namespace carom::detail::CAROM_ISA
