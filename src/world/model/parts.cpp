#include "world/model/parts.hpp"

#include "base/growth.hpp"
#include "world/contacts/pairs.hpp"
#include "world/graph/sleep.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t boxes_per_job = 512;

// The smallest rectangle with a side along one of the hull's first edges.
PartCover cover_of(const PartHull& hull, std::span<const HullVertex> vertices, const Tolerances& tolerances) {
    constexpr std::size_t most_tries = 8;
    PartCover cover{.hull = hull};
    float least_size = unlimited;
    for (const HullVertex& edge : vertices.first(std::min(vertices.size(), most_tries))) {
        const Transform frame{edge.point, {edge.normal.x, edge.normal.y}};
        Bounds box = empty_bounds;
        for (const HullVertex& vertex : vertices) {
            const Vec2 local = to_local(frame, vertex.point);
            box = merged(box, {local, local});
        }
        const Vec2 half = 0.5F * (box.max - box.min);
        if (half.x + half.y < least_size) {
            least_size = half.x + half.y;
            cover.disc.center = to_world(frame, box.min + half);
            cover.axes = {half.x * edge.normal, half.y * perpendicular(edge.normal)};
        }
    }
    for (const HullVertex& vertex : vertices) {
        cover.disc.reach = std::max(cover.disc.reach, length(vertex.point - cover.disc.center));
    }
    cover.disc.margin = hull.radius + 0.5F * tolerances.speculative;
    return cover;
}

void count_part(Catalog& catalog, std::uint32_t part, int change) {
    const auto amount = static_cast<std::uint32_t>(change);
    catalog.sensor_parts += (catalog.parts[part].traits & part_trait::sensor) != 0 ? amount : 0;
    catalog.testing_parts += catalog.filters[part].other.contact_test != 0 ? amount : 0;
}

void copy_def(Catalog& catalog, std::uint32_t index) {
    Part& part = catalog.parts[index];
    const ShapeInfo& shape = catalog.shapes[part.shape];
    const ShapeDef& def = shape.def;
    part.traits = static_cast<std::uint8_t>(
        (def.sensor ? part_trait::sensor : 0U) | (def.one_way ? part_trait::one_way : 0U) |
        (def.surface_velocity != Vec2{} ? part_trait::conveyor : 0U) | (shape.part_count > 1 ? part_trait::piece : 0U));
    part.friction = def.friction;
    part.restitution = def.restitution;
    catalog.filters[index] = {{def.filter.category, def.filter.mask},
                              {def.filter.contact_test, def.filter.group, shape.body}};
    count_part(catalog, index, 1);
}

void place_part(Engine& engine, std::uint32_t part) {
    State& state = engine.state;
    const PlacedPart placed = engine.placed(part);
    const PartCover& cover = engine.catalog().covers[part];
    const Tolerances tolerances = engine.tolerances();
    PartBoxes& boxes = state.boxes[part];
    boxes.tight = inflated(bounds_of(placed.hull, placed.frame), 0.5F * tolerances.speculative);
    engine.index_is_current.store(false, std::memory_order_relaxed);
    if (contains(boxes.padded, boxes.tight)) {
        return;
    }
    const bool moves = state.nodes[cover.hull.body].type != BodyType::fixed;
    const float padding = std::min(padding_share * (cover.disc.reach + cover.disc.margin), tolerances.max_padding);
    boxes.padded = inflated(boxes.tight, moves ? padding : 0);
    state.moved_parts.insert(part);
    if (!state.awake_parts.contains(part)) {
        BoxForest& resting = state.resting.edit();
        resting.erase(part);
        resting.insert(part, boxes.padded);
    }
}

void admit_part(Engine& engine, std::uint32_t part) {
    if (engine.is_awake(engine.body_of(part))) {
        engine.state.awake_parts.insert(part);
        engine.awake_parts_are_listed = false;
    }
    place_part(engine, part);
}

void dismiss_part(Engine& engine, std::uint32_t part) {
    State& state = engine.state;
    if (state.awake_parts.contains(part)) {
        state.awake_parts.erase(part);
        engine.awake_parts_are_listed = false;
    } else {
        state.resting.edit().erase(part);
    }
    state.moved_parts.erase(part);
    state.refiltered_parts.erase(part);
    state.boxes[part] = {};
    engine.index_is_current.store(false, std::memory_order_relaxed);
}

void compact_vertices(Catalog& catalog) {
    std::vector<HullVertex> kept{HullVertex{}};
    kept.reserve(catalog.vertices.size());
    catalog.part_pool.for_each([&](std::uint32_t part) {
        PartHull& hull = catalog.covers[part].hull;
        const auto first = catalog.vertices.begin() + hull.first_vertex;
        hull.first_vertex = static_cast<std::uint32_t>(kept.size());
        kept.insert(kept.end(), first, first + hull.vertex_count);
    });
    catalog.vertices.swap(kept);
    catalog.unused_vertices = 0;
}

}  // namespace

void derive_part(Catalog& catalog, std::uint32_t index, const Tolerances& tolerances) {
    const PartHull hull = catalog.covers[index].hull;
    const auto vertices = std::span<const HullVertex>(catalog.vertices).subspan(hull.first_vertex, hull.vertex_count);
    catalog.covers[index] = cover_of(hull, vertices, tolerances);
    catalog.most_vertices = std::max(catalog.most_vertices, hull.vertex_count);

    Part& part = catalog.parts[index];
    Vec2 offset{};
    for (const HullVertex& vertex : vertices) {
        offset += vertex.point - vertices[0].point;
    }
    part.centroid = vertices[0].point + offset / static_cast<float>(vertices.size());
    float inside = unlimited;
    for (const HullVertex& edge : vertices) {
        inside = std::min(inside, dot(edge.point - part.centroid, edge.normal));
    }
    part.thickness = (vertices.size() > 2 ? std::max(inside, 0.0F) : 0) + hull.radius;
    copy_def(catalog, index);
}

void add_parts(Engine& engine, std::uint32_t shape, const CookedShape& cooked) {
    State& state = engine.state;
    Catalog& catalog = state.catalog.edit();
    ShapeInfo& info = catalog.shapes[shape];
    Node& node = state.nodes[info.body];
    info.part_count = static_cast<std::uint32_t>(cooked.pieces.size());
    for (const CookedShape::Piece& piece : cooked.pieces) {
        const std::uint32_t part = catalog.part_pool.acquire();
        if (part == catalog.parts.size()) {
            extend(1, catalog.parts, catalog.covers, catalog.filters, state.boxes);
        }
        catalog.parts[part] = {.shape = shape, .next = node.first_part};
        catalog.parts[node.first_part].previous = part;
        node.first_part = info.first_part = part;

        catalog.covers[part].hull = {static_cast<std::uint32_t>(catalog.vertices.size()), piece.count, cooked.radius,
                                     info.body};
        const auto first = cooked.vertices.begin() + piece.first;
        make_room(catalog.vertices, piece.count);
        catalog.vertices.insert(catalog.vertices.end(), first, first + piece.count);
        derive_part(catalog, part, engine.tolerances());
        if (node.enabled) {
            admit_part(engine, part);
        }
    }
}

void remove_parts(Engine& engine, std::uint32_t shape) {
    State& state = engine.state;
    Catalog& catalog = state.catalog.edit();
    ShapeInfo& info = catalog.shapes[shape];
    for_each_pair(engine, info.body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        const PairEnds& ends = state.pairs.ends[pair];
        if (catalog.parts[ends.part_a].shape == shape || catalog.parts[ends.part_b].shape == shape) {
            if (may_support(state, pair)) {
                wake_pair(engine, pair);
            }
            remove_pair(engine, pair);
        }
    });

    for_each_part(engine, info, [&](std::uint32_t part) {
        if (state.nodes[info.body].enabled) {
            dismiss_part(engine, part);
        }
        const Part& gone = catalog.parts[part];
        (gone.previous == 0 ? state.nodes[info.body].first_part : catalog.parts[gone.previous].next) = gone.next;
        catalog.parts[gone.next].previous = gone.previous;
        count_part(catalog, part, -1);
        catalog.unused_vertices += catalog.covers[part].hull.vertex_count;
        catalog.covers[part] = {};
        catalog.part_pool.release(part);
    });
    info.first_part = info.part_count = 0;
    engine.touches_are_current = false;

    // Waiting for this much waste keeps the cost of compacting in proportion to the removals.
    if (catalog.unused_vertices > catalog.vertices.size() / 2 + catalog.part_pool.end()) {
        compact_vertices(catalog);
    }
}

void refresh_parts(Engine& engine, std::uint32_t shape) {
    engine.crowd_is_known = false;
    Catalog& catalog = engine.state.catalog.edit();
    for_each_part(engine, catalog.shapes[shape], [&](std::uint32_t part) {
        count_part(catalog, part, -1);
        copy_def(catalog, part);
    });
}

void enter_broadphase(Engine& engine, std::uint32_t body) {
    for_each_part(engine, body, [&](std::uint32_t part) { admit_part(engine, part); });
}

void leave_broadphase(Engine& engine, std::uint32_t body) {
    for_each_pair(engine, body, [&](std::uint32_t pair, std::uint32_t /*other*/) { remove_pair(engine, pair); });
    for_each_part(engine, body, [&](std::uint32_t part) { dismiss_part(engine, part); });
    engine.touches_are_current = false;
}

void place_parts(Engine& engine, std::uint32_t body) {
    if (engine.state.nodes[body].enabled) {
        for_each_part(engine, body, [&](std::uint32_t part) { place_part(engine, part); });
    }
}

void forget_points(Engine& engine, std::uint32_t body) {
    for_each_pair(engine, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        PairStatus& status = engine.state.pairs.statuses[pair];
        status.flags |= pair_flag::stale;
        // From a callback it is too late to find new points, so the pair sits this solve out.
        if (engine.before_solve && (status.rules & pair_rule::solid) != 0) {
            status.rules |= pair_rule::skipped;
            engine.lists.changed.push_back(pair);
            engine.lists.overridden.push_back(pair);
        }
    });
}

void refilter_part(Engine& engine, std::uint32_t part) {
    State& state = engine.state;
    if (state.nodes[engine.body_of(part)].enabled && state.boxes[part].searched != empty_bounds) {
        state.boxes[part].searched = empty_bounds;
        state.moved_parts.insert(part);
        state.refiltered_parts.insert(part);
    }
}

std::span<const std::uint32_t> awake_parts(Engine& engine) {
    std::vector<std::uint32_t>& list = engine.lists.awake_parts;
    if (!std::exchange(engine.awake_parts_are_listed, true)) {
        engine.state.awake_parts.list(list);
        list.insert(list.end(), max_lanes, 0);
        engine.crowd_is_known = false;
    }
    return {list.data(), list.size() - max_lanes};
}

void update_awake_boxes(Engine& engine) {
    State& state = engine.state;
    const std::span<const std::uint32_t> parts = awake_parts(engine);
    const auto count = static_cast<std::uint32_t>(parts.size());
    const BoxJob job{state.motions.data(), engine.catalog().covers.data(), state.boxes.data(),
                     engine.rates.tolerances.max_padding};
    engine.team->for_each((count + boxes_per_job - 1) / boxes_per_job, count > 2 * boxes_per_job,
                          [&](std::uint32_t index, int worker) {
                              const std::uint32_t first = index * boxes_per_job;
                              std::array<std::uint32_t, boxes_per_job> moved;
                              const std::uint32_t moved_count = engine.kernels->update_boxes(
                                  job, parts.data() + first, std::min(boxes_per_job, count - first), moved.data());
                              std::vector<std::uint32_t>& out = engine.worker(worker).moved;
                              out.insert(out.end(), moved.begin(), moved.begin() + moved_count);
                          });
    for (Worker& worker : engine.workers) {
        for (const std::uint32_t part : worker.moved) {
            state.moved_parts.insert(part);
        }
        worker.moved.clear();
    }
    if (count > 0) {
        engine.index_is_current.store(false, std::memory_order_relaxed);
    }
}

ShapeIndex shape_index(Engine& engine) {
    State& state = engine.state;
    if (!engine.index_is_current.load(std::memory_order_acquire)) {
        const std::lock_guard lock(engine.index_mutex);
        if (!engine.index_is_current.load(std::memory_order_relaxed)) {
            commit_resting(state);
            engine.moving.clear();
            state.awake_parts.for_each(
                [&](std::uint32_t part) { engine.moving.insert(part, state.boxes[part].tight); });
            engine.moving.commit();
            engine.index_is_current.store(true, std::memory_order_release);
        }
    }
    return {*state.resting, engine.moving};
}

}  // namespace carom::detail
