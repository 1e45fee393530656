// All that a world's future depends on. A snapshot is a copy of this.
//
// Records refer to each other by index, and index 0 means "none". Body 0 is the fixed world that joints can hold on to.
// Fields marked "derived" can be rebuilt from the others without changing any result. So can the order of every
// linked list except a body's shapes and parts, and the index of every pair. The indices of bodies, shapes, parts and
// joints do matter, since they order the solver and the events.
#pragma once

#include "base/growth.hpp"
#include "base/index_set.hpp"
#include "base/record_array.hpp"
#include "base/shared.hpp"
#include "broadphase/box_forest.hpp"
#include "solver/schedule.hpp"

#include <carom/events.hpp>
#include <carom/geometry.hpp>
#include <carom/joints.hpp>

#include <array>
#include <map>
#include <string>
#include <vector>

namespace carom::detail {

// Sums over a body's shapes, about its origin.
struct MassSums {
    double mass = 0;
    double moment_x = 0;
    double moment_y = 0;
    double second_moment = 0;
};

struct BodyInfo {
    std::uint64_t serial = 0;  // Gives the order of creation.
    std::string name;
    Tag tag = 0;
    UserData user_data = 0;
    bool fixed_rotation = false;
    std::optional<float> mass;
    std::optional<float> inertia;
    std::optional<Vec2> center_of_mass;
    std::uint32_t first_shape = 0;  // In order of creation.

    // Derived.
    std::uint32_t last_shape = 0;
    std::uint32_t first_joint = 0;  // An edge: twice the joint's index, plus one if this body is its B.
    MassSums sums;
    MassProperties properties;
};

struct ShapeInfo {
    std::uint32_t generation = 0;
    std::uint32_t body = 0;  // 0 once it is removed.
    Geometry geometry;
    ShapeDef def;
    std::uint32_t next = 0;
    std::uint32_t first_part = 0;  // Its parts follow each other in the body's list.
    std::uint32_t part_count = 0;

    // Derived.
    std::uint32_t previous = 0;
    MassSums sums;
};

namespace part_trait {
inline constexpr std::uint8_t sensor = 1U << 0U;
inline constexpr std::uint8_t one_way = 1U << 1U;
inline constexpr std::uint8_t conveyor = 1U << 2U;
inline constexpr std::uint8_t piece = 1U << 3U;  // One of several parts of its shape.
}  // namespace part_trait

// A convex piece of a shape, with copies of what pairs need from the shape.
struct Part {
    std::uint32_t shape = 0;
    std::uint32_t next = 0;

    // Derived.
    std::uint32_t previous = 0;
    std::uint8_t traits = 0;
    float friction = 0;
    float restitution = 0;
    Vec2 centroid{};
    float thickness = 0;  // From the centroid to the nearest point of the surface.
};

// Where an edge of the graph sits in the lists of its two bodies.
struct EdgeLinks {
    std::array<std::uint32_t, 2> next{};
    std::array<std::uint32_t, 2> previous{};
};

struct JointInfo {
    std::uint32_t generation = 0;
    std::uint64_t serial = 0;  // Gives the order of creation. 0 once it is removed.
    Joint joint;               // With nothing left to measure.
    JointDef def;
};

// What only the game changes. Snapshots share it until the game does.
struct Catalog {
    std::uint64_t next_serial = 1;
    std::array<std::string, 64> layer_names;
    Categories taken_categories = 0;
    std::int32_t highest_group = 0;
    std::int32_t lowest_group = 0;

    IndexPool body_pool;
    PagedArray<BodyInfo> bodies{1};
    IndexSet bullets;

    IndexPool shape_pool;
    PagedArray<ShapeInfo> shapes{1};

    IndexPool part_pool;
    std::vector<Part> parts{1};
    std::vector<PartCover> covers{1};    // Derived, but for the hull.
    std::vector<PartFilter> filters{1};  // Derived.
    std::vector<HullVertex> vertices{1};

    IndexPool joint_pool;
    std::vector<JointInfo> joints{1};
    std::vector<JointEnds> joint_ends{1};   // Derived, but for the bodies.
    std::vector<JointLaw> laws{1};          // Derived.
    std::vector<EdgeLinks> joint_links{1};  // Derived.

    // Derived.
    std::uint32_t unused_vertices = 0;
    std::uint32_t most_vertices = 1;  // At least that of any part.
    std::uint32_t sensor_parts = 0;
    std::uint32_t testing_parts = 0;  // Those with a contact test.
};

// A pair exists for every two parts whose `searched` boxes overlap and that the rules do not keep apart.
// The arrays grow 64 at a time, so that the kernels can read whole words of them.
struct Pairs {
    IndexPool pool;
    std::vector<PairEnds> ends{64};
    std::vector<PairStatus> statuses{64};
    RecordArray<Manifold> manifolds{64};

    // Derived.
    std::vector<EdgeLinks> links{64};
    IndexSet active;     // One of the bodies is awake.
    IndexSet linked;     // See pair_rule::linked.
    IndexSet reporting;  // It reports and has points.
};

// What listeners' scopes see of a shape. It is fixed at begin, so that whoever heard the begin hears the separate.
struct Party {
    BodyId body{};
    ShapeId shape{};
    Tag tag = 0;
    Categories category = 0;
    std::int32_t group = 0;
};

// Two shapes between their begin and their separate.
struct Touch {
    // Only meaningful during a step.
    struct Visit {
        Range sightings{};
        float approach_speed = 0;
        bool begun = true;
        bool ended = false;
        bool asked = false;    // It has had its pre-solve.
        bool skipped = false;  // That returned false.
    };

    Party a{};  // Has the lower shape index.
    Party b{};
    bool solid = false;
    bool ignored = false;  // A begin listener returned false.
    Visit visit{};
};

// A kinematic body on its way to a pose.
struct Drive {
    Vec2 position{};
    float angle = 0;
    float seconds = 0;     // Left to go.
    bool arrived = false;  // It only remains to stop.
};

struct State {
    WorldDef def;  // Its settings for threads and SIMD are not used: see Engine.
    std::uint64_t step_count = 0;
    float last_dt = 0;
    std::uint64_t first_new_serial = 1;  // The catalog's next serial when the last step began.
    Shared<Catalog> catalog;

    // For each body. Of a node, the lists of pairs, the colours, the count of joints and the radius are derived.
    RecordArray<Motion> motions{1};
    std::vector<Node> nodes{1};
    IndexSet awake_bodies;
    std::map<std::uint32_t, Drive> drives;

    std::vector<PartBoxes> boxes{1};  // For each part. Empty while its body is disabled.
    RecordArray<JointLoad> loads{1};  // For each joint.
    Pairs pairs;
    std::vector<Touch> touches;  // In order of their shapes' indices.

    // Work left for the next step.
    IndexSet moved_parts;       // Their padded boxes changed.
    IndexSet refiltered_parts;  // They may lack pairs that they should have.
    IndexSet rejudged_bodies;   // The rules of their pairs may have changed.
    IndexSet reshaped_bodies;   // Their thickness and reach are out of date.
    bool rejudge_all = false;
    // What separate events will need to say of shapes and bodies that are gone.
    std::map<ShapeId, ContactSide> departed_shapes;
    std::map<BodyId, ContactSide> departed_bodies;

    // Derived.
    IndexSet awake_parts;
    IndexSet awake_joints;      // Both bodies are enabled, and one is awake.
    Shared<BoxForest> resting;  // The padded boxes of the enabled parts that are not awake.
};

}  // namespace carom::detail
