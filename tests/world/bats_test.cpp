// A fast kinematic body strikes what stands in its way, asleep or awake, if either of the two is a bullet.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

bool has_moved(const World& world, BodyId body) {
    return std::find(world.moved_bodies().begin(), world.moved_bodies().end(), body) != world.moved_bodies().end();
}

TEST(Bats, ABallLeavesAtTheSpeedOfMechanics) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(300, 20); ++trial) {
        const float speed = std::exp(dice.between(2, 6));
        const float size = std::exp(dice.between(-2.5F, 0));
        const float restitution = dice.one_in(2) ? 0 : dice.between(0.2F, 1);
        const float angle = dice.between(0, 2 * pi);
        const Vec2 way = direction(angle);
        const bool is_bat_the_bullet = !dice.one_in(4);
        const float distance = size + 0.2F + speed * dt * dice.between(0, 2);
        World world = strict_world({.gravity = {0, 0}});
        const BodyId ball =
            add(world, {.angle = angle, .bullet = !is_bat_the_bullet, .awake = dice.one_in(2)},
                dice.one_in(2) ? Geometry{Circle{size}} : Box{2 * size, 2 * size}, {.restitution = restitution});
        const BodyId bat = add(world,
                               {.type = BodyType::kinematic,
                                .position = -distance * way,
                                .angle = angle,
                                .velocity = speed * way,
                                .bullet = is_bat_the_bullet},
                               Box{dice.between(0.02F, 0.2F), 4});
        for (int i = 0; i < 8; ++i) {
            const Vec2 before = world.position(ball);
            world.step(dt);
            ASSERT_GT(dot(world.position(ball) - world.position(bat), way), 0) << trial;
            ASSERT_TRUE(world.position(ball) == before || has_moved(world, ball)) << trial;
            ASSERT_TRUE(is_valid(world)) << trial;
        }
        EXPECT_TRUE(within(world.velocity(ball), (1 + restitution) * speed * way, 0.02F * speed)) << trial;
    }
}

TEST(Bats, ASwingClearsASleepingRowAndSparesWhatIsOutOfReach) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(60, 6); ++trial) {
        const float rate = dice.between(10, 60);
        World world = strict_world({.gravity = {0, 0}});
        add(world,
            {.type = BodyType::kinematic, .angle = dice.between(-2, -0.5F), .angular_velocity = rate, .bullet = true},
            Box{4, 0.05F}, {.offset = {2, 0}});
        std::vector<BodyId> row;
        for (int i = 1; i <= 5; ++i) {
            row.push_back(
                add(world, {.position = {real(i) - 0.5F, 0}, .awake = false}, Circle{dice.between(0.05F, 0.2F)}));
        }
        run(world, 2 + static_cast<int>(2 / rate / dt));
        for (std::size_t i = 0; i < 4; ++i) {
            EXPECT_GT(length(world.velocity(row[i])), 0.9F * rate * (static_cast<float>(i) + 0.5F))
                << trial << ' ' << i;
        }
        EXPECT_EQ(world.position(row[4]), (Vec2{4.5F, 0})) << trial;
    }
}

TEST(Bats, AJointedFigureIsStruckInOnePiece) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(60, 6); ++trial) {
        const float speed = dice.between(20, 200);
        const bool awake = dice.one_in(2);
        World world = strict_world({.gravity = {0, 0}});
        const BodyId near = add(world, {.awake = awake}, Box{0.4F, 0.4F});
        const BodyId far = add(world, {.position = {0.6F, 0}, .awake = awake}, Box{0.4F, 0.4F});
        world.create_joint(near, far, FixedJoint{.anchor = Vec2{0.3F, 0}});
        world.set_awake(near, awake);
        const BodyId bat = add(world,
                               {.type = BodyType::kinematic,
                                .position = {-0.5F - speed * dt * dice.between(0, 1), 0},
                                .velocity = {speed, 0},
                                .bullet = true},
                               Box{0.1F, 4});
        for (int i = 0; i < 6; ++i) {
            const Vec2 before = world.position(far);
            world.step(dt);
            ASSERT_GT(world.position(near).x, world.position(bat).x) << trial;
            ASSERT_NEAR(length(world.position(far) - world.position(near)), 0.6F, 0.01F) << trial;
            ASSERT_TRUE(world.position(far) == before || has_moved(world, far)) << trial;
        }
        EXPECT_NEAR(world.velocity(far).x, speed, 0.05F * speed) << trial;
    }
}

}  // namespace
}  // namespace carom::test
