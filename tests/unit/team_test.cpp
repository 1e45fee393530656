// What a parallel loop throws reaches the thread that started it.
#include "base/team.hpp"

#include <gtest/gtest.h>

#include <array>
#include <thread>

namespace carom::detail {
namespace {

/// Runs no job on the calling thread.
class ForeignThreads : public JobSystem {
  public:
    void run(int count, Job job, void* context) override {
        std::vector<std::thread> threads;
        for (int index = 0; index < count; ++index) {
            threads.emplace_back(job, context, index);
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    }
};

TEST(Team, PassesOnWhatAnyThreadThrowsAndGoesOnWorking) {
    ForeignThreads foreign;
    for (JobSystem* jobs : std::initializer_list<JobSystem*>{nullptr, &foreign}) {
        Team team(2, jobs, false);
        std::atomic<int> started{0};
        // Each of the two waits for the other, so they cannot be on one thread.
        const auto fail = [&](std::uint32_t /*item*/, int /*thread*/) {
            for (++started; started < 2;) {
                std::this_thread::yield();
            }
            throw std::bad_alloc();
        };
        EXPECT_THROW(team.for_each(2, true, fail), std::bad_alloc);

        std::atomic<int> done{0};
        team.for_each(100, true, [&](std::uint32_t /*item*/, int /*thread*/) { ++done; });
        EXPECT_EQ(done, 100);
    }
}

TEST(Team, GivesAThreadNoMoreItemsOnceOneHasThrown) {
    ForeignThreads foreign;
    for (JobSystem* jobs : std::initializer_list<JobSystem*>{nullptr, &foreign}) {
        Team team(2, jobs, false);
        std::array<int, 2> started{};
        const auto fail = [&](std::uint32_t /*item*/, int thread) {
            ++started.at(static_cast<std::size_t>(thread));
            throw std::bad_alloc();
        };
        EXPECT_THROW(team.for_each(100, true, fail), std::bad_alloc);
        EXPECT_LE(started[0], 1);
        EXPECT_LE(started[1], 1);
    }
}

}  // namespace
}  // namespace carom::detail
