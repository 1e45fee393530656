// The two bodies of a constraint, and the directions in which it can push them.
#pragma once

#include "solver/restraints.hpp"

namespace carom::detail::CAROM_ISA {

// Inverse masses and inverse inertias.
template <class N>
struct PairInertiaOf {
    typename N::Real linear_a, angular_a, linear_b, angular_b;

    CAROM_INLINE static PairInertiaOf of(const auto& a, const auto& b) {
        return {a.inverse_mass, a.inverse_inertia, b.inverse_mass, b.inverse_inertia};
    }
};

// The same along each axis, since a body may be locked along one.
template <class N>
struct AxisInertiaOf {
    typename N::Vector linear_a, linear_b;
    typename N::Real angular_a, angular_b;

    [[nodiscard]] CAROM_INLINE PairInertiaOf<N> along_freest_axes() const {
        return {max(linear_a.x, linear_a.y), angular_a, max(linear_b.x, linear_b.y), angular_b};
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
    [[nodiscard]] CAROM_INLINE typename N::Vector from_a() const { return linear; }
};

// The same where the world takes a share, so that A loses another impulse than B gains.
template <class N>
struct SplitPushOf : PushOf<N> {
    typename N::Vector linear_a;

    CAROM_INLINE friend SplitPushOf operator+(const SplitPushOf& a, const SplitPushOf& b) {
        return {static_cast<const PushOf<N>&>(a) + b, a.linear_a + b.linear_a};
    }
    CAROM_INLINE friend SplitPushOf operator-(const SplitPushOf& a, const SplitPushOf& b) {
        return {static_cast<const PushOf<N>&>(a) - b, a.linear_a - b.linear_a};
    }
    [[nodiscard]] CAROM_INLINE typename N::Vector from_a() const { return linear_a; }
};

// The velocities, or the displacements, of both bodies.
template <class N>
struct BodyPairOf {
    TwistOf<N> a, b;

    [[nodiscard]] CAROM_INLINE typename N::Vector relative() const { return b.linear - a.linear; }

    CAROM_INLINE void apply(const PairInertiaOf<N>& inertia, const auto& push) {
        a.linear = a.linear - inertia.linear_a * push.from_a();
        b.linear = b.linear + inertia.linear_b * push.linear;
        a.angular -= inertia.angular_a * push.angular_a;
        b.angular += inertia.angular_b * push.angular_b;
    }

    CAROM_INLINE void apply(const AxisInertiaOf<N>& inertia, const PushOf<N>& push) {
        a.linear =
            a.linear - typename N::Vector{inertia.linear_a.x * push.linear.x, inertia.linear_a.y * push.linear.y};
        b.linear =
            b.linear + typename N::Vector{inertia.linear_b.x * push.linear.x, inertia.linear_b.y * push.linear.y};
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

// A row that pushes each body along a line of its own.
template <class N>
struct SplitLineOf {
    using Real = typename N::Real;

    typename N::Vector direction_a, direction_b;
    Real lever_a, lever_b;

    [[nodiscard]] CAROM_INLINE Real rate(const BodyPairOf<N>& bodies) const {
        return (dot(bodies.b.linear, direction_b) + lever_b * bodies.b.angular) -
               (dot(bodies.a.linear, direction_a) + lever_a * bodies.a.angular);
    }
    [[nodiscard]] CAROM_INLINE Real inverse_mass(const PairInertiaOf<N>& inertia) const {
        return (inertia.linear_a * dot(direction_a, direction_a) + inertia.angular_a * lever_a * lever_a) +
               (inertia.linear_b * dot(direction_b, direction_b) + inertia.angular_b * lever_b * lever_b);
    }
    [[nodiscard]] CAROM_INLINE SplitPushOf<N> push(Real impulse) const {
        return {{impulse * direction_b, impulse * lever_a, impulse * lever_b}, impulse * direction_a};
    }
};

using PairInertia = PairInertiaOf<Lanes>;
using ContactInertia = AxisInertiaOf<Lanes>;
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
