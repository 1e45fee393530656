#include "world/contacts/slaps.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/seam_judge.hpp"

namespace carom::detail {
namespace {

// A neighbour's surface is followed to its far end, unless it falls away more steeply than this.
constexpr float steepest_fall = 0.1F;
// A blow on one end of a face can bring the rest down this many times as fast.
constexpr float greatest_whip = 2;

// What comes slowly is thrown up by too little to see.
CAROM_INLINE bool may_strike(const State& state, std::uint32_t pair, const ManifoldPoint& point) {
    const float closing = -parting_speed(state, pair, point);
    return closing > state.tolerances().running_speed && point.gap < greatest_whip * state.last_dt * closing;
}

}  // namespace

Slap::Slap(const State& state, const PlacedPart& ground, const PlacedPart& mover, Vec2 point, Vec2 normal, float level)
    : state_(state), ground_(ground) {
    if (ground.hull.count < 2 || mover.hull.count < 2) {
        return;
    }
    tolerance_ = seam_tolerance(state, ground.part, mover.part);
    const std::uint32_t edge = edge_facing(ground, normal);
    const Vec2 start = vertex(ground, edge);
    const Vec2 end = vertex(ground, after(ground, edge));
    const bool is_at_end = dot(point - 0.5F * (start + end), end - start) > 0;
    corner_ = is_at_end ? end : start;
    up_ = normal_of(ground, edge);
    onwards_ = is_at_end ? perpendicular(up_) : -perpendicular(up_);
    if (std::abs(dot(point - corner_, onwards_)) > 2 * tolerance_ + ground.hull.radius) {
        return;
    }

    const std::uint32_t face = edge_facing(mover, -normal);
    const auto [behind, ahead] = std::minmax(
        {dot(vertex(mover, face) - corner_, onwards_), dot(vertex(mover, after(mover, face)) - corner_, onwards_)});
    // An end that is nearer than it is deep may be taken for one that meets the neighbour's side, and get no contact.
    const float least_reach =
        3 * tolerance_ + ground.hull.radius + std::max(-separation_from(ground, edge, mover), 0.0F);
    if (behind > -least_reach || ahead < least_reach) {
        return;
    }
    const std::uint32_t body = state.body_of(ground.part);
    const float extent = state.is_dynamic(body) ? 2 * state.nodes[body].radius : unlimited;
    least_tilt_ = level / std::min(ahead - behind, extent);
    towards_face_ = -normal_of(mover, face);
    is_across_corner_ = meets_face_sooner(onwards_) || meets_face_sooner(-onwards_);
}

bool Slap::is_hidden_by(Neighbors neighbors) const {
    const Vec2 on_surface = corner_ + ground_.hull.radius * up_;
    const Vec2 outwards = normalized(up_ + steepest_fall * onwards_);
    return std::any_of(neighbors.begin(), neighbors.end(), [&](const PlacedPart& neighbor) {
        const Vec2 beyond = farthest(neighbor, outwards) - on_surface;
        const bool goes_on = dot(beyond, onwards_) > tolerance_ && dot(beyond, up_) > -tolerance_;
        // The face may be passing through a one-way shape, and then lands on the solid corner beside it.
        return goes_on && (meets_face_sooner(-onwards_) || meets_face_sooner(normalized(beyond))) &&
               distance_to(neighbor, corner_) <= tolerance_ + ground_.hull.radius &&
               (!state_.is_one_way(neighbor.part) || state_.is_one_way(ground_.part));
    });
}

PointsLeft drop_hidden_points(const State& state, const PairRules& rules, std::uint32_t pair, Manifold& manifold,
                              SeamNeighbors& neighbors) {
    const PairEnds& ends = state.pairs.ends[pair];
    const Vec2 normal = manifold.plane.normal;
    const auto hides = [&](std::uint32_t ground, std::uint32_t mover, Vec2 anchor, Vec2 towards_mover) {
        const std::uint32_t body = state.body_of(ground);
        if (!has_seams(state, body)) {
            return false;
        }
        const PlacedPart placed = state.placed(ground);
        return Slap(state, placed, state.placed(mover), state.motions[body].center.position + anchor, towards_mover,
                    state.tolerances().slop)
            .is_on_hidden_corner([&](const Bounds& box) { return neighbors.find(state, rules, placed, mover, box); });
    };
    const auto is_hidden = [&](const ManifoldPoint& point) {
        return hides(ends.part_a, ends.part_b, anchor_from(normal, manifold.grip.lever_a, point.lever_a), normal) ||
               hides(ends.part_b, ends.part_a, anchor_from(normal, manifold.grip.lever_b, point.lever_b), -normal);
    };
    const auto [first, second] = points_of(manifold);
    const bool keeps_first = !may_strike(state, pair, first) || !is_hidden(first);
    const bool keeps_second = !may_strike(state, pair, second) || !is_hidden(second);
    if (keeps_first && keeps_second) {
        return PointsLeft::all;
    }
    const ManifoldPoint kept = keeps_first ? first : second;
    if ((!keeps_first && !keeps_second) || kept.gap >= far_away) {
        return PointsLeft::none;
    }
    manifold.plane = {normal, kept.gap, far_away};
    manifold.levers = {kept.lever_a, kept.lever_b, kept.lever_a, kept.lever_b};
    manifold.forces.normal_1 = keeps_first ? manifold.forces.normal_1 : manifold.forces.normal_2;
    manifold.forces.normal_2 = 0;
    return PointsLeft::some;
}

}  // namespace carom::detail
