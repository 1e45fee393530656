#include "game.hpp"

#include <cstdlib>
#include <random>
#include <set>

namespace cocos2d {
namespace {

/// A crowd in a box, changed at random between frames and from every callback.
class Meddling : public Game, public testing::WithParamInterface<unsigned> {
  protected:
    float any(float size) { return std::uniform_real_distribution<float>(-size, size)(random); }

    PhysicsBody* anybody() {
        return world->getAllBodies().at(static_cast<ssize_t>(random()) % world->getAllBodies().size());
    }

    void meddle() {
        if (world->getAllBodies().size() < 20) {
            random() % 2 == 0 ? add_ball({any(80), any(80)}, {any(900), any(900)}) : add_box({any(80), any(80)});
            return;
        }
        PhysicsBody* body = anybody();
        PhysicsBody* other = anybody();
        Node* node = body->getNode();
        node->retain();
        node->autorelease();
        const std::function<void()> changes[] = {
            [&] { node->removeFromParent(); },
            [&] { body->removeFromWorld(); },
            [&] { node->setPhysicsBody(PhysicsBody::createCircle(8)); },
            [&] { body->setEnabled(!body->isEnabled()); },
            [&] { body->setDynamic(!body->isDynamic()); },
            [&] {
                body->setVelocity({any(900), any(900)});
            },
            [&] { body->setCollisionBitmask(-static_cast<int>(random() % 2)); },
            [&] { body->setContactTestBitmask(-static_cast<int>(random() % 4)); },
            [&] { body->removeAllShapes(); },
            [&] { body->addShape(other->getFirstShape()); },
            [&] { body->removeShape(body->getFirstShape()); },
            [&] { body->setMass(random() % 4 == 0 ? PHYSICS_INFINITY : std::exp(any(6))); },
            [&] { body->setRotationEnable(!body->isRotationEnabled()); },
            [&] {
                body->applyImpulse({any(900), any(900)}, {any(9), any(9)});
            },
            [&] { world->removeAllJoints(random() % 2 == 0); },
            [&] {
                node->removeFromParent();
                scene->addChild(node);
            },
            [&] {
                body->addShape(PhysicsShapeEdgeBox::create({30, 30}), false)->setContactTestBitmask(-1);
            },
            [&] { node->setPosition(any(80), any(80)); },
            [&] { node->setScale(any(2), any(2)); },
            [&] {
                world->queryPoint([](PhysicsWorld&, PhysicsShape&, void*) { return true; }, {0, 0}, nullptr);
            },
            [&] { world->addJoint(body != other ? PhysicsJointPin::construct(body, other, place_of(body)) : nullptr); },
            [&] { world->removeJoint(body->getJoints().empty() ? nullptr : body->getJoints()[0], random() % 2 == 0); },
        };
        changes[random() % std::size(changes)]();
    }

    bool check_and_meddle(PhysicsContact& contact) {
        EXPECT_NE(contact.getShapeA()->getBody(), nullptr);
        EXPECT_NE(contact.getShapeB()->getBody(), nullptr);
        if (meddles && random() % 8 == 0) {
            meddle();
        }
        return random() % 8 != 0;
    }

    std::mt19937 random{GetParam()};
    bool meddles = true;
};

TEST_P(Meddling, EveryBeginGetsOneSeparate) {
    std::set<const PhysicsContact*> open;
    int begins = 0;
    EventListenerPhysicsContact* listener = listen();
    listener->onContactBegin = [&](PhysicsContact& contact) {
        ++begins;
        EXPECT_TRUE(open.insert(&contact).second);
        return check_and_meddle(contact);
    };
    listener->onContactPreSolve = [&](PhysicsContact& contact, PhysicsContactPreSolve&) {
        EXPECT_TRUE(open.contains(&contact));
        return check_and_meddle(contact);
    };
    listener->onContactPostSolve = [&](PhysicsContact& contact, const PhysicsContactPostSolve&) {
        EXPECT_TRUE(open.contains(&contact));
        check_and_meddle(contact);
    };
    listener->onContactSeparate = [&](PhysicsContact& contact) {
        EXPECT_EQ(open.erase(&contact), 1U);
        check_and_meddle(contact);
    };
    testing::internal::CaptureStdout();
    for (int frame = 0; frame < 150; ++frame) {
        meddle();
        meddle();
        play(1);
    }
    meddles = false;
    world->removeAllBodies();
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
    EXPECT_GT(begins, 30);
    EXPECT_TRUE(open.empty());
}

unsigned seed_count() {
    const char* const given = std::getenv("CAROM_RANDOM_WORLDS");
    return given != nullptr ? static_cast<unsigned>(std::strtoul(given, nullptr, 10)) : 12;
}

INSTANTIATE_TEST_SUITE_P(Seeds, Meddling, testing::Range(0U, seed_count()));

/// A ball rests on the floor, and two bodies are far away.
class MovedShape : public Game {
  protected:
    MovedShape() {
        add_floor();
        listener = listen();
        play(10);
    }

    PhysicsBody* ball = add_ball({0, 10}, Vec2::ZERO, 0);
    PhysicsShape* shape = ball->getFirstShape();
    PhysicsBody* taker = add_block({500, 500});
    PhysicsBody* bystander = add_block({-500, 500});
    EventListenerPhysicsContact* listener = nullptr;
};

TEST_F(MovedShape, HasABodyInItsSeparateEvenIfItsNewOneDropsIt) {
    listener->onContactPreSolve = [&](PhysicsContact&, PhysicsContactPreSolve&) {
        taker->removeShape(taker->addShape(shape));
        return true;
    };
    const PhysicsBody* last_body = nullptr;
    listener->onContactSeparate = [&](PhysicsContact&) { last_body = shape->getBody(); };
    play(2);
    EXPECT_EQ(last_body, ball);
}

TEST_F(MovedShape, EndsOnOneBodyIfItsSeparateGivesItToAnother) {
    listener->onContactSeparate = [&](PhysicsContact&) { bystander->addShape(shape); };
    taker->addShape(shape);
    EXPECT_EQ(shape->getBody(), taker);
    EXPECT_FALSE(bystander->getShapes().contains(shape));
}

TEST_F(MovedShape, OutlivesTheCallIfItsSeparateRemovesItsNewNode) {
    listener->onContactSeparate = [&](PhysicsContact&) { taker->getNode()->removeFromParent(); };
    EXPECT_EQ(taker->addShape(shape)->getBody()->getWorld(), nullptr);
    play(1);
    EXPECT_EQ(world->getAllBodies().size(), 3);
}

}  // namespace
}  // namespace cocos2d
