// All that a world's future depends on. A snapshot is a frozen twin of this.
//
// Records refer to each other by index, and index 0 means "none". Body 0 is the fixed world that joints can hold on to.
// Fields marked "derived" can be rebuilt from the others without changing any result. So can the order of every
// linked list except a body's shapes and parts, and the index of every pair. The indices of bodies, shapes, parts and
// joints do matter, since they order the solver and the events.
#pragma once

#include "base/memory.hpp"
#include "base/record_array.hpp"
#include "base/shared.hpp"
#include "broadphase/box_forest.hpp"
#include "world/model/catalog.hpp"
#include "world/model/resting_touches.hpp"

#include <utility>

namespace carom::detail {

// Where the parts are. Only Broadphase writes it.
struct Space {
    FlatArray<PartBoxes> boxes{1};  // For each enabled part.
    IndexSet moved_parts;           // Their padded boxes changed since the last search for pairs.
    IndexSet refiltered_parts;      // They may lack pairs that they should have.

    // Derived.
    IndexSet awake_parts;
    Shared<BoxForest> resting;  // The padded boxes of the enabled parts that are not awake.
    Revision box_changes;
    Revision departures;  // A part was removed or disabled.
};

// A pair exists for every two parts whose `searched` boxes overlap and that the rules do not keep apart.
// Once there is one, the arrays grow 64 at a time, so that the kernels can read whole words of them.
struct Pairs {
    IndexPool pool;
    ReadMostlyArray<PairEnds> ends{1};
    Vector<PairStatus> statuses{1};
    ReadMostlyArray<Manifold, RecordArray<Manifold>> manifolds{1};

    // Derived.
    FlatArray<EdgeLinks> links{1};
    FlatArray<std::uint32_t> first_of_part{0};  // See part_pairs.hpp.
    IndexSet active;                            // One of the bodies is awake.
    IndexSet linked;                            // See pair_rule::linked.
    IndexSet reporting;                         // It reports and has points.
    IndexSet stale_bodies;                      // Some of those whose pairs are all stale.
    // The shapes whose touch needs a look even if they sleep: a reporting pair of theirs went, or may have new points.
    // Each is a shapes_key, and may be here twice.
    Vector<std::uint64_t> disturbed;
};

// Only ContactEvents writes it.
struct Touches {
    // Each touch is in one of these, and nothing that the game can see may depend on which.
    Vector<Touch> live;  // Awake or disturbed in the last step, in order of their shapes' indices.
    RestingTouches resting;
    // What separate events will need to say of shapes and bodies that are gone.
    Map<ShapeId, ContactSide> departed_shapes;
    Map<BodyId, ContactSide> departed_bodies;
};

// A kinematic body on its way to a pose.
struct Drive {
    Vec2 position{};
    float angle = 0;
    float seconds = 0;     // Left to go.
    bool arrived = false;  // It only remains to stop.
};

// What the game has done to a joint's anchors and stops: see windings.hpp.
struct JointChange {
    std::array<Vec2, anchors_move + 1> moves{};  // What is left of them.
    float last_pace = 0;                         // Of the change that was last taken up.
    std::uint32_t steps_left = 1;                // To spread the moves over.
    std::uint32_t steps_since = 0;               // That change.
    bool is_winding = false;
    bool is_fresh = false;  // There has been another.
};

// A part and where it is.
struct PlacedPart {
    std::uint32_t part = 0;
    Hull hull{};
    Transform frame{};
};

[[nodiscard]] inline float restitution_threshold(const WorldDef& def) {
    return def.restitution_threshold.value_or(def.units_per_meter);
}

[[nodiscard]] inline Vec2 free_part(Vec2 v, Vec2 locks) { return {locks.x == 0 ? v.x : 0, locks.y == 0 ? v.y : 0}; }

struct State {
    WorldDef def;  // Without the settings that snapshots leave alone.
    std::uint64_t step_count = 0;
    float last_dt = 0;                   // Of the step under way, or else of the last.
    std::uint64_t first_new_serial = 1;  // The catalog's next serial when the last step began.
    Shared<Catalog> catalog;

    // For each body. Of a node, the lists of pairs, the colours, the count of joints and the extents are derived.
    ReadMostlyArray<Motion, RecordArray<Motion>> motions{1};
    ReadMostlyArray<Node> nodes{1};
    IndexSet awake_bodies;
    Map<std::uint32_t, Drive> drives;

    ReadMostlyArray<JointLoad, RecordArray<JointLoad>> loads{1};  // For each joint.
    Map<std::uint32_t, JointChange> joint_changes;
    Space space;
    Pairs pairs;
    Touches touches;

    // Work left for the next step.
    IndexSet rejudged_bodies;  // The rules of their pairs may have changed, or the points of those that rest.
    IndexSet rejudged_parts;   // The same for these alone, since a body may be a whole level.
    IndexSet reshaped_bodies;  // Their extents are out of date.
    bool rejudge_all = false;

    // Derived.
    IndexSet awake_joints;     // Both bodies are enabled, and one is awake.
    IndexSet sensor_carriers;  // Bodies with solid parts and sensors too. See Extents.
    // For what the schedule reads that no set above tracks, such as a joint's kind or a pair's conveyor.
    Revision constraint_changes;

    State() = default;
    State& operator=(const State&) = default;

    [[nodiscard]] Tolerances tolerances() const { return {def.units_per_meter}; }

    [[nodiscard]] BodyId body_id(std::uint32_t body) const { return {body, nodes[body].generation}; }
    [[nodiscard]] ShapeId shape_id(std::uint32_t shape) const { return {shape, catalog->shapes[shape].generation}; }
    [[nodiscard]] JointId joint_id(std::uint32_t joint) const { return {joint, catalog->joints[joint].generation}; }

    [[nodiscard]] CAROM_INLINE bool is_awake(std::uint32_t body) const { return awake_bodies.contains(body); }
    [[nodiscard]] bool is_dynamic(std::uint32_t body) const { return nodes[body].type == BodyType::dynamic; }
    // Made since the last step began. Building it up does not wake it.
    [[nodiscard]] bool is_new(std::uint32_t body) const { return catalog->bodies[body].serial >= first_new_serial; }
    // 1 along each axis that the body is locked on, or else 0.
    [[nodiscard]] Vec2 locks(std::uint32_t body) const {
        return !is_lean && catalog->restraints.size() != 0 ? catalog->restraints[body].locked : Vec2{};
    }
    [[nodiscard]] std::uint32_t body_of(std::uint32_t part) const { return catalog->covers[part].hull.body; }
    [[nodiscard]] bool is_sensor(std::uint32_t part) const {
        return (catalog->parts[part].traits & part_trait::sensor) != 0;
    }
    [[nodiscard]] bool is_one_way(std::uint32_t part) const {
        return (catalog->parts[part].traits & part_trait::one_way) != 0;
    }
    [[nodiscard]] CAROM_INLINE bool is_carried_sensor(std::uint32_t part) const {
        return sensor_carriers.contains(body_of(part)) && is_sensor(part);
    }
    [[nodiscard]] const ShapeInfo& shape_of(std::uint32_t part) const {
        return catalog->shapes[catalog->parts[part].shape];
    }

    [[nodiscard]] PlacedPart placed(std::uint32_t part) const {
        const PartHull& hull = catalog->covers[part].hull;
        return {
            part, {&catalog->vertices[hull.first_vertex], hull.vertex_count, hull.radius}, motions[hull.body].frame};
    }

  protected:
    State(const State&) = default;  // For Frozen.
};

// Changes whenever the awake bodies do, or what acts between them.
[[nodiscard]] inline std::uint64_t graph_revision(const State& state) {
    return state.awake_bodies.revision() + state.awake_joints.revision() + state.pairs.linked.revision() +
           state.constraint_changes.count();
}

[[nodiscard]] inline bool exists(const State& state, BodyId id) {
    return id.index < state.nodes.size() && state.nodes[id.index].alive &&
           state.nodes[id.index].generation == id.generation;
}

[[nodiscard]] inline bool exists(const State& state, ShapeId id) {
    const PagedArray<ShapeInfo>& shapes = state.catalog->shapes;
    return id.index < shapes.size() && shapes[id.index].body != 0 && shapes[id.index].generation == id.generation;
}

[[nodiscard]] inline bool exists(const State& state, JointId id) {
    const Vector<JointInfo>& joints = state.catalog->joints;
    return id.index < joints.size() && joints[id.index].serial != 0 && joints[id.index].generation == id.generation;
}

[[nodiscard]] inline bool has_part(const State& state, ShapeId shape, std::uint32_t part) {
    return exists(state, shape) && state.catalog->part_pool.in_use(part) &&
           state.catalog->parts[part].shape == shape.index;
}

// The visitor may remove what it is given, and nothing else.
template <class Visit>
void for_each_part(const State& state, std::uint32_t body, Visit visit) {
    for (std::uint32_t part = state.nodes[body].first_part; part != 0;) {
        visit(std::exchange(part, state.catalog->parts[part].next));
    }
}

template <class Visit>
void for_each_part(const State& state, const ShapeInfo& shape, Visit visit) {
    std::uint32_t part = shape.first_part;
    for (std::uint32_t left = shape.part_count; left > 0; --left) {
        visit(std::exchange(part, state.catalog->parts[part].next));
    }
}

template <class Visit>
void for_each_shape(const State& state, std::uint32_t body, Visit visit) {
    for (std::uint32_t shape = state.catalog->bodies[body].first_shape; shape != 0;) {
        visit(std::exchange(shape, state.catalog->shapes[shape].next));
    }
}

// Calls `visit(pair, other body)`.
template <class Visit>
void for_each_pair(const State& state, std::uint32_t body, Visit visit) {
    for_each_edge(state.pairs.links, state.pairs.ends, state.nodes[body].first_pair, visit);
}

// Calls `visit(joint, other body)`.
template <class Visit>
void for_each_joint(const State& state, std::uint32_t body, Visit visit) {
    const Catalog& catalog = *state.catalog;
    for_each_edge(catalog.joint_links, catalog.joint_ends, catalog.bodies[body].first_joint, visit);
}

[[nodiscard]] inline bool has_joints(const State& state, std::uint32_t body) {
    return state.catalog->bodies[body].first_joint != 0;
}

}  // namespace carom::detail
