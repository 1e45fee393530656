// The bodies, shapes and joints as the game described them, and what follows from that alone.
#pragma once

#include "base/index_set.hpp"
#include "base/lean.hpp"
#include "base/memory.hpp"
#include "base/paged_arrays.hpp"
#include "solver/graph.hpp"
#include "world/model/edges.hpp"
#include "world/model/stored.hpp"

#include <carom/geometry.hpp>
#include <carom/joints.hpp>

#include <algorithm>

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
    String name;
    Tag tag = 0;
    UserData user_data = 0;
    bool fixed_rotation = false;
    bool lock_x = false;
    bool lock_y = false;
    bool can_sleep = true;
    float sleep_speed = -1;  // Negative: the world's.
    std::optional<float> mass;
    std::optional<float> inertia;
    std::optional<Vec2> center_of_mass;
    Vector<std::uint32_t> ignored;  // The bodies that it ignores, and that ignore it, in order.
    std::uint32_t first_shape = 0;  // In order of creation.
    // What edits have taken from `sums` and put in its place since they were last counted. Until then those are
    // derived.
    float removed_mass = 0;
    float removed_moment = 0;
    MassSums sums;

    // Derived.
    std::uint32_t last_shape = 0;
    std::uint32_t first_joint = 0;  // An edge: twice the joint's index, plus one if this body is its B.
    MassProperties properties;
};

struct ShapeInfo {
    std::uint32_t generation = 0;
    std::uint32_t body = 0;  // 0 once it is removed.
    StoredGeometry geometry;
    StoredShapeDef def;
    std::uint32_t next = 0;
    std::uint32_t first_part = 0;  // Its parts follow each other in the body's list.
    std::uint32_t part_count = 0;

    // Derived.
    std::uint32_t previous = 0;
    MassSums sums;
};

[[nodiscard]] inline Side solid_side(const ShapeInfo& shape) {
    const auto* chain = std::get_if<StoredChain>(&shape.geometry);
    return chain != nullptr ? chain->solid_side : Side::both;
}

namespace part_trait {
inline constexpr std::uint8_t sensor = 1U << 0U;
inline constexpr std::uint8_t one_way = 1U << 1U;  // Or of a chain that has one solid side.
inline constexpr std::uint8_t conveyor = 1U << 2U;
inline constexpr std::uint8_t piece = 1U << 3U;  // One of several parts of its shape.
inline constexpr std::uint8_t field = 1U << 4U;
}  // namespace part_trait

// A convex piece of a shape, with copies of what pairs need from the shape.
struct Part {
    std::uint32_t shape = 0;
    std::uint32_t next = 0;

    // Derived.
    std::uint32_t previous = 0;
    std::uint8_t traits = 0;
    int segment : 24 = -1;  // Of a chain.
    float friction = 0;
    float restitution = 0;
    Vec2 centroid{};
    float thickness = 0;  // From the centroid to the nearest point of the surface.
};

struct JointInfo {
    std::uint32_t generation = 0;
    std::uint64_t serial = 0;  // Gives the order of creation. 0 once it is removed.
    Joint joint;               // With nothing left to measure.
    StoredJointDef def;
};

// What only the game changes. Snapshots share it until the game does.
struct Catalog {
    std::uint64_t next_serial = 1;
    Vector<String> layer_names;  // By bit, up to the last that has one.
    Categories taken_categories = 0;
    std::int32_t highest_group = 0;
    std::int32_t lowest_group = 0;

    IndexPool body_pool;
    PagedArray<BodyInfo> bodies{1};
    IndexSet bullets;

    IndexPool shape_pool;
    PagedArray<ShapeInfo> shapes{1};

    IndexPool part_pool;
    FlatArray<Part> parts{1};
    FlatArray<PartCover> covers{1};    // Derived, but for the hull.
    FlatArray<PartFilter> filters{1};  // Derived.
    FlatArray<HullVertex> vertices{1};

    IndexPool joint_pool;
    FlatArray<JointInfo> joints{1};
    FlatArray<JointEnds> joint_ends{1};   // Derived, but for the bodies.
    FlatArray<JointLaw> laws{1};          // Derived.
    FlatArray<EdgeLinks> joint_links{1};  // Derived.

    // Derived.
    std::uint32_t unused_vertices = 0;
    std::uint32_t most_vertices = 1;  // At least that of any part.
    // These two stay empty until some body or part has a use for them.
    FlatArray<Restraints> restraints{0};
    FlatArray<float> rolling_resistances{0};
    std::uint32_t field_parts = 0;
    std::uint32_t sensor_parts = 0;
    std::uint32_t testing_parts = 0;  // Those with a contact test.
    Revision filter_changes;

    Catalog() = default;
    Catalog& operator=(const Catalog&) = default;

  protected:
    Catalog(const Catalog&) = default;  // For Frozen.
};

[[nodiscard]] inline bool has_fields(const Catalog& catalog) { return !is_lean && catalog.field_parts != 0; }

// Whether a body's shapes or parts are so few that going through them all costs no more than any other way.
template <class Records>
[[nodiscard]] bool is_short_list(const Records& records, std::uint32_t first) {
    constexpr int few = 8;
    for (int counted = 0; counted < few && first != 0; ++counted) {
        first = records[first].next;
    }
    return first == 0;
}

// Skips 0, which is the null id.
[[nodiscard]] constexpr std::uint32_t next_generation(std::uint32_t generation) {
    return generation + 1 == 0 ? 1 : generation + 1;
}

// Notes a group as used, so that next_group never gives it out.
inline void note_group(Catalog& catalog, std::int32_t group) {
    catalog.highest_group = std::max(catalog.highest_group, group);
    catalog.lowest_group = std::min(catalog.lowest_group, group);
}

}  // namespace carom::detail
