// The law of a row, which both joint solvers obey. As a function of the row's rate, its impulse is a falling
// staircase: the lower stop pushes with all its strength, then the drive does, then the drive pulls, then the upper
// stop. Between these treads are three risers, on which the row holds its rate with whatever impulse that takes.
#pragma once

#include "solver/joints/measures.hpp"

namespace carom::detail::CAROM_ISA {

// The rates between which the stops are idle.
template <class Real>
struct Band {
    Real low, high;
};

// impulse = weight * (target - rate)
template <class Value, class Real>
struct Riser {
    Value target;
    Real weight;
};

// Hooke's law with damping, with the stretch taken `lead` substeps ahead. A soft spring has almost no lead, and so
// keeps its energy. One too quick for the substep to follow gets enough to be stable, which also stops it ringing.
template <class Value, class Real>
CAROM_INLINE Riser<Value, Real> spring_riser(Value stretch, Real stiffness, Real damping, Real inverse_mass, float h,
                                             float most_lead) {
    const Real phase_squared = (h * h) * stiffness * inverse_mass;
    const Real lead = clamp(2.0F * phase_squared, Real{} + 1e-6F, Real{} + most_lead);
    const Real drag = lead * h * stiffness + damping;
    return {-(stiffness * inverse_or_zero(drag)) * stretch, h * drag};
}

// The share of a rigid row's impulse that a riser of this weight gives.
template <class Real>
CAROM_INLINE Real share_of(Real weight, Real mass) {
    return weight * inverse_or_zero(weight + mass);
}

// A stalled motor neither turns at a hundredth of its rate nor gathers speed.
template <class N, class Real>
CAROM_INLINE auto is_motor_running(const DriveOf<N>& drive, Real start_rate, Real rate, float dt) {
    constexpr float least_acceleration = 1e-3F;
    const Real wanted = or_zero(drive.strength > 0.0F, drive.rate);
    return (wanted * rate > 0.01F * wanted * wanted) |
           ((wanted * rate > 0.0F) & (wanted * (rate - start_rate) > (least_acceleration * dt) * abs(wanted)));
}

// A RowLaw in lanes, with its strengths as impulses in a substep.
template <class N>
struct WideRowLaw {
    using Real = typename N::Real;

    StopsOf<N> stops;
    DriveOf<N> drive;

    inline static WideRowLaw of(const GroupJob& job, const std::uint32_t* joints, std::uint32_t row) {
        WideRowLaw law{read<N>([&](std::uint32_t lane) { return &job.laws[joints[lane]].rows[row].stops; }),
                       read<N>([&](std::uint32_t lane) { return &job.laws[joints[lane]].rows[row].drive; })};
        law.stops.strength *= job.rates.h;
        law.drive.strength *= job.rates.h;
        return law;
    }

    // How far outside its stops the row is, signed.
    [[nodiscard]] CAROM_INLINE Real error(Real position) const {
        return position - clamp(position, stops.min, stops.max);
    }

    // Inside its stops the row may reach one within the substep. Outside it must come back, at `closing` times its
    // error.
    [[nodiscard]] CAROM_INLINE Band<Real> band(Real position, Real closing, float inverse_h) const {
        const Real below = stops.min - position;
        const Real above = stops.max - position;
        const Real reaching = select(stops.min == stops.max, closing, Real{} + inverse_h);
        return {below * select(below > 0.0F, closing, reaching), above * select(above < 0.0F, closing, reaching)};
    }

    // A motor never aims past its own stops.
    [[nodiscard]] CAROM_INLINE Real motor_target(const Band<Real>& band) const {
        return or_zero(drive.rate != 0.0F, clamp(drive.rate, band.low, band.high));
    }

    [[nodiscard]] CAROM_INLINE auto has_spring_and_motor() const {
        return (drive.damping < rigid) & (drive.strength > 0.0F) & (drive.strength < stops.strength);
    }

    // Moves a ratchet's stop up to the last tooth that it has passed.
    CAROM_INLINE void follow_teeth(Real angle, Real& notch) {
        const auto toothed = stops.tooth != 0.0F;
        if (any(toothed)) {
            // Rounding must not cost a tooth that the joint is sitting on.
            const Real teeth = angle / select(toothed, stops.tooth, Real{} + 1.0F) + 1e-4F;
            const Real nearest = nearest_integer(teeth);
            notch = select(toothed, max(nearest - or_zero(nearest > teeth, Real{} + 1.0F), notch), notch);
            stops.min = select(stops.tooth > 0.0F, notch * stops.tooth, stops.min);
            stops.max = select(stops.tooth < 0.0F, notch * stops.tooth, stops.max);
        }
    }
};

// The part of that which the gap between the anchors needs. A large net waits for memory, so every field counts.
template <class N>
struct GapLaw {
    typename N::Real strength;
    DriveOf<N> drive;
    typename N::Vector heading;  // Of its motor.

    [[nodiscard]] CAROM_INLINE auto is_running(typename N::Vector rate, float dt) const {
        return is_motor_running(drive, dot(rate, heading), dot(rate, heading), dt);
    }
};

}  // namespace carom::detail::CAROM_ISA
