#include "world/contacts/narrow_phase.hpp"

#include "base/growth.hpp"
#include "world/contacts/contact_view.hpp"
#include "world/contacts/following.hpp"
#include "world/contacts/lips.hpp"
#include "world/contacts/materials.hpp"
#include "world/contacts/slaps.hpp"
#include "world/contacts/supports.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t words_per_job = PairList::capacity / 64;
constexpr std::uint32_t least_parallel_pairs = 1500;

// What has sunk into one piece of a hollow is up to this many times as deep in the next.
constexpr float deepening_at_bend = 1.5F;

// A pair that is solid stays so while it faces the right way. One that is not yet solid must also be arriving from
// outside: no deeper than one step could have taken it. Flush parts are one surface, so depth is measured from where
// the others already hold it. A body's pieces pass together, or it would hang by its head.
bool is_passing(const State& state, std::uint32_t pair) {
    const Pairs& pairs = state.pairs;
    const PairEnds& ends = pairs.ends[pair];
    const Manifold& manifold = pairs.manifolds[pair];
    if (!one_way_blocks(state, ends.part_a, ends.part_b, manifold.plane.normal)) {
        return true;
    }
    if (has_rule(pairs.statuses[pair], pair_rule::linked)) {
        return false;
    }
    const Tolerances tolerances = state.tolerances();
    const float arrival = tolerances.speculative + state.last_dt * std::max(approach_speed(state, pair), 0.0F);
    const float allowed = (pairs.statuses[pair].flags & pair_flag::passing) != 0 ? tolerances.slop : arrival;
    const float excess = -least_gap(manifold) - allowed;
    const bool ground_is_a = state.is_one_way(ends.part_a);
    const PlacedPart mover = state.placed(ground_is_a ? ends.part_b : ends.part_a);
    const Vec2 outward = ground_is_a ? manifold.plane.normal : -manifold.plane.normal;
    if (excess <= 0) {
        return hangs_through_ledge(state, mover, outward, std::max(-excess, tolerances.speculative));
    }
    return excess >
           deepening_at_bend * depth_in_supports(state, ground_is_a ? ends.part_a : ends.part_b, mover, outward);
}

}  // namespace

ContactChanges NarrowPhase::run(const Rechecks& rechecks) {
    threads_.fit(executor_);
    Manifold* const manifolds = pairs_.manifolds.data_to_change(pairs_.active);
    for (Worker& worker : threads_) {
        prepare(worker, rechecks.boxes_moved);
        worker.job.manifolds = manifolds;
    }
    active_words_.clear();
    pairs_.active.for_each_word([&](std::uint32_t word) { active_words_.push_back(word); });
    const bool worth_sharing = pairs_.active.size() >= least_parallel_pairs;
    executor_.for_each_chunk(active_words_, words_per_job, worth_sharing, [&](Indices words, int thread) {
        Worker& worker = threads_[thread];
        for (const std::uint32_t word : words) {
            executor_.kernels().scan_pairs(worker.job, 64 * word, pairs_.active.word(word));
        }
        finish_job(worker);
    });
    if (!rechecks.resting_pairs.empty()) {
        recheck(rechecks.resting_pairs, threads_[0]);
    }
    curvatures_.replace(threads_.gather(&Worker::followed), pairs_.manifolds.size());
    return {threads_.gather(&Worker::parted), threads_.gather(&Worker::changed)};
}

void NarrowPhase::prepare(Worker& worker, bool boxes_moved) const {
    const Catalog& catalog = *state_.catalog;
    worker.parted.clear();
    worker.changed.clear();
    worker.followed.clear();
    worker.neighbors.clear();
    worker.scratch.reserve(std::size_t{2} * (catalog.most_vertices + 1) * sizeof(HullVertex) *
                           executor_.kernels().width);
    CollideJob& job = worker.job;
    job.tolerances = state_.tolerances();
    job.down = normalized(state_.def.gravity);
    job.dt = state_.last_dt;
    job.restitution_threshold = restitution_threshold(state_.def);
    job.motions = state_.motions.data();
    job.covers = catalog.covers.data();
    job.boxes = state_.space.boxes.data();
    job.vertices = catalog.vertices.data();
    job.ends = pairs_.ends.data();
    job.statuses = pairs_.statuses.data();
    job.boxes_moved = boxes_moved;
    job.scratch = worker.scratch.data();
}

// A resting pair gets new points just when its own are stale, whether or not it reports. So a look that a new listener
// or a restore asks for changes neither the motion nor the events.
void NarrowPhase::recheck(Indices resting_pairs, Worker& worker) {
    const Vector<PartBoxes>& boxes = state_.space.boxes;
    worker.job.manifolds = pairs_.manifolds.data_to_change(resting_pairs);
    std::uint32_t queued = 0;
    for (const std::uint32_t pair : resting_pairs) {
        const PairEnds& ends = pairs_.ends[pair];
        const PairStatus status = pairs_.statuses[pair];
        const PartBoxes& a = boxes[ends.part_a];
        const PartBoxes& b = boxes[ends.part_b];
        const bool wants_points = (status.flags & pair_flag::stale) != 0 && !has_rule(status, pair_rule::linked) &&
                                  has_rule(status, pair_rule::solid | pair_rule::reports);
        if (!overlap(a.padded, b.padded)) {
            worker.parted.push_back(pair);
        } else if (wants_points && (has_points(status) || overlap(a.tight, b.tight))) {
            PairList& queue = worker.job.queues[status.routine];
            queue.pairs[queue.count++] = pair;
            if (++queued % PairList::capacity == 0) {
                finish_job(worker);
            }
        }
    }
    finish_job(worker);
}

void NarrowPhase::finish_job(Worker& worker) {
    CollideJob& job = worker.job;
    executor_.kernels().update_manifolds(job);
    append(worker.parted, job.parted.pairs, job.parted.pairs + job.parted.count);
    for (const std::uint32_t pair : std::span(job.noted.pairs, job.noted.count)) {
        PairStatus& status = job.statuses[pair];
        if (!has_points(status)) {
            status.flags = 0;
        } else {
            take_second_look(pair, worker);
        }
        if (wants_link(status) != has_rule(status, pair_rule::linked) ||
            has_rule(status, pair_rule::reports | pair_rule::skipped)) {
            worker.changed.push_back(pair);
        }
    }
    job.parted.count = job.noted.count = 0;
}

void NarrowPhase::take_second_look(std::uint32_t pair, Worker& worker) {
    PairStatus& status = pairs_.statuses[pair];
    Manifold& manifold = worker.job.manifolds[pair];
    PointsLeft left = PointsLeft::all;
    if (has_rule(status, pair_rule::seamed)) {
        left = smooth_seams(state_, rules_, pair, manifold, worker.neighbors)
                   ? drop_hidden_points(state_, rules_, pair, manifold, worker.neighbors)
                   : PointsLeft::none;
    }
    if (left == PointsLeft::none) {
        status.flags = 0;
        return;
    }
    if ((status.flags & pair_flag::clips_corner) != 0 && has_rule(status, pair_rule::solid)) {
        pass_lip(state_, pair, manifold);
    }
    const bool followed = (status.flags & pair_flag::to_follow) != 0;
    if (has_rule(status, pair_rule::conveyor)) {
        manifold.forces.surface_speed =
            surface_speed(state_, pairs_.ends[pair].part_a, pairs_.ends[pair].part_b, manifold.plane.normal);
    }
    const bool passes = has_rule(status, pair_rule::one_way) && is_passing(state_, pair);
    status.flags = passes ? pair_flag::has_points | pair_flag::passing : pair_flag::has_points;
    if ((followed && wants_link(status) && pairs_.active.contains(pair) && follow(pair, worker)) ||
        left == PointsLeft::some) {
        status.flags |= pair_flag::stale;
    }
}

// Returns whether the pair needs new points in the next step too. One that has yet to bear a load is not led.
bool NarrowPhase::follow(std::uint32_t pair, Worker& worker) {
    Manifold& manifold = worker.job.manifolds[pair];
    if (manifold.impulses.normal == 0) {
        return true;
    }
    const std::optional<Curvature> curvature = follow_contact(state_, pairs_.ends[pair], manifold);
    if (curvature) {
        worker.followed.push_back({*curvature, pair});
    }
    return curvature.has_value();
}

}  // namespace carom::detail
