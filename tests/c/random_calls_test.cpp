// The fuzzer's calls, from a seed.
#include "c/random_calls.hpp"

#include <gtest/gtest.h>

#include <random>

namespace carom::test {
namespace {

TEST(RandomCCalls, EveryCallBothSucceedsAndFails) {
    std::mt19937 random(1);
    RandomCalls::Tally total;
    const auto is_tried = [](const auto& call) { return call.second.successes > 0 && call.second.failures > 0; };
    // Some calls rarely get all that they need, so it plays on for those.
    for (int game = 0; game < 200 || (game < 2000 && !std::ranges::all_of(total, is_tried)); ++game) {
        std::vector<std::uint8_t> bytes(4000);
        std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
        for (const auto& [name, outcomes] : RandomCalls(bytes).play()) {
            total[name].successes += outcomes.successes;
            total[name].failures += outcomes.failures;
        }
    }
    EXPECT_EQ(total.size(), RandomCalls::call_count());
    for (const auto& [name, outcomes] : total) {
        EXPECT_GT(outcomes.successes, 0) << name;
        EXPECT_GT(outcomes.failures, 0) << name;
    }
}

}  // namespace
}  // namespace carom::test
