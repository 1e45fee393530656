#include <algorithm>
#include <random>

#include "scene_testing.hpp"

namespace carom::test {
namespace {

struct Party {
    BodyType type = BodyType::dynamic;
    bool enabled = true;
    ShapeDef shape{};
};

struct Arrangement {
    Party a{};
    Party b{};
    ReportWhen report_when = ReportWhen::either;
    std::optional<bool> joint_collides{};
    int listener = 0;
};

Arrangement random_arrangement(std::mt19937& random) {
    const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
    const auto random_side = [&] {
        Party side{.type = below(2) == 0 ? BodyType::dynamic : static_cast<BodyType>(below(3)),
                   .enabled = below(20) != 0};
        side.shape.filter = {.category = static_cast<Categories>(below(8)),
                             .mask = static_cast<Categories>(below(8)),
                             .group = below(4) - 1,
                             .contact_test = static_cast<Categories>(below(8))};
        side.shape.sensor = below(6) == 0;
        side.shape.tag = below(2);
        return side;
    };
    Arrangement setup{.a = random_side(),
                      .b = random_side(),
                      .report_when = static_cast<ReportWhen>(below(3)),
                      .listener = below(10)};
    if (below(4) == 0) {
        setup.joint_collides = below(2) == 0;
    }
    return setup;
}

// Two discs that start overlapping: a solid pair is pushed apart, and a reporting one begins at once.
struct Trial {
    explicit Trial(const Arrangement& setup) : world({.gravity = {}, .report_when = setup.report_when}) {
        a = world.create_body({.name = "a", .type = setup.a.type, .enabled = setup.a.enabled});
        b = world.create_body({.name = "b", .type = setup.b.type, .position = {1, 0}, .enabled = setup.b.enabled});
        const ShapeId shape_a = world.add_shape(a, Circle{1}, setup.a.shape);
        const ShapeId shape_b = world.add_shape(b, Circle{1}, setup.b.shape);
        if (setup.joint_collides) {
            world.create_joint(a, b, LimitJoint{.max = 100.0F}, {.collide = *setup.joint_collides});
        }
        const std::vector<Scope> scopes{scope::AllContacts{}, scope::Body{b},    scope::Shapes{shape_b, shape_a},
                                        scope::Group{1},      scope::Tags{0, 1}, scope::Layers{1, 2}};
        if (setup.listener < std::ssize(scopes)) {
            world.listen(scopes[static_cast<std::size_t>(setup.listener)],
                         {.begin = [](const Contact&) { return true; }});
        }
    }

    World world;
    BodyId a;
    BodyId b;
};

TEST(Explain, AgreesWithTheSimulation) {
    std::mt19937 random(8);
    std::array<int, 4> outcomes{};
    for (int i = 0; i < 4000; ++i) {
        Trial trial(random_arrangement(random));
        const Explanation explanation = trial.world.explain(trial.a, trial.b);
        bool reported = false;
        for (int step = 0; step < 3; ++step) {
            trial.world.step(1.0F / 60);
            reported |= !trial.world.events().empty();
        }
        const bool pushed = trial.world.position(trial.b).x - trial.world.position(trial.a).x > 1.001F;
        const PairExplanation& pair = explanation.pairs.at(0);
        ASSERT_EQ(explanation.collides, pushed) << "case " << i << ": " << pair.reason;
        ASSERT_EQ(explanation.events, reported) << "case " << i << ": " << pair.events_reason;
        ASSERT_FALSE(pair.reason.empty() || pair.change.empty() || pair.events_reason.empty() ||
                     pair.events_change.empty());
        ++outcomes[(pushed ? 2U : 0U) + (reported ? 1U : 0U)];
    }
    EXPECT_GT(*std::ranges::min_element(outcomes), 100) << "every outcome should be common";
}

PairExplanation explain_shapes(const std::string& player, const std::string& coin, const std::string& more = "") {
    const Scene scene = scene_with(R"("layers": ["world", "player", "coin"], "bodies": [
        {"name": "player", "shapes": [{"circle": 1, "category": ["player"], )" +
                                   player + R"(}]},
        {"name": "coin", "shapes": [{"circle": 1, "category": ["coin"], )" +
                                   coin + "}]}]," + more);
    return scene.world().explain(shape_of(scene, "player"), shape_of(scene, "coin"));
}

TEST(Explain, NamesTheMaskAndTheLayer) {
    const PairExplanation pair = explain_shapes("", R"("mask": ["world"])");
    EXPECT_EQ(pair.reason, "coin's mask [world] lacks player's category [player]");
    EXPECT_EQ(pair.change, "add player to coin's mask");
    EXPECT_EQ(pair.events_change, "add coin to player's contact_test");
}

TEST(Explain, ListsEveryChangeThatIsNeeded) {
    const PairExplanation pair = explain_shapes(
        R"("group": -2, "sensor": true)", R"("group": -2, "mask": [])",
        R"("joints": [{"type": "pin", "name": "pocket", "a": "player", "b": "coin", "collide": false}])");
    for (const char* word : {"pocket", "group", "mask", "sensor"}) {
        EXPECT_NE(pair.change.find(word), std::string::npos) << pair.change;
    }
}

TEST(Explain, MentionsAOneWayShape) {
    const PairExplanation pair = explain_shapes("", R"("one_way": [0, 1])");
    EXPECT_TRUE(pair.collides);
    EXPECT_NE(pair.reason.find("one-way"), std::string::npos) << pair.reason;
}

TEST(Explain, AVetoStandsUntilTheShapesPart) {
    Trial trial({.listener = 9});
    trial.world.listen(scope::Body{trial.a}, {.begin = [](const Contact&) { return false; }});
    trial.world.step(1.0F / 60);
    const Explanation vetoed = trial.world.explain(trial.b, trial.a);
    EXPECT_FALSE(vetoed.collides);
    EXPECT_NE(vetoed.reason.find("veto"), std::string::npos) << vetoed.reason;
    trial.world.teleport(trial.b, {9, 0}, 0);
    trial.world.step(1.0F / 60);
    EXPECT_TRUE(trial.world.explain(trial.a, trial.b).collides);
}

TEST(Explain, BodiesCollideIfAnyOfTheirShapesDo) {
    const Scene scene = stored_scene();
    const Explanation explanation = scene.world().explain(scene.find_body("hero"), scene.find_body("floor"));
    EXPECT_TRUE(explanation.collides);
    EXPECT_EQ(std::ranges::count(explanation.pairs, true, &PairExplanation::collides), 3);
    EXPECT_EQ(explanation.pairs.size(), 6U);
    EXPECT_EQ(scene.world().explain(scene.find_body("hero"), scene.find_body("spare")).reason, "spare has no shapes");
    EXPECT_FALSE(scene.world().explain(scene.find_body("hero"), scene.find_body("hero")).collides);
}

TEST(Explain, RefusesAStaleId) {
    World world;
    std::vector<ErrorCode> errors;
    world.set_error_handler([&](const Error& error) { errors.push_back(error.code); });
    EXPECT_FALSE(world.explain(world.create_body(), BodyId{}).collides);
    EXPECT_FALSE(world.explain(ShapeId{}, ShapeId{}).collides);
    EXPECT_EQ(errors, std::vector(2, ErrorCode::stale_id));
}

}  // namespace
}  // namespace carom::test
