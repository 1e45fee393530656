#include "cocos2d.h"

static_assert(__cplusplus == 201103L, "The switch must leave a game's standard alone.");

int main() {
    cocos2d::Scene* scene = cocos2d::Scene::createWithPhysics();
    cocos2d::Node* ball = cocos2d::Node::create();
    ball->setPhysicsBody(cocos2d::PhysicsBody::createCircle(10));
    scene->addChild(ball);
    scene->onEnter();
    for (int i = 0; i < 60; ++i) {
        scene->stepPhysicsAndNavigation(1.0F / 60);
    }
    return ball->getPosition().y < -45 ? 0 : 1;
}
