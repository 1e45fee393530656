// What a callback changes has the same effect on a swept body as on a slow one.
#include "terrain.hpp"

#include <functional>

namespace carom::test {
namespace {

enum class Flier { plain, bullet, jointed };

// A ball of any speed flies along the x axis, and first touches something at x = 0.
struct Shot {
    World world = strict_world(weightless);
    float speed;
    Flier flier;
    BodyId ball;

    explicit Shot(Dice& dice, const std::vector<Flier>& fliers = {Flier::plain, Flier::bullet, Flier::jointed})
        : speed(spread(dice, 2, 300)), flier(dice.pick(fliers)) {
        BodyDef def{.position = {-0.3F - speed * dice.between(0, 0.1F), 0},
                    .velocity = {speed, 0},
                    .bullet = flier == Flier::bullet};
        ball = add(world, def, Circle{0.25F});
        if (flier == Flier::jointed) {
            def.position.x -= 0.2F;
            world.create_joint(ball, add(world, def, Circle{0.1F}, {.filter = {.category = 0}}), FixedJoint{});
        }
    }

    // Of any type that can stop the ball.
    BodyId add_wall(Dice& dice, float x) {
        const auto type = static_cast<BodyType>(dice.below(flier == Flier::bullet ? 3 : 2));
        return add(world, {.type = type, .position = {x, 0}, .mass = 1000}, face, {.filter = reports_all});
    }

    void add_trigger() { add_static(world, {0.05F, 0}, Box{0.1F, 4}, {.filter = reports_all, .sensor = true}); }

    // Returns the share of its speed that the ball keeps.
    float fly(const std::function<void()>& at_first_begin) {
        world.listen({}, {.begin = [&, changed = false](const Contact&) mutable {
                         if (!std::exchange(changed, true)) {
                             at_first_begin();
                         }
                         return true;
                     }});
        run(world, 90);
        EXPECT_TRUE(is_valid(world));
        return world.velocity(ball).x / speed;
    }

    void renew_shape(BodyId body) {
        const ShapeId old = shape_of(world, body);
        world.add_shape(body, world.geometry(old), world.def(old));
        world.destroy(old);
    }

    static constexpr Segment face{{0, -2}, {0, 2}};
};

constexpr int trials = repeats(150, 30);
// A slow ball's changed contact sits one solve out, and being pushed back out can leave it this share of its speed.
constexpr float push_out = 0.06F;

// Shoots at a wall that the first begin changes.
void expect_speed_kept(float share, const std::function<void(Shot&, BodyId, Dice&)>& change) {
    Dice dice(1);
    for (int trial = 0; trial < trials; ++trial) {
        Shot shot(dice);
        const BodyId wall = shot.add_wall(dice, 0);
        EXPECT_NEAR(shot.fly([&] { change(shot, wall, dice); }), share, push_out) << "trial " << trial;
    }
}

TEST(SweptEdits, AWallThatIsCutOrMovedAwayInBeginDoesNotStopWhatHitIt) {
    expect_speed_kept(1, [](Shot& shot, BodyId wall, Dice&) {
        shot.world.set_geometry(shape_of(shot.world, wall), Segment{{0, 1}, {0, 2}});
    });
    expect_speed_kept(1, [](Shot& shot, BodyId wall, Dice&) { shot.world.teleport(wall, {0, 3}, 0); });
}

TEST(SweptEdits, AWallThatChangesInBeginButStaysInTheWayStopsWhatHitIt) {
    expect_speed_kept(0, [](Shot& shot, BodyId wall, Dice&) {
        shot.world.set_geometry(shape_of(shot.world, wall), Segment{{0, -3}, {0, 3}});
    });
    expect_speed_kept(0, [](Shot& shot, BodyId wall, Dice&) { shot.world.teleport(wall, {0, 0.1F}, 0); });
}

TEST(SweptEdits, WhatTakesAWallsPlaceInBeginStopsWhatHitIt) {
    expect_speed_kept(0, [](Shot& shot, BodyId wall, Dice&) { shot.renew_shape(wall); });
    expect_speed_kept(0, [](Shot& shot, BodyId wall, Dice&) {
        const Polygon crater{{{0, -2}, {1, -2}, {1, 2}, {0, 2}, {0.6F, 1}, {0.6F, -1}}};
        shot.world.set_geometry(shape_of(shot.world, wall), crater);
    });
    expect_speed_kept(0, [](Shot& shot, BodyId wall, Dice& dice) {
        shot.world.destroy(wall);
        shot.add_wall(dice, dice.between(0, 1));
    });
}

TEST(SweptEdits, ABallThatGetsANewShapeInBeginIsStillStopped) {
    expect_speed_kept(0, [](Shot& shot, BodyId, Dice&) { shot.renew_shape(shot.ball); });
    Dice dice(2);
    for (int trial = 0; trial < trials; ++trial) {
        Shot shot(dice);
        shot.add_trigger();
        shot.add_wall(dice, dice.between(0.3F, 2));
        EXPECT_NEAR(shot.fly([&] { shot.renew_shape(shot.ball); }), 0, push_out) << "trial " << trial;
    }
}

TEST(SweptEdits, AGateThatATriggerShutsStopsABallOnlyIfItIsAhead) {
    Dice dice(3);
    for (int trial = 0; trial < trials; ++trial) {
        Shot shot(dice);
        shot.add_trigger();
        const bool is_ahead = dice.one_in(2);
        const float x = is_ahead ? dice.between(0.3F, 2) : dice.between(-2, -0.6F);
        EXPECT_NEAR(shot.fly([&] { shot.add_wall(dice, x); }), is_ahead ? 0 : 1, push_out) << "trial " << trial;
    }
}

TEST(SweptEdits, AGateThatOneBallShutsStopsThoseThatAreSweptAfterIt) {
    Dice dice(7);
    for (int trial = 0; trial < trials; ++trial) {
        Shot shot(dice, {Flier::plain, Flier::jointed});
        shot.add_trigger();
        BodyDef def = shot.world.def(shot.ball);
        def.position.y = 10;
        def.bullet = dice.one_in(2);
        const BodyId other = add(shot.world, def, Circle{0.25F});
        const float x = dice.between(0.3F, 2);
        shot.fly([&] { add_static(shot.world, {x, 10}, Shot::face); });
        EXPECT_LT(shot.world.position(other).x, x) << "trial " << trial;
    }
}

TEST(SweptEdits, AGateThatOneLimbShutsStopsAnother) {
    Dice dice(8);
    for (int trial = 0; trial < trials; ++trial) {
        Shot shot(dice, {Flier::plain, Flier::jointed});
        shot.add_trigger();
        const BodyDef def{.position = shot.world.position(shot.ball) + Vec2{0, 5}, .velocity = {shot.speed, 0}};
        const BodyId limb = add(shot.world, def, Circle{0.25F});
        shot.world.create_joint(shot.ball, limb, FixedJoint{.anchor = def.position});
        bool is_met = false;
        const auto meet = [&](const Contact&) { return is_met = true; };
        shot.fly([&] {
            const BodyId gate = add_static(shot.world, {dice.between(0.3F, 2), 5}, Shot::face);
            shot.world.listen(scope::Bodies{limb, gate}, {.begin = meet});
        });
        EXPECT_TRUE(is_met) << "trial " << trial;
    }
}

TEST(SweptEdits, AGateThatATriggerOpensLetsTheBallThrough) {
    Dice dice(4);
    for (int trial = 0; trial < trials; ++trial) {
        Shot shot(dice);
        shot.add_trigger();
        const BodyId gate = shot.add_wall(dice, dice.between(0.3F, 2));
        EXPECT_NEAR(shot.fly([&] { shot.world.teleport(gate, {0, 5}, 0); }), 1, push_out) << "trial " << trial;
    }
}

TEST(SweptEdits, AWallThatEveryBeginRenewsIsMetOnlyAFewTimesInAStep) {
    Dice dice(5);
    for (int trial = 0; trial < trials; ++trial) {
        Shot shot(dice);
        const BodyId wall = shot.add_wall(dice, 0);
        shot.world.listen({}, {.begin = [&](const Contact&) {
                              shot.renew_shape(wall);
                              return true;
                          }});
        for (int step = 0; step < 20; ++step) {
            ASSERT_LE(count(run(shot.world, 1), EventType::begin), 3) << "trial " << trial;
        }
    }
}

// Newton's and Coulomb's laws, for a disc that ends up rolling on a belt.
TEST(SweptEdits, AMaterialThatACallbackSetsActsOnThatHit) {
    Dice dice(6);
    for (int trial = 0; trial < trials; ++trial) {
        World world = strict_world(weightless);
        const ShapeId wall = shape_of(world, add_static(world, {0.1F, 0}, Box{0.2F, 8}, {.friction = 0}));
        const float speed = spread(dice, 2, 100);
        const Vec2 start{-0.3F - speed * dice.between(0, 0.1F), 0};
        const BodyId ball =
            add(world, {.position = start, .velocity = {speed, 0}}, Circle{0.25F}, {.filter = reports_all});
        const ShapeDef wanted{.friction = 1,
                              .restitution = dice.between(0.2F, 1),
                              .surface_velocity = {0, speed * dice.between(-0.2F, 0.2F)}};
        const auto change = [&](const Contact&) { return world.set_def(wall, wanted); };
        world.listen({}, dice.one_in(2) ? ContactListener{.begin = change} : ContactListener{.pre_solve = change});
        run(world, 20);
        const Vec2 expected{-wanted.restitution * speed, wanted.surface_velocity.y / 3};
        EXPECT_TRUE(within(world.velocity(ball), expected, 0.01F * speed)) << "trial " << trial;
    }
}

}  // namespace
}  // namespace carom::test
