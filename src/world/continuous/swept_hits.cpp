#include "world/continuous/swept_hits.hpp"

#include "world/contacts/materials.hpp"
#include "world/continuous/part_sweeper.hpp"
#include "world/model/pair_status.hpp"

#include <tuple>

namespace carom::detail {
namespace {

bool sees_moving(SweepScope scope) { return scope.stoppers != Stoppers::fixed || scope.sees_awake; }

}  // namespace

// One search serves all of a body's parts, which would otherwise find mostly each other.
void Paths::gather_passers(std::uint32_t body, SweepScope scope, SweepScratch& scratch) const {
    scratch.passers.clear();
    if (awake_.empty() || !sees_moving(scope)) {
        return;
    }
    Bounds whole = empty_bounds;
    std::size_t parts = 0;
    for_each_part(state_, body, [&](std::uint32_t part) {
        whole = merged(whole, legs_.swept_bounds(part));
        ++parts;
    });
    awake_.query(body, whole, [&](std::uint32_t target) { scratch.passers.move(target, legs_.swept_bounds(target)); });
    scratch.passers.expect_searches(parts);
}

// If its body has several parts, their passers must have been gathered.
CAROM_INLINE void Paths::find_candidates(std::uint32_t part, SweepScope scope, SweepScratch& scratch) const {
    const std::uint32_t body = state_.body_of(part);
    const Bounds path = legs_.swept_bounds(part);
    Vector<std::uint32_t>& candidates = scratch.candidates;
    candidates.clear();
    const auto consider = [&](std::uint32_t target) {
        // The shots of one gun all cross each other's paths.
        if (!ignore_each_other(state_.catalog->filters[part], state_.catalog->filters[target])) {
            candidates.push_back(target);
        }
    };
    if (has_several_parts(state_, body)) {
        scratch.passers.query(path, consider);
    } else if (sees_moving(scope)) {
        awake_.query(body, path, consider);
    }
    if (scope.sees_resting) {
        state_.space.resting->query(path, [&](std::uint32_t target) {
            // A sleeper matters only where it would if it were awake.
            if (scope.sees_awake || !state_.is_dynamic(state_.body_of(target))) {
                candidates.push_back(target);
            }
        });
    }
    if (candidates.size() > 1) {
        std::sort(candidates.begin(), candidates.end());  // No tie may go by the trees' order.
        candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
    }
}

void Paths::find_hits(std::uint32_t body, SweepScope scope, SweepScratch& scratch) const {
    if (has_several_parts(state_, body)) {
        gather_passers(body, scope, scratch);
    }
    scratch.siblings.clear();
    float until = 1;
    for_each_part(state_, body, [&](std::uint32_t part) {
        if (scope.only_sensors && !state_.is_sensor(part)) {
            return;
        }
        find_candidates(part, scope, scratch);
        if (scratch.candidates.empty()) {
            return;
        }
        // Nearest first, so that a wall soon rules out the rest. A curve would otherwise cost the square of its
        // corners.
        if (scope.ends_at_wall && scratch.candidates.size() > 1) {
            const auto rank = [&, along = legs_.shift(body).linear](std::uint32_t target) {
                const Bounds& box = state_.space.boxes[target].tight;
                return std::pair(dot(box.min + box.max, along), target);
            };
            std::sort(scratch.candidates.begin(), scratch.candidates.end(),
                      [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
        }
        PartSweeper sweeper(state_, legs_, rules_, scratch, part);
        for (const std::uint32_t target : scratch.candidates) {
            if (sweeper.test(target, scope, until) && scope.ends_at_wall && is_on_wall(state_, scratch.hits.back())) {
                until = std::min(until, scratch.hits.back().time);
            }
        }
    });
}

void Paths::find_bystanders(std::uint32_t body, const BoxList* awake_parts, IndexSet& found) const {
    const auto add = [&](std::uint32_t part) {
        if (state_.is_dynamic(state_.body_of(part))) {
            found.insert(state_.body_of(part));
        }
    };
    Bounds whole = empty_bounds;
    for_each_part(state_, body, [&](std::uint32_t part) {
        const Bounds path = legs_.swept_bounds(part);
        state_.space.resting->query(path, add);
        whole = merged(whole, path);
    });
    if (awake_parts != nullptr) {
        awake_parts->query(whole, add);
    }
}

void Paths::find_touches(const SweptHit& hit, SweepScope scope, SweepScratch& scratch) const {
    const std::uint32_t body = state_.body_of(hit.part);
    const std::uint32_t ground = state_.body_of(hit.target);
    const auto is_foreign = [&](std::uint32_t part) {
        const std::uint32_t other = state_.body_of(part);
        return state_.nodes[other].type != state_.nodes[ground].type ||
               !move_as_one(state_.motions.data(), ground, other);
    };
    const Transform frame = legs_.outline_sweep_of(hit.part, hit.time).at(0);
    scratch.siblings.clear();
    if (state_.is_awake(ground) && has_several_parts(state_, body)) {
        gather_passers(body, scope, scratch);
    }
    for_each_part(state_, body, [&](std::uint32_t part) {
        if (state_.is_awake(ground)) {
            find_candidates(part, scope, scratch);
        } else {
            scratch.candidates.clear();
            state_.space.resting->query(bounds_of(state_.placed(part).hull, frame),
                                        [&](std::uint32_t target) { scratch.candidates.push_back(target); });
            std::sort(scratch.candidates.begin(), scratch.candidates.end());
        }
        std::erase_if(scratch.candidates, is_foreign);
        PartSweeper sweeper(state_, legs_, rules_, scratch, part);
        for (const std::uint32_t target : scratch.candidates) {
            if (part != hit.part || target != hit.target) {
                sweeper.test_touch(target, hit.time);
            }
        }
    });
}

bool Paths::is_deep(const SweptHit& hit, SweepScratch& scratch) const {
    return PartSweeper(state_, legs_, rules_, scratch, hit.part).sinks_deep(hit.target);
}

bool Paths::is_fleeting(const SweptHit& hit, SweepScope scope, SweepScratch& scratch) const {
    const PlacedPart part = state_.placed(hit.part);
    const auto from = [&](std::uint32_t other) {
        const PlacedPart target = state_.placed(other);
        return separation(target.hull, target.frame, part.hull, part.frame);
    };
    if (const Separation end = from(hit.target); end.distance <= 0) {
        const Vec2 closing =
            legs_.way_left(state_.body_of(hit.target), hit.time) - legs_.way_left(state_.body_of(hit.part), hit.time);
        // A one-way shape goes by a body's speed, and would let it through.
        if (state_.is_one_way(hit.target) || dot(closing, end.normal) > 0.5F * hit.sinking) {
            return false;
        }
    }
    if (const std::uint32_t body = state_.body_of(hit.part); has_several_parts(state_, body)) {
        gather_passers(body, scope, scratch);
    }
    find_candidates(hit.part, scope, scratch);
    // The ground may go on in another piece.
    return std::none_of(scratch.candidates.begin(), scratch.candidates.end(), [&](std::uint32_t other) {
        return other != hit.target && !state_.is_dynamic(state_.body_of(other)) &&
               rules_.judge(hit.part, other).solid() && -from(other).distance > 0.5F * hit.sinking;
    });
}

float Paths::room_for(std::uint32_t body, Vec2 offset) const {
    if (offset == Vec2{}) {
        return 1;
    }
    const auto frame_of = [&](std::uint32_t of) { return legs_.sweep_of(of, legs_[body].since).at(0); };
    const Transform frame = frame_of(body);
    float share = 1;
    for_each_part(state_, body, [&](std::uint32_t part) {
        const Vec2 center = to_world(frame, state_.catalog->parts[part].centroid);
        const float radius = core_share * state_.catalog->parts[part].thickness;
        const auto consider = [&](std::uint32_t target) {
            const std::uint32_t ground = state_.body_of(target);
            if (state_.is_dynamic(ground) || !stops(state_, rules_, target, part)) {
                return;
            }
            const Transform seen_from = frame_of(ground);
            const Sweep move{.center = to_local(seen_from, center), .travel = unrotate(seen_from.rotation, offset)};
            const HullVertex core{{}, {1, 0}};
            const std::optional<Impact> impact = time_of_impact(state_.placed(target).hull, {}, {&core, 1, radius},
                                                                move, 1, 0, 0.1F * state_.tolerances().slop);
            if (impact && dot(move.travel, impact->where.normal) < 0 &&
                one_way_blocks(state_, target, part, rotate(seen_from.rotation, impact->where.normal))) {
                share = std::min(share, impact->fraction);
            }
        };
        const Bounds near = inflated({center, center}, length(offset) + radius + state_.tolerances().slop);
        state_.space.resting->query(near, consider);
        awake_.query(body, near, consider);
    });
    return share;
}

bool Paths::is_in_the_open(std::uint32_t body) const {
    const Bounds path = legs_.swept_disc_bounds(body);
    bool clear = !state_.sensor_carriers.contains(body);
    const auto block = [&](std::uint32_t /*part*/) { clear = false; };
    if (clear) {
        state_.space.resting->query(path, block);
    }
    if (clear) {
        awake_.query(body, path, block);
    }
    return clear;
}

void sort_hits(Vector<SweptHit>& hits) {
    std::sort(hits.begin(), hits.end(), [](const SweptHit& a, const SweptHit& b) {
        return std::tie(a.time, a.part, a.target) < std::tie(b.time, b.part, b.target);
    });
}

}  // namespace carom::detail
