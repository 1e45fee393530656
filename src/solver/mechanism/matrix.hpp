// A mechanism's equations, (M + J' W J) x = b, in 3x3 blocks: one on the diagonal for each body, and one for each
// coupling. They are factored as L D L', in doubles, since the weights W are many orders above the masses M.
// A body's three unknowns are x, y and the angle, z.
#pragma once

#include "solver/joints/measures.hpp"
#include "solver/mechanism/packing.hpp"

namespace carom::detail::CAROM_ISA {

// For the numbers of either packing.
template <class Real>
CAROM_INLINE Real larger(Real a, Real b) {
    if constexpr (std::is_same_v<Real, double>) {
        return a > b ? a : b;
    } else {
        return max(a, b);
    }
}

template <class Real>
CAROM_INLINE Real if_positive(Real x, Real then, Real otherwise) {
    if constexpr (std::is_same_v<Real, double>) {
        return x > 0 ? then : otherwise;
    } else {
        return select(x > 0.0, then, otherwise);
    }
}

// A mass or an inertia that nothing could overcome. Its fourth power must be finite.
inline constexpr double immovable = 1e70;

template <class Triple>
struct BodyEquations;

template <class Triple>
struct CouplingRows {
    Triple x, y, z;  // One for each of the earlier body's unknowns.
};

// Factoring divides it by the earlier body's diagonal block. A solve then has one product to wait for in each link.
template <class Triple>
struct Coupling {
    CouplingRows<Triple> rows;
    BodyEquations<Triple>* later;
};

// A body's share of the equations. Its diagonal block is symmetric, so six numbers hold it.
template <class Triple>
struct BodyEquations {
    using Real = typename Triple::Real;

    Triple linear;   // xx, xy and yy.
    Triple angular;  // xz, yz and zz.
    Triple impulse;  // The right-hand side, which a solve leaves at zero.
    Triple solution;
    Triple own_linear;  // What `linear` is without the joints.
    Real mass, inertia;
    Real l_xy, l_xz, l_yz;
    Real inverse_pivots[3];
    Coupling<Triple>*couplings_begin, *couplings_end;

    // Free of fractions, after Bareiss (1968), so that no division waits for another. No true pivot is below the body's
    // own mass or inertia, which keeps rounding from making one negative.
    CAROM_INLINE void factor() {
        const Real xx = larger(linear[0], mass);
        const Real yy = larger(xx * linear[2] - linear[1] * linear[1], xx * mass);
        const Real yz = xx * angular[1] - linear[1] * angular[0];
        const Real zz = larger(yy * (xx * angular[2] - angular[0] * angular[0]) - yz * yz, (xx * yy) * inertia);
        const Real per_yy = 1.0 / yy;
        inverse_pivots[0] = 1.0 / xx;
        inverse_pivots[1] = xx * per_yy;
        inverse_pivots[2] = (xx * yy) / zz;
        l_xy = linear[1] * inverse_pivots[0];
        l_xz = angular[0] * inverse_pivots[0];
        l_yz = yz * per_yy;
        forget_joints();
    }

    CAROM_INLINE void forget_joints() {
        linear = own_linear;
        angular = Triple::of(0.0, 0.0, inertia);
    }

    // Multiplies by the inverse of L, and of its transpose.
    template <class Value>
    CAROM_INLINE void forward(Value x, Value& y, Value& z) const {
        y = y - l_xy * x;
        z = (z - l_xz * x) - l_yz * y;
    }

    template <class Value>
    CAROM_INLINE void backward(Value& x, Value& y, Value z) const {
        y = y - l_yz * z;
        x = (x - l_xz * z) - l_xy * y;
    }
};

// One joint's J' W J. Its rows push A and B equally and oppositely, so ten numbers give all four blocks.
struct JointStiffness {
    WideDouble xx, xy, yy;
    DoubleVec lever_a, lever_b;
    WideDouble aa, ab, bb;

    CAROM_INLINE static JointStiffness of(const AnchorGap<DoubleLanes>& point, WideDouble weight) {
        const DoubleVec a = weight * point.arm_a;
        const DoubleVec b = weight * point.arm_b;
        return {weight,
                WideDouble{},
                weight,
                perpendicular(a),
                perpendicular(b),
                dot(a, point.arm_a),
                dot(a, point.arm_b),
                dot(b, point.arm_b)};
    }

    CAROM_INLINE static JointStiffness of(const LineOf<DoubleLanes>& line, WideDouble weight) {
        const DoubleVec n = weight * line.direction;
        const WideDouble a = weight * line.lever_a;
        return {n.x * line.direction.x, n.x * line.direction.y,
                n.y * line.direction.y, line.lever_a * n,
                line.lever_b * n,       a * line.lever_a,
                a * line.lever_b,       weight * line.lever_b * line.lever_b};
    }

    CAROM_INLINE void add(const auto& measure, WideDouble weight) {
        const JointStiffness other = of(measure, weight);
        *this = {xx + other.xx,           xy + other.xy, yy + other.yy, lever_a + other.lever_a,
                 lever_b + other.lever_b, aa + other.aa, ab + other.ab, bb + other.bb};
    }

    CAROM_INLINE void add(const RelativeAngle<DoubleLanes>& turn, WideDouble weight) {
        aa += weight;
        ab += weight * turn.ratio;
        bb += weight * turn.ratio * turn.ratio;
    }
};

// What eliminating a body takes from the couplings between one of its neighbours and each later one.
template <class Triple>
CAROM_APART const std::uint32_t* fill_in(CouplingRows<Triple> y, const Coupling<Triple>* other,
                                         const Coupling<Triple>* end, Coupling<Triple>* couplings,
                                         const std::uint32_t* fill) {
    for (; other != end; ++other) {
        const CouplingRows<Triple>& z = other->rows;
        const auto row = [&](int r) { return y.x[r] * z.x + y.y[r] * z.y + y.z[r] * z.z; };
        CouplingRows<Triple>& filled = couplings[*fill++].rows;
        filled = {filled.x - row(0), filled.y - row(1), filled.z - row(2)};
    }
    return fill;
}

template <class Triple>
CAROM_APART void factor_matrix(const MechanismPlan& plan, BodyEquations<Triple>* bodies, Coupling<Triple>* couplings) {
    const std::uint32_t* fill = plan.fill;
    for (BodyEquations<Triple>*body = bodies, *const last = bodies + plan.bodies; body != last; ++body) {
        body->factor();
        for (Coupling<Triple>* coupling = body->couplings_end; coupling != body->couplings_begin;) {
            --coupling;
            // Y = inverse(L) B, and Z = inverse(D) Y takes B's place. The later bodies lose Y' Z.
            CouplingRows<Triple> y = coupling->rows;
            body->forward(y.x, y.y, y.z);
            const auto* const inverses = body->inverse_pivots;
            const CouplingRows<Triple> z{inverses[0] * y.x, inverses[1] * y.y, inverses[2] * y.z};
            coupling->rows = z;

            BodyEquations<Triple>& next = *coupling->later;
            const auto linear = [](Triple a, Triple b) {
                return a.template pick<0, 0, 1>() * b.template pick<0, 1, 1>();
            };
            const auto angular = [](Triple a, Triple b) { return a.template pick<2, 2, 2>() * b; };
            next.linear = ((next.linear - linear(y.x, z.x)) - linear(y.y, z.y)) - linear(y.z, z.z);
            next.angular = ((next.angular - angular(y.x, z.x)) - angular(y.y, z.y)) - angular(y.z, z.z);
            if (coupling + 1 != body->couplings_end) {
                fill = fill_in(y, coupling + 1, body->couplings_end, couplings, fill);
            }
        }
        for (Coupling<Triple>* coupling = body->couplings_begin; coupling != body->couplings_end; ++coupling) {
            body->backward(coupling->rows.x, coupling->rows.y, coupling->rows.z);
        }
    }
}

// Calls `found(k, solution)` for each body.
template <class Triple>
inline void solve_factored(const MechanismPlan& plan, BodyEquations<Triple>* bodies, const Coupling<Triple>* couplings,
                           auto found) {
    const Coupling<Triple>* coupling = couplings;
    for (BodyEquations<Triple>*body = bodies, *const last = bodies + plan.bodies; body != last; ++body) {
        auto x = body->impulse[0];
        auto y = body->impulse[1];
        auto z = body->impulse[2];
        body->impulse = Triple::of(0.0, 0.0, 0.0);
        for (; coupling != body->couplings_end; ++coupling) {
            Triple& next = coupling->later->impulse;
            next = (next - x * coupling->rows.x) - (y * coupling->rows.y + z * coupling->rows.z);
        }
        body->forward(x, y, z);
        x *= body->inverse_pivots[0];
        y *= body->inverse_pivots[1];
        z *= body->inverse_pivots[2];
        body->backward(x, y, z);
        body->solution = Triple::of(x, y, z);
    }
    for (std::size_t k = plan.bodies; k-- > 0;) {
        BodyEquations<Triple>& body = bodies[k];
        Triple rest = body.solution;
        while (coupling != body.couplings_begin) {
            --coupling;
            const Triple later = coupling->later->solution;
            rest = rest - sums(coupling->rows.x * later, coupling->rows.y * later, coupling->rows.z * later);
        }
        body.solution = rest;
        found(k, rest);
    }
}

}  // namespace carom::detail::CAROM_ISA
