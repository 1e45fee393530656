#include "game.hpp"

namespace cocos2d {
namespace {

TEST_F(Game, ABallFalls) {
    PhysicsBody* ball = add_ball({0, 0});
    play(20);
    EXPECT_THAT(place_of(ball).y, within(1, -5.172F));
    play(40);
    EXPECT_THAT(place_of(ball).y, within(1, -48.18F));
    EXPECT_THAT(ball->getVelocity().y, within(1, -98));
}

TEST_F(Game, AJumpFromTheGroundRisesAndReturns) {
    world->setGravity({0, -900});
    add_floor();
    PhysicsBody* ball = add_ball({0, 10}, Vec2::ZERO, 0);
    play(30);
    const float ground = place_of(ball).y;
    ball->applyImpulse(Vec2(120, 450) * ball->getMass());
    play(30);
    EXPECT_THAT(place_of(ball).x, within(1, 60));
    EXPECT_THAT(place_of(ball).y - ground, within(1, 116.2F));
    play(15);
    EXPECT_THAT(place_of(ball).y - ground, within(1, 90));
}

TEST_F(Game, SteeringInEveryFrameLeavesTheFallAlone) {
    PhysicsBody* ball = add_ball({0, 0});
    for (int i = 0; i < 60; ++i) {
        ball->setVelocity({50, ball->getVelocity().y});
        play(1);
    }
    EXPECT_THAT(place_of(ball).y, within(1, -48.18F));
}

TEST_F(Game, ABodyStoppedInFlightWithoutGravityStaysPut) {
    PhysicsBody* ball = add_ball({0, 0});
    play(30);
    ball->setGravityEnable(false);
    ball->setVelocity(Vec2::ZERO);
    const Vec2 stop = place_of(ball);
    play(120);
    EXPECT_THAT(place_of(ball), is_at(stop.x, stop.y, 1e-3F));
}

TEST_F(Game, TheFirstBounce) {
    add_floor();
    PhysicsBody* lively = add_ball({0, 210}, Vec2::ZERO, 0.9F);
    PhysicsBody* dull = add_ball({100, 210}, Vec2::ZERO, 0.5F);
    play(125);
    float lively_top = 0;
    float dull_top = 0;
    for (int i = 0; i < 130; ++i) {
        play(1);
        lively_top = std::max(lively_top, place_of(lively).y - 10);
        dull_top = std::max(dull_top, place_of(dull).y - 10);
    }
    EXPECT_THAT(lively_top, within(10, 162.1F));
    EXPECT_THAT(dull_top, within(10, 49.8F));
}

TEST_F(Game, ABoxSlidesToAStopAndABallRollsOnAnEdgesBorder) {
    add(PhysicsBody::createEdgeSegment({-1000, 0}, {1000, 0}, PHYSICSBODY_MATERIAL_DEFAULT, 5), {0, -5});
    PhysicsBody* box = add_box({0, 10});
    box->setVelocity({100, 0});
    PhysicsBody* ball = add_ball({0, 10}, {-90, 0});
    ball->getNode()->setPosition(-100, 10);
    play(300);
    EXPECT_THAT(place_of(box).x, within(10, 204.9F));
    EXPECT_THAT(place_of(box).y, within(3, 10));
    EXPECT_THAT(ball->getVelocity().x, within(2, -60));
    EXPECT_THAT(ball->getNode()->getRotation(), within(10, -1505));
}

TEST_F(Space, ForcesAndImpulsesAreInTheBodysFrame) {
    PhysicsBody* body = add(PhysicsBody::create(2, 50), {0, 0});
    body->getNode()->setRotation(90);
    play(1);
    body->applyImpulse({20, 0});
    EXPECT_THAT(body->getVelocity(), is_at(0, -10, 1e-3F));

    body->applyForce({1000, 1000});
    body->resetForces();
    body->applyTorque(9000);
    body->applyTorque(3000);
    body->applyForce({0, 120}, {25, 0});
    play(2);
    EXPECT_THAT(body->getVelocity(), is_at(1, -10, 1e-3F));
    EXPECT_THAT(body->getAngularVelocity(), within(0.1F, 2));
    EXPECT_THAT(body->getVelocityAtWorldPoint(body->getPosition() + Vec2(5, 0)), is_at(1, 0, 1e-2F));
}

TEST_F(Space, TheCentreOfMassIsTheOrigin) {
    PhysicsBody* body = add(PhysicsBody::createBox({10, 10}, {1, 0, 0}, {30, 0}), {5, 5});
    EXPECT_THAT(body->getMoment(), within(0.01F, 100 * (900 + 200.0F / 12)));
    body->setAngularVelocity(1);
    play(60);
    EXPECT_THAT(place_of(body), is_at(5, 5, 1e-3F));
    EXPECT_THAT(body->getNode()->getRotation(), within(0.1F, -57.296F));
}

TEST_F(Space, DampingActsTwiceInAnAutomaticFrameAndOnceOtherwise) {
    PhysicsBody* ball = add_ball({0, 0}, {100, 0});
    ball->setLinearDamping(1);
    ball->setAngularDamping(0.5F);
    ball->setAngularVelocity(10);
    play(60);
    EXPECT_THAT(ball->getVelocity().x, within(1, 13.31F));
    EXPECT_THAT(ball->getAngularVelocity(), within(1, 3.663F));
    EXPECT_THAT(place_of(ball).x, within(1, 42.98F));
    world->setFixedUpdateRate(120);
    play(60);
    EXPECT_THAT(ball->getVelocity().x, within(1, 4.854F));
}

TEST_F(Game, SpeedsAreLimited) {
    PhysicsBody* ball = add_ball({0, 0});
    ball->setVelocityLimit(40);
    ball->setAngularVelocityLimit(2);
    for (int i = 0; i < 120; ++i) {
        ball->applyTorque(-1e5F);
        play(1);
    }
    EXPECT_THAT(ball->getVelocity(), is_at(0, -40, 0.01F));
    EXPECT_THAT(ball->getAngularVelocity(), within(0.1F, -2));
    EXPECT_THAT(place_of(ball).y, within(1, -71.5F));
    EXPECT_THAT(ball->getRotation(), within(1, 226.4F));
}

TEST_F(Game, ABodyThatIsNotDynamicMovesAtItsVelocityAndCarries) {
    PhysicsBody* lift = add_block({0, -20}, {400, 40});
    PhysicsBody* rider = add_box({0, 10});
    play(10);
    lift->setVelocity({10, 5});
    play(120);
    EXPECT_THAT(place_of(lift), is_at(20, -10, 0.01F));
    EXPECT_THAT(rider->getVelocity(), is_at(10, 5, 0.1F));

    rider->setDynamic(false);
    EXPECT_EQ(rider->getVelocity(), Vec2::ZERO);
}

TEST_F(Space, InfiniteMassAndMomentDoNotYield) {
    PhysicsBody* plough = add(PhysicsBody::createCircle(10, {PHYSICS_INFINITY, 0, 0}), {0, 0});
    plough->setVelocity({100, 0});
    PhysicsBody* box = add_box({60, 8});
    box->setRotationEnable(false);
    play(60);
    EXPECT_THAT(plough->getVelocity(), is_at(100, 0, 0.01F));
    EXPECT_THAT(box->getVelocity().x, within(10, 100));
    EXPECT_NEAR(box->getRotation(), 0, 1e-3F);
}

TEST_F(Space, EachWayOfSteppingCoversItsTime) {
    PhysicsBody* ball = add_ball({0, 0}, {60, 0});
    int updates = 0;
    world->setPreUpdateCallback([&] { updates += 1; });
    world->setPostUpdateCallback([&] { updates += 100; });
    world->setUpdateRate(4);
    play(7);
    EXPECT_THAT(place_of(ball).x, within(0.1F, 4));
    EXPECT_EQ(updates, 707);

    world->setSubsteps(3);
    world->setSpeed(2);
    EXPECT_EQ(world->getUpdateRate(), 1);
    play(1);
    EXPECT_THAT(place_of(ball).x, within(0.1F, 12));

    world->setFixedUpdateRate(25);
    play(5);
    EXPECT_THAT(place_of(ball).x, within(0.1F, 21.6F));

    world->setAutoStep(false);
    play(5);
    world->step(0.5F);
    EXPECT_THAT(place_of(ball).x, within(0.1F, 51.6F));
}

TEST_F(Space, ABodyFollowsItsNodeThroughItsParents) {
    Node* layer = Node::create();
    layer->setPosition(100, 50);
    layer->setRotation(90);
    layer->setScale(2, 2);
    scene->addChild(layer);
    Node* node = Node::create();
    node->setContentSize({20, 10});
    node->setPosition(5, 0);
    PhysicsBody* body = PhysicsBody::createBox({20, 10});
    node->setPhysicsBody(body);
    layer->addChild(node);
    play(1);
    EXPECT_THAT(body->getPosition(), is_at(110, 20, 1e-3F));
    EXPECT_THAT(body->getRotation(), within(0.01F, 90));
    EXPECT_THAT(body->getMass(), within(0.01F, 80));
    EXPECT_THAT(body->local2World({1, 0}), is_at(110, 19, 1e-3F));
    EXPECT_THAT(body->world2Local({110, 19}), is_at(1, 0, 1e-3F));

    body->setVelocity({0, -60});
    play(10);
    EXPECT_THAT(node->getPosition(), is_at(10, 0, 1e-2F));

    body->setMass(7);
    node->setPosition(0, 0);
    layer->setScale(1, 1);
    play(1);
    EXPECT_THAT(body->getPosition(), is_at(105, 39, 1e-2F));
    EXPECT_EQ(body->getMass(), 7);
    EXPECT_THAT(body->getFirstShape()->getArea(), within(0.01F, 200));
}

TEST_F(Space, OffsetsShiftTheBodyButNotItsNode) {
    Node* node = Node::create();
    node->setRotation(20);
    PhysicsBody* body = PhysicsBody::createCircle(5);
    node->setPhysicsBody(body);
    EXPECT_EQ(body->getRotationOffset(), 20);
    body->setRotationOffset(70);
    body->setPositionOffset({30, 0});
    scene->addChild(node);
    play(3);
    EXPECT_THAT(body->local2World({1, 0}), is_at(30, -1, 1e-3F));
    EXPECT_THAT(body->getPosition(), is_at(0, 0, 1e-3F));
    EXPECT_THAT(node->getPosition(), is_at(0, 0, 1e-3F));
    EXPECT_FLOAT_EQ(node->getRotation(), 20);
}

TEST_F(Game, ABodyOnAChildNodeRidesWithItsParent) {
    PhysicsBody* hero = add_ball({0, 0}, {30, 0});
    PhysicsBody* foot = add(PhysicsBody::createCircle(2), {0, -20}, hero->getNode());
    foot->setDynamic(false);
    play(60);
    EXPECT_THAT(place_of(foot), is_at(0, -20, 1e-3F));
    EXPECT_LT(foot->getPosition().distance(place_of(hero) + Vec2(0, -20)), 2);
}

TEST_F(Space, ADisabledBodyWaitsWithItsVelocity) {
    PhysicsBody* ball = add_ball({0, 0}, {60, 0});
    play(10);
    ball->setEnabled(false);
    play(10);
    EXPECT_EQ(world->getShape({10, 0}), nullptr);
    ball->setEnabled(true);
    play(10);
    EXPECT_THAT(place_of(ball), is_at(20, 0, 1e-3F));
}

}  // namespace
}  // namespace cocos2d
