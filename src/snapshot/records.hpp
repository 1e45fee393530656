// What a snapshot file holds. Records wrap the engine's own structs, of which only the fields that are listed in
// snapshot/fields.hpp are stored.
#pragma once

#include "base/memory.hpp"
#include "snapshot/frozen_state.hpp"

#include <carom/error.hpp>

namespace carom::detail::snapshot_file {

struct SavedShape {
    std::uint32_t index = 0;
    Geometry geometry{};
    ShapeDef def{};
};

// Hulls are stored, and not cooked again, since a later release may split a polygon in another way.
struct SavedPart {
    std::uint32_t index = 0;
    std::uint32_t shape = 0;
    float radius = 0;
    Vector<HullVertex> vertices{};
    std::optional<PartBoxes> boxes{};  // Unless its body is disabled.
    bool moved = false;
    bool refiltered = false;
};

struct SavedBody {
    std::uint32_t index = 0;
    BodyInfo info{};
    Node node{};
    std::uint8_t substep_doublings = 0;  // Only in version 1, in place of the substeps that it wants.
    Motion motion{};
    bool awake = false;
    bool bullet = false;
    bool rejudged = false;
    bool reshaped = false;
    std::optional<Drive> drive{};
    Vector<SavedShape> shapes{};  // In the order of the body's lists.
    Vector<SavedPart> parts{};
    std::optional<float> sleep_speed{};
    Vector<std::uint32_t> ignored{};  // The bodies with lower indices that it ignores, in order.
};

struct SavedJoint {
    std::uint32_t index = 0;
    std::uint32_t body_a = 0;
    std::uint32_t body_b = 0;
    JointInfo info{};
    JointLoad load{};
    std::optional<JointChange> change{};
};

struct SavedPair {
    std::uint32_t part_a = 0;
    std::uint32_t part_b = 0;
    PairStatus status{};
    Manifold manifold{};
};

struct SavedWorld {
    WorldDef def{};
    std::uint64_t step_count = 0;
    float last_dt = 0;
    std::uint64_t next_serial = 1;
    std::uint64_t first_new_serial = 1;
    Vector<String> layer_names{};
    Categories taken_categories = 0;
    std::int32_t highest_group = 0;
    std::int32_t lowest_group = 0;
    bool rejudge_all = false;

    // For each index from 1 that was ever used, so that ids go on as they would have.
    Vector<std::uint32_t> body_generations{};
    Vector<std::uint32_t> shape_generations{};
    Vector<std::uint32_t> joint_generations{};
    Vector<std::uint32_t> free_parts{};

    Vector<SavedBody> bodies{};
    Vector<SavedJoint> joints{};
    Vector<SavedPair> pairs{};  // In order of their parts, because their own indices depend on the threads.
    Vector<Touch> touches{};
    Vector<ContactSide> departed_shapes{};
    Vector<ContactSide> departed_bodies{};
};

[[nodiscard]] SavedWorld capture(const State& state);

// Checks everything, and works out what is derived with the engine's own functions.
Result<FrozenState> rebuild(SavedWorld saved);

}  // namespace carom::detail::snapshot_file
