// Where the module parts from the stock one: its defects, carom's extras, and bad input.
#include "game.hpp"

#include <limits>
#include <random>

namespace cocos2d {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

std::string log_of(const std::function<void()>& action) {
    testing::internal::CaptureStdout();
    action();
    return testing::internal::GetCapturedStdout();
}

TEST_F(Space, NothingLeavesAnEdgeBox) {
    add(PhysicsBody::createEdgeBox({400, 300}, {0.1F, 1, 0}), {0, 0});
    std::mt19937 random(1);
    std::uniform_real_distribution<float> speed(-20000, 20000);
    for (int i = 0; i < 20; ++i) {
        PhysicsBody* ball = add_ball({0, 0}, {speed(random), speed(random)}, 1);
        ball->setGroup(-1);
    }
    play(120);
    for (PhysicsBody* body : world->getAllBodies()) {
        EXPECT_LT(std::abs(place_of(body).x), 200);
        EXPECT_LT(std::abs(place_of(body).y), 150);
    }
}

TEST_F(Space, ABulletHitsAMovingBody) {
    PhysicsBody* target = add_box({1000, 0});
    add_ball({0, 0}, {17000, 0})->setBullet(true);
    play(10);
    EXPECT_GT(target->getVelocity().x, 1000);
}

TEST_F(Game, AOneWayShapeLetsABallUpAndHoldsIt) {
    add_block({0, 50}, {200, 10})->getFirstShape()->setOneWay({0, 1});
    PhysicsBody* ball = add_ball({0, 0}, {0, 150}, 0);
    play(240);
    EXPECT_THAT(place_of(ball), is_at(0, 65, 0.5F));
}

TEST_F(Game, AJointBreaksUnderItsLoad) {
    PhysicsBody* lamp = add_ball({0, -100});
    PhysicsJoint* cord = PhysicsJointDistance::construct(add_block({0, 0}), lamp, Vec2::ZERO, Vec2::ZERO);
    cord->setBreakForce(lamp->getMass() * 150);
    cord->onBreak = [&](PhysicsJoint& joint) {
        note(joint.isEnabled() ? '?' : 'x');
        world->removeJoint(&joint);
    };
    world->addJoint(cord);
    play(30);
    EXPECT_EQ(heard, "");
    world->setGravity({0, -200});
    play(30);
    EXPECT_EQ(heard, "x");
    EXPECT_LT(place_of(lamp).y, -110);
}

TEST_F(Space, ExplainNamesTheRule) {
    PhysicsBody* hero = add_ball({0, 0});
    PhysicsBody* ghost = add_ball({100, 0});
    ghost->getNode()->setName("ghost");
    EXPECT_TRUE(world->explain(*hero, *ghost).collides);

    ghost->setCollisionBitmask(0);
    const PhysicsExplanation why = world->explain(*hero, *ghost);
    EXPECT_FALSE(why.collides);
    EXPECT_TRUE(why.reports);
    EXPECT_THAT(why.reason, HasSubstr("ghost"));
    EXPECT_THAT(why.reason, HasSubstr("mask"));

    world->addJoint(PhysicsJointFixed::construct(hero, ghost, {50, 0}));
    EXPECT_THAT(world->explain(*hero, *ghost).reason, HasSubstr("join"));
    EXPECT_TRUE(world->explain(*add_block({0, 0}), *add_block({0, 0})).reports);
}

TEST_F(Game, TheStateHashTellsRunsApart) {
    const auto hash_after_a_throw = [&](float speed) {
        Scene* other = Scene::createWithPhysics();
        other->onEnter();
        add(PhysicsBody::createCircle(5), {0, 0}, other)->setVelocity({speed, 0});
        other->stepPhysicsAndNavigation(frame_time);
        return other->getPhysicsWorld()->getStateHash();
    };
    EXPECT_EQ(hash_after_a_throw(10), hash_after_a_throw(10));
    EXPECT_NE(hash_after_a_throw(10), hash_after_a_throw(10.001F));
}

TEST_F(Space, OneListenersVetoStandsAndALeftGroupIsForgotten) {
    PhysicsBody* block = add_block({80, 0});
    PhysicsBody* ball = add_ball({0, 0}, {100, 0});
    for (const int group : {-1, 0}) {
        block->setGroup(group);
        ball->setGroup(group);
    }
    listen()->onContactBegin = [](PhysicsContact&) { return false; };
    listen();
    play(90);
    EXPECT_EQ(heard, "bee");
    EXPECT_EQ(ball->getVelocity().x, 100);
}

TEST_F(Space, ACallbackMayAddAndRemoveShapes) {
    PhysicsBody* block = add_block({80, 0});
    add_ball({0, 0}, {100, 0});
    EventListenerPhysicsContact* listener = listen();
    listener->onContactBegin = [&](PhysicsContact&) {
        block->removeAllShapes();
        block->addShape(PhysicsShapeCircle::create(5, PHYSICSSHAPE_MATERIAL_DEFAULT, {0, 100}));
        return note('b');
    };
    listener->onContactSeparate = [&](PhysicsContact& contact) {
        note(contact.getShapeB()->getBody() == block ? 'e' : '?');
    };
    play(60);
    EXPECT_EQ(heard, "bpse");
    EXPECT_EQ(world->getShape({80, 0}), nullptr);
    EXPECT_EQ(world->getShape({80, 100}), block->getFirstShape());
}

TEST_F(Space, JointsStartFromTheBodiesAsTheyAre) {
    PhysicsBody* a = add_box({0, 0});
    PhysicsBody* b = add_box({100, 0});
    b->getNode()->setRotation(90);
    auto* rope = PhysicsJointLimit::construct(a, b, {20, 0}, Vec2::ZERO);
    auto* spring = PhysicsJointSpring::construct(a, b, Vec2::ZERO, {0, 10}, 100, 1);
    auto* coil = PhysicsJointRotarySpring::construct(a, b, 1e4F, 1);
    EXPECT_THAT(rope->getMax(), within(0.01F, 80));
    for (PhysicsJoint* joint :
         std::vector<PhysicsJoint*>{rope, spring, coil, PhysicsJointFixed::construct(a, b, {50, 0})}) {
        world->addJoint(joint);
    }
    play(60);
    EXPECT_THAT(spring->getRestLength(), within(0.01F, 110));
    EXPECT_THAT(coil->getRestAngle(), within(0.01F, 1.5708F));
    EXPECT_THAT(place_of(b), is_at(100, 0, 0.01F));
    EXPECT_THAT(b->getRotation(), within(0.01F, 90));
}

TEST_F(Space, ADisabledJointComesBackAndARatchetIsDrawnUpToItsStop) {
    PhysicsBody* wheel = add_box({100, 0});
    wheel->setAngularDamping(5);
    auto* ratchet = PhysicsJointRatchet::construct(add_block({0, 0}), wheel, 0, -0.5F);
    world->addJoint(ratchet);
    ratchet->setEnable(false);
    ratchet->setAngle(-0.5F);
    play(30);
    EXPECT_EQ(wheel->getRotation(), 0);
    ratchet->setEnable(true);
    play(120);
    EXPECT_GT(wheel->getRotation(), 28);
}

TEST_F(Space, ARemovedJointLetsGoAndCanComeBack) {
    PhysicsBody* a = add_box({0, 0});
    PhysicsBody* b = add_box({100, 0});
    PhysicsJoint* motor = PhysicsJointMotor::construct(a, b, 0);
    world->addJoint(motor);
    play(1);
    world->removeJoint(motor, false);
    EXPECT_EQ(motor->getWorld(), nullptr);
    EXPECT_TRUE(a->getJoints().empty());
    b->setAngularVelocity(2);
    play(1);
    EXPECT_EQ(a->getAngularVelocity(), 0);
    world->addJoint(motor);
    play(1);
    EXPECT_THAT(a->getAngularVelocity(), within(1, 1));
    world->removeAllJoints();
    EXPECT_TRUE(a->getJoints().empty());
}

TEST_F(Space, JointsComeAndGoInAnyOrder) {
    PhysicsBody* post = add_block({0, 500});
    std::vector<PhysicsBody*> wheels;
    std::vector<PhysicsJoint*> brakes;
    for (int i = 0; i < 20; ++i) {
        wheels.push_back(add_ball({50.0F * static_cast<float>(i), 0}));
        brakes.push_back(PhysicsJointMotor::construct(post, wheels.back(), 0));
    }
    std::mt19937 random(1);
    const auto toggle_some = [&] {
        for (int i = 0; i < 15; ++i) {
            PhysicsJoint* brake = brakes[random() % brakes.size()];
            brake->getWorld() != nullptr ? world->removeJoint(brake, false) : world->addJoint(brake);
        }
    };
    const auto toggle_in_callback = [&](PhysicsWorld&, PhysicsShape&, void*) {
        toggle_some();
        return false;
    };
    for (int round = 0; round < 20; ++round) {
        toggle_some();
        world->queryPoint(toggle_in_callback, {0, 500}, nullptr);
        for (PhysicsBody* wheel : wheels) {
            wheel->setAngularVelocity(2);
        }
        play(1);
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            EXPECT_NEAR(wheels[i]->getAngularVelocity(), brakes[i]->getWorld() != nullptr ? 0 : 2, 0.01F);
        }
    }
}

TEST_F(Space, ShapesAnswerTruly) {
    const Size size = PhysicsShapeBox::create({40, 10})->getSize();
    EXPECT_EQ(Vec2(size.width, size.height), Vec2(40, 10));
    Vec2 clockwise[] = {{0, 0}, {0, 6}, {6, 0}};
    EXPECT_EQ(PhysicsShapePolygon::calculateArea(clockwise, 3), 18);
    PhysicsShape::recenterPoints(clockwise, 3, {10, 0});
    EXPECT_THAT(clockwise[0], is_at(8, -2, 1e-4F));
}

TEST_F(Game, ANodeMayShrinkToNothingAndGrowAgain) {
    add_floor();
    PhysicsBody* box = add_box({0, 50});
    EXPECT_EQ(log_of([&] {
                  for (const Vec2& scale : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1e-4F), Vec2(1e-5F, 1e-5F), Vec2(1, 1)}) {
                      box->getNode()->setScale(scale.x, scale.y);
                      play(2);
                  }
              }),
              "");
    play(180);
    EXPECT_THAT(place_of(box), is_at(0, 10, 0.5F));
    EXPECT_THAT(box->getMass(), within(0.01F, 80));
}

TEST_F(Game, BadInputIsNamedAndTheGameGoesOn) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    PhysicsBody* a = add_ball({0, 0});
    PhysicsBody* b = add_ball({100, 0});
    play(1);
    EXPECT_THAT(log_of([&] { EXPECT_EQ(PhysicsShapeCircle::create(nan), nullptr); }), HasSubstr("finite"));
    EXPECT_THAT(log_of([&] { EXPECT_EQ(PhysicsShapeEdgeChain::create(nullptr, 0), nullptr); }), HasSubstr("few"));
    EXPECT_THAT(log_of([&] { EXPECT_EQ(PhysicsJointMotor::construct(a, a, 1), nullptr); }), HasSubstr("different"));
    EXPECT_THAT(log_of([&] { a->setVelocity({nan, 0}); }), HasSubstr("velocity"));
    EXPECT_THAT(log_of([&] { world->step(1); }), HasSubstr("setAutoStep"));
    world->addJoint(PhysicsJointGear::construct(a, b, 0, 0));
    EXPECT_THAT(log_of([&] { play(59); }), MatchesRegex("carom: [^\n]*ratio[^\n]*\n"));
    EXPECT_THAT(a->getVelocity(), is_at(0, -98, 0.1F));

    a->getNode()->setPosition(nan, 0);
    EXPECT_THAT(log_of([&] { play(1); }), HasSubstr("position"));
    EXPECT_THAT(a->getPosition(), is_at(0, -50, 2));
}

TEST_F(Game, DebugDrawingShowsWhatItsMaskAsksFor) {
    scene->setPosition(500, 0);
    add_floor();
    world->addJoint(PhysicsJointDistance::construct(add_box({0, 10}), add_ball({100, 10}), Vec2::ZERO, Vec2::ZERO));
    const auto marks_with = [&](int mask) {
        world->setDebugDrawMask(mask);
        play(5);
        return dynamic_cast<DrawNode&>(*scene->getChildren().at(3)).marks;
    };
    const auto shapes = marks_with(PhysicsWorld::DEBUGDRAW_SHAPE);
    ASSERT_EQ(shapes.size(), 3U);
    EXPECT_EQ(shapes[0].points[0], Vec2(-2000, -100));
    EXPECT_EQ(marks_with(PhysicsWorld::DEBUGDRAW_JOINT).at(0).color.g, 0.75F);
    EXPECT_EQ(marks_with(PhysicsWorld::DEBUGDRAW_CONTACT).size(), 3U);
    world->setDebugDrawMask(PhysicsWorld::DEBUGDRAW_NONE);
    EXPECT_EQ(scene->getChildren().size(), 3);
}

}  // namespace
}  // namespace cocos2d
