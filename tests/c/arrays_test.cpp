// Lists, text, and many bodies in one call.
#include "c/support.hpp"

namespace carom::test {
namespace {

using CArrays = CWorld;

TEST_F(CArrays, AListGivesWhatFitsAndCountsAll) {
    std::vector<std::uint64_t> all;
    for (int i = 0; i < 100; ++i) {
        all.push_back(add({static_cast<float>(i), 0}).shape.value);
    }
    const carom_bounds everywhere{{-1, -1}, {100, 1}};
    std::size_t count = 0;
    EXPECT_OK(carom_world_overlap_box(world, everywhere, nullptr, nullptr, 0, &count));
    EXPECT_EQ(count, all.size());

    for (std::size_t capacity = 0; capacity <= all.size() + 1; ++capacity) {
        std::vector<carom_shape_id> shapes(capacity + 1);
        count = 0;
        EXPECT_EQ(carom_world_overlap_box(world, everywhere, nullptr, shapes.data(), capacity, &count),
                  capacity < all.size() ? CAROM_ERROR_SHORT_BUFFER : CAROM_OK);
        EXPECT_EQ(count, all.size());
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            EXPECT_EQ(shapes[i].value, i < std::min(capacity, all.size()) ? all[i] : 0);
        }
    }
    EXPECT_ERROR(carom_world_overlap_box(world, everywhere, nullptr, nullptr, 4, &count), INVALID_ARGUMENT, "is null");
}

TEST_F(CArrays, TextEndsInAZeroAndIsCutBetweenCharacters) {
    std::uint64_t category = 0;
    EXPECT_OK(carom_world_layer(world, "a碰", &category));
    std::array<char, 5> text{};
    std::size_t length = 0;
    EXPECT_ERROR(carom_world_get_layer_name(world, 0, text.data(), 4, &length), SHORT_BUFFER, "capacity of 5, not 4");
    EXPECT_STREQ(text.data(), "a");
    EXPECT_EQ(length, 4U);
    EXPECT_OK(carom_world_get_layer_name(world, 0, text.data(), length + 1, &length));
    EXPECT_STREQ(text.data(), "a碰");
}

TEST_F(CArrays, AnExplanationsStringsShareOneBuffer) {
    carom_shape_def def = defaults(carom_shape_def_init);
    def.filter.group = -1;
    const Thing a = add({0, 0}, c_circle(1), CAROM_BODY_DYNAMIC, &def);
    const Thing b = add({0, 0}, c_circle(1), CAROM_BODY_DYNAMIC, &def);
    const Explanation expected = world->cpp.explain(world->cpp.bodies()[0], world->cpp.bodies()[1]);

    carom_explanation why;
    std::size_t length = 0;
    EXPECT_OK(carom_explain_shapes(world, a.shape, b.shape, &why, sizeof why, nullptr, 0, &length));
    EXPECT_FALSE(why.collides);
    std::vector<char> text(length + 1);
    EXPECT_OK(carom_explain_shapes(world, a.shape, b.shape, &why, sizeof why, text.data(), text.size(), &length));
    const PairExplanation& pair = expected.pairs.at(0);
    EXPECT_THAT((std::array<std::string, 4>{why.reason, why.change, why.events_reason, why.events_change}),
                testing::ElementsAre(pair.reason, pair.change, pair.events_reason, pair.events_change));

    EXPECT_ERROR(carom_explain_bodies(world, a.body, b.body, &why, sizeof why, text.data(), 6, &length), SHORT_BUFFER,
                 "capacity");
    EXPECT_EQ(why.reason, expected.reason.substr(0, 5));
    EXPECT_STREQ(why.change, "");
}

TEST_F(CArrays, ManyBodiesAreWrittenAndReadAtOnce) {
    EXPECT_OK(carom_world_set_gravity(world, {0, 0}));
    const std::array bodies{add({0, 0}).body, add({5, 0}).body};  // Mass 1 and inertia 1/6.
    std::array<carom_vec2, 2> vectors{{{10, 0}, {20, 0}}};
    std::array<float, 2> numbers{0.5F, 1};
    EXPECT_OK(carom_bodies_teleport(world, bodies.data(), 2, vectors.data(), nullptr, nullptr));
    EXPECT_OK(carom_bodies_teleport(world, bodies.data(), 2, nullptr, numbers.data(), nullptr));
    std::array<carom_transform, 2> frames{};
    EXPECT_OK(carom_bodies_get_transforms(world, bodies.data(), 2, frames.data(), nullptr));
    EXPECT_EQ(frames[1].position.x, 20);
    EXPECT_NEAR(frames[1].rotation.sin, std::sin(1), 1e-6);

    EXPECT_OK(carom_bodies_set_velocities(world, bodies.data(), 2, vectors.data(), numbers.data(), nullptr));
    EXPECT_OK(carom_bodies_apply_impulses(world, bodies.data(), 2, vectors.data(), numbers.data(), nullptr));
    EXPECT_OK(carom_bodies_apply_forces(world, bodies.data(), 2, vectors.data(), numbers.data(), nullptr));
    EXPECT_OK(carom_world_step(world, 0.01F));
    std::size_t done = 0;
    EXPECT_OK(carom_bodies_get_velocities(world, bodies.data(), 2, vectors.data(), numbers.data(), &done));
    EXPECT_EQ(done, 2U);
    EXPECT_NEAR(vectors[1].x, 20 + 20 + 20 * 0.01, 1e-4);
    EXPECT_NEAR(numbers[1], 1 + 6 + 6 * 0.01, 1e-4);
}

TEST_F(CArrays, ManyBodiesStopAtTheFirstThatFails) {
    const std::array bodies{add({1, 0}).body, carom_body_id{}, add({3, 0}).body};
    std::array<carom_vec2, 3> positions{{{7, 7}, {7, 7}, {7, 7}}};
    std::size_t done = 9;
    EXPECT_ERROR(carom_bodies_get_poses(world, bodies.data(), 3, positions.data(), nullptr, &done), STALE_ID,
                 "(at index 1)");
    EXPECT_EQ(done, 1U);
    EXPECT_THAT((std::array{positions[0].x, positions[1].x, positions[2].x}), testing::ElementsAre(1, 7, 7));
    EXPECT_ERROR(carom_bodies_get_poses(world, bodies.data(), 3, nullptr, nullptr, &done), INVALID_ARGUMENT, "null");
    EXPECT_EQ(done, 0U);
}

TEST_F(CArrays, ManyRaysGiveAHitOrAMissEach) {
    const Thing crate = add({2, 0});
    const std::array<carom_vec2, 2> from{};
    const std::array<carom_vec2, 2> to{{{0, 3}, {3, 0}}};
    std::array<carom_cast_hit, 2> hits{};
    EXPECT_OK(carom_world_cast_rays(world, from.data(), to.data(), 2, nullptr, hits.data(), sizeof hits[0], nullptr));
    EXPECT_FALSE(hits[0].found);
    EXPECT_EQ(hits[0].fraction, 1);
    EXPECT_TRUE(hits[1].found);
    EXPECT_EQ(hits[1].body.value, crate.body.value);
    EXPECT_FLOAT_EQ(hits[1].fraction, 0.5F);
}

}  // namespace
}  // namespace carom::test
