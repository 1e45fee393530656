// Axis locks, a body's own sleep, ignored pairs, pauses, and the short calls for bodies and shapes.
#include "random_worlds.hpp"

#include <cmath>

namespace carom::test {
namespace {

TEST(Locks, AnElasticHitOnALockedBodyKeepsEnergyAndTheFreeMomentum) {
    Dice dice(1);
    const ShapeDef perfect{.friction = 0, .restitution = 1};
    for (int trial = 0; trial < repeats(40, 10); ++trial) {
        const Vec2 way = direction(dice.between(-pi, pi));
        const float speed = std::exp(dice.between(1, 5.5F));
        const float mass = std::exp(dice.between(-3, 3));
        World world = strict_world(weightless);
        const BodyId slider = add(world, {.mass = mass, .lock_x = true}, Circle{0.5F}, perfect);
        const BodyId ball = add(world, {.position = -2 * way, .velocity = speed * way, .bullet = true, .mass = 1},
                                Circle{0.5F}, perfect);
        run(world, 40);
        const float impulse = 2 * speed / (1 + way.y * way.y / mass);
        EXPECT_EQ(world.position(slider).x, 0);
        EXPECT_NEAR(mass * world.velocity(slider).y, impulse * way.y, 0.02F * speed) << trial;
        EXPECT_TRUE(within(world.velocity(ball), (speed - impulse) * way, 0.02F * speed)) << trial;
    }
}

TEST(Locks, ALightLockedShelfBearsAnyLoad) {
    World world = strict_world();
    const BodyId shelf = add(world, {.fixed_rotation = true, .mass = 0.01F, .lock_y = true}, Box{4, 1});
    const BodyId safe = add(world, {.position = {0, 2}, .mass = 1000});
    run(world, 180);
    EXPECT_EQ(world.position(shelf).y, 0);
    EXPECT_TRUE(within(world.position(safe), {0, 1}, 0.01F));
    EXPECT_FALSE(world.is_awake(safe));
}

TEST(Locks, APaddleThatGrazesAWallIsNeitherFiredNorHeld) {
    for (const float tilt : {0.0F, 1e-7F, -1e-6F}) {
        World world = strict_world(weightless);
        add(world, {.type = BodyType::fixed, .position = {0, -1}, .angle = tilt}, Box{200, 2}, {.friction = 0.5F});
        const BodyId paddle =
            add(world, {.position = {0, 0.49F}, .velocity = {1, 0}, .fixed_rotation = true, .lock_y = true});
        run(world, 60);
        EXPECT_TRUE(within(world.position(paddle), {1, 0.49F}, 0.1F)) << tilt;
    }
}

TEST(Locks, NothingMovesABodyAlongItsLockedAxis) {
    World world = strict_world({.gravity = {3, -10}});
    add_static(world, {}, Circle{50}, {.field = Field{.attraction = 50, .density = 1, .drag = 1, .flow = {9, 0}}});
    const BodyId body = add(world, {.position = {2, 0}, .velocity = {5, 0}, .lock_x = true});
    const BodyId lift = add(world, {.type = BodyType::kinematic, .position = {2, 20}, .lock_x = true});
    world.drive_to(lift, {9, 21}, 0, 0.2F);
    for (int step = 0; step < 30; ++step) {
        world.apply_force(body, {100, 0});
        world.apply_impulse(body, {1, 0});
        world.explode({{0, -1}, 9, 1});
        run(world, 1);
    }
    EXPECT_EQ(world.position(body).x, 2);
    EXPECT_TRUE(within(world.position(lift), {2, 21}, 1e-4F));

    BodyDef def = world.def(body);
    def.lock_x = false;
    world.set_def(body, def);
    run(world, 10);
    EXPECT_GT(world.position(body).x, 2);
}

TEST(OwnSleep, ABodyThatCannotSleepKeepsItsIslandAwake) {
    World world = strict_world();
    add_floor(world);
    const BodyId hero = add(world, {.position = {0, 1.5F}, .awake = false, .can_sleep = false});
    const BodyId crate = add(world, {.position = {0, 0.5F}});
    const BodyId apart = add(world, {.position = {5, 0.5F}});
    run(world, 120);
    world.set_awake(crate, false);
    EXPECT_TRUE(world.is_awake(hero) && world.is_awake(crate) && !world.is_awake(apart));

    BodyDef def = world.def(hero);
    def.can_sleep = true;
    world.set_def(hero, def);
    run(world, 60);
    EXPECT_FALSE(world.is_awake(crate));
}

TEST(OwnSleep, EachBodyRestsBelowItsOwnSpeed) {
    World world = strict_world({.gravity = {0, 0}});
    const BodyId dozy = add(world, {.velocity = {0.4F, 0}, .sleep_speed = 0.5F});
    const BodyId usual = add(world, {.position = {0, 3}, .velocity = {0.4F, 0}});
    const BodyId alert = add(world, {.position = {0, 6}, .velocity = {0.02F, 0}, .sleep_speed = 0.01F});
    run(world, 90);
    EXPECT_TRUE(!world.is_awake(dozy) && world.is_awake(usual) && world.is_awake(alert));
}

TEST(IgnoredPairs, ActOnSleepersBothWaysAndOnNobodyElse) {
    World world = strict_world();
    add_floor(world);
    const BodyId shelf = add_static(world, {0, 3}, Box{6, 0.2F});
    const BodyId ghost = add(world, {.position = {-1, 3.6F}}, Box{1, 1}, {.filter = reports_all});
    const BodyId other = add(world, {.position = {1, 3.6F}});
    run(world, 60);
    world.set_ignored(shelf, ghost, true);
    world.set_ignored(ghost, shelf, true);
    const PairExplanation why = world.explain(shape_of(world, ghost), shape_of(world, shelf));
    EXPECT_FALSE(why.collides || why.events);
    EXPECT_EQ(why.reason, "body 3 and body 2 are set to ignore each other");
    EXPECT_EQ(why.change, "stop body 3 and body 2 ignoring each other");
    EXPECT_EQ(story(run(world, 120)), "separate begin");
    EXPECT_NEAR(world.position(ghost).y, 0.5, 0.01);
    EXPECT_NEAR(world.position(other).y, 3.6, 0.01);

    world.teleport(ghost, {-1, 3.6F}, 0);
    run(world, 1);
    world.set_ignored(ghost, shelf, false);
    run(world, 60);
    EXPECT_NEAR(world.position(ghost).y, 3.6, 0.01);
}

TEST(IgnoredPairs, EndWithEitherBody) {
    World world = strict_world();
    const BodyId floor = add_floor(world);
    const BodyId first = add(world, {});
    world.set_ignored(first, floor, true);
    world.destroy(first);
    const BodyId heir = add(world, {.position = {0, 0.5F}});
    EXPECT_TRUE(world.ignored(floor).empty() && world.explain(heir, floor).collides && is_valid(world));
}

TEST(Pause, ChangesNothingAndStoresUpNoForce) {
    const auto play = [](bool pauses) {
        World world = strict_world();
        add_floor(world, {.filter = reports_all});
        const BodyId ball = add(world, {.position = {0, 1}}, Circle{0.5F}, {.restitution = 0.5F});
        int events = 0;
        for (int step = 0; step < 40; ++step) {
            events += static_cast<int>(run(world, 1).size());
            if (pauses) {
                world.apply_force(ball, {100, 0});
                EXPECT_TRUE(world.step(0) && world.events().empty() && world.moved_bodies().empty());
            }
        }
        return std::tuple(world.state_hash(), world.step_count(), events);
    };
    EXPECT_EQ(play(true), play(false));
}

TEST(ShortCalls, DriveToCanTakeTheShortWayRound) {
    for (const float start : {3.0F, 3 + 20 * pi}) {
        World world = strict_world();
        const BodyId turret = add(world, {.type = BodyType::kinematic, .angle = start});
        world.drive_to(turret, {}, -3, 0.5F, Turning::shortest);
        run(world, 40);
        EXPECT_NEAR(world.angle(turret), start + 2 * pi - 6, 1e-4);
    }
}

TEST(ShortCalls, ActAsTheDefsDo) {
    World world = strict_world();
    add_floor(world, {.friction = 1});
    const BodyId crate = add(world, {.position = {0, 0.5F}, .tag = 4}, Box{1, 1}, {.user_data = 9});
    const ShapeId shape = shape_of(world, crate);
    EXPECT_EQ(std::pair(world.shape_tag(shape), world.shape_user_data(shape)), std::pair(Tag{4}, UserData{9}));
    run(world, 60);
    world.set_friction(shape, 0.04F);
    world.set_velocity(crate, {2, 0});
    run(world, 120);
    EXPECT_NEAR(world.position(crate).x, 1, 0.02);

    world.set_gravity_scale(crate, -1);
    world.set_damping(crate, 5, 1);
    run(world, 120);
    EXPECT_NEAR(world.velocity(crate).y, 2, 0.05);
}

float random_density(Dice& dice) { return dice.below(5) == 0 ? 0 : std::exp(dice.between(-9, 9)); }

void edit_at_random(World& world, ShapeId shape, Dice& dice) {
    ShapeDef def = world.def(shape);
    switch (dice.below(6)) {
        case 0:
            world.destroy(shape);
            return;
        case 1:
            world.set_geometry(shape, dice.below(4) == 0 ? Segment{{}, {1, 1}} : random_convex(dice, 1));
            return;
        case 2:
            def.sensor = !def.sensor;
            break;
        case 3:
            def.offset = dice.vector(9);
            [[fallthrough]];
        default:
            def.density = random_density(dice);
    }
    world.set_def(shape, def);
}

TEST(ManyShapes, EditedAndTakenOffOneByOneLeaveTheMassOfThoseThatRemain) {
    Dice dice(2);
    World world = strict_world();
    const BodyId raft = world.create_body();
    for (int i = 0; i < 60; ++i) {
        world.add_shape(raft, random_convex(dice, 1), {.offset = dice.vector(9), .density = random_density(dice)});
    }
    while (world.shapes(raft).size() > 1) {
        edit_at_random(world, dice.pick(world.shapes(raft)), dice);
        World fresh;
        const BodyId twin = fresh.create_body();
        for (const ShapeId shape : world.shapes(raft)) {
            fresh.add_shape(twin, world.geometry(shape), world.def(shape));
        }
        const MassProperties got = world.mass_properties(raft);
        const MassProperties wanted = fresh.mass_properties(twin);
        ASSERT_FLOAT_EQ(got.mass, wanted.mass);
        ASSERT_FLOAT_EQ(got.inertia, wanted.inertia);
        ASSERT_TRUE(within(got.center, wanted.center, 1e-5F));
        Snapshot saved;
        world.snapshot(saved);
        fresh.restore(*Snapshot::decode(saved.encode()));
        ASSERT_EQ(fresh.mass_properties(raft).center, got.center);
    }
}

}  // namespace
}  // namespace carom::test
