#include "world/contacts/seam_neighbors.hpp"

#include "world/contacts/placed_hulls.hpp"
#include "world/model/pair_status.hpp"

#include <tuple>

namespace carom::detail {
namespace {

constexpr std::uint32_t most_pairs_walked = 48;
constexpr std::uint32_t walks_worth_a_list = 32;

// Holds all that distance_to() counts as inside the part.
Bounds inside_of(const State& state, std::uint32_t part) {
    return inflated(state.space.boxes[part].tight, (corner_allowance - 1) * state.catalog->covers[part].hull.radius);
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

// The mover may be a floor that everything lies on, if the ground is dynamic.
PairsWithNeighbors::PairsWithNeighbors(const State& state, std::uint32_t ground, std::uint32_t mover) : mover_(mover) {
    const std::uint32_t own = state.body_of(ground);
    const std::uint32_t count = state.nodes[own].pair_count;
    is_long_ = has_more_pairs_than(state, mover, most_pairs_walked);
    if (is_long_ && state.is_dynamic(own) && count < state.nodes[state.body_of(mover)].pair_count) {
        body_ = own;
        is_long_ = count > most_pairs_walked;
    }
}

bool stops(const State& state, const PairRules& rules, std::uint32_t part, std::uint32_t mover) {
    const Verdict verdict = rules.judge(part, mover);
    return verdict.solid() &&
           !(verdict.reports() && has_rule(state.pairs.statuses[find_pair(state, part, mover)], pair_rule::vetoed));
}

Neighbors Siblings::find(const State& state, const PairRules& rules, const PlacedPart& ground, std::uint32_t mover,
                         const Bounds& box, Vector<PlacedPart>& found) {
    const Vec2 middle = 0.5F * (box.min + box.max);
    const float radius = length(box.max - middle);
    const auto consider = [&](std::uint32_t part) {
        const PartCover& cover = state.catalog->covers[part];
        const Vec2 center = to_world(ground.frame, cover.disc.center);
        const Bounds disc = inflated({center, center}, cover.disc.reach + corner_allowance * cover.hull.radius);
        if (part == ground.part || !overlap(box, disc)) {
            return;
        }
        const PlacedPart placed{part, state.placed(part).hull, ground.frame};
        if (distance_to(placed, middle) <= radius && stops(state, rules, part, mover)) {
            found.push_back(placed);
        }
    };
    found.clear();
    const std::uint32_t body = state.body_of(ground.part);
    searches_ = std::exchange(body_, body) == body ? searches_ + 1 : 0;
    if (searches_ < walks_worth_a_list) {
        for_each_part(state, body, consider);
    } else {
        if (searches_ == walks_worth_a_list) {
            list_parts(state);
        }
        discs_.count_search();
        const Vec2 local = to_local(ground.frame, middle);
        discs_.query(inflated({local, local}, radius), consider);
    }
    return sorted_neighbors(found);
}

// The boxes have room to spare, so that rounding cannot make the list give less than a walk.
void Siblings::list_parts(const State& state) {
    discs_.clear();
    for_each_part(state, body_, [&](std::uint32_t part) {
        const PartCover& cover = state.catalog->covers[part];
        discs_.insert(part, inflated({cover.disc.center, cover.disc.center},
                                     2 * (cover.disc.reach + corner_allowance * cover.hull.radius)));
    });
}

void SeamNeighbors::clear() {
    siblings_.clear();
    if (!indexed_.empty()) {
        indexed_.clear();
        edges_.clear();
    }
}

void SeamNeighbors::index_pairs(const State& state, const PairsWithNeighbors& list) {
    const std::uint32_t key = list.body() != 0 ? 2 * list.body() : 2 * list.mover() + 1;
    if (indexed_.contains(key)) {
        return;
    }
    indexed_.insert(key);
    list.for_each(state, [&](std::uint32_t pair) {
        const PairEnds& ends = state.pairs.ends[pair];
        const bool mover_is_a = list.body() != 0 ? ends.body_b == list.body() : ends.part_a == list.mover();
        const std::uint32_t edge = 2 * pair + (mover_is_a ? 0 : 1);
        edges_.erase(edge);  // Another list may have it too.
        edges_.insert(edge, inside_of(state, part_at(state.pairs, edge ^ 1U)));
    });
    edges_.commit();
}

Neighbors SeamNeighbors::find(const State& state, const PairRules& rules, const PlacedPart& ground, std::uint32_t mover,
                              const Bounds& box) {
    if (const std::uint32_t own = state.body_of(ground.part);
        state.is_dynamic(own) && is_short_list(state.catalog->parts, state.nodes[own].first_part)) {
        return siblings_.find(state, rules, ground, mover, box, found_);
    }
    found_.clear();
    const auto consider = [&](std::uint32_t pair) {
        if (const std::uint32_t part = neighbor_in(state, pair, ground.part, mover);
            part != 0 && overlap(box, inside_of(state, part))) {
            found_.push_back(state.placed(part));
        }
    };
    if (const PairsWithNeighbors list(state, ground.part, mover); list.is_long()) {
        index_pairs(state, list);
        edges_.query(box, [&](std::uint32_t edge) {
            if (part_at(state.pairs, edge) == mover) {
                consider(edge / 2);
            }
        });
    } else {
        list.for_each(state, consider);
    }
    return sorted_neighbors(found_);
}

Neighbors SeamNeighbors::find_unpaired_too(const State& state, const PairRules& rules, const PlacedPart& ground,
                                           std::uint32_t mover, const Bounds& box) {
    if (state.is_dynamic(state.body_of(ground.part))) {
        return siblings_.find(state, rules, ground, mover, box, found_);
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
