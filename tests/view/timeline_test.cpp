#include "view/timeline.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace carom::app {
namespace {

Scene small_pile() {
    Result<Scene> scene = Scene::parse(R"({"carom": 1, "bodies": [
        {"name": "floor", "type": "static", "shapes": [{"box": [40, 1], "contact_test": "all"}]},
        {"name": "crate", "position": [0, 1.5], "shapes": [{"box": [1, 1]}]},
        {"name": "ball", "position": [0.2, 3], "shapes": [{"circle": 0.5}]}],
        "script": [{"step": 40, "add": {"bodies": [{"name": "late", "position": [1, 2], "shapes": [{"circle": 0.4}]}]}},
                   {"step": 100, "remove": "ball"}]})");
    EXPECT_TRUE(scene) << scene.error().message;
    return std::move(*scene);
}

TEST(Timeline, GivesBackEveryStepExactlyWhateverTheMouseDid) {
    Timeline timeline(small_pile());
    const BodyId crate = timeline.scene().find_body("crate");
    const BodyId ball = timeline.scene().find_body("ball");
    std::vector<std::uint64_t> hashes{timeline.world().state_hash()};
    for (int step = 1; step <= 150; ++step) {
        // The ball is still held when the script removes it.
        const Pull pull{step < 70 ? crate : ball, {0.2F, 0.1F}, {0.05F * static_cast<float>(step), 4}};
        ASSERT_FALSE(timeline.advance(step % 60 > 20 ? std::optional(pull) : std::nullopt));
        if (step == 64) {
            timeline.move(crate, {-5, 5});
        }
        hashes.push_back(timeline.world().state_hash());
    }

    std::mt19937 random(1);
    for (int i = 0; i < 200; ++i) {
        const std::size_t step = random() % hashes.size();
        ASSERT_FALSE(timeline.seek(step));
        ASSERT_EQ(timeline.world().state_hash(), hashes[step]) << "step " << step;
    }
    ASSERT_FALSE(timeline.seek(0));
    for (std::size_t step = 1; step < hashes.size(); ++step) {
        ASSERT_FALSE(timeline.advance());
        ASSERT_EQ(timeline.world().state_hash(), hashes[step]) << "step " << step;
    }
}

TEST(Timeline, APullInThePastDropsTheFutureAndItsEvents) {
    Timeline timeline(small_pile());
    for (int step = 0; step < 90; ++step) {
        ASSERT_FALSE(timeline.advance());
    }
    const std::size_t events = timeline.log().size();
    ASSERT_GT(events, 0U);
    ASSERT_FALSE(timeline.seek(2));
    ASSERT_FALSE(timeline.seek(90));
    EXPECT_EQ(timeline.log().size(), events);

    ASSERT_FALSE(timeline.seek(2));
    ASSERT_FALSE(timeline.advance(Pull{timeline.scene().find_body("crate"), {}, {0, 5}}));
    EXPECT_EQ(timeline.last(), 3U);
    EXPECT_TRUE(timeline.log().empty());
    EXPECT_EQ(timeline.world().joints().size(), 1U);
    ASSERT_FALSE(timeline.advance());
    EXPECT_TRUE(timeline.world().joints().empty());
}

TEST(Timeline, ForgetsTheOldestStepsToStayWithinItsBudget) {
    constexpr std::size_t budget = 100'000;
    Timeline timeline(small_pile(), budget);
    std::vector<std::uint64_t> hashes{timeline.world().state_hash()};
    for (int step = 0; step < 3000; ++step) {
        ASSERT_FALSE(timeline.advance());
        hashes.push_back(timeline.world().state_hash());
    }
    Snapshot snapshot;
    timeline.scene().snapshot(snapshot);
    const std::uint64_t keyframes = (timeline.last() - timeline.first()) / Timeline::keyframe_interval + 1;
    EXPECT_GT(keyframes, 2U);
    EXPECT_LE(keyframes * snapshot.encode().size(), budget);

    ASSERT_FALSE(timeline.seek(0));
    EXPECT_GT(timeline.now(), 0U);
    EXPECT_EQ(timeline.world().state_hash(), hashes[timeline.first()]);
}

}  // namespace
}  // namespace carom::app
