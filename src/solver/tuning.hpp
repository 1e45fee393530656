// The engine's tolerances, and the rates that follow from a step's length.
#pragma once

#include <carom/math.hpp>

namespace carom::detail {

// In the world's units.
struct Tolerances {
    float meter = 1;
    float slop = 0.005F * meter;                  // Shapes this close touch.
    float least_thickness = 0.1F * slop;          // A thinner part, such as a segment, counts as having this.
    float speculative = 6 * slop;                 // Shapes this close get contact points.
    float reuse_distance = 6 * slop;              // Contact points are kept until the bodies drift this far.
    float lip = 2 * slop;                         // Loose bodies are level if they differ by no more than this.
    float sunken_lip = 0.15F * meter;             // How far a body may lie below that level, and still pass a corner,
    float running_speed = 0.5F * meter;           // if it comes at least this fast.
    float passed_gap = meter;                     // A contact with such a corner gets at least this, and never pushes.
    float max_padding = 0.05F * meter;            // Around a part's box, so that small moves need no pair search.
    float max_push_speed = 3 * meter;             // Overlap is pushed out no faster than this.
    float max_warm_speed = 3 * meter;             // Old forces that would add more in a substep are out of date.
    float least_impact = meter;                   // An impulse that stops less speed than this is never shed.
    float deep_overlap = 12 * slop;               // A deeper point is pushed out quickly, and sheds nothing.
    float negligible_deflection = 0.25F * slop;   // With the world's own substeps. Less is left out of the sag.
    float sleep_speed = 0.05F * meter;            // Slower bodies count as resting.
    float balanced_acceleration = 0.01F * meter;  // A body whose speed changes more slowly is in balance.
};

inline constexpr float time_to_sleep = 0.5F;

// Contact points are found again once either body has turned by this share of the angle of friction, within these
// limits. So what is slick or round starts down a board as soon as it tilts.
inline constexpr float reuse_share_of_friction = 0.1F;
inline constexpr float least_reuse_angle = 0.002F;
inline constexpr float reuse_angle = 0.05F;

// Two bodies turn as one if they slip, and turn on each other, by under this share of what they do together.
inline constexpr float shared_turn_tolerance = 0.25F;
// In rad/s. Below it the normal stays as it was found, which keeps a tall stack from leaning further.
inline constexpr float least_shared_spin = 0.05F;

// In radians a step. A contact that turns faster is led only this far.
inline constexpr float greatest_led_turn = 1;

// In slops. A shorter lever may be only rounding.
inline constexpr float negligible_lever = 0.02F;

// For a small part, `reuse_distance` is no more than this share of its size. Nor is `speculative`, if it bounces.
inline constexpr float margin_share = 0.25F;

// A small part gets less padding: this share of its size.
inline constexpr float padding_share = 0.125F;

// A constraint as a damped spring, after Erin Catto, "Solver2D" (2024) and "Soft Constraints" (GDC 2011).
struct Softness {
    float bias_rate = 0;
    float mass_scale = 1;  // The share of a rigid constraint's impulse that it gives. The rest leaks away.
    float compliance = 0;  // How far it gives for each unit of speed that its impulse takes out in a substep.
};

template <class T>
struct SpringResponse {
    T bias_per_substep;
    T mass_scale;
};

// `phase` is the spring's angular frequency times the substep, and must be positive.
template <class T>
static inline SpringResponse<T> spring_response(T phase, T damping_ratio) {
    const T lag = 2.0F * damping_ratio + phase;
    return {phase / lag, phase * lag / (1.0F + phase * lag)};
}

// Frequencies are in cycles per substep, so more substeps make everything stiffer.
// Above 0.22 a contact feeds the swaying of a heavy load, and does not damp it: see docs/architecture.md.
inline constexpr float contact_frequency = 0.16F;
inline constexpr float grounded_frequency = 0.26F;  // Against a body that cannot be pushed.
// In a net each joint also answers its neighbours' changes, which raises that ceiling to 0.32.
inline constexpr float joint_frequency = 0.28F;
inline constexpr float shortest_stiffening_step = 1.0F / 240;
inline constexpr float usual_substep = 1.0F / 240;
inline constexpr float contact_damping_ratio = 10;
// Between two dynamic bodies. The push-out speeds of a stack add up, and would throw its top into the air.
inline constexpr float stacked_damping_ratio = 25;
inline constexpr float joint_damping_ratio = 10;

// A contact's sustained force follows its present one at this rate, per second. What it holds above that, with this
// margin, is left from an impact.
inline constexpr float sustained_force_rate = 2;
inline constexpr float sustained_force_margin = 1.2F;
// A point sheds up to this share of that in a substep, and up to this many times the amount by which it is unloading.
inline constexpr float shed_share = 0.7F;
inline constexpr float shed_gain = 6;

// Without restitution, two bodies meet in an impact only if one is this many times as heavy. The ground always is.
inline constexpr float landing_mass_ratio = 8;
// What backs a body is left out of an impact with one that is this many times lighter.
inline constexpr float unfelt_mass_ratio = 100;

// In one step. A ball that is pinched between a paddle and a wall would bounce for ever, and gain speed each time.
inline constexpr float most_impacts_on_a_contact = 8;

// Each round drops the stale forces on one more layer of bodies.
inline constexpr int release_rounds = 2;

// In slops, of an island's centre of mass and of any one contact. It keeps a column of 50 boxes from buckling.
inline constexpr float allowed_sag = 2;

// Without gravity an island still weighs this much for each unit of its mass, in m/s^2.
inline constexpr float least_weighing_acceleration = 2;

// Everything about one step that is the same for a group of islands, and how far that group has come.
struct StepRates {
    Tolerances tolerances{};
    Vec2 gravity{};
    float dt = 0;
    int substeps = 0;
    float h = 0;  // The length of a substep.
    float inverse_h = 0;
    float force_time = 0;  // The mean time into the step at which the substeps' forces act.
    // The share of the last step's forces to start from. A much shorter step may have ended in the middle of an impact.
    float warm_share = 1;
    // Over which a joint's impulse counts against its breaking limits. Velocities are those of the middle of a substep,
    // so after a longer step a swinging joint has more than `dt` to make up.
    float breaking_time = 0;
    Softness contact{};
    Softness deep_contact{};
    Softness grounded{};
    Softness joint{};
    float max_speed = 0;
    float max_angular_speed = 0;
    float restitution_threshold = 0;
    float sweep_distance = 0;
    bool feels_backing = true;
    float deep_overlap = 0;
    float least_deflection = 0;  // A contact that gives less adds nothing to the sag.

    int substep = 0;        // The one under way, from 1. Impacts come before the first.
    float lead = 0;         // From `force_time` to the time of the velocities, which is the middle of their substep.
    float summed_lead = 0;  // Its integral over the substeps so far.
};

}  // namespace carom::detail
