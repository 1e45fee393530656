// The tests call only what Cocos2d-x offers to games. Those in files named stock_* also pass on its own module, 3.17.2
// and 4.0, which is where their figures come from.
#pragma once

#include "cocos2d.h"

#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

namespace cocos2d {

inline void PrintTo(const Vec2& v, std::ostream* out) { *out << "(" << v.x << ", " << v.y << ")"; }

inline auto within(float percent, float expected) {
    return testing::FloatNear(expected, std::abs(expected) * percent / 100);
}

MATCHER_P3(is_at, x, y, tolerance, "") { return arg.distance(Vec2(x, y)) <= tolerance; }

constexpr float frame_time = 1.0F / 60;

/// A running scene with physics.
class Game : public testing::Test {
  protected:
    Game() {
        scene->retain();
        scene->onEnter();
    }

    ~Game() override {
        for (EventListenerPhysicsContact* listener : listeners_) {
            scene->getEventDispatcher()->removeEventListener(listener);
        }
        scene->onExit();
        scene->cleanup();
        scene->release();
        PoolManager::getInstance()->getCurrentPool()->clear();
    }

    void play(int frames) {
        for (int i = 0; i < frames; ++i) {
            scene->getScheduler()->update(frame_time);
            scene->stepPhysicsAndNavigation(frame_time);
            PoolManager::getInstance()->getCurrentPool()->clear();
        }
    }

    /// The body asks for every contact.
    PhysicsBody* add(PhysicsBody* body, const Vec2& position, Node* parent = nullptr) {
        Node* node = Node::create();
        node->setPosition(position);
        node->setPhysicsBody(body);
        body->setContactTestBitmask(-1);
        (parent != nullptr ? parent : scene)->addChild(node);
        return body;
    }

    PhysicsBody* add_ball(const Vec2& position, const Vec2& velocity = Vec2::ZERO, float restitution = 0.5F) {
        PhysicsBody* ball = add(PhysicsBody::createCircle(10, {0.1F, restitution, 0.5F}), position);
        ball->setVelocity(velocity);
        return ball;
    }

    PhysicsBody* add_box(const Vec2& position) { return add(PhysicsBody::createBox({40, 20}), position); }

    PhysicsBody* add_block(const Vec2& position, const Size& size = {40, 40}) {
        PhysicsBody* block = add(PhysicsBody::createBox(size, {0.1F, 1, 1}), position);
        block->setDynamic(false);
        return block;
    }

    /// Its top is at y = 0.
    PhysicsBody* add_floor() { return add_block({0, -50}, {4000, 100}); }

    static Vec2 place_of(const PhysicsBody* body) { return body->getNode()->getPosition(); }

    /// Its handlers can be replaced afterwards. Those that are not write to `heard`: b, p, s and e for begin,
    /// pre-solve, post-solve and separate.
    EventListenerPhysicsContact* listen(EventListenerPhysicsContact* listener = EventListenerPhysicsContact::create()) {
        listener->onContactBegin = [this](PhysicsContact&) { return note('b'); };
        listener->onContactPreSolve = [this](PhysicsContact&, PhysicsContactPreSolve&) { return note('p'); };
        listener->onContactPostSolve = [this](PhysicsContact&, const PhysicsContactPostSolve&) { note('s'); };
        listener->onContactSeparate = [this](PhysicsContact&) { note('e'); };
        listeners_.push_back(listener);
        scene->getEventDispatcher()->addEventListenerWithFixedPriority(listener, static_cast<int>(listeners_.size()));
        return listener;
    }

    bool note(char letter) {
        heard += letter;
        return true;
    }

    Scene* scene = Scene::createWithPhysics();
    PhysicsWorld* world = scene->getPhysicsWorld();
    std::string heard;

  private:
    std::vector<EventListenerPhysicsContact*> listeners_;
};

/// The same with no gravity.
class Space : public Game {
  protected:
    Space() { world->setGravity(Vec2::ZERO); }
};

}  // namespace cocos2d
