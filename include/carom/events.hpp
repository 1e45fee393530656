/// @file
/// Contacts, and the two ways to hear of them: listeners and the step's list of events.
#pragma once

#include <carom/filter.hpp>
#include <carom/ids.hpp>
#include <carom/math.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <variant>

namespace carom {

/// One of the two parties to a contact. It is filled in even when the shape or body has just been removed.
struct ContactSide {
    BodyId body{};
    ShapeId shape{};
    Tag tag = 0;  ///< The shape's, which by default is the body's.
    UserData body_user_data = 0;
    UserData shape_user_data = 0;
    int segment = -1;  ///< Of a chain: the one that is touched most deeply. -1 for other shapes, and in a separate.
};

/// Two shapes that touch. A separate event fills in only `a`, `b` and `solid`.
struct Contact {
    ContactSide a{};
    ContactSide b{};
    bool solid = false;  ///< False for a sensor, unmatched masks, a one-way pass, or two bodies that cannot be pushed.
    Vec2 normal{};       ///< Unit, from A to B.
    std::array<Vec2, 2> points{};  ///< In the world.
    int point_count = 0;
    float gap = 0;             ///< Negative when the shapes overlap.
    float approach_speed = 0;  ///< Along the normal, before the solver acted. Positive when closing.

    // Pre-solve may change these three, for one step.
    float friction = 0;
    float restitution = 0;
    Vec2 surface_velocity{};  ///< Friction drags B towards this world velocity relative to A. Tangent part only.

    // The impulse on B over the whole step. A got the opposite. Pre-solve sees the last step's.
    float normal_impulse = 0;    ///< Along `normal`.
    float friction_impulse = 0;  ///< Along perpendicular(normal).
};

/// Which pairs a listener hears. Except for AllContacts, naming a pair is enough to make it report,
/// and side A is the one named first.
namespace scope {

/// Every pair that reports.
struct AllContacts {};

struct Body {
    BodyId body{};
};

struct Shape {
    ShapeId shape{};
};

struct Bodies {
    BodyId a{};
    BodyId b{};
};

struct Shapes {
    ShapeId a{};
    ShapeId b{};
};

/// Pairs with at least one shape in the group.
struct Group {
    std::int32_t group = 0;
};

struct Tags {
    Tag a = 0;
    Tag b = 0;
};

/// Pairs with one shape in some category of `a`, and the other in some category of `b`.
struct Layers {
    Categories a = 0;
    Categories b = 0;
};

}  // namespace scope

using Scope = std::variant<scope::AllContacts, scope::Body, scope::Shape, scope::Bodies, scope::Shapes, scope::Group,
                           scope::Tags, scope::Layers>;

/// Callbacks run inside World::step, on its thread, in a repeatable order. They may read, add and remove anything.
/// If one throws, the step finishes first and then passes the exception on.
struct ContactListener {
    /// The shapes first touch. Returning false ignores the pair until it parts.
    std::function<bool(const Contact&)> begin{};
    /// Before each step in which a solid pair is awake. Returning false ignores the pair for this step.
    std::function<bool(Contact&)> pre_solve{};
    /// After each step in which a solid pair was solved.
    std::function<void(const Contact&)> post_solve{};
    /// Once for every begin: the shapes parted, or one was removed, disabled or filtered out.
    std::function<void(const Contact&)> separate{};
    /// The listener ends with this body, as it does with any body or shape that its scope names.
    BodyId owner{};
    /// Once in every step, whatever the scope: after the begins that the step starts with, and before any pre-solve.
    std::function<void()> before_solve{};
};

/// A joint that was loaded past its break force or torque. It no longer exists.
struct JointBreak {
    JointId joint{};
    BodyId a{};
    BodyId b{};
    UserData user_data = 0;
};

enum class EventType {
    begin,        ///< See Event::contact.
    separate,     ///< See Event::contact.
    joint_break,  ///< See Event::broken.
    isolated,     ///< Event::body stopped being finite. It was left at its last good pose, at rest and disabled.
};

struct Event {
    EventType type = EventType::begin;
    Contact contact{};
    JointBreak broken{};
    BodyId body{};
};

}  // namespace carom
