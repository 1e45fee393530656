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

    [[nodiscard]] ClosestPoints published(const Owners& owners) const {
        return {owners.body, owners.shape, where.point_a, where.point_b, where.normal, where.distance, owners.segment};
    }
};

// Calls `found(part, piece, their separation)` for the parts within `reach` of each piece of the shape. Memory must go
// by the number of shapes and not by that of pairs of pieces, so now and then, and at the end, it calls `tidy()`.
template <class Finding, class Found, class Tidy>
void find_within(const Search& search, const CookedShape& shape, const Transform& at, float reach,
                 const ShortList<Finding>& findings, Found found, Tidy tidy) {
    std::size_t tidy_size = 1024;
    for (std::size_t piece = 0; piece < shape.pieces.size(); ++piece) {
        const Hull hull = shape.hull(shape.pieces[piece]);
        search.near_box(inflated(bounds_of(hull, at), reach), [&](std::uint32_t part) {
            const PlacedPart other = search.placed(part);
            const Separation where = separation(hull, at, other.hull, other.frame);
            if (where.distance <= reach && search.sees(part)) {
                found(part, piece, where);
            }
        });
        if (findings.size() > tidy_size || piece + 1 == shape.pieces.size()) {
            tidy();
            tidy_size = std::max(tidy_size, 2 * findings.size());
        }
    }
}

void keep_each_once(ShortList<std::uint32_t>& shapes) {
    std::sort(shapes.begin(), shapes.end());
    shapes.cut_at(std::unique(shapes.begin(), shapes.end()));
}

std::size_t list_shapes(const Search& search, ShortList<std::uint32_t>& shapes, Answers<ShapeId> out) {
    return out.fill(shapes, [&](std::uint32_t shape) { return search.state().shape_id(shape); });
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

using PlacedParts = ShortList<PlacedPart>;

// A disabled shape is not in the world's index, so a B of many pieces gets one of its own.
Approach closest_approach(PlacedParts& parts_a, PlacedParts& parts_b) {
    Approach best;
    const auto compare = [&](std::size_t piece, const PlacedPart& other) {
        const PlacedPart& own = parts_a[piece];
        const Approach next{separation(own.hull, own.frame, other.hull, other.frame), 0, other.part, piece};
        best = next.order() < best.order() ? next : best;
    };
    constexpr std::size_t few = 4;
    if (std::min(parts_a.size(), parts_b.size()) <= few) {
        for (std::size_t piece = 0; piece < parts_a.size(); ++piece) {
            std::for_each(parts_b.begin(), parts_b.end(), [&](const PlacedPart& other) { compare(piece, other); });
        }
        return best;
    }

    BoxForest index;
    for (std::uint32_t i = 0; i < parts_b.size(); ++i) {
        index.insert(i, bounds_of(parts_b[i].hull, parts_b[i].frame));
    }
    index.commit();
    // Going from coarse to fine narrows the search early, however the pieces are ordered.
    for (std::size_t stride = std::bit_floor(parts_a.size()); stride > 0; stride /= 2) {
        for (std::size_t piece = stride - 1; piece < parts_a.size(); piece += 2 * stride) {
            const float reach = std::max(best.where.distance, 0.0F) * 1.001F;
            index.query(inflated(bounds_of(parts_a[piece].hull, parts_a[piece].frame), reach),
                        [&](std::uint32_t i) { compare(piece, parts_b[i]); });
        }
    }
    return best;
}

void list_parts(const State& state, ShapeId shape, PlacedParts& parts) {
    for_each_part(state, state.catalog->shapes[shape.index],
                  [&](std::uint32_t part) { parts.push_back(state.placed(part)); });
}

void list_parts(const LoneShape& shape, PlacedParts& parts) {
    for (std::uint32_t part = 0; part < shape.size(); ++part) {
        parts.push_back(shape.placed(part));
    }
}

}  // namespace

std::size_t overlap_box(const Search& search, const Bounds& box, Answers<ShapeId> out) {
    ShortList<std::uint32_t> shapes;
    search.near_box(box, [&](std::uint32_t part) {
        if (meets_box(search.placed(part), box) && search.sees(part)) {
            shapes.push_back(search.shape(part));
        }
    });
    keep_each_once(shapes);
    return list_shapes(search, shapes, out);
}

std::size_t overlap_shape(const Search& search, const CookedShape& shape, const Transform& at, Answers<ShapeId> out) {
    ShortList<std::uint32_t> shapes;
    const auto add = [&](std::uint32_t part, std::size_t /*piece*/, const Separation& /*where*/) {
        shapes.push_back(search.shape(part));
    };
    find_within(search, shape, at, 0, shapes, add, [&] { keep_each_once(shapes); });
    return list_shapes(search, shapes, out);
}

ClosestPoints closest_points(const State& state, ShapeId a, ShapeId b) {
    PlacedParts parts_a;
    PlacedParts parts_b;
    list_parts(state, a, parts_a);
    list_parts(state, b, parts_b);
    const Approach best = closest_approach(parts_a, parts_b);
    return best.published(owners_of(state, best.part));
}

ClosestPoints closest_points(const LoneShape& a, const LoneShape& b) {
    PlacedParts parts_a;
    PlacedParts parts_b;
    list_parts(a, parts_a);
    list_parts(b, parts_b);
    const Approach best = closest_approach(parts_a, parts_b);
    return best.published(b.owners(best.part));
}

std::size_t closest_points(const Search& search, const CookedShape& shape, const Transform& at, float max_distance,
                           Answers<ClosestPoints> out) {
    ShortList<Approach> found;
    const auto add = [&](std::uint32_t part, std::size_t piece, const Separation& where) {
        found.push_back({where, search.shape(part), part, piece});
    };
    find_within(search, shape, at, max_distance, found, add, [&] { keep_best_of_each_shape(found); });
    return out.fill(found, [&](const Approach& approach) { return approach.published(search.owners(approach.part)); });
}

}  // namespace carom::detail
