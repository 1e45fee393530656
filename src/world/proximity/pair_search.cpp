#include "world/proximity/pair_search.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t parts_per_job = 512;
constexpr std::uint32_t least_parallel_parts = 1000;

bool has_pair(const State& state, const PairEnds& ends) {
    const bool from_a = state.nodes[ends.body_a].pair_count < state.nodes[ends.body_b].pair_count;
    bool found = false;
    for_each_pair(state, from_a ? ends.body_a : ends.body_b, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        found = found || (state.pairs.ends[pair].part_a == ends.part_a && state.pairs.ends[pair].part_b == ends.part_b);
    });
    return found;
}

// A sleeping body is woken when the game puts something solid in its way, but not by being made beside it.
bool is_intrusion(const State& state, const PairEnds& ends) {
    const bool a_moved = state.space.moved_parts.contains(ends.part_a);
    return a_moved != state.space.moved_parts.contains(ends.part_b) &&
           !state.is_dynamic(a_moved ? ends.body_a : ends.body_b);
}

}  // namespace

SearchResult PairSearch::run() {
    if (state_.space.moved_parts.empty()) {
        return {};
    }
    broadphase_.commit_resting();
    fill_bands(list_moved_parts());

    threads_.fit(executor_);
    for (Findings& findings : threads_) {
        findings.scratch.reserve(BandJob::columns * (bands_.longest() + BandJob::slack) * sizeof(float));
        findings.pairs.clear();
    }
    const std::uint32_t tree_jobs = Executor::chunk_count(moved_, parts_per_job);
    const bool worth_sharing = bands_.entries() + moved_.size() >= least_parallel_parts;
    executor_.team().for_each(tree_jobs + bands_.count(), worth_sharing, [&](std::uint32_t job, int thread) {
        if (job < tree_jobs) {
            search_resting(Executor::chunk(moved_, parts_per_job, job), threads_[thread]);
        } else {
            search_band(job - tree_jobs, threads_[thread]);
        }
    });
    broadphase_.finish_search(moved_);
    return {true, threads_.gather(&Findings::pairs), moved_resting_bodies_};
}

// Returns a box around them. Only boxes that meet it can be in a new pair.
Bounds PairSearch::list_moved_parts() {
    const Space& space = state_.space;
    space.moved_parts.list(moved_);
    moved_resting_parts_.clear();
    std::vector<std::uint32_t>& bodies = moved_resting_bodies_;
    bodies.clear();
    Bounds region = empty_bounds;
    for (const std::uint32_t part : moved_) {
        region = merged(region, space.boxes[part].padded);
        if (!space.awake_parts.contains(part)) {
            moved_resting_parts_.push_back(part);
            bodies.push_back(state_.body_of(part));
        }
    }
    std::sort(bodies.begin(), bodies.end());
    bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
    return region;
}

// Sets apart the awake parts that share a typical filter, if that filter ignores itself: shots, sparks, debris.
void PairSearch::split_awake_parts() {
    const std::uint64_t revision = state_.space.awake_parts.revision() + state_.catalog->filter_changes.count();
    if (split_at_ == revision) {
        return;
    }
    const Indices parts = broadphase_.awake_parts();
    const std::vector<PartFilter>& filters = state_.catalog->filters;
    const PartFilter typical = filters[parts.empty() ? 0 : parts[parts.size() / 2]];
    const std::int32_t group = typical.other.group;
    const bool masks_itself_out =
        group == 0 && (typical.collision.category & (typical.collision.mask | typical.other.contact_test)) == 0;
    const auto belongs = [&](const PartFilter& filter) {
        return filter.other.group == group &&
               (group < 0 || (masks_itself_out && filter.collision.category == typical.collision.category &&
                              filter.collision.mask == typical.collision.mask &&
                              filter.other.contact_test == typical.other.contact_test));
    };
    self_ignoring_.clear();
    others_.clear();
    for (const std::uint32_t part : parts) {
        ((group < 0 || masks_itself_out) && belongs(filters[part]) ? self_ignoring_ : others_).push_back(part);
    }
    split_at_ = revision;
}

// A member of the self-ignoring set is swept only if it is near something that is not one.
void PairSearch::fill_bands(const Bounds& region) {
    split_awake_parts();
    const PartBoxes* boxes = state_.space.boxes.data();
    bands_.clear();
    const Bounds resting = bands_.add(boxes, moved_resting_parts_, region);
    const Bounds others = merged(resting, bands_.add(boxes, others_, region));
    if (overlap(others, region)) {
        bands_.add(boxes, self_ignoring_, others);
    }
    bands_.sort();
}

void PairSearch::search_band(std::uint32_t band, Findings& findings) const {
    auto found = [&](std::uint32_t a, std::uint32_t b) {
        if (bands_.owner(state_.space.boxes[a].padded, state_.space.boxes[b].padded) == band) {
            propose(a, b, findings);
        }
    };
    const auto call = [](void* context, std::uint32_t a, std::uint32_t b) {
        (*static_cast<decltype(found)*>(context))(a, b);
    };
    if (const Indices parts = bands_.parts(band); parts.size() > 1) {
        executor_.kernels().sweep_band({state_.space.boxes.data(), state_.catalog->filters.data(), parts.data(),
                                        static_cast<std::uint32_t>(parts.size()),
                                        static_cast<float*>(findings.scratch.data()), call, &found});
    }
}

void PairSearch::search_resting(Indices moved, Findings& findings) const {
    const Space& space = state_.space;
    for (const std::uint32_t part : moved) {
        const PartBoxes& boxes = space.boxes[part];
        space.resting->query(boxes.padded, [&](std::uint32_t other) {
            // A resting part that moved is in the sweep.
            if (!overlap(boxes.searched, space.boxes[other].searched) && !space.moved_parts.contains(other)) {
                propose(part, other, findings);
            }
        });
    }
}

void PairSearch::propose(std::uint32_t part_a, std::uint32_t part_b, Findings& findings) const {
    std::optional<NewPair> pair = rules_.propose(part_a, part_b);
    if (!pair) {
        return;
    }
    const PairEnds& ends = pair->ends;
    const IndexSet& refiltered_parts = state_.space.refiltered_parts;
    const bool refiltered = refiltered_parts.contains(part_a) || refiltered_parts.contains(part_b);
    if (!refiltered || !has_pair(state_, ends)) {
        pair->disturbs = !state_.is_awake(ends.body_a) && !state_.is_awake(ends.body_b) &&
                         (refiltered || is_intrusion(state_, ends));
        findings.pairs.push_back(*pair);
    }
}

}  // namespace carom::detail
