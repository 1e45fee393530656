// World's calls for shapes.
#include "world/contacts/contact_view.hpp"
#include "world/contacts/pairs.hpp"
#include "world/edit/lifetime.hpp"
#include "world/graph/sleep.hpp"
#include "world/model/mass.hpp"
#include "world/model/parts.hpp"
#include "world/runtime/checks.hpp"

namespace carom {
namespace detail {
namespace {

// Leaves the result in Engine::cooked.
bool cook_for(Engine& engine, std::uint32_t body, const Geometry& geometry, const ShapeDef& def,
              std::string_view call) {
    if (!check_def(def).pass(engine, call)) {
        return false;
    }
    const Transform placement{def.offset, Rotation::from_angle(def.angle)};
    if (const auto cause = cook(geometry, placement, engine.cooked)) {
        return engine.refuse(ErrorCode::invalid_argument, call, *cause);
    }
    if (engine.catalog().part_pool.size() + engine.cooked.pieces.size() > most_objects) {
        return engine.refuse(ErrorCode::limit_reached, call, "a world holds at most 2^26 convex pieces");
    }
    const float mass = engine.is_dynamic(body) && !def.sensor ? def.density * engine.cooked.area : 0;
    return Checks().within("the mass (density times area)", mass, 0, greatest_mass).pass(engine, call);
}

void wake_reshaped(Engine& engine, std::uint32_t body) {
    if (!engine.is_new(body)) {
        wake(engine, body);
    }
}

void replace_parts(Engine& engine, std::uint32_t shape) {
    remove_parts(engine, shape);
    add_parts(engine, shape, engine.cooked);
    ShapeInfo& info = engine.state.catalog.edit().shapes[shape];
    info.sums = mass_sums(engine.cooked);
    recount_mass(engine, info.body);
    wake_reshaped(engine, info.body);
}

void refresh_surfaces(Engine& engine, std::uint32_t shape) {
    Pairs& pairs = engine.state.pairs;
    const Catalog& catalog = engine.catalog();
    for_each_pair(engine, catalog.shapes[shape].body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        if (catalog.parts[pairs.ends[pair].part_a].shape == shape ||
            catalog.parts[pairs.ends[pair].part_b].shape == shape) {
            refresh_material(engine, pair);
            pairs.statuses[pair].flags |= pair_flag::stale;
            if (may_support(engine.state, pair)) {
                wake_pair(engine, pair);
            }
        }
    });
}

// For a def that leaves the geometry where it is. Each kind of change costs only what it must.
void redefine_shape(Engine& engine, std::uint32_t shape, const ShapeDef& def) {
    Catalog& catalog = engine.state.catalog.edit();
    ShapeInfo& info = catalog.shapes[shape];
    const ShapeDef old = std::exchange(info.def, def);
    note_group(catalog, def.filter.group);
    refresh_parts(engine, shape);
    engine.state.rejudged_bodies.insert(info.body);

    if (def.filter != old.filter) {
        for_each_part(engine, info, [&](std::uint32_t part) { refilter_part(engine, part); });
    }
    if (def.friction != old.friction || def.restitution != old.restitution ||
        def.surface_velocity != old.surface_velocity || def.one_way != old.one_way) {
        refresh_surfaces(engine, shape);
    }
    if (def.density != old.density || def.sensor != old.sensor) {
        recount_mass(engine, info.body);
        wake_reshaped(engine, info.body);
    }
}

}  // namespace

void note_group(Catalog& catalog, std::int32_t group) {
    catalog.highest_group = std::max(catalog.highest_group, group);
    catalog.lowest_group = std::min(catalog.lowest_group, group);
}

void remove_shape(Engine& engine, std::uint32_t shape) {
    if (has_touches(engine)) {
        engine.state.departed_shapes[engine.shape_id(shape)] = side_of(engine, engine.shape_id(shape));
    }
    remove_parts(engine, shape);
    engine.shapes_departed = true;

    Catalog& catalog = engine.state.catalog.edit();
    ShapeInfo& info = catalog.shapes[shape];
    BodyInfo& body = catalog.bodies[info.body];
    (info.previous == 0 ? body.first_shape : catalog.shapes[info.previous].next) = info.next;
    (info.next == 0 ? body.last_shape : catalog.shapes[info.next].previous) = info.previous;
    const std::uint32_t generation = info.generation;
    info = {};
    info.generation = generation;
    catalog.shape_pool.release(shape);
}

}  // namespace detail

ShapeId World::add_shape(BodyId body, const Geometry& geometry, const ShapeDef& def) {
    detail::Engine& engine = *engine_;
    if (!engine.check(body, "add_shape") || !detail::cook_for(engine, body.index, geometry, def, "add_shape")) {
        return {};
    }
    detail::Catalog& catalog = engine.state.catalog.edit();
    const std::uint32_t shape = catalog.shape_pool.acquire();
    catalog.shapes.grow_to(shape + 1);
    detail::ShapeInfo& info = catalog.shapes[shape];
    detail::BodyInfo& owner = catalog.bodies[body.index];
    info.generation = detail::next_generation(info.generation);
    info.body = body.index;
    info.geometry = geometry;
    info.def = def;
    info.sums = detail::mass_sums(engine.cooked);
    info.previous = std::exchange(owner.last_shape, shape);
    (info.previous == 0 ? owner.first_shape : catalog.shapes[info.previous].next) = shape;
    detail::note_group(catalog, def.filter.group);

    detail::add_parts(engine, shape, engine.cooked);
    detail::add_mass(engine, shape);
    detail::wake_reshaped(engine, body.index);
    return engine.shape_id(shape);
}

bool World::destroy(ShapeId shape) {
    if (!exists(shape)) {
        return false;
    }
    const std::uint32_t owner = body(shape).index;
    detail::remove_shape(*engine_, shape.index);
    detail::recount_mass(*engine_, owner);
    detail::wake_reshaped(*engine_, owner);
    engine_->listeners.note_loss(owner);
    return true;
}

bool World::exists(ShapeId shape) const { return detail::exists(engine_->state, shape); }

std::vector<ShapeId> World::shapes(BodyId body) const {
    std::vector<ShapeId> all;
    if (engine_->check(body, "shapes")) {
        detail::for_each_shape(*engine_, body.index,
                               [&](std::uint32_t shape) { all.push_back(engine_->shape_id(shape)); });
    }
    return all;
}

BodyId World::body(ShapeId shape) const {
    return engine_->check(shape, "body") ? engine_->body_id(engine_->catalog().shapes[shape.index].body) : BodyId{};
}

ShapeDef World::def(ShapeId shape) const {
    return engine_->check(shape, "def") ? engine_->catalog().shapes[shape.index].def : ShapeDef{};
}

bool World::set_def(ShapeId shape, const ShapeDef& def) {
    detail::Engine& engine = *engine_;
    if (!engine.check(shape, "set_def")) {
        return false;
    }
    const detail::ShapeInfo& info = engine.catalog().shapes[shape.index];
    const bool moved = def.offset != info.def.offset || def.angle != info.def.angle;
    const bool good = moved || def.density != info.def.density
                          ? detail::cook_for(engine, info.body, info.geometry, def, "set_def")
                          : detail::check_def(def).pass(engine, "set_def");
    if (good && def != info.def) {
        detail::redefine_shape(engine, shape.index, def);
        if (moved) {
            detail::replace_parts(engine, shape.index);
        }
    }
    return good;
}

Geometry World::geometry(ShapeId shape) const {
    return engine_->check(shape, "geometry") ? engine_->catalog().shapes[shape.index].geometry : Geometry{};
}

bool World::set_geometry(ShapeId shape, const Geometry& geometry) {
    detail::Engine& engine = *engine_;
    if (!engine.check(shape, "set_geometry")) {
        return false;
    }
    const detail::ShapeInfo& info = engine.catalog().shapes[shape.index];
    if (!detail::cook_for(engine, info.body, geometry, info.def, "set_geometry")) {
        return false;
    }
    engine.state.catalog.edit().shapes[shape.index].geometry = geometry;
    detail::replace_parts(engine, shape.index);
    return true;
}

Bounds World::bounds(ShapeId shape) const {
    if (!engine_->check(shape, "bounds")) {
        return {};
    }
    Bounds box = detail::empty_bounds;
    detail::for_each_part(*engine_, engine_->catalog().shapes[shape.index], [&](std::uint32_t part) {
        const detail::PlacedPart placed = engine_->placed(part);
        box = detail::merged(box, detail::bounds_of(placed.hull, placed.frame));
    });
    return box;
}

}  // namespace carom
