#include "world/continuous/swept_hits.hpp"

#include "world/continuous/part_sweeper.hpp"
#include "world/model/pair_status.hpp"

#include <tuple>

namespace carom::detail {

// Holds the part's whole leg.
CAROM_INLINE Bounds Paths::swept_bounds(std::uint32_t part) const {
    const std::uint32_t body = state_.body_of(part);
    const Twist shift = legs_.shift(body);
    const Bounds& end = state_.space.boxes[part].tight;
    const float swing = std::min(std::abs(shift.angular), 2.0F) * state_.motions[body].traits.reach;
    return inflated(merged(end, {end.min - shift.linear, end.max - shift.linear}), swing);
}

// Adds the awake parts of other bodies whose paths meet that box. One may come twice.
CAROM_INLINE void Paths::list_passers(std::uint32_t body, const Bounds& path, SweepScope scope,
                                      Vector<std::uint32_t>& found) const {
    const auto consider = [&](std::uint32_t target) {
        // A callback may have removed it, or put it to sleep, since it was indexed.
        if (state_.body_of(target) != body && state_.space.awake_parts.contains(target)) {
            found.push_back(target);
        }
    };
    if (scope.stoppers != Stoppers::fixed) {
        kinematic_paths_.query(path, consider);
    }
    if (scope.sees_awake) {
        awake_paths_.query(path, consider);
    }
}

// One search serves all of a body's parts, which would otherwise find mostly each other.
void Paths::gather_passers(std::uint32_t body, SweepScope scope, SweepScratch& scratch) const {
    scratch.passers.clear();
    if (!has_awake_paths() && kinematic_paths_.empty()) {
        return;
    }
    Bounds whole = empty_bounds;
    std::size_t parts = 0;
    for_each_part(state_, body, [&](std::uint32_t part) {
        whole = merged(whole, swept_bounds(part));
        ++parts;
    });
    scratch.candidates.clear();
    list_passers(body, whole, scope, scratch.candidates);
    for (const std::uint32_t target : scratch.candidates) {
        scratch.passers.move(target, swept_bounds(target));
    }
    scratch.passers.expect_searches(parts);
}

// If its body has several parts, their passers must have been gathered.
CAROM_INLINE void Paths::find_candidates(std::uint32_t part, SweepScope scope, SweepScratch& scratch) const {
    const std::uint32_t body = state_.body_of(part);
    const Bounds path = swept_bounds(part);
    Vector<std::uint32_t>& candidates = scratch.candidates;
    candidates.clear();
    if (has_several_parts(state_, body)) {
        scratch.passers.query(path, [&](std::uint32_t target) { candidates.push_back(target); });
    } else {
        list_passers(body, path, scope, candidates);
    }
    // The shots of one gun all cross each other's paths.
    const Vector<PartFilter>& filters = state_.catalog->filters;
    std::erase_if(candidates, [&](std::uint32_t target) { return ignore_each_other(filters[part], filters[target]); });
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
    float until = 1;
    for_each_part(state_, body, [&](std::uint32_t part) {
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

void Paths::find_bystanders(std::uint32_t body, bool awake_too, IndexSet& found) const {
    const auto add = [&](std::uint32_t part) {
        if (state_.is_dynamic(state_.body_of(part))) {
            found.insert(state_.body_of(part));
        }
    };
    Bounds whole{{unlimited, unlimited}, {-unlimited, -unlimited}};
    for_each_part(state_, body, [&](std::uint32_t part) {
        const Bounds path = swept_bounds(part);
        state_.space.resting->query(path, add);
        whole = merged(whole, path);
    });
    if (awake_too) {
        state_.space.awake_parts.for_each([&](std::uint32_t part) {
            if (overlap(whole, state_.space.boxes[part].tight)) {
                add(part);
            }
        });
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
    const Transform frame = legs_.sweep_of(body, hit.time).at(0);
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

bool Paths::is_fleeting(const SweptHit& hit) const {
    const PlacedPart part = state_.placed(hit.part);
    const PlacedPart target = state_.placed(hit.target);
    return separation(target.hull, target.frame, part.hull, part.frame).distance > 0;
}

void Paths::index_kinematic_parts(Indices bodies, std::size_t searches) {
    kinematic_paths_.clear();
    for (const std::uint32_t body : bodies) {
        if (state_.is_awake(body)) {
            for_each_part(state_, body, [&](std::uint32_t part) { kinematic_paths_.insert(part, swept_bounds(part)); });
        }
    }
    kinematic_paths_.expect_searches(searches);
}

void Paths::index_awake_parts(Indices bodies, bool stopping) {
    awake_paths_.clear();
    sweepers_ = {};
    stopping_ = stopping;
    for (const std::uint32_t body : bodies) {
        sweepers_.add(state_, body);
    }
    state_.space.awake_parts.for_each([&](std::uint32_t part) {
        if (matters(sweepers_, part)) {
            awake_paths_.insert(part, swept_bounds(part));
        }
    });
    awake_paths_.expect_searches(bodies.size());
}

void Paths::prepare_for(std::uint32_t body) {
    const Sweepers served = sweepers_;
    sweepers_.add(state_, body);
    if (sweepers_ != served) {
        state_.space.awake_parts.for_each([&](std::uint32_t part) {
            if (!matters(served, part) && matters(sweepers_, part)) {
                awake_paths_.move(part, swept_bounds(part));
            }
        });
    }
    awake_paths_.expect_searches(1);
}

void Paths::reindex(std::uint32_t body) {
    for_each_part(state_, body, [&](std::uint32_t part) {
        awake_paths_.move(part, swept_bounds(part));
    });
}

bool Paths::is_in_the_open(std::uint32_t body, SweepScope scope) const {
    const Travel travel = legs_.travel(body);
    const Vec2 start = travel.start.position;
    const Vec2 end = start + travel.shift.linear;
    const float radius = state_.nodes[body].radius + state_.tolerances().slop;
    const Bounds path = inflated(merged({start, start}, {end, end}), radius);
    bool clear = true;
    const auto block = [&](std::uint32_t /*part*/) { clear = false; };
    state_.space.resting->query(path, block);
    if (clear && scope.stoppers != Stoppers::fixed) {
        kinematic_paths_.query(path, block);
    }
    return clear;
}

void sort_hits(Vector<SweptHit>& hits) {
    std::sort(hits.begin(), hits.end(), [](const SweptHit& a, const SweptHit& b) {
        return std::tie(a.time, a.part, a.target) < std::tie(b.time, b.part, b.target);
    });
}

}  // namespace carom::detail
