#include "world/query/overlaps.hpp"

#include "geometry/distance.hpp"

#include <array>
#include <bit>
#include <tuple>

namespace carom::detail {
namespace {

struct Approach {
    Separation where{.distance = unlimited};
    std::uint32_t shape = 0;
    std::uint32_t part = 0;
    std::size_t piece = 0;  // Of A.

    [[nodiscard]] auto order() const { return std::tie(where.distance, shape, part, piece); }

    [[nodiscard]] ClosestPoints published(const State& state) const {
        return {state.body_id(state.body_of(part)),
                state.shape_id(shape),
                where.point_a,
                where.point_b,
                where.normal,
                where.distance};
    }
};

// The parts within `reach` of each piece of the shape.
Vector<Approach> approaches(const Search& search, const CookedShape& shape, const Transform& at, float reach) {
    Vector<Approach> found;
    std::size_t tidy_size = 1024;
    for (std::size_t piece = 0; piece < shape.pieces.size(); ++piece) {
        const Hull hull = shape.hull(shape.pieces[piece]);
        search.near_box(inflated(bounds_of(hull, at), reach), [&](std::uint32_t part) {
            const PlacedPart other = search.state().placed(part);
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

Vector<PlacedPart> placed_parts(const State& state, ShapeId shape) {
    Vector<PlacedPart> parts;
    for_each_part(state, state.catalog->shapes[shape.index],
                  [&](std::uint32_t part) { parts.push_back(state.placed(part)); });
    return parts;
}

// A disabled shape is not in the world's index, so B gets one of its own.
Approach closest_approach(const State& state, ShapeId a, ShapeId b) {
    const Vector<PlacedPart> parts_a = placed_parts(state, a);
    const Vector<PlacedPart> parts_b = placed_parts(state, b);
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

std::vector<ShapeId> overlap_box(const Search& search, const Bounds& box) {
    std::vector<ShapeId> shapes;
    search.near_box(box, [&](std::uint32_t part) {
        if (meets_box(search.state().placed(part), box) && search.sees(part)) {
            shapes.push_back(search.state().shape_id(search.shape(part)));
        }
    });
    return in_order(std::move(shapes));
}

std::vector<ShapeId> overlap_shape(const Search& search, const CookedShape& shape, const Transform& at) {
    std::vector<ShapeId> shapes;
    for (const Approach& approach : approaches(search, shape, at, 0)) {
        shapes.push_back(search.state().shape_id(approach.shape));
    }
    return in_order(std::move(shapes));
}

ClosestPoints closest_points(const State& state, ShapeId a, ShapeId b) {
    return closest_approach(state, a, b).published(state);
}

std::vector<ClosestPoints> closest_points(const Search& search, const CookedShape& shape, const Transform& at,
                                          float max_distance) {
    std::vector<ClosestPoints> result;
    for (const Approach& approach : approaches(search, shape, at, max_distance)) {
        result.push_back(approach.published(search.state()));
    }
    return result;
}

}  // namespace carom::detail
