#include "world/contacts/seam_neighbors.hpp"

#include "world/contacts/placed_hulls.hpp"
#include "world/model/edges.hpp"
#include "world/model/pair_status.hpp"

#include <tuple>

namespace carom::detail {
namespace {

// Holds all that distance_to() counts as inside the part.
Bounds reach_of(const State& state, std::uint32_t part) {
    return inflated(state.space.boxes[part].tight, (corner_allowance - 1) * state.catalog->covers[part].hull.radius);
}

bool is_vetoed(const State& state, std::uint32_t part, std::uint32_t other) {
    return any_pair(state, state.body_of(part), [&](std::uint32_t pair) {
        const PairEnds& ends = state.pairs.ends[pair];
        return has_rule(state.pairs.statuses[pair], pair_rule::vetoed) &&
               std::minmax(ends.part_a, ends.part_b) == std::minmax(part, other);
    });
}

}  // namespace

Neighbors sorted_neighbors(Vector<PlacedPart>& parts) {
    std::sort(parts.begin(), parts.end(), [](const PlacedPart& a, const PlacedPart& b) { return a.part < b.part; });
    return parts;
}

std::uint32_t solid_part_in(const State& state, std::uint32_t pair, std::uint32_t mover) {
    const PairEnds& ends = state.pairs.ends[pair];
    const bool stops = (ends.part_a == mover || ends.part_b == mover) &&
                       (state.pairs.statuses[pair].rules & (pair_rule::solid | pair_rule::vetoed)) == pair_rule::solid;
    return stops ? ends.part_a ^ ends.part_b ^ mover : 0;
}

std::uint32_t neighbor_in(const State& state, std::uint32_t pair, std::uint32_t ground, std::uint32_t mover) {
    const PairEnds& ends = state.pairs.ends[pair];
    const std::uint32_t part = solid_part_in(state, pair, mover);
    const std::uint32_t body = ends.part_a == mover ? ends.body_b : ends.body_a;
    const std::uint32_t ground_body = state.body_of(ground);
    return part != ground && (state.is_dynamic(ground_body) ? body == ground_body : !state.is_dynamic(body)) ? part : 0;
}

// The mover may be part of a whole level, if the ground is dynamic.
std::uint32_t body_with_neighbors(const State& state, std::uint32_t ground, std::uint32_t mover) {
    const std::uint32_t own = state.body_of(ground);
    const std::uint32_t other = state.body_of(mover);
    return state.is_dynamic(own) && state.nodes[own].pair_count < state.nodes[other].pair_count ? own : other;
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

Neighbors find_siblings(const State& state, const PairRules& rules, const PlacedPart& ground, std::uint32_t mover,
                        const Bounds& box, Vector<PlacedPart>& found) {
    const Vec2 middle = 0.5F * (box.min + box.max);
    const float reach = length(box.max - middle);
    const Vec2 local = to_local(ground.frame, middle);
    found.clear();
    for_each_part(state, state.body_of(ground.part), [&](std::uint32_t part) {
        const PartCover& cover = state.catalog->covers[part];
        const Vec2 offset = local - cover.disc.center;
        const float farthest = reach + cover.disc.reach + corner_allowance * cover.hull.radius;
        if (part == ground.part || dot(offset, offset) > farthest * farthest) {
            return;
        }
        // Only a pair that reports has a listener.
        if (const Verdict verdict = rules.judge(part, mover);
            verdict.solid() && !(verdict.reports() && is_vetoed(state, part, mover))) {
            found.push_back({part, state.placed(part).hull, ground.frame});
        }
    });
    return sorted_neighbors(found);
}

void SeamNeighbors::clear() {
    if (!crowded_bodies_.empty()) {
        crowded_bodies_.clear();
        edges_.clear();
    }
}

void SeamNeighbors::index_pairs(const State& state, std::uint32_t body, bool is_mover) {
    const std::uint32_t key = 2 * body + (is_mover ? 1 : 0);
    if (crowded_bodies_.contains(key)) {
        return;
    }
    crowded_bodies_.insert(key);
    for_each_pair(state, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        const PairEnds& ends = state.pairs.ends[pair];
        const bool mover_is_a = (ends.body_a == body) == is_mover;
        const std::uint32_t edge = 2 * pair + (mover_is_a ? 0 : 1);
        edges_.erase(edge);  // The pair's other body may be crowded too.
        edges_.insert(edge, reach_of(state, mover_is_a ? ends.part_b : ends.part_a));
    });
    edges_.commit();
}

Neighbors SeamNeighbors::find(const State& state, const PairRules& rules, const PlacedPart& ground, std::uint32_t mover,
                              const Bounds& box) {
    if (const std::uint32_t own = state.body_of(ground.part);
        state.is_dynamic(own) && is_short_list(state.catalog->parts, state.nodes[own].first_part)) {
        return find_siblings(state, rules, ground, mover, box, found_);
    }
    constexpr std::uint32_t most_pairs_walked = 48;
    found_.clear();
    const auto consider = [&](std::uint32_t pair, std::uint32_t /*other*/) {
        if (const std::uint32_t part = neighbor_in(state, pair, ground.part, mover);
            part != 0 && overlap(box, reach_of(state, part))) {
            found_.push_back(state.placed(part));
        }
    };
    const std::uint32_t body = body_with_neighbors(state, ground.part, mover);
    if (state.nodes[body].pair_count <= most_pairs_walked) {
        for_each_pair(state, body, consider);
    } else {
        index_pairs(state, body, body == state.body_of(mover));
        edges_.query(box, [&](std::uint32_t edge) {
            if (const PairEnds& ends = state.pairs.ends[edge / 2];
                (edge % 2 == 0 ? ends.part_a : ends.part_b) == mover) {
                consider(edge / 2, 0);
            }
        });
    }
    return sorted_neighbors(found_);
}

Neighbors SeamNeighbors::find_unpaired_too(const State& state, const PairRules& rules, const PlacedPart& ground,
                                           std::uint32_t mover, const Bounds& box) {
    if (state.is_dynamic(state.body_of(ground.part))) {
        return find_siblings(state, rules, ground, mover, box, found_);
    }
    std::ignore = find(state, rules, ground, mover, box);
    const Vector<PartBoxes>& boxes = state.space.boxes;
    state.space.resting->query(box, [&](std::uint32_t part) {
        if (part != ground.part && !overlap(boxes[part].padded, boxes[mover].padded) &&
            state.nodes[state.body_of(part)].type == BodyType::fixed && rules.judge(mover, part).solid()) {
            found_.push_back(state.placed(part));
        }
    });
    return sorted_neighbors(found_);
}

}  // namespace carom::detail
