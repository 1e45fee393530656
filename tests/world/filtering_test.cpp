// Who collides and who reports, against the rules written out plainly.
#include "random_worlds.hpp"

#include <set>

namespace carom::test {
namespace {

/// Two overlapping circles, far from every other couple.
struct Couple {
    Vec2 place;
    BodyId a;
    BodyId b;
    JointId joint;
};

struct Verdict {
    bool solid = false;
    bool reports = false;
};

Verdict by_the_rules(const World& world, const Couple& couple) {
    const ShapeDef a = world.def(shape_of(world, couple.a));
    const ShapeDef b = world.def(shape_of(world, couple.b));
    const bool same_group = a.filter.group == b.filter.group;
    const bool joined = couple.joint && !world.def(couple.joint).collide;
    const auto either_is = [&](BodyType type) { return world.type(couple.a) == type || world.type(couple.b) == type; };
    if (joined || (same_group && a.filter.group < 0) ||
        !(either_is(BodyType::dynamic) || either_is(BodyType::kinematic))) {
        return {};
    }
    const bool collides = (same_group && a.filter.group > 0) ||
                          ((a.filter.category & b.filter.mask) != 0 && (b.filter.category & a.filter.mask) != 0);
    const bool a_asks = (a.filter.contact_test & b.filter.category) != 0;
    const bool b_asks = (b.filter.contact_test & a.filter.category) != 0;
    const std::array reports{a_asks || b_asks, a_asks && b_asks, collides};
    return {collides && !a.sensor && !b.sensor && either_is(BodyType::dynamic),
            reports.at(static_cast<std::size_t>(world.def().report_when))};
}

Filter random_filter(Dice& dice) {
    constexpr Categories top = Categories{1} << 63U;
    constexpr std::array<Categories, 7> sets{0, 1, 2, top, top | 1, Categories{1} << 32U, all_categories};
    return {dice.pick(sets), dice.pick(sets), dice.one_in(2) ? 0 : dice.below(4) - 2, dice.pick(sets)};
}

void change_something(World& world, const Couple& couple, Dice& dice) {
    const BodyId body = dice.one_in(2) ? couple.a : couple.b;
    const int choice = dice.below(10);
    if (choice < 6) {
        world.set_filter(body, random_filter(dice));
    } else if (choice == 6) {
        ShapeDef def = world.def(shape_of(world, body));
        def.sensor = dice.one_in(3);
        world.set_def(shape_of(world, body), def);
    } else if (choice == 7) {
        world.set_type(body, static_cast<BodyType>(std::min(dice.below(4), 2)));
    } else if (couple.joint) {
        world.set_def(couple.joint, {.collide = dice.one_in(2)});
    }
}

std::vector<Couple> add_couples(World& world, int couples) {
    std::vector<Couple> all;
    for (int i = 0; i < couples; ++i) {
        Couple couple{{5 * static_cast<float>(i), 0}, {}, {}, {}};
        couple.a = add(world, {.position = couple.place}, Circle{0.5F});
        couple.b = add(world, {.position = couple.place + Vec2{0.5F, 0}}, Circle{0.5F});
        couple.joint = i % 4 == 0 ? world.create_joint(couple.a, couple.b, LimitJoint{.max = 3}) : JointId{};
        all.push_back(couple);
    }
    return all;
}

void expect_the_rules(ReportWhen report_when) {
    World world = strict_world({.gravity = {}, .report_when = report_when});
    Dice dice(1);
    const std::vector<Couple> couples = add_couples(world, 120);
    std::set<BodyId> reporting;
    for (int round = 0; round < repeats(40, 12); ++round) {
        for (const Couple& couple : couples) {
            change_something(world, couple, dice);
        }
        for (const Event& event : run(world, 1)) {
            for (const BodyId body : {event.contact.a.body, event.contact.b.body}) {
                ASSERT_TRUE(event.type == EventType::begin ? reporting.insert(body).second
                                                           : reporting.erase(body) == 1);
            }
        }
        for (const Couple& couple : couples) {
            const Verdict wanted = by_the_rules(world, couple);
            const float distance = world.position(couple.b).x - world.position(couple.a).x;
            SCOPED_TRACE(::testing::Message() << "round " << round << ", couple at " << couple.place);
            ASSERT_EQ(distance > 0.501F, wanted.solid);
            ASSERT_EQ(reporting.contains(couple.a), wanted.reports);
            ASSERT_EQ(world.contacts(couple.a).size(), wanted.solid || wanted.reports ? 1U : 0U);
            if (wanted.solid) {
                world.teleport(couple.a, couple.place, 0);
                world.teleport(couple.b, couple.place + Vec2{0.5F, 0}, 0);
            }
        }
    }
}

TEST(Filtering, RandomChangesFollowTheRulesWhenEitherSideMayAsk) { expect_the_rules(ReportWhen::either); }
TEST(Filtering, RandomChangesFollowTheRulesWhenBothSidesMustAsk) { expect_the_rules(ReportWhen::both); }
TEST(Filtering, RandomChangesFollowTheRulesWhenCollidingPairsReport) { expect_the_rules(ReportWhen::colliding); }

TEST(Filtering, ShapesOfOneBodyIgnoreEachOther) {
    World world = strict_world(weightless);
    const ShapeDef eager{.filter = {.group = 1, .contact_test = all_categories}};
    const BodyId body = add(world, {}, Box{1, 1}, eager);
    world.add_shape(body, Circle{0.6F}, eager);
    EXPECT_EQ(story(run(world, 5)), "");
    EXPECT_EQ(world.position(body), (Vec2{0, 0}));
}

TEST(Filtering, ABodysSetterReachesEveryShapeThatItHasNow) {
    World world = strict_world();
    const BodyId body = add(world, {});
    const ShapeId second = world.add_shape(body, Circle{1});
    const Filter filter{4, 5, -6, 7};
    world.set_filter(body, filter);
    EXPECT_TRUE(world.filter(shape_of(world, body)) == filter);
    EXPECT_TRUE(world.filter(second) == filter);
    EXPECT_TRUE(world.filter(world.add_shape(body, Circle{1})) == Filter{});
}

TEST(Filtering, AChangeToTheGroundDropsASleeper) {
    World world = strict_world();
    const BodyId floor = add_floor(world);
    const BodyId box = add(world, {.position = {0, 0.5F}});
    run(world, 120);
    ASSERT_FALSE(world.is_awake(box));
    world.set_filter(floor, {.mask = 2});
    run(world, 1);
    EXPECT_NEAR(world.velocity(box).y, -10 * dt, 1e-4);
}

TEST(Filtering, AChangeMakesSleepersThatOverlapCollideOrReport) {
    World world = strict_world({.gravity = {}});
    const BodyId a = add(world, {}, Circle{0.5F}, {.filter = {.mask = 0}});
    const BodyId b = add(world, {.position = {0.5F, 0}}, Circle{0.5F});
    run(world, 120);
    ASSERT_FALSE(world.is_awake(a));
    world.set_filter(a, {.mask = 0, .contact_test = 1});
    EXPECT_EQ(story(run(world, 1)), "begin");
    run(world, 120);
    world.set_filter(a, {});
    run(world, 60);
    EXPECT_GT(world.position(b).x - world.position(a).x, 0.98);
}

TEST(Filtering, LayersAndFreshCategoriesShareSixtyFourBits) {
    World world;
    std::vector<ErrorCode> errors;
    world.set_error_handler([&](const Error& error) { errors.push_back(error.code); });
    EXPECT_EQ(world.layer("world"), 1U);
    EXPECT_EQ(world.next_category(), 2U);
    EXPECT_EQ(world.layer("coin"), 4U);
    EXPECT_EQ(world.layer_names(), (std::vector<std::string>{"world", "", "coin"}));
    for (unsigned bit = 3; bit < 64; ++bit) {
        EXPECT_EQ(world.next_category(), Categories{1} << bit);
    }
    EXPECT_EQ(world.next_category(), 0U);
    EXPECT_EQ(world.layer("one too many"), 0U);
    EXPECT_EQ(world.layer("coin"), 4U);
    EXPECT_EQ(errors, std::vector(2, ErrorCode::limit_reached));
}

TEST(Filtering, AFreshGroupIsOneThatNoShapeHasHad) {
    World world = strict_world();
    add(world, {}, Box{1, 1}, {.filter = {.group = 1}});
    world.set_filter(add(world, {}), {.group = -2});
    std::set<std::int32_t> seen{1, -2};
    for (int i = 0; i < 4; ++i) {
        const std::int32_t positive = world.next_group(GroupKind::colliding);
        const std::int32_t negative = world.next_group(GroupKind::non_colliding);
        EXPECT_TRUE(positive > 0 && seen.insert(positive).second);
        EXPECT_TRUE(negative < 0 && seen.insert(negative).second);
    }
}

TEST(Filtering, GroupsDoNotWrapRound) {
    World world;
    world.set_error_handler([](const Error& error) { EXPECT_EQ(error.code, ErrorCode::limit_reached); });
    add(world, {}, Box{1, 1}, {.filter = {.group = INT32_MAX}});
    add(world, {}, Box{1, 1}, {.filter = {.group = INT32_MIN}});
    const std::int32_t positive = world.next_group(GroupKind::colliding);
    const std::int32_t negative = world.next_group(GroupKind::non_colliding);
    EXPECT_TRUE(positive >= 0 && positive != INT32_MAX);
    EXPECT_TRUE(negative <= 0 && negative != INT32_MIN);
}

}  // namespace
}  // namespace carom::test
