// A swept body spends its whole step, and gains no energy by it. Every test runs a family of sizes and speeds.
#include "terrain.hpp"

#include <carom/snapshot.hpp>

namespace carom::test {
namespace {

const ShapeDef perfect{.friction = 0, .restitution = 1};
const ShapeDef slippery{.friction = 0};

/// Where a point is that has gone `distance` between mirrors at -half and half.
float folded(float distance, float half) {
    const float phase = std::fmod(distance + half, 4 * half);
    return (phase < 2 * half ? phase : 4 * half - phase) - half;
}

/// The body's travel in `steps`, over what its velocity says.
float time_kept(World& world, BodyId body, int steps) {
    float travel = 0;
    float promised = 0;
    for (int step = 0; step < steps; ++step) {
        const Vec2 position = world.position(body);
        const float speed = length(world.velocity(body));
        world.step(dt);
        travel += length(world.position(body) - position);
        promised += 0.5F * dt * (speed + length(world.velocity(body)));
    }
    return travel / promised;
}

/// Level up to the origin, then a quarter circle, then straight up.
void add_ramp(World& world, float radius, float piece) {
    Chain road{{{-200, 0}}};
    for (float angle = 0; angle < pi / 2; angle += piece / radius) {
        road.points.push_back(Vec2{0, radius} + radius * direction(angle - pi / 2));
    }
    road.points.push_back(road.points.back() + Vec2{0, 200});
    add_static(world, {}, road, {.friction = 1});
}

/// Returns its chassis.
BodyId add_car(World& world, float x, float speed, bool sprung) {
    const BodyId car = add(world, {.position = {x, 0.8F}, .velocity = {speed, 0}}, Box{3, 0.5F}, {.density = 130});
    for (const float offset : {-1.2F, 1.2F}) {
        const Vec2 axle{x + offset, 0.4F};
        const BodyId wheel = add(world, {.position = axle, .velocity = {speed, 0}, .angular_velocity = -speed / 0.4F},
                                 Circle{0.4F}, {.density = 20, .friction = 1});
        const WheelJoint spring{.anchor = axle, .stiffness = 20000, .damping = 1500, .min = -0.2F, .max = 0.2F};
        world.create_joint(car, wheel, sprung ? Joint{spring} : Joint{PinJoint{.anchor = axle}});
    }
    return car;
}

TEST(Travel, ABallZigzagsAsBetweenMirrors) {
    Dice dice(1);
    for (int shot = 0; shot < repeats(40, 6); ++shot) {
        const float radius = dice.between(0.02F, 0.5F);
        const float half = radius * dice.between(3, 10);
        const Vec2 velocity{dice.between(10, 60), half / dt * dice.between(2, 30)};
        World world = strict_world(weightless);
        for (const float side : {-1.0F, 1.0F}) {
            const BodyType type = shot % 3 == 0 ? BodyType::kinematic : BodyType::fixed;
            add(world, {.type = type, .position = {0, side * (half + radius + 0.5F)}}, Box{40, 1}, perfect);
        }
        const BodyId ball = add(world, {.velocity = velocity, .bullet = shot % 2 == 0}, Circle{radius}, perfect);
        run(world, 6);
        EXPECT_NEAR(world.position(ball).x, 6 * dt * velocity.x, 1e-3) << shot;
        EXPECT_NEAR(world.position(ball).y, folded(6 * dt * velocity.y, half), 0.1F * half + 0.06F) << shot;
        EXPECT_NEAR(length(world.velocity(ball)), length(velocity), 1e-4F * length(velocity)) << shot;
    }
}

// Each corner of the lane leaves the cosine of its angle of the ball's speed.
TEST(Travel, ABallGoesRoundALaneAsFarAsItsSpeedSays) {
    Dice dice(2);
    for (int shot = 0; shot < repeats(20, 4); ++shot) {
        const float lane = dice.between(1, 6);
        const float radius = lane * dice.between(0.02F, 0.1F);
        const int sides = 100 + dice.below(200);
        const float speed = lane * dice.between(8, 40);
        World world = strict_world(weightless);
        add_static(world, {}, Chain{regular_polygon(sides, lane).points, true}, slippery);
        const float orbit = lane - radius;
        const BodyId ball =
            add(world, {.position = {0.999F * orbit, 0}, .velocity = {0, speed}}, Circle{radius}, slippery);
        float turned = 0;
        constexpr int steps = 30;
        for (int step = 0; step < steps; ++step) {
            const Vec2 before = world.position(ball);
            world.step(dt);
            turned += std::atan2(cross(before, world.position(ball)), dot(before, world.position(ball)));
            ASSERT_LT(length(world.position(ball)), orbit + 0.02F * radius);
        }
        const float drag = pi / static_cast<float>(sides);
        const float wanted = std::log1p(drag * speed * steps * dt / orbit) / drag;
        EXPECT_NEAR(turned / wanted, 1, 0.01) << shot;
    }
}

// Its pieces are about as short as the tolerance of a seam, and up to a hundred pass in a step.
TEST(Travel, ABallKeepsToAFinelyDrawnLane) {
    Dice dice(3);
    for (int shot = 0; shot < repeats(20, 2); ++shot) {
        const float radius = dice.between(0.04F, 0.1F);
        const float speed = dice.between(15, 60);
        World world = strict_world(weightless);
        add_static(world, {}, Chain{regular_polygon(220 + dice.below(400), 1).points, true}, slippery);
        const BodyDef def{.position = {0.999F - radius, 0}, .velocity = {0, speed}, .bullet = shot % 2 == 0};
        const BodyId ball = add(world, def, Circle{radius}, slippery);
        for (int step = 0; step < repeats(30, 5); ++step) {
            const Vec2 before = world.position(ball);
            const float promised = dt * length(world.velocity(ball)) / (1 - radius);
            world.step(dt);
            const Vec2 after = world.position(ball);
            ASSERT_NEAR(length(after), 1 - radius, 0.002) << shot;
            ASSERT_NEAR(std::atan2(cross(before, after), dot(before, after)) / promised, 1, 0.02) << shot;
        }
    }
}

TEST(Travel, AWallThatAListenerOpensHidesNoWallBehindIt) {
    for (const bool bullet : {false, true}) {
        World world = strict_world(weightless);
        add_static(world, {-1, 0}, Box{1, 10}, perfect);
        const BodyId curtain = add_static(world, {1, 0}, Box{0.2F, 10}, perfect);
        add_static(world, {3, 0}, Box{1, 10}, perfect);
        const BodyId ball = add(world, {.velocity = {-4.2F / dt, 0}, .bullet = bullet}, Circle{0.1F}, perfect);
        int asked = 0;
        world.listen(scope::Body{curtain}, {.pre_solve = [&](Contact& /*contact*/) { return ++asked < 0; }});
        world.step(dt);
        EXPECT_NEAR(world.position(ball).x, 1.4, 0.005);
        EXPECT_EQ(asked, 1);
    }
}

TEST(Travel, BallsInFileEachFollowTheLane) {
    for (const float speed : {30.0F, 80.0F, 160.0F}) {
        World world = strict_world(weightless);
        add_static(world, {}, Chain{regular_polygon(128, 3).points, true}, slippery);
        BodyId ball;
        for (int i = 0; i < 6; ++i) {
            const Vec2 out = direction(0.108F * static_cast<float>(i));
            ball = add(world, {.position = 2.84F * out, .velocity = speed * perpendicular(out)}, Circle{0.15F});
        }
        for (int step = 0; step < 30; ++step) {
            world.step(dt);
            ASSERT_LT(length(world.position(ball)), 2.88) << speed;
        }
    }
}

TEST(Travel, ALooseStackLandsTogether) {
    World world = strict_world(weightless);
    add_floor(world);
    BodyId top;
    for (int i = 0; i < 8; ++i) {
        top = add(world, {.position = {0, 0.7F + static_cast<float>(i)}, .velocity = {12, -60}});
    }
    world.step(dt);
    EXPECT_TRUE(within(world.position(top), {0.2F, 7.5F}, 0.005F));
}

TEST(Travel, ABoxThatLandsFlatSlidesOnWithoutTurning) {
    Dice dice(3);
    for (int shot = 0; shot < repeats(40, 6); ++shot) {
        const Box box{dice.between(0.5F, 2), dice.between(0.1F, 0.4F)};
        const Vec2 velocity{dice.between(20, 50), -dice.between(20, 60)};
        const float restitution = shot % 2 == 0 ? 0 : 0.5F;
        World world = strict_world(weightless);
        for (int tile = -5; tile < 30; ++tile) {
            add_static(world, {0.4F * static_cast<float>(tile), -0.2F}, Box{0.4F, 0.4F}, slippery);
        }
        const float height = dice.between(0.1F, 0.3F);
        const BodyId body = add(world, {.position = {0, box.height / 2 + height}, .velocity = velocity}, box,
                                {.friction = 0, .restitution = restitution});
        run(world, 3);
        const float rise = restitution * (-velocity.y * 3 * dt - height);
        EXPECT_TRUE(within(world.position(body), {3 * dt * velocity.x, box.height / 2 + rise}, 0.01F)) << shot;
        EXPECT_NEAR(world.angular_velocity(body), 0, 0.1) << shot;
    }
}

TEST(Travel, APerfectBallKeepsItsHeightBesideAWall) {
    Dice dice(4);
    for (int drop = 0; drop < repeats(8, 2); ++drop) {
        const float radius = dice.between(0.02F, 0.3F);
        World world = strict_world();
        add_floor(world, slippery);
        add_static(world, {-0.5F, 50}, Box{1, 100}, slippery);
        add(world, {.position = {radius + dice.between(0, 0.02F), dice.between(3, 20)}}, Circle{radius}, perfect);
        const double energy = total_energy(world);
        run(world, repeats(3600, 600));
        EXPECT_NEAR(total_energy(world) / energy, 1, 0.015) << drop;
    }
}

TEST(Travel, NoTumblingShapeGainsEnergy) {
    Dice dice(5);
    for (int shot = 0; shot < repeats(60, 6); ++shot) {
        World world = strict_world(weightless);
        add_static(world, {}, Chain{regular_polygon(3 + dice.below(8), 4).points, true});
        const BodyDef def{.velocity = dice.vector(200), .angular_velocity = dice.between(-40, 40)};
        const BodyId body = add(world, def, random_convex(dice, dice.between(0.1F, 1)),
                                {.friction = shot % 2 == 0 ? 0 : dice.between(0, 1), .restitution = 1});
        for (int step = 0; step < 60; ++step) {
            const float before = kinetic_energy(world, body);
            world.step(dt);
            ASSERT_LT(kinetic_energy(world, body), 1.001F * before) << "shot " << shot << ", step " << step;
        }
    }
}

TEST(Travel, BulletsHandOnTheirSpeedWithinTheStep) {
    Dice dice(6);
    for (int shot = 0; shot < repeats(30, 6); ++shot) {
        const float radius = dice.between(0.03F, 0.4F);
        const float gap = 0.05F + radius * dice.between(0.5F, 2);
        const int count = 2 + dice.below(5);
        const float travel = gap * (static_cast<float>(count) + dice.between(1, 9));
        World world = strict_world({.gravity = {0, 0}});
        add(world, {.velocity = {travel / dt, 0}, .bullet = true}, Circle{radius}, perfect);
        BodyId last;
        for (int i = 1; i <= count; ++i) {
            last = add(world, {.position = {static_cast<float>(i) * (2 * radius + gap), 0}, .awake = shot % 2 == 0},
                       Circle{radius}, perfect);
        }
        world.step(dt);
        EXPECT_NEAR(world.position(last).x, travel + 2 * radius * static_cast<float>(count), 0.01) << shot;
        EXPECT_NEAR(world.velocity(last).x * dt / travel, 1, 1e-4) << shot;
        EXPECT_EQ(world.moved_bodies().size(), count + 1);
        EXPECT_TRUE(is_valid(world));
    }
}

TEST(Travel, AHailOfShotsDrivesAHeavyBodyAsMomentumSays) {
    Dice dice(21);
    for (int trial = 0; trial < repeats(24, 3); ++trial) {
        const int count = 2 + dice.below(repeats(600, 300));
        const float speed = dice.between(60, 400);
        const float restitution = trial % 3 == 0 ? 0 : dice.between(0, 1);
        const float heavy = real(count) * spread(dice, 30, 1e4F);  // A shot weighs 1.
        World world = strict_world(weightless);
        const BodyId boss = add(world, {.position = {1, 0}, .fixed_rotation = true, .mass = heavy}, Box{2, 40});
        double drift = 0;
        double face = 0;  // Where it would have been at the start, at that drift.
        std::vector<BodyId> shots;
        for (int i = 0; i < count; ++i) {
            const float gap = speed * dt * (0.1F + 0.7F * real(i) / real(count));
            shots.push_back(add(
                world,
                {.position = {-gap - 0.05F, dice.between(-19, 19)}, .velocity = {speed, 0}, .bullet = true, .mass = 1},
                Circle{0.05F}, {.restitution = restitution, .filter = {.group = -1}}));
            const double gain = (1 + restitution) * (speed - drift) / (heavy + 1);
            face -= gain * (gap + face) / (speed - drift);
            drift += gain;
        }
        world.step(dt);
        EXPECT_NEAR(world.velocity(boss).x / drift, 1, 1e-3) << trial;
        EXPECT_NEAR(world.position(boss).x - 1, face + drift * dt, 0.005) << trial;
        for (const BodyId shot : shots) {
            ASSERT_LT(world.position(shot).x + 0.05F, world.position(boss).x - 1 + 0.006F) << trial;
        }
    }
}

TEST(Travel, ASmallHeavyShotStopsAtTheSkinOfALargeLightOne) {
    Dice dice(23);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world(weightless);
        const float speed = dice.between(40, 120);
        const BodyId ball = add(world, {.velocity = {speed, 0}, .bullet = true, .mass = 0.1F}, Circle{1});
        const BodyId shot = add(world,
                                {.position = {-dice.between(1.1F, 2), 0},
                                 .velocity = {speed + dice.between(15, 28), 0},
                                 .bullet = true,
                                 .mass = dice.between(2, 50)},
                                Circle{0.03F});
        for (int step = 0; step < 6; ++step) {
            world.step(dt);
            ASSERT_GT(world.position(ball).x - world.position(shot).x, 1.02) << trial;
        }
    }
}

TEST(Travel, AHeavyBulletMeetsALightOneThatSomethingElseHasStopped) {
    Dice dice(24);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world(weightless);
        const ShapeDef ghostly{.filter = {.group = -1}};
        const float speed = dice.between(120, 300);
        const BodyId plate =
            add(world, {.position = {-dice.between(1.2F, 1.7F), 0}, .velocity = {speed, 0}, .bullet = true, .mass = 50},
                Box{0.1F, 2}, ghostly);
        world.create_joint({}, add(world, {.mass = 5}, Box{0.1F, 1}, ghostly), FixedJoint{});
        const BodyId shot =
            add(world, {.position = {0.4F, 0}, .velocity = {-speed, 0}, .bullet = true, .mass = 0.02F}, Circle{0.04F});
        run(world, 4);
        EXPECT_GT(world.position(shot).x, world.position(plate).x) << trial;
    }
}

TEST(Travel, WhatIsThrownAtAHeavyBulletDoesNotCarryItOff) {
    Dice dice(25);
    for (int trial = 0; trial < repeats(200, 20); ++trial) {
        World world = strict_world(weightless);
        const auto add_figure = [&](BodyDef def, const Geometry& front, Vec2 behind) {
            const BodyId body = add(world, def, front);
            if (dice.one_in(2)) {
                def.position += behind;
                world.create_joint(body, add(world, def, Circle{0.1F}), FixedJoint{.anchor = def.position});
            }
            return body;
        };
        const BodyId heavy = add_figure({.velocity = {dice.between(-15, 15), 0}, .bullet = true, .mass = 500},
                                        Box{dice.between(0.1F, 1), 2}, {-1, 0});
        const BodyId light = add_figure({.position = {dice.between(1.5F, 4), 0},
                                         .velocity = {-dice.between(50, 200), 0},
                                         .bullet = dice.one_in(2),
                                         .mass = spread(dice, 0.01F, 10)},
                                        Circle{dice.between(0.05F, 0.4F)}, {1, 0});
        for (int step = 0; step < 10; ++step) {
            const float place = world.position(heavy).x;
            const float speed = world.velocity(heavy).x;
            world.step(dt);
            ASSERT_GT(world.position(heavy).x - place, std::min(speed, world.velocity(heavy).x) * dt - 0.05F) << trial;
            ASSERT_GT(world.position(light).x, world.position(heavy).x) << trial;
        }
    }
}

TEST(Travel, NorDoesALightFlail) {
    Dice dice(28);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world(weightless);
        const float speed = dice.between(20, 80);
        const float mass = dice.between(100, 1000);
        const BodyId car = add(world, {.bullet = true, .mass = mass}, Box{2, 1});
        const Vec2 place{-1.15F - dice.between(0.1F, 0.6F) * speed * dt, 0};
        const BodyId ball = add(world, {.position = place, .velocity = {speed, 0}, .mass = 1}, Circle{0.15F});
        world.create_joint({}, ball, LimitJoint{.anchor_a = place + Vec2{0, 4}});
        run(world, 3);
        EXPECT_NEAR(world.velocity(car).x * (mass + 1) / speed, 1, 0.1) << trial;
        EXPECT_LT(world.position(car).x, 3 * dt * speed / mass + 0.005F) << trial;
    }
}

TEST(Travel, ABolasStrikesABulletThatLandsInTheSameStep) {
    Dice dice(29);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world();
        add_floor(world, slippery);
        const float fall = dice.between(15, 30);
        const float speed = dice.between(60, 120);
        const BodyId player = add(world,
                                  {.position = {0, 0.9F + dice.between(0.5F, 0.9F) * fall * dt},
                                   .velocity = {0, -fall},
                                   .fixed_rotation = true,
                                   .bullet = true,
                                   .mass = 80},
                                  Box{0.4F, 1.8F}, slippery);
        const BodyId front = add(world, {.position = {-0.35F, 1}, .velocity = {speed, 0}, .mass = 0.5F}, Circle{0.1F});
        const BodyId back = add(world, {.position = {-0.65F, 1}, .velocity = {speed, 0}, .mass = 0.5F}, Circle{0.1F});
        world.create_joint(front, back, DistanceJoint{});
        run(world, 3);
        EXPECT_LT(world.position(front).x, world.position(player).x) << trial;
        EXPECT_NEAR(world.velocity(player).x * 81 / speed, 1, 0.25) << trial;
    }
}

TEST(Travel, AnArrowThatIsWeldedWhereItHitsStaysThere) {
    Dice dice(30);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world(weightless);
        const BodyId target = add(world, {.bullet = true, .mass = dice.between(1.5F, 50)}, Box{0.5F, 1});
        const BodyId arrow =
            add(world, {.position = {-dice.between(2, 4), 0}, .velocity = {80, 0}, .bullet = true, .mass = 1},
                Box{0.7F, 0.03F});
        world.listen(scope::Body{arrow}, {.begin = [&](const Contact& contact) {
                         world.create_joint(target, arrow, FixedJoint{.anchor = contact.points[0]}, {.collide = false});
                         return true;
                     }});
        run(world, 10);
        EXPECT_NEAR(world.position(target).x - world.position(arrow).x, 0.6, 0.02) << trial;
    }
}

TEST(Travel, AShotThatIsCarriedAlongIsSeenByAMovingSensor) {
    Dice dice(26);
    for (int trial = 0; trial < 10; ++trial) {
        World world = strict_world(weightless);
        const Vec2 velocity{dice.between(100, 200), 0};
        const BodyId truck = add(world, {.velocity = velocity, .mass = 1000}, Box{1, 2});
        world.create_joint(truck, add(world, {.position = {-2, 0}, .velocity = velocity}),
                           FixedJoint{.anchor = Vec2{}});
        const BodyId shot = add(world, {.position = {0.7F, 0}, .velocity = {-100, 0}, .bullet = true}, Circle{0.03F});
        add(world, {.type = BodyType::kinematic, .position = {dice.between(1, 2), 0}, .velocity = {0, 1}},
            Box{0.02F, 10}, {.sensor = true, .tag = 1});
        int begins = 0;
        world.listen(scope::Tags{1, 0}, {.begin = [&](const Contact& contact) {
                         begins += contact.b.body == shot ? 1 : 0;
                         return true;
                     }});
        run(world, 3);
        EXPECT_EQ(begins, 1) << trial;
    }
}

TEST(Travel, NoBulletIsStruckBehindTheWallThatStopsIt) {
    Dice dice(27);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world(weightless);
        const float travel = dice.between(3, 8);
        const float wall = travel * dice.between(0.2F, 0.4F);
        const float crossing = travel * dice.between(0.6F, 0.9F);
        add_static(world, {wall, 0}, Box{0.1F, 20});
        add(world, {.position = {crossing, 0.1F * travel - crossing}, .tag = 1}, Circle{0.05F});
        world.listen(scope::Tags{1, 0}, {.begin = [](const Contact&) { return false; }});
        add(world, {.position = {crossing, -crossing}, .velocity = {0, travel / dt}, .bullet = true}, Circle{0.1F});
        const BodyId ball = add(world, {.velocity = {travel / dt, 0}, .bullet = true}, Circle{0.1F});
        world.step(dt);
        EXPECT_TRUE(within(world.position(ball), {wall - 0.15F, 0}, 0.01F)) << trial;
    }
}

// A hit that reports makes every bullet look again, and one that does not lets most go by what they found before.
TEST(Travel, BulletsThatCrossEachOthersPathsGoTheSameWayIfTheyReport) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        const auto play = [&](const Filter& filter) {
            Dice dice(seed);
            World world = strict_world();
            for (int side = 0; side < 8; ++side) {
                const float angle = degrees(45 * real(side));
                add(world, {.type = BodyType::fixed, .position = 4 * direction(angle), .angle = angle}, Box{0.2F, 4});
            }
            for (int i = 0, count = 2 + dice.below(24); i < count; ++i) {
                const Vec2 velocity = dice.between(0, 300) * direction(dice.between(-pi, pi));
                const float size = dice.between(0.05F, 0.25F);
                add(world, {.position = {real(i % 5 - 2), real(i / 5 - 2)}, .velocity = velocity, .bullet = i % 4 != 3},
                    i % 3 == 0 ? Geometry(Box{size, size}) : Circle{size},
                    {.restitution = dice.between(0, 1), .filter = filter});
            }
            run(world, 20);
            return world;
        };
        const std::optional<Difference> difference = first_difference(play({}), play(reports_all));
        EXPECT_FALSE(difference) << seed << ": " << difference->message;
    }
}

// The ball is all belt, and its belt's velocity turns with it. Friction acts once, at the hit.
TEST(Travel, ASpinningBallsBeltActsAsItLiesAtTheHit) {
    Dice dice(32);
    for (int trial = 0; trial < 20; ++trial) {
        World world = strict_world(weightless);
        add_floor(world, {.friction = 10, .filter = trial % 2 == 0 ? Filter{} : reports_all});
        const float spin = dice.between(-60, 60);
        const float time = dice.between(0.2F, 0.6F) * dt;
        const BodyId ball =
            add(world, {.position = {0, 0.1F + 100 * time}, .velocity = {0, -100}, .angular_velocity = spin},
                Circle{0.1F}, {.friction = 10, .surface_velocity = {5, 0}});
        world.step(dt);
        const float slip = 0.1F * spin + 5 * std::cos(spin * time);
        EXPECT_NEAR(world.velocity(ball).x, -slip / 3, 0.01) << trial;
    }
}

TEST(Travel, ARaftOfAnyNumberOfTilesSkimsOverPosts) {
    Dice dice(22);
    for (int trial = 0; trial < repeats(16, 2); ++trial) {
        const int tiles = 20 + dice.below(repeats(400, 100));
        const Vec2 velocity{dice.between(30, 90), -dice.between(2, 30)};
        const float height = -velocity.y * dt * dice.between(0.1F, 0.9F);
        World world = strict_world(weightless);
        const BodyId raft = world.create_body({.position = {0, height}, .velocity = velocity, .fixed_rotation = true});
        for (int i = 0; i < tiles; ++i) {
            world.add_shape(raft, Box{1, 0.5F}, {.offset = {real(i), 0.25F}, .friction = 0});
        }
        for (float x = 2; x < real(tiles) - 1; x += dice.between(0.7F, 3)) {
            add_static(world, {x, -0.25F - dice.between(0, 0.002F)}, Box{0.3F, 0.5F}, slippery);
        }
        run(world, 2);
        EXPECT_GT(world.velocity(raft).x, 0.98F * velocity.x) << trial;
        EXPECT_NEAR(world.position(raft).y, 0, 0.02) << trial;
    }
}

TEST(Travel, ABallPinchedByAPressGainsNoWildSpeed) {
    World world = strict_world(weightless);
    add_static(world, {1, 0}, Box{1, 10}, perfect);
    add(world, {.type = BodyType::kinematic, .position = {-0.56F, 0}, .velocity = {20, 0}}, Box{1, 10}, perfect);
    const BodyId ball = add(world, {.position = {0.2F, 0}, .bullet = true}, Circle{0.12F}, perfect);
    world.step(dt);
    EXPECT_LT(length(world.velocity(ball)), 50);
}

TEST(Travel, ListenersShapeTheBounceAndHearItsImpulse) {
    World world = strict_world(weightless);
    add_static(world, {2, 0}, Box{1, 10}, slippery);
    const BodyId ball = add(world, {.velocity = {200, 0}, .mass = 2}, Circle{0.1F});
    float impulse = 0;
    world.listen(scope::Body{ball}, {.pre_solve = [](Contact& contact) { return (contact.restitution = 0.5F) > 0; },
                                     .post_solve = [&](const Contact& contact) { impulse += contact.normal_impulse; }});
    world.step(dt);
    EXPECT_NEAR(world.velocity(ball).x, -100, 0.01);
    EXPECT_NEAR(impulse, 600, 0.1);
}

// On the tightest the chassis scrapes, and slows early in each step.
TEST(Travel, ACarKeepsTimeUpARamp) {
    Dice dice(7);
    for (int drive = 0; drive < repeats(20, 4); ++drive) {
        const float radius = dice.between(6, 30);
        const float speed = dice.between(25, 90);
        World world = strict_world();
        add_ramp(world, radius, dice.between(0.1F, 0.6F));
        const BodyId car = add_car(world, -5, speed, drive % 2 == 0);
        EXPECT_NEAR(time_kept(world, car, static_cast<int>((5 + 1.5F * radius) / speed / dt)), 1, 0.05) << drive;
    }
}

TEST(Travel, ACarFeelsBumpsAndDoesNotHitch) {
    Dice dice(8);
    for (int drive = 0; drive < repeats(20, 4); ++drive) {
        const float speed = dice.between(45, 70);
        World world = strict_world();
        add_floor(world);
        add_static(world, {dice.between(2, 3), -0.05F}, Circle{dice.between(0.08F, 0.12F)});
        const BodyId car = add_car(world, -2, speed, true);
        EXPECT_NEAR(time_kept(world, car, 12), 1, 0.02) << drive;
        EXPECT_GT(world.position(car).y, 0.81) << drive;
    }
}

TEST(Travel, ATrainOfAnyLengthSlidesOnWithItsCargo) {
    Dice dice(9);
    for (const int wagons : {1, 2, 9, 130, repeats(700, 20)}) {
        const Vec2 velocity{dice.between(10, 40), -dice.between(25, 60)};
        const float height = dice.between(0.05F, 0.2F);
        World world = strict_world(weightless);
        add_static(world, {0, -1}, Box{4000, 2}, slippery);
        std::vector<std::pair<BodyId, Vec2>> starts;
        BodyId ahead;
        for (int i = 0; i < wagons; ++i) {
            // Only the first reaches down to the floor.
            const Vec2 place{-static_cast<float>(i), height + 1};
            const BodyId wagon = add(world, {.position = place, .velocity = velocity}, Box{0.8F, 0.2F}, slippery);
            if (i == 0) {
                world.add_shape(wagon, Box{0.4F, 0.4F}, {.offset = {0, -0.8F}, .friction = 0});
            } else {
                world.create_joint(ahead, wagon, FixedJoint{.anchor = place + Vec2{0.5F, 0}});
            }
            ahead = wagon;
            const Vec2 top = place + Vec2{0, 0.3F};
            starts.emplace_back(wagon, place);
            starts.emplace_back(add(world, {.position = top, .velocity = velocity}, Box{0.4F, 0.4F}), top);
        }
        world.step(dt);
        for (const auto& [body, start] : starts) {
            ASSERT_TRUE(within(world.position(body) - start, {dt * velocity.x, -height}, 0.005F)) << wagons;
        }
    }
}

TEST(Travel, AFigureThatIsHeldBackKeepsNoSpeedThatItHasNotEarned) {
    Dice dice(10);
    for (int drop = 0; drop < repeats(20, 4); ++drop) {
        World world = strict_world();
        add_floor(world);
        const Vec2 place{0, dice.between(0.15F, 0.25F)};
        const Vec2 velocity{0, -dice.between(15, 30)};
        const std::vector figure{add(world, {.position = place, .velocity = velocity}, Circle{0.1F}),
                                 add(world, {.position = place + Vec2{1, 0}, .velocity = velocity}, Circle{0.1F})};
        world.create_joint(figure[0], figure[1], FixedJoint{.anchor = place});
        const double energy = total_energy(world);
        world.step(dt);
        EXPECT_NEAR(total_energy(world) / energy, 1, 0.004) << drop;
    }
}

TEST(Travel, AFigureFeelsAPegThatItClips) {
    World world = strict_world(weightless);
    add_static(world, {1, -0.2F}, Circle{0.2F}, slippery);
    const BodyId nose = add(world, {.velocity = {200, 0}}, Circle{0.1F});
    const BodyId tail = add(world, {.position = {-1, 0}, .velocity = {200, 0}}, Circle{0.1F});
    world.create_joint(nose, tail, DistanceJoint{});
    run(world, 2);
    EXPECT_GT(world.velocity(nose).y, 50);
}

// The stone meets the wheel 30 degrees from its lowest point, and is behind it before the step ends.
TEST(Travel, AWheelTakesTheJoltOfAStoneThatItPasses) {
    World world = strict_world(weightless);
    add_static(world, {1, -0.433F}, Circle{0.1F}, slippery);
    const BodyId wheel = add(world, {.velocity = {120, 0}}, Circle{0.4F});
    const BodyId frame = add(world, {.position = {0, 1}, .velocity = {120, 0}});
    world.create_joint(frame, wheel, WheelJoint{.anchor = Vec2{}});
    world.step(dt);
    EXPECT_TRUE(within(world.velocity(wheel), {90, 52}, 1));
}

TEST(Travel, ABulletKeepsTimeOverJointedPlanks) {
    World world = strict_world();
    for (int i = 0; i < 60; ++i) {
        const Vec2 place{0.3F * static_cast<float>(i), 0.001F * static_cast<float>(i * i) - 0.1F};
        const BodyId plank = add(world, {.position = place, .angle = static_cast<float>(i) / 150, .mass = 100},
                                 Capsule{{-0.15F, 0}, {0.15F, 0}, 0.1F}, {.friction = 0, .filter = {.group = -1}});
        world.create_joint({}, plank, FixedJoint{.anchor = place});
    }
    const BodyId ball = add(world, {.position = {0, 0.3F}, .velocity = {60, 0}, .bullet = true}, Circle{0.3F});
    EXPECT_NEAR(time_kept(world, ball, 12), 1, 0.05);
}

TEST(Travel, ASlowBulletMeetsTheLevelAsAnyBodyDoes) {
    Dice dice(21);
    for (int trial = 0; trial < 20; ++trial) {
        const float size = dice.between(0.5F, 2);
        BodyDef def{.position = {0, 0.8F * size}, .angle = dice.between(0, 3), .velocity = dice.vector(3 * size)};
        const Geometry geometry = trial % 2 == 0 ? Geometry{Circle{size / 2}} : Box{size, size};
        const ShapeDef shape{.restitution = dice.between(0, 0.8F)};
        const auto end_of = [&](bool bullet) {
            World world = strict_world();
            add_floor(world);
            def.bullet = bullet;
            const BodyId body = add(world, def, geometry, shape);
            run(world, 90);
            return world.transform(body);
        };
        EXPECT_EQ(end_of(true), end_of(false)) << trial;
    }
}

TEST(Travel, ALashingLimbDoesNotLeverItsFigureAway) {
    World world = strict_world(weightless);
    add_floor(world);
    const BodyId trunk = add(world, {.position = {0, 0.5F}, .mass = 1000}, Circle{0.2F});
    const BodyId limb =
        add(world, {.position = {2, 0.5F}, .velocity = {0, -60}, .angular_velocity = -30}, Circle{0.1F});
    world.create_joint(trunk, limb, PinJoint{.anchor = Vec2{0, 0.5F}});
    world.step(dt);
    EXPECT_TRUE(within(world.position(trunk), {0, 0.5F}, 0.01F));
    EXPECT_NEAR(world.position(limb).y, 0.1, 0.01);
}

TEST(Travel, AStoneKicksAWheelWhereverInTheStepItComes) {
    Dice dice(31);
    for (int trial = 0; trial < 60; ++trial) {
        World world = strict_world();
        add_floor(world);
        const float radius = dice.between(0.3F, 0.5F);
        const Vec2 velocity{dice.between(15, 35), 0};
        const BodyId car =
            add(world, {.position = {0, radius + 0.6F}, .velocity = velocity}, Box{3, 0.5F}, {.density = 10});
        BodyId wheel;
        for (const Vec2 hub : {Vec2{-1, radius}, Vec2{1, radius}}) {
            wheel = add(world, {.position = hub, .velocity = velocity, .angular_velocity = -velocity.x / radius},
                        Circle{radius});
            world.create_joint(car, wheel, WheelJoint{.anchor = hub, .stiffness = 1050, .damping = 75},
                               {.collide = false});
        }
        const float stone = dice.between(0.04F, 0.08F);
        add_static(world, {dice.between(10, 11), 0}, Circle{stone});
        float kick = 0;
        for (int step = 0; step < 50; ++step) {
            world.step(dt);
            kick = std::max(kick, world.velocity(wheel).y);
        }
        // That of a free wheel with no friction.
        const float cosine = radius / (radius + stone);
        EXPECT_GT(kick, 0.8F * velocity.x * cosine * std::sqrt(1 - cosine * cosine)) << trial;
    }
}

}  // namespace
}  // namespace carom::test
