#include "world/contacts/seams.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"

#include <tuple>

namespace carom::detail {
namespace {

constexpr float widest_seam = 0.1F;  // In metres.

Vec2 vertex(const PlacedPart& part, std::uint32_t i) { return to_world(part.frame, part.hull.vertices[i].point); }
Vec2 normal_of(const PlacedPart& part, std::uint32_t i) {
    return rotate(part.frame.rotation, part.hull.vertices[i].normal);
}
std::uint32_t after(const PlacedPart& part, std::uint32_t i) { return i + 1 == part.hull.count ? 0 : i + 1; }
std::uint32_t before(const PlacedPart& part, std::uint32_t i) { return (i == 0 ? part.hull.count : i) - 1; }

// The index of the vertex with the highest score.
template <class Score>
std::uint32_t best_vertex(const PlacedPart& part, Score score) {
    std::uint32_t best = 0;
    float highest = score(part.hull.vertices[0]);
    for (std::uint32_t i = 1; i < part.hull.count; ++i) {
        const float value = score(part.hull.vertices[i]);
        best = value > highest ? i : best;
        highest = std::max(highest, value);
    }
    return best;
}

std::uint32_t farthest_vertex(const PlacedPart& part, Vec2 direction) {
    const Vec2 local = unrotate(part.frame.rotation, direction);
    return best_vertex(part, [&](const HullVertex& v) { return dot(v.point, local); });
}

Vec2 farthest(const PlacedPart& part, Vec2 direction) {
    return vertex(part, farthest_vertex(part, direction)) + part.hull.radius * direction;
}

std::uint32_t nearest_vertex(const PlacedPart& part, Vec2 point) {
    const Vec2 local = to_local(part.frame, point);
    return best_vertex(part, [&](const HullVertex& v) { return -dot(v.point - local, v.point - local); });
}

// Negative inside. Beyond a polygon's corner it is a little less than the true distance.
float distance_to(const PlacedPart& part, Vec2 point) {
    const Vec2 local = to_local(part.frame, point);
    const HullVertex* v = part.hull.vertices;
    const auto height = [&](const HullVertex& edge) { return dot(local - edge.point, edge.normal); };
    if (part.hull.count == 1) {
        return length(local - v[0].point) - part.hull.radius;
    }
    const std::uint32_t i = best_vertex(part, height);
    float distance = height(v[i]);
    if (distance >= 0) {
        const Vec2 tangent = perpendicular(v[i].normal);
        distance =
            std::max({distance, dot(v[i].point - local, tangent), dot(local - v[after(part, i)].point, tangent)});
    }
    return distance - part.hull.radius;
}

// How far the mover is in front of the line through an edge.
float separation_from(const PlacedPart& part, std::uint32_t edge, const PlacedPart& mover) {
    const Vec2 normal = normal_of(part, edge);
    return dot(farthest(mover, -normal) - vertex(part, edge), normal) - part.hull.radius;
}

// One corner of the ground, and the parts that meet it.
struct Junction {
    const State& state;
    const PlacedPart& ground;
    const PlacedPart& mover;
    std::span<const PlacedPart> neighbors;
    std::uint32_t corner;
    Vec2 point;
    float tolerance;

    template <class Test>
    [[nodiscard]] bool any_neighbor(Test test) const {
        return std::any_of(neighbors.begin(), neighbors.end(), [&](const PlacedPart& neighbor) {
            return neighbor.part != ground.part && distance_to(neighbor, point) <= tolerance + ground.hull.radius &&
                   test(neighbor);
        });
    }

    // Whether a neighbour lies against the edge, which starts or ends at the corner.
    [[nodiscard]] bool hides(std::uint32_t edge) const {
        const Vec2 along = vertex(ground, edge == corner ? after(ground, edge) : edge) - point;
        const Vec2 probe = point + std::min(0.5F, 3 * tolerance / length(along)) * along +
                           (1.5F * tolerance + ground.hull.radius) * normal_of(ground, edge);
        return any_neighbor([&](const PlacedPart& neighbor) { return distance_to(neighbor, probe) < 0; });
    }

    // A corner can push along `normal` only if it is the farthest point of the whole surface that way.
    [[nodiscard]] bool is_overshadowed(Vec2 normal) const {
        return any_neighbor([&](const PlacedPart& neighbor) {
            const Vec2 beyond = farthest(neighbor, normal) - (point + ground.hull.radius * normal);
            const float height = dot(beyond, normal);
            // A little height may be only the neighbour's own copy of this corner, drawn out of place.
            const auto is_elsewhere = [&] {
                return length(beyond) > 3 * tolerance ||
                       farthest_vertex(neighbor, normal) != nearest_vertex(neighbor, point);
            };
            return height > tolerance || (height > 0.01F * tolerance && is_elsewhere());
        });
    }

    // How well a neighbour's edge that passes the corner, with all the ground behind it, holds the mover off.
    [[nodiscard]] Seam best_cover() const {
        Seam best{Seam::Verdict::drop, 0, -unlimited};
        std::ignore = any_neighbor([&](const PlacedPart& neighbor) {
            for (std::uint32_t edge = 0; edge < neighbor.hull.count && neighbor.hull.count > 1; ++edge) {
                const Vec2 normal = normal_of(neighbor, edge);
                const Vec2 on_edge = vertex(neighbor, edge) + neighbor.hull.radius * normal;
                if (dot(point - on_edge, normal) + ground.hull.radius >= -tolerance &&
                    dot(farthest(ground, normal) - on_edge, normal) <= tolerance) {
                    const float separation = separation_from(neighbor, edge, mover);
                    best = separation > best.separation ? Seam{Seam::Verdict::drop, 0, separation, normal} : best;
                }
            }
            return false;
        });
        return best;
    }

    // A one-way neighbour hides nothing from a body that is passing through it.
    [[nodiscard]] float deepest_plausible() const {
        const bool passable = any_neighbor([&](const PlacedPart& neighbor) {
            return (state.catalog->parts[neighbor.part].traits & ~state.catalog->parts[ground.part].traits &
                    part_trait::one_way) != 0;
        });
        return passable ? 2 * tolerance : std::max(1.25F * state.catalog->parts[mover.part].thickness, 2 * tolerance);
    }

    // Whether the neighbours hide the edge or corner that pushes along `normal`, and what the true surface then is.
    [[nodiscard]] Seam judge_hidden(Vec2 normal) const {
        const std::array<std::uint32_t, 2> edges{before(ground, corner), corner};
        const auto* const face = std::find_if(edges.begin(), edges.end(), [&](std::uint32_t edge) {
            return dot(normal_of(ground, edge), normal) > same_direction;
        });
        if (face != edges.end() ? !hides(*face) : !is_overshadowed(normal)) {
            return {};
        }

        Seam seam{Seam::Verdict::real, 0, -deepest_plausible()};
        for (const std::uint32_t edge : edges) {
            const float separation = separation_from(ground, edge, mover);
            if (separation > seam.separation && !hides(edge)) {
                seam = {Seam::Verdict::use_edge, edge, separation, normal_of(ground, edge)};
            }
        }
        // Over the brow of a hill it is the neighbour's surface that carries the mover.
        const Seam cover = best_cover();
        const float margin = seam.verdict == Seam::Verdict::use_edge ? tolerance : 0;
        return cover.separation > seam.separation + margin ? cover : seam;
    }

    // A flat body that spans a gap lies a little way into the near side, so the far side's corner stands in its path.
    // If that corner is level with what holds the body, its top is the true surface.
    [[nodiscard]] Seam judge_lip(Vec2 normal) const {
        if (ground.hull.count < 3 || mover.hull.count == 1) {
            return {};
        }
        const std::uint32_t other = before(ground, corner);
        const std::uint32_t top =
            dot(normal_of(ground, other) - normal_of(ground, corner), normal) < 0 ? other : corner;
        const float separation = separation_from(ground, top, mover);
        const Vec2 up = normal_of(ground, top);
        const bool is_lip =
            std::abs(separation) <= tolerance && !hides(top) && depth_in_supports(state, ground.part, mover, up) > 0;
        return is_lip ? Seam{Seam::Verdict::use_edge, top, separation, up} : Seam{};
    }
};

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

    const Vec2 inward = unrotate(mover.frame.rotation, -normal);
    const std::uint32_t facing = best_vertex(mover, [&](const HullVertex& v) { return dot(v.normal, inward); });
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

// The pair's other part, if it is solid to the mover and could be flush with the ground. Otherwise 0.
std::uint32_t neighbor_in(const State& state, std::uint32_t pair, std::uint32_t ground, std::uint32_t mover) {
    const PairEnds& ends = state.pairs.ends[pair];
    const bool is_a = ends.part_a == mover;
    const std::uint32_t part = is_a ? ends.part_b : ends.part_a;
    const std::uint32_t body = is_a ? ends.body_b : ends.body_a;
    const std::uint32_t ground_body = state.body_of(ground);
    const bool counts =
        (is_a || ends.part_b == mover) && part != ground &&
        (state.is_dynamic(ground_body) ? body == ground_body : !state.is_dynamic(body)) &&
        (state.pairs.statuses[pair].rules & (pair_rule::solid | pair_rule::ignored)) == pair_rule::solid;
    return counts ? part : 0;
}

// Off a corner, distance_to() can be short by a factor of the square root of two.
constexpr float corner_allowance = 1.5F;

// Holds all that distance_to() counts as inside the part.
Bounds reach_of(const State& state, std::uint32_t part) {
    return inflated(state.space.boxes[part].tight, (corner_allowance - 1) * state.catalog->covers[part].hull.radius);
}

// The point of the manifold that is nearest a corner of the ground, moved onto its surface, and how near that is.
std::pair<Vec2, float> point_nearest_corner(const State& state, std::uint32_t pair, const PlacedPart& ground,
                                            Vec2 outward) {
    const Manifold& m = state.pairs.manifolds[pair];
    // An aimed contact's levers are those of its impact, so only the ground's own give a point on it.
    const bool is_a = state.pairs.ends[pair].part_a == ground.part;
    const Vec2 center = state.motions[state.body_of(ground.part)].center.position;
    const float grip = is_a ? m.grip.lever_a : m.grip.lever_b;
    Vec2 found{};
    float nearest = unlimited;
    for (const auto& [gap, lever] : {std::pair(m.plane.gap_1, is_a ? m.levers.a_1 : m.levers.b_1),
                                     std::pair(m.plane.gap_2, is_a ? m.levers.a_2 : m.levers.b_2)}) {
        const Vec2 point = center + anchor_from(m.plane.normal, grip, lever) - 0.5F * least_gap(m) * outward;
        const Vec2 offset = point - vertex(ground, nearest_vertex(ground, point));
        if (gap <= state.tolerances().speculative && length(offset) <= nearest) {
            nearest = length(offset);
            found = point;
        }
    }
    // A body that comes at a slant is that much farther along the edge while there is still a gap.
    return {found, nearest - ground.hull.radius - 2 * std::max(least_gap(m), 0.0F)};
}

}  // namespace

// Hand-drawn tiles miss their cells by about a hundredth, so two of them by twice that. A step is real if it is more
// than that, or a good part of the mover's own size.
float seam_tolerance(const State& state, std::uint32_t ground, std::uint32_t mover) {
    const Tolerances& tolerances = state.tolerances();
    const Catalog& catalog = *state.catalog;
    const float size = std::min(2 * catalog.covers[ground].disc.reach,
                                std::max(2 * catalog.parts[ground].thickness, tolerances.meter));
    const float of_ground = std::clamp(0.024F * size, 2 * tolerances.slop, widest_seam * tolerances.meter);
    return std::min(of_ground, std::max(0.5F * catalog.parts[mover].thickness, tolerances.slop));
}

Bounds junction_box(const State& state, const PlacedPart& ground, std::uint32_t mover, Vec2 point) {
    const Vec2 corner = vertex(ground, nearest_vertex(ground, point));
    const float reach = seam_tolerance(state, ground.part, mover) + ground.hull.radius;
    return inflated({corner, corner}, corner_allowance * reach);
}

void sort_neighbors(Vector<PlacedPart>& neighbors) {
    std::sort(neighbors.begin(), neighbors.end(),
              [](const PlacedPart& a, const PlacedPart& b) { return a.part < b.part; });
}

Seam judge_seam(const State& state, const PlacedPart& ground, const PlacedPart& mover, const SeamContact& contact,
                std::span<const PlacedPart> neighbors) {
    if (ground.hull.count == 1) {
        return {};
    }
    const std::uint32_t corner = nearest_vertex(ground, contact.point);
    const float tolerance = seam_tolerance(state, ground.part, mover.part);
    const Junction junction{state, ground, mover, neighbors, corner, vertex(ground, corner), tolerance};
    const Seam seam = neighbors.empty() ? Seam{} : junction.judge_hidden(contact.normal);
    return seam.verdict == Seam::Verdict::real && contact.length <= tolerance ? junction.judge_lip(contact.normal)
                                                                              : seam;
}

float depth_in_supports(const State& state, std::uint32_t ground, const PlacedPart& placed, Vec2 outward) {
    const std::uint32_t mover = placed.part;
    float depth = 0;
    for_each_pair(state, state.body_of(mover), [&](std::uint32_t pair, std::uint32_t /*other*/) {
        const PlacedPart neighbor = state.placed(neighbor_in(state, pair, ground, mover));
        if (neighbor.part == 0 || !has_rule(state.pairs.statuses[pair], pair_rule::linked) ||
            neighbor.hull.count == 1) {
            return;
        }
        // The face that holds the mover is the one that it is least far behind, among those that are solid to it.
        float separation = -unlimited;
        Vec2 normal{};
        for (std::uint32_t edge = 0; edge < neighbor.hull.count; ++edge) {
            const float gap = separation_from(neighbor, edge, placed);
            if (gap > separation && one_way_blocks(state, neighbor.part, mover, normal_of(neighbor, edge))) {
                separation = gap;
                normal = normal_of(neighbor, edge);
            }
        }
        depth = dot(normal, outward) > one_way_cosine ? std::max(depth, -separation) : depth;
    });
    return depth;
}

void SeamNeighbors::clear() {
    if (!crowded_bodies_.empty()) {
        crowded_bodies_.clear();
        edges_.clear();
    }
}

std::span<const PlacedPart> SeamNeighbors::find(const State& state, std::uint32_t ground, std::uint32_t mover,
                                                const Bounds& box) {
    constexpr std::uint32_t most_pairs_walked = 48;
    found_.clear();
    const auto consider = [&](std::uint32_t pair, std::uint32_t /*other*/) {
        if (const std::uint32_t part = neighbor_in(state, pair, ground, mover);
            part != 0 && overlap(box, reach_of(state, part))) {
            found_.push_back(state.placed(part));
        }
    };
    const std::uint32_t body = state.body_of(mover);
    if (state.nodes[body].pair_count <= most_pairs_walked) {
        for_each_pair(state, body, consider);
    } else {
        if (!crowded_bodies_.contains(body)) {
            crowded_bodies_.insert(body);
            for_each_pair(state, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
                const PairEnds& ends = state.pairs.ends[pair];
                const bool is_a = ends.body_a == body;
                edges_.insert(2 * pair + (is_a ? 0 : 1), reach_of(state, is_a ? ends.part_b : ends.part_a));
            });
            edges_.commit();
        }
        edges_.query(box, [&](std::uint32_t edge) {
            if (const PairEnds& ends = state.pairs.ends[edge / 2];
                (edge % 2 == 0 ? ends.body_a : ends.body_b) == body) {
                consider(edge / 2, 0);
            }
        });
    }
    sort_neighbors(found_);
    return found_;
}

std::span<const PlacedPart> SeamNeighbors::add_unpaired(const State& state, const PairRules& rules, std::uint32_t mover,
                                                        const Bounds& box) {
    const Vector<PartBoxes>& boxes = state.space.boxes;
    state.space.resting->query(box, [&](std::uint32_t part) {
        if (!overlap(boxes[part].padded, boxes[mover].padded) &&
            state.nodes[state.body_of(part)].type == BodyType::fixed && rules.judge(mover, part).solid()) {
            found_.push_back(state.placed(part));
        }
    });
    sort_neighbors(found_);
    return found_;
}

bool smooth_seams(const State& state, const PairRules& rules, std::uint32_t pair, Manifold& manifold,
                  SeamNeighbors& neighbors) {
    const PairEnds& ends = state.pairs.ends[pair];
    for (const bool ground_is_a : {true, false}) {
        const std::uint32_t part = ground_is_a ? ends.part_a : ends.part_b;
        const std::uint32_t other = ground_is_a ? ends.part_b : ends.part_a;
        const bool can_have_seams =
            !state.is_dynamic(state.body_of(part)) || (state.catalog->parts[part].traits & part_trait::piece) != 0;
        if (!can_have_seams || !state.is_dynamic(state.body_of(other))) {
            continue;
        }
        const PlacedPart ground = state.placed(part);
        const Vec2 outward = ground_is_a ? manifold.plane.normal : -manifold.plane.normal;
        const auto [point, distance] = point_nearest_corner(state, pair, ground, outward);
        // The first test settles most pairs, and reads less.
        if (distance > widest_seam * state.tolerances().meter) {
            continue;
        }
        const float tolerance = seam_tolerance(state, part, other);
        if (distance > tolerance) {
            continue;
        }

        const PlacedPart mover = state.placed(other);
        const Bounds junction = junction_box(state, ground, other, point);
        const SeamContact touch{point, outward, std::abs(manifold.levers.a_1 - manifold.levers.a_2)};
        Seam seam = judge_seam(state, ground, mover, touch, neighbors.find(state, part, other, junction));
        // A body that only clips the corner may be well clear of the low tile that hides it.
        if (seam.verdict == Seam::Verdict::real && touch.length <= tolerance &&
            !state.is_dynamic(state.body_of(part)) && !contains(state.space.boxes[other].padded, junction)) {
            seam = judge_seam(state, ground, mover, touch, neighbors.add_unpaired(state, rules, other, junction));
        }
        if (seam.verdict == Seam::Verdict::real) {
            continue;
        }
        const EdgeContact contact =
            seam.verdict == Seam::Verdict::use_edge ? clip_to_edge(ground, seam.edge, mover, tolerance) : EdgeContact{};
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
