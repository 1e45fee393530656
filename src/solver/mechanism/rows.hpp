// A joint's rows in the exact solve. A row is on one segment of its staircase (joints/row_law.hpp) at a time, and there
// it is linear: impulse = offset - weight * rate. A rigid riser is just one with a very great weight.
#pragma once

#include "solver/joints/wide_joint.hpp"
#include "solver/mechanism/matrix.hpp"
#include "solver/mechanism/winding.hpp"

namespace carom::detail::CAROM_ISA {

// A rigid row weighs this many times its whole mechanism. More would lock a linkage whose joints repeat each other,
// since rounding makes them disagree.
inline constexpr double rigid_weight = 1e5;
// The pins and rods of a span weigh this many times more. A rigid row creeps under its load, and a taut span
// multiplies both the load and the effect, so a straight bridge would never come to rest.
inline constexpr float span_firmness = 100;
// But no more than this many times the lighter of its bodies, whose mass would be lost in the rounding.
inline constexpr double greatest_weight = 1e12;
// Geometric stiffness of up to this share of a body's inertia, or of a row's mass, is stable as it is.
inline constexpr double harmless_turning_stiffness = 0.5;
inline constexpr double harmless_sideways_stiffness = 0.05;

// In metres a second. Rigid rows that give way faster than the first are being forced, and are relieved to the second.
inline constexpr double forced_creep = 1e-2;
inline constexpr double stalled_creep = 1e-5;

inline constexpr double beyond_all = 1e200;

// In metres a second. A smaller bend is not worth a solve. Nor is a smaller miss, where the bend was foreseen: misses
// come with either sign, while a bend that is left out always costs energy.
inline constexpr double least_bend = 1e-5;
inline constexpr double least_miss = 3e-3;

// A rope that overruns its length is drawn back, which lifts its load and so keeps a mesh of ropes awake. As a
// mechanism comes to rest, it may do so at only this many times the least disturbance.
inline constexpr double overrun_in_disturbances = 5;

// What is the same for all of a mechanism's rows.
struct MechanismScale {
    WideDouble mass, inertia;  // Of the whole, about its centre.
    WideDouble radius;         // Of gyration. An angle counts as the arc that it makes at this distance.
    WideDouble spin;           // Of the whole, were it rigid.
    WideDouble disturbance;    // The least that is worth a solve between the contacts' passes.
    float h, inverse_h, meter;
    float least_speed;  // An error in a rate that is not worth another round.
    float firmness;     // Of its pins and rods.
};

// What a solve is for. Velocities obey each row's whole law. A correction is the displacement that closes errors, over
// h.
struct Purpose {
    bool correcting;
    WideDouble closing;  // The share of its error that a rigid row closes, over h.
};

// How a round of the solve went, and what it may still change.
struct Review {
    bool leaves_some_out;  // Of a bundle's mechanisms, which keep their last solutions.
    bool may_release;
    bool correcting;
    // Not in an impact. Its impulse would be sized for the extra inertia, which a later solve takes away again.
    bool may_stiffen;
    DoubleMask solved, may_change;
    DoubleMask reweighted, unsettled;

    template <class Value>
    CAROM_INLINE void take(Value& kept, Value fresh) const {
        kept = leaves_some_out ? select(solved, fresh, kept) : fresh;
    }
};

// A taut joint resists being turned, as a guitar string does. Where that is too quick for the substep to follow, the
// solve would explode without this as extra inertia: Tournier and others, "Stable Constrained Dynamics" (2015).
struct GeometricStiffness {
    WideDouble weight;  // What is above the harmless share.

    CAROM_INLINE void expect(WideDouble stiffness, WideDouble harmless) {
        weight = max(stiffness - harmless, WideDouble{});
    }

    [[nodiscard]] CAROM_INLINE DoubleMask falls_short(WideDouble stiffness, WideDouble harmless) const {
        return stiffness > 2.5 * (weight + harmless);
    }

    CAROM_INLINE void review(WideDouble stiffness, WideDouble harmless, Review& review) {
        if (const DoubleMask short_of = review.may_change & falls_short(stiffness, harmless);
            any(short_of) && review.may_stiffen) {
            weight = select(short_of, stiffness, weight);
            review.reweighted |= short_of;
        }
    }
};

template <class Measure>
struct ExactRow {
    using Real = WideDouble;
    static constexpr bool is_line = Measure::shape == Shape::line;

    Measure measure;
    WideRowLaw<DoubleLanes> law;
    Real impulse, rate;  // As last solved.
    Real weight, offset;
    Real bend;                    // What curvature adds to the mean rate over the substep.
    Real sideways_bend, passing;  // The same at right angles, and the mean rate that way as last solved.

    Real mass, rigid_weight_here, least_rate;
    Band<Real> band;
    WoundStops wound;
    Riser<Real, Real> drive;
    Real drive_share, drive_strength;

    Real start_rate, kept_impulse, kept_rate, kept_strength;
    struct Sideways : GeometricStiffness {
        Real rate, swing;
        Real steady_rate;  // As much of its rate as the turning of the whole mechanism explains.
    };
    Sideways sideways[is_line ? Measure::sideways_rows : 1];
    Real harmless;

    // Only where a spring and a motor share the row. `drive` is then whichever riser of theirs the row is on.
    bool is_shared;
    Riser<Real, Real> spring;
    Real motor_target;

    CAROM_INLINE static double firmness(const MechanismScale& scale) {
        return std::is_same_v<Measure, AnchorDistance<DoubleLanes>> ? scale.firmness : 1;
    }

    // Calls `visit(its state, its index)` for each row at right angles to this one.
    CAROM_INLINE static void each_side(auto& row, auto visit) {
        if constexpr (is_line) {
            visit(row.sideways[0], 0U);
            if constexpr (Measure::sideways_rows == 2) {
                visit(row.sideways[1], 1U);
            }
        }
    }

    CAROM_INLINE void begin(const PairInertiaOf<DoubleLanes>& inertia, const BodyPairOf<DoubleLanes>& bodies,
                            const MechanismScale& scale) {
        start_rate = rate = measure.rate(bodies);
        wound.rates = {};
        const Real lighter =
            inverse_or_zero(is_line ? inertia.linear_a + inertia.linear_b : measure.inverse_mass(inertia));
        rigid_weight_here =
            min(firmness(scale) * rigid_weight * (is_line ? scale.mass : scale.inertia), greatest_weight * lighter);
        least_rate = is_line ? min(splat(double{scale.least_speed}), overrun_in_disturbances * scale.disturbance)
                             : double{scale.least_speed} / scale.radius;
        mass = lighter;
        harmless = harmless_sideways_stiffness * lighter;
        is_shared = any(law.has_spring_and_motor());
        if constexpr (is_line) {
            each_side(*this, [&](Sideways& side, std::uint32_t i) {
                const Real turning = scale.spin * measure.span();
                side.steady_rate = clamp(measure.sideways(i).rate(bodies), min(turning, Real{}), max(turning, Real{}));
            });
        }
    }

    CAROM_INLINE void wind(const DoubleVec& gap_travel, double share, double inverse_dt) {
        Real parting{};
        if constexpr (requires { measure.direction; }) {
            parting = dot(measure.direction, gap_travel);
        }
        wound.wind(law.stops, parting, share, inverse_dt);
    }

    // As a length.
    [[nodiscard]] CAROM_INLINE Real error(const MechanismScale& scale) const {
        const Real amount = or_zero(mass > 0.0, abs(law.error(measure.position)));
        return is_line ? amount : scale.radius * amount;
    }

    // Sets up the staircase, and guesses the segment from the last impulse and rate.
    CAROM_INLINE void aim(const PairInertiaOf<DoubleLanes>& inertia, const MechanismScale& scale,
                          const Purpose& purpose, Real pull) {
        const Real inverse_mass = measure.inverse_mass(inertia);
        if constexpr (is_line) {
            mass = inverse_or_zero(inverse_mass);
            each_side(*this, [&](Sideways& side, std::uint32_t i) {
                side.swing = scale.h * measure.swing(inertia, i);
                side.expect(sideways_stiffness(side, pull), harmless);
                side.rate = purpose.correcting ? Real{} : side.steady_rate;
            });
        }
        band = law.band(measure.position, purpose.closing, scale.inverse_h);
        if (!purpose.correcting) {
            band = {band.low + wound.rates.low, band.high + wound.rates.high};
        }

        drive = {Real{}, double{scale.h} * law.drive.damping};
        if (const DoubleMask sprung = law.drive.stiffness > 0.0; any(sprung)) {
            const auto riser =
                spring_riser(measure.position, law.drive.stiffness, law.drive.damping, inverse_mass, scale.h, 1);
            drive = {or_zero(sprung, riser.target), select(sprung, riser.weight, drive.weight)};
        }
        if (is_shared) {
            spring.target = drive.target;
        }
        drive = {purpose.correcting ? clamp(Real{}, band.low, band.high) : drive.target + law.motor_target(band),
                 min(drive.weight, rigid_weight_here)};
        drive_share = share_of(drive.weight, mass);
        drive_strength = law.drive.strength;
        bend = sideways_bend = Real{};
        if (is_shared) {
            spring = {purpose.correcting ? drive.target : spring.target, drive.weight};
            motor_target = purpose.correcting ? drive.target : law.motor_target(band);
            share_drive();
        }

        const Segment next = segment();
        weight = next.weight;
        offset = next.offset;
    }

    CAROM_INLINE void bend_round(const BodyPairOf<DoubleLanes>& bodies, const MechanismScale& scale, bool was_bent) {
        if constexpr (is_line) {
            const auto curvature = measure.curvature(bodies, scale.h, {passing, was_bent});
            bend = (0.5F * scale.h) * curvature.along;
            sideways_bend = (0.5F * scale.h) * curvature.sideways;
        }
    }

    // Returns where that changes the bend by over `least`, or matters otherwise.
    CAROM_INLINE DoubleMask follow(const BodyPairOf<DoubleLanes>& bodies, const MechanismScale& scale, bool was_bent,
                                   double least) {
        if constexpr (is_line) {
            const Real foreseen = bend;
            bend_round(bodies, scale, was_bent);
            DoubleMask matters = abs(bend - foreseen) > least;
            each_side(*this, [&](Sideways& side, std::uint32_t i) {
                side.rate = measure.sideways(i).rate(bodies);
                matters |= side.weight > 0.0;
            });
            return matters;
        } else {
            return DoubleMask{};
        }
    }

    CAROM_INLINE void stiffen(auto& stiffness) const {
        stiffness.add(measure, weight);
        if constexpr (is_line) {
            each_side(*this,
                      [&](const Sideways& side, std::uint32_t i) { stiffness.add(measure.sideways(i), side.weight); });
        }
    }

    // What the row would do to bodies at these velocities, on its present segment.
    [[nodiscard]] CAROM_INLINE auto push(const BodyPairOf<DoubleLanes>& bodies) const {
        if constexpr (is_line) {
            auto sum = measure.push(offset - weight * (measure.rate(bodies) + bend));
            each_side(*this, [&](const Sideways& side, std::uint32_t i) {
                const auto line = measure.sideways(i);
                sum = sum + line.push(side.weight * (side.rate - line.rate(bodies)));
            });
            return sum;
        } else {
            return measure.push(offset - weight * measure.rate(bodies));
        }
    }

    CAROM_INLINE void review(const BodyPairOf<DoubleLanes>& bodies, Review& review) {
        review.take(rate, is_line ? measure.rate(bodies) + bend : measure.rate(bodies));
        review.take(impulse, offset - weight * rate);
        if constexpr (is_line) {
            if (!review.correcting) {
                review.take(passing, measure.sideways(0).rate(bodies) + sideways_bend);
            }
        }
        if (is_shared) {
            share_drive();
        }

        const Segment next = segment();
        if (const DoubleMask wrong = review.may_change & (abs(next.impulse - impulse) > mass * least_rate);
            any(wrong)) {
            const Real next_weight = review.may_release ? next.weight : rigid_weight_here;
            const Real next_offset =
                review.may_release ? next.offset : rigid_weight_here * clamp(Real{}, band.low, band.high);
            review.reweighted |= wrong & (next_weight != weight);
            review.unsettled |= wrong & (next_offset != offset);
            weight = select(wrong, next_weight, weight);
            offset = select(wrong, next_offset, offset);
        }
        each_side(*this, [&](Sideways& side, std::uint32_t /*i*/) {
            side.review(sideways_stiffness(side, impulse), harmless, review);
        });
    }

    [[nodiscard]] CAROM_INLINE Real& strength() { return law.stops.strength; }
    [[nodiscard]] CAROM_INLINE Real load() const { return abs(impulse); }
    [[nodiscard]] CAROM_INLINE Real force() const { return is_line ? load() : Real{}; }
    [[nodiscard]] CAROM_INLINE Real most_force() const { return force(); }

    [[nodiscard]] CAROM_INLINE DoubleMask is_running(float dt) const {
        return is_motor_running(law.drive, start_rate, rate, dt);
    }

    // Whether it is a motor that could force a rigid row.
    [[nodiscard]] CAROM_INLINE DoubleMask is_strong_motor(const MechanismScale& scale) const {
        return (law.drive.damping >= rigid) & (creep_under(law.drive.strength, scale) > stalled_creep * scale.meter);
    }

    // The speed at which a rigid row of the usual weight gives way under its impulse.
    [[nodiscard]] CAROM_INLINE Real creep(const MechanismScale& scale) const {
        return creep_under(abs(impulse), scale);
    }

    [[nodiscard]] CAROM_INLINE Real creep_under(Real load, const MechanismScale& scale) const {
        const Real amount = firmness(scale) * load * inverse_or_zero(rigid_weight_here);
        return is_line ? amount : scale.radius * amount;
    }

    // Whether it is the motor that holds the row, and not a stop.
    [[nodiscard]] CAROM_INLINE DoubleMask is_driving(const MechanismScale& scale) const {
        return is_strong_motor(scale) & (drive.target > band.low) & (drive.target < band.high) & (rate > band.low) &
               (rate < band.high);
    }

    [[nodiscard]] CAROM_INLINE DoubleMask is_held_back() const {
        return (drive.target != 0.0) & (weight > 0.0) & (abs(rate - drive.target) > 0.01 * abs(drive.target));
    }

    // Returns where that changed anything.
    CAROM_INLINE DoubleMask restrain_motor(DoubleMask forced, Real most_creep, const MechanismScale& scale) {
        const Real most = rigid_weight_here * (is_line ? most_creep : most_creep / scale.radius);
        const DoubleMask cut = forced & is_driving(scale) & (abs(impulse) > most);
        drive_strength = select(cut, most, drive_strength);
        weight = or_zero(!cut, weight);
        offset = select(cut, clamp(impulse, -most, most), offset);
        return cut;
    }

  private:
    struct Segment {
        Real impulse, weight, offset;
    };

    // Where the row would come to rest if the others kept their impulses.
    [[nodiscard]] CAROM_INLINE Segment segment() const {
        const auto holding = [&](Real target) { return impulse + mass * (target - rate); };
        const Real wanted = drive_share * holding(drive.target);
        const Real driven = clamp(wanted, -drive_strength, drive_strength);
        // The row's own mass is less than what its mechanism puts behind it, so it must not leap to a distant stop.
        const DoubleMask is_held = law.stops.min == law.stops.max;
        const Real lower = select(is_held | (rate < band.low + least_rate), holding(band.low), splat(-beyond_all));
        const Real upper = select(is_held | (rate > band.high - least_rate), holding(band.high), splat(beyond_all));
        const Real stopped = clamp(driven, lower, upper);
        const Real total = clamp(stopped, -law.stops.strength, law.stops.strength);

        const DoubleMask at_stop = (driven <= lower) | (driven >= upper);
        const DoubleMask on_riser = (abs(stopped) < law.stops.strength) & (at_stop | (abs(wanted) < drive_strength));
        const Real riser_weight = select(at_stop, rigid_weight_here, drive.weight);
        const Real target = select(at_stop, select(driven <= lower, band.low, band.high), drive.target);
        return {total, or_zero(on_riser, riser_weight), select(on_riser, riser_weight * target, total)};
    }

    // The motor holds its rate if it has the strength. If not, that strength shifts the spring's riser.
    CAROM_APART void share_drive() {
        const DoubleMask both = law.has_spring_and_motor();
        const Real needed = impulse + mass * (motor_target - rate) - spring.weight * (spring.target - motor_target);
        const DoubleMask holds = abs(needed) < law.drive.strength;
        const Real shift = clamp(needed, -law.drive.strength, law.drive.strength) * inverse_or_zero(spring.weight);
        drive = {select(both, select(holds, motor_target, spring.target + shift), drive.target),
                 select(both, select(holds, rigid_weight_here, spring.weight), drive.weight)};
        drive_share = share_of(drive.weight, mass);
        drive_strength = select(both, law.stops.strength, drive_strength);
    }

    [[nodiscard]] CAROM_INLINE Real sideways_stiffness(const Sideways& side, Real load) const {
        return min(side.swing * abs(load), rigid_weight_here);
    }
};

// The gap between the anchors has one riser, rigid, sprung or driven, and one strength for both directions.
template <>
struct ExactRow<AnchorGap<DoubleLanes>> {
    using Real = WideDouble;

    AnchorGap<DoubleLanes> measure;
    GapLaw<DoubleLanes> law;
    DoubleVec impulse, rate;
    Real weight;
    DoubleVec offset, bend;
    DoubleVec winding;  // The rate that keeps pace with its anchors.

    DoubleMask yields;  // It can slip, or has a drive.
    Real lighter, mass, rigid_weight_here, least_rate;
    Riser<DoubleVec, Real> riser;
    DoubleVec kept_impulse, kept_rate;
    Real kept_strength;

    CAROM_INLINE void begin(const PairInertiaOf<DoubleLanes>& inertia, const BodyPairOf<DoubleLanes>& bodies,
                            const MechanismScale& scale) {
        rate = measure.rate(bodies);
        winding = DoubleVec{};
        lighter = inverse_or_zero(inertia.linear_a + inertia.linear_b);
        rigid_weight_here = min(scale.firmness * rigid_weight * scale.mass, greatest_weight * lighter);
        least_rate = splat(double{scale.least_speed});
        yields = (law.strength < 0.5F * rigid * scale.h) | has_drive();
    }

    CAROM_INLINE void wind(const DoubleVec& gap_travel, double /*share*/, double inverse_dt) {
        winding = splat(-inverse_dt) * gap_travel;
    }

    [[nodiscard]] CAROM_INLINE static DoubleMask is_strong_motor(const MechanismScale& /*scale*/) {
        return DoubleMask{};
    }
    [[nodiscard]] CAROM_INLINE DoubleMask is_running(float dt) const {
        return any(yields) ? law.is_running(rate, dt) : DoubleMask{};
    }
    [[nodiscard]] CAROM_INLINE DoubleMask has_drive() const { return law.drive.stiffness + law.drive.damping > 0.0; }

    [[nodiscard]] CAROM_INLINE Real error(const MechanismScale& /*scale*/) const {
        return or_zero(!has_drive(), max(abs(measure.position.x), abs(measure.position.y)));
    }

    CAROM_INLINE void aim(const PairInertiaOf<DoubleLanes>& inertia, const MechanismScale& scale,
                          const Purpose& purpose, Real /*pull*/) {
        bend = DoubleVec{};
        riser = {purpose.correcting ? -purpose.closing * measure.position : winding, rigid_weight_here};
        weight = riser.weight;
        offset = weight * riser.target;
        if (!any(yields)) {
            return;
        }
        const Real inverse_mass = measure.inverse_mass(inertia);
        mass = inverse_or_zero(inverse_mass);
        const auto spring = spring_riser(measure.position, lighter * law.drive.stiffness, lighter * law.drive.damping,
                                         inverse_mass, scale.h, 1);
        const DoubleMask sprung = law.drive.stiffness > 0.0;
        riser = {select(sprung, purpose.correcting ? DoubleVec{} : spring.target, riser.target),
                 select(sprung, min(spring.weight, riser.weight), riser.weight)};
        riser.target = select(law.drive.damping >= rigid,
                              purpose.correcting ? DoubleVec{} : law.drive.rate * law.heading, riser.target);
        const Segment next = segment();
        weight = select(yields, next.weight, weight);
        offset = select(yields, next.offset, offset);
    }

    CAROM_INLINE void bend_round(const BodyPairOf<DoubleLanes>& bodies, const MechanismScale& scale,
                                 bool /*was_bent*/) {
        bend = splat(0.5 * scale.h) * measure.curvature(bodies, scale.h);
    }

    CAROM_INLINE DoubleMask follow(const BodyPairOf<DoubleLanes>& bodies, const MechanismScale& scale, bool was_bent,
                                   double least) {
        const DoubleVec foreseen = bend;
        bend_round(bodies, scale, was_bent);
        const DoubleVec miss = bend - foreseen;
        return dot(miss, miss) > least * least;
    }

    CAROM_INLINE void stiffen(JointStiffness& stiffness) const { stiffness.add(measure, weight); }

    [[nodiscard]] CAROM_INLINE PushOf<DoubleLanes> push(const BodyPairOf<DoubleLanes>& bodies) const {
        return measure.push(offset - weight * (measure.rate(bodies) + bend));
    }

    CAROM_INLINE void review(const BodyPairOf<DoubleLanes>& bodies, Review& review) {
        review.take(rate, measure.rate(bodies) + bend);
        review.take(impulse, offset - weight * rate);
        if (!any(yields)) {
            return;
        }
        const Segment next = segment();
        const DoubleVec miss = next.impulse - impulse;
        const DoubleMask moves = review.may_change & yields & (max(abs(miss.x), abs(miss.y)) > mass * least_rate) &
                                 ((next.weight == 0.0) | (weight == 0.0));
        review.reweighted |= moves & (next.weight != weight);
        review.unsettled |= moves;
        weight = select(moves, next.weight, weight);
        offset = select(moves, next.offset, offset);
    }

    [[nodiscard]] CAROM_INLINE Real& strength() { return law.strength; }
    [[nodiscard]] CAROM_INLINE Real load() const { return length(impulse); }
    [[nodiscard]] CAROM_INLINE Real force() const { return load(); }
    [[nodiscard]] CAROM_INLINE Real most_force() const { return abs(impulse.x) + abs(impulse.y); }

    [[nodiscard]] CAROM_INLINE Real creep(const MechanismScale& scale) const {
        return double{scale.firmness} * force() * inverse_or_zero(rigid_weight_here);
    }

  private:
    struct Segment {
        DoubleVec impulse;
        Real weight;
        DoubleVec offset;
    };

    [[nodiscard]] CAROM_INLINE Segment segment() const {
        const DoubleVec wanted = share_of(riser.weight, mass) * (impulse + mass * (riser.target - rate));
        const DoubleMask on_riser = dot(wanted, wanted) < law.strength * law.strength;
        const DoubleVec total = clamp_length(wanted, law.strength);
        return {total, or_zero(on_riser, riser.weight), select(on_riser, riser.weight * riser.target, total)};
    }
};

}  // namespace carom::detail::CAROM_ISA
