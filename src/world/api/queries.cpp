// World's calls that search it, list its contacts, and explain them.
#include "base/float_mode.hpp"
#include "world/contacts/contact_view.hpp"
#include "world/engine.hpp"
#include "world/query/casts.hpp"
#include "world/query/explain.hpp"
#include "world/query/overlaps.hpp"

namespace carom {
namespace detail {
namespace {

// Each returns whether the argument is good, and refuses the call if not.
bool check_query_vector(const Errors& errors, std::string_view call, std::string_view name, Vec2 vector) {
    return (std::abs(vector.x) <= max_shape_size && std::abs(vector.y) <= max_shape_size) ||
           errors.refuse(ErrorCode::invalid_argument, call, std::string(name) + " must be finite and within 1e9");
}

bool cook_query_shape(const Errors& errors, std::string_view call, const Geometry& geometry, const Transform& at,
                      CookedShape& out) {
    if (!check_query_vector(errors, call, "the position", at.position)) {
        return false;
    }
    const Vec2 heading{at.rotation.cos, at.rotation.sin};
    if (!(std::abs(dot(heading, heading) - 1) <= 1e-3F)) {
        return errors.refuse(ErrorCode::invalid_argument, call, "the rotation must be the cosine and sine of an angle");
    }
    const std::optional<std::string> cause = cook(geometry, {}, out);
    return !cause || errors.refuse(ErrorCode::invalid_argument, call, *cause);
}

bool check_ray(const Errors& errors, std::string_view call, Vec2 from, Vec2 to) {
    return check_query_vector(errors, call, "the ray's start", from) &&
           check_query_vector(errors, call, "the ray's end", to);
}

Search search_for(Engine& engine, const QueryFilter& filter) {
    return {engine.state, engine.query_index.trees(), filter};
}

}  // namespace
}  // namespace detail

std::optional<CastHit> World::cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    if (!detail::check_ray(engine_->errors, "cast_ray", from, to)) {
        return std::nullopt;
    }
    return detail::cast_ray(detail::search_for(*engine_, filter), from, to);
}

std::vector<CastHit> World::cast_ray_all(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    if (!detail::check_ray(engine_->errors, "cast_ray_all", from, to)) {
        return {};
    }
    return detail::cast_ray_all(detail::search_for(*engine_, filter), from, to);
}

std::optional<CastHit> World::cast_shape(const Geometry& geometry, const Transform& from, Vec2 translation,
                                         const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    detail::CookedShape shape;
    if (!detail::cook_query_shape(engine_->errors, "cast_shape", geometry, from, shape) ||
        !detail::check_query_vector(engine_->errors, "cast_shape", "the translation", translation)) {
        return std::nullopt;
    }
    return detail::cast_shape(detail::search_for(*engine_, filter), shape, from, translation);
}

std::vector<ShapeId> World::overlap_point(Vec2 point, const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    if (!detail::check_query_vector(engine_->errors, "overlap_point", "the point", point)) {
        return {};
    }
    return detail::overlap_box(detail::search_for(*engine_, filter), {point, point});
}

std::vector<ShapeId> World::overlap_box(const Bounds& box, const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) {
        engine_->errors.refuse(ErrorCode::invalid_argument, "overlap_box",
                               "the box has a NaN, or a minimum above its maximum");
        return {};
    }
    return detail::overlap_box(detail::search_for(*engine_, filter), box);
}

std::vector<ShapeId> World::overlap_shape(const Geometry& geometry, const Transform& at,
                                          const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    detail::CookedShape shape;
    if (!detail::cook_query_shape(engine_->errors, "overlap_shape", geometry, at, shape)) {
        return {};
    }
    return detail::overlap_shape(detail::search_for(*engine_, filter), shape, at);
}

std::optional<ClosestPoints> World::closest_points(ShapeId a, ShapeId b) const {
    const detail::StandardFloatMode float_mode;
    if (!engine_->check(a, "closest_points") || !engine_->check(b, "closest_points")) {
        return std::nullopt;
    }
    return detail::closest_points(engine_->state, a, b);
}

std::vector<ClosestPoints> World::closest_points(const Geometry& geometry, const Transform& at, float max_distance,
                                                 const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    if (!(max_distance >= 0)) {
        engine_->errors.refuse(ErrorCode::invalid_argument, "closest_points", "max_distance must be zero or more");
        return {};
    }
    detail::CookedShape shape;
    if (!detail::cook_query_shape(engine_->errors, "closest_points", geometry, at, shape)) {
        return {};
    }
    return detail::closest_points(detail::search_for(*engine_, filter), shape, at, max_distance);
}

std::vector<Contact> World::contacts(BodyId body) const {
    const detail::StandardFloatMode float_mode;
    if (!engine_->check(body, "contacts")) {
        return {};
    }
    detail::Vector<detail::KeyedPair> pairs;
    for_each_pair(engine_->state, body.index, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        pairs.push_back({0, pair});
    });
    return detail::list_contacts(engine_->state, std::move(pairs), body.index);
}

std::vector<Contact> World::contacts() const {
    const detail::StandardFloatMode float_mode;
    detail::Vector<detail::KeyedPair> pairs;
    engine_->state.pairs.pool.for_each([&](std::uint32_t pair) { pairs.push_back({0, pair}); });
    return detail::list_contacts(engine_->state, std::move(pairs), 0);
}

PairExplanation World::explain(ShapeId a, ShapeId b) const {
    const bool good = engine_->check(a, "explain") && engine_->check(b, "explain");
    return good ? detail::explain(engine_->state, engine_->rules, a, b) : PairExplanation{};
}

Explanation World::explain(BodyId a, BodyId b) const {
    const bool good = engine_->check(a, "explain") && engine_->check(b, "explain");
    return good ? detail::explain(engine_->state, engine_->rules, a, b) : Explanation{};
}

}  // namespace carom
