#include "geometry/common_area.hpp"
#include "random_hulls.hpp"

namespace carom::detail::test {
namespace {

PreciseFrame random_frame(Dice& dice) {
    return widened(Transform{dice.point(1), Rotation::from_angle(dice.between(-3, 3))});
}

TEST(CommonArea, AgreesWithCountingPoints) {
    constexpr int cells = 160;
    constexpr double cell = 7.0 / cells;
    Dice dice(1);
    CommonArea common_area;
    for (int trial = 0; trial < 60; ++trial) {
        const CookedShape a = random_convex(dice);
        const CookedShape b = random_convex(dice);
        if (a.area == 0 || b.area == 0) {
            continue;
        }
        const PreciseFrame frame_a = random_frame(dice);
        const PreciseFrame frame_b = random_frame(dice);
        Moments counted;
        for (int i = 0; i < cells * cells; ++i) {
            const Vec2d point = cell * Vec2d{i % cells + 0.5, std::floor(i / double{cells}) + 0.5} - Vec2d{3.5, 3.5};
            if (signed_distance(only_hull(a), frame_a.to_local(point)) < 0 &&
                signed_distance(only_hull(b), frame_b.to_local(point)) < 0) {
                counted.add(point, {cell * cell});
            }
        }
        const Moments found = common_area.measure(only_hull(a), frame_a, only_hull(b), frame_b);
        EXPECT_NEAR(found.weight, counted.weight, 0.02) << trial;
        EXPECT_NEAR(length(found.first - counted.first), 0, 0.03) << trial;
        EXPECT_NEAR(found.second, counted.second, 0.06) << trial;
    }
}

TEST(CommonArea, OfAShapeWithItselfIsItsWholeArea) {
    Dice dice(2);
    CommonArea common_area;
    for (int trial = 0; trial < 200; ++trial) {
        const CookedShape shape = random_convex(dice);
        const PreciseFrame frame = random_frame(dice);
        if (shape.area > 0) {
            EXPECT_NEAR(common_area.measure(only_hull(shape), frame, only_hull(shape), frame).weight, shape.area, 1e-4);
        }
    }
}

TEST(CommonArea, OfTwoDiscsIsTheirLens) {
    CommonArea common_area;
    for (const double big : {1.0, 3.0, 1000.0}) {
        for (const double depth : {0.01, 0.5, 1.0, 1.9}) {
            const double apart = big + 1 - depth;
            const auto segment = [&](double own, double other) {
                const double angle = std::acos((apart * apart + own * own - other * other) / (2 * apart * own));
                return own * own * (angle - std::sin(2 * angle) / 2);
            };
            const Moments found =
                common_area.measure(only_hull(cooked(Circle{1})), {},
                                    only_hull(cooked(Circle{static_cast<float>(big)})), {{0.6 * apart, 0.8 * apart}});
            EXPECT_NEAR(found.weight, segment(1, big) + segment(big, 1), 1e-6) << big << ' ' << depth;
        }
    }
}

}  // namespace
}  // namespace carom::detail::test
