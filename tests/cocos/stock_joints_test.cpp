#include "game.hpp"

namespace cocos2d {
namespace {

/// Two boxes, 100 apart, with no gravity. They have been through an update.
class Joined : public Space {
  protected:
    Joined() { play(1); }

    template <class Joint>
    Joint* use(Joint* joint) {
        world->addJoint(joint);
        return joint;
    }

    void hang_from_a() {
        a->setDynamic(false);
        world->setGravity({0, -98});
    }

    /// In radians, anticlockwise.
    static float angle_of(PhysicsBody* body) { return -body->getRotation() * 3.14159265F / 180; }

    PhysicsBody* a = add_box({0, 0});
    PhysicsBody* b = add_box({100, 0});
};

TEST_F(Joined, Fixed) {
    use(PhysicsJointFixed::construct(a, b, {50, 0}));
    a->setVelocity({0, -10});
    b->setVelocity({0, 60});
    play(60);
    EXPECT_THAT(a->getAngularVelocity(), within(10, 0.6563F));
    EXPECT_THAT(angle_of(b), within(10, 0.6562F));
    EXPECT_THAT((a->getPosition() + b->getPosition()) * 0.5F, is_at(50, 25, 1));
    EXPECT_THAT(a->getPosition().distance(b->getPosition()), within(1, 100));
}

TEST_F(Joined, Pin) {
    hang_from_a();
    use(PhysicsJointPin::construct(a, b, {20, 0}));
    play(70);
    EXPECT_THAT(place_of(b).x, within(10, 76.75F));
    EXPECT_THAT(place_of(b).y, within(10, -56.54F));
    EXPECT_THAT(angle_of(b), within(10, -0.7837F));
}

TEST_F(Joined, APinDrawsItsAnchorsTogether) {
    a->setDynamic(false);
    use(PhysicsJointPin::construct(a, b, {60, 0}, Vec2::ZERO));
    play(60);
    EXPECT_THAT(place_of(b), is_at(60, 0, 0.5F));
}

TEST_F(Joined, Distance) {
    hang_from_a();
    PhysicsJointDistance* rod = use(PhysicsJointDistance::construct(a, b, {10, 0}, Vec2::ZERO));
    play(70);
    EXPECT_THAT(rod->getDistance(), within(0.01F, 90));
    EXPECT_THAT(place_of(b).x, within(10, 77.91F));
    EXPECT_THAT(place_of(b).y, within(10, -59.22F));
    rod->setDistance(60);
    play(60);
    EXPECT_THAT(place_of(b).distance({10, 0}), within(2, 60));
}

TEST_F(Joined, Limit) {
    a->setDynamic(false);
    PhysicsJointLimit* rope = use(PhysicsJointLimit::construct(a, b, Vec2::ZERO, Vec2::ZERO));
    rope->setMin(70);
    rope->setMax(130);
    b->setVelocity({20, 0});
    play(100);
    EXPECT_THAT(place_of(b).x, within(10, 130));
    b->setVelocity({-20, 0});
    play(190);
    EXPECT_THAT(place_of(b).x, within(10, 70));
}

TEST_F(Joined, Spring) {
    PhysicsJointSpring* spring = use(PhysicsJointSpring::construct(a, b, Vec2::ZERO, Vec2::ZERO, 500, 20));
    spring->setMaxForce(1);
    b->setVelocity({100, 0});
    play(25);
    EXPECT_EQ(spring->getRestLength(), 100);
    EXPECT_THAT(place_of(b).x - place_of(a).x - 100, within(10, 25.58F));
    play(53);
    EXPECT_THAT(place_of(b).x - place_of(a).x - 100, within(10, -20.43F));
}

TEST_F(Joined, Groove) {
    hang_from_a();
    use(PhysicsJointGroove::construct(a, b, {100, 0}, {160, -60}, Vec2::ZERO));
    play(60);
    EXPECT_THAT(place_of(b).y, within(10, -24.09F));
    play(240);
    EXPECT_THAT(place_of(b), is_at(160, -60, 1));
}

TEST_F(Joined, RotarySpring) {
    PhysicsJointRotarySpring* spring = use(PhysicsJointRotarySpring::construct(a, b, 1e5F, 5e3F));
    play(1);
    spring->setRestAngle(0.5F);
    play(48);
    EXPECT_THAT(angle_of(a), within(10, 0.4332F));
    EXPECT_THAT(angle_of(b), within(10, -0.4332F));
}

TEST_F(Joined, RotaryLimit) {
    use(PhysicsJointRotaryLimit::construct(a, b, -0.2F, 1));
    b->setAngularVelocity(1);
    play(70);
    EXPECT_THAT(angle_of(b) - angle_of(a), within(10, 0.9942F));
    EXPECT_THAT(a->getAngularVelocity() + b->getAngularVelocity(), within(1, 1));
}

TEST_F(Joined, Ratchet) {
    a->setDynamic(false);
    PhysicsJointRatchet* ratchet = use(PhysicsJointRatchet::construct(a, b, 0.1F, 0.5F));
    b->setAngularVelocity(1.4F);
    play(60);
    EXPECT_THAT(angle_of(b), within(10, 1.4F));
    b->setAngularVelocity(0);
    for (int i = 0; i < 120; ++i) {
        b->applyTorque(-2e4F);
        play(1);
    }
    EXPECT_THAT(angle_of(b), within(10, 1.1F));
    EXPECT_THAT(ratchet->getAngle(), within(0.1F, 1.1F));
}

TEST_F(Joined, Gear) {
    use(PhysicsJointGear::construct(a, b, 0.4F, -2));
    a->setAngularVelocity(2);
    play(90);
    EXPECT_THAT(a->getAngularVelocity(), within(10, 1.6F));
    EXPECT_THAT(b->getAngularVelocity(), within(10, -0.8F));
    EXPECT_THAT(-2 * angle_of(b) - angle_of(a), within(10, 0.4F));
}

TEST_F(Joined, Motor) {
    PhysicsJointMotor* motor = use(PhysicsJointMotor::construct(a, b, 2));
    play(30);
    EXPECT_THAT(a->getAngularVelocity(), within(10, 1));
    EXPECT_THAT(b->getAngularVelocity(), within(10, -1));
    motor->setRate(-8);
    motor->setMaxForce(a->getMoment() * 3);
    play(60);
    EXPECT_THAT(b->getAngularVelocity(), within(10, 2));
}

TEST_F(Joined, APinOfLimitedForceDragsAndThrows) {
    hang_from_a();
    a->setCategoryBitmask(0);
    a->getNode()->setPosition(100, 0);
    PhysicsJointPin* grip = use(PhysicsJointPin::construct(a, b, {100, 0}));
    grip->setMaxForce(5000 * b->getMass());
    play(1);
    a->getNode()->setPosition(200, 100);
    play(60);
    EXPECT_THAT(place_of(b), is_at(200, 100, 1));
    for (int i = 0; i < 30; ++i) {
        a->getNode()->setPosition(place_of(a) + Vec2(5, 0));
        play(1);
    }
    EXPECT_THAT(place_of(b).x - 200, within(10, 116.9F));
    a->getNode()->removeFromParent();
    EXPECT_TRUE(b->getJoints().empty());
    EXPECT_THAT(b->getVelocity().x, within(10, 297.7F));
}

TEST_F(Joined, ARodTowsFromANodeThatTheGameMoves) {
    a->setDynamic(false);
    use(PhysicsJointDistance::construct(a, b, Vec2::ZERO, Vec2::ZERO));
    for (int i = 0; i < 90; ++i) {
        a->getNode()->setPosition(place_of(a) + Vec2(-4, 0));
        play(1);
    }
    EXPECT_THAT(place_of(b).x - 100, within(10, -329.3F));
    EXPECT_THAT(b->getVelocity().x, within(10, -240));
}

TEST_F(Joined, AWheelWhoseRateIsSetInEveryFrameTurnsAnyLoad) {
    a->setDynamic(false);
    use(PhysicsJointPin::construct(a, b, {100, 0}));
    PhysicsBody* load = add_box({300, 0});
    use(PhysicsJointPin::construct(a, load, {300, 0}));
    use(PhysicsJointGear::construct(b, load, 0, 2));
    for (const float weight : {1.0F, 30.0F, 1000.0F}) {
        load->setMoment(weight * b->getMoment());
        for (const float rate : {3.0F, -8.0F, 0.0F}) {
            const float start = angle_of(b);
            for (int frame = 0; frame < 30; ++frame) {
                b->setAngularVelocity(rate);
                play(1);
            }
            EXPECT_NEAR(angle_of(b) - start, rate / 2, 0.04F) << weight;
        }
    }
}

TEST_F(Joined, JoinedBodiesCollideUnlessToldNotTo) {
    listen();
    PhysicsJoint* joint = use(PhysicsJointMotor::construct(a, b, 0));
    joint->setCollisionEnable(false);
    b->setVelocity({-100, 0});
    play(120);
    EXPECT_EQ(heard, "");
    joint->setCollisionEnable(true);
    b->setVelocity({100, 0});
    play(60);
    EXPECT_GT(a->getVelocity().x, 50);
}

}  // namespace
}  // namespace cocos2d
