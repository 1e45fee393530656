// A mechanism's equations, (M + J' W J) x = b, in 3x3 blocks: one on the diagonal for each body, and one for each
// coupling. They are factored as L D L', in doubles, since the weights W are many orders above the masses M.
#pragma once

#include "solver/joints/measures.hpp"

namespace carom::detail::CAROM_ISA {

// A body's three unknowns: x, y and the angle.
struct Triple {
    WideDouble x, y, z;

    CAROM_INLINE friend Triple operator+(const Triple& a, const Triple& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    CAROM_INLINE friend Triple operator-(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    CAROM_INLINE friend Triple operator*(WideDouble s, const Triple& v) { return {s * v.x, s * v.y, s * v.z}; }
    CAROM_INLINE friend Triple operator*(const Triple& a, const Triple& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    CAROM_INLINE friend WideDouble dot(const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
};

// By columns. Its rows belong to the earlier body.
struct Coupling {
    Triple x, y, z;

    [[nodiscard]] CAROM_INLINE Triple times(const Triple& v) const { return v.x * x + v.y * y + v.z * z; }
    [[nodiscard]] CAROM_INLINE Triple transposed_times(const Triple& v) const {
        return {dot(x, v), dot(y, v), dot(z, v)};
    }
};

// Symmetric. Factoring leaves the inverse pivots on its diagonal, and L's entries off it.
struct DiagonalBlock {
    WideDouble xx, yy, zz, xy, xz, yz;

    // No true pivot is below the body's own mass or inertia, which keeps rounding from making one negative.
    CAROM_INLINE void factor(WideDouble mass, WideDouble inertia) {
        xx = 1.0 / max(xx, mass);
        const WideDouble l_xy = xy * xx;
        const WideDouble l_xz = xz * xx;
        const WideDouble rest = yz - l_xy * xz;
        yy = 1.0 / max(yy - l_xy * xy, mass);
        yz = rest * yy;
        zz = 1.0 / max((zz - l_xz * xz) - yz * rest, inertia);
        xy = l_xy;
        xz = l_xz;
    }

    [[nodiscard]] CAROM_INLINE Triple forward(const Triple& v) const {
        const WideDouble y = v.y - xy * v.x;
        return {v.x, y, (v.z - xz * v.x) - yz * y};
    }
    [[nodiscard]] CAROM_INLINE Triple over_pivots(const Triple& v) const { return Triple{xx, yy, zz} * v; }
    [[nodiscard]] CAROM_INLINE Triple backward(const Triple& v) const {
        const WideDouble y = v.y - yz * v.z;
        return {(v.x - xz * v.z) - xy * y, y, v.z};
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

    CAROM_INLINE static JointStiffness of(const RelativeAngle<DoubleLanes>& turn, WideDouble weight) {
        JointStiffness stiffness{};
        stiffness.aa = weight;
        stiffness.ab = weight * turn.ratio;
        stiffness.bb = stiffness.ab * turn.ratio;
        return stiffness;
    }

    CAROM_INLINE void add(const JointStiffness& other) {
        *this = {xx + other.xx,           xy + other.xy, yy + other.yy, lever_a + other.lever_a,
                 lever_b + other.lever_b, aa + other.aa, ab + other.ab, bb + other.bb};
    }

    CAROM_INLINE void add_to(DiagonalBlock& a, DiagonalBlock& b) const {
        a = {a.xx + xx, a.yy + yy, a.zz + aa, a.xy + xy, a.xz + lever_a.x, a.yz + lever_a.y};
        b = {b.xx + xx, b.yy + yy, b.zz + bb, b.xy + xy, b.xz + lever_b.x, b.yz + lever_b.y};
    }

    CAROM_INLINE void add_to(Coupling& block, bool a_is_earlier) const {
        const DoubleVec earlier = a_is_earlier ? lever_a : lever_b;
        const DoubleVec later = a_is_earlier ? lever_b : lever_a;
        block = {block.x - Triple{xx, xy, earlier.x}, block.y - Triple{xy, yy, earlier.y},
                 block.z - Triple{later.x, later.y, ab}};
    }
};

// `Body` has a `diagonal`, a `mass`, an `inertia` and an `unknown`.
template <class Body>
CAROM_INLINE void factor_matrix(const MechanismPlan& plan, Body* bodies, Coupling* couplings) {
    const std::uint32_t* fill = plan.fill;
    for (std::uint32_t k = 0; k < plan.bodies; ++k) {
        DiagonalBlock pivot = bodies[k].diagonal;
        pivot.factor(bodies[k].mass, bodies[k].inertia);
        bodies[k].diagonal = pivot;

        const std::uint32_t end = plan.first_coupling[k + 1];
        for (std::uint32_t i = end; i-- > plan.first_coupling[k];) {
            const Coupling y{pivot.forward(couplings[i].x), pivot.forward(couplings[i].y),
                             pivot.forward(couplings[i].z)};
            const Coupling z{pivot.over_pivots(y.x), pivot.over_pivots(y.y), pivot.over_pivots(y.z)};
            couplings[i] = z;
            DiagonalBlock& next = bodies[plan.later_body[i]].diagonal;
            next = {next.xx - dot(y.x, z.x), next.yy - dot(y.y, z.y), next.zz - dot(y.z, z.z),
                    next.xy - dot(y.x, z.y), next.xz - dot(y.x, z.z), next.yz - dot(y.y, z.z)};
            for (std::uint32_t j = i + 1; j < end; ++j) {
                const Coupling& other = couplings[j];
                Coupling& filled = couplings[*fill++];
                filled = {filled.x - y.transposed_times(other.x), filled.y - y.transposed_times(other.y),
                          filled.z - y.transposed_times(other.z)};
            }
        }
    }
}

// Each body's `unknown` comes in as the right-hand side, and leaves as the solution.
template <class Body>
CAROM_INLINE void solve_factored(const MechanismPlan& plan, Body* bodies, const Coupling* couplings) {
    for (std::uint32_t k = 0; k < plan.bodies; ++k) {
        const Triple y = bodies[k].diagonal.forward(bodies[k].unknown);
        bodies[k].unknown = bodies[k].diagonal.over_pivots(y);
        for (std::uint32_t i = plan.first_coupling[k]; i < plan.first_coupling[k + 1]; ++i) {
            Triple& next = bodies[plan.later_body[i]].unknown;
            next = next - couplings[i].transposed_times(y);
        }
    }
    for (std::uint32_t k = plan.bodies; k-- > 0;) {
        Triple x = bodies[k].unknown;
        for (std::uint32_t i = plan.first_coupling[k]; i < plan.first_coupling[k + 1]; ++i) {
            x = x - couplings[i].times(bodies[plan.later_body[i]].unknown);
        }
        bodies[k].unknown = bodies[k].diagonal.backward(x);
    }
}

}  // namespace carom::detail::CAROM_ISA
