// The quality figures judge both engines, so they are checked against arrangements worked out on paper.
#include "quality.hpp"

#include <gtest/gtest.h>

namespace carom::bench {
namespace {

float gap(const Geometry& a, const Geometry& b, Vec2 offset_of_b) {
    return gap_between(pieces_of({a}).at(0), pieces_of({b, offset_of_b}).at(0));
}

Quality quality_at(const Workload& workload, const std::vector<Vec2>& positions) {
    std::vector<std::optional<Transform>> poses;
    for (const Vec2 position : positions) {
        poses.emplace_back(Transform{position});
    }
    QualityMeter meter(workload);
    meter.sample(poses);
    return meter.result();
}

TEST(Gap, IsTheDistanceBetweenPiecesThatAreApart) {
    EXPECT_FLOAT_EQ(gap(Circle{1}, Circle{2}, {3, 4}), 2);
    EXPECT_FLOAT_EQ(gap(Box{2, 2}, Box{2, 2}, {5, 6}), 5);
    EXPECT_FLOAT_EQ(gap(Segment{{0, 0}, {1, 0}}, Capsule{{0, 0}, {1, 0}, 0.5F}, {3, 0}), 1.5F);
}

TEST(Gap, IsMinusTheShortestMoveThatPartsOverlappingPieces) {
    EXPECT_FLOAT_EQ(gap(Circle{1}, Circle{1}, {1.5F, 0}), -0.5F);
    EXPECT_FLOAT_EQ(gap(Box{2, 2}, Box{2, 2}, {1, 1.75F}), -0.25F);
    EXPECT_FLOAT_EQ(gap(Box{2, 2}, Circle{0.5F}, {0.75F, 0}), -0.75F);
    EXPECT_FLOAT_EQ(gap(Segment{{-1, 0}, {1, 0}}, Capsule{{0, -0.25F}, {0, 2}, 0.5F}, {}), -0.75F);
}

TEST(Quality, AveragesOverlapOverTouchingPairs) {
    const Workload row{.bodies = std::vector<Body>(4, {.shapes = {{Box{1, 1}}}})};
    const Quality quality = quality_at(row, {{0, 0}, {0.75F, 0}, {1.75F, 0}, {9, 0}});
    EXPECT_DOUBLE_EQ(quality.mean_overlap, 0.125);
    EXPECT_DOUBLE_EQ(quality.worst_overlap, 0.25);
}

TEST(Quality, LeavesOutPairsThatIgnoreEachOther) {
    const Body grouped{.shapes = {{.geometry = Circle{1}, .filter = {.group = -1}}}};
    const Body masked{.shapes = {{.geometry = Circle{1}, .filter = {.mask = 2}}}};
    const Body plain{.shapes = {{Circle{1}}}};
    const std::vector<Vec2> positions{{0, 0}, {1, 0}};
    EXPECT_EQ(quality_at({.bodies = {grouped, plain}}, positions).worst_overlap, 1);
    EXPECT_EQ(quality_at({.bodies = {grouped, grouped}}, positions).worst_overlap, 0);
    EXPECT_EQ(quality_at({.bodies = {masked, plain}}, positions).worst_overlap, 0);
    EXPECT_EQ(quality_at({.bodies = {plain, plain}, .pins = {{1, 0}}}, positions).worst_overlap, 0);
}

TEST(Quality, MeasuresJointGapsAndEscapes) {
    const Workload pair{.bodies = {{}, {.position = {2, 0}}}, .pins = {{0, 1, {1, 0}}}, .escaped = [](Vec2, Vec2 now) {
                            return now.y < -1;
                        }};
    const Quality quality = quality_at(pair, {{0, 0}, {5, -4}});
    EXPECT_DOUBLE_EQ(quality.worst_joint_gap, 5);
    EXPECT_EQ(quality.escaped, 1U);
}

}  // namespace
}  // namespace carom::bench
