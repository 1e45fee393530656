// A near miss is a miss, and a hit has the normal of the moment of impact, whatever the size and the speed.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

const ShapeDef ivory{.friction = 0, .restitution = 0.95F};
constexpr float pool_radius = 0.0286F;

float heading(Vec2 velocity) { return std::atan2(velocity.y, velocity.x); }

int steps_for(float distance, float speed) { return 3 + static_cast<int>(distance / speed / dt); }

/// By how much the object ball misses the line of the centres at impact. The cut is the sine of that line's angle.
float error_of_cut(Dice& dice, float radius, float speed, float cut, bool asleep) {
    World world = strict_world({.gravity = {0, 0}, .restitution_threshold = 0});
    const BodyId object = add(world, {.position = {0, 2 * radius * cut}, .awake = !asleep}, Circle{radius}, ivory);
    const float distance = 3 * radius + 0.04F + speed * dt * dice.between(0, 1);
    add(world, {.position = {-distance, 0}, .velocity = {speed, 0}}, Circle{radius}, ivory);
    run(world, steps_for(distance, speed));
    return heading(world.velocity(object)) - std::asin(cut);
}

TEST(Aim, ANearMissGoesStraight) {
    Dice dice(1);
    for (int shot = 0; shot < repeats(400, 40); ++shot) {
        const float size = dice.between(0.02F, 0.6F);
        const float peg = dice.between(0.02F, 0.6F);
        const float speed = dice.between(0.5F, shot % 2 == 0 ? 4 : 40);
        const auto shape = [&](float half) {
            return dice.one_in(2) ? Geometry{Circle{half}} : Box{2 * half, 2 * half};
        };
        World world = strict_world(weightless);
        add(world,
            {.type = dice.one_in(2) ? BodyType::fixed : BodyType::dynamic,
             .position = {0, -size - peg - dice.between(0.001F, 0.028F)}},
            shape(peg));
        const float distance = size + peg + 0.05F + speed * dt * dice.between(0, 1);
        const BodyId ball = add(world, {.position = {-distance, 0}, .velocity = {speed, 0}}, shape(size),
                                {.restitution = dice.one_in(2) ? 0 : 0.9F});
        run(world, steps_for(2 * distance, speed));
        EXPECT_TRUE(within(world.velocity(ball), {speed, 0}, 0.003F * speed)) << shot;
    }
}

// On a slant their boxes overlap long before they do.
// They have had their contact points for some time, and those were found for no course at all.
TEST(Aim, ABallThatIsStruckFromRestClearsItsNeighbour) {
    Dice dice(9);
    for (int shot = 0; shot < repeats(200, 20); ++shot) {
        const float radius = dice.between(0.1F, 0.5F);
        const float apart = 2 * radius + dice.between(0.006F, 0.025F);
        World world = strict_world({.gravity = {0, 0}});
        add(world, {.type = dice.one_in(2) ? BodyType::fixed : BodyType::dynamic, .position = {apart, 0}},
            Circle{radius});
        const BodyId ball = add(world, {.mass = 1}, Circle{radius});
        run(world, dice.one_in(2) ? 2 : 60);
        const Vec2 velocity = dice.between(2, 30) * direction(std::asin((2 * radius + 0.002F) / apart));
        shot % 2 == 0 ? world.set_velocity(ball, velocity) : world.apply_impulse(ball, velocity);
        run(world, 6);
        EXPECT_TRUE(within(world.velocity(ball), velocity, 0.002F * length(velocity))) << shot;
    }
}

TEST(Aim, ADrivenBoxThatTurnsDownPastACrateLeavesItAlone) {
    Dice dice(10);
    for (int drop = 0; drop < repeats(100, 10); ++drop) {
        const float gap = dice.between(0.003F, 0.02F);
        World world = strict_world(weightless);
        const BodyId crate = add(world, {.position = {-0.5F, -0.5F}});
        const BodyId box =
            add(world, {.type = BodyType::kinematic, .position = {0.5F + gap, 0.5F + dice.between(0.002F, 0.02F)}});
        run(world, 2);
        world.drive_to(box, {0.5F + gap, dice.between(-0.5F, 0.3F)}, 0);
        run(world, 2);
        EXPECT_TRUE(within(world.velocity(crate), {}, 0.01F)) << drop;
    }
}

TEST(Aim, FastBodiesOnASlantStopAtEachOtherOrMissCleanly) {
    Dice dice(5);
    for (int shot = 0; shot < repeats(600, 40); ++shot) {
        const float size = std::exp(dice.between(-1.5F, 1.5F));
        const float angle = dice.between(0.7F, 0.87F) + real(dice.below(4)) * pi / 2;
        const Vec2 way = direction(angle);
        const bool misses = shot % 2 == 0;
        const float aside = misses ? 2 * size + dice.between(0.001F, 0.028F) : 0;
        const float gap = size * dice.between(0.2F, 0.6F);
        const float speed = (gap + size * dice.between(0.5F, 6)) / dt;
        const auto shape = [&] { return dice.one_in(2) ? Geometry{Circle{size}} : Box{2 * size, 2 * size}; };
        World world = strict_world(weightless);
        const BodyId target = add(world, {.angle = angle, .mass = std::exp(dice.between(-2, 2))}, shape());
        const Vec2 start = aside * perpendicular(way) - (misses ? 2 * gap : 2 * size + gap) * way;
        const BodyId missile =
            add(world, {.position = start, .angle = angle, .velocity = speed * way, .mass = 1}, shape());
        for (int i = 0; i < 5; ++i) {
            world.step(dt);
            const float distance = world.closest_points(shape_of(world, target), shape_of(world, missile))->distance;
            ASSERT_GT(distance, -0.05F * size) << shot;
        }
        const float kept = misses ? 1 : 1 / (1 + world.mass_properties(target).mass);
        EXPECT_TRUE(within(world.velocity(missile), kept * speed * way, 0.03F * speed)) << shot;
    }
}

TEST(Aim, APoolBallCutsTrueAtAnySpeed) {
    Dice dice(2);
    for (int shot = 0; shot < repeats(400, 40); ++shot) {
        const float speed = dice.between(0.2F, shot % 2 == 0 ? 1.5F : 12);
        const float cut = dice.between(-0.97F, 0.97F);
        EXPECT_NEAR(error_of_cut(dice, pool_radius, speed, cut, dice.one_in(2)), 0, degrees(0.3F))
            << "cut " << cut << " at " << speed;
    }
}

// They are not swept against each other, and have often sunk in by the time they have a contact.
TEST(Aim, LargeBallsCutTrue) {
    Dice dice(3);
    for (int shot = 0; shot < repeats(400, 40); ++shot) {
        const float radius = dice.between(0.06F, 1);
        const float speed = radius * dice.between(2, 40);
        const float cut = dice.between(-0.9F, 0.9F);
        EXPECT_NEAR(error_of_cut(dice, radius, speed, cut, dice.one_in(2)), 0, degrees(0.3F))
            << "radius " << radius << ", cut " << cut << " at " << speed;
    }
}

TEST(Aim, ABankShotComesOffTheCushionItself) {
    Dice dice(4);
    for (int shot = 0; shot < repeats(200, 20); ++shot) {
        const float speed = dice.between(0.3F, 8);
        World world = strict_world({.gravity = {0, 0}, .restitution_threshold = 0});
        add_floor(world, {.friction = 0});
        const float height = dice.between(0.1F, 0.3F);
        const BodyId ball = add(world, {.position = {-height, height + pool_radius}, .velocity = {speed, -speed}},
                                Circle{pool_radius}, {.friction = 0, .restitution = 1});
        run(world, steps_for(2 * height, speed));
        const Vec2 end = world.position(ball);
        EXPECT_NEAR(end.y - pool_radius, end.x, 0.55F * pool_radius) << speed;
    }
}

// It leaves a frictionless dome where its height has fallen to two thirds.
TEST(Aim, AMarbleFollowsTheCurveOfAnother) {
    constexpr float radius = 0.01F;
    World world = strict_world({.gravity = {0, -0.02F}, .sleep = false});
    add_static(world, {}, Circle{radius}, {.friction = 0});
    const BodyId marble = add(world, {.position = 2 * radius * direction(degrees(85))}, Circle{radius});
    while (world.position(marble).y > 1.4F * radius) {
        world.step(dt);
        ASSERT_NEAR(length(world.position(marble)), 2 * radius, 0.1F * radius);
    }
}

}  // namespace
}  // namespace carom::test
