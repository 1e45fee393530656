// What a joint does in the step in which it breaks, over random masses, speeds and strengths.
#include "terrain.hpp"

namespace carom::test {
namespace {

TEST(Breaking, AJointTakesNoMoreFromABlowThanBreaksIt) {
    Dice dice(1);
    const std::array<Joint, 6> kinds{FixedJoint{},
                                     PinJoint{},
                                     DistanceJoint{.anchor_a = {-2, 0}},
                                     LimitJoint{.anchor_a = {-2, 0}},
                                     SliderJoint{.axis = {0, 1}},
                                     LimitJoint{.pulley = Pulley{{-5, 1}, {-2, 0}, 3}}};
    for (std::size_t trial = 0; trial < 60; ++trial) {
        SCOPED_TRACE(trial);
        World world = strict_world(weightless);
        const float step = dice.pick(std::array{1.0F / 30, dt, 1.0F / 120});
        const float mass = spread(dice, 0.1F, 1000);
        const float speed = spread(dice, 1, 50);
        const float borne = spread(dice, 0.001F, 0.9F) * mass * speed;
        const BodyId body = add(world, {.velocity = {speed, 0}, .mass = mass});
        const JointId joint = world.create_joint({}, body, kinds[trial % kinds.size()], {.break_force = borne / step});
        world.step(step);
        EXPECT_FALSE(world.exists(joint));
        EXPECT_NEAR(mass * (speed - world.velocity(body).x), borne, 0.03F * borne);
        EXPECT_GE(world.position(body).x, 0.99F * step * world.velocity(body).x);
    }
}

TEST(Breaking, NorFromATwist) {
    Dice dice(2);
    for (int trial = 0; trial < 30; ++trial) {
        SCOPED_TRACE(trial);
        World world = strict_world(weightless);
        const float inertia = spread(dice, 0.1F, 100);
        const float spin = spread(dice, 1, 30);
        const float borne = spread(dice, 0.001F, 0.9F) * inertia * spin;
        const BodyId body = add(world, {.angular_velocity = spin, .inertia = inertia});
        const Joint kind = dice.one_in(2) ? Joint(FixedJoint{}) : GearJoint{.ratio = dice.between(-4, -0.25F)};
        const JointId joint = world.create_joint({}, body, kind, {.break_torque = borne / dt});
        world.step(dt);
        EXPECT_FALSE(world.exists(joint));
        EXPECT_NEAR(inertia * (spin - world.angular_velocity(body)), borne, 0.03F * borne);
    }
}

TEST(Breaking, ABlowThatItCanBearIsStoppedAtOnce) {
    Dice dice(3);
    for (int trial = 0; trial < 30; ++trial) {
        World world = strict_world(weightless);
        const float mass = spread(dice, 0.1F, 1000);
        const Vec2 velocity = spread(dice, 1, 50) * direction(dice.between(-pi, pi));
        const BodyId body = add(world, {.velocity = velocity, .mass = mass});
        const float strength = dice.between(1.02F, 3) * mass * length(velocity) / dt;
        const JointId joint = world.create_joint({}, body, PinJoint{}, {.break_force = strength});
        world.step(dt);
        EXPECT_TRUE(world.exists(joint)) << trial;
        EXPECT_TRUE(within(world.velocity(body), {}, 1e-3F)) << trial;
    }
}

TEST(Breaking, AHeavyBallGoesOnThroughAFlimsyFence) {
    Dice dice(4);
    for (int trial = 0; trial < 30; ++trial) {
        World world = strict_world(weightless);
        const float mass = spread(dice, 20, 2000);
        const float speed = spread(dice, 3, 60);
        const BodyId plank = add(world, {.position = {3, 0}, .mass = 1}, Box{0.3F, 2});
        const int nails = 1 + dice.below(4);
        for (int nail = 0; nail < nails; ++nail) {
            world.create_joint({}, plank, FixedJoint{.anchor = Vec2{3, 0.5F * real(nail) - 1}},
                               {.break_force = spread(dice, 1, 30)});
        }
        const BodyId ball = add(world, {.velocity = {speed, 0}, .bullet = true, .mass = mass}, Circle{0.3F});
        EXPECT_EQ(count(run(world, 90), EventType::joint_break), nails) << trial;
        EXPECT_NEAR(world.velocity(ball).x, speed * mass / (mass + 1), 0.02F * speed) << trial;
    }
}

TEST(Breaking, AYankBreaksOnlyTheWeakestLink) {
    Dice dice(5);
    for (int trial = 0; trial < 30; ++trial) {
        World world = strict_world(weightless);
        const int links = 2 + dice.below(40);
        const Joint kind = dice.one_in(2) ? Joint(DistanceJoint{}) : LimitJoint{};
        const int weakest = dice.below(links);
        const float strength = spread(dice, 500, 5000);
        std::vector<JointId> stronger;
        BodyId last;
        for (int i = 0; i < links; ++i) {
            const BodyId next = add(world, {.position = {real(i + 1), 0}, .mass = 0.01F}, Circle{0.1F});
            const JointId link = world.create_joint(std::exchange(last, next), next, kind,
                                                    {.break_force = i == weakest ? strength : 1.5F * strength});
            if (i != weakest) {
                stronger.push_back(link);
            }
        }
        BodyDef load = world.def(last);
        load.mass = 500;
        load.velocity = {dice.between(2, 10), 0};
        world.set_def(last, load);
        run(world, 5);
        EXPECT_EQ(world.joints(), stronger) << trial;
    }
}

TEST(Breaking, AStrongJointHoldsBehindWeakOnesSideBySide) {
    Dice dice(11);
    for (int trial = 0; trial < 30; ++trial) {
        SCOPED_TRACE(trial);
        World world = strict_world();
        const int ropes = 1 + dice.below(4);
        const float strength = spread(dice, 10, 1000);
        const float speed = dice.between(5, 20);
        const BodyId beam = world.create_body({.mass = strength / 100});
        const JointId weld =
            world.create_joint({}, beam, FixedJoint{}, {.break_force = spread(dice, 3, 10) * real(ropes) * strength});
        const BodyId load = world.create_body({.position = {0, -2},
                                               .velocity = {0, -speed},
                                               .mass = spread(dice, 30, 300) * real(ropes) * strength * dt / speed});
        for (int i = 0; i < ropes; ++i) {
            const Vec2 anchor{real(i) - real(ropes - 1) / 2, 0};
            world.create_joint(beam, load, LimitJoint{.anchor_a = anchor, .anchor_b = anchor},
                               {.break_force = strength});
        }
        run(world, 3);
        EXPECT_EQ(world.joints(), std::vector{weld});
    }
}

TEST(Breaking, APieceThatHitsAWallLeavesTheRestWhereItWas) {
    Dice dice(12);
    for (int trial = 0; trial < 30; ++trial) {
        SCOPED_TRACE(trial);
        World world = strict_world(weightless);
        const float speed = spread(dice, 15, 200);
        const float gap = dice.between(0.1F, 0.8F) * speed * dt;
        add_static(world, {0.65F + gap, 0}, Box{1, 10});
        const BodyId piece = add(world, {.velocity = {speed, 0}, .mass = spread(dice, 1, 50)}, Box{0.3F, 0.3F});
        const BodyId rest = add(world, {.position = {-0.3F, 0}, .mass = 1}, Box{0.3F, 0.3F});
        world.create_joint(rest, piece, PinJoint{.anchor = Vec2{-0.15F, 0}}, {.collide = false, .break_force = 10});
        world.step(dt);
        EXPECT_NEAR(world.position(piece).x, gap, 0.02);
        EXPECT_NEAR(world.position(rest).x, -0.3, 0.01);
    }
}

TEST(Breaking, ALimitThatIsNeverReachedChangesNothing) {
    const auto swing = [](int seed, const JointDef& def, JointReaction& peak) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world();
        BodyId last;
        for (int link = 0; link < 3; ++link) {
            const BodyId next =
                add(world, {.position = {real(link) + 0.5F, 0}, .mass = spread(dice, 1, 20)}, Box{1, 0.1F});
            world.create_joint(std::exchange(last, next), next,
                               PinJoint{.anchor = Vec2{real(link), 0},
                                        .min_angle = -0.5F,
                                        .max_angle = 0.5F,
                                        .motor_rate = dice.between(-5, 5),
                                        .max_motor_torque = spread(dice, 10, 1000)},
                               def);
        }
        for (int step = 0; step < 90; ++step) {
            world.step(dt);
            for (const JointId joint : world.joints()) {
                peak.force.x = std::max(peak.force.x, length(world.reaction(joint).force));
                peak.torque = std::max(peak.torque, std::abs(world.reaction(joint).torque));
            }
        }
        return world.state_hash();
    };
    for (int seed = 0; seed < 20; ++seed) {
        JointReaction peak;
        const std::uint64_t unbreakable = swing(seed, {.collide = false}, peak);
        const JointDef breakable{
            .collide = false, .break_force = 1.01F * peak.force.x, .break_torque = 1.01F * peak.torque};
        EXPECT_EQ(swing(seed, breakable, peak), unbreakable) << seed;
    }
}

TEST(Breaking, AShorterStepDoesNotBreakAPendulum) {
    Dice dice(6);
    for (int trial = 0; trial < 30; ++trial) {
        World world = strict_world();
        const BodyId bob = add(world, {.position = {dice.between(0.5F, 5), 0}, .mass = 1}, Circle{0.1F});
        // Let go from the level, it pulls with three times its weight at the bottom.
        const JointId rod = world.create_joint({}, bob, DistanceJoint{}, {.break_force = 33});
        while (world.position(bob).x > 0 && world.exists(rod)) {
            world.step(dt);
        }
        world.step(spread(dice, 1e-4F, dt));
        run(world, 2);
        EXPECT_TRUE(world.exists(rod)) << trial;
    }
}

}  // namespace
}  // namespace carom::test
