// Islands sleep when they rest, and wake for everything that should move them.
#include "random_worlds.hpp"

#include <cmath>
#include <functional>

namespace carom::test {
namespace {

/// A sleeping column of three, and a box that sleeps apart from it.
class Sleep : public ::testing::Test {
  protected:
    void SetUp() override {
        run(world, 120);
        ASSERT_EQ(world.statistics().awake_bodies, 0U);
    }

    void expect_only_the_column_awake() {
        run(world, 2);
        EXPECT_TRUE(world.is_awake(bottom));
        EXPECT_TRUE(world.is_awake(top));
        EXPECT_FALSE(world.is_awake(apart));
    }

    World world = strict_world();
    BodyId floor = add_floor(world);
    BodyId bottom = add(world, {.position = {0, 0.5F}});
    BodyId middle = add(world, {.position = {0, 1.5F}});
    BodyId top = add(world, {.position = {0, 2.5F}});
    BodyId apart = add(world, {.position = {9, 0.5F}});
};

TEST_F(Sleep, NothingChangesWhileAllSleep) {
    const std::uint64_t hash = world.state_hash();
    run(world, 30);
    EXPECT_EQ(world.state_hash(), hash);
    EXPECT_TRUE(world.moved_bodies().empty());
    EXPECT_EQ(world.velocity(top), (Vec2{0, 0}));
    EXPECT_EQ(world.contacts(middle).size(), 2U);
}

TEST_F(Sleep, AnImpulseWakesTheIsland) {
    world.apply_impulse(top, {0.1F, 0});
    expect_only_the_column_awake();
    std::vector<BodyId> moved(world.moved_bodies().begin(), world.moved_bodies().end());
    std::sort(moved.begin(), moved.end());
    EXPECT_EQ(moved, (std::vector{bottom, middle, top}));
}

TEST_F(Sleep, AForceWakesTheIsland) {
    world.apply_force(middle, {1, 0});
    expect_only_the_column_awake();
}

TEST_F(Sleep, ANewVelocityWakesTheIsland) {
    world.set_angular_velocity(top, 0.1F);
    expect_only_the_column_awake();
}

TEST_F(Sleep, ANewJointWakesTheIsland) {
    world.create_joint({}, top, SpringJoint{.rest_length = 9, .stiffness = 1});
    expect_only_the_column_awake();
}

TEST_F(Sleep, ALandingBodyWakesTheIsland) {
    add(world, {.position = {0, 3.52F}, .velocity = {0, -2}});
    expect_only_the_column_awake();
}

TEST_F(Sleep, AnIslandIsWokenAndPutToSleepAsOne) {
    world.set_awake(middle, true);
    expect_only_the_column_awake();
    world.set_awake(top, false);
    run(world, 1);
    EXPECT_FALSE(world.is_awake(bottom));
}

TEST_F(Sleep, AnIslandCanBePutToSleepOnceNothingKeepsItAwake) {
    const auto allow = [&](BodyId body, bool can_sleep) {
        BodyDef def = world.def(body);
        def.can_sleep = can_sleep;
        world.set_def(body, def);
    };
    const auto goes_to_sleep = [&](BodyId body) {
        world.set_awake(body, false);
        return !world.is_awake(bottom);
    };
    allow(middle, false);
    EXPECT_FALSE(goes_to_sleep(bottom) || goes_to_sleep(top));
    allow(middle, true);
    allow(top, false);
    EXPECT_FALSE(goes_to_sleep(middle));
    world.destroy(top);
    EXPECT_TRUE(goes_to_sleep(middle));
    allow(middle, false);
    EXPECT_FALSE(goes_to_sleep(bottom));
    allow(middle, true);
    EXPECT_TRUE(goes_to_sleep(bottom));
}

TEST_F(Sleep, ASensorPassingThroughWakesNothing) {
    add(world, {.type = BodyType::kinematic, .position = {-2, 1.5F}, .velocity = {4, 0}}, Circle{0.2F},
        {.filter = reports_all, .sensor = true});
    EXPECT_EQ(story(run(world, 55)), "begin separate");
    EXPECT_FALSE(world.is_awake(middle));
}

TEST_F(Sleep, AVetoedContactWakesNothing) {
    const BodyId ghost = add(world, {.position = {-1, 1.5F}, .velocity = {4, 0}, .gravity_scale = 0}, Circle{0.2F});
    world.listen(scope::Body{ghost}, {.begin = [](const Contact&) { return false; }});
    run(world, 20);
    EXPECT_FALSE(world.is_awake(middle));
    EXPECT_GT(world.position(ghost).x, 0.3);
}

TEST_F(Sleep, TheTopFallsWhenTheMiddleIsRemoved) {
    world.destroy(middle);
    run(world, 90);
    EXPECT_NEAR(world.position(top).y, 1.5, 0.02);
}

TEST_F(Sleep, TheTopFallsWhenTheMiddleIsDisabled) {
    world.set_enabled(middle, false);
    run(world, 90);
    EXPECT_NEAR(world.position(top).y, 1.5, 0.02);
}

TEST_F(Sleep, TheTopFallsWhenTheMiddleLosesItsShape) {
    world.destroy(shape_of(world, middle));
    run(world, 90);
    EXPECT_NEAR(world.position(top).y, 1.5, 0.02);
}

TEST_F(Sleep, AllFallWhenTheFloorIsTeleported) {
    world.teleport(floor, {0, -2}, 0);
    run(world, 120);
    EXPECT_NEAR(world.position(top).y, 1.5, 0.02);
    EXPECT_NEAR(world.position(apart).y, -0.5, 0.02);
}

TEST_F(Sleep, ANewStaticShapePushesASleeperOut) {
    add_static(world, {8.2F, 0.5F}, Box{1, 1});
    run(world, 120);
    EXPECT_NEAR(world.position(apart).x, 9.2, 0.02);
}

TEST_F(Sleep, NewGravityWakesAll) {
    world.set_gravity({0, 10});
    run(world, 60);
    EXPECT_NEAR(world.position(apart).y, 5.5, 0.05);
}

TEST_F(Sleep, SwitchingSleepOffWakesAll) {
    world.set_def(WorldDef{.sleep = false});
    run(world, 120);
    EXPECT_EQ(world.statistics().awake_bodies, 4U);
}

TEST_F(Sleep, APartThatLeavesDoesNotKeepTheRestAwake) {
    world.set_def(top, {.position = world.position(top), .velocity = {0, 1}, .gravity_scale = 0});
    run(world, 120);
    EXPECT_TRUE(world.is_awake(top));
    EXPECT_FALSE(world.is_awake(middle));
}

TEST_F(Sleep, JoinedBodiesWakeTogether) {
    world.create_joint(top, apart, LimitJoint{.max = 20});
    run(world, 120);
    ASSERT_FALSE(world.is_awake(bottom));
    world.apply_impulse(apart, {0, 1});
    run(world, 1);
    EXPECT_TRUE(world.is_awake(bottom));
}

TEST_F(Sleep, ABodyMadeAsleepHangsUntilItIsWoken) {
    const BodyId hanging = add(world, {.position = {-9, 9}, .awake = false});
    run(world, 30);
    EXPECT_EQ(world.position(hanging).y, 9);
    world.set_awake(hanging, true);
    run(world, 30);
    EXPECT_NEAR(world.position(hanging).y, 7.75, 0.02);
}

TEST_F(Sleep, AVerySlowLiftNeverStopsOrLosesItsRider) {
    const BodyId lift = add(world, {.type = BodyType::kinematic, .position = {-9, 3}, .velocity = {0, 0.01F}});
    const BodyId rider = add(world, {.position = {-9, 4}});
    run(world, 600);
    EXPECT_NEAR(world.position(lift).y, 3.1, 0.001);
    EXPECT_NEAR(world.position(rider).y, 4.1, 0.01);
}

TEST(SleepUnderControl, ALiftThatIsToldItsPoseInEveryStepSleepsWithItsLoadAndSetsOffWithIt) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(20, 4); ++trial) {
        World world = strict_world();
        const float angle = 2 * pi * real(dice.below(3));
        const Vec2 stop = dice.vector(50);
        const BodyId lift =
            add(world, {.type = BodyType::kinematic, .position = stop - Vec2{0, 1}, .angle = angle}, Box{6, 1});
        const BodyId crate = add(world, {.position = stop});
        for (int step = 1; step <= 360; ++step) {
            world.drive_to(lift, stop - Vec2{0, std::max(1 - real(step) / 60, 0.0F)}, angle);
            world.step(dt);
        }
        EXPECT_EQ(world.statistics().awake_bodies, 0U) << trial;

        world.drive_to(lift, stop + Vec2{0, 1}, angle, 2);
        run(world, 60);
        EXPECT_TRUE(within(world.position(crate), stop + Vec2{0, 1.5F}, 0.02F)) << trial;
    }
}

TEST(SleepUnderControl, ACrateSleepsOnAFloorThatIsToldItsPoseInEveryStep) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(20, 4); ++trial) {
        World world = strict_world();
        const Vec2 place = dice.vector(50);
        const float angle = dice.between(-0.1F, 0.1F);
        const BodyId floor = add_static(world, place, Box{6, 1});
        add(world, {.position = place + Vec2{0, 1.1F}});
        for (int step = 0; step < 120; ++step) {
            world.teleport(floor, place, angle);
            world.step(dt);
        }
        EXPECT_EQ(world.statistics().awake_bodies, 0U) << trial;
    }
}

TEST(SleepUnderControl, ABallThatIsBrakedInEveryStepSleeps) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(20, 4); ++trial) {
        World world = strict_world({.gravity = {0, 0}});
        const BodyId ball =
            add(world, {.velocity = dice.vector(9), .angular_velocity = dice.between(-9, 9)}, Circle{1});
        const float kept = dice.between(0.9F, 0.97F);
        for (int step = 0; step < 360; ++step) {
            world.set_velocity(ball, kept * world.velocity(ball));
            world.apply_angular_impulse(ball, (kept - 1) * world.angular_velocity(ball) * pi / 2);
            world.step(dt);
        }
        EXPECT_FALSE(world.is_awake(ball)) << trial;
    }
}

TEST(SleepUnderControl, ABodyThatIsGivenOneSlowSpeedInEveryStepKeepsToIt) {
    for (const float friction : {0.0F, 1e-6F}) {
        World world = strict_world();
        add_floor(world);
        const BodyId crate = add(world, {.position = {0, 0.5F}}, Box{1, 1}, {.friction = friction});
        for (int step = 0; step < 600; ++step) {
            world.set_velocity(crate, {0.02F, world.velocity(crate).y});
            world.step(dt);
        }
        EXPECT_NEAR(world.position(crate).x, 0.2, 0.002);
    }
}

TEST(SleepOnALift, ARiderStaysAwakeAndTheLiftArrives) {
    for (const bool driven : {true, false}) {
        World world = strict_world();
        const BodyId lift = add(world, {.type = BodyType::kinematic}, Box{6, 1});
        const BodyId rider = add(world, {.position = {0, 1}});
        const BodyId stacked = add(world, {.position = {0, 2}});
        driven ? world.drive_to(lift, {0, 2}, 0, 2) : world.set_velocity(lift, {0, 1});
        run(world, 60);
        world.set_awake(driven ? rider : stacked, false);
        run(world, 60);
        EXPECT_TRUE(within(world.position(lift), {0, 2}, 1e-3F));
        EXPECT_TRUE(within(world.position(stacked), {0, 4}, 0.03F));

        world.set_awake(lift, false);
        EXPECT_EQ(world.statistics().awake_bodies, 0U);
    }
}

}  // namespace
}  // namespace carom::test
