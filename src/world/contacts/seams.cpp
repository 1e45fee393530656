#include "world/contacts/seams.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"
#include "world/contacts/placed_hulls.hpp"
#include "world/contacts/seam_judge.hpp"

namespace carom::detail {
namespace {

constexpr float slight_turn = 0.9F;  // A cosine.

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
    for (const auto& [gap, lever_a, lever_b] : points_of(m)) {
        if (gap > std::max(state.tolerances().speculative, contact.gap)) {
            contact.length = 0;
            continue;
        }
        const Vec2 point =
            center + anchor_from(m.plane.normal, grip, is_a ? lever_a : lever_b) - 0.5F * contact.gap * contact.normal;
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

// One of a pair's parts as the ground, and the other as the mover.
struct Roles {
    const State& state;
    const PairRules& rules;
    SeamNeighbors& neighbors;
    std::uint32_t pair;
    PlacedPart ground;
    PlacedPart mover;

    [[nodiscard]] Seam judge() const {
        const SeamJudge judge(state, ground, mover, contact_with(state, pair, ground));
        const Seam seam =
            judge.judge([&](const Bounds& box) { return neighbors.find(state, rules, ground, mover.part, box); });
        // What hides the corner may be too far from the mover to have a pair with it.
        if (!seam.is_real() || !judge.only_clips_corner() ||
            contains(state.space.boxes[mover.part].padded, judge.near_box())) {
            return seam;
        }
        if (least_gap(state.pairs.manifolds[pair]) > state.tolerances().speculative) {
            return {Seam::Verdict::drop};
        }
        const auto find = [&](const Bounds& box) {
            return neighbors.find_unpaired_too(state, rules, ground, mover.part, box);
        };
        return judge.judge(find);
    }

    // Whether no other part meets the mover at the corner that would touch the true surface, so that it is a peg.
    [[nodiscard]] bool is_mover_alone(const Seam& seam) const {
        const Vec2 corner = farthest(mover, -seam.normal);
        const Bounds box = inflated({corner, corner}, seam_tolerance(state, mover.part, ground.part));
        return neighbors.find_unpaired_too(state, rules, mover, ground.part, box).empty();
    }

    // Whether it is coming to rest on dynamic ground. A slight bump is then no harm, but a new normal would rock it.
    [[nodiscard]] bool is_settling() const {
        const Motion& under = state.motions[state.body_of(ground.part)];
        const Motion& over = state.motions[state.body_of(mover.part)];
        const Vec2 carried =
            under.speed.linear + under.speed.angular * perpendicular(over.center.position - under.center.position);
        const auto& forces = state.pairs.manifolds[pair].forces;
        return forces.normal_1 + forces.normal_2 > 0 && under.inertia.inverse_mass > 0 &&
               state.is_dynamic(state.body_of(mover.part)) &&
               length(over.speed.linear - carried) < state.tolerances().running_speed;
    }

    // Returns false if the mover is not near that edge.
    [[nodiscard]] bool use_edge(const Seam& seam, Manifold& manifold) const {
        const EdgeContact contact =
            clip_to_edge(ground, seam.edge, mover, seam_tolerance(state, ground.part, mover.part));
        if (std::min(contact.gaps[0], contact.gaps[1]) > state.tolerances().speculative) {
            return false;
        }
        const PairEnds& ends = state.pairs.ends[pair];
        write_manifold(manifold, ends.part_a == ground.part ? seam.normal : -seam.normal, contact,
                       state.motions[ends.body_a].center.position, state.motions[ends.body_b].center.position);
        return true;
    }
};

}  // namespace

bool smooth_seams(const State& state, const PairRules& rules, std::uint32_t pair, Manifold& manifold,
                  SeamNeighbors& neighbors) {
    const PairEnds& ends = state.pairs.ends[pair];
    const bool is_known = (state.pairs.statuses[pair].flags & pair_flag::same_face) != 0;
    const auto extent = [&](std::uint32_t body) {
        return state.is_dynamic(body) ? state.nodes[body].radius : unlimited;
    };
    const auto [larger, smaller] = extent(ends.body_a) >= extent(ends.body_b) ? std::pair(ends.part_a, ends.part_b)
                                                                              : std::pair(ends.part_b, ends.part_a);
    for (const std::uint32_t part : {larger, smaller}) {
        // In a heap of compound bodies every contact is at a corner, so each is judged only as it changes.
        if (const std::uint32_t body = state.body_of(part);
            state.is_dynamic(body) && (is_known || !has_seams(state, body))) {
            continue;
        }
        const Roles roles{
            state, rules, neighbors, pair, state.placed(part), state.placed(part == larger ? smaller : larger)};
        const Seam seam = roles.judge();
        const float alignment = std::abs(dot(seam.normal, manifold.plane.normal));
        if (seam.is_real() || (alignment > slight_turn && roles.is_settling())) {
            continue;
        }
        if (seam.verdict == Seam::Verdict::drop) {
            return false;
        }
        // The smaller one's true edge may meet only a hidden corner of the larger.
        if (part == larger || roles.is_mover_alone(seam)) {
            return roles.use_edge(seam, manifold);
        }
        return alignment > one_way_cosine;
    }
    return true;
}

}  // namespace carom::detail
