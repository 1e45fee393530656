// What a session keeps beside the engine's world. All of it is plain numbers, and goes into snapshots as it is.
// Unlike the rows, it is in pixels and seconds.
#pragma once

#include "boundary.hpp"
#include "table.hpp"

#include <carom/carom.hpp>

#include <cstdint>

namespace carom::js {

// Matter's velocities are per frame of 1/60 s, and its forces per ms^2.
inline constexpr float frames_per_second = 60;
inline constexpr float force_scale = 1e6F;

// Matter's default `slop`, which is how deep its bodies rest.
inline constexpr float resting_depth = 0.05F;

// In px/s. Friction leaves a slower slip alone, so that it keeps nothing awake.
inline constexpr float slowest_slip = 0.5F;

// A shorter rod, in pixels, is a pin: programs write 0.01 or so to mean 0.
inline constexpr double shortest_rod = 0.5;

// Matter's `Sleeping._motionSleepThreshold`, which is the square of a speed.
inline constexpr float sleeping_motion = 0.08F * frames_per_second * frames_per_second;

// Matter's default `sleepThreshold`, in microseconds.
inline constexpr int time_before_sleep = 1'000'000;

// A velocity, an acceleration or a displacement, with its angular part.
struct Twist {
    Vec2 linear{};
    float angular = 0;

    friend bool operator==(const Twist&, const Twist&) = default;
    friend Twist operator+(const Twist& a, const Twist& b) { return {a.linear + b.linear, a.angular + b.angular}; }
    friend Twist operator-(const Twist& a, const Twist& b) { return {a.linear - b.linear, a.angular - b.angular}; }
    friend Twist operator*(float scale, const Twist& a) { return {scale * a.linear, scale * a.angular}; }

    [[nodiscard]] Vec2 at(Vec2 arm) const { return linear + angular * perpendicular(arm); }
};

// How the engine's substeps are made to fly as Matter's one step does. See flight.cpp.
struct Flight {
    float loss = 0;     // The share of its speed that the air takes from the body in a frame.
    float damping = 0;  // The engine's, in 1/s.
    float speed = 1;    // The engine's velocity is `speed` * Matter's + `lead` * a step's acceleration.
    float lead = 0;
    float force = 1;  // The engine's acceleration is this times Matter's,
    float gain = 1;   // and this times Matter's is left of it at the end of a step.
};

struct Body {
    // What each of its contacts reads comes first.
    Vec2 position{};  // These three are as the engine has them.
    float angle = 0;
    Twist velocity{};
    Twist acceleration{};  // By Matter's reckoning, in the present or the last step.
    float inverse_mass = 0;
    float inverse_inertia = 0;
    float friction = 0;
    float friction_static = 0;
    bool shoved = false;  // In the last step.
    // These hold for one step.
    bool launched = false;  // The program set its velocity.
    bool pushed = false;    // That, or a force or another body is driving it along.
    bool jointed = false;
    bool rubbed = false;  // A law has changed `velocity`, and the engine has yet to hear of it.

    bool rotation_locked = false;
    bool placed = false;   // It has not come to where this step finds it by moving.
    bool pinched = false;  // For one step: it is a ball that a driven body presses on.
    BodyId id{};
    BodyType type = BodyType::fixed;
    Flight flight{};
    Twist lead{};  // The part of `velocity` that Matter would not count.
    Twist pull{};  // What soft constraints last did to it, as a displacement,
    Vec2 brake{};  // and what their damping takes from its next move.

    // For a static body that the program moves.
    Vec2 surface{};
    int stillness = 0;  // Steps, down from its last move. A free body counts microseconds below 0 while it is slow.
    bool coasting = false;

    bool urged = false;  // For one step: it was launched, and not merely slowed.
};

struct Shape {
    ShapeId id{};
    std::uint8_t circle_sides = 0;  // Of Matter's polygon, if it is a circle. An older snapshot has 1 for any number.
};

// The engine's joint for a row of constraints or of joints.
struct Hold {
    JointId id{};
    BodyId a{};
    BodyId b{};
    int kind = 0;
    float slack = 0;       // How much longer a new rod still is than it should be.
    bool refused = false;  // It is not tried again until its row changes.
};

struct Touch {
    ShapeId a{};
    ShapeId b{};
    int body_a = 0;
    int body_b = 0;
    int next = 0;   // In its chain, for one step.
    Vec2 normal{};  // None while it is not solid.
    Vec2 arm_a{};   // From each body to the middle of the contact.
    Vec2 arm_b{};
    Vec2 half_span{};  // From there to one of two points.
    float surface_speed = 0;
    float closing = 0;  // In pixels, over the step.
    float grip = 0;     // The impulse of Matter's friction in the last update, in a slow slide.
    bool round_a = false;
    bool round_b = false;
    bool near = false;     // Between the engine's begin and its separate.
    bool owed = false;     // It has touched, and waits for its collisionStart.
    bool lasting = false;  // It touched in the last update too.
};

struct State {
    SettingsRow applied{};
    Table<BodyRow, Body> bodies;
    Table<ShapeRow, Shape> shapes;
    Table<ConstraintRow, Hold> constraints;
    Table<JointRow, Hold> joints;
    Table<TouchRow, Touch> touches;
    std::vector<int> body_rows;  // By the index of the engine's id.
    // What is left of each body's push out of an overlap, or nothing if all are over. An older snapshot has none.
    std::vector<Vec2> overshoots;
};

}  // namespace carom::js
