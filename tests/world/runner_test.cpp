#include <carom/carom.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace carom {
namespace {

World tumbling_box() {
    World world;
    world.add_shape(world.create_body({.type = BodyType::fixed}), Box{40, 1});
    world.add_shape(world.create_body({.position = {0, 5}, .angular_velocity = 3}), Box{1, 1});
    return world;
}

TEST(Runner, AnyFrameRateGivesTheSameSteps) {
    World plain = tumbling_box();
    for (int step = 0; step < 120; ++step) {
        plain.step(1.0F / 60);
    }
    for (const int rate : {24, 30, 60, 75, 144, 240}) {
        World world = tumbling_box();
        Runner runner;
        for (int frame = 0; frame < 2 * rate; ++frame) {
            runner.advance(world, 1.0 / rate);
        }
        EXPECT_EQ(world.step_count(), 120U) << rate;
        EXPECT_EQ(world.state_hash(), plain.state_hash()) << rate;
    }
}

TEST(Runner, FramesOfOneStepNeverStutter) {
    World world;
    Runner runner;
    for (int frame = 0; frame < 5000; ++frame) {
        ASSERT_EQ(runner.advance(world, 1.0 / 60), 1) << frame;
    }
}

TEST(Runner, StepsAndBlendAccountForAllTheTime) {
    World world;
    Runner runner{.dt = 0.01F};
    double elapsed = 0;
    for (int frame = 0; frame < 500; ++frame) {
        const double seconds = 0.03 * std::abs(std::sin(frame));
        elapsed += seconds;
        runner.advance(world, seconds);
        ASSERT_GE(runner.blend(), 0);
        ASSERT_LT(runner.blend(), 1);
        ASSERT_NEAR(static_cast<double>(world.step_count()) + runner.blend(), elapsed / 0.01, 2e-3);
    }
}

TEST(Runner, DropsTimeThatItCannotCatchUp) {
    World world;
    Runner runner{.max_steps = 5};
    EXPECT_EQ(runner.advance(world, 1e300), 5);
    EXPECT_EQ(runner.advance(world, 1.0 / 60), 1);
}

TEST(Runner, CallsBackAroundEachStep) {
    World world;
    std::vector<std::uint64_t> counts;
    const auto note = [&](float dt) {
        EXPECT_EQ(dt, 0.5F);
        counts.push_back(world.step_count());
    };
    Runner{.dt = 0.5F}.advance(world, 1.2, note, note);
    EXPECT_EQ(counts, (std::vector<std::uint64_t>{0, 1, 1, 2}));
}

TEST(Runner, RefusesBadTimes) {
    World world;
    std::vector<std::string> errors;
    world.set_error_handler([&](const Error& error) { errors.push_back(error.message); });
    Runner runner;
    EXPECT_EQ(runner.advance(world, -1), 0);
    EXPECT_EQ(runner.advance(world, std::nan("")), 0);
    EXPECT_EQ(runner.advance(world, unlimited), 0);
    EXPECT_EQ(Runner{.dt = 0}.advance(world, 1), 0);
    EXPECT_EQ(Runner{.max_steps = 0}.advance(world, 1), 0);
    ASSERT_EQ(errors.size(), 5U);
    EXPECT_NE(errors[4].find("max_steps"), std::string::npos);
    EXPECT_EQ(runner.advance(world, 1.0 / 60), 1);
}

TEST(Runner, PosesBlendTheShortWayRound) {
    const Transform pose =
        lerp(Transform{{0, 0}, Rotation::from_angle(3)}, Transform{{4, 8}, Rotation::from_angle(-3)}, 0.25F);
    EXPECT_EQ(pose.position, (Vec2{1, 2}));
    EXPECT_NEAR(pose.rotation.angle(), 3 + (2 * pi - 6) / 4, 1e-5);
}

}  // namespace
}  // namespace carom
