// Joints that the game changes in every step, against mechanics, with random sizes, masses and speeds.
#include "random_worlds.hpp"

#include <cmath>

namespace carom::test {
namespace {

template <class Law>
void for_random_winches(Law law) {
    for (int seed = 0; seed < repeats(20, 4); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Dice dice(static_cast<std::uint64_t>(seed));
        law(dice);
    }
}

/// Calls `change(parameters)` before each step.
template <class Kind, class Change>
void wind(World& world, JointId joint, int steps, Change change) {
    for (int step = 0; step < steps; ++step) {
        Kind parameters = std::get<Kind>(world.joint(joint));
        change(parameters);
        world.set_joint(joint, parameters);
        world.step(dt);
    }
}

TEST(Winding, ARopeThatIsReeledInKeepsAngularMomentum) {
    for_random_winches([](Dice& dice) {
        World world = strict_world(weightless);
        const float radius = dice.between(2, 10);
        const float speed = dice.between(1, 8);
        const BodyId ball = add(world, {.position = {radius, 0}, .velocity = {0, speed}}, Circle{0.2F});
        const JointId rope = world.create_joint({}, ball, LimitJoint{});
        const int steps = 60 + dice.below(120);
        wind<LimitJoint>(world, rope, steps, [&](LimitJoint& joint) { *joint.max -= radius / 2 / real(steps); });
        EXPECT_NEAR(length(world.position(ball)), radius / 2, 0.005);
        EXPECT_NEAR(cross(world.position(ball), world.velocity(ball)) / (radius * speed), 1, 0.015);
    });
}

TEST(Winding, AHoistMovesAtItsSpeedUpOrDownAndCarriesItsLoad) {
    for_random_winches([](Dice& dice) {
        World world = strict_world();
        const float speed = (dice.one_in(2) ? 1.0F : -1.0F) * dice.between(0.5F, 6);
        const BodyId cage = add(world, {.position = {0, -20}, .fixed_rotation = true, .mass = 10}, Box{3, 0.3F});
        const BodyId crate = add(world, {.position = {0, -19.35F}, .mass = dice.between(1, 20)});
        const JointId rope = world.create_joint({}, cage, LimitJoint{});
        run(world, 30);
        const int steps_in_frame = 1 + dice.below(4);
        for (int frame = 1; frame <= 120; ++frame) {
            world.set_joint(rope, LimitJoint{.max = 20 - speed * dt * real(frame)});
            for (int step = 0; step < steps_in_frame; ++step) {
                world.step(dt / real(steps_in_frame));
            }
        }
        EXPECT_NEAR(world.velocity(cage).y, speed, 0.02);
        EXPECT_NEAR(world.velocity(crate).y, speed, 0.02);
        EXPECT_NEAR(world.position(crate).y - world.position(cage).y, 0.65, 0.01);
    });
}

TEST(Winding, EveryStopAndReferenceMovesItsBodyAtItsRate) {
    for_random_winches([](Dice& dice) {
        const float rate = dice.between(0.3F, 5);
        const auto expect_rate = [&]<class Kind>(const Kind& kind, float JointState::*read, auto change) {
            World world = strict_world(weightless);
            const JointId joint = world.create_joint({}, add(world, {.position = {2, 0}}), kind);
            wind<Kind>(world, joint, 30, change);
            EXPECT_NEAR(world.joint_state(joint).*read, rate, 0.01 * rate) << Joint(kind).index();
        };
        const float by = rate * dt;
        const auto raise_min = [&](auto& joint) { joint.min += by; };
        expect_rate(DistanceJoint{}, &JointState::speed, [&](auto& joint) { *joint.length += by; });
        expect_rate(LimitJoint{.min = 2, .max = 9}, &JointState::speed, raise_min);
        expect_rate(LimitJoint{.min = 3, .max = 9, .pulley = Pulley{{0, 1}, {0, 0}}}, &JointState::speed, raise_min);
        expect_rate(SliderJoint{.anchor = Vec2{}, .min = 0}, &JointState::speed, raise_min);
        expect_rate(RotaryLimitJoint{.min = 0}, &JointState::rate, raise_min);
        expect_rate(GearJoint{}, &JointState::rate, [&](auto& joint) { *joint.phase += by; });
        expect_rate(FixedJoint{.anchor = Vec2{}}, &JointState::rate,
                    [&](auto& joint) { *joint.reference_angle += by; });
        expect_rate(PinJoint{.anchor = Vec2{}, .min_angle = 0}, &JointState::rate,
                    [&](auto& joint) { joint.min_angle += by; });
    });
}

TEST(Winding, AChainFollowsAnAnchorThatIsMovedAsItDoesAKinematicBody) {
    for_random_winches([](Dice& dice) {
        World world = strict_world();
        const int links = 3 + dice.below(12);
        const bool by_rod = dice.one_in(2);
        const auto hang = [&](BodyId from) {
            BodyId last = add(world, {.position = {0, -1}}, Circle{0.2F}, {.filter = {.mask = 0}});
            const JointId top =
                world.create_joint(from, last, by_rod ? Joint{DistanceJoint{}} : PinJoint{.anchor = Vec2{}});
            for (int link = 1; link < links; ++link) {
                const Vec2 joint{0, -1 - 0.4F * real(link - 1)};
                const BodyId next =
                    add(world, {.position = joint - Vec2{0, 0.4F}}, Circle{0.2F}, {.filter = {.mask = 0}});
                world.create_joint(std::exchange(last, next), next, PinJoint{.anchor = joint - Vec2{0, 0.2F}});
            }
            return std::pair(top, last);
        };
        const BodyId hand = world.create_body({.type = BodyType::kinematic});
        const BodyId twin = hang(hand).second;
        const auto [top, end] = hang({});
        const Vec2 sway = dice.vector(1.5F);
        const float rate = dice.between(1, 4);
        for (int step = 1; step <= 50; ++step) {
            const Vec2 place = (1 - std::cos(rate * dt * real(step))) * sway;
            world.drive_to(hand, place, 0);
            world.set_joint(top, by_rod ? Joint{DistanceJoint{.anchor_a = place, .length = 1}}
                                        : PinJoint{.anchor_a = place, .anchor_b = {0, 1}});
            world.step(dt);
            ASSERT_TRUE(within(world.position(end), world.position(twin), 0.03F * length(sway))) << step;
        }
    });
}

TEST(Winding, AJumpThrowsNothingEvenIfItIsEased) {
    for_random_winches([](Dice& dice) {
        World world = strict_world();
        const BodyId load = add(world, {.position = {0, -dice.between(5, 15)}});
        const JointId rope = world.create_joint({}, load, LimitJoint{});
        const float share = dice.one_in(3) ? 1 : dice.between(0.05F, 0.5F);
        wind<LimitJoint>(world, rope, 240, [&](LimitJoint& joint) {
            *joint.max += share * (2 - *joint.max);
            EXPECT_LT(world.velocity(load).y, 0.01);
        });
        EXPECT_NEAR(world.position(load).y, -2, 0.005);
    });
}

TEST(Winding, AnAnchorThatIsTeleportedWithItsBodyGivesItNoSpeed) {
    for_random_winches([](Dice& dice) {
        World world = strict_world();
        const BodyId load = add(world, {.position = {0, -3}});
        const JointId rod = world.create_joint({}, load, DistanceJoint{});
        const Vec2 scroll = dice.vector(0.2F);
        wind<DistanceJoint>(world, rod, 60, [&](DistanceJoint& joint) {
            joint.anchor_a += scroll;
            world.teleport(load, world.position(load) + scroll, 0);
        });
        EXPECT_LT(length(world.velocity(load)), 0.01);
    });
}

TEST(Winding, AWeakJointThatIsMeasuredAnewInEveryStepBrakesWithItsStrength) {
    for_random_winches([](Dice& dice) {
        World world = strict_world(weightless);
        const float speed = dice.between(3, 10);
        const float force = dice.between(3, 10);
        const bool by_rod = dice.one_in(2);
        const BodyId sled = add(world, {.position = {5, 0}, .velocity = {speed, 0}});
        const auto here = [&] { return by_rod ? Joint{DistanceJoint{}} : PinJoint{.anchor = world.position(sled)}; };
        const JointId brake = world.create_joint({}, sled, here(), {.max_force = force});
        for (int step = 0; step < 240; ++step) {
            world.set_joint(brake, here());
            world.step(dt);
        }
        EXPECT_NEAR((world.position(sled).x - 5) / (speed * speed / (2 * force)), 1, 0.02);
    });
}

TEST(Winding, AJointWithALimitDoesNotDrawItsBodyIntoAWall) {
    for_random_winches([](Dice& dice) {
        World world = strict_world(weightless);
        add_static(world, {2, 0}, Box{1, 20});
        const float mass = dice.between(1, 50);
        const BodyId crate = add(world, {.mass = mass});
        const JointDef weak{.max_force = mass * dice.between(30, 500)};
        if (dice.one_in(2)) {
            world.create_joint({}, crate, PinJoint{.anchor_a = {dice.between(2, 6), 0}}, weak);
            run(world, 480);
        } else {
            const JointId rope = world.create_joint({}, crate, LimitJoint{.anchor_a = {20, 0}}, weak);
            wind<LimitJoint>(world, rope, 180, [by = dice.between(1, 4) * dt](LimitJoint& joint) { *joint.max -= by; });
        }
        EXPECT_NEAR(world.position(crate).x, 1, 0.01);
    });
}

}  // namespace
}  // namespace carom::test
