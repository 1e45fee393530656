// Shapes and their geometries.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

std::vector<Vec2> points_of(const World& world, ShapeId shape) {
    Geometry geometry = world.geometry(shape);
    if (auto* polygon = std::get_if<Polygon>(&geometry)) {
        return std::move(polygon->points);
    }
    auto* chain = std::get_if<Chain>(&geometry);
    return chain != nullptr ? std::move(chain->points) : std::vector<Vec2>{};
}

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_geometry_init(carom_geometry* geometry, size_t size, carom_geometry_type type) {
    return write_defaults(__func__, geometry, size, type);
}

carom_status carom_shape_def_init(carom_shape_def* def, size_t size) { return write_defaults(__func__, def, size); }

carom_status carom_shape_create(carom_world* world, carom_body_id body, const carom_geometry* geometry,
                                const carom_shape_def* def, carom_shape_id* shape) {
    return ask(__func__, world, new_id(shape), CAROM_METHOD(add_shape), body, geometry, or_defaults(def));
}

carom_status carom_shape_destroy(carom_world* world, carom_shape_id shape) {
    return tell(__func__, world, CAROM_METHOD(destroy), shape);
}

bool carom_shape_exists(const carom_world* world, carom_shape_id shape) { return exists(world, shape); }

carom_status carom_body_get_shapes(const carom_world* world, carom_body_id body, carom_shape_id* shapes,
                                   size_t capacity, size_t* count) {
    return ask(__func__, world, list(shapes, capacity, count), CAROM_METHOD(shapes), body);
}

carom_status carom_shape_get_body(const carom_world* world, carom_shape_id shape, carom_body_id* body) {
    return ask(__func__, world, one(body), CAROM_METHOD(body), shape);
}

carom_status carom_shape_get_def(const carom_world* world, carom_shape_id shape, carom_shape_def* def, size_t size) {
    return ask(__func__, world, one(def, size), CAROM_METHOD(def), shape);
}

carom_status carom_shape_set_def(carom_world* world, carom_shape_id shape, const carom_shape_def* def) {
    return redefine(__func__, world, shape, def);
}

carom_status carom_shape_get_name(const carom_world* world, carom_shape_id shape, char* text, size_t capacity,
                                  size_t* length) {
    return ask(__func__, world, Text{text, capacity, length}, name_of, shape);
}

carom_status carom_shape_get_geometry(const carom_world* world, carom_shape_id shape, carom_geometry* geometry,
                                      size_t size) {
    return ask(__func__, world, one(geometry, size), CAROM_METHOD(geometry), shape);
}

carom_status carom_shape_get_points(const carom_world* world, carom_shape_id shape, carom_vec2* points, size_t capacity,
                                    size_t* count) {
    return ask(__func__, world, list(points, capacity, count), points_of, shape);
}

carom_status carom_shape_set_geometry(carom_world* world, carom_shape_id shape, const carom_geometry* geometry) {
    return tell(__func__, world, CAROM_METHOD(set_geometry), shape, geometry);
}

carom_status carom_shape_get_bounds(const carom_world* world, carom_shape_id shape, carom_bounds* bounds) {
    return ask(__func__, world, one(bounds), CAROM_METHOD(bounds), shape);
}

carom_status carom_shape_get_materials(const carom_world* world, carom_shape_id shape,
                                       carom_segment_material* materials, size_t capacity, size_t* count) {
    const auto materials_of = [](const World& self, ShapeId known) { return self.def(known).materials; };
    return ask(__func__, world, list(materials, capacity, count), materials_of, shape);
}

carom_status carom_shape_get_tag(const carom_world* world, carom_shape_id shape, int64_t* tag) {
    return ask(__func__, world, one(tag), CAROM_METHOD(shape_tag), shape);
}

carom_status carom_shape_get_user_data(const carom_world* world, carom_shape_id shape, uint64_t* user_data) {
    return ask(__func__, world, one(user_data), CAROM_METHOD(shape_user_data), shape);
}

carom_status carom_shape_set_friction(carom_world* world, carom_shape_id shape, float friction) {
    return tell(__func__, world, CAROM_METHOD(set_friction), shape, friction);
}
