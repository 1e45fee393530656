// Keeps a box around every enabled part: in a list while its body is awake, and in a tree while it is not.
#pragma once

#include "world/model/state.hpp"
#include "world/runtime/executor.hpp"

namespace carom::detail {

class Broadphase {
  public:
    Broadphase(const State& state, Space& space, const Executor& executor)
        : state_(state), space_(space), executor_(executor) {}

    // The part counts as new at the next search.
    void insert(std::uint32_t part);
    // As a snapshot file has it.
    void insert_saved(std::uint32_t part, const PartBoxes& boxes, bool moved, bool refiltered);
    // Its pairs must be gone.
    void erase(std::uint32_t part);

    // After the body woke or fell asleep.
    void refile(std::uint32_t body);
    // After the body was moved by anything but the solver.
    void place(std::uint32_t body);
    // After the solve.
    void update_awake_boxes();
    // Has the next search look again for the part's pairs, after a change that may let more of them through.
    void refilter(std::uint32_t part);

    // Makes Space::resting ready for queries.
    void commit_resting();
    // Takes Space::moved_parts as a list, now that all their pairs are found.
    void finish_search(Indices moved);

    // In order. It can be read a whole batch past its end.
    [[nodiscard]] Indices awake_parts();

  private:
    struct Findings {
        std::vector<std::uint32_t> moved;
    };

    void make_slot(std::uint32_t part);
    void place_part(std::uint32_t part);

    const State& state_;
    Space& space_;
    const Executor& executor_;

    std::vector<std::uint32_t> awake_list_;
    std::uint64_t listed_at_ = 0;
    PerThread<Findings> threads_;
};

}  // namespace carom::detail
