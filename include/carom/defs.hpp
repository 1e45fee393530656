/// @file
/// Descriptions of worlds, bodies and shapes. Fill them with designated initializers.
#pragma once

#include <carom/filter.hpp>
#include <carom/ids.hpp>
#include <carom/math.hpp>

#include <optional>
#include <string>
#include <vector>

namespace carom {

class JobSystem;

/// How the values of two shapes combine into that of their contact.
enum class Mix { geometric, multiply, min, max, average };

/// The instruction set of the inner loops. All give the same bits.
enum class Simd { automatic, scalar, sse2, neon, simd128, avx2 };

/// Lengths are in the world's own units, and times in seconds.
struct WorldDef {
    Vec2 gravity{0, -10};
    /// Scales the engine's tolerances, so that a world in pixels behaves like the same one in metres.
    /// From 1e-3 to 1e6. It cannot change while the world has shapes or joints.
    float units_per_meter = 1;
    int substeps = 4;   ///< From 1 to 1000.
    bool sleep = true;  ///< Resting islands sleep.
    Mix friction_mix = Mix::geometric;
    Mix restitution_mix = Mix::max;
    std::optional<float> restitution_threshold{};  ///< Slower impacts do not bounce. Default: 1 m/s.
    std::optional<float> max_speed{};              ///< Default: 10,000 m/s.
    float max_angular_speed = 10000;               ///< In rad/s.
    ReportWhen report_when = ReportWhen::either;

    // The rest says how the work is done. It never changes a result, and snapshots leave it alone.
    int threads = 1;                  ///< From 1 to 64, counting the caller.
    JobSystem* job_system = nullptr;  ///< Replaces the built-in thread pool. Must outlive the world.
    bool adaptive_threads = true;     ///< Keeps to one thread for as long as timing shows that to be quicker.
    Simd simd = Simd::automatic;

    /// World::restore also rolls the listeners back, to just those that the snapshot's world had. Turn it on if the
    /// frames that you replay add or destroy listeners. Snapshots leave this setting alone too.
    bool restore_listeners = false;

    /// Islands that sag under their loads get more than `substeps`, for as long as the sum of bodies times substeps
    /// over those islands is within this. 0 gives every island just `substeps`. It changes results, and snapshots keep
    /// it.
    int substep_budget = 14000;

    /// A body that moves farther than this in a step is swept against static and kinematic shapes, however thick it is.
    /// So no landing sinks in deeper, and more bodies pay for a sweep. Snapshots keep it.
    float sweep_distance = unlimited;

    friend bool operator==(const WorldDef&, const WorldDef&) = default;
};

enum class BodyType {
    fixed,      ///< Static: never moves by itself. (`static` is a keyword.)
    kinematic,  ///< Moves at the velocity it is given, and nothing pushes it.
    dynamic,    ///< Moved by forces, contacts and joints.
};

struct BodyDef {
    std::string name{};
    BodyType type = BodyType::dynamic;
    Vec2 position{};  ///< Of the body's origin.
    float angle = 0;  ///< Counts whole turns.
    Vec2 velocity{};  ///< Of the centre of mass.
    float angular_velocity = 0;
    float linear_damping = 0;   ///< Rate of decay, in 1/s.
    float angular_damping = 0;  ///< Rate of decay, in 1/s.
    float gravity_scale = 1;
    bool fixed_rotation = false;
    bool bullet = false;  ///< No body tunnels through static shapes. A bullet does not through moving ones either.
    bool awake = true;
    bool enabled = true;                   ///< A disabled body keeps its state and takes no part.
    std::optional<float> mass{};           ///< Default: from the shapes, or 1 if they give none.
    std::optional<float> inertia{};        ///< About the centre of mass. Default: from the shapes, scaled to `mass`.
    std::optional<Vec2> center_of_mass{};  ///< In the body's frame. Default: from the shapes.
    Tag tag = 0;
    UserData user_data = 0;
    bool lock_x = false;                 ///< Its centre of mass does not move along the world's x axis.
    bool lock_y = false;                 ///< The same for y.
    bool can_sleep = true;               ///< False also keeps awake all that it is joined to or rests against.
    std::optional<float> sleep_speed{};  ///< It counts as resting while it is slower than this. Default: 0.05 m/s.

    friend bool operator==(const BodyDef&, const BodyDef&) = default;
};

/// Water, wind, a room with its own gravity or a planet. It acts on the dynamic bodies that pass its shape's filter.
struct Field {
    std::optional<Vec2> gravity{};  ///< Replaces the world's, for a body whose centre of mass is inside.
    float attraction = 0;  ///< Such a body accelerates towards the shape's origin by this over the distance squared.
    float density = 0;     ///< Buoyancy: this times the area inside times the world's gravity, upwards.
    float drag = 0;        ///< Each bit of area inside feels this times its area times (`flow` - its velocity).
    Vec2 flow{};           ///< In the world.

    friend bool operator==(const Field&, const Field&) = default;
};

/// The surface of one segment of a chain. The fields mean what ShapeDef's do.
struct SegmentMaterial {
    float friction = 0.6F;
    float restitution = 0;
    float rolling_resistance = 0;
    float surface_speed = 0;

    friend bool operator==(const SegmentMaterial&, const SegmentMaterial&) = default;
};

struct ShapeDef {
    std::string name{};
    Vec2 offset{};    ///< Moves the geometry within the body's frame.
    float angle = 0;  ///< Turns the geometry about its own origin, before `offset`.
    float density = 1;
    float friction = 0.6F;
    float restitution = 0;
    Filter filter{};
    bool sensor = false;            ///< Reports overlap, never pushes, and adds no mass.
    std::optional<Vec2> one_way{};  ///< In the body's frame: solid only to what comes from this side.
    Vec2 surface_velocity{};        ///< In the body's frame: friction drags what touches the shape towards it.
    std::optional<Tag> tag{};       ///< Default: the body's.
    UserData user_data = 0;
    /// Rolling is resisted by a torque of this times the normal force times the round shape's radius.
    /// A pair takes the larger.
    float rolling_resistance = 0;
    float surface_speed = 0;       ///< The surface runs round the outline like a belt, clockwise with y up.
    std::optional<Field> field{};  ///< Makes the shape a sensor too. Not for a segment or a chain.
    /// For a chain's segments, in order. Those past the end of the list have the shape's own material.
    std::vector<SegmentMaterial> materials{};

    friend bool operator==(const ShapeDef&, const ShapeDef&) = default;
};

/// A blast. It pushes dynamic shapes away, and static ones shield what is behind them.
struct Explosion {
    Vec2 position{};
    float radius = 0;
    /// For each unit of the width that a shape shows to the blast. It falls linearly to 0 at `radius`.
    /// A negative one pulls.
    float impulse = 0;
    Categories mask = all_categories;     ///< The shapes that it pushes.
    Categories shields = all_categories;  ///< The static shapes that stop it.
};

/// Which way World::drive_to turns a body.
enum class Turning {
    exact,     ///< To that very angle, which counts whole turns.
    shortest,  ///< To the same heading, by half a turn at most.
};

/// What a body's shapes and overrides add up to.
struct MassProperties {
    float mass = 0;     ///< 0 unless the body is dynamic.
    float inertia = 0;  ///< About the centre of mass. 0 if the body cannot be turned.
    Vec2 center{};      ///< In the body's frame.
};

}  // namespace carom
