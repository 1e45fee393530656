// From a world's state to the records of a snapshot file.
#include "snapshot/records.hpp"

#include "world/model/ignored.hpp"

#include <algorithm>

namespace carom::detail::snapshot_file {
namespace {

template <class Slots>
Vector<std::uint32_t> generations_of(const Slots& slots, const IndexPool& pool) {
    Vector<std::uint32_t> generations;
    for (std::uint32_t index = 1; index < pool.end(); ++index) {
        generations.push_back(slots[index].generation);
    }
    return generations;
}

SavedPart capture_part(const State& state, std::uint32_t part) {
    const Catalog& catalog = *state.catalog;
    const PartHull& hull = catalog.covers[part].hull;
    const auto first = catalog.vertices.data() + hull.first_vertex;
    return {.index = part,
            .shape = catalog.parts[part].shape,
            .radius = hull.radius,
            .vertices = {first, first + hull.vertex_count},
            .boxes = state.nodes[hull.body].enabled ? std::optional(state.space.boxes[part]) : std::nullopt,
            .moved = state.space.moved_parts.contains(part),
            .refiltered = state.space.refiltered_parts.contains(part)};
}

SavedBody capture_body(const State& state, std::uint32_t body) {
    const Catalog& catalog = *state.catalog;
    SavedBody saved{.index = body,
                    .info = catalog.bodies[body],
                    .node = state.nodes[body],
                    .motion = state.motions[body],
                    .awake = state.awake_bodies.contains(body),
                    .bullet = catalog.bullets.contains(body),
                    .rejudged = state.rejudged_bodies.contains(body),
                    .reshaped = state.reshaped_bodies.contains(body)};
    for_each_part(state, body, [&](std::uint32_t part) { saved.rejudged |= state.rejudged_parts.contains(part); });
    if (const auto drive = state.drives.find(body); drive != state.drives.end()) {
        saved.drive = drive->second;
    }
    for (std::uint32_t shape = saved.info.first_shape; shape != 0; shape = catalog.shapes[shape].next) {
        saved.shapes.push_back({shape, unpacked(catalog.shapes[shape].geometry), catalog.shapes[shape].def.unpacked()});
    }
    for (std::uint32_t part = saved.node.first_part; part != 0; part = catalog.parts[part].next) {
        saved.parts.push_back(capture_part(state, part));
    }
    if (saved.info.sleep_speed >= 0) {
        saved.sleep_speed = saved.info.sleep_speed;
    }
    for (const std::uint32_t other : ignored_by(catalog, body)) {
        if (other < body) {
            saved.ignored.push_back(other);
        }
    }
    return saved;
}

Vector<SavedPair> capture_pairs(const Pairs& pairs) {
    Vector<SavedPair> saved;
    saved.reserve(pairs.pool.size());
    pairs.pool.for_each([&](std::uint32_t pair) {
        saved.push_back(
            {pairs.ends[pair].part_a, pairs.ends[pair].part_b, pairs.statuses[pair], pairs.manifolds[pair]});
    });
    std::sort(saved.begin(), saved.end(), [](const SavedPair& x, const SavedPair& y) {
        return std::pair(x.part_a, x.part_b) < std::pair(y.part_a, y.part_b);
    });
    return saved;
}

Vector<Touch> capture_touches(const Touches& touches) {
    Vector<Touch> saved = touches.live;
    touches.resting.for_each([&](const Touch& touch) { saved.push_back(touch); });
    std::sort(saved.begin(), saved.end(), comes_before);
    return saved;
}

}  // namespace

SavedWorld capture(const State& state) {
    const Catalog& catalog = *state.catalog;
    SavedWorld saved{.def = state.def,
                     .step_count = state.step_count,
                     .last_dt = state.last_dt,
                     .next_serial = catalog.next_serial,
                     .first_new_serial = state.first_new_serial,
                     .layer_names = catalog.layer_names,
                     .taken_categories = catalog.taken_categories,
                     .highest_group = catalog.highest_group,
                     .lowest_group = catalog.lowest_group,
                     .rejudge_all = state.rejudge_all,
                     .body_generations = generations_of(state.nodes, catalog.body_pool),
                     .shape_generations = generations_of(catalog.shapes, catalog.shape_pool),
                     .joint_generations = generations_of(catalog.joints, catalog.joint_pool),
                     .pairs = capture_pairs(state.pairs),
                     .touches = capture_touches(state.touches)};
    for (std::uint32_t part = 1; part < catalog.part_pool.end(); ++part) {
        if (!catalog.part_pool.in_use(part)) {
            saved.free_parts.push_back(part);
        }
    }
    catalog.body_pool.for_each([&](std::uint32_t body) { saved.bodies.push_back(capture_body(state, body)); });
    catalog.joint_pool.for_each([&](std::uint32_t joint) {
        const JointEnds& ends = catalog.joint_ends[joint];
        saved.joints.push_back({joint, ends.body_a, ends.body_b, catalog.joints[joint], state.loads[joint]});
        if (const auto change = state.joint_changes.find(joint); change != state.joint_changes.end()) {
            saved.joints.back().change = change->second;
        }
    });
    for (const auto& [shape, side] : state.touches.departed_shapes) {
        saved.departed_shapes.push_back(side);
    }
    for (const auto& [body, side] : state.touches.departed_bodies) {
        saved.departed_bodies.push_back(side);
    }
    return saved;
}

}  // namespace carom::detail::snapshot_file
