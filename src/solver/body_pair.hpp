// The two bodies of a constraint, and the directions in which it can push them.
#pragma once

#include "simd/wide_math.hpp"
#include "solver/kernels.hpp"

namespace carom::detail::CAROM_ISA {

// Inverse masses and inverse inertias.
struct PairInertia {
    Wide linear_a, angular_a, linear_b, angular_b;
};

// An impulse on B, whose opposite acts on A, and the angular impulses that come with it.
struct Push {
    WideVec linear;
    Wide angular_a, angular_b;
};

CAROM_INLINE Push operator+(const Push& a, const Push& b) {
    return {a.linear + b.linear, a.angular_a + b.angular_a, a.angular_b + b.angular_b};
}

CAROM_INLINE Push operator-(const Push& a, const Push& b) {
    return {a.linear - b.linear, a.angular_a - b.angular_a, a.angular_b - b.angular_b};
}

// The velocities, or the displacements, of both bodies.
struct BodyPair {
    Quad a, b;

    [[nodiscard]] CAROM_INLINE WideVec relative() const { return xy(b) - xy(a); }

    CAROM_INLINE void apply(const PairInertia& inertia, const Push& push) {
        a.x -= inertia.linear_a * push.linear.x;
        a.y -= inertia.linear_a * push.linear.y;
        b.x += inertia.linear_b * push.linear.x;
        b.y += inertia.linear_b * push.linear.y;
        twist(inertia, push.angular_a, push.angular_b);
    }

    CAROM_INLINE void twist(const PairInertia& inertia, Wide on_a, Wide on_b) {
        a.z -= inertia.angular_a * on_a;
        b.z += inertia.angular_b * on_b;
    }
};

CAROM_INLINE const std::uint32_t* block_items(const ConstraintLanes& lanes, std::uint32_t block) {
    return lanes.items + std::size_t{block} * width;
}

// Where one block of constraints finds its bodies.
struct SlotPair {
    const std::uint32_t* a;
    const std::uint32_t* b;

    CAROM_INLINE SlotPair(const ConstraintLanes& lanes, std::uint32_t block)
        : a(lanes.slots_a + std::size_t{block} * width), b(lanes.slots_b + std::size_t{block} * width) {}

    [[nodiscard]] CAROM_INLINE BodyPair read(const Slot* slots) const { return {gather(slots, a), gather(slots, b)}; }

    CAROM_INLINE void write(Slot* slots, const BodyPair& pair) const {
        scatter(slots, a, pair.a);
        scatter(slots, b, pair.b);
    }

    [[nodiscard]] CAROM_INLINE PairInertia inertia(const GroupJob& job) const {
        const BodyPair pair = read(job.inertias);
        return {pair.a.x, pair.a.y, pair.b.x, pair.b.y};
    }
};

// A constraint row that pushes along a line.
struct Line {
    WideVec direction;
    Wide lever_a, lever_b;

    [[nodiscard]] CAROM_INLINE Wide rate(const BodyPair& bodies) const {
        return dot(bodies.relative(), direction) + (lever_b * bodies.b.z - lever_a * bodies.a.z);
    }

    // How much a unit impulse along a parallel line changes this one's rate.
    [[nodiscard]] CAROM_INLINE Wide coupling(const PairInertia& inertia, const Line& other) const {
        return (inertia.linear_a + inertia.linear_b) + inertia.angular_a * lever_a * other.lever_a +
               inertia.angular_b * lever_b * other.lever_b;
    }

    [[nodiscard]] CAROM_INLINE Wide inverse_mass(const PairInertia& inertia) const { return coupling(inertia, *this); }

    [[nodiscard]] CAROM_INLINE Push push(Wide impulse) const {
        return {impulse * direction, impulse * lever_a, impulse * lever_b};
    }

    CAROM_INLINE void apply(BodyPair& bodies, const PairInertia& inertia, Wide impulse) const {
        bodies.apply(inertia, push(impulse));
    }
};

// A constraint row on ratio * B's angle - A's angle.
struct Turn {
    Wide ratio = splat(1.0F);

    [[nodiscard]] CAROM_INLINE Wide rate(const BodyPair& bodies) const { return ratio * bodies.b.z - bodies.a.z; }

    [[nodiscard]] CAROM_INLINE Wide inverse_mass(const PairInertia& inertia) const {
        return inertia.angular_a + ratio * ratio * inertia.angular_b;
    }

    [[nodiscard]] CAROM_INLINE Push push(Wide impulse) const { return {WideVec{}, impulse, ratio * impulse}; }

    CAROM_INLINE void apply(BodyPair& bodies, const PairInertia& inertia, Wide impulse) const {
        bodies.twist(inertia, impulse, ratio * impulse);
    }
};

// Sets a running total, and returns how much it changed.
CAROM_INLINE Wide accumulate(Wide& total, Wide wanted) {
    const Wide change = wanted - total;
    total = wanted;
    return change;
}

}  // namespace carom::detail::CAROM_ISA
