#include "world/contacts/seam_neighbors.hpp"

#include "world/contacts/materials.hpp"
#include "world/contacts/placed_hulls.hpp"
#include "world/model/edges.hpp"
#include "world/model/pair_status.hpp"

#include <tuple>

namespace carom::detail {
namespace {

// The pair's other part, if it is solid to the mover and could be flush with the ground. Otherwise 0.
std::uint32_t neighbor_in(const State& state, std::uint32_t pair, std::uint32_t ground, std::uint32_t mover) {
    const PairEnds& ends = state.pairs.ends[pair];
    const bool is_a = ends.part_a == mover;
    const std::uint32_t part = is_a ? ends.part_b : ends.part_a;
    const std::uint32_t body = is_a ? ends.body_b : ends.body_a;
    const std::uint32_t ground_body = state.body_of(ground);
    const bool counts = (is_a || ends.part_b == mover) && part != ground &&
                        (state.is_dynamic(ground_body) ? body == ground_body : !state.is_dynamic(body)) &&
                        (state.pairs.statuses[pair].rules & (pair_rule::solid | pair_rule::vetoed)) == pair_rule::solid;
    return counts ? part : 0;
}

// Holds all that distance_to() counts as inside the part.
Bounds reach_of(const State& state, std::uint32_t part) {
    return inflated(state.space.boxes[part].tight, (corner_allowance - 1) * state.catalog->covers[part].hull.radius);
}

}  // namespace

Neighbors sorted_neighbors(Vector<PlacedPart>& parts) {
    std::sort(parts.begin(), parts.end(), [](const PlacedPart& a, const PlacedPart& b) { return a.part < b.part; });
    return parts;
}

void list_vetoed_parts(const State& state, std::uint32_t mover, Vector<std::uint32_t>& parts) {
    parts.clear();
    for_each_pair(state, state.body_of(mover), [&](std::uint32_t pair, std::uint32_t /*other*/) {
        const PairEnds& ends = state.pairs.ends[pair];
        if (has_rule(state.pairs.statuses[pair], pair_rule::vetoed) && (ends.part_a == mover || ends.part_b == mover)) {
            parts.push_back(ends.part_a == mover ? ends.part_b : ends.part_a);
        }
    });
    std::sort(parts.begin(), parts.end());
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

Neighbors SeamNeighbors::find(const State& state, std::uint32_t ground, std::uint32_t mover, const Bounds& box) {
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
    return sorted_neighbors(found_);
}

Neighbors SeamNeighbors::find_unpaired_too(const State& state, const PairRules& rules, std::uint32_t ground,
                                           std::uint32_t mover, const Bounds& box) {
    std::ignore = find(state, ground, mover, box);
    const Vector<PartBoxes>& boxes = state.space.boxes;
    state.space.resting->query(box, [&](std::uint32_t part) {
        if (!overlap(boxes[part].padded, boxes[mover].padded) &&
            state.nodes[state.body_of(part)].type == BodyType::fixed && rules.judge(mover, part).solid()) {
            found_.push_back(state.placed(part));
        }
    });
    return sorted_neighbors(found_);
}

}  // namespace carom::detail
