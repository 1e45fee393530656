#include "game.hpp"

namespace cocos2d {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

TEST_F(Game, Defaults) {
    EXPECT_EQ(world->getGravity(), Vec2(0, -98));
    PhysicsBody* bare = PhysicsBody::create();
    bare->addShape(PhysicsShapeCircle::create(5));
    EXPECT_EQ(bare->getMass(), 1);
    EXPECT_EQ(bare->getMoment(), 200);
    EXPECT_EQ(bare->getCategoryBitmask(), -1);
    EXPECT_EQ(bare->getCollisionBitmask(), -1);
    EXPECT_EQ(bare->getContactTestBitmask(), 0);
    EXPECT_EQ(bare->getVelocityLimit(), PHYSICS_INFINITY);

    PhysicsBody* walls = PhysicsBody::createEdgeBox({10, 10});
    EXPECT_FALSE(walls->isDynamic());
    EXPECT_EQ(walls->getMass(), PHYSICS_INFINITY);
    EXPECT_EQ(walls->getFirstShape()->getFriction(), 0.5F);
}

TEST_F(Game, MassFollowsTheShapes) {
    PhysicsBody* body = PhysicsBody::createCircle(10);
    EXPECT_THAT(body->getMass(), within(0.01F, 31.416F));
    EXPECT_THAT(body->getMoment(), within(0.01F, 1570.8F));
    PhysicsShape* box = body->addShape(PhysicsShapeBox::create({4, 5}, {1, 0, 0}));
    box->setTag(3);
    box->setDensity(2);
    EXPECT_THAT(body->getMass(), within(0.01F, 71.416F));
    body->addShape(PhysicsShapeBox::create({4, 5}, {1, 0, 0}), false);
    body->removeShape(3);
    EXPECT_THAT(body->getMass(), within(0.01F, 31.416F));
    body->setMass(-1);
    body->addMass(10);
    EXPECT_THAT(body->getMass(), within(0.01F, 41.416F));
    body->addMass(-100);
    EXPECT_EQ(body->getMass(), 1);
}

TEST_F(Game, APolygonIsTheHullOfItsPoints) {
    const Vec2 dented[] = {{0, 0}, {0, 10}, {5, 3}, {10, 10}, {10, 0}};
    PhysicsShapePolygon* polygon = PhysicsShapePolygon::create(dented, 5, {1, 0, 0}, Vec2::ZERO, 2);
    std::vector<Vec2> points(static_cast<std::size_t>(polygon->getPointsCount()));
    polygon->getPoints(points.data());
    EXPECT_THAT(points, ElementsAre(Vec2(0, 0), Vec2(10, 0), Vec2(10, 10), Vec2(0, 10)));
    EXPECT_THAT(polygon->getCenter(), is_at(5, 5, 1e-4F));
    EXPECT_THAT(polygon->getArea(), within(0.01F, 192.57F));
    EXPECT_THAT(polygon->getMoment(), within(0.01F, 12838));
    EXPECT_THAT(PhysicsShapePolygon::calculateMoment(1, dented, 5, {1, 0}), within(0.01F, 64.744F));
}

TEST_F(Space, ScaleStretchesAndMirrorsShapesButOnlyResizesCircles) {
    const Vec2 corners[] = {{0, 0}, {10, 0}, {0, 10}};
    PhysicsBody* body = add(PhysicsBody::createPolygon(corners, 3), {0, 0});
    auto* circle = PhysicsShapeCircle::create(4, PHYSICSSHAPE_MATERIAL_DEFAULT, {0, 100});
    auto* chain = PhysicsShapeEdgeChain::create(corners, 3);
    body->addShape(circle);
    body->addShape(chain, false);
    body->getNode()->setScale(2, 2);
    play(1);
    body->getNode()->setScale(-3, 1);
    play(1);
    EXPECT_EQ(circle->getRadius(), 8);
    EXPECT_EQ(circle->getOffset(), Vec2(0, 200));
    EXPECT_THAT(chain->getCenter(), is_at(-10, 10.0F / 3, 1e-3F));
    EXPECT_EQ(world->getShape({-15, 2.5F}), body->getFirstShape());
    EXPECT_TRUE(body->getFirstShape()->containsPoint({-15, 2.5F}));
    EXPECT_FALSE(body->getFirstShape()->containsPoint({2, 2}));
}

TEST_F(Space, RaysSeeEverythingUntilTheCallbackHasHadEnough) {
    PhysicsBody* ball = add_ball({100, 0});
    ball->getFirstShape()->setSensor(true);
    ball->setCategoryBitmask(0);
    ball->setCollisionBitmask(0);
    add(PhysicsBody::createEdgeBox({20, 20}), {150, 0});
    add_block({0, 0});
    play(1);

    std::vector<float> fractions;
    const auto collect = [&](PhysicsWorld&, const PhysicsRayCastInfo& info, void* more) {
        fractions.push_back(std::round(info.fraction * 200));
        if (info.shape->getBody() == ball) {
            EXPECT_THAT(info.contact, is_at(90, 0, 1e-3F));
            EXPECT_THAT(info.normal, is_at(-1, 0, 1e-3F));
        }
        return more != nullptr;
    };
    world->rayCast(collect, {0, 0}, {200, 0}, this);
    EXPECT_THAT(fractions, UnorderedElementsAre(0, 90, 139, 159));
    world->rayCast(collect, {0, 0}, {200, 0}, nullptr);
    EXPECT_EQ(fractions.size(), 5U);
}

TEST_F(Space, RectanglesGoByBoundingBoxesAndPointsByOutlines) {
    PhysicsShape* ball = add_ball({0, 0})->getFirstShape();
    PhysicsShape* sensor = add_block({0, 0})->getFirstShape();
    sensor->setSensor(true);
    add_ball({100, 0});
    play(1);

    std::vector<PhysicsShape*> found;
    const auto collect = [&](PhysicsWorld&, PhysicsShape& shape, void*) {
        found.push_back(&shape);
        return true;
    };
    world->queryRect(collect, {9, 9, 5, 5}, nullptr);
    EXPECT_THAT(found, UnorderedElementsAre(ball, sensor));
    found.clear();
    world->queryPoint(collect, {9, 9}, nullptr);
    EXPECT_THAT(found, ElementsAre(sensor));
    EXPECT_EQ(world->getShapes({1, 1}).size(), 2);
    EXPECT_EQ(world->getShape({1, 1}), ball);
    EXPECT_EQ(world->getShape({9, 9}), nullptr);
}

TEST_F(Space, ARaysCallbackMayRemoveWhatItHits) {
    add_ball({50, 0});
    add_ball({100, 0})->setTag(7);
    add_ball({100, 100})->setTag(8);
    play(1);
    world->rayCast(
        [](PhysicsWorld&, const PhysicsRayCastInfo& info, void*) {
            info.shape->getBody()->getNode()->removeFromParent();
            return true;
        },
        {0, 0}, {200, 0}, nullptr);
    play(1);
    EXPECT_EQ(world->getBody(7), nullptr);
    EXPECT_EQ(world->getAllBodies().size(), 1);
    world->removeBody(8);
    EXPECT_TRUE(world->getAllBodies().empty());
}

}  // namespace
}  // namespace cocos2d
