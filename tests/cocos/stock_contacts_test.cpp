#include "game.hpp"

namespace cocos2d {
namespace {

using testing::MatchesRegex;

/// A ball on its way to a block, which it reaches after half a second.
class Shot : public Space {
  protected:
    bool bounced() { return ball->getVelocity().x < 0; }

    PhysicsBody* block = add_block({80, 0});
    PhysicsBody* ball = add_ball({0, 0}, {103, 0});
    EventListenerPhysicsContact* listener = listen();
};

TEST_F(Shot, AnOrdinaryPair) {
    play(90);
    EXPECT_THAT(heard, MatchesRegex("b(ps)+e"));
    EXPECT_THAT(ball->getVelocity().x, within(2, -51.5F));
}

TEST_F(Shot, BothContactTestsMustPass) {
    block->setContactTestBitmask(0);
    play(90);
    EXPECT_EQ(heard, "");
    EXPECT_TRUE(bounced());
}

TEST_F(Shot, MasksThatDoNotMatch) {
    block->setCollisionBitmask(0);
    play(90);
    EXPECT_EQ(heard, "be");
    EXPECT_FALSE(bounced());
}

TEST_F(Shot, APositiveGroupOverridesTheMasks) {
    block->setCollisionBitmask(0);
    block->setGroup(3);
    ball->setGroup(3);
    play(90);
    EXPECT_THAT(heard, MatchesRegex("b(ps)+e"));
}

TEST_F(Shot, ANegativeGroupIsSilent) {
    block->setGroup(-3);
    ball->setGroup(-3);
    play(90);
    EXPECT_EQ(heard, "");
    EXPECT_FALSE(bounced());
}

TEST_F(Shot, BeginSaysNo) {
    listener->onContactBegin = [&](PhysicsContact&) { return !note('b'); };
    play(90);
    EXPECT_EQ(heard, "be");
    EXPECT_FALSE(bounced());
}

TEST_F(Shot, PreSolveSaysNo) {
    listener->onContactPreSolve = [&](PhysicsContact&, PhysicsContactPreSolve&) { return !note('p'); };
    play(90);
    EXPECT_THAT(heard, MatchesRegex("bp{33,37}e"));
    EXPECT_FALSE(bounced());
}

TEST_F(Shot, PreSolveIgnores) {
    listener->onContactPreSolve = [&](PhysicsContact&, PhysicsContactPreSolve& solve) {
        solve.ignore();
        return note('p');
    };
    play(90);
    EXPECT_EQ(heard, "bpe");
    EXPECT_FALSE(bounced());
}

TEST_F(Shot, ASensor) {
    block->getFirstShape()->setSensor(true);
    play(90);
    EXPECT_THAT(heard, MatchesRegex("bp{33,37}e"));
    EXPECT_FALSE(bounced());
}

TEST_F(Shot, TwoBodiesThatAreNotDynamic) {
    ball->setDynamic(false);
    ball->setVelocity({103, 0});
    play(90);
    EXPECT_THAT(heard, MatchesRegex("bp{33,37}e"));
}

TEST_F(Shot, NodesThatTheGameMovesMeetInThatFrame) {
    ball->setDynamic(false);
    Vec2 normal;
    listener->onContactBegin = [&](PhysicsContact& contact) {
        normal = contact.getContactData()->normal;
        return note('b');
    };
    play(2);
    ball->getNode()->setPosition(80, 28);
    play(2);
    EXPECT_EQ(heard, "bpp");
    EXPECT_THAT(normal, is_at(0, -1, 1e-3F));
    ball->getNode()->setPosition(80, 32);
    play(1);
    EXPECT_EQ(heard, "bppe");
}

TEST_F(Shot, APairThatBeganAsGhostsStaysSo) {
    block->setCollisionBitmask(0);
    play(40);
    block->setCollisionBitmask(-1);
    play(50);
    EXPECT_EQ(heard, "be");
    EXPECT_THAT(ball->getVelocity(), is_at(103, 0, 1e-3F));
}

TEST_F(Shot, TheContactDescribesThePairAndKeepsAPointer) {
    listener->onContactBegin = [&](PhysicsContact& contact) {
        EXPECT_EQ(contact.getEventCode(), PhysicsContact::EventCode::BEGIN);
        EXPECT_EQ(contact.getShapeA()->getBody(), ball);
        EXPECT_EQ(contact.getPreContactData(), nullptr);
        EXPECT_EQ(contact.getContactData()->count, 1);
        EXPECT_THAT(contact.getContactData()->points[0], is_at(60, 0, 2));
        EXPECT_THAT(contact.getContactData()->normal, is_at(1, 0, 1e-3F));
        contact.setData(this);
        return true;
    };
    listener->onContactPreSolve = [&](PhysicsContact& contact, PhysicsContactPreSolve& solve) {
        EXPECT_NE(contact.getPreContactData(), nullptr);
        EXPECT_EQ(solve.getRestitution(), 0.5F);
        solve.setRestitution(1);
        return true;
    };
    listener->onContactPostSolve = [&](PhysicsContact& contact, const PhysicsContactPostSolve& solve) {
        EXPECT_EQ(contact.getData(), this);
        EXPECT_EQ(solve.getRestitution(), 1);
        EXPECT_EQ(solve.getFriction(), 0.5F);
    };
    play(90);
    EXPECT_EQ(heard, "e");
    EXPECT_THAT(ball->getVelocity().x, within(2, -103));
}

class Breakout : public Shot, public testing::WithParamInterface<float> {};

TEST_P(Breakout, ABallBouncesOffTheBrickThatBeginRemoves) {
    ball->setVelocity({GetParam(), 0});
    listener->onContactBegin = [&](PhysicsContact&) {
        block->getNode()->removeFromParent();
        return note('b');
    };
    listener->onContactSeparate = [&](PhysicsContact& contact) {
        EXPECT_EQ(contact.getShapeB()->getBody()->getNode(), nullptr);
        note('e');
    };
    play(90);
    EXPECT_EQ(heard, "bpse");
    EXPECT_THAT(ball->getVelocity(), is_at(-GetParam() / 2, 0, GetParam() / 50));
}

INSTANTIATE_TEST_SUITE_P(Speeds, Breakout, testing::Values(103, 310, 640, 950, 1400));

TEST_F(Game, RemovalBetweenStepsSeparatesAtOnce) {
    add_floor();
    PhysicsBody* box = add_box({0, 9.95F});
    play(30);
    listen();
    play(2);
    box->getNode()->removeFromParent();
    EXPECT_EQ(heard, "pspse");
}

TEST_F(Game, ASurfaceVelocityDragsShapeA) {
    PhysicsBody* floor = add_floor();
    PhysicsBody* circle = add(PhysicsBody::createCircle(1000), {0, 1500});
    circle->setDynamic(false);
    PhysicsBody* riders[] = {add_box({0, 12}), add_ball({-200, 12}), add_box({0, 2512})};
    riders[1]->setRotationEnable(false);
    listen()->onContactPreSolve = [&](PhysicsContact& contact, PhysicsContactPreSolve& solve) {
        const PhysicsBody* a = contact.getShapeA()->getBody();
        solve.setSurfaceVelocity({a == floor || a == circle ? -10.0F : 10.0F, 0});
        return true;
    };
    play(90);
    for (PhysicsBody* rider : riders) {
        EXPECT_THAT(rider->getVelocity().x, within(10, 10));
    }
}

TEST_F(Space, OfTwoShapesOfAKindTheOneThatMovedIsA) {
    PhysicsBody* first = add_box({0, 0});
    PhysicsBody* second = add_box({0, 100});
    add_box({100, 0});
    add_box({100, 100})->setVelocity({-100, 0});
    first->setVelocity({100, 0});
    listen()->onContactBegin = [&](PhysicsContact& contact) {
        EXPECT_TRUE(contact.getShapeA()->getBody() == first || contact.getShapeB()->getBody() == second);
        return note('b');
    };
    play(45);
    EXPECT_EQ(std::count(heard.begin(), heard.end(), 'b'), 2);
}

TEST_F(Space, ListenersHearTheirOwnScope) {
    PhysicsBody* block = add_block({80, 0}, {40, 400});
    PhysicsBody* first = add_ball({0, 0}, {100, 0});
    PhysicsBody* second = add_ball({-20, 50}, {100, 0});
    add_ball({-40, 100}, {100, 0})->setGroup(5);
    const auto hear = [&](EventListenerPhysicsContact* listener, char letter) {
        listen(listener);
        listener->onContactBegin = [this, letter](PhysicsContact&) { return note(letter); };
        listener->onContactPreSolve = nullptr;
        listener->onContactPostSolve = nullptr;
        listener->onContactSeparate = nullptr;
    };
    hear(EventListenerPhysicsContactWithGroup::create(5)->clone(), '3');
    hear(EventListenerPhysicsContactWithShapes::create(second->getFirstShape(), block->getFirstShape())->clone(), '2');
    hear(EventListenerPhysicsContactWithBodies::create(block, first)->clone(), '1');
    play(90);
    EXPECT_EQ(heard, "123");
}

}  // namespace
}  // namespace cocos2d
