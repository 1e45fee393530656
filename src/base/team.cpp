#include "base/team.hpp"

#include "base/float_mode.hpp"
#include "base/processor.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace carom::detail {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

// Waits cheaply at first, then lets other threads have the core.
class Backoff {
  public:
    void pause() { ++spins_ < 256 ? spin_hint() : std::this_thread::yield(); }
    [[nodiscard]] bool tired() const { return spins_ > 512; }

  private:
    std::uint64_t spins_ = 0;
};

std::uint32_t next_of(std::uint64_t range) { return static_cast<std::uint32_t>(range); }
std::uint32_t end_of(std::uint64_t range) { return static_cast<std::uint32_t>(range >> 32U); }

}  // namespace

void ParallelLoop::publish(std::uint32_t count, Task task, void* context) {
    task_ = task;
    context_ = context;
    unfinished_.store(count, std::memory_order_relaxed);
    const std::uint64_t size = shares_.size();
    for (std::uint64_t i = 0; i < size; ++i) {
        shares_[i].range.store(count * i / size | (count * (i + 1) / size) << 32U, std::memory_order_release);
    }
}

// An item that throws may leave its worker's lists half full, so the rest are skipped, as a plain loop's would be.
void ParallelLoop::run_item(std::uint32_t item, int worker) {
    if (threw_.load(std::memory_order_relaxed)) {
        return;
    }
    if (const auto thrown = attempt([&] { task_(context_, item, worker); }); thrown && !threw_.exchange(true)) {
        thrown_ = thrown;
    }
}

void ParallelLoop::work(int worker) {
    std::uint32_t done = 0;
    for (std::size_t i = 0; i < shares_.size(); ++i) {
        std::atomic<std::uint64_t>& share = shares_[(static_cast<std::size_t>(worker) + i) % shares_.size()].range;
        std::uint64_t range = share.load(std::memory_order_relaxed);
        while (next_of(range) < end_of(range)) {
            // The owner takes from the front and thieves from the back, so each keeps to its own end of the data.
            const std::uint64_t rest = i == 0 ? range + 1 : range - (std::uint64_t{1} << 32U);
            // A loop cannot end while one of its items is claimed, so after a claim the task is the right one.
            if (share.compare_exchange_weak(range, rest, std::memory_order_acquire, std::memory_order_relaxed)) {
                const std::uint32_t item = i == 0 ? next_of(range) : end_of(rest);
                run_item(item, worker);
                ++done;
                range = rest;
            }
        }
    }
    if (done != 0) {
        unfinished_.fetch_sub(done, std::memory_order_release);
    }
}

void ParallelLoop::wait() {
    for (Backoff backoff; unfinished_.load(std::memory_order_acquire) != 0;) {
        backoff.pause();
    }
    if (threw_.load(std::memory_order_relaxed)) {
        threw_.store(false, std::memory_order_relaxed);
        rethrow_if_any(std::exchange(thrown_, nullptr));
    }
}

bool ParallelLoop::has_work(int worker) const {
    const std::uint64_t range = shares_[static_cast<std::size_t>(worker)].range.load(std::memory_order_relaxed);
    return next_of(range) < end_of(range);
}

// Threads that help with a loop whenever it has work.
class ThreadPool {
  public:
    ThreadPool(ParallelLoop& loop, int size) : loop_(loop) {
        for (int worker = 1; has_threads && worker < size; ++worker) {
            // If the system has no thread to give, the others take this one's share.
            attempt([&] { threads_.emplace_back([this, worker] { serve(worker); }); });
        }
    }

    ~ThreadPool() {
        set(Mode::stopping);
        for (std::thread& thread : threads_) {
            thread.join();
        }
    }

    void alert() {
        if (mode_.load(std::memory_order_relaxed) != Mode::alert) {
            set(Mode::alert);
        }
    }

    void relax() { mode_.store(Mode::idle, std::memory_order_relaxed); }

  private:
    enum class Mode { idle, alert, stopping };

    void set(Mode mode) {
        {
            const std::lock_guard lock(mutex_);
            mode_.store(mode, std::memory_order_relaxed);
        }
        changed_.notify_all();
    }

    void serve(int worker) {
        const StandardFloatMode float_mode;
        Backoff backoff;
        for (Mode mode = Mode::idle; mode != Mode::stopping; mode = mode_.load(std::memory_order_relaxed)) {
            if (loop_.has_work(worker)) {
                loop_.work(worker);
                backoff = {};
            } else if (mode == Mode::idle && backoff.tired()) {
                std::unique_lock lock(mutex_);
                changed_.wait(lock, [&] { return mode_.load(std::memory_order_relaxed) != Mode::idle; });
                backoff = {};
            } else {
                backoff.pause();
            }
        }
    }

    ParallelLoop& loop_;
    Vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<Mode> mode_{Mode::idle};
};

Team::Team(int size, JobSystem* jobs, bool adaptive)
    : loop_(size), jobs_(jobs), size_(size), adaptive_(adaptive), governor_(size) {
    if (size > 1 && jobs == nullptr) {
        pool_ = make_owned<ThreadPool>(loop_, size);
    }
}

Team::~Team() = default;

void Team::end_step(double milliseconds) {
    if (is_lean) {
        return;
    }
    if (std::exchange(was_offered_work_, false) && adaptive_) {
        governor_.record(milliseconds);
    }
    if (pool_) {
        pool_->relax();
    }
}

void Team::run(PlanFunction plan, void* context) {
    if (jobs_ == nullptr) {
        if (pool_) {
            pool_->alert();
        }
        plan(context, loop_, 0);
        return;
    }

    // A game's jobs may run in any order or one by one, so whichever starts first leads.
    struct Meeting {
        ParallelLoop& loop;
        PlanFunction plan;
        void* context;
        std::atomic<bool> led{false};
        std::atomic<bool> over{false};
        std::exception_ptr thrown{};
    } meeting{loop_, plan, context};

    const JobSystem::Job attend = [](void* data, int worker) {
        Meeting& it = *static_cast<Meeting*>(data);
        const StandardFloatMode float_mode;
        if (!it.led.exchange(true)) {
            it.thrown = attempt([&] { it.plan(it.context, it.loop, worker); });
            it.over.store(true);
        }
        for (Backoff backoff; !it.over.load(); backoff.pause()) {
            if (it.loop.has_work(worker)) {
                it.loop.work(worker);
                backoff = {};
            }
        }
    };
    jobs_->run(size_, attend, &meeting);
    rethrow_if_any(meeting.thrown);
}

}  // namespace carom::detail
