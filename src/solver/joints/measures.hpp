// What a row can measure about two bodies: its value, how fast that changes, and how to push on it.
#pragma once

#include "solver/body_pair.hpp"

namespace carom::detail::CAROM_ISA {

// Where the two bodies are, as a joint sees them. Vectors are in world axes.
template <class N>
struct JointPose {
    typename N::Vector arm_a, arm_b;  // From each centre of mass to its anchor.
    typename N::Vector gap;           // From A's anchor to B's. On a pulley, from B's world point to its anchor.
    typename N::Vector axis;          // On a pulley, from A's world point to its anchor.
    typename N::Real angle;           // From the reference.
    typename N::Real reference, ratio;

    // Pushing both bodies at this one point keeps angular momentum, and lets them turn as one whatever the gap.
    [[nodiscard]] CAROM_INLINE typename N::Vector from_a_to_b_anchor() const { return arm_a + gap; }
};

// Each measure's `curvature` is the second derivative of its position, as a mean over a substep at steady velocities.
// A parabola stands for a circle only over a small angle, so a spin counts for at most half a radian in a substep.
template <class Real>
CAROM_INLINE Real capped_spin(Real spin, float h) {
    return clamp(spin, Real{} - 0.5F / h, Real{} + 0.5F / h);
}

// An arc x of the unit circle falls 1 - cos x from its tangent, and a chord x falls 1 - sqrt(1 - x^2). These are those
// over the parabola's x^2 / 2, from x^2.
template <class Real>
CAROM_INLINE Real arc_over_parabola(Real square) {
    return 1.0F - square * (1.0F / 12 - (1.0F / 360) * square);
}
template <class Real>
CAROM_INLINE Real chord_over_parabola(Real square) {
    return 1.0F + square * (0.25F + square * (0.125F + (5.0F / 64) * square));
}

// An arm that turns by x leaves its tangent by (cos x - 1, sin x - x). Without the second part, a wheel that is out of
// balance would speed itself up.
template <class N>
CAROM_INLINE typename N::Vector centripetal(typename N::Vector arm_a, typename N::Vector arm_b,
                                            const BodyPairOf<N>& bodies, float h) {
    const auto inward = [h](typename N::Vector arm, typename N::Real spin) {
        const auto capped = capped_spin(spin, h);
        const auto turn = h * capped;
        const typename N::Vector parts{arc_over_parabola(turn * turn), turn * (1.0F / 3 - (1.0F / 60) * (turn * turn))};
        return (capped * capped) * rotate(parts, arm);
    };
    return inward(arm_a, bodies.a.angular) - inward(arm_b, bodies.b.angular);
}

// How a line's anchors moved sideways in the last solution. Joints that repeat each other must agree on their bends to
// the last term, or they would strain against each other. So this is measured, with the bend that the solution had.
template <class Real>
struct Passage {
    Real rate;
    bool is_chord;  // The solution was bent. If not, it ran along the tangent.
};

template <class Real>
struct LineCurvature {
    Real along, sideways;
};

enum class Shape { point, line, turn };

template <class N>
struct AnchorGap {
    using Numbers = N;
    using Real = typename N::Real;
    using Vector = typename N::Vector;
    static constexpr Shape shape = Shape::point;

    Vector position, arm_a, arm_b;

    CAROM_INLINE void read(const JointPose<N>& pose) { *this = {pose.gap, pose.from_a_to_b_anchor(), pose.arm_b}; }

    [[nodiscard]] CAROM_INLINE Vector rate(const BodyPairOf<N>& bodies) const {
        return bodies.relative() + perpendicular(bodies.b.angular * arm_b - bodies.a.angular * arm_a);
    }
    [[nodiscard]] CAROM_INLINE Vector curvature(const BodyPairOf<N>& bodies, float h) const {
        return centripetal(arm_a, arm_b, bodies, h);
    }
    [[nodiscard]] CAROM_INLINE PushOf<N> push(Vector impulse) const {
        return {impulse, cross(arm_a, impulse), cross(arm_b, impulse)};
    }
    // At least that in any one direction.
    [[nodiscard]] CAROM_INLINE Real inverse_mass(const PairInertiaOf<N>& inertia) const {
        return (inertia.linear_a + inertia.linear_b) + inertia.angular_a * dot(arm_a, arm_a) +
               inertia.angular_b * dot(arm_b, arm_b);
    }
};

// A measure along a direction that itself turns. `sideways` is the row at right angles to it.
template <class N>
struct LineMeasure : LineOf<N> {
    using Numbers = N;
    using Real = typename N::Real;
    using Vector = typename N::Vector;
    static constexpr Shape shape = Shape::line;
    static constexpr std::uint32_t sideways_rows = 1;

    Real position;
    Vector arm_a, arm_b;

    CAROM_INLINE void place(Vector along, Vector from_a, Vector from_b) {
        static_cast<LineOf<N>&>(*this) = {along, cross(from_a, along), cross(from_b, along)};
        arm_a = from_a;
        arm_b = from_b;
    }
    [[nodiscard]] CAROM_INLINE LineOf<N> sideways(std::uint32_t /*row*/ = 0) const {
        return {perpendicular(this->direction), dot(arm_a, this->direction), dot(arm_b, this->direction)};
    }
};

// It has no direction while the anchors meet.
template <class N>
struct AnchorDistance : LineMeasure<N> {
    using Real = typename N::Real;

    Real inverse_length;

    CAROM_INLINE void read(const JointPose<N>& pose) {
        const Real distance = length(pose.gap);
        inverse_length = inverse_or_zero(distance);
        this->position = distance - pose.reference;
        this->place(inverse_length * pose.gap, pose.arm_a, pose.arm_b);
    }
    [[nodiscard]] CAROM_INLINE LineCurvature<Real> curvature(const BodyPairOf<N>& bodies, float h,
                                                             Passage<Real> passage) const {
        const auto arms = centripetal(this->arm_a, this->arm_b, bodies, h);
        const Real swinging = capped_spin(inverse_length * passage.rate, h);
        const Real square = (h * h) * (swinging * swinging);
        const Real circle = passage.is_chord ? chord_over_parabola(square) : arc_over_parabola(square);
        return {passage.rate * swinging * circle + dot(this->direction, arms), cross(this->direction, arms)};
    }
    [[nodiscard]] CAROM_INLINE Real span() const { return inverse_or_zero(inverse_length); }
    // How far the direction turns for each unit of sideways motion.
    [[nodiscard]] CAROM_INLINE Real swing(const PairInertiaOf<N>& /*inertia*/, std::uint32_t /*row*/) const {
        return inverse_length;
    }
};

// The rope from A's anchor to its world point, or the ratio times B's, or their sum.
template <class N, bool of_a, bool of_b>
struct PulleyRope : SplitLineOf<N> {
    using Numbers = N;
    using Real = typename N::Real;
    using Vector = typename N::Vector;
    static constexpr Shape shape = Shape::line;
    static constexpr std::uint32_t sideways_rows = of_a && of_b ? 2 : 1;

    Real position, ratio;
    Vector arm_a, arm_b;  // B's is times the ratio, as its pull is.
    AnchorDistance<N> rope_a, rope_b;

    CAROM_APART void read(const JointPose<N>& pose) {
        const auto from_world = [](bool counts, Vector arm, Vector gap) {
            JointPose<N> alone{};
            alone.arm_b = arm;
            alone.gap = counts ? gap : Vector{};
            AnchorDistance<N> rope;
            rope.read(alone);
            return rope;
        };
        rope_a = from_world(of_a, pose.arm_a, pose.axis);
        rope_b = from_world(of_b, pose.arm_b, pose.gap);
        ratio = pose.ratio;
        position = rope_a.position + ratio * rope_b.position;
        arm_a = pose.arm_a;
        arm_b = ratio * pose.arm_b;
        static_cast<SplitLineOf<N>&>(*this) = {-rope_a.direction, ratio * rope_b.direction, -rope_a.lever_b,
                                               ratio * rope_b.lever_b};
    }
    [[nodiscard]] CAROM_INLINE SplitLineOf<N> sideways(std::uint32_t row) const {
        const bool is_a = of_a && row == 0;
        const LineOf<N> line = (is_a ? rope_a : rope_b).sideways();
        return is_a ? SplitLineOf<N>{line.direction, Vector{}, line.lever_b, Real{}}
                    : SplitLineOf<N>{Vector{}, line.direction, Real{}, line.lever_b};
    }
    [[nodiscard]] CAROM_APART LineCurvature<Real> curvature(const BodyPairOf<N>& bodies, float h,
                                                            Passage<Real> /*of one rope*/) const {
        const auto of = [h](const AnchorDistance<N>& rope, const BodyPairOf<N>& end) {
            return rope.curvature(end, h, {rope.sideways().rate(end), true}).along;
        };
        return {of(rope_a, {{}, bodies.a}) + ratio * of(rope_b, {{}, bodies.b}), Real{}};
    }
    [[nodiscard]] CAROM_INLINE static Real span() { return Real{}; }
    [[nodiscard]] CAROM_INLINE Real swing(const PairInertiaOf<N>& /*inertia*/, std::uint32_t row) const {
        return of_a && row == 0 ? rope_a.inverse_length : ratio * rope_b.inverse_length;
    }
};

template <class N>
using WholeRope = PulleyRope<N, true, true>;
template <class N>
using RopeOfA = PulleyRope<N, true, false>;
template <class N>
using RopeOfB = PulleyRope<N, false, true>;

template <class N, bool across>
struct AxisTravel : LineMeasure<N> {
    using Real = typename N::Real;

    CAROM_INLINE void read(const JointPose<N>& pose) {
        this->place(across ? perpendicular(pose.axis) : pose.axis, pose.from_a_to_b_anchor(), pose.arm_b);
        this->position = dot(pose.gap, this->direction);
    }
    [[nodiscard]] CAROM_INLINE LineCurvature<Real> curvature(const BodyPairOf<N>& bodies, float h,
                                                             Passage<Real> passage) const {
        const auto arms = centripetal(this->arm_a, this->arm_b, bodies, h);
        const Real coriolis = 2.0F * capped_spin(bodies.a.angular, h) * passage.rate;
        return {coriolis + dot(this->direction, arms), cross(this->direction, arms)};
    }
    [[nodiscard]] CAROM_INLINE static Real span() { return Real{}; }
    // Sideways motion does not turn the axis, but lends the row's force a lever on A, which does.
    [[nodiscard]] CAROM_INLINE Real swing(const PairInertiaOf<N>& inertia, std::uint32_t /*row*/) const {
        const Real linear = inertia.linear_a + inertia.linear_b;
        return sqrt(inertia.angular_a * inverse_or_zero(linear + inertia.angular_a * dot(this->arm_a, this->arm_a)));
    }
};

template <class N>
using AcrossAxis = AxisTravel<N, true>;
template <class N>
using AlongAxis = AxisTravel<N, false>;

template <class N>
struct RelativeAngle {
    using Numbers = N;
    using Real = typename N::Real;
    static constexpr Shape shape = Shape::turn;
    static constexpr std::uint32_t sideways_rows = 0;

    Real position, ratio;

    CAROM_INLINE void read(const JointPose<N>& pose) { *this = {pose.angle, pose.ratio}; }

    [[nodiscard]] CAROM_INLINE Real rate(const BodyPairOf<N>& bodies) const {
        return ratio * bodies.b.angular - bodies.a.angular;
    }
    [[nodiscard]] CAROM_INLINE PushOf<N> push(Real impulse) const {
        return {typename N::Vector{}, impulse, ratio * impulse};
    }
    [[nodiscard]] CAROM_INLINE Real inverse_mass(const PairInertiaOf<N>& inertia) const {
        return inertia.angular_a + ratio * ratio * inertia.angular_b;
    }
};

}  // namespace carom::detail::CAROM_ISA
