#include "game.hpp"

#include <cstdlib>
#include <random>
#include <set>

namespace cocos2d {
namespace {

void keep_for_frame(Ref* object) {
    object->retain();
    object->autorelease();
}

/// A crowd, changed at random between frames and from every callback. Some of it moves to a second scene and back.
class Meddling : public Game, public testing::WithParamInterface<unsigned> {
  protected:
    using Change = std::function<void()>;

    Meddling() {
        elsewhere->retain();
        elsewhere->onEnter();
    }

    ~Meddling() override {
        elsewhere->onExit();
        elsewhere->release();
    }

    float any(float size) { return std::uniform_real_distribution<float>(-size, size)(random); }
    bool one_in(unsigned odds) { return random() % odds == 0; }
    void do_one_of(std::initializer_list<Change> changes) { changes.begin()[random() % changes.size()](); }

    PhysicsBody* anybody() {
        const PhysicsWorld* other = elsewhere->getPhysicsWorld();
        const auto& bodies = (one_in(8) && !other->getAllBodies().empty() ? other : world)->getAllBodies();
        return bodies.at(static_cast<ssize_t>(random()) % bodies.size());
    }

    void meddle() {
        if (!meddles) {
            return;
        }
        if (world->getAllBodies().size() < 20) {
            one_in(2) ? add_ball({any(80), any(80)}, {any(900), any(900)}) : add_box({any(80), any(80)});
            return;
        }
        PhysicsBody* body = anybody();
        PhysicsBody* other = anybody();
        keep_for_frame(body->getNode());
        do_one_of({[&] { change_node(body->getNode(), other->getNode()); }, [&] { change_body(body); },
                   [&] { change_shapes(body, other); }, [&] { change_joints(body, other); }, [&] { query(); }});
    }

    void change_node(Node* node, Node* other) {
        const auto move_to = [&](Node* parent) {
            keep_for_frame(parent);
            node->removeFromParent();
            if (node->getParent() == nullptr && parent->getScene() != nullptr) {
                parent->addChild(node);
            }
        };
        do_one_of({
            [&] { node->removeFromParent(); },
            [&] { node->setPhysicsBody(PhysicsBody::createCircle(8)); },
            [&] { node->setPosition(any(80), any(80)); },
            [&] { node->setScale(any(2), any(2)); },
            [&] { move_to(scene); },
            [&] { move_to(one_in(2) ? elsewhere : other); },
        });
    }

    void change_body(PhysicsBody* body) {
        do_one_of({
            [&] { one_in(30) ? world->removeAllBodies() : body->removeFromWorld(); },
            [&] { body->setEnabled(!body->isEnabled()); },
            [&] { body->setDynamic(!body->isDynamic()); },
            [&] { body->setVelocity(Vec2(any(900), any(900))); },
            [&] { body->applyImpulse(Vec2(any(900), any(900)), Vec2(any(9), any(9))); },
            [&] { body->setMass(one_in(4) ? PHYSICS_INFINITY : std::exp(any(6))); },
            [&] { body->setRotationEnable(!body->isRotationEnabled()); },
        });
    }

    void change_shapes(PhysicsBody* body, PhysicsBody* other) {
        do_one_of({
            [&] { body->setCollisionBitmask(one_in(2) ? 0 : -1); },
            [&] { body->setContactTestBitmask(-static_cast<int>(random() % 4)); },
            [&] { body->removeAllShapes(); },
            [&] { body->removeShape(body->getFirstShape()); },
            [&] { body->addShape(other->getFirstShape()); },
            [&] { body->addShape(PhysicsShapeEdgeBox::create(Size(30, 30)), false)->setContactTestBitmask(-1); },
        });
    }

    void join(PhysicsBody* a, PhysicsBody* b) {
        PhysicsJoint* joint = nullptr;
        do_one_of({
            [&] { joint = PhysicsJointPin::construct(a, b, place_of(a)); },
            [&] { joint = PhysicsJointFixed::construct(a, b, place_of(a)); },
            [&] { joint = PhysicsJointLimit::construct(a, b, Vec2::ZERO, Vec2::ZERO); },
            [&] { joint = PhysicsJointSpring::construct(a, b, Vec2::ZERO, Vec2::ZERO, 500, 5); },
            [&] { joint = PhysicsJointGear::construct(a, b, 0, 2); },
            [&] { joint = PhysicsJointMotor::construct(a, b, any(5)); },
        });
        joint->setBreakForce(std::exp(10 + any(5)));
        joint->onBreak = [this](PhysicsJoint& broken) { one_in(2) ? world->removeJoint(&broken) : meddle(); };
        world->addJoint(joint);
    }

    void change_joints(PhysicsBody* body, PhysicsBody* other) {
        if (body->getJoints().empty()) {
            return body != other ? join(body, other) : world->removeAllJoints(one_in(2));
        }
        PhysicsJoint* joint = body->getJoints()[0];
        do_one_of({
            [&] { world->removeJoint(joint, one_in(2)); },
            [&] { joint->setEnable(!joint->isEnabled()); },
            [&] { joint->setCollisionEnable(!joint->isCollisionEnabled()); },
            [&] {
                keep_for_frame(joint->getBodyA());
                keep_for_frame(joint->getBodyB());
                joint->removeFormWorld();
                (one_in(2) ? world : elsewhere->getPhysicsWorld())->addJoint(joint);
            },
        });
    }

    void query() {
        const auto visit = [this](PhysicsWorld&, PhysicsShape& shape, void*) {
            EXPECT_NE(shape.getBody(), nullptr);
            if (one_in(8)) {
                meddle();
            }
            return true;
        };
        const auto hit = [&](PhysicsWorld& in, const PhysicsRayCastInfo& info, void* data) {
            return visit(in, *info.shape, data);
        };
        do_one_of({
            [&] { world->queryPoint(visit, Vec2(any(80), any(80)), nullptr); },
            [&] { world->queryRect(visit, Rect(any(80), any(80), 40, 40), nullptr); },
            [&] { world->rayCast(hit, Vec2(-100, any(80)), Vec2(100, any(80)), nullptr); },
            [&] { world->setDebugDrawMask(one_in(4) ? PhysicsWorld::DEBUGDRAW_ALL : PhysicsWorld::DEBUGDRAW_NONE); },
        });
    }

    bool check_and_meddle(PhysicsContact& contact) {
        EXPECT_NE(contact.getShapeA()->getBody(), nullptr);
        EXPECT_NE(contact.getShapeB()->getBody(), nullptr);
        if (one_in(8)) {
            meddle();
        }
        return !one_in(8);
    }

    Scene* elsewhere = Scene::createWithPhysics();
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
    world->setPreUpdateCallback([&] { meddle(); });
    world->setPostUpdateCallback([&] { meddle(); });
    testing::internal::CaptureStdout();
    for (int frame = 0; frame < 150; ++frame) {
        meddle();
        meddle();
        elsewhere->stepPhysicsAndNavigation(frame_time);
        play(1);
    }
    meddles = false;
    world->removeAllBodies();
    elsewhere->getPhysicsWorld()->removeAllBodies();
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
