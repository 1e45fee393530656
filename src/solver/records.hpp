// What the kernels read and write. Each record is a row of 16-byte fields, so that a field of several records can be
// transposed into lanes with a few loads and shuffles.
#pragma once

#include "base/trig.hpp"

#include <carom/math.hpp>

#include <cstdint>

namespace carom::detail {

// Stands in for infinity, which would give NaN when multiplied by a zero mass.
inline constexpr float far_away = 1e15F;

// A body beyond this distance from the origin counts as lost.
inline constexpr float max_coordinate = 1e12F;

struct alignas(16) Motion {
    struct Center {
        Vec2 position{};
        SplitAngle angle{};
    };
    struct Speed {
        Vec2 linear{};
        float angular = 0;
        float rest_time = 0;  // How long the body has been nearly still.
    };
    struct Inertia {
        float inverse_mass = 0;
        float inverse_inertia = 0;
        Vec2 local_center{};
    };
    struct Push {
        Vec2 force{};
        float torque = 0;
        float gravity_scale = 1;
    };
    struct Traits {
        float linear_damping = 0;
        float angular_damping = 0;
        float thickness = far_away;  // Half the width of its thinnest part.
        float reach = 0;             // From the centre of mass to the farthest vertex.
    };

    Transform frame{};
    Center center{};
    Speed speed{};
    Inertia inertia{};
    Push push{};
    Traits traits{};
};

// How a body moved in this step.
struct alignas(16) Travel {
    struct Shift {
        Vec2 linear{};
        float angular = 0;
        float unused = 0;
    };

    Motion::Center start{};
    Shift shift{};
};

// The contact points of two parts, as the solver wants them. An anchor is stored as its cross and dot products with
// the normal, which give the normal row, the friction row and the change of gap with no rotations.
struct alignas(16) Manifold {
    struct Plane {
        Vec2 normal{};  // From A to B, in the world.
        float gap_1 = far_away;
        float gap_2 = far_away;  // Stays far away if there is only one point, so that it never pushes.
    };
    // cross(anchor, normal), from each centre of mass to each point.
    struct Levers {
        float a_1 = 0;
        float b_1 = 0;
        float a_2 = 0;
        float b_2 = 0;
    };
    // Both points lie on one tangent line, so they share one friction row. Its levers are dot(anchor, normal).
    struct Grip {
        float lever_a = 0;
        float lever_b = 0;
        float friction = 0;
        float restitution = 0;
    };
    // Kept as forces, so that they start the next solve well whatever its substep is.
    struct Forces {
        float normal_1 = 0;
        float normal_2 = 0;
        float tangent = 0;
        float surface_speed = 0;  // The tangent speed of B relative to A that friction aims for.
    };
    // Motion since the points were found.
    struct Drift {
        float closing = 0;
        float sliding = 0;
        float turn_a = 0;
        float turn_b = 0;
    };
    // Over the last step.
    struct Impulses {
        float normal = 0;
        float tangent = 0;
        float usual_force = 0;  // A running mean of the normal force, which tells a blow from a load.
        float unused = 0;
    };

    Plane plane{};
    Levers levers{};
    Grip grip{};
    Forces forces{};
    Drift drift{};
    Impulses impulses{};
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
inline constexpr std::uint8_t skipped = 1U << 6U;   // A pre-solve listener returned false.
inline constexpr std::uint8_t linked = 1U << 7U;    // It has a colour, and the solver works on it.
}  // namespace pair_rule

// What was found for a pair. Changed by the thread that works on it.
namespace pair_flag {
inline constexpr std::uint8_t has_points = 1U << 0U;
inline constexpr std::uint8_t stale = 1U << 1U;    // The bodies have drifted too far for the points to be reused.
inline constexpr std::uint8_t passing = 1U << 2U;  // It is going through a one-way shape.
}  // namespace pair_flag

struct PairStatus {
    std::uint8_t rules = 0;
    std::uint8_t flags = 0;
    std::uint8_t color = 0;
    std::uint8_t routine = 0;  // See contact_routine().
};

// A convex piece of a shape.
struct alignas(16) PartHull {
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 1;
    float radius = 0;
    std::uint32_t body = 0;
};

// A rectangle and a circle around a part's vertices, in the body's frame, which give its box at a fixed cost.
struct alignas(16) PartCover {
    struct Disc {
        Vec2 center{};
        float reach = 0;   // From the centre to the farthest vertex.
        float margin = 0;  // The part's radius, plus its half of the speculative distance.
    };
    struct HalfAxes {
        Vec2 u{};
        Vec2 v{};
    };

    Disc disc{};
    HalfAxes axes{};
    PartHull hull{};
};

enum class JointKind : std::uint8_t {
    fixed,
    pin,
    distance,
    limit,
    spring,
    rotary_spring,
    rotary_limit,
    ratchet,
    gear,
    motor,
    groove,
    slider,
    wheel,
    mouse,
};

inline constexpr std::uint32_t joint_kind_count = 14;

// The numbers in a joint's law. Each kind reads those that it needs.
struct alignas(16) JointLaw {
    struct Anchors {
        Vec2 a{};
        Vec2 b{};
    };
    struct Frame {
        Vec2 axis{1, 0};      // In A's frame.
        float reference = 0;  // The angle that counts as zero.
        float size = 1;       // A length, a gear's ratio or a ratchet's tooth.
    };
    struct Range {
        float min = -far_away;
        float max = far_away;
        float rate = 0;
        float max_drive = 0;  // The motor's force or torque; 0 if there is none.
    };
    struct Strength {
        float stiffness = 0;
        float damping = 0;
        float max_force = 0;
        float max_torque = 0;
    };
    struct Breaking {
        float force = unlimited;
        float torque = unlimited;
        Vec2 unused{};
    };

    Anchors anchors{};
    Frame frame{};
    Range range{};
    Strength strength{};
    Breaking breaking{};
};

struct alignas(16) JointLoad {
    // The force or torque in each of the kind's rows.
    struct Rows {
        float first = 0;
        float second = 0;
        float third = 0;
        float fourth = 0;
    };
    struct Reaction {
        Vec2 force{};
        float torque = 0;
        float notch = -far_away;  // The farthest tooth that a ratchet has passed.
    };

    Rows rows{};
    Reaction reaction{};
};

}  // namespace carom::detail
