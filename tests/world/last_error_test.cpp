// A refusal can be read as a value, with or without a handler.
#include <carom/carom.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

namespace carom {
namespace {

TEST(LastError, StaysUntilItIsClearedOrReplaced) {
    World world;
    std::string heard;
    world.set_error_handler([&](const Error& error) { heard = error.message; });
    EXPECT_FALSE(world.last_error());

    world.step(-1);
    world.create_body();
    EXPECT_EQ(world.last_error().value().code, ErrorCode::invalid_argument);
    EXPECT_EQ(world.last_error().value().message, heard);

    world.set_velocity({}, {1, 0});
    EXPECT_EQ(world.last_error().value().code, ErrorCode::stale_id);
    world.clear_error();
    EXPECT_FALSE(world.last_error());
}

TEST(LastError, HoldsWhatTheConstructorRefused) {
    const World world({.substeps = 0});
    EXPECT_THAT(world.last_error().value().message, testing::HasSubstr("substeps"));
}

TEST(LastError, HoldsWhatACharacterOrARunnerRefused) {
    World world;
    world.set_error_handler([](const Error&) {});
    Character nobody;
    move_character(world, nobody, 0.01F);
    EXPECT_THAT(world.last_error().value().message, testing::StartsWith("move_character"));
    Runner().advance(world, -1);
    EXPECT_THAT(world.last_error().value().message, testing::StartsWith("Runner::advance"));
}

TEST(LastError, IsWholeWhileOtherThreadsAreRefused) {
    World world;
    world.set_error_handler([](const Error&) {});
    const auto read = [&](auto refused) {
        for (int i = 0; i < 500; ++i) {
            refused();
            const Error error = world.last_error().value();
            EXPECT_THAT(error.message, testing::StartsWith(error.code == ErrorCode::stale_id ? "angle" : "cast_ray"));
        }
    };
    std::thread other(read, [&] { return world.angle(BodyId{}); });
    read([&] { return world.cast_ray({unlimited, 0}, {}); });
    other.join();
}

}  // namespace
}  // namespace carom
