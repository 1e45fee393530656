// Bodies on their own: identity, mass, forces, and changes to a live body.
#include "support.hpp"

#include <cmath>

namespace carom::test {
namespace {

TEST(Bodies, DefReadsBackAsGiven) {
    World world = strict_world();
    const BodyDef def{.name = "crate",
                      .position = {1, 2},
                      .angle = 7,
                      .velocity = {3, 4},
                      .angular_velocity = 5,
                      .linear_damping = 0.25F,
                      .angular_damping = 0.5F,
                      .gravity_scale = -1,
                      .bullet = true,
                      .mass = 3,
                      .inertia = 2,
                      .tag = -9,
                      .user_data = ~UserData{0}};
    const BodyId body = world.create_body(def);
    EXPECT_TRUE(world.def(body) == def);
    EXPECT_EQ(world.tag(body), -9);
    EXPECT_EQ(world.user_data(body), ~UserData{0});
}

TEST(Bodies, ShapeReadsBackAsGiven) {
    World world = strict_world();
    const ShapeDef def{.name = "foot",
                       .offset = {1, 2},
                       .angle = 0.5F,
                       .density = 2,
                       .friction = 0.1F,
                       .restitution = 0.3F,
                       .filter = {2, 4, -3, 8},
                       .one_way = Vec2{0, 1},
                       .surface_velocity = {1, 0},
                       .tag = 4,
                       .user_data = 5};
    const Geometry clockwise = Polygon{{{0, 0}, {0, 2}, {1, 1}, {2, 2}, {2, 0}}};
    const BodyId body = add(world, {}, clockwise, def);
    EXPECT_TRUE(world.def(shape_of(world, body)) == def);
    EXPECT_TRUE(world.geometry(shape_of(world, body)) == clockwise);
    EXPECT_EQ(world.body(shape_of(world, body)), body);
}

TEST(Bodies, AreListedInOrderOfCreationAndIdsAreNotReused) {
    World world = strict_world();
    const BodyId first = add(world, {});
    const ShapeId shape = shape_of(world, first);
    const BodyId second = world.create_body();
    EXPECT_TRUE(world.destroy(first));
    EXPECT_FALSE(world.destroy(first));
    run(world, 2);
    const BodyId third = add(world, {});
    EXPECT_FALSE(world.exists(first));
    EXPECT_FALSE(world.exists(shape));
    EXPECT_EQ(world.bodies(), (std::vector{second, third}));
    EXPECT_EQ(world.statistics().bodies, 2U);
    EXPECT_EQ(world.statistics().shapes, 1U);
}

TEST(Bodies, BoundsAreTight) {
    World world = strict_world();
    const BodyId body = add(world, {.position = {10, 0}, .angle = pi / 2}, Box{4, 2, 0.5F}, {.offset = {1, 0}});
    const Bounds bounds = world.bounds(shape_of(world, body));
    EXPECT_TRUE(within(bounds.min, {8.5F, -1.5F}, 1e-4F));
    EXPECT_TRUE(within(bounds.max, {11.5F, 3.5F}, 1e-4F));
}

TEST(Bodies, AMovedWorldKeepsItsBodiesAndListeners) {
    World first = strict_world();
    add_floor(first);
    const BodyId box = add(first, {.position = {0, 1}});
    int begins = 0;
    first.listen(scope::Body{box}, {.begin = [&](const Contact&) { return ++begins > 0; }});
    World second = std::move(first);
    run(second, 60);
    EXPECT_EQ(begins, 1);
    EXPECT_NEAR(second.position(box).y, 0.5, 0.01);
}

void expect_mass(const Geometry& geometry, float area, float second_moment, Vec2 center = {}) {
    World world = strict_world();
    const MassProperties got = world.mass_properties(add(world, {.position = {5, 5}}, geometry, {.density = 3}));
    EXPECT_NEAR(got.mass, 3 * area, 3e-4F * area);
    EXPECT_NEAR(got.inertia, 3 * second_moment, 3e-3F * second_moment);
    EXPECT_TRUE(within(got.center, center, 1e-4F));
}

TEST(Mass, OfADisc) { expect_mass(Circle{2}, 4 * pi, 8 * pi); }

TEST(Mass, OfABox) { expect_mass(Box{2, 3}, 6, 6.0F * 13 / 12); }

TEST(Mass, OfACapsule) {
    // A 2 by 1 rectangle, and two half discs whose centroids lie 4r / 3pi beyond its ends.
    const float ends = pi / 4;
    expect_mass(Capsule{{0, 1}, {2, 1}, 0.5F}, 2 + ends, 2.0F * 5 / 12 + ends * (0.125F + 1 + 4 / (3 * pi)), {1, 1});
}

TEST(Mass, OfARoundedBox) {
    // A 2 by 2 core, four 2 by 1 sides and four quarter discs.
    const float sides = 4 * (2.0F * 5 / 12 + 2 * 1.5F * 1.5F);
    const float corners = pi * (0.5F + 2 + 16 / (3 * pi));
    expect_mass(Box{2, 2, 1}, 12 + pi, 4.0F * 8 / 12 + sides + corners);
}

TEST(Mass, OfRegularPolygonsOfAnySize) {
    for (const int sides : {3, 8, 9, 200}) {
        const float turn = 2 * pi / static_cast<float>(sides);
        const float area = 50 * static_cast<float>(sides) * std::sin(turn);
        expect_mass(regular_polygon(sides, 10), area, area * 100 * (2 + std::cos(turn)) / 6);
    }
}

TEST(Mass, OfAConcavePolygonInEitherWinding) {
    Polygon ell{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
    expect_mass(ell, 3, 11.0F / 6, {5.0F / 6, 5.0F / 6});
    std::reverse(ell.points.begin(), ell.points.end());
    expect_mass(ell, 3, 11.0F / 6, {5.0F / 6, 5.0F / 6});
}

TEST(Mass, FollowsTheShapesAsTheyComeAndGo) {
    World world = strict_world();
    const BodyId body = add(world, {});
    const ShapeId heavy = world.add_shape(body, Box{1, 1}, {.offset = {4, 0}, .density = 3});
    world.add_shape(body, Circle{9}, {.sensor = true});
    EXPECT_FLOAT_EQ(world.mass_properties(body).mass, 4);
    EXPECT_NEAR(world.mass_properties(body).inertia, 4.0 / 6 + 9 + 3, 1e-4);
    EXPECT_TRUE(within(world.mass_properties(body).center, {3, 0}, 1e-5F));
    EXPECT_TRUE(within(world.position(body), {0, 0}, 1e-6F));
    world.set_geometry(heavy, Box{2, 1});
    EXPECT_FLOAT_EQ(world.mass_properties(body).mass, 7);
    world.destroy(heavy);
    EXPECT_FLOAT_EQ(world.mass_properties(body).mass, 1);
}

TEST(Mass, IsOneWhenNothingGivesAnyAndZeroUnlessDynamic) {
    World world = strict_world();
    EXPECT_EQ(world.mass_properties(world.create_body()).mass, 1);
    EXPECT_EQ(world.mass_properties(add(world, {}, Segment{{0, 0}, {5, 0}})).mass, 1);
    EXPECT_EQ(world.mass_properties(add(world, {}, Circle{3}, {.density = 0})).mass, 1);
    EXPECT_EQ(world.mass_properties(add(world, {.type = BodyType::kinematic})).mass, 0);
    EXPECT_EQ(world.mass_properties(add(world, {.type = BodyType::fixed, .mass = 4})).mass, 0);
}

TEST(Mass, OfABodyWithNoShapesDoesNotDependOnWhenTheScaleWasSet) {
    World world = strict_world();
    const BodyId early = world.create_body();
    world.set_def(WorldDef{.units_per_meter = 32});
    const BodyId late = world.create_body();
    EXPECT_EQ(world.mass_properties(early).inertia, world.mass_properties(late).inertia);
}

TEST(Mass, CanBeSetByHand) {
    World world = strict_world();
    EXPECT_NEAR(world.mass_properties(add(world, {.mass = 12})).inertia, 2, 1e-5);
    const MassProperties set =
        world.mass_properties(add(world, {.mass = 2, .inertia = 9, .center_of_mass = Vec2{1, 2}}));
    EXPECT_FLOAT_EQ(set.mass, 2);
    EXPECT_FLOAT_EQ(set.inertia, 9);
    EXPECT_EQ(set.center, (Vec2{1, 2}));
}

TEST(Forces, GravityIsScaledPerBody) {
    World world = strict_world({.gravity = {2, -6}});
    const BodyId plain = add(world, {});
    const BodyId balloon = add(world, {.position = {9, 9}, .gravity_scale = -0.5F});
    run(world, 60);
    EXPECT_TRUE(within(world.velocity(plain), {2, -6}, 1e-3F));
    EXPECT_TRUE(within(world.position(plain), {1, -3}, 0.02F));
    EXPECT_TRUE(within(world.velocity(balloon), {-1, 3}, 1e-3F));
}

TEST(Forces, AddUpAndLastOneStep) {
    World world = strict_world(weightless);
    const BodyId body = add(world, {.position = {3, 0}, .mass = 2, .inertia = 4});
    world.apply_force(body, {120, 0});
    world.apply_force(body, {0, 240}, Vec2{4, 0});
    world.apply_torque(body, 480);
    run(world, 10);
    EXPECT_TRUE(within(world.velocity(body), {1, 2}, 1e-4F));
    EXPECT_NEAR(world.angular_velocity(body), 3, 1e-4);
}

TEST(Forces, ImpulsesActAtOnceAboutTheCentreOfMass) {
    World world = strict_world();
    const BodyId body = add(world, {.mass = 2, .inertia = 4, .center_of_mass = Vec2{1, 0}});
    world.apply_impulse(body, {0, 6}, Vec2{3, 0});
    world.apply_angular_impulse(body, -4);
    EXPECT_TRUE(within(world.velocity(body), {0, 3}, 1e-6F));
    EXPECT_FLOAT_EQ(world.angular_velocity(body), 2);
    EXPECT_TRUE(within(world.velocity_at(body, {1, 1}), {-2, 3}, 1e-6F));
}

TEST(Forces, DampingDecaysExponentially) {
    World world = strict_world(weightless);
    const BodyId body =
        add(world, {.velocity = {8, 0}, .angular_velocity = 8, .linear_damping = 1, .angular_damping = 2});
    const BodyId syrup = add(world, {.position = {0, 9}, .velocity = {8, 0}, .linear_damping = 1e6F});
    run(world, 60);
    EXPECT_NEAR(world.velocity(body).x, 8 * std::exp(-1.0), 0.02);
    EXPECT_NEAR(world.angular_velocity(body), 8 * std::exp(-2.0), 0.02);
    EXPECT_NEAR(world.velocity(syrup).x, 0, 1e-6);
}

TEST(Forces, DoNotTurnAFixedRotationOrMoveAKinematicBody) {
    World world = strict_world();
    const BodyId upright = add(world, {.angle = 0.25F, .fixed_rotation = true});
    const BodyId lift = add(world, {.type = BodyType::kinematic, .position = {9, 0}, .velocity = {0, 1}});
    world.apply_impulse(upright, {1, 0}, Vec2{0, 5});
    world.apply_torque(upright, 100);
    world.set_error_handler([](const Error&) {});
    world.apply_impulse(lift, {5, 0});
    world.apply_force(lift, {500, 0});
    run(world, 60);
    EXPECT_FLOAT_EQ(world.angle(upright), 0.25F);
    EXPECT_EQ(world.mass_properties(upright).inertia, 0);
    EXPECT_TRUE(within(world.position(lift), {9, 1}, 1e-4F));
}

TEST(Motion, ABodySpinsAboutItsCentreOfMassAndCountsWholeTurns) {
    World world = strict_world(weightless);
    const BodyId body = add(world, {.angular_velocity = 5 * pi}, Circle{0.5F}, {.offset = {2, 0}});
    run(world, 60);
    EXPECT_NEAR(world.angle(body), 5 * pi, 0.01);
    EXPECT_TRUE(within(world.position(body), {4, 0}, 0.02F));
    EXPECT_TRUE(within(to_world(world.transform(body), {2, 0}), {2, 0}, 1e-4F));
}

TEST(Motion, AFastWheelTurnsAsFarAsItsRateSays) {
    World world = strict_world(weightless);
    const BodyId wheel = add(world, {.angular_velocity = 300}, Circle{0.5F});
    run(world, 60);
    EXPECT_NEAR(world.angle(wheel), 300, 0.3);
    EXPECT_TRUE(within(rotate(world.transform(wheel).rotation, {1, 0}), direction(world.angle(wheel)), 0.01F));
}

TEST(Motion, SpeedIsLimitedOnlyByTheSetting) {
    World free = strict_world(weightless);
    const BodyId shell = add(free, {.velocity = {3000, 4000}});
    run(free, 60);
    EXPECT_TRUE(within(free.position(shell), {3000, 4000}, 0.5F));

    World capped = strict_world({.gravity = {}, .max_speed = 5, .max_angular_speed = 2});
    const BodyId slow = add(capped, {.velocity = {30, 40}, .angular_velocity = -9});
    run(capped, 1);
    EXPECT_TRUE(within(capped.velocity(slow), {3, 4}, 1e-4F));
    EXPECT_NEAR(capped.angular_velocity(slow), -2, 1e-4);
}

TEST(Motion, StepsMayVaryInLengthAndSubsteps) {
    for (const int substeps : {1, 4, 50}) {
        World world = strict_world({.substeps = substeps, .sleep = false});
        add_floor(world);
        const BodyId lower = add(world, {.position = {0, 0.5F}});
        const BodyId upper = add(world, {.position = {0, 1.5F}});
        for (int i = 0; i < 200; ++i) {
            world.step(std::array{dt, dt / 4, 2 * dt, 1e-5F}.at(static_cast<std::size_t>(i % 4)));
        }
        EXPECT_TRUE(within(world.position(lower), {0, 0.5F}, 0.02F)) << substeps;
        EXPECT_TRUE(within(world.position(upper), {0, 1.5F}, 0.03F)) << substeps;
        EXPECT_EQ(world.step_count(), 200U);
    }
}

TEST(LiveChanges, TeleportSkipsWhatLiesBetweenAndKeepsVelocity) {
    World world = strict_world(weightless);
    add_static(world, {5, 0}, Box{1, 50}, {.filter = reports_all});
    add_static(world, {7, 0}, Box{1, 50}, {.filter = reports_all, .sensor = true});
    const BodyId body = add(world, {.velocity = {0, 1}});
    run(world, 1);
    world.teleport(body, {10, 0}, 9);
    EXPECT_EQ(story(run(world, 60)), "");
    EXPECT_TRUE(within(world.position(body), {10, 1}, 1e-3F));
    EXPECT_FLOAT_EQ(world.angle(body), 9);
}

TEST(LiveChanges, ADisabledBodyKeepsItsStateAndTakesNoPart) {
    World world = strict_world();
    const BodyId ghost = add(world, {.velocity = {1, 0}, .enabled = false});
    const BodyId faller = add(world, {.position = {0, 2}}, Circle{0.5F}, {.filter = reports_all});
    EXPECT_EQ(story(run(world, 60)), "");
    EXPECT_LT(world.position(faller).y, -2.9);
    EXPECT_EQ(world.position(ghost), (Vec2{0, 0}));
    EXPECT_FALSE(world.is_enabled(ghost));
    world.set_enabled(ghost, true);
    run(world, 60);
    EXPECT_TRUE(within(world.position(ghost), {1, -5}, 0.03F));
}

TEST(LiveChanges, ATypeCanChangeUnderALoad) {
    World world = strict_world();
    add_floor(world);
    const BodyId shelf = add_static(world, {0, 3}, Box{4, 1});
    const BodyId load = add(world, {.position = {0, 4}});
    run(world, 120);
    world.set_type(shelf, BodyType::kinematic);
    world.set_velocity(shelf, {0, 1});
    run(world, 60);
    EXPECT_NEAR(world.position(load).y, 5, 0.02);
    world.set_type(shelf, BodyType::dynamic);
    run(world, 180);
    EXPECT_NEAR(world.position(load).y, 1.5, 0.02);
    world.set_velocity(shelf, {5, 0});
    world.set_type(shelf, BodyType::fixed);
    run(world, 30);
    EXPECT_TRUE(within(world.position(shelf), {0, 0.5F}, 0.02F));
    EXPECT_EQ(world.velocity(shelf), (Vec2{0, 0}));
}

TEST(LiveChanges, ABodyRestsOnWhateverShapesItHasNow) {
    World world = strict_world();
    add_floor(world);
    const BodyId body = add(world, {.position = {0, 1.5F}});
    const ShapeId stilts = world.add_shape(body, Box{1, 1}, {.offset = {0, -1}});
    run(world, 120);
    EXPECT_NEAR(world.position(body).y, 1.5, 0.01);
    world.destroy(stilts);
    run(world, 120);
    EXPECT_NEAR(world.position(body).y, 0.5, 0.01);
    world.set_geometry(shape_of(world, body), Circle{0.25F});
    run(world, 120);
    EXPECT_NEAR(world.position(body).y, 0.25, 0.01);
    world.set_def(shape_of(world, body), {.sensor = true});
    run(world, 60);
    EXPECT_LT(world.position(body).y, -4);
}

TEST(LiveChanges, NewGeometryKeepsAContactThatStillTouches) {
    World world = strict_world();
    add_floor(world, {.filter = reports_all});
    const BodyId body = add(world, {.position = {0, 0.5F}});
    EXPECT_EQ(story(run(world, 10)), "begin");
    world.set_geometry(shape_of(world, body), Box{3, 1});
    EXPECT_EQ(story(run(world, 10)), "");
    world.set_geometry(shape_of(world, body), Circle{0.2F});
    EXPECT_EQ(story(run(world, 60)), "separate begin");
}

TEST(LiveChanges, NewFrictionActsOnATouchingPair) {
    World world = strict_world({.gravity = {2, -10}});
    const ShapeId ground = shape_of(world, add_floor(world));
    const BodyId box = add(world, {.position = {0, 0.5F}});
    run(world, 120);
    world.set_def(ground, {.friction = 0});
    run(world, 60);
    EXPECT_NEAR(world.velocity(box).x, 2, 0.01);
}

TEST(LiveChanges, SetDefChangesWhatWasEditedAndNothingElse) {
    World world = strict_world();
    const BodyId body = add(world, {.velocity = {1, 0}, .angular_velocity = 1}, Box{1, 1}, {.offset = {1, 0}});
    run(world, 30);
    BodyDef def = world.def(body);
    def.gravity_scale = 0;
    def.tag = 3;
    world.set_def(body, def);
    EXPECT_TRUE(world.def(body) == def);
    run(world, 30);
    EXPECT_TRUE(within(world.velocity(body), {1, -5}, 1e-3F));
    world.add_shape(body, Box{1, 1});
    EXPECT_FLOAT_EQ(world.mass_properties(body).mass, 2) << "reading the def must not freeze the mass";
}

}  // namespace
}  // namespace carom::test
