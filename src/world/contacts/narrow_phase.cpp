// Brings every active pair's contact points up to date. No game code runs here.
#include "world/contacts/contact_view.hpp"
#include "world/contacts/pairs.hpp"
#include "world/contacts/seams.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t words_per_job = PairList::capacity / 64;
constexpr std::uint32_t least_parallel_pairs = 1500;

// A pair that is solid stays so while it faces the right way. One that is not yet solid must also be arriving from
// outside: no deeper than one step could have taken it.
bool is_passing(const Engine& engine, std::uint32_t pair) {
    const Pairs& pairs = engine.state.pairs;
    const PairEnds& ends = pairs.ends[pair];
    const Manifold& manifold = pairs.manifolds[pair];
    if (!one_way_blocks(engine, ends.part_a, ends.part_b, manifold.plane.normal)) {
        return true;
    }
    if ((pairs.statuses[pair].rules & pair_rule::linked) != 0) {
        return false;
    }
    const Tolerances& tolerances = engine.rates.tolerances;
    const float arrival = tolerances.speculative + engine.rates.dt * std::max(approach_speed(engine, pair), 0.0F);
    const float allowed = (pairs.statuses[pair].flags & pair_flag::passing) != 0 ? tolerances.slop : arrival;
    return least_gap(manifold) < -allowed;
}

void take_second_look(Engine& engine, Worker& worker, std::uint32_t pair) {
    Pairs& pairs = engine.state.pairs;
    PairStatus& status = pairs.statuses[pair];
    if ((status.rules & pair_rule::seamed) != 0 && !smooth_seams(engine, worker, pair)) {
        status.flags = 0;
        return;
    }
    if ((status.rules & pair_rule::conveyor) != 0) {
        Manifold& manifold = pairs.manifolds[pair];
        manifold.forces.surface_speed =
            surface_speed(engine, pairs.ends[pair].part_a, pairs.ends[pair].part_b, manifold.plane.normal);
    }
    if ((status.rules & pair_rule::one_way) != 0) {
        status.flags = is_passing(engine, pair) ? pair_flag::has_points | pair_flag::passing : pair_flag::has_points;
    }
}

void finish_job(Engine& engine, Worker& worker) {
    CollideJob& job = worker.collide;
    engine.kernels->update_manifolds(job);
    worker.parted.insert(worker.parted.end(), job.parted.pairs, job.parted.pairs + job.parted.count);
    for (const std::uint32_t pair : std::span(job.noted.pairs, job.noted.count)) {
        PairStatus& status = job.statuses[pair];
        if ((status.flags & pair_flag::has_points) == 0) {
            status.flags = 0;
        } else {
            take_second_look(engine, worker, pair);
        }
        if (wants_link(status) != ((status.rules & pair_rule::linked) != 0) ||
            (status.rules & pair_rule::reports) != 0) {
            worker.changed.push_back(pair);
        }
    }
    job.parted.count = job.noted.count = 0;
}

void prepare_workers(Engine& engine) {
    State& state = engine.state;
    const Catalog& catalog = engine.catalog();
    for (Worker& worker : engine.workers) {
        worker.scratch.reserve(std::size_t{2} * (catalog.most_vertices + 1) * sizeof(HullVertex) *
                               engine.kernels->width);
        CollideJob& job = worker.collide;
        job.tolerances = engine.rates.tolerances;
        job.down = normalized(engine.rates.gravity);
        job.motions = state.motions.data();
        job.covers = catalog.covers.data();
        job.boxes = state.boxes.data();
        job.vertices = catalog.vertices.data();
        job.ends = state.pairs.ends.data();
        job.statuses = state.pairs.statuses.data();
        job.manifolds = state.pairs.manifolds.data();
        job.boxes_moved = engine.boxes_moved;
        job.scratch = worker.scratch.data();
    }
}

// A pair with no awake body gets points only in order to report. A linked one already has them.
void look_at_poked_pairs(Engine& engine) {
    const State& state = engine.state;
    std::vector<std::uint32_t>& poked = engine.lists.poked;
    std::sort(poked.begin(), poked.end());
    poked.erase(std::unique(poked.begin(), poked.end()), poked.end());

    Worker& worker = engine.worker(0);
    std::uint32_t queued = 0;
    for (const std::uint32_t pair : poked) {
        const PairEnds& ends = state.pairs.ends[pair];
        const PairStatus status = state.pairs.statuses[pair];
        if (state.pairs.active.contains(pair) || !state.pairs.pool.in_use(pair)) {
            continue;
        }
        if (!overlap(state.boxes[ends.part_a].padded, state.boxes[ends.part_b].padded)) {
            worker.parted.push_back(pair);
        } else if ((status.rules & (pair_rule::reports | pair_rule::linked)) == pair_rule::reports) {
            PairList& queue = worker.collide.queues[status.routine];
            queue.pairs[queue.count++] = pair;
            engine.touches_are_current = false;
            if (++queued % PairList::capacity == 0) {
                finish_job(engine, worker);
            }
        }
    }
    finish_job(engine, worker);
}

}  // namespace

void update_contacts(Engine& engine) {
    Pairs& pairs = engine.state.pairs;
    prepare_workers(engine);

    std::vector<std::uint32_t>& words = engine.lists.indices;
    words.clear();
    pairs.active.for_each_word([&](std::uint32_t word) { words.push_back(word); });
    const auto count = static_cast<std::uint32_t>(words.size());
    engine.team->for_each(
        (count + words_per_job - 1) / words_per_job, pairs.active.size() >= least_parallel_pairs,
        [&](std::uint32_t job, int index) {
            Worker& worker = engine.worker(index);
            for (std::uint32_t i = job * words_per_job; i < std::min(count, (job + 1) * words_per_job); ++i) {
                engine.kernels->scan_pairs(worker.collide, 64 * words[i], pairs.active.word(words[i]));
            }
            finish_job(engine, worker);
        });
    if (!engine.lists.poked.empty()) {
        look_at_poked_pairs(engine);
    }

    for (Worker& worker : engine.workers) {
        for (const std::uint32_t pair : worker.parted) {
            remove_pair(engine, pair);
        }
        for (const std::uint32_t pair : worker.changed) {
            refresh_reporting(engine, pair);
            if (wants_link(pairs.statuses[pair]) != pairs.linked.contains(pair)) {
                engine.lists.changed.push_back(pair);
            }
        }
        worker.parted.clear();
        worker.changed.clear();
    }
}

}  // namespace carom::detail
