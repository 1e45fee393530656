// Brings the contact points of pairs up to date. No game code runs here, and no pair comes or goes.
#pragma once

#include "base/memory.hpp"
#include "base/scratch.hpp"
#include "world/contacts/seams.hpp"
#include "world/model/curvatures.hpp"
#include "world/model/pair_status.hpp"
#include "world/runtime/executor.hpp"

namespace carom::detail {

// What needs a look besides the active pairs, which always get one.
struct Rechecks {
    bool boxes_moved = false;  // So pairs may have parted.
    Indices resting_pairs{};   // Each is listed once.
};

// In no fixed order. Valid until the next run.
struct ContactChanges {
    Indices parted{};   // Their padded boxes no longer overlap.
    Indices changed{};  // They report, were skipped, or may want linking or unlinking.
};

class NarrowPhase {
  public:
    NarrowPhase(const State& state, Pairs& pairs, Curvatures& curvatures, const Executor& executor,
                const PairRules& rules)
        : state_(state), pairs_(pairs), curvatures_(curvatures), executor_(executor), rules_(rules) {}

    // The resting tree must be committed.
    [[nodiscard]] ContactChanges run(const Rechecks& rechecks);

  private:
    struct Worker {
        CollideJob job{};
        Scratch scratch;
        SeamNeighbors neighbors;
        Vector<std::uint32_t> parted;
        Vector<std::uint32_t> changed;
        Vector<FollowedPair> followed;
    };

    void prepare(Worker& worker, bool boxes_moved) const;
    void recheck(Indices resting_pairs, Worker& worker);
    void finish_job(Worker& worker);
    void take_second_look(std::uint32_t pair, Worker& worker);
    bool follow(std::uint32_t pair, Worker& worker);

    const State& state_;
    Pairs& pairs_;
    Curvatures& curvatures_;
    const Executor& executor_;
    const PairRules& rules_;

    Vector<std::uint32_t> active_words_;
    PerThread<Worker> threads_;
};

}  // namespace carom::detail
