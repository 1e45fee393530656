/// @file
/// The engine in C99, for C and for every language that can call it. docs/c.md is the guide. Names, units and
/// defaults are those of the C++ headers, which say more about each call.
///
/// - **Errors.** A call returns CAROM_OK or an error, and carom_error_message says why. A call that fails changes
///   nothing, unless it says otherwise. A pointer may be null only where that is said.
/// - **Structs that grow.** One that you pass in starts with its `size`, which its `_init` call sets along with the
///   defaults. Whenever carom fills one in, you pass its `sizeof`. It never touches a byte beyond either.
/// - **Lists** go into your array of `capacity` items, and `*count` is how many there are. If they do not all fit, the
///   array gets the first of them and the call returns CAROM_ERROR_SHORT_BUFFER. A null array of capacity 0 just
///   counts.
/// - **Text** is UTF-8, and comes out as a list does. It always ends in a zero, which `*length` does not count.
/// - **Optional values** count only if their `has_` flag is set.
/// - **Memory.** carom keeps no pointer of yours but a callback and its context.
/// - **Callbacks** must return: no longjmp. What they are shown is valid until they do. Those of a call that takes a
///   `const carom_world*` cannot change that world.
/// - **Threads.** Between steps, any number may at once make the calls that take a `const carom_world*`.
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include <carom/api.hpp>

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// @name Errors
/// @{

/// A later release may add errors, as it may add values to any list of constants.
typedef int32_t carom_status;
enum {
    CAROM_OK = 0,
    CAROM_ERROR_STALE_ID = 1,          ///< The id is null, or its object is gone.
    CAROM_ERROR_INVALID_ARGUMENT = 2,  ///< A null pointer, a wrong size, a NaN, a degenerate shape, and the like.
    CAROM_ERROR_LIMIT_REACHED = 3,     ///< No category, group or room is left.
    CAROM_ERROR_INSIDE_STEP = 4,       ///< The call is not allowed from this callback.
    CAROM_ERROR_NON_FINITE = 5,        ///< The step was taken, but a body's motion overflowed and it was disabled.
    CAROM_ERROR_BAD_FILE = 6,          ///< A file is damaged, mistaken or from a newer carom.
    CAROM_ERROR_IO = 7,                ///< A file could not be read or written.
    CAROM_ERROR_SHORT_BUFFER = 8,      ///< The array holds only the start of the answer.
    CAROM_ERROR_OUT_OF_MEMORY = 9,     ///< A world that the call was changing must now be restored or destroyed.
    CAROM_ERROR_EXCEPTION = 10         ///< A callback threw a C++ exception. A step still finishes.
};

/// Names the call and the cause of this thread's last failure, until its next. Never null.
CAROM_API const char* carom_error_message(void);

/// @}
/// @name Values
/// These structs never grow.
/// @{

/// "No limit", for forces, torques, lengths and angles.
#define CAROM_UNLIMITED INFINITY
#define CAROM_ALL_CATEGORIES UINT64_MAX

/// An id is safe to keep: once its object is gone, any use of it is an error. A `value` of 0 is the null id.
typedef struct carom_body_id {
    uint64_t value;
} carom_body_id;

typedef struct carom_shape_id {
    uint64_t value;
} carom_shape_id;

typedef struct carom_joint_id {
    uint64_t value;
} carom_joint_id;

typedef struct carom_listener_id {
    uint64_t value;
} carom_listener_id;

typedef struct carom_vec2 {
    float x;
    float y;
} carom_vec2;

typedef struct carom_rotation {
    float cos;
    float sin;
} carom_rotation;

typedef struct carom_transform {
    carom_vec2 position;
    carom_rotation rotation;
} carom_transform;

typedef struct carom_bounds {
    carom_vec2 min;
    carom_vec2 max;
} carom_bounds;

/// These give the same bits on every platform, which cosf, sinf and atan2f do not.
CAROM_API carom_status carom_rotation_from_angle(float angle, carom_rotation* rotation);
CAROM_API carom_status carom_rotation_get_angle(carom_rotation rotation, float* angle);
/// A pose between two others, turning the short way round.
CAROM_API carom_status carom_transform_lerp(carom_transform from, carom_transform to, float fraction,
                                            carom_transform* between);

/// @}
/// @name The library
/// @{

/// The instruction set of the inner loops. All give the same bits.
typedef int32_t carom_simd;
enum {
    CAROM_SIMD_AUTOMATIC = 0,
    CAROM_SIMD_SCALAR = 1,
    CAROM_SIMD_SSE2 = 2,
    CAROM_SIMD_NEON = 3,
    CAROM_SIMD_SIMD128 = 4,
    CAROM_SIMD_AVX2 = 5
};

/// As "major.minor.patch".
CAROM_API const char* carom_version(void);
/// What this build can run on this processor. The last is what CAROM_SIMD_AUTOMATIC picks.
CAROM_API carom_status carom_get_supported_simd(carom_simd* sets, size_t capacity, size_t* count);
CAROM_API carom_status carom_simd_get_name(carom_simd simd, char* text, size_t capacity, size_t* length);
/// Plays a small built-in scene, and says whether this build gives the reference bits. It takes a few milliseconds.
CAROM_API carom_status carom_self_test(bool* passed);

/// `alignment` is a power of two, at most 64. Returns null if there is no memory.
typedef void* (*carom_allocate_callback)(void* context, size_t bytes, size_t alignment);
/// Is given the size and alignment that the block was asked for with.
typedef void (*carom_release_callback)(void* context, void* block, size_t bytes, size_t alignment);

/// Sets where all worlds, snapshots and prepared geometries get their memory, on any thread. Two nulls bring back the
/// default. It fails while any of them exists, and no other thread may be using carom meanwhile.
CAROM_API carom_status carom_set_allocator(carom_allocate_callback allocate, carom_release_callback release,
                                           void* context);

/// @}
/// @name Worlds
/// @{

typedef struct carom_world carom_world;

/// How the values of two shapes combine into that of their contact.
typedef int32_t carom_mix;
enum { CAROM_MIX_GEOMETRIC = 0, CAROM_MIX_MULTIPLY = 1, CAROM_MIX_MIN = 2, CAROM_MIX_MAX = 3, CAROM_MIX_AVERAGE = 4 };

/// Which pairs of shapes give contact events.
typedef int32_t carom_report_when;
enum {
    CAROM_REPORT_WHEN_EITHER = 0,    ///< One category meets the other's contact_test, or a listener names the pair.
    CAROM_REPORT_WHEN_BOTH = 1,      ///< Each category meets the other's contact_test, as in Cocos2d-x.
    CAROM_REPORT_WHEN_COLLIDING = 2  ///< The pair passes the groups and masks, as in Matter.js.
};

typedef void (*carom_job)(void* data, int32_t index);
/// Calls `job(data, i)` once for each i in [0, count), on any threads and in any order. It returns when all those
/// calls have, on the thread that called it.
typedef void (*carom_job_system)(void* context, int32_t count, carom_job job, void* data);

typedef struct carom_world_def {
    size_t size;
    carom_vec2 gravity;
    float units_per_meter;  ///< Scales the engine's tolerances. It cannot change while there are shapes or joints.
    int32_t substeps;
    int32_t substep_budget;  ///< Bodies times substeps, for islands that sag under their loads.
    carom_mix friction_mix;
    carom_mix restitution_mix;
    carom_report_when report_when;
    float restitution_threshold;  ///< Slower impacts do not bounce.
    float max_speed;
    float max_angular_speed;
    int32_t threads;  ///< Counting the caller.
    carom_simd simd;
    bool has_restitution_threshold;
    bool has_max_speed;
    bool sleep;
    bool adaptive_threads;   ///< Keeps to one thread for as long as timing shows that to be quicker.
    bool restore_listeners;  ///< carom_world_restore also rolls the listeners back.
    void* job_context;
    carom_job_system job_system;  ///< Unless it is null, it replaces the built-in thread pool.
    float sweep_distance;         ///< A body that moves farther in a step is swept, however thick it is.
} carom_world_def;

typedef struct carom_statistics {
    size_t bodies;
    size_t awake_bodies;
    size_t shapes;
    size_t joints;
    size_t pairs;     ///< Pairs of convex pieces that are near each other.
    size_t contacts;  ///< Those of them that the solver worked on in the last step.
    carom_simd simd;
    int32_t threads;
    int32_t substep_budget_spent;
    int32_t most_substeps;
} carom_statistics;

/// Wall time in one part of a step. It never grows.
typedef struct carom_phase_time {
    const char* name;  ///< For people. It lasts as long as the library.
    double milliseconds;
} carom_phase_time;

typedef void (*carom_error_handler)(void* context, carom_status status, const char* message);

CAROM_API carom_status carom_world_def_init(carom_world_def* def, size_t size);
/// A null `def` gives the defaults. After a failure `*world` is null.
CAROM_API carom_status carom_world_create(const carom_world_def* def, carom_world** world);
/// Null is harmless. Not from one of the world's callbacks.
CAROM_API carom_status carom_world_destroy(carom_world* world);
CAROM_API carom_status carom_world_get_def(const carom_world* world, carom_world_def* def, size_t size);
CAROM_API carom_status carom_world_set_def(carom_world* world, const carom_world_def* def);
CAROM_API carom_status carom_world_set_gravity(carom_world* world, carom_vec2 gravity);
/// The handler also hears of each failed call on this world, just before that returns. Null, the default, is silent.
CAROM_API carom_status carom_world_set_error_handler(carom_world* world, carom_error_handler handler, void* context);

/// Advances by `dt` seconds. Forces are cleared afterwards.
CAROM_API carom_status carom_world_step(carom_world* world, float dt);
CAROM_API carom_status carom_world_get_step_count(const carom_world* world, uint64_t* count);
CAROM_API carom_status carom_world_get_statistics(const carom_world* world, carom_statistics* statistics, size_t size);
CAROM_API carom_status carom_world_get_phase_times(const carom_world* world, carom_phase_time* times, size_t capacity,
                                                   size_t* count);

/// Turns any frame rate into the same fixed steps.
typedef struct carom_runner {
    size_t size;
    float dt;           ///< The length of every step.
    int32_t max_steps;  ///< In one frame. Further time is dropped.
    double backlog;     ///< Seconds that have passed but are too few for a step.
} carom_runner;

typedef void (*carom_step_callback)(void* context, carom_world* world, float dt);

CAROM_API carom_status carom_runner_init(carom_runner* runner, size_t size);
/// Takes the steps that are due after a frame of `seconds`. The callbacks and `steps` may be null. After a failure too,
/// the steps that were taken stand, and `*steps` counts them.
CAROM_API carom_status carom_runner_advance(carom_world* world, carom_runner* runner, double seconds,
                                            carom_step_callback before_step, carom_step_callback after_step,
                                            void* context, int32_t* steps);
/// From 0 to 1: draw things this far from their pose before the last step to their pose after it.
CAROM_API carom_status carom_runner_get_blend(const carom_runner* runner, float* blend);

/// @}
/// @name Bodies
/// @{

typedef int32_t carom_body_type;
enum {
    CAROM_BODY_FIXED = 0,      ///< Static: never moves by itself.
    CAROM_BODY_KINEMATIC = 1,  ///< Moves at the velocity it is given, and nothing pushes it.
    CAROM_BODY_DYNAMIC = 2     ///< Moved by forces, contacts and joints.
};

typedef struct carom_body_def {
    size_t size;
    const char* name;  ///< In any def, null leaves the name as it is. A def that you read back has null.
    int64_t tag;
    uint64_t user_data;
    carom_body_type type;
    carom_vec2 position;  ///< Of the body's origin.
    float angle;          ///< Counts whole turns.
    carom_vec2 velocity;  ///< Of the centre of mass.
    float angular_velocity;
    float linear_damping;
    float angular_damping;
    float gravity_scale;
    float mass;                 ///< Without it, from the shapes.
    float inertia;              ///< Without it, from the shapes.
    carom_vec2 center_of_mass;  ///< In the body's frame. Without it, from the shapes.
    bool has_mass;
    bool has_inertia;
    bool has_center_of_mass;
    bool fixed_rotation;
    bool bullet;  ///< No body tunnels through static shapes. A bullet does not through moving ones either.
    bool awake;
    bool enabled;
    float sleep_speed;  ///< It counts as resting while it is slower than this.
    bool lock_x;        ///< Its centre of mass does not move along the world's x axis.
    bool lock_y;
    bool can_sleep;
    bool has_sleep_speed;
} carom_body_def;

/// It never grows.
typedef struct carom_mass_properties {
    float mass;         ///< 0 unless the body is dynamic.
    float inertia;      ///< About the centre of mass. 0 if the body cannot be turned.
    carom_vec2 center;  ///< In the body's frame.
} carom_mass_properties;

/// Which way a driven body turns.
typedef int32_t carom_turning;
enum {
    CAROM_TURNING_EXACT = 0,    ///< To that very angle, which counts whole turns.
    CAROM_TURNING_SHORTEST = 1  ///< To the same heading, by half a turn at most.
};

/// A blast. It pushes dynamic shapes away, and static ones shield what is behind them.
typedef struct carom_explosion {
    size_t size;
    carom_vec2 position;
    float radius;
    float impulse;     ///< For each unit of the width that a shape shows. It falls linearly to 0 at `radius`.
    uint64_t mask;     ///< The shapes that it pushes.
    uint64_t shields;  ///< The static shapes that stop it.
} carom_explosion;

CAROM_API carom_status carom_body_def_init(carom_body_def* def, size_t size);
/// A null `def` gives the defaults. In every call that creates an id, the pointer for it may be null, and a failure
/// writes the null id.
CAROM_API carom_status carom_body_create(carom_world* world, const carom_body_def* def, carom_body_id* body);
/// Takes its shapes, joints and listeners with it. To destroy anything twice is harmless, and no error.
CAROM_API carom_status carom_body_destroy(carom_world* world, carom_body_id body);
/// Like each `_exists` call, it is false for a null world.
CAROM_API bool carom_body_exists(const carom_world* world, carom_body_id body);
/// In order of creation.
CAROM_API carom_status carom_world_get_bodies(const carom_world* world, carom_body_id* bodies, size_t capacity,
                                              size_t* count);
/// The bodies that were awake in the last step, and still existed at its end.
CAROM_API carom_status carom_world_get_moved_bodies(const carom_world* world, carom_body_id* bodies, size_t capacity,
                                                    size_t* count);

/// The body as it is now. Change any of it and pass it to carom_body_set_def.
CAROM_API carom_status carom_body_get_def(const carom_world* world, carom_body_id body, carom_body_def* def,
                                          size_t size);
CAROM_API carom_status carom_body_set_def(carom_world* world, carom_body_id body, const carom_body_def* def);

CAROM_API carom_status carom_body_get_name(const carom_world* world, carom_body_id body, char* text, size_t capacity,
                                           size_t* length);
CAROM_API carom_status carom_body_get_type(const carom_world* world, carom_body_id body, carom_body_type* type);
CAROM_API carom_status carom_body_get_position(const carom_world* world, carom_body_id body, carom_vec2* position);
CAROM_API carom_status carom_body_get_angle(const carom_world* world, carom_body_id body, float* angle);
CAROM_API carom_status carom_body_get_transform(const carom_world* world, carom_body_id body,
                                                carom_transform* transform);
CAROM_API carom_status carom_body_get_velocity(const carom_world* world, carom_body_id body, carom_vec2* velocity);
CAROM_API carom_status carom_body_get_angular_velocity(const carom_world* world, carom_body_id body, float* velocity);
/// Of the body's material at a world point.
CAROM_API carom_status carom_body_get_velocity_at(const carom_world* world, carom_body_id body, carom_vec2 point,
                                                  carom_vec2* velocity);
CAROM_API carom_status carom_body_get_mass_properties(const carom_world* world, carom_body_id body,
                                                      carom_mass_properties* properties);
CAROM_API carom_status carom_body_is_awake(const carom_world* world, carom_body_id body, bool* awake);
CAROM_API carom_status carom_body_is_enabled(const carom_world* world, carom_body_id body, bool* enabled);
/// These two can also be read for a removed body, from its separate callbacks.
CAROM_API carom_status carom_body_get_tag(const carom_world* world, carom_body_id body, int64_t* tag);
CAROM_API carom_status carom_body_get_user_data(const carom_world* world, carom_body_id body, uint64_t* user_data);

CAROM_API carom_status carom_body_set_type(carom_world* world, carom_body_id body, carom_body_type type);
CAROM_API carom_status carom_body_set_enabled(carom_world* world, carom_body_id body, bool enabled);
CAROM_API carom_status carom_body_set_awake(carom_world* world, carom_body_id body, bool awake);
CAROM_API carom_status carom_body_set_velocity(carom_world* world, carom_body_id body, carom_vec2 velocity);
CAROM_API carom_status carom_body_set_angular_velocity(carom_world* world, carom_body_id body, float velocity);
CAROM_API carom_status carom_body_set_damping(carom_world* world, carom_body_id body, float linear, float angular);
CAROM_API carom_status carom_body_set_gravity_scale(carom_world* world, carom_body_id body, float scale);
/// Moves the body without passing through what lies between.
CAROM_API carom_status carom_body_teleport(carom_world* world, carom_body_id body, carom_vec2 position, float angle);
/// Moves a kinematic body to a pose in `seconds` (0: in the next step), carrying its riders, and stops it there.
CAROM_API carom_status carom_body_drive_to(carom_world* world, carom_body_id body, carom_vec2 position, float angle,
                                           float seconds);
CAROM_API carom_status carom_body_drive_to_turning(carom_world* world, carom_body_id body, carom_vec2 position,
                                                   float angle, float seconds, carom_turning turning);

/// Forces act through the next step and impulses at once, at the centre of mass or else at a world point.
CAROM_API carom_status carom_body_apply_force(carom_world* world, carom_body_id body, carom_vec2 force);
CAROM_API carom_status carom_body_apply_force_at(carom_world* world, carom_body_id body, carom_vec2 force,
                                                 carom_vec2 point);
CAROM_API carom_status carom_body_apply_torque(carom_world* world, carom_body_id body, float torque);
CAROM_API carom_status carom_body_apply_impulse(carom_world* world, carom_body_id body, carom_vec2 impulse);
CAROM_API carom_status carom_body_apply_impulse_at(carom_world* world, carom_body_id body, carom_vec2 impulse,
                                                   carom_vec2 point);
CAROM_API carom_status carom_body_apply_angular_impulse(carom_world* world, carom_body_id body, float impulse);
CAROM_API carom_status carom_explosion_init(carom_explosion* explosion, size_t size);
/// Acts at once.
CAROM_API carom_status carom_world_explode(carom_world* world, const carom_explosion* explosion);

/// @}
/// @name Many bodies in one call
/// Each array has `count` items. Where there are two arrays of values, a null one is left out. A call stops at the
/// first body that fails, and what it did before that stands. `done`, which may be null, gets how many it finished.
/// @{

CAROM_API carom_status carom_bodies_get_transforms(const carom_world* world, const carom_body_id* bodies, size_t count,
                                                   carom_transform* transforms, size_t* done);
CAROM_API carom_status carom_bodies_get_poses(const carom_world* world, const carom_body_id* bodies, size_t count,
                                              carom_vec2* positions, float* angles, size_t* done);
CAROM_API carom_status carom_bodies_get_velocities(const carom_world* world, const carom_body_id* bodies, size_t count,
                                                   carom_vec2* velocities, float* angular_velocities, size_t* done);
CAROM_API carom_status carom_bodies_get_user_data(const carom_world* world, const carom_body_id* bodies, size_t count,
                                                  uint64_t* user_data, size_t* done);
CAROM_API carom_status carom_bodies_teleport(carom_world* world, const carom_body_id* bodies, size_t count,
                                             const carom_vec2* positions, const float* angles, size_t* done);
CAROM_API carom_status carom_bodies_drive_to(carom_world* world, const carom_body_id* bodies, size_t count,
                                             const carom_vec2* positions, const float* angles, float seconds,
                                             size_t* done);
CAROM_API carom_status carom_bodies_set_velocities(carom_world* world, const carom_body_id* bodies, size_t count,
                                                   const carom_vec2* velocities, const float* angular_velocities,
                                                   size_t* done);
CAROM_API carom_status carom_bodies_apply_forces(carom_world* world, const carom_body_id* bodies, size_t count,
                                                 const carom_vec2* forces, const float* torques, size_t* done);
CAROM_API carom_status carom_bodies_apply_impulses(carom_world* world, const carom_body_id* bodies, size_t count,
                                                   const carom_vec2* impulses, const float* angular_impulses,
                                                   size_t* done);

/// @}
/// @name Shapes
/// @{

/// Each names the fields of carom_geometry that it uses.
typedef int32_t carom_geometry_type;
enum {
    CAROM_GEOMETRY_CIRCLE = 0,   ///< radius
    CAROM_GEOMETRY_BOX = 1,      ///< width and height, in full; radius rounds it outwards
    CAROM_GEOMETRY_POLYGON = 2,  ///< points, in either winding, convex or concave; radius rounds a convex one
    CAROM_GEOMETRY_CAPSULE = 3,  ///< a, b, radius
    CAROM_GEOMETRY_SEGMENT = 4,  ///< a, b
    CAROM_GEOMETRY_CHAIN = 5     ///< points, loop, solid_side
};

/// A side of a chain, as seen with y up when going along its points. An anticlockwise loop's outside is its right.
typedef int32_t carom_side;
enum { CAROM_SIDE_BOTH = 0, CAROM_SIDE_LEFT = 1, CAROM_SIDE_RIGHT = 2 };

/// A geometry that was checked and cut into convex pieces once, for many queries. Worlds and threads may share it.
typedef struct carom_prepared_geometry carom_prepared_geometry;

typedef struct carom_geometry {
    size_t size;
    carom_geometry_type type;
    float radius;
    float width;
    float height;
    carom_vec2 a;
    carom_vec2 b;
    const carom_vec2* points;
    size_t point_count;
    const carom_prepared_geometry* prepared;  ///< For queries only. Unless it is null, it stands for all the rest.
    bool loop;
    uint32_t reserved;      ///< Ignored.
    carom_side solid_side;  ///< What comes from the other side passes through.
} carom_geometry;

/// Two shapes with the same negative group ignore each other, and two with the same positive group collide.
/// Otherwise they collide if each one's category meets the other's mask. It never grows.
typedef struct carom_filter {
    uint64_t category;
    uint64_t mask;
    uint64_t contact_test;  ///< What it reports touching, whether or not they collide.
    int32_t group;
} carom_filter;

/// Water, wind, a room with its own gravity or a planet. It acts on the dynamic bodies that pass its shape's filter.
/// It never grows.
typedef struct carom_field {
    carom_vec2 gravity;  ///< Replaces the world's, for a body whose centre of mass is inside.
    float attraction;    ///< Such a body accelerates towards the shape's origin by this over the distance squared.
    float density;       ///< Buoyancy: this times the area inside times the world's gravity, upwards.
    float drag;          ///< Each bit of area inside feels this times its area times (`flow` - its velocity).
    carom_vec2 flow;
    bool has_gravity;
} carom_field;

/// The surface of one segment of a chain. It never grows.
typedef struct carom_segment_material {
    float friction;
    float restitution;
    float rolling_resistance;
    float surface_speed;
} carom_segment_material;

typedef struct carom_shape_def {
    size_t size;
    const char* name;
    int64_t tag;  ///< Without it, the body's.
    uint64_t user_data;
    carom_filter filter;
    carom_vec2 offset;  ///< Moves the geometry within the body's frame.
    float angle;        ///< Turns the geometry about its own origin, before `offset`.
    float density;
    float friction;
    float restitution;
    carom_vec2 one_way;           ///< In the body's frame: solid only to what comes from this side.
    carom_vec2 surface_velocity;  ///< In the body's frame: friction drags what touches the shape towards it.
    bool has_tag;
    bool has_one_way;
    bool sensor;
    /// For a chain's first segments. A def that you read back has null, which leaves them as they are.
    const carom_segment_material* materials;
    size_t material_count;
    carom_field field;  ///< Makes the shape a sensor too.
    float rolling_resistance;
    float surface_speed;  ///< The surface runs round the outline like a belt, clockwise with y up.
    bool has_field;
} carom_shape_def;

/// Sets `size` and `type`, and all else to zero.
CAROM_API carom_status carom_geometry_init(carom_geometry* geometry, size_t size, carom_geometry_type type);
CAROM_API carom_status carom_shape_def_init(carom_shape_def* def, size_t size);
/// A null `def` gives the defaults.
CAROM_API carom_status carom_shape_create(carom_world* world, carom_body_id body, const carom_geometry* geometry,
                                          const carom_shape_def* def, carom_shape_id* shape);
CAROM_API carom_status carom_shape_destroy(carom_world* world, carom_shape_id shape);
CAROM_API bool carom_shape_exists(const carom_world* world, carom_shape_id shape);
/// In order of creation.
CAROM_API carom_status carom_body_get_shapes(const carom_world* world, carom_body_id body, carom_shape_id* shapes,
                                             size_t capacity, size_t* count);
CAROM_API carom_status carom_shape_get_body(const carom_world* world, carom_shape_id shape, carom_body_id* body);

CAROM_API carom_status carom_shape_get_def(const carom_world* world, carom_shape_id shape, carom_shape_def* def,
                                           size_t size);
CAROM_API carom_status carom_shape_set_def(carom_world* world, carom_shape_id shape, const carom_shape_def* def);
CAROM_API carom_status carom_shape_get_name(const carom_world* world, carom_shape_id shape, char* text, size_t capacity,
                                            size_t* length);
CAROM_API carom_status carom_shape_get_materials(const carom_world* world, carom_shape_id shape,
                                                 carom_segment_material* materials, size_t capacity, size_t* count);
/// Its own, or else its body's.
CAROM_API carom_status carom_shape_get_tag(const carom_world* world, carom_shape_id shape, int64_t* tag);
CAROM_API carom_status carom_shape_get_user_data(const carom_world* world, carom_shape_id shape, uint64_t* user_data);
CAROM_API carom_status carom_shape_set_friction(carom_world* world, carom_shape_id shape, float friction);
/// As it was given, but `points` is null: carom_shape_get_points gives those.
CAROM_API carom_status carom_shape_get_geometry(const carom_world* world, carom_shape_id shape,
                                                carom_geometry* geometry, size_t size);
CAROM_API carom_status carom_shape_get_points(const carom_world* world, carom_shape_id shape, carom_vec2* points,
                                              size_t capacity, size_t* count);
/// The shape keeps its id, and its contacts go on if they still touch.
CAROM_API carom_status carom_shape_set_geometry(carom_world* world, carom_shape_id shape,
                                                const carom_geometry* geometry);
/// The tightest box around the shape, in the world.
CAROM_API carom_status carom_shape_get_bounds(const carom_world* world, carom_shape_id shape, carom_bounds* bounds);

/// @}
/// @name Filtering
/// @{

typedef int32_t carom_group_kind;
enum { CAROM_GROUP_COLLIDING = 0, CAROM_GROUP_NON_COLLIDING = 1 };

/// Why two things collide and report, or do not. The strings lie in the text buffer that you gave.
typedef struct carom_explanation {
    const char* reason;         ///< The rule that decided `collides`, in plain words.
    const char* change;         ///< The smallest change that would reverse `collides`.
    const char* events_reason;  ///< The rule that decided `events`.
    const char* events_change;  ///< The smallest change that would reverse `events`.
    bool collides;
    bool events;
} carom_explanation;

CAROM_API carom_status carom_shape_get_filter(const carom_world* world, carom_shape_id shape, carom_filter* filter);
CAROM_API carom_status carom_shape_set_filter(carom_world* world, carom_shape_id shape, const carom_filter* filter);
/// Sets the filter of every shape that the body has now.
CAROM_API carom_status carom_body_set_filter(carom_world* world, carom_body_id body, const carom_filter* filter);
/// Makes two bodies ignore each other, as a joint with `collide` off does, or ends that.
CAROM_API carom_status carom_body_set_ignored(carom_world* world, carom_body_id a, carom_body_id b, bool ignored);
/// Those that it was paired with, in order of id.
CAROM_API carom_status carom_body_get_ignored(const carom_world* world, carom_body_id body, carom_body_id* bodies,
                                              size_t capacity, size_t* count);

/// The category with this name. A new name takes the lowest free bit, so the first names the default category.
CAROM_API carom_status carom_world_layer(carom_world* world, const char* name, uint64_t* category);
/// Of the bit from 0 to 63. Empty if it has none.
CAROM_API carom_status carom_world_get_layer_name(const carom_world* world, int32_t bit, char* text, size_t capacity,
                                                  size_t* length);
/// A category that has not been given out, and never the default one.
CAROM_API carom_status carom_world_next_category(carom_world* world, uint64_t* category);
/// A group that no shape of this world has had.
CAROM_API carom_status carom_world_next_group(carom_world* world, carom_group_kind kind, int32_t* group);

/// `*length` covers all the strings, and any that do not fit are cut short.
CAROM_API carom_status carom_explain_shapes(const carom_world* world, carom_shape_id a, carom_shape_id b,
                                            carom_explanation* explanation, size_t size, char* text, size_t capacity,
                                            size_t* length);
/// Whether any pair of their shapes collides and reports. Of the strings, only `reason` is not empty.
CAROM_API carom_status carom_explain_bodies(const carom_world* world, carom_body_id a, carom_body_id b,
                                            carom_explanation* explanation, size_t size, char* text, size_t capacity,
                                            size_t* length);

/// @}
/// @name Contacts, listeners and events
/// @{

/// One of the two parties to a contact, even if it has just been removed. It never grows.
typedef struct carom_contact_side {
    carom_body_id body;
    carom_shape_id shape;
    int64_t tag;  ///< The shape's, which by default is the body's.
    uint64_t body_user_data;
    uint64_t shape_user_data;
} carom_contact_side;

/// Two shapes that touch. A separate fills in only `a`, `b` and `solid`.
typedef struct carom_contact {
    carom_contact_side a;
    carom_contact_side b;
    carom_vec2 normal;  ///< Unit, from A to B.
    carom_vec2 points[2];
    int32_t point_count;
    float gap;                    ///< Negative when the shapes overlap.
    float approach_speed;         ///< Positive when closing.
    float friction;               ///< Pre-solve may change it, for one step.
    float restitution;            ///< Likewise.
    carom_vec2 surface_velocity;  ///< Likewise.
    float normal_impulse;         ///< On B, over the whole step.
    float friction_impulse;
    bool solid;  ///< False for a sensor, unmatched masks, a one-way pass, or two bodies that cannot be pushed.
    /// Of a side that is a chain: the segment that is touched most deeply. -1 for other shapes, and in a separate.
    int32_t segment_a;
    int32_t segment_b;
} carom_contact;

/// A joint that was loaded past its break force or torque. It no longer exists. It never grows.
typedef struct carom_joint_break {
    carom_joint_id joint;
    carom_body_id a;
    carom_body_id b;
    uint64_t user_data;
} carom_joint_break;

/// Each names the field of carom_event that it fills in.
typedef int32_t carom_event_type;
enum {
    CAROM_EVENT_BEGIN = 0,        ///< contact
    CAROM_EVENT_SEPARATE = 1,     ///< contact
    CAROM_EVENT_JOINT_BREAK = 2,  ///< broken
    CAROM_EVENT_ISOLATED = 3      ///< body: it stopped being finite, and was disabled
};

typedef struct carom_event {
    carom_event_type type;
    carom_body_id body;
    carom_joint_break broken;
    carom_contact contact;  ///< Always last, since it grows.
} carom_event;

/// Which pairs a listener hears, and the fields of carom_listener_def that say so. Except for the first, naming a pair
/// is enough to make it report, and side A is the one named first.
typedef int32_t carom_scope;
enum {
    CAROM_SCOPE_ALL_CONTACTS = 0,
    CAROM_SCOPE_BODY = 1,    ///< body_a
    CAROM_SCOPE_SHAPE = 2,   ///< shape_a
    CAROM_SCOPE_BODIES = 3,  ///< body_a, body_b
    CAROM_SCOPE_SHAPES = 4,  ///< shape_a, shape_b
    CAROM_SCOPE_GROUP = 5,   ///< group
    CAROM_SCOPE_TAGS = 6,    ///< tag_a, tag_b
    CAROM_SCOPE_LAYERS = 7   ///< layers_a, layers_b
};

typedef bool (*carom_begin_callback)(void* context, carom_world* world, const carom_contact* contact);
typedef bool (*carom_pre_solve_callback)(void* context, carom_world* world, carom_contact* contact);
typedef void (*carom_contact_callback)(void* context, carom_world* world, const carom_contact* contact);
typedef void (*carom_world_callback)(void* context, carom_world* world);
typedef void (*carom_break_callback)(void* context, carom_world* world, const carom_joint_break* broken);

/// Callbacks run inside a step, on its thread, and may read, add and remove anything. Any of them may be null.
typedef struct carom_listener_def {
    size_t size;
    carom_scope scope;
    int32_t group;
    carom_body_id body_a;
    carom_body_id body_b;
    carom_shape_id shape_a;
    carom_shape_id shape_b;
    int64_t tag_a;
    int64_t tag_b;
    uint64_t layers_a;
    uint64_t layers_b;
    carom_body_id owner;  ///< The listener ends with this body, as it does with any body or shape that its scope names.
    void* context;        ///< Must last as long as the listener, which a restore can bring back.
    carom_begin_callback begin;          ///< The shapes first touch. False ignores the pair until it parts.
    carom_pre_solve_callback pre_solve;  ///< A solid pair is about to be solved. False ignores it for this step.
    carom_contact_callback post_solve;
    carom_contact_callback separate;    ///< Once for every begin.
    carom_world_callback before_solve;  ///< Once in every step: after its first begins, and before any pre-solve.
} carom_listener_def;

CAROM_API carom_status carom_listener_def_init(carom_listener_def* def, size_t size);
CAROM_API carom_status carom_listener_create(carom_world* world, const carom_listener_def* def,
                                             carom_listener_id* listener);
CAROM_API carom_status carom_listener_create_for_breaks(carom_world* world, carom_break_callback callback,
                                                        void* context, carom_listener_id* listener);
CAROM_API carom_status carom_listener_destroy(carom_world* world, carom_listener_id listener);
CAROM_API bool carom_listener_exists(const carom_world* world, carom_listener_id listener);

/// What happened in the last step, in order. `size` is that of one item, here and in other lists of structs that grow.
CAROM_API carom_status carom_world_get_events(const carom_world* world, carom_event* events, size_t size,
                                              size_t capacity, size_t* count);
/// Solid pairs and pairs that report, as the last step found them.
CAROM_API carom_status carom_world_get_contacts(const carom_world* world, carom_contact* contacts, size_t size,
                                                size_t capacity, size_t* count);
/// The body is side A.
CAROM_API carom_status carom_body_get_contacts(const carom_world* world, carom_body_id body, carom_contact* contacts,
                                               size_t size, size_t capacity, size_t* count);

/// @}
/// @name Joints
/// @{

/// Each names the fields of carom_joint_params that it uses. A star marks those that are optional for it.
typedef int32_t carom_joint_type;
enum {
    /// anchor*, anchor_a, anchor_b, reference_angle*, stretch_frequency, bend_frequency, damping_ratio
    CAROM_JOINT_FIXED = 0,
    /// anchor*, anchor_a, anchor_b, reference_angle*, min_angle, max_angle, motor_rate*, max_motor_torque,
    /// stiffness, damping, target_angle
    CAROM_JOINT_PIN = 1,
    /// anchor_a, anchor_b, length*
    CAROM_JOINT_DISTANCE = 2,
    /// anchor_a, anchor_b, min, max*, pulley*
    CAROM_JOINT_LIMIT = 3,
    /// anchor_a, anchor_b, rest_length*, stiffness, damping
    CAROM_JOINT_SPRING = 4,
    /// rest_angle*, stiffness, damping
    CAROM_JOINT_ROTARY_SPRING = 5,
    /// min, max
    CAROM_JOINT_ROTARY_LIMIT = 6,
    /// tooth, phase
    CAROM_JOINT_RATCHET = 7,
    /// ratio, phase*
    CAROM_JOINT_GEAR = 8,
    /// rate, velocity*
    CAROM_JOINT_MOTOR = 9,
    /// start, end, anchor_b
    CAROM_JOINT_GROOVE = 10,
    /// anchor*, anchor_a, anchor_b, axis, reference_angle*, min, max, motor_speed*, max_motor_force,
    /// stiffness, damping, target_travel
    CAROM_JOINT_SLIDER = 11,
    /// anchor*, anchor_a, anchor_b, axis, stiffness, damping, min, max, motor_rate*, max_motor_torque
    CAROM_JOINT_WHEEL = 12,
    /// target, anchor_b*, frequency, damping_ratio
    CAROM_JOINT_MOUSE = 13
};

/// The two world points that a rope runs over. Its length is then A's part plus `ratio` times B's. It never grows.
typedef struct carom_pulley {
    carom_vec2 ground_a;
    carom_vec2 ground_b;
    float ratio;
} carom_pulley;

/// What one type of joint holds. Without its flag, a motor or a pulley is off, and any other optional value is
/// measured from the bodies. Fields that the type does not use are ignored.
typedef struct carom_joint_params {
    size_t size;
    carom_joint_type type;
    carom_vec2 anchor;    ///< A world point that sets both anchors.
    carom_vec2 anchor_a;  ///< In A's frame, as are axis, start, end and target.
    carom_vec2 anchor_b;  ///< In B's frame.
    carom_vec2 axis;
    carom_vec2 start;
    carom_vec2 end;
    carom_vec2 target;
    float reference_angle;
    float min_angle;
    float max_angle;
    float min;
    float max;
    float length;
    float rest_length;
    float rest_angle;
    float stiffness;
    float damping;
    float frequency;
    float damping_ratio;
    float motor_rate;
    float max_motor_torque;
    float motor_speed;
    float max_motor_force;
    float rate;
    float ratio;
    float tooth;
    float phase;
    bool has_anchor;
    bool has_anchor_b;
    bool has_reference_angle;
    bool has_max;
    bool has_length;
    bool has_rest_length;
    bool has_rest_angle;
    bool has_motor_rate;
    bool has_motor_speed;
    bool has_phase;
    float stretch_frequency;
    float bend_frequency;
    float target_angle;
    float target_travel;  ///< SliderJoint::target.
    carom_vec2 velocity;
    carom_pulley pulley;
    bool has_velocity;
    bool has_pulley;
} carom_joint_params;

/// What every joint has.
typedef struct carom_joint_def {
    size_t size;
    const char* name;
    uint64_t user_data;
    float max_force;  ///< Beyond these two the joint slips.
    float max_torque;
    float break_force;  ///< Beyond these two the joint is removed, with an event.
    float break_torque;
    bool collide;  ///< False: the two bodies ignore each other.
} carom_joint_def;

/// What a joint did to body B, on average over the last step in which it was awake. It never grows.
typedef struct carom_joint_reaction {
    carom_vec2 force;
    float torque;
} carom_joint_reaction;

/// Where a joint is now, and how fast that is changing.
typedef struct carom_joint_state {
    float angle;  ///< B's minus A's, from the reference angle if the joint has one.
    float rate;
    float travel;  ///< Along the joint's axis if it has one. Otherwise the length of its rope or between its anchors.
    float speed;
} carom_joint_state;

/// Sets the defaults of that type.
CAROM_API carom_status carom_joint_params_init(carom_joint_params* params, size_t size, carom_joint_type type);
CAROM_API carom_status carom_joint_def_init(carom_joint_def* def, size_t size);
/// A null id for `a` is the fixed world. A null `def` gives the defaults.
CAROM_API carom_status carom_joint_create(carom_world* world, carom_body_id a, carom_body_id b,
                                          const carom_joint_params* params, const carom_joint_def* def,
                                          carom_joint_id* joint);
CAROM_API carom_status carom_joint_destroy(carom_world* world, carom_joint_id joint);
CAROM_API bool carom_joint_exists(const carom_world* world, carom_joint_id joint);
/// In order of creation.
CAROM_API carom_status carom_world_get_joints(const carom_world* world, carom_joint_id* joints, size_t capacity,
                                              size_t* count);
CAROM_API carom_status carom_body_get_joints(const carom_world* world, carom_body_id body, carom_joint_id* joints,
                                             size_t capacity, size_t* count);
CAROM_API carom_status carom_joint_get_bodies(const carom_world* world, carom_joint_id joint, carom_body_id* a,
                                              carom_body_id* b);

/// With everything that was measured filled in, and with `anchor` turned into local anchors.
CAROM_API carom_status carom_joint_get_params(const carom_world* world, carom_joint_id joint,
                                              carom_joint_params* params, size_t size);
/// Wakes the bodies. The type must stay the same.
CAROM_API carom_status carom_joint_set_params(carom_world* world, carom_joint_id joint,
                                              const carom_joint_params* params);
CAROM_API carom_status carom_joint_get_def(const carom_world* world, carom_joint_id joint, carom_joint_def* def,
                                           size_t size);
CAROM_API carom_status carom_joint_set_def(carom_world* world, carom_joint_id joint, const carom_joint_def* def);
CAROM_API carom_status carom_joint_get_name(const carom_world* world, carom_joint_id joint, char* text, size_t capacity,
                                            size_t* length);
CAROM_API carom_status carom_joint_get_reaction(const carom_world* world, carom_joint_id joint,
                                                carom_joint_reaction* reaction);
CAROM_API carom_status carom_joint_get_state(const carom_world* world, carom_joint_id joint, carom_joint_state* state,
                                             size_t size);

/// Of a pin, a wheel, a slider or a motor joint. It switches the motor on.
CAROM_API carom_status carom_joint_set_motor_rate(carom_world* world, carom_joint_id joint, float rate);
/// The most torque that the same motors have, or for a slider the most force.
CAROM_API carom_status carom_joint_set_motor_strength(carom_world* world, carom_joint_id joint, float strength);
/// Of a motor joint.
CAROM_API carom_status carom_joint_set_motor_velocity(carom_world* world, carom_joint_id joint, carom_vec2 velocity);
/// Where the spring of a pin, a slider, a spring joint or a rotary spring rests.
CAROM_API carom_status carom_joint_set_spring_target(carom_world* world, carom_joint_id joint, float target);
CAROM_API carom_status carom_joint_set_mouse_target(carom_world* world, carom_joint_id joint, carom_vec2 target);

/// @}
/// @name Queries
/// A null `filter` sees every shape but sensors. Lists come nearest first where there is a distance, and otherwise in
/// order of id.
/// @{

typedef bool (*carom_accept_callback)(void* context, const carom_world* world, carom_shape_id shape);

/// A query sees the shapes that a shape with this category, mask and group would collide with.
typedef struct carom_query_filter {
    size_t size;
    uint64_t category;
    uint64_t mask;
    int32_t group;
    bool sensors;          ///< Also see sensors.
    carom_body_id ignore;  ///< Usually the body that asks.
    void* context;
    carom_accept_callback accept;  ///< Has the last word, unless it is null. It may be asked twice about a shape.
} carom_query_filter;

/// Where a ray or a moving shape meets a shape. After a miss, `fraction` is 1 and all else is zero.
typedef struct carom_cast_hit {
    carom_body_id body;
    carom_shape_id shape;
    carom_vec2 point;
    carom_vec2 normal;  ///< Unit, out of the shape that was hit.
    float fraction;     ///< Of the way along the cast.
    bool found;
} carom_cast_hit;

/// The nearest points of two things, A and B.
typedef struct carom_closest_points {
    carom_body_id body;    ///< B's.
    carom_shape_id shape;  ///< B.
    carom_vec2 point_a;
    carom_vec2 point_b;
    carom_vec2 normal;  ///< Unit, from A to B.
    float distance;     ///< Negative when they overlap.
} carom_closest_points;

CAROM_API carom_status carom_query_filter_init(carom_query_filter* filter, size_t size);
/// After a failure `*prepared` is null.
CAROM_API carom_status carom_prepared_geometry_create(const carom_geometry* geometry,
                                                      carom_prepared_geometry** prepared);
/// Null is harmless.
CAROM_API carom_status carom_prepared_geometry_destroy(carom_prepared_geometry* prepared);

/// A ray does not hit a shape that it starts inside.
CAROM_API carom_status carom_world_cast_ray(const carom_world* world, carom_vec2 from, carom_vec2 to,
                                            const carom_query_filter* filter, carom_cast_hit* hit, size_t size);
CAROM_API carom_status carom_world_cast_ray_all(const carom_world* world, carom_vec2 from, carom_vec2 to,
                                                const carom_query_filter* filter, carom_cast_hit* hits, size_t size,
                                                size_t capacity, size_t* count);
/// It stops at the first shape that it finds, so it suits lines of sight.
CAROM_API carom_status carom_world_ray_hits_any(const carom_world* world, carom_vec2 from, carom_vec2 to,
                                                const carom_query_filter* filter, bool* hits);
/// The first hit of each of `count` rays. It stops and sets `done` as the calls for many bodies do.
CAROM_API carom_status carom_world_cast_rays(const carom_world* world, const carom_vec2* from, const carom_vec2* to,
                                             size_t count, const carom_query_filter* filter, carom_cast_hit* hits,
                                             size_t size, size_t* done);
/// A shape that overlaps at the start is a hit at fraction 0.
CAROM_API carom_status carom_world_cast_shape(const carom_world* world, const carom_geometry* geometry,
                                              carom_transform from, carom_vec2 translation,
                                              const carom_query_filter* filter, carom_cast_hit* hit, size_t size);
CAROM_API carom_status carom_world_overlap_point(const carom_world* world, carom_vec2 point,
                                                 const carom_query_filter* filter, carom_shape_id* shapes,
                                                 size_t capacity, size_t* count);
CAROM_API carom_status carom_world_overlap_box(const carom_world* world, carom_bounds box,
                                               const carom_query_filter* filter, carom_shape_id* shapes,
                                               size_t capacity, size_t* count);
CAROM_API carom_status carom_world_overlap_shape(const carom_world* world, const carom_geometry* geometry,
                                                 carom_transform at, const carom_query_filter* filter,
                                                 carom_shape_id* shapes, size_t capacity, size_t* count);
/// From the geometry (A) to each shape within `max_distance` of it.
CAROM_API carom_status carom_world_closest_points(const carom_world* world, const carom_geometry* geometry,
                                                  carom_transform at, float max_distance,
                                                  const carom_query_filter* filter, carom_closest_points* points,
                                                  size_t size, size_t capacity, size_t* count);
CAROM_API carom_status carom_shape_closest_points(const carom_world* world, carom_shape_id a, carom_shape_id b,
                                                  carom_closest_points* points, size_t size);

/// These three need no world, so the ids in their answers are null.
CAROM_API carom_status carom_geometry_closest_points(const carom_geometry* a, carom_transform at_a,
                                                     const carom_geometry* b, carom_transform at_b,
                                                     carom_closest_points* points, size_t size);
CAROM_API carom_status carom_geometry_cast_ray(carom_vec2 from, carom_vec2 to, const carom_geometry* target,
                                               carom_transform at, carom_cast_hit* hit, size_t size);
CAROM_API carom_status carom_geometry_cast_shape(const carom_geometry* geometry, carom_transform from,
                                                 carom_vec2 translation, const carom_geometry* target,
                                                 carom_transform at, carom_cast_hit* hit, size_t size);

/// @}
/// @name Characters
/// @{

/// Something that a character stands on or ran into. Its ids are null if there is no such thing. It never grows.
typedef struct carom_character_touch {
    carom_body_id body;
    carom_shape_id shape;
    carom_vec2 point;
    carom_vec2 normal;  ///< Unit, out of the shape.
} carom_character_touch;

/// Plain data that you own. For rollback, copy it whenever you take a snapshot of its world.
typedef struct carom_character {
    size_t size;
    carom_body_id body;  ///< A kinematic body that follows the character. Destroy it to remove the character.
    carom_shape_id shape;

    // Change these at any time.
    carom_vec2 velocity;  ///< Relative to the ground. Add gravity yourself. A move clears what was blocked.
    carom_vec2 up;
    float max_slope;      ///< The steepest ground, in radians.
    float step_height;    ///< It walks up ledges this high.
    float snap_distance;  ///< It keeps to ground that drops away by this much.
    float strength;       ///< The most force with which it pushes dynamic bodies. At 0 they are obstacles.
    float mass;           ///< For jumping into things, and while `simulated`.
    bool drop_through;    ///< While this is set, it passes all one-way shapes.
    bool simulated;       ///< While this is set the body is dynamic, and the character follows it.

    // Each move writes these.
    bool crushed;
    carom_vec2 position;  ///< Draw it here. The body gets here in the next step.
    carom_character_touch ground;
    carom_character_touch wall;
    carom_character_touch ceiling;
    carom_vec2 ground_velocity;
    carom_transform ground_pose;
    carom_vec2 lag;
} carom_character;

/// The geometry must be a box, a capsule or a circle. A null `def` gives the defaults.
CAROM_API carom_status carom_character_create(carom_world* world, const carom_geometry* geometry, carom_vec2 position,
                                              const carom_shape_def* def, carom_character* character, size_t size);
/// Moves by `velocity` for `dt` seconds, and with the ground. Call it once after each step, with the step's `dt`.
CAROM_API carom_status carom_character_move(carom_world* world, carom_character* character, float dt);
CAROM_API carom_status carom_character_teleport(carom_world* world, carom_character* character, carom_vec2 position);

/// @}
/// @name Snapshots
/// @{

/// A world's whole state. Reuse one: it keeps its memory. It may outlive the world.
typedef struct carom_snapshot carom_snapshot;

/// It starts empty. After a failure `*snapshot` is null.
CAROM_API carom_status carom_snapshot_create(carom_snapshot** snapshot);
/// Null is harmless.
CAROM_API carom_status carom_snapshot_destroy(carom_snapshot* snapshot);
CAROM_API carom_status carom_snapshot_copy(carom_snapshot* into, const carom_snapshot* from);
CAROM_API carom_status carom_snapshot_is_empty(const carom_snapshot* snapshot, bool* empty);

/// Not from a listener.
CAROM_API carom_status carom_world_snapshot(const carom_world* world, carom_snapshot* into);
/// From here the same calls give the same bits, ids and events again. Not from a listener.
CAROM_API carom_status carom_world_restore(carom_world* world, const carom_snapshot* snapshot);
/// A digest of every body's state, the same on every platform.
CAROM_API carom_status carom_world_get_state_hash(const carom_world* world, uint64_t* hash);
/// Finds the body behind a mismatch of hashes, and describes it. If they agree, the id is null and the text is empty.
CAROM_API carom_status carom_world_first_difference(const carom_world* world, const carom_world* other,
                                                    carom_body_id* body, char* text, size_t capacity, size_t* length);

/// The game's own bytes, which are encoded and checksummed along with the world.
CAROM_API carom_status carom_snapshot_set_attachment(carom_snapshot* snapshot, const uint8_t* bytes, size_t count);
CAROM_API carom_status carom_snapshot_get_attachment(const carom_snapshot* snapshot, uint8_t* bytes, size_t capacity,
                                                     size_t* count);
/// The versioned file format, the same on every platform. Listeners are not in it.
CAROM_API carom_status carom_snapshot_encode(const carom_snapshot* snapshot, uint8_t* bytes, size_t capacity,
                                             size_t* count);
CAROM_API carom_status carom_snapshot_decode(carom_snapshot* into, const uint8_t* bytes, size_t count);
/// Whether the bytes begin as an encoded snapshot does.
CAROM_API carom_status carom_snapshot_is_encoded(const uint8_t* bytes, size_t count, bool* encoded);
/// Writes atomically: on any failure the old file stays whole. The path is UTF-8, on Windows too.
CAROM_API carom_status carom_snapshot_save(const carom_snapshot* snapshot, const char* path);
CAROM_API carom_status carom_snapshot_load(carom_snapshot* into, const char* path);

/// @}
/// @name Debug drawing
/// @{

/// 0xRRGGBBAA, in sRGB, not premultiplied.
typedef uint32_t carom_color;

/// Which shapes share a colour.
typedef int32_t carom_color_by;
enum { CAROM_COLOR_BY_BODY = 0, CAROM_COLOR_BY_LAYER = 1, CAROM_COLOR_BY_GROUP = 2 };

/// What to draw on, in world coordinates. Only `line` is required: that gives a wireframe. A null `circle` becomes a
/// polygon, and a null `polygon` triangles and lines.
typedef struct carom_debug_canvas {
    size_t size;
    void* context;
    void (*line)(void* context, const carom_vec2* from, const carom_vec2* to, carom_color color);
    void (*triangle)(void* context, const carom_vec2* corners, carom_color fill);
    void (*polygon)(void* context, const carom_vec2* points, size_t count, carom_color fill, carom_color edge);
    void (*circle)(void* context, const carom_vec2* center, float radius, carom_color fill, carom_color edge);
    void (*text)(void* context, const carom_vec2* center, const char* name, carom_color color);
} carom_debug_canvas;

typedef struct carom_debug_draw_options {
    size_t size;
    const carom_body_id* highlight;  ///< Bodies to pick out in white.
    size_t highlight_count;
    carom_color_by color_by;
    float pixel_size;   ///< A pixel's width in world units, which sizes marks and dashes.
    carom_bounds view;  ///< Shapes wholly outside it are skipped.
    bool has_view;
    bool shapes;
    bool joints;
    bool contacts;
    bool normals;
    bool velocities;
    bool angles;
    bool bounds;
    bool sleep;
    bool names;
} carom_debug_draw_options;

CAROM_API carom_status carom_debug_canvas_init(carom_debug_canvas* canvas, size_t size);
CAROM_API carom_status carom_debug_draw_options_init(carom_debug_draw_options* options, size_t size);
/// Draws from back to front. Null `options` give the defaults.
CAROM_API carom_status carom_world_debug_draw(const carom_world* world, const carom_debug_canvas* canvas,
                                              const carom_debug_draw_options* options);
/// The colour that the shape is drawn in, for a legend.
CAROM_API carom_status carom_shape_get_debug_color(const carom_world* world, carom_shape_id shape,
                                                   carom_color_by color_by, carom_color* color);

/// @}

#ifdef __cplusplus
}
#endif

#endif
