/// @file
/// Questions about space, and their answers.
#pragma once

#include <carom/api.hpp>
#include <carom/error.hpp>
#include <carom/filter.hpp>
#include <carom/geometry.hpp>
#include <carom/ids.hpp>
#include <carom/math.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace carom {

namespace detail {
struct CookedShape;
struct Prepared;
}  // namespace detail

/// Which shapes a query sees: those that a shape with this category, mask and group would collide with.
/// With the default category it disregards their masks, and with the default mask too it sees every shape.
struct QueryFilter {
    Categories category = all_categories;
    Categories mask = all_categories;
    std::int32_t group = 0;
    bool sensors = false;                   ///< Also see sensors.
    BodyId ignore{};                        ///< Usually the body that asks.
    std::function<bool(ShapeId)> accept{};  ///< Has the last word, if given. It must not change the world.
    /// Rays and casts pass a one-way shape or a one-sided chain, unless they arrive at its solid side.
    bool one_way = false;
};

/// Where a ray or a moving shape meets a shape.
struct CastHit {
    BodyId body{};
    ShapeId shape{};
    Vec2 point{};
    Vec2 normal{};       ///< Unit, out of the shape that was hit.
    float fraction = 0;  ///< Of the way along the cast.
    int segment = -1;    ///< Of a chain, which starts at the point with this index. -1 for other shapes.
};

/// The nearest points of two things, A and B.
struct ClosestPoints {
    BodyId body{};    ///< B's.
    ShapeId shape{};  ///< B.
    Vec2 point_a{};
    Vec2 point_b{};
    Vec2 normal{};       ///< Unit, from A to B.
    float distance = 0;  ///< Negative when they overlap: moving B this far along the normal parts them.
    int segment = -1;    ///< B's, as in CastHit.
};

/// A geometry that was checked and cut into convex pieces once, for many queries of any world.
/// It never changes, so copies are cheap and threads may share it.
class CAROM_API PreparedGeometry {  // NOLINT(*-special-member-functions): a move copies, so that none is ever empty.
  public:
    /// Refuses what World::add_shape would.
    static Result<PreparedGeometry> from(const Geometry& geometry);

    PreparedGeometry(const PreparedGeometry&) = default;
    PreparedGeometry& operator=(const PreparedGeometry&) = default;

  private:
    friend struct detail::Prepared;
    explicit PreparedGeometry(std::shared_ptr<const detail::CookedShape> shape) : shape_(std::move(shape)) {}

    std::shared_ptr<const detail::CookedShape> shape_;
};

/// @name Queries with no world
/// They keep the rules of World's. The ids in their answers are null, and an error is a bad pose or vector.
/// @{

/// The two overlap if the distance is zero or less.
CAROM_API Result<ClosestPoints> closest_points(const PreparedGeometry& a, const Transform& at_a,
                                               const PreparedGeometry& b, const Transform& at_b);
/// The value is empty if the ray misses.
CAROM_API Result<std::optional<CastHit>> cast_ray(Vec2 from, Vec2 to, const PreparedGeometry& target,
                                                  const Transform& at);
/// The value is empty if the geometry passes by.
CAROM_API Result<std::optional<CastHit>> cast_shape(const PreparedGeometry& geometry, const Transform& from,
                                                    Vec2 translation, const PreparedGeometry& target,
                                                    const Transform& at);

/// @}

}  // namespace carom
