#include "world/proximity/pair_search.hpp"

#include "world/model/part_pairs.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t parts_per_job = 512;
constexpr std::uint32_t least_parallel_parts = 1000;

// A sleeping body is woken when the game puts something solid in its way, but not by being made beside it.
bool is_intrusion(const State& state, const PairEnds& ends) {
    const bool a_moved = state.space.moved_parts.contains(ends.part_a);
    return a_moved != state.space.moved_parts.contains(ends.part_b) &&
           !state.is_dynamic(a_moved ? ends.body_a : ends.body_b);
}

}  // namespace

std::optional<SearchResult> PairSearch::run() {
    if (state_.space.moved_parts.empty()) {
        return SearchResult{};
    }
    const std::size_t limit = base_pair_limit + pair_limit_per_part * state_.catalog->part_pool.size();
    room_ = limit - std::min<std::size_t>(limit, state_.pairs.pool.size());
    least_found_.store(0, std::memory_order_relaxed);
    broadphase_.commit_resting();
    list_moved_parts();
    const bool from_movable_side = is_mostly_new_scenery();
    if (from_movable_side) {
        std::erase_if(moved_resting_parts_, [&](std::uint32_t part) { return is_static(part); });
    }
    const bool scans = is_scan_cheaper();
    scans ? list_for_scan() : fill_bands();
    const std::size_t longest = scans ? scanned_.size() : bands_.longest();

    threads_.fit(executor_);
    for (Findings& findings : threads_) {
        findings.scratch.reserve(BandJob::columns * (longest + BandJob::slack) * sizeof(float));
        findings.pairs.clear();
    }
    const std::uint32_t tree_jobs = Executor::chunk_count(moved_, parts_per_job);
    const bool worth_sharing = !scans && bands_.entries() + moved_.size() >= least_parallel_parts;
    const std::uint32_t jobs = tree_jobs + (scans ? 1 : bands_.count());
    executor_.team().for_each(jobs, worth_sharing, [&](std::uint32_t job, int thread) {
        if (job < tree_jobs) {
            search_resting(Executor::chunk(moved_, parts_per_job, job), from_movable_side, threads_[thread]);
        } else if (scans) {
            scan(threads_[thread]);
        } else {
            search_band(job - tree_jobs, threads_[thread]);
        }
    });
    if (from_movable_side) {
        search_moved_scenery(threads_[0]);
    }
    if (!has_room() || threads_.gather(&Findings::pairs).size() > room_) {
        for (Findings& findings : threads_) {
            findings.pairs = Vector<NewPair>();
        }
        return std::nullopt;
    }
    broadphase_.finish_search(moved_);
    return SearchResult{true, threads_[0].pairs, paired_resting_parts_};
}

void PairSearch::list_moved_parts() {
    const Space& space = state_.space;
    space.moved_parts.list(moved_);
    moved_resting_parts_.clear();
    paired_resting_parts_.clear();
    space.moved_parts.for_each_not_in(space.awake_parts, [&](std::uint32_t part) {
        moved_resting_parts_.push_back(part);
        if (first_edge_of_part(state_.pairs, part) != 0) {
            paired_resting_parts_.push_back(part);
        }
    });
}

// Sorting a part into the bands costs about as much as testing it against a dozen batches of others. Among many parts
// the bands also leave out those that are far from all that moved. Both ways find the same pairs.
bool PairSearch::is_scan_cheaper() const {
    constexpr std::uint64_t batches_worth_a_sort = 12;
    constexpr std::uint64_t most_parts_counted = 512;
    const std::uint64_t parts = state_.space.awake_parts.size() + moved_resting_parts_.size();
    const std::uint64_t moved = std::min<std::uint64_t>(moved_.size(), parts);
    return moved * (parts - moved / 2) <=
           batches_worth_a_sort * executor_.kernels().width * std::min(parts, most_parts_counted);
}

void PairSearch::list_for_scan() {
    const Space& space = state_.space;
    scanned_.resize(moved_resting_parts_.size() + space.awake_parts.size() + BandJob::slack);
    std::uint32_t* next = std::copy(moved_resting_parts_.begin(), moved_resting_parts_.end(), scanned_.data());
    space.awake_parts.for_each_shared(space.moved_parts, [&](std::uint32_t part) { *next++ = part; });
    scanned_moved_ = static_cast<std::uint32_t>(next - scanned_.data());
    space.awake_parts.for_each_not_in(space.moved_parts, [&](std::uint32_t part) { *next++ = part; });
    std::fill_n(next, BandJob::slack, 0);
}

template <class Found>
void PairSearch::sweep(Indices parts, std::uint32_t moved, Findings& findings, Found found) const {
    const auto call = [](void* context, std::uint32_t a, std::uint32_t b) {
        return (*static_cast<Found*>(context))(a, b);
    };
    if (parts.size() > 1 && has_room()) {
        executor_.kernels().sweep_band({state_.space.boxes.data(), state_.catalog->filters.data(), parts.data(),
                                        static_cast<std::uint32_t>(parts.size()), moved,
                                        static_cast<float*>(findings.scratch.data()), call, &found});
    }
}

void PairSearch::scan(Findings& findings) const {
    if (scanned_moved_ != 0) {
        const Indices parts(scanned_.data(), scanned_.size() - BandJob::slack);
        sweep(parts, scanned_moved_, findings, [&](std::uint32_t a, std::uint32_t b) {
            propose(a, b, findings);
            return has_room();
        });
    }
}

// A part is swept only if it is near one that moved, and a member of the self-ignoring set only if it is near
// something that is not one.
void PairSearch::fill_bands() {
    self_ignoring_.update(state_, broadphase_.awake_parts());
    const PartBoxes* boxes = state_.space.boxes.data();
    Bounds region = empty_bounds;
    for (const std::uint32_t part : moved_) {
        region = merged(region, boxes[part].padded);
    }
    bands_.clear();
    const Bounds resting = bands_.add(boxes, moved_resting_parts_, region);
    const Bounds others = merged(resting, bands_.add(boxes, self_ignoring_.others(), region));
    if (overlap(others, region)) {
        bands_.add(boxes, self_ignoring_.members(), others);
    }
    bands_.sort();
}

void PairSearch::search_band(std::uint32_t band, Findings& findings) const {
    // A crowd that another band owns can be as large. Once it might fill the room alone, it is counted here.
    std::size_t disowned = 0;
    std::size_t disowned_pairs = 0;
    sweep(bands_.parts(band), 0, findings, [&](std::uint32_t a, std::uint32_t b) {
        if (bands_.owner(state_.space.boxes[a].padded, state_.space.boxes[b].padded) == band) {
            propose(a, b, findings);
        } else if (++disowned > room_ && new_pair(a, b) && ++disowned_pairs > room_) {
            least_found_.fetch_add(disowned_pairs, std::memory_order_relaxed);
        }
        return has_room();
    });
}

void PairSearch::search_resting(Indices moved, bool skip_static, Findings& findings) const {
    const Space& space = state_.space;
    const auto box_of = [&](std::uint32_t part) -> const Bounds& {
        return skip_static && is_static(part) ? empty_bounds : space.boxes[part].padded;
    };
    space.resting->query_each(moved, box_of, [&](std::uint32_t part, std::uint32_t other) {
        // A resting part that moved is in the sweep.
        if (!overlap(space.boxes[part].searched, space.boxes[other].searched) && !space.moved_parts.contains(other)) {
            propose(part, other, findings);
            return has_room();
        }
        return true;
    });
}

bool PairSearch::is_static(std::uint32_t part) const {
    return state_.nodes[state_.body_of(part)].type == BodyType::fixed;
}

// Static parts never pair with each other, so when a level has just been made it is cheaper to look from all the rest.
bool PairSearch::is_mostly_new_scenery() const {
    const auto count = std::count_if(moved_resting_parts_.begin(), moved_resting_parts_.end(),
                                     [&](std::uint32_t part) { return is_static(part); });
    return 2 * static_cast<std::size_t>(count) > state_.catalog->part_pool.size();
}

void PairSearch::search_moved_scenery(Findings& findings) const {
    const Space& space = state_.space;
    state_.catalog->part_pool.for_each([&](std::uint32_t part) {
        if (is_static(part) || !state_.nodes[state_.body_of(part)].enabled || !has_room()) {
            return;
        }
        const PartBoxes& boxes = space.boxes[part];
        space.resting->query(boxes.padded, [&](std::uint32_t other) {
            if (space.moved_parts.contains(other) && is_static(other) &&
                !overlap(boxes.searched, space.boxes[other].searched)) {
                propose(part, other, findings);
            }
        });
    });
}

std::optional<NewPair> PairSearch::new_pair(std::uint32_t part_a, std::uint32_t part_b) const {
    std::optional<NewPair> pair = rules_.propose(part_a, part_b);
    if (!pair) {
        return pair;
    }
    const PairEnds& ends = pair->ends;
    const IndexSet& refiltered_parts = state_.space.refiltered_parts;
    const bool refiltered = refiltered_parts.contains(part_a) || refiltered_parts.contains(part_b);
    if (refiltered && find_pair(state_, part_a, part_b) != 0) {
        pair.reset();
    } else {
        pair->disturbs = !state_.is_awake(ends.body_a) && !state_.is_awake(ends.body_b) &&
                         (refiltered || is_intrusion(state_, ends));
    }
    return pair;
}

void PairSearch::propose(std::uint32_t part_a, std::uint32_t part_b, Findings& findings) const {
    constexpr std::size_t pairs_per_count = 1024;
    if (const std::optional<NewPair> pair = new_pair(part_a, part_b)) {
        findings.pairs.push_back(*pair);
        if (findings.pairs.size() % pairs_per_count == 0) {
            least_found_.fetch_add(pairs_per_count, std::memory_order_relaxed);
        }
    }
}

}  // namespace carom::detail
