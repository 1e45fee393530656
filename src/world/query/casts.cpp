#include "world/query/casts.hpp"

#include "base/platform.hpp"
#include "geometry/ray.hpp"
#include "world/query/corner_edges.hpp"

#include <array>
#include <cmath>
#include <tuple>

namespace carom::detail {
namespace {

constexpr double slide_tolerance = 1e-5;  // In metres.

// How far rounding may have parted things that are meant to be flush, along a cast of this length.
double flush_slack(Vec2 from, double length, double units_per_meter) {
    constexpr double rounding = 3e-7;
    constexpr double longest = 1000;  // In metres. A longer cast stands for an endless one.
    return slide_tolerance * units_per_meter +
           rounding * (std::abs(from.x) + std::abs(from.y) + std::min(length, longest * units_per_meter));
}

struct Hit {
    float fraction = 0;
    std::uint32_t shape = 0;
    float rank = 0;  // Settles ties between the parts of a shape.
    std::uint32_t part = 0;
    Vec2 point{};
    Vec2 normal{};

    [[nodiscard]] auto order() const { return std::tie(fraction, shape, rank, part); }

    [[nodiscard]] CastHit published(const Owners& owners) const {
        return {owners.body, owners.shape, point, normal, fraction, owners.segment};
    }
};

// Keeps the nearest hit, and the limit that it sets on the search.
struct Nearest {
    std::optional<Hit> hit;
    float limit = 1;

    void offer(const Hit& other) {
        if (!hit || other.order() < hit->order()) {
            hit = other;
            limit = other.fraction;
        }
    }

    template <class Parts>
    [[nodiscard]] std::optional<CastHit> published(const Parts& search) const {
        return hit ? std::optional(hit->published(search.owners(hit->part))) : std::nullopt;
    }
};

template <class Parts>
class Ray {
  public:
    Ray(const Parts& search, Vec2 from, Vec2 to)
        : search_(search),
          from_(from),
          path_(widened(to) - widened(from)),
          length_(length(path_)),
          slack_(flush_slack(from, std::abs(path_.x) + std::abs(path_.y), search.units_per_meter())) {}

    // Calls `found(hit)` for each part that the ray enters by `limit`, which that may lower.
    template <class Found>
    void trace(const float& limit, Found found) const {
        const auto margin = static_cast<float>(2 * slack_);
        search_.near_path(from_, narrowed(path_), {margin, margin}, limit, [&](std::uint32_t part) {
            const PlacedPart placed = search_.placed(part);
            const PreciseFrame frame = widened(placed.frame);
            double clearance = unlimited;
            const auto entry =
                ray_entry(placed.hull, frame.to_local(widened(from_)), unrotate(frame.rotation, path_), clearance);
            if (clearance < slack_ * length_) {
                if (const auto met = meet_at_corner(placed, entry); met && is_within(*met, limit)) {
                    offer(placed, *met, met->normal, found);
                }
            } else if (entry && is_within(*entry, limit)) {
                offer(placed, *entry, rotate(placed.frame.rotation, entry->normal), found);
            }
        });
    }

  private:
    [[nodiscard]] static bool is_within(const RayEntry& entry, float limit) {
        return entry.fraction >= 0 && static_cast<float>(entry.fraction) <= limit;
    }

    template <class Found>
    CAROM_INLINE void offer(const PlacedPart& placed, const RayEntry& entry, Vec2 normal, Found& found) const {
        const std::uint32_t part = placed.part;
        if (search_.sees(part) && !starts_in_split_polygon(placed) &&
            !search_.passes(part, entry.fraction == 0, normal)) {
            found(Hit{static_cast<float>(entry.fraction), search_.shape(part), entry.rank, part,
                      narrowed(widened(from_) + entry.fraction * path_), normal});
        }
    }

    // The entry's normal is in the part's frame, and the result's in the world's.
    [[nodiscard]] CAROM_APART std::optional<RayEntry> meet_at_corner(const PlacedPart& own,
                                                                     std::optional<RayEntry> entry) const {
        const PreciseFrame frame = widened(own.frame);
        const Vec2d corner = rotate(frame.rotation, first_corner(own.hull, frame.to_local(widened(from_)),
                                                                 unrotate(frame.rotation, path_), slack_ * length_)
                                                        .value_or(Vec2d{}));
        if (entry) {
            entry->normal = rotate(own.frame.rotation, entry->normal);
        }
        const double reach = 2 * slack_;
        const double distance = dot(corner, path_) / length_;
        const double entry_beyond = entry ? entry->fraction * length_ - distance : unlimited;
        if (distance < -slack_ || distance > length_ + reach || entry_beyond < -reach || !search_.sees(own.part)) {
            return entry;
        }
        const double fraction = std::max(distance / length_, 0.0);
        const Vec2d point = widened(from_) + corner;
        CornerEdges edges(point, path_, reach);
        const Bounds around = inflated({narrowed(point), narrowed(point)}, static_cast<float>(2 * reach));
        search_.near_box(around, [&](std::uint32_t part) {
            const PlacedPart other = search_.placed(part);
            if (other.hull.radius == 0 && search_.sees(part)) {
                edges.add(other.hull, other.frame, part == own.part,
                          [&](Vec2 normal) { return !search_.passes(part, fraction == 0, normal); });
            }
        });
        const CornerEdges::Verdict verdict =
            edges.judge(entry ? std::optional(entry->normal) : std::nullopt, entry_beyond <= reach);
        if (verdict == CornerEdges::Verdict::at_corner) {
            // Among the parts of a shape, one that the ray does enter in the open comes first.
            return RayEntry{fraction, edges.normal(), unlimited};
        }
        return verdict == CornerEdges::Verdict::as_entered ? entry : std::nullopt;
    }

    [[nodiscard]] std::optional<RayEntry> enter(const PlacedPart& placed, Vec2d path) const {
        const PreciseFrame frame = widened(placed.frame);
        return ray_entry(placed.hull, frame.to_local(widened(from_)), unrotate(frame.rotation, path));
    }

    // It does if the polygon lies both just before and just after the start, in one piece or in two.
    [[nodiscard]] bool starts_in_split_polygon(const PlacedPart& hit) const {
        if (!search_.is_piece(hit.part) || hit.hull.count < 3) {
            return false;
        }
        bool before = false;
        bool after = false;
        search_.near_box({from_, from_}, [&](std::uint32_t part) {
            if (search_.shape(part) != search_.shape(hit.part)) {
                return;
            }
            const PlacedPart piece = search_.placed(part);
            const std::optional<RayEntry> forwards = enter(piece, path_);
            const std::optional<RayEntry> backwards = enter(piece, -path_);
            if (forwards && backwards && forwards->fraction <= 0 && backwards->fraction <= 0) {
                before = before || forwards->fraction < 0;
                after = after || backwards->fraction < 0;
            }
        });
        return before && after;
    }

    const Parts& search_;
    Vec2 from_;
    Vec2d path_;
    double length_;
    double slack_;
};

template <class Parts>
class Glide {
  public:
    Glide(const Parts& search, const Hull& hull, const Transform& from, Vec2 translation)
        : search_(search),
          hull_(hull),
          from_(from),
          translation_(translation),
          length_(length(widened(translation))),
          tolerance_(slide_tolerance * search.units_per_meter()),
          slack_(flush_slack(from.position, length_, search.units_per_meter())),
          across_(length_ > 0 ? (1 / length_) * perpendicular(widened(translation)) : Vec2d{}),
          lane_(extent_along(hull, widened(from), across_)) {}

    void trace(Nearest& nearest) const {
        const Bounds box = inflated(bounds_of(hull_, from_), static_cast<float>(2 * tolerance_));
        const Vec2 half_size = 0.5F * (box.max - box.min);
        search_.near_path(box.min + half_size, translation_, half_size, nearest.limit, [&](std::uint32_t part) {
            if (!search_.sees(part)) {
                return;
            }
            // Hits that tie once rounded must all be found, whichever comes first.
            const double limit = std::min(nearest.limit + 1e-6, 1.0);
            const PlacedPart other = search_.placed(part);
            const bool brushes = only_brushes(other);
            if (brushes && (hull_.radius > 0 || other.hull.radius > 0)) {
                return;
            }
            const auto hit = slide(hull_, widened(from_), translation_, other.hull, other.frame, limit, tolerance_);
            if (!hit) {
                return;
            }
            const bool at_corners = is_corner_on_corner(*hit, other);
            if (brushes && (at_corners || !comes_down_on(*hit))) {
                return;
            }
            const Vec2 normal = at_corners ? normal_beside(*hit, part) : outward(*hit);
            if (!search_.passes(part, is_overlap(*hit), normal)) {
                nearest.offer({static_cast<float>(hit->fraction), search_.shape(part), hit->where.distance, part,
                               hit->where.point_b, normal});
            }
        });
    }

  private:
    static constexpr double run_up_slacks = 64;
    static constexpr double aside_slacks = 8;
    static constexpr double slight_sine = 0.03;

    [[nodiscard]] static Vec2 outward(const SlideHit& hit) { return Vec2{} - hit.where.normal; }

    // A slide along a part may end a hair inside it, and one that then goes deeper must still find it solid.
    [[nodiscard]] bool is_overlap(const SlideHit& hit) const {
        return hit.where.distance < (dot(hit.where.normal, translation_) > 0 ? -2 * slack_ : 0);
    }

    // A part that only touches the side of the hull's lane is not in its way: the next tile of the floor, say.
    // A hull with hardly any width would get through seams that way.
    [[nodiscard]] bool only_brushes(const PlacedPart& other) const {
        const Extent extent = extent_along(other.hull, widened(other.frame), across_);
        return length_ > 0 && lane_.high - lane_.low > 4 * slack_ &&
               std::min(lane_.high - extent.low, extent.high - lane_.low) <= slack_;
    }

    // Whether two sharp hulls close at a slight angle. Let past, it would be under the surface at the next part.
    [[nodiscard]] bool comes_down_on(const SlideHit& hit) const {
        const double sinking = dot(widened(hit.where.normal), widened(translation_));
        return sinking > slack_ && sinking < slight_sine * length_;
    }

    [[nodiscard]] PreciseFrame frame_at(const SlideHit& hit) const {
        return {widened(from_.position) + hit.fraction * widened(translation_), widened(from_.rotation)};
    }

    [[nodiscard]] bool is_corner_on_corner(const SlideHit& hit, const PlacedPart& other) const {
        const Vec2d point = widened(hit.where.point_b);
        return length_ > 0 && hit.where.distance >= -slack_ &&
               has_corner_near(other.hull, widened(other.frame).to_local(point), 2 * slack_) &&
               has_corner_near(hull_, frame_at(hit).to_local(point), 2 * slack_);
    }

    // Between two corners rounding picks the normal, and may pick that of an edge which the next part hides. So the
    // end of the slide is made again a little to either side, and the surface that comes first there gives it.
    [[nodiscard]] Vec2 normal_beside(const SlideHit& hit, std::uint32_t own) const {
        const PreciseFrame end = frame_at(hit);
        const Vec2d run_up = (run_up_slacks * slack_ / length_) * widened(translation_);
        const Bounds around = inflated({hit.where.point_b, hit.where.point_b}, static_cast<float>(4 * slack_));
        std::array<Nearest, 2> sides;
        bool is_solid = !search_.passes(own, false, outward(hit));
        search_.near_box(around, [&](std::uint32_t part) {
            const PlacedPart other = search_.placed(part);
            if (!overlap(around, bounds_of(other.hull, other.frame)) || !search_.sees(part) ||
                separation(hull_, end, other.hull, widened(other.frame)).distance > 2 * slack_) {
                return;
            }
            for (std::size_t side = 0; side < sides.size(); ++side) {
                const Vec2d aside = (side == 0 ? -aside_slacks : aside_slacks) * slack_ * across_;
                const auto again = slide(hull_, {end.position + aside - run_up, end.rotation}, narrowed(run_up),
                                         other.hull, other.frame, unlimited, tolerance_);
                if (again && !search_.passes(part, false, outward(*again))) {
                    is_solid = is_solid || part == own;
                    sides[side].offer({static_cast<float>(again->fraction), search_.shape(part), again->where.distance,
                                       part, again->where.point_b, outward(*again)});
                }
            }
        });
        // A side that starts in the ground tells of the ground, and counts only if the other meets nothing.
        const auto turn = [](const Nearest& side) { return std::tuple(!side.hit, side.limit == 0, side.limit); };
        const std::optional<Hit>& first = sides[turn(sides[1]) < turn(sides[0]) ? 1 : 0].hit;
        return is_solid && first && dot(first->normal, translation_) < 0 ? first->normal : outward(hit);
    }

    const Parts& search_;
    Hull hull_;
    Transform from_;
    Vec2 translation_;
    double length_;
    double tolerance_;
    double slack_;
    Vec2d across_;  // Unit, or zero if it does not move.
    Extent lane_;
};

template <class Parts>
std::optional<CastHit> nearest_on_ray(const Parts& search, Vec2 from, Vec2 to) {
    Nearest nearest;
    Ray(search, from, to).trace(nearest.limit, [&](const Hit& hit) { nearest.offer(hit); });
    return nearest.published(search);
}

template <class Parts>
std::optional<CastHit> nearest_in_slide(const Parts& search, const CookedShape& shape, const Transform& from,
                                        Vec2 translation) {
    Nearest nearest;
    for (const CookedShape::Piece& piece : shape.pieces) {
        Glide(search, shape.hull(piece), from, translation).trace(nearest);
    }
    return nearest.published(search);
}

}  // namespace

std::optional<CastHit> cast_ray(const Search& search, Vec2 from, Vec2 to) { return nearest_on_ray(search, from, to); }

std::optional<CastHit> cast_ray(const LoneShape& target, Vec2 from, Vec2 to) {
    return nearest_on_ray(target, from, to);
}

bool ray_hits_any(const Search& search, Vec2 from, Vec2 to) {
    float limit = 1;
    Ray(search, from, to).trace(limit, [&](const Hit& /*hit*/) { limit = -1; });
    return limit < 0;
}

std::size_t cast_ray_all(const Search& search, Vec2 from, Vec2 to, Answers<CastHit> out) {
    ShortList<Hit> hits;
    Ray(search, from, to).trace(1, [&](const Hit& hit) { hits.push_back(hit); });
    keep_best_of_each_shape(hits);
    return out.fill(hits, [&](const Hit& hit) { return hit.published(search.owners(hit.part)); });
}

std::optional<CastHit> cast_shape(const Search& search, const CookedShape& shape, const Transform& from,
                                  Vec2 translation) {
    return nearest_in_slide(search, shape, from, translation);
}

std::optional<CastHit> cast_shape(const LoneShape& target, const CookedShape& shape, const Transform& from,
                                  Vec2 translation) {
    return nearest_in_slide(target, shape, from, translation);
}

}  // namespace carom::detail
