// What the kernels read and write. Each record is a row of 16-byte fields, so that a field of several records can be
// transposed into lanes with a few loads and shuffles.
#pragma once

#include "base/fields.hpp"

#include <carom/math.hpp>

#include <cstdint>

namespace carom::detail {

// Stands in for infinity, which would give NaN when multiplied by a zero mass.
inline constexpr float far_away = 1e15F;

// A body beyond this distance from the origin counts as lost.
inline constexpr float max_coordinate = 1e12F;

template <class N>
struct CenterOf {
    typename N::Vector position{};
    typename N::Angle angle{};
};

template <class N>
struct SpeedOf {
    typename N::Vector linear{};
    typename N::Real angular{};
    typename N::Real rest_time{};  // How long the body has been nearly still.
};

template <class N>
struct InertiaOf {
    typename N::Real inverse_mass{};
    typename N::Real inverse_inertia{};
    typename N::Vector local_center{};
};

template <class N>
struct AppliedOf {
    typename N::Vector force{};
    typename N::Real torque{};
    typename N::Real gravity_scale = typename N::Real{} + 1;
};

template <class N>
struct TraitsOf {
    typename N::Real linear_damping{};
    typename N::Real angular_damping{};
    typename N::Real thickness = typename N::Real{} + far_away;  // Half the width of its thinnest part.
    typename N::Real reach{};                                    // From the centre of mass to the farthest vertex.
};

struct alignas(16) Motion {
    using Center = CenterOf<Floats>;
    using Speed = SpeedOf<Floats>;
    using Push = AppliedOf<Floats>;

    Transform frame{};
    Center center{};
    Speed speed{};
    InertiaOf<Floats> inertia{};
    Push push{};
    TraitsOf<Floats> traits{};
};

// Whether every point of the two bodies has the same velocity.
static inline bool move_as_one(const Motion* motions, std::uint32_t body_a, std::uint32_t body_b) {
    const Motion::Speed& a = motions[body_a].speed;
    const Motion::Speed& b = motions[body_b].speed;
    return body_a == body_b ||
           (a.angular == 0 && b.angular == 0 && a.linear.x == b.linear.x && a.linear.y == b.linear.y);
}

// What few bodies have, and so is kept apart from their Motion. The marks are 1 or 0.
template <class N>
struct RestraintsOf {
    typename N::Vector locked{};  // A mark for each axis.
    typename N::Real has_sleep_speed{};
    typename N::Real sleep_speed{};  // Negative if it never sleeps.
};

using Restraints = RestraintsOf<Floats>;

// A body's velocity or displacement.
template <class N>
struct TwistOf {
    typename N::Vector linear{};
    typename N::Real angular{};
    typename N::Real depth{};  // In a velocity at the end of a solve, how far the body is into the ground.
};

using Twist = TwistOf<Floats>;

// How a body moved in this step.
struct alignas(16) Travel {
    using Shift = Twist;

    Motion::Center start{};
    Shift shift{};
};

template <class N>
struct PlaneOf {
    typename N::Vector normal{};  // From A to B, in the world.
    typename N::Real gap_1 = typename N::Real{} + far_away;
    typename N::Real gap_2 =
        typename N::Real{} + far_away;  // Stays far away if there is only one point, so that it never pushes.
};

// cross(anchor, normal), from each centre of mass to each point.
template <class N>
struct LeversOf {
    typename N::Real a_1{}, b_1{}, a_2{}, b_2{};
};

// Both points lie on one tangent line, so they share one friction row. Its lever arms are dot(anchor, normal).
template <class N>
struct SurfaceOf {
    typename N::Real lever_a{}, lever_b{}, friction{}, restitution{};
};

// Kept as forces, so that they start the next solve well whatever its substep is.
template <class N>
struct ContactForcesOf {
    typename N::Real normal_1{}, normal_2{}, tangent{};
    typename N::Real surface_speed{};  // The tangent speed of B relative to A that friction aims for.
};

// Motion since the points were found.
template <class N>
struct DriftOf {
    typename N::Real closing{}, sliding{}, turn_a{}, turn_b{};
};

// Over the last step.
template <class N>
struct ContactImpulsesOf {
    typename N::Real normal{}, tangent{};
    typename N::Real sustained_force{};  // A running mean of the normal force, which tells an impact from a load.
    typename N::Real rolling_torque{};   // On B, in the last substep.
};

// The contact points of two parts, as the solver wants them. An anchor is stored as its cross and dot products with
// the normal, which give the normal row, the friction row and the change of gap with no rotations.
struct alignas(16) Manifold {
    using Impulses = ContactImpulsesOf<Floats>;

    PlaneOf<Floats> plane{};
    LeversOf<Floats> levers{};
    SurfaceOf<Floats> grip{};
    ContactForcesOf<Floats> forces{};
    DriftOf<Floats> drift{};
    Impulses impulses{};
};

static inline float least_gap(const Manifold& manifold) {
    return manifold.plane.gap_2 < manifold.plane.gap_1 ? manifold.plane.gap_2 : manifold.plane.gap_1;
}

// Of a contact, from the radii of its two surfaces. A face's is far away.
template <class N>
struct CurvatureOf {
    typename N::Real share_a{}, share_b{};  // Each radius over their sum.
    typename N::Real inverse_sum{};
    typename N::Real reduced_radius{};  // Their product over their sum.
};

using Curvature = CurvatureOf<Floats>;

struct alignas(16) FollowedPair {
    Curvature curvature{};
    std::uint32_t pair = 0;
};

struct FollowedPairs {
    const std::uint32_t* places;  // In the list, for each pair. 0 if it is not followed, and null if none is.
    const FollowedPair* list;
};

// Two parts whose padded boxes overlap. If just one is a circle it is B; otherwise A has the lower index.
struct alignas(16) PairEnds {
    std::uint32_t part_a = 0;
    std::uint32_t part_b = 0;
    std::uint32_t body_a = 0;
    std::uint32_t body_b = 0;
};

// What holds for a pair. Changed only between parallel phases.
namespace pair_rule {
inline constexpr std::uint8_t solid = 1U << 0U;
inline constexpr std::uint8_t reports = 1U << 1U;
inline constexpr std::uint8_t seamed = 1U << 2U;    // One part may be flush with others.
inline constexpr std::uint8_t one_way = 1U << 3U;   // One part is solid from one side only.
inline constexpr std::uint8_t conveyor = 1U << 4U;  // One part has a surface velocity.
inline constexpr std::uint8_t ignored = 1U << 5U;   // A begin listener returned false.
inline constexpr std::uint8_t skipped = 1U << 6U;   // A pre-solve listener returned false. See end_overrides().
inline constexpr std::uint8_t linked = 1U << 7U;    // It has a colour, and the solver works on it.
inline constexpr std::uint8_t vetoed = ignored | skipped;
}  // namespace pair_rule

// What was found for a pair. Changed by the thread that works on it.
namespace pair_flag {
inline constexpr std::uint8_t has_points = 1U << 0U;
inline constexpr std::uint8_t stale = 1U << 1U;    // The bodies have drifted too far for the points to be reused.
inline constexpr std::uint8_t passing = 1U << 2U;  // It is going through a one-way shape.
// From the kernel to the narrow phase's second look, which clears them. So no snapshot holds them.
inline constexpr std::uint8_t to_follow = 1U << 3U;
inline constexpr std::uint8_t clips_corner = 1U << 4U;  // It is newly at a lip, and bears no load.
inline constexpr std::uint8_t same_face = 1U << 5U;     // Its last points were on it too, and were not passed.
}  // namespace pair_flag

struct PairStatus {
    std::uint8_t rules = 0;
    std::uint8_t flags = 0;
    std::uint8_t color = 0;
    std::uint8_t routine = 0;  // See contact_routine().
};

// A convex piece of a shape.
template <class N>
struct PartHullOf {
    typename N::Index first_vertex{};
    typename N::Index vertex_count = typename N::Index{} + 1;
    typename N::Real radius{};
    typename N::Index body{};
};

using PartHull = PartHullOf<Floats>;

template <class N>
struct DiscOf {
    typename N::Vector center{};
    typename N::Real reach{};   // From the centre to the farthest vertex.
    typename N::Real margin{};  // The part's radius, plus its half of the speculative distance.
};

template <class N>
struct HalfAxesOf {
    typename N::Vector u{}, v{};
};

// A rectangle and a circle around a part's vertices, in the body's frame, which give its box at a fixed cost.
struct alignas(16) PartCover {
    DiscOf<Floats> disc{};
    HalfAxesOf<Floats> axes{};
    PartHull hull{};
};

}  // namespace carom::detail
