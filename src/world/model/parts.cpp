#include "world/model/parts.hpp"

#include "base/growth.hpp"

namespace carom::detail {
namespace {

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
    catalog.field_parts += (catalog.parts[part].traits & part_trait::field) != 0 ? amount : 0;
    catalog.testing_parts += catalog.filters[part].other.contact_test != 0 ? amount : 0;
}

void copy_def(Catalog& catalog, std::uint32_t index) {
    Part& part = catalog.parts[index];
    const ShapeInfo& shape = catalog.shapes[part.shape];
    const StoredShapeDef& def = shape.def;
    const RareShapeSettings& rare = def.rare();
    const SegmentMaterial material = def.material(part.segment);
    const bool one_way = rare.one_way || solid_side(shape) != Side::both;
    const bool conveyor = rare.surface_velocity != Vec2{} || material.surface_speed != 0;
    part.traits = static_cast<std::uint8_t>(
        (def.sensor ? part_trait::sensor : 0U) | (one_way ? part_trait::one_way : 0U) |
        (conveyor ? part_trait::conveyor : 0U) | (shape.part_count > 1 ? part_trait::piece : 0U) |
        (rare.field ? part_trait::field : 0U));
    part.friction = material.friction;
    part.restitution = material.restitution;
    if (!is_lean && (material.rolling_resistance != 0 || catalog.rolling_resistances.size() != 0)) {
        extend(catalog.parts.size() - catalog.rolling_resistances.size(), catalog.rolling_resistances);
        catalog.rolling_resistances[index] = material.rolling_resistance;
    }
    catalog.filters[index] = {{def.filter.category, def.filter.mask},
                              {def.filter.contact_test, def.filter.group, shape.body}};
    count_part(catalog, index, 1);
    catalog.filter_changes.bump();
}

void compact_vertices(Catalog& catalog) {
    Vector<HullVertex> kept;
    kept.reserve(catalog.vertices.size());
    catalog.part_pool.for_each([&](std::uint32_t part) {
        PartHull& hull = catalog.covers[part].hull;
        const auto first = catalog.vertices.data() + hull.first_vertex;
        hull.first_vertex = static_cast<std::uint32_t>(kept.size()) + 1;
        append(kept, first, first + hull.vertex_count);
    });
    catalog.vertices.resize(1);
    catalog.vertices.append(kept);
    catalog.unused_vertices = 0;
}

}  // namespace

void attach_shape(Catalog& catalog, std::uint32_t shape, std::uint32_t body, const Geometry& geometry,
                  StoredShapeDef def) {
    note_group(catalog, def.filter.group);
    ShapeInfo& info = catalog.shapes[shape];
    BodyInfo& owner = catalog.bodies[body];
    info.body = body;
    info.geometry = stored(geometry);
    info.def = std::move(def);
    info.previous = std::exchange(owner.last_shape, shape);
    (info.previous == 0 ? owner.first_shape : catalog.shapes[info.previous].next) = shape;
}

void release_shape(Catalog& catalog, std::uint32_t shape) {
    ShapeInfo& info = catalog.shapes[shape];
    BodyInfo& body = catalog.bodies[info.body];
    (info.previous == 0 ? body.first_shape : catalog.shapes[info.previous].next) = info.next;
    (info.next == 0 ? body.last_shape : catalog.shapes[info.next].previous) = info.previous;
    const std::uint32_t generation = info.generation;
    info = {};
    info.generation = generation;
    catalog.shape_pool.release(shape);
}

void derive_part(Catalog& catalog, std::uint32_t index, const Tolerances& tolerances) {
    const PartHull hull = catalog.covers[index].hull;
    const auto vertices = std::span(catalog.vertices.data() + hull.first_vertex, hull.vertex_count);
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

void add_parts(State& state, std::uint32_t shape, const CookedShape& cooked) {
    Catalog& catalog = state.catalog.edit();
    ShapeInfo& info = catalog.shapes[shape];
    Node& node = state.nodes.edit(info.body);
    info.part_count = static_cast<std::uint32_t>(cooked.pieces.size());
    for (const CookedShape::Piece& piece : cooked.pieces) {
        const std::uint32_t part = catalog.part_pool.acquire();
        if (part == catalog.parts.size()) {
            extend(1, catalog.parts, catalog.covers, catalog.filters);
        }
        catalog.parts[part] = {.shape = shape, .next = node.first_part, .segment = piece.segment};
        catalog.parts[node.first_part].previous = part;
        node.first_part = info.first_part = part;

        catalog.covers[part].hull = {static_cast<std::uint32_t>(catalog.vertices.size()), piece.count, cooked.radius,
                                     info.body};
        catalog.vertices.append(std::span(cooked.vertices).subspan(piece.first, piece.count));
        derive_part(catalog, part, state.tolerances());
    }
}

void release_parts(State& state, std::uint32_t shape) {
    Catalog& catalog = state.catalog.edit();
    ShapeInfo& info = catalog.shapes[shape];
    for_each_part(state, info, [&](std::uint32_t part) {
        const Part& gone = catalog.parts[part];
        (gone.previous == 0 ? state.nodes.edit(info.body).first_part : catalog.parts[gone.previous].next) = gone.next;
        catalog.parts[gone.next].previous = gone.previous;
        count_part(catalog, part, -1);
        catalog.unused_vertices += catalog.covers[part].hull.vertex_count;
        catalog.covers[part] = {};
        catalog.part_pool.release(part);
    });
    info.first_part = info.part_count = 0;

    // Waiting for this much waste keeps the cost of compacting in proportion to the removals.
    if (catalog.unused_vertices > catalog.vertices.size() / 2 + catalog.part_pool.end()) {
        compact_vertices(catalog);
    }
}

// A shape lists its parts from its last piece to its first.
bool can_reshape_parts(const State& state, std::uint32_t shape, const CookedShape& cooked) {
    const ShapeInfo& info = state.catalog->shapes[shape];
    bool alike = info.part_count == cooked.pieces.size();
    for_each_part(state, info, [&, piece = cooked.pieces.rbegin()](std::uint32_t part) mutable {
        alike = alike && state.catalog->covers[part].hull.vertex_count == piece++->count;
    });
    return alike;
}

void reshape_parts(State& state, std::uint32_t shape, const CookedShape& cooked) {
    Catalog& catalog = state.catalog.edit();
    auto piece = cooked.pieces.rbegin();
    for_each_part(state, catalog.shapes[shape], [&](std::uint32_t part) {
        PartHull& hull = catalog.covers[part].hull;
        hull.radius = cooked.radius;
        for (std::uint32_t i = 0; i < piece->count; ++i) {
            catalog.vertices[hull.first_vertex + i] = cooked.vertices[piece->first + i];
        }
        catalog.parts[part].segment = piece++->segment;
        const std::uint8_t traits = catalog.parts[part].traits;
        count_part(catalog, part, -1);
        derive_part(catalog, part, state.tolerances());
        if (catalog.parts[part].traits != traits) {
            state.rejudged_parts.insert(part);
        }
    });
}

void refresh_parts(State& state, std::uint32_t shape) {
    Catalog& catalog = state.catalog.edit();
    for_each_part(state, catalog.shapes[shape], [&](std::uint32_t part) {
        count_part(catalog, part, -1);
        copy_def(catalog, part);
    });
}

}  // namespace carom::detail
