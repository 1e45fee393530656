// World's calls that search it, list its contacts, and explain them; and the same searches with no world.
#include "base/float_mode.hpp"
#include "world/engine.hpp"
#include "world/query/casts.hpp"
#include "world/query/contact_lists.hpp"
#include "world/query/explain.hpp"
#include "world/query/overlaps.hpp"

namespace carom {
namespace detail {

struct Prepared {
    [[nodiscard]] static const CookedShape& shape(const PreparedGeometry& geometry) { return *geometry.shape_; }
};

namespace {

// A query's arguments, and the first thing that is wrong with them.
class Arguments {
  public:
    explicit Arguments(std::string_view call) : call_(call) {}

    Arguments& require(bool holds, std::string_view name, std::string_view rule) {
        if (!holds && rule_.empty()) {
            name_ = name;
            rule_ = rule;
        }
        return *this;
    }

    Arguments& vector(std::string_view name, Vec2 value) {
        return require(std::abs(value.x) <= max_shape_size && std::abs(value.y) <= max_shape_size, name,
                       " must be finite and within 1e9");
    }

    Arguments& ray(Vec2 from, Vec2 to) { return vector("the ray's start", from).vector("the ray's end", to); }

    Arguments& pose(const Transform& at) {
        const Vec2 heading{at.rotation.cos, at.rotation.sin};
        return vector("the position", at.position)
            .require(std::abs(dot(heading, heading) - 1) <= 1e-3F, "the rotation",
                     " must be the cosine and sine of an angle");
    }

    [[nodiscard]] bool good() const { return rule_.empty(); }
    [[nodiscard]] bool pass(const Engine& engine) const {
        return good() || engine.errors.refuse(ErrorCode::invalid_argument, call_, cause());
    }
    [[nodiscard]] Error error() const { return {ErrorCode::invalid_argument, std::string(call_) + ": " + cause()}; }

  private:
    [[nodiscard]] std::string cause() const { return std::string(name_).append(rule_); }

    std::string_view call_;
    std::string_view name_;
    std::string_view rule_;
};

bool cook_query_shape(const Engine& engine, std::string_view call, const Geometry& geometry, CookedShape& out) {
    const std::optional<std::string> cause = cook_pieces(view_of(geometry), out);
    return !cause || engine.errors.refuse(ErrorCode::invalid_argument, call, *cause);
}

Search search_for(Engine& engine, const QueryFilter& filter) {
    return {engine.state, engine.query_index.trees(), filter};
}

// Each of these serves both forms of its call.

std::optional<CastHit> ask_cast(Engine& engine, const CookedShape& shape, const Transform& from, Vec2 translation,
                                const QueryFilter& filter) {
    const bool good = Arguments("cast_shape").pose(from).vector("the translation", translation).pass(engine);
    return good ? cast_shape(search_for(engine, filter), shape, from, translation) : std::nullopt;
}

std::size_t ask_ray(Engine& engine, Vec2 from, Vec2 to, const QueryFilter& filter, Answers<CastHit> out) {
    const StandardFloatMode float_mode;
    const bool good = Arguments("cast_ray_all").ray(from, to).pass(engine);
    return good ? cast_ray_all(search_for(engine, filter), from, to, out) : 0;
}

std::size_t ask_point(Engine& engine, Vec2 point, const QueryFilter& filter, Answers<ShapeId> out) {
    const StandardFloatMode float_mode;
    const bool good = Arguments("overlap_point").vector("the point", point).pass(engine);
    return good ? overlap_box(search_for(engine, filter), {point, point}, out) : 0;
}

std::size_t ask_box(Engine& engine, const Bounds& box, const QueryFilter& filter, Answers<ShapeId> out) {
    const StandardFloatMode float_mode;
    const bool good = Arguments("overlap_box")
                          .require(box.min.x <= box.max.x && box.min.y <= box.max.y, "the box",
                                   " has a NaN, or a minimum above its maximum")
                          .pass(engine);
    return good ? overlap_box(search_for(engine, filter), box, out) : 0;
}

std::size_t ask_overlaps(Engine& engine, const CookedShape& shape, const Transform& at, const QueryFilter& filter,
                         Answers<ShapeId> out) {
    const bool good = Arguments("overlap_shape").pose(at).pass(engine);
    return good ? overlap_shape(search_for(engine, filter), shape, at, out) : 0;
}

std::size_t ask_closest(Engine& engine, const CookedShape& shape, const Transform& at, float max_distance,
                        const QueryFilter& filter, Answers<ClosestPoints> out) {
    const bool good = Arguments("closest_points")
                          .require(max_distance >= 0, "max_distance", " must be zero or more")
                          .pose(at)
                          .pass(engine);
    return good ? closest_points(search_for(engine, filter), shape, at, max_distance, out) : 0;
}

std::size_t ask_contacts(const Engine& engine, BodyId body, Answers<Contact> out) {
    const StandardFloatMode float_mode;
    return engine.check(body, "contacts") ? contacts_of_body(engine.state, body.index, out) : 0;
}

}  // namespace
}  // namespace detail

std::optional<CastHit> World::cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    const bool good = detail::Arguments("cast_ray").ray(from, to).pass(*engine_);
    return good ? detail::cast_ray(detail::search_for(*engine_, filter), from, to) : std::nullopt;
}

bool World::ray_hits_any(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    return detail::Arguments("ray_hits_any").ray(from, to).pass(*engine_) &&
           detail::ray_hits_any(detail::search_for(*engine_, filter), from, to);
}

std::vector<CastHit> World::cast_ray_all(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    std::vector<CastHit> hits;
    detail::ask_ray(*engine_, from, to, filter, hits);
    return hits;
}

std::size_t World::cast_ray_all(Vec2 from, Vec2 to, const QueryFilter& filter, std::span<CastHit> out) const {
    return detail::ask_ray(*engine_, from, to, filter, out);
}

std::optional<CastHit> World::cast_shape(const Geometry& geometry, const Transform& from, Vec2 translation,
                                         const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    detail::QueryShape shape(engine_->spare_shape);
    const bool good = detail::cook_query_shape(*engine_, "cast_shape", geometry, *shape);
    return good ? detail::ask_cast(*engine_, *shape, from, translation, filter) : std::nullopt;
}

std::optional<CastHit> World::cast_shape(const PreparedGeometry& geometry, const Transform& from, Vec2 translation,
                                         const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    return detail::ask_cast(*engine_, detail::Prepared::shape(geometry), from, translation, filter);
}

std::vector<ShapeId> World::overlap_point(Vec2 point, const QueryFilter& filter) const {
    std::vector<ShapeId> found;
    detail::ask_point(*engine_, point, filter, found);
    return found;
}

std::size_t World::overlap_point(Vec2 point, const QueryFilter& filter, std::span<ShapeId> out) const {
    return detail::ask_point(*engine_, point, filter, out);
}

std::vector<ShapeId> World::overlap_box(const Bounds& box, const QueryFilter& filter) const {
    std::vector<ShapeId> found;
    detail::ask_box(*engine_, box, filter, found);
    return found;
}

std::size_t World::overlap_box(const Bounds& box, const QueryFilter& filter, std::span<ShapeId> out) const {
    return detail::ask_box(*engine_, box, filter, out);
}

std::vector<ShapeId> World::overlap_shape(const Geometry& geometry, const Transform& at,
                                          const QueryFilter& filter) const {
    const detail::StandardFloatMode float_mode;
    std::vector<ShapeId> found;
    if (detail::QueryShape shape(engine_->spare_shape);
        detail::cook_query_shape(*engine_, "overlap_shape", geometry, *shape)) {
        detail::ask_overlaps(*engine_, *shape, at, filter, found);
    }
    return found;
}

std::size_t World::overlap_shape(const PreparedGeometry& geometry, const Transform& at, const QueryFilter& filter,
                                 std::span<ShapeId> out) const {
    const detail::StandardFloatMode float_mode;
    return detail::ask_overlaps(*engine_, detail::Prepared::shape(geometry), at, filter, out);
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
    std::vector<ClosestPoints> found;
    if (detail::QueryShape shape(engine_->spare_shape);
        detail::cook_query_shape(*engine_, "closest_points", geometry, *shape)) {
        detail::ask_closest(*engine_, *shape, at, max_distance, filter, found);
    }
    return found;
}

std::size_t World::closest_points(const PreparedGeometry& geometry, const Transform& at, float max_distance,
                                  const QueryFilter& filter, std::span<ClosestPoints> out) const {
    const detail::StandardFloatMode float_mode;
    return detail::ask_closest(*engine_, detail::Prepared::shape(geometry), at, max_distance, filter, out);
}

std::vector<Contact> World::contacts(BodyId body) const {
    std::vector<Contact> found;
    detail::ask_contacts(*engine_, body, found);
    return found;
}

std::size_t World::contacts(BodyId body, std::span<Contact> out) const {
    return detail::ask_contacts(*engine_, body, out);
}

std::vector<Contact> World::contacts() const {
    const detail::StandardFloatMode float_mode;
    std::vector<Contact> found;
    detail::all_contacts(engine_->state, found);
    return found;
}

bool World::transforms(std::span<const BodyId> bodies, std::span<Transform> out) const {
    if (!detail::Arguments("transforms")
             .require(out.size() >= bodies.size(), "the buffer", " must have room for every body")
             .pass(*engine_) ||
        !std::all_of(bodies.begin(), bodies.end(), [&](BodyId body) { return engine_->check(body, "transforms"); })) {
        return false;
    }
    std::transform(bodies.begin(), bodies.end(), out.begin(),
                   [&](BodyId body) { return engine_->state.motions[body.index].frame; });
    return true;
}

PairExplanation World::explain(ShapeId a, ShapeId b) const {
    const bool good = engine_->check(a, "explain") && engine_->check(b, "explain");
    return good ? detail::explain(engine_->state, engine_->rules, a, b) : PairExplanation{};
}

Explanation World::explain(BodyId a, BodyId b) const {
    const bool good = engine_->check(a, "explain") && engine_->check(b, "explain");
    return good ? detail::explain(engine_->state, engine_->rules, a, b) : Explanation{};
}

Result<PreparedGeometry> PreparedGeometry::from(const Geometry& geometry) {
    const detail::StandardFloatMode float_mode;
    auto shape = detail::make_counted<detail::CookedShape>();
    if (const std::optional<std::string> cause = detail::cook(detail::view_of(geometry), {}, *shape)) {
        return Error{ErrorCode::invalid_argument, *cause};
    }
    return PreparedGeometry(std::move(shape));
}

Result<ClosestPoints> closest_points(const PreparedGeometry& a, const Transform& at_a, const PreparedGeometry& b,
                                     const Transform& at_b) {
    const detail::StandardFloatMode float_mode;
    if (detail::Arguments arguments("closest_points"); !arguments.pose(at_a).pose(at_b).good()) {
        return arguments.error();
    }
    return detail::closest_points({detail::Prepared::shape(a), at_a}, {detail::Prepared::shape(b), at_b});
}

Result<std::optional<CastHit>> cast_ray(Vec2 from, Vec2 to, const PreparedGeometry& target, const Transform& at) {
    const detail::StandardFloatMode float_mode;
    if (detail::Arguments arguments("cast_ray"); !arguments.ray(from, to).pose(at).good()) {
        return arguments.error();
    }
    return detail::cast_ray(detail::LoneShape(detail::Prepared::shape(target), at), from, to);
}

Result<std::optional<CastHit>> cast_shape(const PreparedGeometry& geometry, const Transform& from, Vec2 translation,
                                          const PreparedGeometry& target, const Transform& at) {
    const detail::StandardFloatMode float_mode;
    if (detail::Arguments arguments("cast_shape");
        !arguments.pose(from).vector("the translation", translation).pose(at).good()) {
        return arguments.error();
    }
    return detail::cast_shape(detail::LoneShape(detail::Prepared::shape(target), at), detail::Prepared::shape(geometry),
                              from, translation);
}

}  // namespace carom
