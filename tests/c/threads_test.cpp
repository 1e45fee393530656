// carom.h from several threads.
#include "c/support.hpp"

#include <thread>

namespace carom::test {
namespace {

using CThreads = CWorld;

TEST_F(CThreads, EachThreadHasItsOwnErrors) {
    const Thing crate = add({0, 0});
    const auto read = [&](carom_body_id body, carom_status status, const char* message) {
        for (int i = 0; i < 1000; ++i) {
            float angle = 0;
            EXPECT_EQ(carom_body_get_angle(world, body, &angle), status);
            EXPECT_STREQ(carom_error_message(), message);
        }
    };
    std::thread good(read, crate.body, CAROM_OK, "");
    read({}, CAROM_ERROR_STALE_ID, "carom_body_get_angle: the body id is null");
    good.join();
}

TEST_F(CThreads, TheGamesJobSystemRunsTheStep) {
    int batches = 0;
    carom_world_def def = defaults(carom_world_def_init);
    def.threads = 2;
    def.adaptive_threads = false;
    def.job_context = &batches;
    def.job_system = [](void* context, std::int32_t count, carom_job job, void* data) {
        ++*static_cast<int*>(context);
        std::vector<std::jthread> workers;
        for (std::int32_t i = 0; i < count; ++i) {
            workers.emplace_back(job, data, i);
        }
    };
    EXPECT_OK(carom_world_set_def(world, &def));
    carom_body_id last{};
    for (int i = 0; i < 3000; ++i) {
        last = add({2 * static_cast<float>(i), 0}).body;
    }
    run(6);
    EXPECT_GT(batches, 0);
    EXPECT_NEAR(get(carom_body_get_velocity, last).y, -1, 1e-4);

    carom_world_def back;
    EXPECT_OK(carom_world_get_def(world, &back, sizeof back));
    EXPECT_EQ(back.job_system, def.job_system);
    EXPECT_EQ(back.job_context, def.job_context);
}

}  // namespace
}  // namespace carom::test
