// One world as JavaScript sees it, and the parts of its update.
#pragma once

#include "state.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

namespace carom::js {

// A velocity that a body is given for one step.
struct Loan {
    int body = 0;
    Vec2 velocity{};
    float against = 0;      // Its dot product with a velocity that is the body's own, and is not given back.
    bool undamped = false;  // The body's drag was taken before the step, and its velocity is Matter's own.
};

// The velocity with which a body met something late in a step, and which it is to have again afterwards.
struct LateHit {
    int body = 0;
    Twist velocity{};
};

// What Matter's rebound of two circles has over the engine's, in B's velocity and speed relative to A, and in spin.
struct Glance {
    int touch = 0;
    Vec2 swerve{};
    float speed = 0;
    float spin_a = 0;
    float spin_b = 0;
};

// The speed at which a touch is to part once the step is over.
struct SendOff {
    int touch = 0;
    float speed = 0;
};

// A touch with a restitution of 1 or more.
struct Rebound {
    int touch = 0;
    Vec2 normal{};
    float restitution = 0;
    float held = 0;  // The impulse that a later iteration may take back.
};

// A touch that Matter's friction rubs once the step is over.
struct Slide {
    int touch = 0;
    float load = 0;      // Its normal impulse, by the last step's.
    float points = 1;    // Of contact, as Matter would find them.
    float presence = 1;  // The share of Matter's updates in which the two would touch.
};

// A ball that bears on a flat side.
struct Roll {
    Body* ball = nullptr;
    const Body* ground = nullptr;
    float resistance = 0;  // An angular impulse, or 0 if its spin is locked.
};

// Between the shapes of a touch that pushes. It is negative where they overlap.
struct Gap {
    int touch = 0;
    float width = 0;
    bool intruded = false;  // The overlap is to be undone when the step ends.
};

// A static body that has been moved, or was not long ago.
struct Stirring {
    int body = 0;
    bool changed = false;  // In its pose or its velocity, since the last step.
};

struct Session : State {
    World world;
    SettingsRow settings{};

    // For one step.
    float dt = 0;
    bool announced = false;
    std::vector<int> moved;
    std::vector<int> touch_chains;  // These are touches.
    int late = no_row;
    int unforeseen = no_row;
    std::vector<int> waiting;
    std::vector<int> sensed;
    std::vector<int> overdue;  // They met in the last step, too late to start in it.
    std::vector<Slide> slides;
    std::vector<LateHit> late_hits;
    std::vector<Loan> loans;
    std::vector<Glance> glances;
    std::vector<SendOff> send_offs;
    std::vector<Rebound> rebounds;
    std::vector<Roll> rolls;
    std::vector<Vec2> free_shifts;  // By which the program has moved bodies that are not static.
    std::vector<Stirring> stirrings;
    std::vector<int> movers;     // The static bodies that travel, but not at their `velocity`.
    std::vector<Vec2> carriage;  // What those lend each body. It is empty if there are none.
    std::vector<Gap> gaps;
    std::vector<int> struck;       // For each body, whether a blow lands on it or a rod tows it.
    std::vector<int> rivals;       // For each that the program has launched, how many others like it it leans on.
    std::vector<int> props;        // And how many that are not like it, such as the ground.
    std::vector<int> train;        // A body that shoves, and then those in front of it.
    std::vector<int> solid_pairs;  // How many each shape has. It is empty until that is asked.

    [[nodiscard]] bool physical() const { return settings.physical != 0; }
    [[nodiscard]] float frames() const { return dt * frames_per_second; }
    [[nodiscard]] float whole_frames() const { return std::max(std::rint(frames()), 1.0F); }
    [[nodiscard]] float kept_speed(const Body& body) const { return std::max(1 - body.flight.loss * frames(), 0.0F); }
    [[nodiscard]] float position_warming() const {
        return std::clamp(static_cast<float>(settings.position_warming), 0.0F, 1.0F);
    }
    [[nodiscard]] Vec2 gravity() const { return force_scale * vec(settings.gravity_x, settings.gravity_y); }

    static Vec2 vec(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }
};

// Shared by all sessions, and valid until the next call.
struct Exchange {
    std::vector<double> numbers;
    std::string bytes;
    std::string message;  // Why the last call was refused.
    TableId culprit_table = TableId::settings;
    int culprit = no_row;
};

Exchange& exchange();

// Passes on a call's result, and notes the row if it was refused.
bool blame(bool done, TableId table, int row);

inline void note_change(BodyRow& row, int change) { row.changes = static_cast<int>(row.changes) | change; }

// Gives a body an impulse once the step is over.
inline void rub(Body& body, Vec2 arm, Vec2 impulse) {
    body.velocity = body.velocity + Twist{body.inverse_mass * impulse, body.inverse_inertia * cross(arm, impulse)};
    body.rubbed = body.inverse_mass > 0;
}

// bodies.cpp
Vec2 size_of(const Session& session, const Body& body);
bool update_body(Session& session, int row);
bool define_body(Session& session, int row);
bool dress_shapes(Session& session, int row);
void remove_body(Session& session, int row);
void remove_shape(Session& session, int row);

// held.cpp: bodies that the program, rather than the engine, puts in place.
bool is_held(const Session& session, const BodyRow& row);
bool move_held_body(Session& session, int row, bool changed);

// carriage.cpp
// The step may drive what was lent a velocity into further bodies. Once it is over, those owe their gain too.
void lend_carriage(Session& session, bool is_over);
void limit_carried_speeds(Session& session);  // Once the loans are given back.
// How fast A's point of a touch moves past B's by turning, beyond what their `angularVelocity` says.
Vec2 unstated_turn(const Session& session, const Touch& touch);
// The speed at which a touch closes beyond what the bodies' `velocity` says.
float unstated_speed(const Session& session, const Touch& touch);

// flight.cpp
Flight flight_for(const Session& session, const BodyRow& row);
Twist full_lead(const Session& session, const Body& body, const Twist& acceleration);  // If nothing holds it back.
Twist acceleration_of(const Session& session, int row);
Twist stated_velocity(const BodyRow& row);
// What Matter's body would have after this step, if it touched nothing.
Twist unhindered_velocity(const Session& session, int row, const Twist& acceleration);
void fly_on(const Session& session, Body& body, Vec2 velocity);  // At Matter's velocity, once the step is over.
bool set_velocity(Session& session, Body& body, const Twist& velocity);
bool launch(Session& session, int row, const Twist& pull);
void relaunch(Session& session);
void land(Session& session);
MotionRow motion_of(const Session& session, int row);

// constraints.cpp
bool update_rods(Session& session);
void note_towed_bodies(Session& session);  // Once they are launched.
// The acceleration that soft constraints give each body, or nothing if there are none.
std::span<const Twist> pull_soft_constraints(Session& session);
// The share of a move that is left once the soft constraints which tie a body to fixed places have pulled.
float freedom_along(const Session& session, int body, Vec2 direction);

// swinging.cpp: once the step is over.
void slow_swings(Session& session);

// joints.cpp
bool hold(Session& session, Hold& held, int body_a, int body_b, const Joint& joint, const JointDef& def);
void let_go(Session& session, Hold& held);
bool keep_holding(Session& session, const Hold& held, int body_a, int body_b);
bool update_joints(Session& session);
void report_joints(Session& session);

// touches.cpp
// Whether a pair is a sensor is settled when it starts, or by the program. So a sensor with a solid pair is solid in
// the engine, and its other pairs pass.
bool has_solid_pair(Session& session, int shape);  // While a step is prepared.
void listen_for_touches(Session& session);
void begin_touches(Session& session);
void finish_touches(Session& session);

// contact_laws.cpp
float holding_friction(const Session& session, float friction);
void note_blow(Session& session, const Touch& touch);  // For a touch that starts.
// `depth` is what Matter would find, in a touch that has just started too.
void apply_contact_laws(Session& session, int touch, Contact& contact, float depth, bool is_solved);
void finish_contact_laws(Session& session);

// shoves.cpp
void shove(Session& session, int touch, const Contact& contact);
void repay_loans(Session& session);  // Once the step is over.

// glancing.cpp
// For circles that bounce. It gives the rebound Matter's normal, and the restitution that their corners leave.
void glance(Session& session, Rebound& rebound, const Contact& contact, float first_depth);
void finish_glances(Session& session);

// rebounds.cpp: it finishes the glances too.
void finish_rebounds(Session& session);

// rolling.cpp: for a circle that presses on another shape. If the ball is slow enough to stand on a facet, its spin is
// locked for the step, and this returns the friction that the facet gives. Otherwise it returns 0. It also says
// how the facets change the slide.
float bear_on_facets(Session& session, Slide& slide, const Contact& contact, float slip);
// A ball lands on both corners of a side. These lead to them from the point of the touch.
std::array<Vec2, 2> landing_corners(const Session& session, int touch);
void finish_rolls(Session& session);

// toppling.cpp
// Of the level side at the top of a polygon, or 0 if a corner is at its top.
float side_length(const Session& session, ShapeId shape, const Body& body, Vec2 down);
// For a touch that has just started.
void topple(Session& session, const Touch& touch, const Contact& contact, float glanced);

// overshoots.cpp
void note_overshoots(Session& session);  // After the handlers, and before their velocities are sent.
void lend_overshoots(Session& session);

// overlaps.cpp
bool rides_over(Session& session, int touch, float depth);  // That Matter's move would reach.
// Returns whether the engine is to solve the contact as well.
bool note_gap(Session& session, int touch, const Contact& contact);
void push_out_intruders(Session& session);

}  // namespace carom::js
