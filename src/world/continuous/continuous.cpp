// Which bodies are swept, and the order of those that are not bullets.
#include "world/continuous/continuous.hpp"

#include "base/growth.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t sweeps_per_job = 128;

// Every search for a body must see the same hits, or one that only reports would bring it others that stop it.
SweepScope scope_for(const State& state, std::uint32_t body, SweepScope scope) {
    scope.exact = !has_joints(state, body);
    return scope;
}

struct ByBody {
    const State& state;

    [[nodiscard]] std::uint32_t body(const SweptHit& hit) const { return state.body_of(hit.part); }
    [[nodiscard]] static std::uint32_t body(std::uint32_t index) { return index; }
    bool operator()(const auto& a, const auto& b) const { return body(a) < body(b); }
};

}  // namespace

std::span<const BodyId> ContinuousPass::run(const SolveOutcome& outcome) {
    rates_ = outcome.rates;
    legs_.note_broken(outcome.broken_joints);
    threads_.fit(executor_);
    woken_.clear();
    legs_.clear();
    displaced_.clear();
    sweep_fast_bodies(outcome.fast_bodies, outcome.kinematic_bodies);
    sweep_bullets();
    sweep_carried_sensors(outcome.fast_bodies);
    return woken_;
}

// Threads only find the first hits. Those bodies are then turned in order, by the same code whoever listens, and
// since no dynamic body turns them no company affects another.
void ContinuousPass::sweep_fast_bodies(Indices bodies, Indices kinematic_bodies) {
    fast_.clear();
    bullets_.clear();
    fast_bullets_.clear();
    for (const std::uint32_t body : bodies) {
        if (is_bullet(body)) {
            fast_bullets_.insert(body);
        } else if (state_.is_awake(body)) {
            is_small_and_bouncy(body) ? bullets_.push_back(state_.body_id(body)) : fast_.push_back(body);
        }
    }
    if (fast_.empty()) {
        return;
    }
    const Catalog& catalog = *state_.catalog;
    const bool passing_reports = rules_.passing_pairs_may_report();
    const SweepScope scope{.stoppers = Stoppers::immovable,
                           .sees_awake = catalog.testing_parts != 0 || (passing_reports && catalog.sensor_parts != 0)};
    // Nothing stops a kinematic body, so it is swept only to report.
    if (catalog.testing_parts == 0 && !passing_reports) {
        std::erase_if(fast_, [&](std::uint32_t body) { return !state_.is_dynamic(body); });
    }
    awake_paths_.index(fast_, kinematic_bodies, scope);
    if (catalog.bullets.size() != 0 && add_bystanders(bodies)) {
        awake_paths_.index(fast_, kinematic_bodies, scope);
    }
    const bool may_cross_awake = awake_paths_.has_dynamic_parts();
    broadphase_.commit_resting();
    threads_[0].hitting.clear();
    threads_[0].first_hits.clear();
    executor_.for_each_chunk(fast_, sweeps_per_job, fast_.size() > 2 * sweeps_per_job, [&](Indices chunk, int thread) {
        Worker& worker = threads_[thread];
        Vector<SweptHit>& hits = worker.scratch.hits;
        for (const std::uint32_t body : chunk) {
            if (paths_.is_in_the_open(body)) {
                continue;
            }
            const SweepScope own = scope_for(state_, body, scope);
            hits.clear();
            paths_.find_hits(body, own, worker.scratch);
            if (!hits.empty()) {
                worker.hitting.push_back(body);
            }
            if (own.exact && !may_cross_awake) {
                append(worker.first_hits, hits.begin(), hits.end());
            }
        }
    });
    Vector<SweptHit>& first_hits = threads_.gather(&Worker::first_hits);
    std::sort(first_hits.begin(), first_hits.end(), ByBody{state_});
    first_hits_ = first_hits;

    swept_.clear();
    plan_turns(threads_.gather(&Worker::hitting), 0);
    const std::uint64_t unedited = edits_.count();
    for (bool has_looked_again = false; !turns_.empty();) {
        const Turn turn = turns_.back();
        turns_.pop_back();
        take_turn(turn.body, scope);
        // A listener may have put something in the way of any body.
        if (edits_.count() != unedited && !std::exchange(has_looked_again, true)) {
            plan_turns(fast_, turn.rank);
        }
    }
    first_hits_ = {};
    legs_.clear();
}

// Leaves out the companies up to that rank.
void ContinuousPass::plan_turns(Indices hitting, std::uint32_t last_rank) {
    hitting_.clear();
    for (const std::uint32_t body : hitting) {
        hitting_.insert(body);
    }
    turns_.clear();
    planned_.clear();
    for (const std::uint32_t body : hitting) {
        if (!state_.is_awake(body) || swept_.contains(body) || planned_.contains(body)) {
            continue;
        }
        company_.gather(body, swept_);
        const Indices members = company_.members();
        for (const std::uint32_t member : members) {
            planned_.insert(member);
            if (members.front() > last_rank && hitting_.contains(member)) {
                turns_.push_back({members.front(), member});
            }
        }
    }
    std::sort(turns_.begin(), turns_.end(), std::greater());
}

void ContinuousPass::take_turn(std::uint32_t body, SweepScope scope) {
    if (!state_.is_awake(body) || swept_.contains(body)) {
        return;
    }
    company_.gather(body, swept_);
    leaders_.clear();
    for (const std::uint32_t member : company_.members()) {
        swept_.insert(member);
        if (hitting_.contains(member)) {
            leaders_.push_back(member);
        }
    }
    if (must_keep_together(scope)) {
        sweep_company(scope);
        return;
    }
    // One's listener may put something in the way of the next.
    leaders_.assign(company_.members().begin(), company_.members().end());
    for (const std::uint32_t leader : leaders_) {
        SweepScope own = scope_for(state_, leader, scope);
        find_hits({&leader, 1}, own);
        while (turn_alone(leader, own)) {
            own.ends_at_wall = true;
            find_hits({&leader, 1}, own);
        }
        legs_.straighten(leader);
    }
}

// A slow or sleeping body that a fast kinematic one would strike is swept too, if either of them is a bullet. Returns
// whether it woke any, or added any to the fast bodies.
bool ContinuousPass::add_bystanders(Indices fast_bodies) {
    const IndexSet& bullets = state_.catalog->bullets;
    bystanders_.clear();
    BoxList& awake_parts = aside_.passers;
    awake_parts.clear();
    for (const std::uint32_t body : fast_bodies) {
        if (!state_.is_dynamic(body) && state_.is_awake(body)) {
            broadphase_.commit_resting();
            if (bullets.contains(body) && awake_parts.empty()) {
                for (const std::uint32_t part : broadphase_.awake_parts()) {
                    awake_parts.insert(part, std::as_const(state_).space.boxes[part].tight);
                }
            }
            awake_parts.count_search();
            paths_.find_bystanders(body, bullets.contains(body) ? &awake_parts : nullptr, bystanders_);
        }
    }
    if (bystanders_.size() == 0) {
        return false;
    }
    for (const std::uint32_t body : fast_bodies) {
        bystanders_.erase(body);
    }
    const std::size_t before = fast_.size() + woken_.size();
    bystanders_.for_each([&](std::uint32_t body) {
        path_.hits.clear();
        awake_paths_.prepare_for(body);
        paths_.find_hits(body, {.stoppers = Stoppers::immovable, .sees_resting = false}, path_);
        const auto strikes = [&](const SweptHit& hit) {
            return hit.solid && (bullets.contains(body) || bullets.contains(state_.body_of(hit.target)));
        };
        if (std::none_of(path_.hits.begin(), path_.hits.end(), strikes)) {
            return;
        }
        if (!state_.is_awake(body)) {
            sleep_.wake(body);
            woken_.push_back(state_.body_id(body));
        }
        if (!bullets.contains(body)) {
            fast_.push_back(body);
        }
    });
    return fast_.size() + woken_.size() != before;
}

bool ContinuousPass::recall_hits(std::uint32_t body, SweepScope scope) {
    if (!scope.exact || legs_[body].earlier != 0) {
        return false;
    }
    const auto [first, last] = std::equal_range(first_hits_.begin(), first_hits_.end(), body, ByBody{state_});
    append(path_.hits, first, last);
    return first != last;
}

void ContinuousPass::find_hits(Indices bodies, SweepScope scope) {
    broadphase_.commit_resting();
    path_.hits.clear();
    for (const std::uint32_t body : bodies) {
        if (recall_hits(body, scope)) {
            continue;
        }
        SweepScope own = scope;
        if (scope.stoppers == Stoppers::all && bodies.size() > 1 && !is_bullet(body)) {
            own.stoppers = Stoppers::immovable;
        }
        own.sees_resting = !is_slow_bullet(body);
        awake_paths_.prepare_for(body);
        if (state_.is_awake(body) && (own.sees_awake || !paths_.is_in_the_open(body))) {
            paths_.find_hits(body, own, path_);
        }
    }
    sort_hits(path_.hits);
    if (scope.ends_at_wall) {
        const auto wall = std::find_if(path_.hits.begin(), path_.hits.end(),
                                       [&](const SweptHit& hit) { return is_on_wall(state_, hit); });
        path_.hits.erase(wall == path_.hits.end() ? wall : wall + 1, path_.hits.end());
    }
}

}  // namespace carom::detail
