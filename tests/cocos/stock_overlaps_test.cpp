// Bodies that the game puts inside each other part without gaining speed, and all else still acts on them meanwhile.
#include "game.hpp"

namespace cocos2d {
namespace {

class Crowd : public Space {
  protected:
    void add_crowd(const Vec2& velocity = Vec2::ZERO, float restitution = 0.5F) {
        for (const Vec2& place : {Vec2(0, 0), Vec2(9, 2), Vec2(-8, 3), Vec2(2, -9), Vec2(-1, 11)}) {
            crowd.push_back(add_ball(place, velocity, restitution));
        }
    }

    void expect_parted_at(const Vec2& velocity, float tolerance) {
        for (PhysicsBody* ball : crowd) {
            EXPECT_THAT(ball->getVelocity(), is_at(velocity.x, velocity.y, tolerance));
            EXPECT_NEAR(ball->getAngularVelocity(), 0, tolerance / 10);
            for (const PhysicsBody* other : crowd) {
                EXPECT_TRUE(other == ball || place_of(ball).distance(place_of(other)) > 19.5F);
            }
        }
    }

    Vec2 mean_velocity() {
        Vec2 sum;
        for (PhysicsBody* ball : crowd) {
            sum = sum + ball->getVelocity();
        }
        return sum * (1 / static_cast<float>(crowd.size()));
    }

    std::vector<PhysicsBody*> crowd;
};

TEST_F(Crowd, PartsAndStaysAtRest) {
    add_crowd();
    play(120);
    expect_parted_at(Vec2::ZERO, 0.05F);
}

TEST_F(Crowd, KeepsItsCommonVelocity) {
    add_crowd({60, -20});
    play(120);
    expect_parted_at({60, -20}, 0.6F);
}

TEST_F(Crowd, FallsAsOne) {
    world->setGravity({0, -98});
    add_crowd();
    play(120);
    expect_parted_at({0, -196}, 2);
}

TEST_F(Crowd, LeavesAWallAtRest) {
    add_block({-30, 0}, {40, 400});
    add_crowd();
    play(120);
    expect_parted_at(Vec2::ZERO, 0.05F);
}

TEST_F(Crowd, IsShovedAsideByANodeThatTheGameMoves) {
    crowd = {add_ball({0, 0}), add_ball({21, 3}), add_ball({42, -2})};
    PhysicsBody* plough = add_ball({-30, 1});
    for (int i = 0; i < 30; ++i) {
        plough->getNode()->setPosition(-30 + 2 * static_cast<float>(i), 1);
        play(1);
    }
    play(120);
    expect_parted_at(Vec2::ZERO, 0.05F);
}

TEST_F(Crowd, TakesTheMomentumOfAShotThatBouncesOff) {
    add_crowd(Vec2::ZERO, 1);
    PhysicsBody* shot = add_ball({-50, 3}, {600, 0}, 1);
    shot->setMass(crowd[0]->getMass() / 10);
    play(60);
    EXPECT_LT(shot->getVelocity().x, 0);
    EXPECT_THAT(shot->getVelocity() + mean_velocity() * 50, is_at(600, 0, 1));
}

TEST_F(Crowd, IsPushedByABodyThatIsNotDynamic) {
    add_crowd();
    add_block({-38, 0}, {40, 400})->setVelocity({100, 0});
    play(10);
    EXPECT_GT(crowd[2]->getVelocity().x, 90);
}

TEST_F(Crowd, IsPushedByAnInfiniteMass) {
    add_crowd();
    add(PhysicsBody::createBox({40, 400}, {PHYSICS_INFINITY, 0, 0}), {-38, 0})->setVelocity({100, 0});
    play(10);
    EXPECT_GT(crowd[2]->getVelocity().x, 90);
}

TEST_F(Crowd, TakesTheImpulseThatACallbackGives) {
    add_crowd();
    listen()->onContactPostSolve = [&](PhysicsContact&, const PhysicsContactPostSolve&) {
        if (heard.find('!') == std::string::npos) {
            note('!');
            crowd[0]->applyImpulse(Vec2(500, 0) * crowd[0]->getMass());
        }
    };
    play(60);
    EXPECT_NEAR(mean_velocity().length(), 100, 1);
}

TEST_F(Crowd, IsPulledByASpring) {
    add_crowd();
    auto* spring =
        PhysicsJointSpring::construct(add_block({1000, 3}), crowd[2], Vec2::ZERO, Vec2::ZERO, crowd[2]->getMass(), 0);
    world->addJoint(spring);
    play(1);
    spring->setRestLength(0);
    play(6);
    // A tenth of a second of a pull of 1,000 on one ball, shared by five.
    EXPECT_THAT(mean_velocity().x, within(10, 20));
}

TEST_F(Game, ABallMadeInsideABeltIsCarried) {
    add_floor();
    PhysicsBody* ball = add_ball({0, 5});
    ball->setRotationEnable(false);
    listen()->onContactPreSolve = [](PhysicsContact&, PhysicsContactPreSolve& solve) {
        solve.setSurfaceVelocity({100, 0});
        return true;
    };
    play(30);
    // Half a second of a friction of 0.5.
    EXPECT_THAT(ball->getVelocity().x, within(10, 24.5F));
}

}  // namespace
}  // namespace cocos2d
