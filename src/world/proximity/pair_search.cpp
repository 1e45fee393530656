// Finds the pairs whose padded boxes have newly met: among moving parts by a sweep, and against resting ones by tree.
#include "world/contacts/pairs.hpp"
#include "world/model/parts.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t parts_per_job = 512;
constexpr std::uint32_t least_parallel_parts = 1000;

bool has_pair(const Engine& engine, const PairEnds& ends) {
    const State& state = engine.state;
    const bool from_a = state.nodes[ends.body_a].pair_count < state.nodes[ends.body_b].pair_count;
    bool found = false;
    for_each_pair(engine, from_a ? ends.body_a : ends.body_b, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        found = found || (state.pairs.ends[pair].part_a == ends.part_a && state.pairs.ends[pair].part_b == ends.part_b);
    });
    return found;
}

bool is_refiltered(const State& state, const PairEnds& ends) {
    return state.refiltered_parts.contains(ends.part_a) || state.refiltered_parts.contains(ends.part_b);
}

void propose(const Engine& engine, Worker& worker, std::uint32_t part_a, std::uint32_t part_b) {
    const std::optional<Worker::NewPair> pair = propose_pair(engine, part_a, part_b);
    if (pair && !(is_refiltered(engine.state, pair->ends) && has_pair(engine, pair->ends))) {
        worker.new_pairs.push_back(*pair);
    }
}

void search_band(const Engine& engine, Worker& worker, std::uint32_t band) {
    struct Context {
        const Engine& engine;
        Worker& worker;
        std::uint32_t band;
    } context{engine, worker, band};

    const auto found = [](void* data, std::uint32_t a, std::uint32_t b) {
        const Context& it = *static_cast<Context*>(data);
        if (it.engine.bands.owner(it.engine.state.boxes[a].padded, it.engine.state.boxes[b].padded) == it.band) {
            propose(it.engine, it.worker, a, b);
        }
    };
    const std::span<const std::uint32_t> parts = engine.bands.parts(band);
    if (parts.size() > 1) {
        engine.kernels->sweep_band({engine.state.boxes.data(), engine.catalog().filters.data(), parts.data(),
                                    static_cast<std::uint32_t>(parts.size()),
                                    static_cast<float*>(worker.scratch.data()), found, &context});
    }
}

void search_resting(const Engine& engine, Worker& worker, std::span<const std::uint32_t> moved) {
    const State& state = engine.state;
    for (const std::uint32_t part : moved) {
        const PartBoxes& boxes = state.boxes[part];
        state.resting->query(boxes.padded, [&](std::uint32_t other) {
            // A resting part that moved is in the sweep.
            if (!overlap(boxes.searched, state.boxes[other].searched) && !state.moved_parts.contains(other)) {
                propose(engine, worker, part, other);
            }
        });
    }
}

// Sets apart the awake parts that share a typical filter, if that filter ignores itself: shots, sparks, debris.
void find_crowd(Engine& engine, std::span<const std::uint32_t> parts) {
    const std::vector<PartFilter>& filters = engine.catalog().filters;
    const PartFilter typical = filters[parts.empty() ? 0 : parts[parts.size() / 2]];
    const std::int32_t group = typical.other.group;
    const bool aloof =
        group == 0 && (typical.collision.category & (typical.collision.mask | typical.other.contact_test)) == 0;
    const auto belongs = [&](const PartFilter& filter) {
        return filter.other.group == group &&
               (group < 0 || (aloof && filter.collision.category == typical.collision.category &&
                              filter.collision.mask == typical.collision.mask &&
                              filter.other.contact_test == typical.other.contact_test));
    };
    engine.lists.crowd.clear();
    engine.lists.others.clear();
    for (const std::uint32_t part : parts) {
        ((group < 0 || aloof) && belongs(filters[part]) ? engine.lists.crowd : engine.lists.others).push_back(part);
    }
    engine.crowd_is_known = true;
}

// A member of the crowd is swept only if it is near something that is not one.
void fill_bands(Engine& engine, const Bounds& region) {
    const std::span<const std::uint32_t> parts = awake_parts(engine);
    if (!engine.crowd_is_known) {
        find_crowd(engine, parts);
    }
    const PartBoxes* boxes = engine.state.boxes.data();
    engine.bands.clear();
    const Bounds guests = engine.bands.add(boxes, engine.lists.guests, region);
    const Bounds others = merged(guests, engine.bands.add(boxes, engine.lists.others, region));
    if (overlap(others, region)) {
        engine.bands.add(boxes, engine.lists.crowd, others);
    }
    engine.bands.sort();
}

// Pairs with no awake body are not scanned, so those that a change may have affected are put up for one look.
void poke_pairs(Engine& engine, std::uint32_t body) {
    for_each_pair(engine, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        if (!engine.state.pairs.active.contains(pair)) {
            engine.lists.poked.push_back(pair);
        }
    });
}

void rejudge_pairs(Engine& engine) {
    State& state = engine.state;
    const auto rejudge = [&](std::uint32_t pair) {
        if (rejudge_pair(engine, pair) && !state.pairs.active.contains(pair)) {
            engine.lists.poked.push_back(pair);
        }
    };
    if (state.rejudge_all) {
        state.pairs.pool.for_each(rejudge);
    } else {
        state.rejudged_bodies.for_each([&](std::uint32_t body) {
            for_each_pair(engine, body, [&](std::uint32_t pair, std::uint32_t /*other*/) { rejudge(pair); });
        });
    }
    state.rejudge_all = false;
    state.rejudged_bodies.clear();
}

// A sleeping body is woken when the game puts something solid in its way, but not by being made beside it.
bool disturbs_sleeper(const Engine& engine, std::uint32_t pair) {
    const State& state = engine.state;
    const PairEnds& ends = state.pairs.ends[pair];
    const bool a_moved = state.moved_parts.contains(ends.part_a);
    const bool intrudes =
        a_moved != state.moved_parts.contains(ends.part_b) && !engine.is_dynamic(a_moved ? ends.body_a : ends.body_b);
    return (intrudes || is_refiltered(state, ends)) && may_support(state, pair);
}

void add_new_pairs(Engine& engine) {
    std::vector<std::uint32_t>& disturbed = engine.lists.indices;
    disturbed.clear();
    std::size_t count = 0;
    for (const Worker& worker : engine.workers) {
        count += worker.new_pairs.size();
    }
    expect_pairs(engine.state.pairs, count);
    for (Worker& worker : engine.workers) {
        for (const Worker::NewPair& added : worker.new_pairs) {
            const std::uint32_t pair = add_pair(engine, added);
            if (engine.state.pairs.active.contains(pair)) {
                continue;
            }
            if ((added.status.rules & pair_rule::reports) != 0) {
                engine.lists.poked.push_back(pair);
            }
            if (disturbs_sleeper(engine, pair)) {
                disturbed.push_back(pair);
            }
        }
        worker.new_pairs.clear();
    }
    for (const std::uint32_t pair : disturbed) {
        wake_pair(engine, pair);
    }
}

}  // namespace

void find_new_pairs(Engine& engine) {
    State& state = engine.state;
    StepLists& lists = engine.lists;
    lists.poked.clear();
    rejudge_pairs(engine);
    engine.boxes_moved = !state.moved_parts.empty();
    if (!engine.boxes_moved) {
        return;
    }
    commit_resting(state);

    // Only boxes near those that moved can be in a new pair.
    Bounds region = empty_bounds;
    state.moved_parts.list(lists.moved);
    lists.guests.clear();
    for (const std::uint32_t part : lists.moved) {
        region = merged(region, state.boxes[part].padded);
        if (!state.awake_parts.contains(part)) {
            lists.guests.push_back(part);
            lists.stirred.insert(engine.body_of(part));
        }
    }
    lists.stirred.for_each([&](std::uint32_t body) { poke_pairs(engine, body); });
    lists.stirred.clear();

    fill_bands(engine, region);
    for (Worker& worker : engine.workers) {
        worker.scratch.reserve(BandJob::columns * (engine.bands.longest() + BandJob::slack) * sizeof(float));
    }
    const std::span<const std::uint32_t> moved = lists.moved;
    const auto tree_jobs = static_cast<std::uint32_t>((moved.size() + parts_per_job - 1) / parts_per_job);
    engine.team->for_each(engine.bands.count() + tree_jobs,
                          engine.bands.entries() + moved.size() >= least_parallel_parts,
                          [&](std::uint32_t job, int worker) {
                              if (job >= tree_jobs) {
                                  search_band(engine, engine.worker(worker), job - tree_jobs);
                                  return;
                              }
                              const auto rest = moved.subspan(std::size_t{job} * parts_per_job);
                              search_resting(engine, engine.worker(worker),
                                             rest.first(std::min<std::size_t>(rest.size(), parts_per_job)));
                          });

    add_new_pairs(engine);
    for (const std::uint32_t part : moved) {
        state.boxes[part].searched = state.boxes[part].padded;
    }
    state.moved_parts.clear();
    state.refiltered_parts.clear();
}

}  // namespace carom::detail
