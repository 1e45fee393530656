// Errors are values, and nothing unwinds into C.
#include "c/support.hpp"

#include <stdexcept>

namespace carom::test {
namespace {

using CErrors = CWorld;

TEST_F(CErrors, TheMessageNamesTheCallAndTheCause) {
    const Thing crate = add({0, 0});
    const carom_geometry ball = c_circle(-1);
    carom_shape_id shape{7};
    EXPECT_ERROR(carom_shape_create(world, crate.body, &ball, nullptr, &shape), INVALID_ARGUMENT, "radius");
    EXPECT_THAT(carom_error_message(), testing::StartsWith("carom_shape_create: "));
    EXPECT_THAT(carom_error_message(), testing::Not(testing::HasSubstr("add_shape")));
    EXPECT_EQ(shape.value, 0U);
}

TEST_F(CErrors, AStaleIdLeavesTheAnswerAloneButMayBeDestroyedAgain) {
    const Thing crate = add({0, 0});
    EXPECT_OK(carom_body_destroy(world, crate.body));
    add({0, 0});
    float angle = 7;
    EXPECT_ERROR(carom_body_get_angle(world, crate.body, &angle), STALE_ID, "the body does not exist");
    EXPECT_EQ(angle, 7);
    EXPECT_FALSE(carom_shape_exists(world, crate.shape));
    EXPECT_OK(carom_body_destroy(world, crate.body));
}

TEST_F(CErrors, ABadDefGivesNoWorldAndPrintsNothing) {
    carom_world_def def = defaults(carom_world_def_init);
    def.substeps = 0;
    carom_world* other = world;
    testing::internal::CaptureStderr();
    EXPECT_ERROR(carom_world_create(&def, &other), INVALID_ARGUMENT, "substeps");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(other, nullptr);
}

TEST_F(CErrors, TheHandlerHearsEachFailureOnce) {
    std::vector<std::string> heard;
    const auto note = [](void* context, carom_status status, const char* message) {
        static_cast<std::vector<std::string>*>(context)->push_back(std::to_string(status) + " " + message);
    };
    EXPECT_OK(carom_world_set_error_handler(world, note, &heard));
    carom_body_set_awake(world, {}, true);
    carom_world_get_step_count(world, nullptr);
    EXPECT_THAT(heard, testing::ElementsAre(testing::StartsWith("1 carom_body_set_awake: "),
                                            testing::StartsWith("2 carom_world_get_step_count: ")));
}

TEST_F(CErrors, AFailureInACallbackDoesNotFailTheStep) {
    carom_listener_def def = defaults(carom_listener_def_init);
    int calls = 0;
    def.context = &calls;
    def.before_solve = [](void* context, carom_world* stepping) {
        ++*static_cast<int*>(context);
        EXPECT_ERROR(carom_world_step(stepping, 0.01F), INSIDE_STEP, "callback");
        EXPECT_ERROR(carom_world_destroy(stepping), INSIDE_STEP, "a callback of carom_world_step");
    };
    EXPECT_OK(carom_listener_create(world, &def, nullptr));
    run(2);
    EXPECT_EQ(calls, 2);
}

TEST_F(CErrors, AQuerysCallbackCanReadTheWorldButNotChangeIt) {
    const Thing crate = add({0, 0});
    carom_query_filter filter = defaults(carom_query_filter_init);
    filter.context = world;
    filter.accept = [](void* context, const carom_world* asked, carom_shape_id shape) {
        EXPECT_ERROR(carom_shape_destroy(static_cast<carom_world*>(context), shape), INSIDE_STEP, "cannot change");
        carom_body_id body{};
        return carom_shape_get_body(asked, shape, &body) == CAROM_OK;
    };
    carom_cast_hit hit;
    EXPECT_OK(carom_world_cast_ray(world, {-2, 0}, {2, 0}, &filter, &hit, sizeof hit));
    EXPECT_EQ(hit.shape.value, crate.shape.value);
}

TEST_F(CErrors, AnExceptionFromACallbackBecomesAStatus) {
    carom_listener_def def = defaults(carom_listener_def_init);
    def.before_solve = [](void*, carom_world*) { throw std::runtime_error("out of lives"); };
    carom_listener_id listener;
    EXPECT_OK(carom_listener_create(world, &def, &listener));
    EXPECT_ERROR(carom_world_step(world, 0.01F), EXCEPTION, "out of lives");

    EXPECT_OK(carom_listener_destroy(world, listener));
    run(1);
    EXPECT_EQ(world->cpp.step_count(), 2U);
}

TEST_F(CErrors, ARunnerCountsTheStepsBeforeAFailure) {
    carom_runner runner = defaults(carom_runner_init);
    runner.dt = 0.25F;
    const auto give_up = [](void*, carom_world* stepping, float) {
        if (stepping->cpp.step_count() == 2) {
            throw std::runtime_error("enough");
        }
    };
    std::int32_t steps = 0;
    EXPECT_ERROR(carom_runner_advance(world, &runner, 1.125, give_up, nullptr, nullptr, &steps), EXCEPTION, "enough");
    EXPECT_EQ(steps, 2);
    EXPECT_EQ(runner.backlog, 0.125);
}

TEST_F(CErrors, ALongMessageIsCutBetweenCharacters) {
    carom_snapshot* snapshot = nullptr;
    EXPECT_OK(carom_snapshot_create(&snapshot));
    std::string path;
    for (int i = 0; i < 600; ++i) {
        path += "碰";
    }
    EXPECT_ERROR(carom_snapshot_load(snapshot, path.c_str()), IO, "carom_snapshot_load: 碰碰");
    EXPECT_THAT(carom_error_message(), testing::EndsWith("碰"));
    EXPECT_OK(carom_snapshot_destroy(snapshot));
}

}  // namespace
}  // namespace carom::test
