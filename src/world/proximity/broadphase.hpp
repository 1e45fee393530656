// Keeps a box around every enabled part: in a list while its body is awake, and in a tree while it is not.
#pragma once

#include "base/memory.hpp"
#include "world/model/state.hpp"
#include "world/runtime/executor.hpp"

namespace carom::detail {

// A part's marks in the trees are its categories, folded, and one more that every part bears.
inline constexpr BoxForest::Marks any_part_mark = 1U << 31U;

[[nodiscard]] constexpr BoxForest::Marks marks_for(Categories categories) {
    return static_cast<BoxForest::Marks>(categories | categories >> 31U | categories >> 62U) & ~any_part_mark;
}

// What changed between two revisions of the boxes.
struct BoxJournal {
    std::uint64_t from = 0;  // 0 while nobody is following, or if it was cheaper to lose track.
    std::uint64_t to = 0;
    Vector<std::uint32_t> parts;  // Each came, went, woke, slept, was put somewhere or got a new filter.
    bool all_moved = false;
};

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
    // After the part's hull changed.
    void refit(std::uint32_t part);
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

    [[nodiscard]] BoxForest::Marks marks(std::uint32_t part) const {
        return marks_for(state_.catalog->filters[part].collision.category) | any_part_mark;
    }

    [[nodiscard]] std::uint64_t revision() const { return space_.awake_parts.revision() + space_.box_changes.count(); }
    // Null unless it tells of every change since that revision. A restore, for one, is not in it.
    [[nodiscard]] const BoxJournal* journal_since(std::uint64_t earlier) const;
    void start_journal();
    // Until this is called with null, each part that is added, moved or reshaped goes on the list.
    void list_placed_parts(Vector<std::uint32_t>* list) { placed_ = list; }

  private:
    struct Findings {
        Vector<std::uint32_t> moved;
    };

    void make_slot(std::uint32_t part);
    void place_part(std::uint32_t part);
    void file_resting(std::uint32_t part);
    // Makes a change to one part, or with 0 to all that are awake.
    template <class Change>
    void journal(std::uint32_t part, Change change);

    const State& state_;
    Space& space_;
    const Executor& executor_;

    Vector<std::uint32_t> awake_list_;
    std::uint64_t listed_at_ = 0;
    BoxJournal journal_;
    Vector<std::uint32_t>* placed_ = nullptr;
    PerThread<Findings> threads_;
};

}  // namespace carom::detail
