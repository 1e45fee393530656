#include "world/contacts/seams.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/placed_hulls.hpp"
#include "world/contacts/seam_judge.hpp"

namespace carom::detail {
namespace {

struct EdgeContact {
    std::array<Vec2, 2> points{};
    std::array<float, 2> gaps{far_away, far_away};
};

// Contact points against one edge of the ground, which is taken to reach `overhang` past its ends.
EdgeContact clip_to_edge(const PlacedPart& ground, std::uint32_t edge, const PlacedPart& mover, float overhang) {
    const Vec2 normal = normal_of(ground, edge);
    const Vec2 tangent = perpendicular(normal);
    const Vec2 origin = vertex(ground, edge);
    const float end = dot(vertex(ground, after(ground, edge)) - origin, tangent) + overhang;

    const std::uint32_t facing = edge_facing(mover, -normal);
    const Vec2 low = vertex(mover, after(mover, facing));
    const Vec2 high = vertex(mover, facing);
    const float from = dot(low - origin, tangent);
    const float to = dot(high - origin, tangent);

    EdgeContact contact;
    if (to < -overhang || from > end) {
        return contact;
    }
    const bool has_span = to - from > 1e-3F * overhang;
    const std::array<float, 2> fractions{has_span ? (std::max(from, -overhang) - from) / (to - from) : 0,
                                         has_span ? (std::min(to, end) - from) / (to - from) : 1};
    for (std::size_t i = 0; i < std::min(mover.hull.count, 2U); ++i) {
        const Vec2 core = lerp(low, high, fractions[i]);
        contact.gaps[i] = dot(core - origin, normal) - ground.hull.radius - mover.hull.radius;
        contact.points[i] = core - (mover.hull.radius + 0.5F * contact.gaps[i]) * normal;
    }
    if (mover.hull.count == 1) {
        contact.points[1] = contact.points[0];
    }
    return contact;
}

void write_manifold(Manifold& manifold, Vec2 normal, const EdgeContact& contact, Vec2 center_a, Vec2 center_b) {
    const auto& [first, second] = contact.points;
    const Vec2 deepest = contact.gaps[1] < contact.gaps[0] ? second : first;
    const float alignment = std::clamp(dot(normal, manifold.plane.normal), 0.0F, 1.0F);
    const float carried = alignment * (manifold.forces.normal_1 + manifold.forces.normal_2);
    manifold.plane = {normal, contact.gaps[0], contact.gaps[1]};
    manifold.levers = {cross(first - center_a, normal), cross(first - center_b, normal),
                       cross(second - center_a, normal), cross(second - center_b, normal)};
    manifold.grip.lever_a = dot(deepest - center_a, normal);
    manifold.grip.lever_b = dot(deepest - center_b, normal);
    manifold.forces.normal_1 = contact.gaps[1] < contact.gaps[0] ? 0 : carried;
    manifold.forces.normal_2 = carried - manifold.forces.normal_1;
    manifold.forces.tangent *= alignment;
}

// At the point of the manifold that is nearest a corner of the ground.
SeamContact contact_with(const State& state, std::uint32_t pair, const PlacedPart& ground) {
    const Manifold& m = state.pairs.manifolds[pair];
    // An aimed contact's levers are those of its impact, so only the ground's own give a point on it.
    const bool is_a = state.pairs.ends[pair].part_a == ground.part;
    const Vec2 center = state.motions[state.body_of(ground.part)].center.position;
    const float grip = is_a ? m.grip.lever_a : m.grip.lever_b;
    SeamContact contact{.normal = is_a ? m.plane.normal : -m.plane.normal,
                        .length = std::abs(m.levers.a_1 - m.levers.a_2),
                        .gap = least_gap(m),
                        .bears_load = m.forces.normal_1 + m.forces.normal_2 > 0};
    float nearest = unlimited;
    for (const auto& [gap, lever] : {std::pair(m.plane.gap_1, is_a ? m.levers.a_1 : m.levers.b_1),
                                     std::pair(m.plane.gap_2, is_a ? m.levers.a_2 : m.levers.b_2)}) {
        if (gap > std::max(state.tolerances().speculative, contact.gap)) {
            contact.length = 0;
            continue;
        }
        const Vec2 point = center + anchor_from(m.plane.normal, grip, lever) - 0.5F * contact.gap * contact.normal;
        const std::uint32_t corner = nearest_vertex(ground, point);
        const Vec2 offset = point - vertex(ground, corner);
        if (dot(offset, offset) <= nearest) {
            nearest = dot(offset, offset);
            contact.point = point;
            contact.corner = corner;
        }
    }
    return contact;
}

}  // namespace

bool smooth_seams(const State& state, const PairRules& rules, std::uint32_t pair, Manifold& manifold,
                  SeamNeighbors& neighbors) {
    const PairEnds& ends = state.pairs.ends[pair];
    const bool is_known = (state.pairs.statuses[pair].flags & pair_flag::same_face) != 0;
    for (const bool ground_is_a : {true, false}) {
        const std::uint32_t part = ground_is_a ? ends.part_a : ends.part_b;
        const std::uint32_t other = ground_is_a ? ends.part_b : ends.part_a;
        const bool is_dynamic = state.is_dynamic(state.body_of(part));
        // In a heap of compound bodies every contact is at a corner, so each is judged only as it changes.
        if (is_dynamic && (is_known || !has_seams(state, state.body_of(part)))) {
            continue;
        }
        const PlacedPart ground = state.placed(part);
        const PlacedPart mover = state.placed(other);
        const SeamJudge judge(state, ground, mover, contact_with(state, pair, ground));
        Seam seam = judge.judge([&](const Bounds& box) { return neighbors.find(state, rules, ground, other, box); });

        // What hides the corner may be too far from the mover to have a pair with it.
        if (seam.is_real() && judge.only_clips_corner() &&
            !contains(state.space.boxes[other].padded, judge.near_box())) {
            if (least_gap(manifold) > state.tolerances().speculative) {
                return false;
            }
            if (!is_dynamic) {
                seam = judge.judge(
                    [&](const Bounds& box) { return neighbors.find_unpaired_too(state, rules, ground, other, box); });
            }
        }
        if (seam.is_real()) {
            continue;
        }
        const EdgeContact contact = seam.verdict == Seam::Verdict::use_edge
                                        ? clip_to_edge(ground, seam.edge, mover, judge.tolerance())
                                        : EdgeContact{};
        if (std::min(contact.gaps[0], contact.gaps[1]) > state.tolerances().speculative) {
            return false;
        }
        write_manifold(manifold, ground_is_a ? seam.normal : -seam.normal, contact,
                       state.motions[ends.body_a].center.position, state.motions[ends.body_b].center.position);
        break;
    }
    return true;
}

}  // namespace carom::detail
