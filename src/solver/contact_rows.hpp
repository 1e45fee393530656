// A block of contacts, as the solver holds it through a step.
#pragma once

#include "solver/body_pair.hpp"

namespace carom::detail::CAROM_ISA {

struct PointRow {
    Wide lever_a, lever_b, mass, gap, impulse;
};

struct ContactRows {
    WideVec normal;
    ContactInertia inertia;
    PointRow first, second;
    Wide coupling;      // Between the two points.
    Wide kept_overlap;  // Not to be pushed out in this step.
    Wide jointed_give;  // As a multiple of what it would give between free bodies, or 0 if neither is in a mechanism.
    Wide sustained_force;
    Wide bend;  // How quickly the speed of parting grows, at steady velocities, as the contact turns.

    // Not read when pushing overlap out.
    Wide start_gap_1, start_gap_2;
    Wide tangent_lever_a, tangent_lever_b, tangent_mass, tangent_impulse;
    Wide friction, surface_speed;
    Wide tangent_bend;
    WideVec found_normal;  // Before it was led.
    Wide total_normal, total_tangent;
    Wide total_second;  // The second point's part of `total_normal`.
    Wide restitution;   // Negative if the contact is not to be treated as an impact.
    Wide impacts;       // In this step.

    [[nodiscard]] CAROM_INLINE Mask in_mechanism() const { return jointed_give > 0.0F; }
    // B touches at one point, straight under its centre of mass.
    [[nodiscard]] CAROM_INLINE Mask has_ball(const Tolerances& tolerances) const {
        return (start_gap_2 > 0.5F * far_away) & (abs(first.lever_b) < negligible_lever * tolerances.slop);
    }
    [[nodiscard]] CAROM_INLINE Line line(const PointRow& point) const { return {normal, point.lever_a, point.lever_b}; }
    [[nodiscard]] CAROM_INLINE Line tangent() const {
        return {perpendicular(normal), tangent_lever_a, tangent_lever_b};
    }

    // `lead` is as in StepRates.
    [[nodiscard]] CAROM_INLINE Wide parting(const PointRow& point, const BodyPair& bodies, float lead) const {
        return line(point).rate(bodies) + lead * bend;
    }

    [[nodiscard]] CAROM_INLINE Push push(Wide at_first, Wide at_second) const {
        return {(at_first + at_second) * normal, at_first * first.lever_a + at_second * second.lever_a,
                at_first * first.lever_b + at_second * second.lever_b};
    }
};

CAROM_INLINE ContactRows& contact_rows(const GroupJob& job, std::uint32_t block) {
    return static_cast<ContactRows*>(job.contacts.rows)[block];
}

// One contact of a block. It reads and writes only its own lane.
struct ContactLane {
    ContactRows& rows;
    std::uint32_t contact;

    CAROM_INLINE ContactLane(const GroupJob& job, std::uint32_t index)
        : rows(contact_rows(job, index / width)), contact(index) {}

    [[nodiscard]] CAROM_INLINE float operator[](const Wide& x) const {
        return load<float>(reinterpret_cast<const float*>(&x) + contact % width);
    }
    CAROM_INLINE void set(Wide& x, float value) const { store(reinterpret_cast<float*>(&x) + contact % width, value); }
    CAROM_INLINE void add(Wide& x, float value) const { set(x, (*this)[x] + value); }

    [[nodiscard]] CAROM_INLINE PointRow& row(std::uint32_t point) const {
        return point % 2 == 0 ? rows.first : rows.second;
    }
};

}  // namespace carom::detail::CAROM_ISA
