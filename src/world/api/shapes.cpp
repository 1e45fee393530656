// World's calls for shapes.
#include "world/edit/shapes.hpp"
#include "world/edit/edit.hpp"
#include "world/runtime/checks.hpp"

namespace carom {
namespace detail {
namespace {

// Leaves the result in Engine::cooked.
bool cook_for(Engine& engine, std::uint32_t body, const GeometryView& geometry, const StoredShapeDef& def,
              std::string_view call) {
    const Transform placement{def.offset, Rotation::from_angle(def.angle)};
    if (const auto cause = cook(geometry, placement, engine.cooked)) {
        return engine.errors.refuse(ErrorCode::invalid_argument, call, *cause);
    }
    if (engine.state.catalog->part_pool.size() + engine.cooked.pieces.size() > most_objects) {
        return engine.errors.refuse(ErrorCode::limit_reached, call, "a world holds at most 2^26 convex pieces");
    }
    const float mass = engine.state.is_dynamic(body) && !def.sensor ? def.density * engine.cooked.area : 0;
    return Checks().within("the mass (density times area)", mass, 0, greatest_mass).pass(engine.errors, call);
}

}  // namespace
}  // namespace detail

ShapeId World::add_shape(BodyId body, const Geometry& geometry, const ShapeDef& def) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    const detail::GeometryView view = detail::view_of(geometry);
    if (!engine.check(body, "add_shape") || !detail::check_def(def, view).pass(engine.errors, "add_shape")) {
        return {};
    }
    detail::StoredShapeDef stored(def);
    if (!detail::cook_for(engine, body.index, view, stored, "add_shape")) {
        return {};
    }
    return engine.state.shape_id(detail::add_shape(engine, body.index, geometry, std::move(stored), engine.cooked));
}

bool World::destroy(ShapeId shape) {
    const detail::Edit edit(*engine_);
    if (!exists(shape)) {
        return false;
    }
    detail::remove_shape(*engine_, shape.index);
    return true;
}

bool World::exists(ShapeId shape) const { return detail::exists(engine_->state, shape); }

std::vector<ShapeId> World::shapes(BodyId body) const {
    std::vector<ShapeId> all;
    if (engine_->check(body, "shapes")) {
        detail::for_each_shape(engine_->state, body.index,
                               [&](std::uint32_t shape) { all.push_back(engine_->state.shape_id(shape)); });
    }
    return all;
}

BodyId World::body(ShapeId shape) const {
    return engine_->check(shape, "body") ? engine_->state.body_id(engine_->state.catalog->shapes[shape.index].body)
                                         : BodyId{};
}

ShapeDef World::def(ShapeId shape) const {
    return engine_->check(shape, "def") ? engine_->state.catalog->shapes[shape.index].def.unpacked() : ShapeDef{};
}

bool World::set_def(ShapeId shape, const ShapeDef& def) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    if (!engine.check(shape, "set_def")) {
        return false;
    }
    const detail::ShapeInfo& info = engine.state.catalog->shapes[shape.index];
    const detail::GeometryView geometry = detail::view_of(info.geometry);
    if (!detail::check_def(def, geometry).pass(engine.errors, "set_def")) {
        return false;
    }
    const detail::StoredShapeDef stored(def);
    const bool moved = def.offset != info.def.offset || def.angle != info.def.angle;
    if ((moved || def.density != info.def.density || stored.sensor != info.def.sensor) &&
        !detail::cook_for(engine, info.body, geometry, stored, "set_def")) {
        return false;
    }
    if (stored != info.def) {
        detail::redefine_shape(engine, shape.index, stored);
        if (moved) {
            detail::replace_parts(engine, shape.index, engine.cooked);
        }
    }
    return true;
}

bool World::set_friction(ShapeId shape, float friction) {
    const detail::Edit edit(*engine_);
    constexpr std::string_view call = "set_friction";
    if (!engine_->check(shape, call) ||
        !detail::Checks().within("friction", friction, 0, detail::greatest_coefficient).pass(engine_->errors, call)) {
        return false;
    }
    detail::StoredShapeDef changed = engine_->state.catalog->shapes[shape.index].def;
    if (std::exchange(changed.friction, friction) != friction) {
        detail::redefine_shape(*engine_, shape.index, changed);
    }
    return true;
}

Tag World::shape_tag(ShapeId shape) const {
    return engine_->check(shape, "shape_tag") ? detail::party_of(engine_->state, shape.index).tag : 0;
}

UserData World::shape_user_data(ShapeId shape) const {
    return engine_->check(shape, "shape_user_data") ? engine_->state.catalog->shapes[shape.index].def.user_data : 0;
}

Geometry World::geometry(ShapeId shape) const {
    return engine_->check(shape, "geometry") ? detail::unpacked(engine_->state.catalog->shapes[shape.index].geometry)
                                             : Geometry{};
}

bool World::set_geometry(ShapeId shape, const Geometry& geometry) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    if (!engine.check(shape, "set_geometry")) {
        return false;
    }
    const detail::ShapeInfo& info = engine.state.catalog->shapes[shape.index];
    const detail::GeometryView view = detail::view_of(geometry);
    const detail::RareShapeSettings& rare = info.def.rare();
    if (!detail::check_fit(view, rare.field.has_value(), rare.materials.size()).pass(engine.errors, "set_geometry") ||
        !detail::cook_for(engine, info.body, view, info.def, "set_geometry")) {
        return false;
    }
    detail::replace_geometry(engine, shape.index, geometry, engine.cooked);
    return true;
}

Bounds World::bounds(ShapeId shape) const {
    const detail::StandardFloatMode float_mode;
    if (!engine_->check(shape, "bounds")) {
        return {};
    }
    Bounds box = detail::empty_bounds;
    detail::for_each_part(engine_->state, engine_->state.catalog->shapes[shape.index], [&](std::uint32_t part) {
        const detail::PlacedPart placed = engine_->state.placed(part);
        box = detail::merged(box, detail::bounds_of(placed.hull, placed.frame));
    });
    return box;
}

}  // namespace carom
