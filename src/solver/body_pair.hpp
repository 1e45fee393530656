// The two bodies of a constraint, and the directions in which it can push them.
#pragma once

#include "simd/wide_fields.hpp"
#include "solver/kernels.hpp"

namespace carom::detail::CAROM_ISA {

// Inverse masses and inverse inertias.
template <class N>
struct PairInertiaOf {
    typename N::Real linear_a, angular_a, linear_b, angular_b;

    CAROM_INLINE static PairInertiaOf of(const auto& a, const auto& b) {
        return {a.inverse_mass, a.inverse_inertia, b.inverse_mass, b.inverse_inertia};
    }
};

// An impulse on B, whose opposite acts on A, and the angular impulses that come with it.
template <class N>
struct PushOf {
    typename N::Vector linear;
    typename N::Real angular_a, angular_b;

    CAROM_INLINE friend PushOf operator+(const PushOf& a, const PushOf& b) {
        return {a.linear + b.linear, a.angular_a + b.angular_a, a.angular_b + b.angular_b};
    }
    CAROM_INLINE friend PushOf operator-(const PushOf& a, const PushOf& b) {
        return {a.linear - b.linear, a.angular_a - b.angular_a, a.angular_b - b.angular_b};
    }
    CAROM_INLINE friend PushOf operator*(typename N::Real scale, const PushOf& push) {
        return {scale * push.linear, scale * push.angular_a, scale * push.angular_b};
    }
};

// The velocities, or the displacements, of both bodies.
template <class N>
struct BodyPairOf {
    TwistOf<N> a, b;

    [[nodiscard]] CAROM_INLINE typename N::Vector relative() const { return b.linear - a.linear; }

    CAROM_INLINE void apply(const PairInertiaOf<N>& inertia, const PushOf<N>& push) {
        a.linear = a.linear - inertia.linear_a * push.linear;
        b.linear = b.linear + inertia.linear_b * push.linear;
        a.angular -= inertia.angular_a * push.angular_a;
        b.angular += inertia.angular_b * push.angular_b;
    }
};

// A constraint row that pushes along a line.
template <class N>
struct LineOf {
    using Real = typename N::Real;

    typename N::Vector direction;
    Real lever_a, lever_b;

    [[nodiscard]] CAROM_INLINE Real rate(const BodyPairOf<N>& bodies) const {
        return dot(bodies.relative(), direction) + (lever_b * bodies.b.angular - lever_a * bodies.a.angular);
    }

    // How much a unit impulse along a parallel line changes this one's rate.
    [[nodiscard]] CAROM_INLINE Real coupling(const PairInertiaOf<N>& inertia, const LineOf& other) const {
        return (inertia.linear_a + inertia.linear_b) + inertia.angular_a * lever_a * other.lever_a +
               inertia.angular_b * lever_b * other.lever_b;
    }

    [[nodiscard]] CAROM_INLINE Real inverse_mass(const PairInertiaOf<N>& inertia) const {
        return coupling(inertia, *this);
    }

    [[nodiscard]] CAROM_INLINE PushOf<N> push(Real impulse) const {
        return {impulse * direction, impulse * lever_a, impulse * lever_b};
    }
};

using PairInertia = PairInertiaOf<Lanes>;
using Push = PushOf<Lanes>;
using BodyPair = BodyPairOf<Lanes>;
using Line = LineOf<Lanes>;

CAROM_INLINE BodyPair select(Mask mask, const BodyPair& x, const BodyPair& y) {
    const auto pick = [&](const TwistOf<Lanes>& a, const TwistOf<Lanes>& b) {
        return TwistOf<Lanes>{select(mask, a.linear, b.linear), select(mask, a.angular, b.angular), a.depth};
    };
    return {pick(x.a, y.a), pick(x.b, y.b)};
}

CAROM_INLINE const std::uint32_t* block_items(const ConstraintLanes& lanes, std::uint32_t block) {
    return lanes.items + std::size_t{block} * width;
}

// Where one block of constraints finds its bodies.
struct SlotPair {
    const std::uint32_t* a;
    const std::uint32_t* b;

    CAROM_INLINE SlotPair(const ConstraintLanes& lanes, std::uint32_t block)
        : a(lanes.slots_a + std::size_t{block} * width), b(lanes.slots_b + std::size_t{block} * width) {}

    [[nodiscard]] CAROM_INLINE BodyPair read(const Twist* slots) const {
        return {CAROM_ISA::read(slots, a), CAROM_ISA::read(slots, b)};
    }

    CAROM_INLINE void write(Twist* slots, const BodyPair& pair) const {
        CAROM_ISA::write(slots, a, pair.a);
        CAROM_ISA::write(slots, b, pair.b);
    }
};

// Sets a running total, and returns how much it changed.
template <class Value>
CAROM_INLINE Value accumulate(Value& total, Value wanted) {
    const Value change = wanted - total;
    total = wanted;
    return change;
}

}  // namespace carom::detail::CAROM_ISA
