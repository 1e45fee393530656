#include "geometry/distance.hpp"

#include "geometry/ray.hpp"
#include "geometry/time_of_impact.hpp"
#include "random_hulls.hpp"

namespace carom::detail::test {
namespace {

constexpr float band = 0.001F;

void check_separation(const Hull& a, const Transform& frame_a, const Hull& b, const Transform& frame_b) {
    const Separation found = separation(a, frame_a, b, frame_b);
    ASSERT_NEAR(found.distance, brute_distance(a, frame_a, b, frame_b), 1e-5);
    ASSERT_NEAR(length(found.normal), 1, 1e-5);
    ASSERT_NEAR(gap_along(widened(found.normal), core_points(a, frame_a), core_points(b, frame_b)),
                found.distance + a.radius + b.radius, 1e-5);
    ASSERT_NEAR(brute_distance(a, frame_a, found.point_a), 0, 1e-5);
    ASSERT_NEAR(brute_distance(b, frame_b, found.point_b), 0, 1e-5);
    ASSERT_NEAR(length(found.point_a + found.distance * found.normal - found.point_b), 0, 1e-5);
}

TEST(Separation, MatchesBruteForce) {
    Dice dice(1);
    for (int round = 0; round < 5000; ++round) {
        const CookedShape a = random_convex(dice);
        const CookedShape b = random_convex(dice);
        const Transform frame_a{dice.point(1), Rotation::from_angle(dice.between(-4, 4))};
        const Transform frame_b{dice.point(1), Rotation::from_angle(dice.between(-4, 4))};
        ASSERT_NO_FATAL_FAILURE(check_separation(only_hull(a), frame_a, only_hull(b), frame_b)) << round;
    }
}

TEST(Separation, HandlesParallelEdgesAndSharedCorners) {
    const std::vector shapes{cooked(Box{2, 2}),
                             cooked(Box{4, 1}),
                             cooked(Segment{{-1, 0}, {1, 0}}),
                             cooked(Circle{0.5F}),
                             cooked(Capsule{{0, 0}, {0, 1}, 0.5F}),
                             cooked(Polygon{{{0, 0}, {1, 0}, {0, 1}}})};
    Dice dice(2);
    for (int round = 0; round < 20000; ++round) {
        const Hull a = only_hull(shapes[dice.below(shapes.size())]);
        const Hull b = only_hull(shapes[dice.below(shapes.size())]);
        const float tilt = round % 2 == 0 ? 0 : dice.between(-3, 3);
        const Transform frame_a{{}, Rotation::from_angle(tilt)};
        const Transform frame_b{to_world(frame_a, 0.5F * dice.grid_point(13) - Vec2{3, 3}),
                                Rotation::from_angle(tilt + static_cast<float>(dice.below(4)) * pi / 2)};
        ASSERT_NO_FATAL_FAILURE(check_separation(a, frame_a, b, frame_b)) << round;
    }
}

TEST(Separation, StaysPreciseFarFromTheOrigin) {
    const CookedShape box = cooked(Box{0.3F, 0.3F});
    const Separation found =
        separation(only_hull(box), Transform{{1e6F, 1e6F}}, only_hull(box), Transform{{1e6F + 0.5F, 1e6F}});
    EXPECT_NEAR(found.distance, 0.2, 1e-6);
    EXPECT_EQ(found.normal, (Vec2{1, 0}));
}

TEST(Clearance, IsNeverClaimedForADiscThatTouchesAndMostlyForOneThatDoesNot) {
    Dice dice(7);
    int clear = 0;
    int found = 0;
    for (int round = 0; round < 20000; ++round) {
        const CookedShape shape = random_convex(dice);
        const Vec2 from = dice.point(2);
        const Vec2 to = from + dice.point(round % 2 == 0 ? 0.3F : 3);
        const float radius = dice.between(0.01F, 0.8F);
        const double gap = brute_distance(only_hull(shape), {}, only_hull(cooked(Segment{from, to})), {}) - radius;
        const bool is_clear = is_clear_of(only_hull(shape), from, to, radius);
        ASSERT_TRUE(!is_clear || gap > -1e-5) << round;
        clear += gap > 0 ? 1 : 0;
        found += is_clear ? 1 : 0;
    }
    EXPECT_GT(found, 0.97 * clear);
}

TEST(RayEntry, IsTheFirstPointOnTheSurface) {
    Dice dice(3);
    int hits = 0;
    for (int round = 0; round < 5000; ++round) {
        const CookedShape shape = random_convex(dice);
        const Hull hull = only_hull(shape);
        const Vec2 from = rotate(Rotation::from_angle(dice.between(-4, 4)), {3, 0});
        const Vec2 translation = 2 * (dice.point(0.8F) - from);
        const auto distance_until = [&](float fraction) {
            const CookedShape path = cooked(Segment{from, from + fraction * translation});
            return brute_distance(hull, {}, only_hull(path), {});
        };
        const auto entry = ray_entry(hull, widened(from), widened(translation));
        if (!entry) {
            ASSERT_GT(distance_until(1), -1e-6) << round;
            continue;
        }
        ++hits;
        const auto fraction = static_cast<float>(entry->fraction);
        ASSERT_NEAR(distance_until(fraction), 0, 1e-5) << round;
        ASSERT_NEAR(brute_distance(hull, {}, from + fraction * translation + entry->normal), 1, 1e-5) << round;
        ASSERT_LE(dot(entry->normal, translation), 0) << round;
    }
    EXPECT_GT(hits, 2000);
}

TEST(RayEntry, CannotSlipThroughTheJoinOfAChain) {
    Dice dice(4);
    for (int round = 0; round < 5000; ++round) {
        const Vec2 join = dice.point(0.3F);
        const CookedShape chain = cooked(Chain{{{-5, 0}, join, {5, 0}}});
        const Vec2d from = widened(dice.point(1) + Vec2{0, 4});
        ASSERT_TRUE(ray_entry(chain.hull(chain.pieces[0]), from, widened(join) - from) ||
                    ray_entry(chain.hull(chain.pieces[1]), from, widened(join) - from));
    }
}

Sweep random_sweep(Dice& dice, Vec2 local_center) {
    const std::array turns{0.0F, 0.0F, 0.05F, 1.0F, 8.0F, 160.0F};
    const float turn = turns[dice.below(turns.size())];
    const float travel = dice.below(3) == 0 ? 0 : 5;
    return {local_center, dice.point(2.5F), dice.point(travel), dice.between(-4, 4), dice.between(-turn, turn)};
}

TEST(TimeOfImpact, FindsTheFirstApproachOfAnyMotion) {
    Dice dice(5);
    int impacts = 0;
    int unconverged = 0;
    for (int round = 0; round < 4000; ++round) {
        const CookedShape shape_a = random_convex(dice);
        const CookedShape shape_b = random_convex(dice);
        const Hull a = only_hull(shape_a);
        const Hull b = only_hull(shape_b);
        const Sweep sweep_a = random_sweep(dice, shape_a.centroid);
        const Sweep sweep_b = random_sweep(dice, shape_b.centroid);
        const float target = round % 3 == 0 ? -(a.radius + b.radius) : 0.005F;
        const auto distance = [&](float at) { return separation(a, sweep_a.at(at), b, sweep_b.at(at)).distance; };

        const auto impact = time_of_impact(a, sweep_a, b, sweep_b, 1, target, band);
        const float end = impact ? impact->fraction : 1;
        for (int i = 0; end > 0 && i <= 300; ++i) {
            ASSERT_GE(distance(end * static_cast<float>(i) / 300), target) << round;
        }
        if (impact) {
            ASSERT_NEAR(impact->where.distance, distance(end), 1e-5) << round;
            impacts += end > 0 ? 1 : 0;
            unconverged += impact->where.distance > target + band ? 1 : 0;
        }
    }
    EXPECT_GT(impacts, 300);
    EXPECT_EQ(unconverged, 0);
}

TEST(TimeOfImpact, SlidingAndRollingJustClearIsAMiss) {
    const CookedShape floor = cooked(Box{1000, 2});
    const Sweep still{.center = {0, -1}};
    const auto hits = [&](const Geometry& geometry, float height, float turn) {
        const CookedShape shape = cooked(geometry);
        const Sweep sweep{.center = {-80, height + 2 * band}, .travel = {160, 0}, .turn = turn};
        return time_of_impact(only_hull(floor), still, only_hull(shape), sweep, 1, 0, band).has_value();
    };
    EXPECT_FALSE(hits(Box{1, 1}, 0.5F, 0));
    EXPECT_FALSE(hits(Box{1, 1}, 0.5F, 1e-3F));
    EXPECT_FALSE(hits(Circle{0.5F}, 0.5F, 160));
    EXPECT_FALSE(hits(Segment{{-1, 0}, {1, 0}}, 1, 160));
    EXPECT_TRUE(hits(Segment{{-1, 0}, {1, 0}}, 0.99F, 160));
}

TEST(TimeOfImpact, StopsTheFastestThinShapeAtASegmentFromEitherSide) {
    const CookedShape wall = cooked(Segment{{0, -5}, {0, 5}});
    const CookedShape needle = cooked(Segment{{0, -0.01F}, {0, 0.01F}});
    for (const float side : {-1.0F, 1.0F}) {
        const Sweep sweep{.center = {100 * side, 0}, .travel = {-167 * side, 0}};
        const auto impact = time_of_impact(only_hull(wall), {}, only_hull(needle), sweep, 1, 0, band);
        ASSERT_TRUE(impact);
        EXPECT_NEAR(impact->fraction, 100.0 / 167, band / 167);
        EXPECT_EQ(impact->where.normal, (Vec2{side, 0}));
        EXPECT_FALSE(time_of_impact(only_hull(wall), {}, only_hull(needle), sweep, 0.59F, 0, band));
    }
}

}  // namespace
}  // namespace carom::detail::test
