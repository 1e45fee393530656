// Questions about space.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

template <class T>
T value_of(const Result<T>& result) {
    if (!result) {
        Call::current().fail_with_refusal(result.error());
    }
    return result ? *result : T{};
}

// A geometry that the game may have prepared.
struct ForQuery {
    const carom_geometry* given;
};

// It is empty only if the call has failed, and then nothing asks for the geometry.
struct Prepared {
    std::optional<PreparedGeometry> geometry;

    operator const PreparedGeometry&() const { return *geometry; }
};

Prepared argument(ForQuery query) {
    carom_geometry whole{};
    if (overlay(query.given, whole) && whole.prepared != nullptr) {
        return {whole.prepared->cpp};
    }
    const Geometry geometry = c_api::argument(query.given);
    if (!ok()) {
        return {};
    }
    const Result<PreparedGeometry> prepared = PreparedGeometry::from(geometry);
    if (!prepared) {
        Call::current().fail(prepared.error());
        return {};
    }
    return {*prepared};
}

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_query_filter_init(carom_query_filter* filter, size_t size) {
    return write_defaults(__func__, filter, size);
}

carom_status carom_prepared_geometry_create(const carom_geometry* geometry, carom_prepared_geometry** prepared) {
    return create_handle(__func__, prepared, [&] {
        const Prepared cpp = argument(ForQuery{geometry});
        return std::unique_ptr<carom_prepared_geometry>(ok() ? new carom_prepared_geometry{{}, cpp} : nullptr);
    });
}

carom_status carom_prepared_geometry_destroy(carom_prepared_geometry* prepared) {
    delete prepared;
    return CAROM_OK;
}

carom_status carom_world_cast_ray(const carom_world* world, carom_vec2 from, carom_vec2 to,
                                  const carom_query_filter* filter, carom_cast_hit* hit, size_t size) {
    return ask(__func__, world, one(hit, size), CAROM_METHOD(cast_ray), from, to, or_defaults(filter));
}

carom_status carom_world_cast_ray_all(const carom_world* world, carom_vec2 from, carom_vec2 to,
                                      const carom_query_filter* filter, carom_cast_hit* hits, size_t size,
                                      size_t capacity, size_t* count) {
    return ask_into(__func__, world, list(hits, size, capacity, count), CAROM_METHOD(cast_ray_all), from, to,
                    or_defaults(filter));
}

carom_status carom_world_ray_hits_any(const carom_world* world, carom_vec2 from, carom_vec2 to,
                                      const carom_query_filter* filter, bool* hits) {
    return ask(__func__, world, one(hits), CAROM_METHOD(ray_hits_any), from, to, or_defaults(filter));
}

carom_status carom_world_cast_rays(const carom_world* world, const carom_vec2* from, const carom_vec2* to, size_t count,
                                   const carom_query_filter* filter, carom_cast_hit* hits, size_t size, size_t* done) {
    const auto cast_each = [&](const World& self, const QueryFilter& seen) {
        const One<carom_cast_hit> first = one(hits, size);
        if (is_array(from, count, "from") && is_array(to, count, "to") && is_array(hits, count, "hits") &&
            first.has_good_size()) {
            for_each_index(count, done, [&](size_t i) {
                if (const auto hit = self.cast_ray(to_cpp(from[i]), to_cpp(to[i]), seen); ok()) {
                    first.write_item(i, hit);
                }
            });
        }
    };
    return ask(__func__, world, Progress{done}, cast_each, or_defaults(filter));
}

carom_status carom_world_cast_shape(const carom_world* world, const carom_geometry* geometry, carom_transform from,
                                    carom_vec2 translation, const carom_query_filter* filter, carom_cast_hit* hit,
                                    size_t size) {
    return ask(__func__, world, one(hit, size), CAROM_METHOD(cast_shape), ForQuery{geometry}, from, translation,
               or_defaults(filter));
}

carom_status carom_world_overlap_point(const carom_world* world, carom_vec2 point, const carom_query_filter* filter,
                                       carom_shape_id* shapes, size_t capacity, size_t* count) {
    return ask_into(__func__, world, list(shapes, capacity, count), CAROM_METHOD(overlap_point), point,
                    or_defaults(filter));
}

carom_status carom_world_overlap_box(const carom_world* world, carom_bounds box, const carom_query_filter* filter,
                                     carom_shape_id* shapes, size_t capacity, size_t* count) {
    return ask_into(__func__, world, list(shapes, capacity, count), CAROM_METHOD(overlap_box), box,
                    or_defaults(filter));
}

carom_status carom_world_overlap_shape(const carom_world* world, const carom_geometry* geometry, carom_transform at,
                                       const carom_query_filter* filter, carom_shape_id* shapes, size_t capacity,
                                       size_t* count) {
    return ask_into(__func__, world, list(shapes, capacity, count), CAROM_METHOD(overlap_shape), ForQuery{geometry}, at,
                    or_defaults(filter));
}

carom_status carom_world_closest_points(const carom_world* world, const carom_geometry* geometry, carom_transform at,
                                        float max_distance, const carom_query_filter* filter,
                                        carom_closest_points* points, size_t size, size_t capacity, size_t* count) {
    return ask_into(__func__, world, list(points, size, capacity, count), CAROM_METHOD(closest_points),
                    ForQuery{geometry}, at, max_distance, or_defaults(filter));
}

carom_status carom_shape_closest_points(const carom_world* world, carom_shape_id a, carom_shape_id b,
                                        carom_closest_points* points, size_t size) {
    const auto nearest = [](const World& self, ShapeId first, ShapeId second) {
        return self.closest_points(first, second).value_or(ClosestPoints{});
    };
    return ask(__func__, world, one(points, size), nearest, a, b);
}

carom_status carom_geometry_closest_points(const carom_geometry* a, carom_transform at_a, const carom_geometry* b,
                                           carom_transform at_b, carom_closest_points* points, size_t size) {
    const auto nearest = [](const auto&... arguments) { return value_of(closest_points(arguments...)); };
    return compute(__func__, one(points, size), nearest, ForQuery{a}, at_a, ForQuery{b}, at_b);
}

carom_status carom_geometry_cast_ray(carom_vec2 from, carom_vec2 to, const carom_geometry* target, carom_transform at,
                                     carom_cast_hit* hit, size_t size) {
    const auto cast = [](const auto&... arguments) { return value_of(cast_ray(arguments...)); };
    return compute(__func__, one(hit, size), cast, from, to, ForQuery{target}, at);
}

carom_status carom_geometry_cast_shape(const carom_geometry* geometry, carom_transform from, carom_vec2 translation,
                                       const carom_geometry* target, carom_transform at, carom_cast_hit* hit,
                                       size_t size) {
    const auto cast = [](const auto&... arguments) { return value_of(cast_shape(arguments...)); };
    return compute(__func__, one(hit, size), cast, ForQuery{geometry}, from, translation, ForQuery{target}, at);
}
