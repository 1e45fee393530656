// An impact on a mechanism feels the joints behind the body that it hits. The impulse that would do for free bodies is
// scaled until it has the same effect through the joints. That scales its loss of energy too, so it adds none, unless a
// stop is met on the way: the mechanism is then heavier in the rebound than in the blow. So the work is counted too.
#pragma once

#include "solver/bounce_kernel.hpp"
#include "solver/mechanism/kernel.hpp"

namespace carom::detail::CAROM_ISA {

// Each costs a few solves of the whole mechanism. Further ones in the same step feel only the body that they hit.
inline constexpr int most_mechanism_impacts = 8;
inline constexpr int most_impact_trials = 4;
inline constexpr float greatest_impact_scale = 1e5F;
// In metres a second. What friction did to a slower slip would be lost in the rounding.
inline constexpr float least_slip = 0.005F;

// The shares of its wanted effect that an impulse may have.
struct Window {
    float least, most;
};
inline constexpr Window bounce_window{0.99F, 1.001F};
// What does not bounce is far from adding energy, and the substeps see to what is left.
inline constexpr Window dead_window{0.93F, 1.03F};

// Lets a mechanism's joints answer what has been done to its bodies.
CAROM_APART void answer_impact(const GroupJob& job, std::uint32_t mechanism) {
    if (mechanism != no_mechanism) {
        with_system(job, mechanism / most_in_bundle, [&]<class Packing>(const System<Packing>& system) {
            const DoubleMask who = Packing::mechanisms_from(mechanism % most_in_bundle, 1);
            const DoubleMask changed = take_changes(system, who, WideDouble{});
            const bool was_solved = system.state.impacts[mechanism % most_in_bundle] > 1;
            solve_into_slots<false>(system, was_solved ? changed : who);
        });
    }
}

inline std::uint32_t if_affordable(const GroupJob& job, std::uint32_t mechanism) {
    const bool affordable =
        mechanism != no_mechanism &&
        state_of(job, mechanism / most_in_bundle).impacts[mechanism % most_in_bundle]++ < most_mechanism_impacts;
    return affordable ? mechanism : no_mechanism;
}

// Finds the scale at which an impulse raises its own power by as much as it would between free bodies. It is the secant
// method, which is exact after one trial unless a stop is met or left.
class ScaleSearch {
  public:
    // A perfect bounce may do a little work, to make up for half a substep's fall.
    CAROM_INLINE ScaleSearch(float power, float wanted_rise, Window window)
        : window_(window),
          wanted_(wanted_rise),
          start_(power < -0.5F * wanted_ ? power : -0.5F * wanted_),
          slope_(wanted_) {}

    [[nodiscard]] CAROM_INLINE bool goes_on() const {
        return trials_ < most_impact_trials && !would_add_energy_ && wanted_ > 0 &&
               (reached_ < window_.least * wanted_ || is_overdone());
    }

    [[nodiscard]] CAROM_INLINE float next() {
        const float needed = (wanted_ - reached_) / slope_;
        const float allowed = trials_ < 2 || has_overshot_ ? needed : until_no_work();
        would_add_energy_ = allowed < needed;
        return scale_ + (would_add_energy_ ? allowed : needed);
    }

    CAROM_INLINE void observe(float scale, float reached) {
        const float step = accumulate(scale_, scale);
        const float rise = accumulate(reached_, reached);
        slope_ = rise / step;
        work_ += (start_ + reached_ - 0.5F * rise) * step;
        ++trials_;
        if (!is_overdone()) {
            safe_ = scale_;
        } else if (!has_overshot_) {
            has_overshot_ = true;
            // Something has given way. No slope is steeper than that of free bodies, so this stays on the far side.
            slope_ = wanted_;
        }
    }

    // The last scale that did not overdo it.
    [[nodiscard]] CAROM_INLINE float safe() const { return safe_; }

  private:
    [[nodiscard]] CAROM_INLINE bool is_overdone() const { return reached_ > window_.most * wanted_; }

    [[nodiscard]] CAROM_INLINE float until_no_work() const {
        const float power = start_ + reached_;
        return (lane_of(sqrt(max(splat(power * power - 2 * slope_ * work_), Wide{})), 0) - power) / slope_;
    }

    Window window_;
    float wanted_, start_, slope_;
    float scale_ = 0, reached_ = 0, work_ = 0, safe_ = 0;
    int trials_ = 0;
    bool has_overshot_ = false;
    bool would_add_energy_ = false;
};

// One contact, and the mechanisms that answer what it does.
struct StruckContact {
    const GroupJob& job;
    ContactRows& rows;
    SlotPair slots;
    std::uint32_t lane;
    std::uint32_t mechanisms[2];

    CAROM_INLINE void answer() const {
        answer_impact(job, mechanisms[0]);
        answer_impact(job, mechanisms[1]);
    }

    // Applies as much of `push` as has the effect that it would have on free bodies, up to `most` times it.
    // Returns that scale.
    [[nodiscard]] CAROM_APART float strike(const Push& push, float most) const {
        const auto power = [&](const BodyPair& bodies) {
            return lane_of(dot(push.linear, bodies.relative()) +
                               (push.angular_b * bodies.b.angular - push.angular_a * bodies.a.angular),
                           lane);
        };
        const Mask here = only_lane(lane);
        float scale = 0;
        const auto apply = [&](float next) {
            BodyPair bodies = slots.read(job.velocities);
            bodies.apply(rows.inertia, or_zero(here, splat(accumulate(scale, next))) * push);
            slots.write(job.velocities, bodies);
            answer();
        };
        BodyPair free = slots.read(job.velocities);
        const float first_power = power(free);
        free.apply(rows.inertia, push);
        ScaleSearch search(first_power, power(free) - first_power,
                           lane_of(rows.restitution, lane) > 0 ? bounce_window : dead_window);
        while (search.goes_on() && scale < most) {
            const float wanted = search.next();
            const float next = most < wanted ? most : wanted;
            if (!(next > 0 && next < greatest_impact_scale)) {
                // Nothing can give way.
                rows.restitution = select(here, splat(-1.0F), rows.restitution);
                apply(0);
                break;
            }
            apply(next);
            search.observe(scale, power(slots.read(job.velocities)) - first_power);
        }
        if (scale > search.safe()) {
            apply(search.safe());
        }
        return scale;
    }
};

CAROM_KERNEL void strike_mechanisms(const GroupJob& job, std::uint32_t block, std::uint32_t lane, std::uint32_t a,
                                    std::uint32_t b) {
    ContactRows& rows = contact_rows(job, block);
    const SlotPair slots(job.contacts, block);
    const StruckContact contact{
        job, rows, slots, lane, {if_affordable(job, a), a == b ? no_mechanism : if_affordable(job, b)}};
    contact.answer();

    const Mask here = only_lane(lane);
    BodyPair free = slots.read(job.velocities);
    const Impact impact = resolve_impact(rows, free, needed_changes(job, rows, slots, free, here));
    // Joints back a body more in one direction than in another, and nothing later mends a bounce that is off.
    // So its friction is scaled by itself, afterwards.
    const Mask bounces = rows.restitution > 0.0F;
    const Wide tangent = or_zero(!bounces, impact.tangent);
    const float scale = contact.strike(rows.push(impact.first, impact.second) + rows.tangent().push(tangent), rigid);
    const Wide pressure = scale * (impact.first + impact.second);
    Wide friction = scale * tangent;
    const Wide slip = rows.surface_speed - rows.tangent().rate(slots.read(job.velocities));
    if (any(here & bounces & (abs(slip) > least_slip * job.rates.tolerances.meter))) {
        const Wide grip = rows.tangent_mass * slip;
        const float most = lane_of(rows.friction * pressure * inverse_or_zero(abs(grip)), lane);
        friction = contact.strike(rows.tangent().push(grip), most) * grip;
    }
    rows.total_normal += or_zero(here, pressure);
    rows.total_second += or_zero(here, scale * impact.second);
    rows.total_tangent += or_zero(here, friction);
}

}  // namespace carom::detail::CAROM_ISA
