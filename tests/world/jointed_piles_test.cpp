// The contacts of jointed bodies bear their loads, and come to rest.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

float worst_overlap(const World& world) {
    float worst = 0;
    for (const Contact& contact : world.contacts()) {
        worst = std::max(worst, -contact.gap);
    }
    return worst;
}

bool falls_asleep(World& world, int steps) {
    for (int i = 0; i < steps && (i == 0 || world.statistics().awake_bodies != 0); ++i) {
        world.step(dt);
    }
    return world.statistics().awake_bodies == 0;
}

/// A body of `mass`, high on feet that weigh 1 each. It stands on the floor, or on a loose deck.
BodyId add_statue(World& world, Dice& dice, float mass) {
    const bool on_deck = dice.one_in(3);
    add_static(world, {0, on_deck ? -1.5F : -1}, Box{40, 2});
    if (on_deck) {
        add(world, {.position = {0, -0.25F}, .mass = 200}, Box{6, 0.5F});
    }
    const float width = dice.between(0.5F, 1.2F);
    const BodyId top = add(world, {.position = {0, dice.between(0.8F, 2)}, .mass = mass}, Circle{0.3F});
    const auto stand_on = [&](float x, const Geometry& geometry) {
        const BodyId foot = add(world, {.position = {x, 0.1F}, .mass = 1}, geometry);
        const Vec2 anchor{x, 0.1F};
        world.create_joint(
            foot, top,
            dice.one_in(2) ? Joint{FixedJoint{.anchor = anchor}} : PinJoint{.anchor = anchor, .motor_rate = 0});
    };
    if (dice.one_in(2)) {
        stand_on(0, Box{width, 0.2F});
    } else {
        stand_on(-width / 2, Circle{0.1F});
        stand_on(width / 2, Circle{0.1F});
    }
    return top;
}

TEST(JointedPiles, AStatueOnLightFeetStopsRockingAndSleeps) {
    for (int seed = 0; seed < repeats(150, 6); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world();
        const float mass = std::pow(1000.0F, dice.between(0, 1));
        const BodyId top = add_statue(world, dice, mass);
        run(world, 30);
        world.apply_impulse(top, {mass * dice.between(0.02F, 0.2F), 0});
        EXPECT_TRUE(falls_asleep(world, 360)) << "seed " << seed;
        EXPECT_NEAR(world.angle(top), 0, 0.01) << "seed " << seed;
    }
}

TEST(JointedPiles, AWeldedTowerThatIsANetStopsBouncingAndSleeps) {
    for (int seed = 0; seed < repeats(4, 1); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world();
        add_floor(world);
        const int across = 13 + dice.below(3);
        const int rows = 40 + dice.below(repeats(15, 1));
        const float size = dice.between(0.2F, 1);
        std::vector<BodyId> bricks;
        for (int i = 0; i < across * rows; ++i) {
            const Vec2 place = size * Vec2{real(i % across), real(i / across) + 0.5F};
            const BodyId brick = add(world, {.position = place}, Box{size, size}, {.filter = {.group = -1}});
            if (i % across > 0) {
                world.create_joint(bricks.back(), brick, FixedJoint{.anchor = place - Vec2{size / 2, 0}});
            }
            if (i >= across) {
                world.create_joint(bricks[static_cast<std::size_t>(i - across)], brick,
                                   FixedJoint{.anchor = place - Vec2{0, size / 2}});
            }
            bricks.push_back(brick);
        }
        EXPECT_TRUE(falls_asleep(world, 420)) << "seed " << seed;
    }
}

TEST(JointedPiles, APyramidOfJoinedPairsSleepsWhateverJoinsThem) {
    for (int seed = 0; seed < repeats(12, 2); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world();
        add_floor(world);
        const int rows = 10 + dice.below(repeats(36, 4));
        for (int row = 0; row < rows; ++row) {
            BodyId left{};
            for (int i = 0; i < rows - row; ++i) {
                const Vec2 place{real(i) + real(row) / 2, real(row) + 0.5F};
                const BodyId brick = add(world, {.position = place});
                if (i % 2 == 1 && seed % 2 == 0) {
                    world.create_joint(left, brick, SpringJoint{.stiffness = 0.01F});
                } else if (i % 2 == 1) {
                    world.create_joint(left, brick, PinJoint{.anchor = place - Vec2{0.5F, 0}}, {.collide = false});
                }
                left = brick;
            }
        }
        add(world, {.position = {real(rows - 1) / 2, real(rows) + 0.5F}, .mass = dice.between(1, 40)});
        EXPECT_TRUE(falls_asleep(world, 600)) << "seed " << seed;
        EXPECT_LT(worst_overlap(world), 0.01) << "seed " << seed;
    }
}

TEST(JointedPiles, AChainThatIsCoiledInAPitCarriesALoad) {
    for (int seed = 0; seed < repeats(8, 1); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world();
        add_floor(world);
        const int across = 6 + dice.below(6);
        const float width = 0.3F * real(across + 1);
        add_static(world, {-1, 20}, Box{2, 40});
        add_static(world, {width + 1, 20}, Box{2, 40});
        const auto place = [&](int link) {
            const int row = link / across;
            const int column = row % 2 == 0 ? link % across : across - 1 - link % across;
            return Vec2{0.3F * real(column + 1), 0.2F + 0.3F * real(row)};
        };
        const int links = 40 + dice.below(repeats(160, 10));
        BodyId last = add(world, {.position = place(0)}, Circle{0.14F});
        for (int i = 1; i < links; ++i) {
            const BodyId link = add(world, {.position = place(i)}, Circle{0.14F});
            world.create_joint(last, link, PinJoint{.anchor = (place(i - 1) + place(i)) / 2}, {.collide = false});
            last = link;
        }
        const BodyId load = add(world, {.position = {width / 2, place(links).y + 0.8F}, .mass = dice.between(1, 30)},
                                Box{0.7F * width, 0.5F});
        run(world, 420);
        EXPECT_LT(length(world.velocity(load)), 0.05) << "seed " << seed;
        EXPECT_LT(worst_overlap(world), 0.01) << "seed " << seed;
    }
}

TEST(JointedPiles, ALightJawGripsWithoutSinkingInWhateverDrivesIt) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(90, 6); ++trial) {
        const float mass = std::exp(dice.between(0, 4));
        const float force = 10 * mass * dice.between(2, 20);
        World world = strict_world();
        const BodyId ground = add_static(world, {-0.35F, 0}, Box{0.2F, 2});
        const BodyId held = add(world, {.gravity_scale = 0, .mass = mass}, Box{0.5F, 0.5F});
        const Vec2 place{0.35F, 0};
        const BodyId jaw = add(world, {.position = place, .gravity_scale = 0, .mass = dice.between(0.3F, 2)},
                               trial % 3 == 0 ? Geometry{Circle{0.1F}} : Box{0.2F, 0.8F});
        if (trial % 3 == 0) {
            world.create_joint(
                ground, jaw,
                PinJoint{.anchor = place - Vec2{0, 0.15F}, .motor_rate = 2, .max_motor_torque = 0.15F * force});
        } else if (trial % 3 == 1) {
            world.create_joint(ground, jaw,
                               SliderJoint{.anchor = place, .motor_speed = -0.5F, .max_motor_force = force});
        } else {
            world.create_joint(ground, jaw,
                               SliderJoint{.anchor = place, .stiffness = force, .damping = force, .target = -1});
        }
        run(world, 180);
        EXPECT_TRUE(within(world.position(held), {}, 0.02F)) << trial;
        EXPECT_LT(worst_overlap(world), 0.02) << trial;
    }
}

TEST(JointedPiles, APressStallsOnAStackOfLightBoxes) {
    Dice dice(5);
    for (int trial = 0; trial < repeats(40, 3); ++trial) {
        World world = strict_world();
        const BodyId floor = add_floor(world);
        const int boxes = 1 + dice.below(3);
        for (int i = 0; i < boxes; ++i) {
            add(world, {.position = {0, 0.25F + 0.5F * real(i)}, .mass = 1}, Box{0.8F, 0.5F});
        }
        const Vec2 stall{0, 0.5F * real(boxes) + 0.3F};
        const BodyId ram = add(world, {.position = stall + Vec2{0, 0.2F}, .mass = dice.between(1, 50)}, Box{2, 0.6F});
        world.create_joint(floor, ram,
                           SliderJoint{.anchor = world.position(ram),
                                       .axis = {0, -1},
                                       .motor_speed = dice.between(0.3F, 1.5F),
                                       .max_motor_force = dice.between(2000, 15000)});
        for (int step = 0; step < 180; ++step) {
            world.step(dt);
            ASSERT_GT(world.position(ram).y, stall.y - 0.05F * real(boxes + 1)) << trial;
        }
        EXPECT_TRUE(within(world.position(ram), stall, 0.01F * real(boxes + 1))) << trial;
    }
}

TEST(JointedPiles, ATrampolineKeepsMostOfABounceAndDoesNotWindUp) {
    Dice dice(3);
    const int trials = repeats(60, 4);
    float mean_share = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const float mass = std::exp(dice.between(0, 4));
        const float frequency = dice.between(6, 25);
        const float height = dice.between(0.5F, 4);
        World world = strict_world({.sleep = false});
        const BodyId bed = add(world, {.gravity_scale = 0, .mass = mass * dice.between(0.005F, 0.02F)}, Box{2, 0.4F});
        world.create_joint(world.create_body({.type = BodyType::fixed}), bed,
                           SliderJoint{.anchor = Vec2{}, .axis = {0, 1}, .stiffness = mass * frequency * frequency});
        const BodyId ball = add(world, {.position = {0, 0.6F + height}, .mass = mass}, Circle{0.4F});
        int bounces = 0;
        for (int step = 0; step < 2000 && bounces < 4; ++step) {
            const bool was_rising = world.velocity(ball).y > 0;
            world.step(dt);
            bounces += was_rising && world.velocity(ball).y <= 0 ? 1 : 0;
        }
        const float share = std::pow(std::max(world.position(ball).y - 0.6F, 0.0F) / height, 0.25F);
        EXPECT_LT(share, 1.04) << trial;
        mean_share += share / real(trials);
    }
    EXPECT_GT(mean_share, 0.9);
}

TEST(JointedPiles, AHammerDrivesALightNail) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(100, 6); ++trial) {
        const float mass = dice.between(5, 20);
        const float speed = dice.between(4, 10);
        const float depth = dice.between(0.05F, 0.3F);
        World world = strict_world({.gravity = {}});
        const BodyId nail = add(world, {.mass = mass * dice.between(0.005F, 0.05F)}, Box{0.2F, 1});
        const float grip = mass * speed * speed / (2 * depth);
        world.create_joint(world.create_body({.type = BodyType::fixed}), nail,
                           SliderJoint{.anchor = Vec2{}, .axis = {0, 1}, .motor_speed = 0, .max_motor_force = grip});
        const BodyId hammer =
            add(world, {.position = {0, 0.72F}, .velocity = {0, -speed}, .mass = mass}, Box{0.6F, 0.4F});
        run(world, 30);
        // The contact under so heavy a hammer gives too, by up to half a step's travel.
        EXPECT_GT(-world.position(nail).y, std::max(0.9F * depth - speed * dt / 2, 0.2F * depth)) << trial;
        EXPECT_LT(-world.position(nail).y, 1.05F * depth) << trial;
        EXPECT_LT(world.velocity(hammer).y, 0.25F * speed) << trial;
    }
}

TEST(JointedPiles, WeldedPartsSleepThoughTheyOverlap) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(30, 3); ++trial) {
        World world = strict_world();
        add_floor(world);
        BodyId last = add(world, {.position = {0, 0.5F}});
        for (int parts = 1 + dice.below(4); parts > 0; --parts) {
            const Vec2 place{world.position(last).x + dice.between(0.3F, 0.7F), 0.5F};
            const BodyId part = add(world, {.position = place, .mass = dice.between(0.3F, 10)});
            world.create_joint(last, part, FixedJoint{.anchor = place});
            last = part;
        }
        EXPECT_TRUE(falls_asleep(world, 180)) << trial;
    }
}

}  // namespace
}  // namespace carom::test
