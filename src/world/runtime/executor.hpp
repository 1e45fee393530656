// How a step's work is done: on which threads, and with which instruction set. Neither changes a result.
#pragma once

#include "base/index_set.hpp"
#include "base/memory.hpp"
#include "base/team.hpp"
#include "solver/kernels.hpp"

#include <algorithm>

namespace carom::detail {

class Executor {
  public:
    Executor() { configure({}); }

    // Takes the def's settings for threads and SIMD, which this processor must be able to run.
    void configure(const WorldDef& def);
    // The def, with those settings as they are here.
    [[nodiscard]] WorldDef with_settings(WorldDef def) const;

    [[nodiscard]] const Kernels& kernels() const { return *kernels_; }
    [[nodiscard]] Team& team() const { return *team_; }

    // Calls `body(chunk, thread)` for each run of `chunk_size` items.
    template <class Body>
    void for_each_chunk(Indices items, std::uint32_t chunk_size, bool worth_sharing, Body body) const {
        team_->for_each(chunk_count(items, chunk_size), worth_sharing,
                        [&](std::uint32_t index, int thread) { body(chunk(items, chunk_size, index), thread); });
    }

    static std::uint32_t chunk_count(Indices items, std::uint32_t chunk_size) {
        return static_cast<std::uint32_t>((items.size() + chunk_size - 1) / chunk_size);
    }

    static Indices chunk(Indices items, std::uint32_t chunk_size, std::uint32_t index) {
        const Indices rest = items.subspan(std::size_t{index} * chunk_size);
        return rest.first(std::min<std::size_t>(rest.size(), chunk_size));
    }

  private:
    const Kernels* kernels_ = nullptr;
    Simd requested_simd_ = Simd::automatic;
    Owned<Team> team_;
};

// A phase's scratch and findings, once for each thread. Which thread finds what is chance, so the order of the
// gathered findings must decide nothing.
template <class T>
class PerThread {
  public:
    // Before each parallel loop, since the number of threads can change between steps.
    void fit(const Executor& executor) {
        if (const auto threads = static_cast<std::size_t>(executor.team().size()); threads != slots_.size()) {
            slots_ = Vector<Slot>(threads);
        }
    }

    T& operator[](int thread) { return slots_[static_cast<std::size_t>(thread)]; }
    auto begin() { return slots_.begin(); }
    auto end() { return slots_.end(); }

    // Moves every thread's list to the end of the first thread's.
    template <class Item>
    Vector<Item>& gather(Vector<Item> T::*list) {
        Vector<Item>& all = slots_.front().*list;
        for (std::size_t thread = 1; !is_lean && thread < slots_.size(); ++thread) {
            Vector<Item>& own = slots_[thread].*list;
            all.insert(all.end(), own.begin(), own.end());
            own.clear();
        }
        return all;
    }

  private:
    struct alignas(64) Slot : T {};  // No two threads write to one cache line.

    Vector<Slot> slots_;
};

}  // namespace carom::detail
