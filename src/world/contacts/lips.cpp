#include "world/contacts/lips.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/placed_hulls.hpp"

namespace carom::detail {
namespace {

// Cosines, to the top's normal.
constexpr float bluntest_corner = 0.5F;    // A blunter one is a ramp.
constexpr float steepest_support = 0.85F;  // A steeper one is a wall.
constexpr float squarest_push = 0.999F;    // A squarer contact is with the top itself.

}  // namespace

bool is_lip(const State& state, const PlacedPart& ground, const PlacedPart& mover, Vec2 point, Vec2 normal, float lead,
            const FindSupport& find) {
    if (ground.hull.count < 3 || mover.hull.count < 2 || !state.is_dynamic(state.body_of(mover.part))) {
        return false;
    }
    const Tolerances tolerances = state.tolerances();
    const Vector<Part>& parts = state.catalog->parts;
    const float thickness = std::min(parts[ground.part].thickness, parts[mover.part].thickness);
    const float highest = std::min(tolerances.lip, 0.5F * thickness);  // A coin on the floor is no lip.
    const float deepest = std::min(tolerances.sunken_lip, thickness);
    const float lowest = -0.1F * tolerances.slop - lead;  // What clears the corner is aimed past it.
    const auto is_top = [&](std::uint32_t edge) {
        const Vec2 up = normal_of(ground, edge);
        const float height = dot(normal, up) < squarest_push ? -separation_from(ground, edge, mover) : unlimited;
        return height > lowest && height <= deepest &&
               is_held_up(state, ground.part, mover, up, steepest_support,
                          std::min(highest - height, tolerances.slop + lead), find);
    };
    const std::uint32_t corner = nearest_vertex(ground, point);
    const std::uint32_t other = before(ground, corner);
    return dot(ground.hull.vertices[corner].normal, ground.hull.vertices[other].normal) < bluntest_corner &&
           (is_top(corner) || is_top(other));
}

void pass_lip(const State& state, std::uint32_t pair, Manifold& manifold) {
    const PairEnds& ends = state.pairs.ends[pair];
    const Vec2 normal = manifold.plane.normal;
    const PlacedPart a = state.placed(ends.part_a);
    const PlacedPart b = state.placed(ends.part_b);
    const Vec2 on_a =
        state.motions[ends.body_a].center.position + anchor_from(normal, manifold.grip.lever_a, manifold.levers.a_1);
    const Vec2 on_b =
        state.motions[ends.body_b].center.position + anchor_from(normal, manifold.grip.lever_b, manifold.levers.b_1);
    // Two points may be aimed at where the faces will meet. One is between corners that clear each other.
    const float lead = manifold.plane.gap_2 < far_away ? state.tolerances().speculative : 0;
    const FindSupport find = [&](std::uint32_t support_pair, std::uint32_t part) {
        return may_support(state, support_pair) ? std::optional(state.placed(part)) : std::nullopt;
    };
    if (is_lip(state, a, b, on_a, normal, lead, find) || is_lip(state, b, a, on_b, -normal, lead, find)) {
        // With no points the pair would be judged again in every step. These are out of reach until it drifts.
        manifold.plane.gap_1 =
            state.tolerances().passed_gap + 2 * state.last_dt * std::max(approach_speed(state, pair), 0.0F);
        manifold.plane.gap_2 = far_away;
    }
}

}  // namespace carom::detail
