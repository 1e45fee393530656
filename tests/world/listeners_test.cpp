// The callbacks: who hears what, in which order, and what a callback may do.
#include "support.hpp"

#include <set>
#include <stdexcept>

namespace carom::test {
namespace {

/// Writes b, p, P and s for begin, pre-solve, post-solve and separate.
ContactListener diarist(std::string& diary, bool accept_begin = true, bool accept_pre_solve = true) {
    return {.begin = [&diary, accept_begin](const Contact&) { return diary += 'b', accept_begin; },
            .pre_solve = [&diary, accept_pre_solve](Contact&) { return diary += 'p', accept_pre_solve; },
            .post_solve = [&diary](const Contact&) { diary += 'P'; },
            .separate = [&diary](const Contact&) { diary += 's'; }};
}

/// A 1 kg box that stands on a floor from the first step on.
class Listeners : public ::testing::Test {
  protected:
    World world = strict_world();
    BodyId floor = add_floor(world);
    BodyId box = add(world, {.position = {0, 0.5F}, .tag = 7, .user_data = 70}, Box{1, 1}, {.user_data = 71});
    scope::Bodies pair{floor, box};
    std::string diary;
};

TEST_F(Listeners, HearBeginThenEachStepThenSeparate) {
    world.listen(pair, diarist(diary));
    run(world, 3);
    world.teleport(box, {0, 9}, 0);
    EXPECT_EQ(diary, "bpPpPpP");
    run(world, 3);
    EXPECT_EQ(diary, "bpPpPpPs");
}

TEST_F(Listeners, HearBeforeSolveOnceAStepBetweenTheBeginsAndThePreSolves) {
    const BodyId other = add(world, {.position = {5, 0.5F}}, Box{1, 1});
    ContactListener listener = diarist(diary);
    listener.before_solve = [&] { diary += '|'; };
    world.listen(scope::Body{floor}, listener);
    run(world, 2);
    EXPECT_EQ(diary, "bb|ppPP|ppPP");

    run(world, 120);
    diary.clear();
    run(world, 2);
    world.listen(scope::AllContacts{}, {.before_solve = [&] { world.set_velocity(other, {0, 6}); }});
    run(world, 1);
    EXPECT_EQ(diary, "|||pP");
    EXPECT_GT(world.position(other).y, 0.59F);
}

TEST_F(Listeners, HearNothingWhileThePairSleeps) {
    world.listen(pair, diarist(diary));
    run(world, 120);
    diary.clear();
    run(world, 10);
    world.set_awake(box, true);
    run(world, 1);
    EXPECT_EQ(diary, "pP");
}

TEST_F(Listeners, AddedToATouchingPairHearItBegin) {
    run(world, 120);
    world.listen(pair, diarist(diary));
    run(world, 1);
    EXPECT_EQ(diary.substr(0, 1), "b");
}

TEST_F(Listeners, ASensorGetsBeginAndSeparateOnly) {
    world.set_def(shape_of(world, floor), {.sensor = true});
    world.listen(pair, diarist(diary));
    run(world, 60);
    EXPECT_EQ(diary, "bs");
}

TEST_F(Listeners, ABeginVetoLastsUntilThePairParts) {
    const ListenerId veto = world.listen(pair, diarist(diary, false));
    run(world, 60);
    EXPECT_EQ(diary, "bs");
    EXPECT_NEAR(world.velocity(box).y, -10, 1e-3);
    world.destroy(veto);
    world.set_def(box, {.position = {0, 1}});
    run(world, 60);
    EXPECT_NEAR(world.position(box).y, 0.5, 0.01);
}

TEST_F(Listeners, APreSolveVetoLastsOneStep) {
    run(world, 5);
    const ListenerId veto = world.listen(pair, diarist(diary, true, false));
    run(world, 1);
    EXPECT_EQ(diary, "bp");
    EXPECT_NEAR(world.velocity(box).y, -10 * dt, 0.005);
    world.destroy(veto);
    run(world, 30);
    EXPECT_NEAR(world.position(box).y, 0.5, 0.01);
}

TEST_F(Listeners, OneVetoStandsWhateverTheOthersSay) {
    world.listen(pair, diarist(diary));
    world.listen(pair, {.begin = [](const Contact&) { return false; }});
    world.listen(pair, diarist(diary));
    run(world, 60);
    EXPECT_EQ(diary, "bbss");
    EXPECT_LT(world.position(box).y, -4);
}

TEST_F(Listeners, AFrictionOverrideLastsOneStep) {
    world.set_def(shape_of(world, floor), {.friction = 0});
    world.set_velocity(box, {5, 0});
    world.listen(pair, {.pre_solve = [&, calls = 0](Contact& contact) mutable {
                     EXPECT_EQ(contact.friction, 0);
                     contact.friction = ++calls == 10 ? 0.5F : 0;
                     return true;
                 }});
    run(world, 20);
    EXPECT_NEAR(world.velocity(box).x, 5 - 0.5 * 10 * dt, 0.002);
}

TEST_F(Listeners, PreSolveSeesTheLoadOfTheLastStep) {
    std::vector<float> loads;
    world.listen(pair, {.pre_solve = [&](Contact& contact) {
                     loads.push_back(contact.normal_impulse);
                     return true;
                 }});
    run(world, 20);
    EXPECT_EQ(loads.front(), 0);
    EXPECT_NEAR(loads.back(), world.mass_properties(box).mass * 10 * dt, 0.002);
}

TEST_F(Listeners, ARestitutionOverrideLastsOneStep) {
    world.set_gravity({});
    world.set_def(box, {.position = {0, 1}, .velocity = {0, -4}});
    world.listen(pair, {.pre_solve = [first = true](Contact& contact) mutable {
                     contact.restitution = std::exchange(first, false) ? 0.5F : contact.restitution;
                     return true;
                 }});
    run(world, 20);
    EXPECT_NEAR(world.velocity(box).y, 2, 0.02);
    world.set_velocity(box, {0, -4});
    run(world, 20);
    EXPECT_NEAR(world.velocity(box).y, 0, 0.02);
}

TEST_F(Listeners, ASurfaceVelocityOverrideDragsSideBForOneStep) {
    for (const auto& [scope, sign] : {std::pair{pair, 1.0F}, std::pair{scope::Bodies{box, floor}, -1.0F}}) {
        run(world, 10);
        const ListenerId belt = world.listen(scope, {.pre_solve = [](Contact& contact) {
                                                 contact.surface_velocity = {3, 50};
                                                 return true;
                                             }});
        run(world, 1);
        EXPECT_TRUE(within(world.velocity(box), {sign * 0.6F * 10 * dt, 0}, 0.01F));
        world.destroy(belt);
        run(world, 2);
        EXPECT_NEAR(world.velocity(box).x, 0, 0.01);
    }
}

TEST_F(Listeners, PostSolveGivesTheWeightOfARestingBox) {
    Contact last;
    world.listen(pair, {.post_solve = [&](const Contact& contact) { last = contact; }});
    run(world, 20);
    EXPECT_NEAR(last.normal_impulse, 10 * dt, 1e-3);
    EXPECT_NEAR(last.friction_impulse, 0, 1e-3);
    EXPECT_TRUE(within(last.normal, {0, 1}, 1e-4F));
}

TEST_F(Listeners, PostSolveImpulsesAreTheChangeOfMomentum) {
    world.set_gravity({});
    for (const float speed : {3.0F, 20.0F, 300.0F}) {
        const BodyId ball = add(world, {.position = {-90, 0.9F}, .velocity = {speed / 5, -speed}, .mass = 2},
                                Circle{0.3F}, {.restitution = 0.5F});
        Vec2 impulse{};
        float approach_speed = 0;
        world.listen(scope::Bodies{floor, ball}, {.post_solve = [&](const Contact& contact) {
                         impulse += contact.normal_impulse * contact.normal;
                         impulse += contact.friction_impulse * perpendicular(contact.normal);
                         approach_speed = std::max(approach_speed, contact.approach_speed);
                     }});
        for (int i = 0; i < 20; ++i) {
            const Vec2 before = world.velocity(ball);
            impulse = {};
            run(world, 1);
            EXPECT_TRUE(within(impulse, 2 * (world.velocity(ball) - before), 0.002F * speed)) << "step " << i;
        }
        EXPECT_NEAR(approach_speed, speed, 0.01);
        world.destroy(ball);
    }
}

TEST_F(Listeners, ASeparateStillDescribesARemovedBody) {
    int separates = 0;
    world.listen(scope::Tags{7, 0}, {.separate = [&](const Contact& contact) {
                     ++separates;
                     EXPECT_EQ(contact.a.body, box);
                     EXPECT_EQ(contact.a.tag, 7);
                     EXPECT_EQ(contact.a.body_user_data, 70U);
                     EXPECT_EQ(contact.a.shape_user_data, 71U);
                     EXPECT_EQ(world.tag(box), 7);
                     EXPECT_EQ(world.user_data(box), 70U);
                     EXPECT_FALSE(world.exists(box));
                 }});
    run(world, 2);
    world.destroy(box);
    add(world, {.position = {9, 9}, .tag = 8, .user_data = 80});
    EXPECT_EQ(separates, 0);
    run(world, 2);
    EXPECT_EQ(separates, 1);
}

TEST_F(Listeners, EndWithWhatTheyNameAfterItsLastSeparate) {
    const ListenerId by_body = world.listen(scope::Body{box}, diarist(diary));
    const ListenerId by_shape = world.listen(scope::Shape{shape_of(world, box)}, {});
    const ListenerId owned = world.listen(scope::AllContacts{}, {.owner = box});
    const ListenerId other = world.listen(scope::Body{floor}, {});
    run(world, 1);
    world.destroy(box);
    run(world, 1);
    EXPECT_EQ(diary, "bpPs");
    EXPECT_FALSE(world.exists(by_body) || world.exists(by_shape) || world.exists(owned));
    EXPECT_TRUE(world.exists(other));
}

TEST_F(Listeners, MayRemoveThemselvesAndAddOthers) {
    ListenerId self;
    self = world.listen(pair, {.pre_solve = [&, note = std::string(100, 'x')](Contact&) {
                            EXPECT_TRUE(world.destroy(self));
                            for (int i = 0; i < 50; ++i) {
                                world.listen(scope::Group{i + 1}, {});
                            }
                            diary += note;
                            return true;
                        }});
    run(world, 5);
    EXPECT_EQ(diary.size(), 100U);
    EXPECT_FALSE(world.exists(self));
}

TEST_F(Listeners, ABodyRemovedInBeginPushesNothing) {
    world.set_gravity({});
    const BodyId shell = add(world, {.position = {-3, 0.6F}, .velocity = {8, 0}, .mass = 100}, Circle{0.2F});
    world.listen(scope::Bodies{shell, box}, {.begin = [&](const Contact&) { return world.destroy(shell); }});
    EXPECT_EQ(story(run(world, 30)), "begin separate");
    EXPECT_TRUE(within(world.position(box), {0, 0.5F}, 1e-5F));
}

TEST_F(Listeners, LaterOnesHearNothingOfABodyThatAnEarlierOneRemoved) {
    std::string later;
    world.listen(pair, diarist(diary));
    world.listen(pair, {.begin = [&](const Contact&) { return world.destroy(box); }});
    world.listen(scope::AllContacts{}, diarist(later));
    EXPECT_EQ(story(run(world, 3)), "begin separate");
    EXPECT_EQ(diary, "bs");
    EXPECT_EQ(later, "");
}

TEST_F(Listeners, WhatACallbackChangesIsKept) {
    BodyId spark;
    world.listen(pair, {.begin = [&](const Contact&) {
                     spark = add(world, {.position = {5, 5}, .velocity = {1, 0}, .gravity_scale = 0});
                     EXPECT_EQ(world.position(spark), (Vec2{5, 5}));
                     return world.set_velocity(box, {0, 20});
                 }});
    run(world, 60);
    EXPECT_NEAR(world.velocity(box).y, 10, 0.2);
    EXPECT_NEAR(world.position(spark).x, 6, 0.02);
}

TEST_F(Listeners, AnExceptionIsPassedOnOnceTheStepIsDone) {
    const auto fail = [](const Contact&) -> bool { throw std::runtime_error("from a callback"); };
    const BodyId faller = add(world, {.position = {9, 50}});
    world.listen(pair, {.begin = fail, .pre_solve = fail, .post_solve = fail, .separate = fail});
    world.listen(pair, diarist(diary));
    EXPECT_THROW(world.step(dt), std::runtime_error);
    EXPECT_THROW(world.step(dt), std::runtime_error);
    world.destroy(box);
    EXPECT_THROW(world.step(dt), std::runtime_error);
    EXPECT_TRUE(world.step(dt));
    EXPECT_EQ(diary, "bpPpPs");
    EXPECT_NEAR(world.velocity(faller).y, -40 * dt, 1e-4);
}

TEST_F(Listeners, AChainOrConcavePolygonIsOneShape) {
    world.destroy(box);
    const ShapeDef ice{.friction = 0, .filter = reports_all};
    add_static(world, {0, 5}, Chain{{{-2, 0}, {0, 0}, {1, 0.01F}, {2, 0}, {9, 0}}}, ice);
    add(world, {.position = {-1, 5.5F}, .velocity = {0.5F, 0}});
    EXPECT_EQ(story(run(world, 400)), "begin");
    add(world, {.position = {20, 0}}, Polygon{{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 0}, {3, 0}, {3, 2}, {0, 2}}}, ice);
    EXPECT_EQ(story(run(world, 30)), "begin");
}

TEST_F(Listeners, ARollingOrSlidingBodyBeginsOnce) {
    world.destroy(box);
    for (const Geometry& geometry : std::vector<Geometry>{Circle{0.5F}, Box{2, 1}, Capsule{{-1, 0}, {1, 0}, 0.5F}}) {
        const BodyId body =
            add(world, {.position = {-90, 0.7F}, .velocity = {25, 0}}, geometry, {.filter = reports_all});
        EXPECT_EQ(story(run(world, 300)), "begin") << geometry.index();
        world.destroy(body);
        run(world, 1);
    }
}

TEST_F(Listeners, AForceFromPostSolveActsInTheNextStep) {
    world.set_gravity({});
    world.listen(pair, {.post_solve = [&, first = true](const Contact&) mutable {
                     world.apply_force(box, {0, std::exchange(first, false) ? 60.0F : 0});
                 }});
    run(world, 5);
    EXPECT_NEAR(world.velocity(box).y, 1, 1e-3);
}

/// Four overlapping sensors, so six pairs. Each has its own tag and category. The last two share a group.
class Scopes : public ::testing::Test {
  protected:
    using Pairs = std::multiset<std::string>;

    void SetUp() override {
        for (unsigned i = 0; i < 4; ++i) {
            const Filter filter{.category = Categories{1} << i, .group = i < 2 ? 0 : 5};
            bodies.push_back(add(world, {.tag = i}, Circle{1}, {.filter = filter, .sensor = true}));
        }
    }

    /// The tags of each pair that begins, side A first.
    Pairs heard(const Scope& scope) {
        Pairs pairs;
        const ListenerId listener =
            world.listen(scope, {.begin = [&](const Contact& contact) {
                             pairs.insert(std::to_string(contact.a.tag) + std::to_string(contact.b.tag));
                             return true;
                         }});
        run(world, 2);
        world.destroy(listener);
        run(world, 1);
        return pairs;
    }

    World world = strict_world(weightless);
    std::vector<BodyId> bodies;
};

TEST_F(Scopes, AllContactsHearsOnlyWhatReports) {
    EXPECT_EQ(heard(scope::AllContacts{}), Pairs{});
    world.set_filter(bodies[0], {.contact_test = 2 | 4});
    EXPECT_EQ(heard(scope::AllContacts{}).size(), 2U);
}

TEST_F(Scopes, ABodyOrShapeIsSideAOfAllItsPairs) {
    EXPECT_EQ(heard(scope::Body{bodies[1]}), (Pairs{"10", "12", "13"}));
    EXPECT_EQ(heard(scope::Shape{shape_of(world, bodies[2])}), (Pairs{"20", "21", "23"}));
}

TEST_F(Scopes, APairArrivesInTheOrderThatItWasNamed) {
    EXPECT_EQ(heard(scope::Bodies{bodies[0], bodies[2]}), Pairs{"02"});
    EXPECT_EQ(heard(scope::Bodies{bodies[2], bodies[0]}), Pairs{"20"});
    EXPECT_EQ(heard(scope::Shapes{shape_of(world, bodies[3]), shape_of(world, bodies[1])}), Pairs{"31"});
    EXPECT_EQ(heard(scope::Tags{1, 2}), Pairs{"12"});
    EXPECT_EQ(heard(scope::Tags{2, 1}), Pairs{"21"});
    EXPECT_EQ(heard(scope::Layers{8, 1 | 2}), (Pairs{"30", "31"}));
}

TEST_F(Scopes, AGroupHearsEachPairWithAMemberOnce) {
    Pairs pairs = heard(scope::Group{5});
    EXPECT_EQ(pairs.erase("23") + pairs.erase("32"), 1U);
    EXPECT_EQ(pairs, (Pairs{"20", "21", "30", "31"}));
}

TEST_F(Scopes, AShapesTagOverridesItsBodys) {
    world.set_def(shape_of(world, bodies[0]), {.sensor = true, .tag = 9});
    EXPECT_EQ(heard(scope::Tags{0, 1}), Pairs{});
    EXPECT_EQ(heard(scope::Tags{9, 1}), Pairs{"91"});
}

TEST_F(Scopes, NamingAPairDoesNotOverrideItsMasks) {
    world.set_filter(bodies[0], {.mask = 2});
    EXPECT_EQ(heard(scope::Body{bodies[0]}), Pairs{"01"});
}

TEST_F(Scopes, NamingAPairIsNotEnoughWhenBothSidesMustAsk) {
    world.set_def({.gravity = {}, .report_when = ReportWhen::both});
    EXPECT_EQ(heard(scope::Body{bodies[0]}), Pairs{});
}

}  // namespace
}  // namespace carom::test
