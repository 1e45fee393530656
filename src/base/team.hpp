// Spreads a step's work over a team of threads, as in OpenMP. No result depends on which thread does what.
#pragma once

#include "base/exceptions.hpp"
#include "base/governor.hpp"
#include "base/lean.hpp"
#include "base/memory.hpp"

#include <carom/job_system.hpp>

#include <atomic>
#include <cstdint>
#include <memory>

namespace carom::detail {

// Runs one parallel loop at a time. Each worker starts on its own share, so that it meets the same data from loop to
// loop, and then takes what is left of the others'. No worker is needed: the one that leads can do it all.
class ParallelLoop {
  public:
    explicit ParallelLoop(int size) : shares_(static_cast<std::size_t>(size)) {}

    using Task = void (*)(void* context, std::uint32_t item, int worker);

    void publish(std::uint32_t count, Task task, void* context);
    // Does items until none is left to claim.
    void work(int worker);
    // Returns once every published item is done or skipped. Throws what an item threw, on whichever thread.
    void wait();
    [[nodiscard]] bool has_work(int worker) const;

    // Calls `body(item, worker)` for each item, with whoever is helping.
    template <class Body>
    void lead(int leader, std::uint32_t count, Body body) {
        publish(
            count, [](void* context, std::uint32_t item, int worker) { (*static_cast<Body*>(context))(item, worker); },
            &body);
        work(leader);
        wait();
    }

  private:
    struct alignas(64) Share {
        std::atomic<std::uint64_t> range{0};  // The next item, and above it the end.
    };

    void run_item(std::uint32_t item, int worker);

    Vector<Share> shares_;
    Task task_ = nullptr;
    void* context_ = nullptr;
    std::atomic<bool> threw_{false};
    std::exception_ptr thrown_;  // Written by the thread that sets threw_.
    alignas(64) std::atomic<std::uint32_t> unfinished_{0};
};

class ThreadPool;

class Team {
  public:
    // With no `jobs`, a built-in pool supplies the threads.
    Team(int size, JobSystem* jobs, bool adaptive);
    ~Team();

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] JobSystem* jobs() const { return jobs_; }
    [[nodiscard]] bool is_adaptive() const { return adaptive_; }

    // How many threads this step's work may be shared among.
    [[nodiscard]] int active_threads() const { return governor_.shares() ? size_ : 1; }

    // Offers work that is worth sharing. False if the caller is to do it alone all the same.
    [[nodiscard]] bool accepts_work() {
        was_offered_work_ = size_ > 1;
        return !is_lean && active_threads() > 1;
    }

    // The pool's threads stay alert between the loops of a step, and go to sleep soon after it.
    void end_step(double milliseconds);

    // Calls `body(item, worker)` for each item, on this thread alone unless the loop is `worth_sharing`.
    template <class Body>
    void for_each(std::uint32_t count, bool worth_sharing, Body body) {
        if (is_lean || count < 2 || !worth_sharing || !accepts_work()) {
            for (std::uint32_t item = 0; item < count; ++item) {
                body(item, 0);
            }
            return;
        }
        cooperate([&](ParallelLoop& loop, int leader) { loop.lead(leader, count, body); });
    }

    // Calls `plan(loop, leader)` on one thread, while the others stand by for the loops that it leads.
    template <class Plan>
    void cooperate(Plan plan) {
        run([](void* context, ParallelLoop& loop, int leader) { (*static_cast<Plan*>(context))(loop, leader); }, &plan);
    }

  private:
    using PlanFunction = void (*)(void* context, ParallelLoop& loop, int leader);
    void run(PlanFunction plan, void* context);

    ParallelLoop loop_;
    Owned<ThreadPool> pool_;
    JobSystem* jobs_;
    int size_;
    bool adaptive_;
    bool was_offered_work_ = false;
    Governor governor_;
};

}  // namespace carom::detail
