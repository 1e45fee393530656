#include "view/session.hpp"

#include <gtest/gtest.h>

namespace carom::app {
namespace {

Session long_road() {
    Result<Scene> scene = Scene::parse(R"({"carom": 1, "gravity": [0, 0], "bodies": [
        {"type": "static", "shapes": [{"chain": [[0, 0], [1000, 5], [2000, 0]]}]},
        {"name": "runner", "position": [700, 8], "velocity": [60, 0], "shapes": [{"circle": 0.5}]}]})");
    EXPECT_TRUE(scene) << scene.error().message;
    Session session("road", std::move(*scene), {});
    session.resize(800, 600);
    return session;
}

double runner_column(const Session& session) {
    return session.camera.to_pixel(session.world().position(session.timeline().scene().find_body("runner"))).x;
}

TEST(Session, ALongLevelOpensWhereTheActionIsAndCanBeSeenWhole) {
    Session session = long_road();
    EXPECT_GT(session.camera.scale, 20);
    EXPECT_NEAR(runner_column(session), 400, 30);
    session.fit();
    EXPECT_LT(session.camera.visible().min.x, 0);
    EXPECT_GT(session.camera.visible().max.x, 2000);
}

TEST(Session, FollowsThroughZoomsAndRewindsUntilTheUserPans) {
    Session session = long_road();
    session.follow("runner");
    const auto column_at = [&](std::uint64_t step) {
        while (session.timeline().last() < step) {
            session.step_forward();
        }
        session.seek(step);
        session.update(0);
        return runner_column(session);
    };
    EXPECT_NEAR(column_at(60), 400, 0.1);
    const double scale = session.camera.scale;
    session.zoom({10, 10}, 2);
    EXPECT_NEAR(column_at(20), 400, 0.1);
    EXPECT_DOUBLE_EQ(session.camera.scale, 2 * scale);
    session.pan({5, 0});
    EXPECT_NEAR(column_at(21), 405 + 2 * scale, 0.1);
}

}  // namespace
}  // namespace carom::app
