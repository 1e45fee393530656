// The governor on made-up machines, whose step times are known. No clock is read.
#include "base/governor.hpp"

#include <gtest/gtest.h>

#include <random>

namespace carom::detail {
namespace {

struct Machine {
    double alone = 1;
    double shared = 1;
    double hiccup_chance = 0;
};

struct Tally {
    double time = 0;
    int steps_alone = 0;
};

// A step after a change of way takes half as long again, and a hiccup ten times as long. Neither is counted.
Tally play(Governor& governor, const Machine& machine, int steps, unsigned seed = 1) {
    std::mt19937 random(seed);
    Tally tally;
    bool shared_before = governor.shares();
    for (int i = 0; i < steps; ++i) {
        const bool shares = governor.shares();
        const double time = shares ? machine.shared : machine.alone;
        const bool hiccups = static_cast<double>(random() % 1000) < 1000 * machine.hiccup_chance;
        governor.record(time * (shares == shared_before ? 1 : 1.5) * (hiccups ? 10 : 1));
        shared_before = shares;
        tally.time += time;
        tally.steps_alone += shares ? 0 : 1;
    }
    return tally;
}

TEST(Governor, ComesWithinFivePercentOfTheBetterWay) {
    for (const double shared : {0.5, 0.7, 0.9, 0.99, 1.01, 1.1, 1.4, 2.0}) {
        for (unsigned seed = 1; seed <= 20; ++seed) {
            Governor governor(2);
            const Tally tally = play(governor, {.shared = shared, .hiccup_chance = 0.03}, 1000, seed);
            EXPECT_LT(tally.time, 1.05 * 1000 * std::min(shared, 1.0)) << shared << ", seed " << seed;
        }
    }
}

TEST(Governor, FollowsAMachineThatChanges) {
    Governor governor(2);
    for (const double shared : {0.8, 1.8, 0.6, 1.2, 0.95, 1.3, 0.7}) {
        play(governor, {.shared = shared}, 300);
        EXPECT_LT(play(governor, {.shared = shared}, 300).time, 1.05 * 300 * std::min(shared, 1.0)) << shared;
    }
}

TEST(Governor, LeavesASteadyGameAloneOnceSharingHasWon) {
    Governor governor(4);
    EXPECT_GT(play(governor, {.shared = 0.4}, 30).steps_alone, 0);
    EXPECT_EQ(play(governor, {.shared = 0.4}, 10'000).steps_alone, 0);
}

TEST(Governor, MakesNoTrialThatCouldOverrunAFrame) {
    Governor governor(8);
    EXPECT_EQ(play(governor, {.alone = 20, .shared = 3}, 1000).steps_alone, 0);
}

TEST(Governor, SharesSoonAfterTheLoadLeaps) {
    Governor governor(8);
    ASSERT_GT(play(governor, {.alone = 0.1, .shared = 0.2}, 100).steps_alone, 80);
    EXPECT_LT(play(governor, {.alone = 20, .shared = 3}, 100).steps_alone, 9);
}

TEST(Governor, SharesWhenTheClockStandsStill) {
    Governor governor(2);
    EXPECT_LT(play(governor, {.alone = 0, .shared = 0}, 1000).steps_alone, 10);
}

}  // namespace
}  // namespace carom::detail
