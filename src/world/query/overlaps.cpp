// Queries about a place: overlaps and closest points.
#include "geometry/distance.hpp"
#include "world/query/search.hpp"

#include <array>
#include <bit>
#include <tuple>

namespace carom {
namespace detail {
namespace {

struct Approach {
    Separation where{.distance = unlimited};
    std::uint32_t shape = 0;
    std::uint32_t part = 0;
    std::size_t piece = 0;  // Of A.

    [[nodiscard]] auto order() const { return std::tie(where.distance, shape, part, piece); }

    [[nodiscard]] ClosestPoints published(const Engine& engine) const {
        return {engine.body_id(engine.body_of(part)),
                engine.shape_id(shape),
                where.point_a,
                where.point_b,
                where.normal,
                where.distance};
    }
};

// The parts within `reach` of each piece of the shape.
std::vector<Approach> approaches(const Search& search, const CookedShape& shape, const Transform& at, float reach) {
    std::vector<Approach> found;
    std::size_t tidy_size = 1024;
    for (std::size_t piece = 0; piece < shape.pieces.size(); ++piece) {
        const Hull hull = shape.hull(shape.pieces[piece]);
        search.near_box(inflated(bounds_of(hull, at), reach), [&](std::uint32_t part) {
            const PlacedPart other = search.engine().placed(part);
            const Separation where = separation(hull, at, other.hull, other.frame);
            if (where.distance <= reach && search.sees(part)) {
                found.push_back({where, search.shape(part), part, piece});
            }
        });
        // Memory goes by the number of shapes, not by that of pairs of pieces.
        if (found.size() > tidy_size || piece + 1 == shape.pieces.size()) {
            keep_best_of_each_shape(found);
            tidy_size = std::max(tidy_size, 2 * found.size());
        }
    }
    return found;
}

std::vector<ShapeId> in_order(std::vector<ShapeId> shapes) {
    std::sort(shapes.begin(), shapes.end());
    shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
    return shapes;
}

bool meets_box(const PlacedPart& part, const Bounds& box) {
    const Bounds own = bounds_of(part.hull, part.frame);
    if (contains(box, own) || !overlap(box, own)) {
        return contains(box, own);
    }
    // Trimming the box to the part makes an endless one finite.
    const Vec2 low{std::max(box.min.x, own.min.x), std::max(box.min.y, own.min.y)};
    const Vec2 high{std::min(box.max.x, own.max.x), std::min(box.max.y, own.max.y)};
    const std::array<HullVertex, 4> corners{
        {{low, {0, -1}}, {{high.x, low.y}, {1, 0}}, {high, {0, 1}}, {{low.x, high.y}, {-1, 0}}}};
    return separation({corners.data(), 4, 0}, Transform{}, part.hull, part.frame).distance <= 0;
}

std::vector<ShapeId> shapes_in_box(const Search& search, const Bounds& box) {
    std::vector<ShapeId> shapes;
    search.near_box(box, [&](std::uint32_t part) {
        if (meets_box(search.engine().placed(part), box) && search.sees(part)) {
            shapes.push_back(search.engine().shape_id(search.shape(part)));
        }
    });
    return in_order(std::move(shapes));
}

std::vector<PlacedPart> placed_parts(const Engine& engine, ShapeId shape) {
    std::vector<PlacedPart> parts;
    for_each_part(engine, engine.catalog().shapes[shape.index],
                  [&](std::uint32_t part) { parts.push_back(engine.placed(part)); });
    return parts;
}

// A disabled shape is not in the world's index, so B gets one of its own.
Approach closest_approach(const Engine& engine, ShapeId a, ShapeId b) {
    const std::vector<PlacedPart> parts_a = placed_parts(engine, a);
    const std::vector<PlacedPart> parts_b = placed_parts(engine, b);
    BoxForest index;
    for (std::uint32_t i = 0; i < parts_b.size(); ++i) {
        index.insert(i, bounds_of(parts_b[i].hull, parts_b[i].frame));
    }
    index.commit();

    Approach best;
    // Going from coarse to fine narrows the search early, however the pieces are ordered.
    for (std::size_t stride = std::bit_floor(parts_a.size()); stride > 0; stride /= 2) {
        for (std::size_t piece = stride - 1; piece < parts_a.size(); piece += 2 * stride) {
            const PlacedPart& own = parts_a[piece];
            const float reach = std::max(best.where.distance, 0.0F) * 1.001F;
            index.query(inflated(bounds_of(own.hull, own.frame), reach), [&](std::uint32_t i) {
                const PlacedPart& other = parts_b[i];
                const Approach next{separation(own.hull, own.frame, other.hull, other.frame), b.index, other.part,
                                    piece};
                best = next.order() < best.order() ? next : best;
            });
        }
    }
    return best;
}

}  // namespace
}  // namespace detail

std::vector<ShapeId> World::overlap_point(Vec2 point, const QueryFilter& filter) const {
    if (!detail::check_query_vector(*engine_, "overlap_point", "the point", point)) {
        return {};
    }
    return detail::shapes_in_box({*engine_, filter}, {point, point});
}

std::vector<ShapeId> World::overlap_box(const Bounds& box, const QueryFilter& filter) const {
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) {
        engine_->refuse(ErrorCode::invalid_argument, "overlap_box",
                        "the box has a NaN, or a minimum above its maximum");
        return {};
    }
    return detail::shapes_in_box({*engine_, filter}, box);
}

std::vector<ShapeId> World::overlap_shape(const Geometry& geometry, const Transform& at,
                                          const QueryFilter& filter) const {
    detail::CookedShape shape;
    if (!detail::cook_query_shape(*engine_, "overlap_shape", geometry, at, shape)) {
        return {};
    }
    std::vector<ShapeId> shapes;
    for (const detail::Approach& approach : detail::approaches({*engine_, filter}, shape, at, 0)) {
        shapes.push_back(engine_->shape_id(approach.shape));
    }
    return detail::in_order(std::move(shapes));
}

std::optional<ClosestPoints> World::closest_points(ShapeId a, ShapeId b) const {
    if (!engine_->check(a, "closest_points") || !engine_->check(b, "closest_points")) {
        return std::nullopt;
    }
    return detail::closest_approach(*engine_, a, b).published(*engine_);
}

std::vector<ClosestPoints> World::closest_points(const Geometry& geometry, const Transform& at, float max_distance,
                                                 const QueryFilter& filter) const {
    if (!(max_distance >= 0)) {
        engine_->refuse(ErrorCode::invalid_argument, "closest_points", "max_distance must be zero or more");
        return {};
    }
    detail::CookedShape shape;
    if (!detail::cook_query_shape(*engine_, "closest_points", geometry, at, shape)) {
        return {};
    }
    std::vector<ClosestPoints> result;
    for (const detail::Approach& approach : detail::approaches({*engine_, filter}, shape, at, max_distance)) {
        result.push_back(approach.published(*engine_));
    }
    return result;
}

}  // namespace carom
