// Contacts that only the solve can find: a third body drives two others together within the step.
#include "random_worlds.hpp"

namespace carom::test {
namespace {

/// A striker hits a ball, which has a target a little way behind it. All three are alike.
struct Row {
    explicit Row(std::uint64_t seed) {
        Dice dice(seed);
        const Circle circle{dice.between(0.3F, 2)};
        const ShapeDef surface{.restitution = dice.one_in(2) ? 1.0F : 0};
        ShapeDef apart = surface;  // The striker and the target pass through each other.
        apart.filter.group = -1;
        const Vec2 along = direction(dice.between(-pi, pi));
        velocity = dice.between(6, 15) * along;
        add(world, {.position = -(2 * circle.radius + dice.between(0, 0.5F)) * along, .velocity = velocity}, circle,
            apart);
        ball = add(world, {}, circle, surface);
        place = (2 * circle.radius + dice.between(0.006F, 0.029F)) * along;
        target = add(world, {.position = place, .awake = dice.one_in(2)}, circle, apart);
    }

    void listen(ContactListener listener) { world.listen(scope::Bodies{ball, target}, std::move(listener)); }

    World world = strict_world({.gravity = {}});
    BodyId ball;
    BodyId target;
    Vec2 place;
    Vec2 velocity;
};

constexpr std::uint64_t rows = 60;

TEST(UnforeseenContacts, AVetoComesBeforeAnyImpulse) {
    for (std::uint64_t seed = 0; seed < rows; ++seed) {
        Row row(seed);
        int vetoes = 0;
        const auto veto = [&](const Contact&) { return ++vetoes < 0; };
        row.listen(seed % 2 == 0 ? ContactListener{.begin = veto} : ContactListener{.pre_solve = veto});
        run(row.world, 12);
        EXPECT_GT(vetoes, 0) << seed;
        EXPECT_EQ(row.world.velocity(row.target), Vec2{}) << seed;
        EXPECT_EQ(row.world.position(row.target), row.place) << seed;
    }
}

TEST(UnforeseenContacts, ABodyRemovedInBeginTakesNoMomentumWithIt) {
    for (std::uint64_t seed = 0; seed < rows; ++seed) {
        Row row(seed);
        row.listen({.begin = [&](const Contact& contact) {
            EXPECT_EQ(row.world.velocity(row.target), Vec2{}) << seed;
            return row.world.destroy(contact.b.body);
        }});
        run(row.world, 12);
        ASSERT_EQ(row.world.bodies().size(), 2U) << seed;
        const Vec2 sum = row.world.velocity(row.world.bodies()[0]) + row.world.velocity(row.ball);
        EXPECT_TRUE(within(sum, row.velocity, 1e-3F)) << seed;
    }
}

TEST(UnforeseenContacts, AcceptingOneChangesNothingEvenIfTheStepIsSolvedAgain) {
    for (std::uint64_t seed = 0; seed < rows; ++seed) {
        Row silent(seed);
        Row heard(seed);
        // Any call that could change the world makes the step solve again.
        heard.listen({.begin = [&](const Contact&) { return seed % 2 == 0 || heard.world.set_gravity({}); }});
        run(silent.world, 12);
        EXPECT_GT(count(run(heard.world, 12), EventType::begin), 0) << seed;
        EXPECT_EQ(heard.world.state_hash(), silent.world.state_hash()) << seed;
    }
}

}  // namespace
}  // namespace carom::test
