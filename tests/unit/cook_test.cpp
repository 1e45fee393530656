#include "geometry/cook.hpp"

#include "geometry/orientation.hpp"
#include "random_hulls.hpp"

#include <gmock/gmock.h>

namespace carom::detail::test {
namespace {

using testing::HasSubstr;
using Points = std::vector<Vec2>;

std::string refusal(const Geometry& geometry, const Transform& placement = {}) {
    CookedShape shape;
    return cook(view_of(geometry), placement, shape).value_or("");
}

double outline_area(const Points& points) {
    double twice = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        twice += cross(widened(points[i]), widened(points[(i + 1) % points.size()]));
    }
    return std::abs(twice) / 2;
}

bool outline_contains(const Points& points, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 a = points[i];
        const Vec2 b = points[(i + 1) % points.size()];
        inside ^= (a.y > point.y) != (b.y > point.y) && (orientation(a, b, point) > 0) == (b.y > a.y);
    }
    return inside;
}

int pieces_containing(const CookedShape& shape, Vec2 point) {
    return static_cast<int>(std::count_if(shape.pieces.begin(), shape.pieces.end(), [&](const auto& piece) {
        const Hull hull = shape.hull(piece);
        return std::all_of(hull.vertices, hull.vertices + hull.count,
                           [&](const HullVertex& vertex) { return dot(vertex.normal, point - vertex.point) < 0; });
    }));
}

bool pieces_are_convex(const CookedShape& shape) {
    return std::all_of(shape.pieces.begin(), shape.pieces.end(), [&](const auto& piece) {
        const Hull hull = shape.hull(piece);
        bool convex = hull.count >= 3;
        for (std::uint32_t i = 0; i < hull.count; ++i) {
            convex &= orientation(hull.vertices[i].point, hull.vertices[(i + 1) % hull.count].point,
                                  hull.vertices[(i + 2) % hull.count].point) > 0;
        }
        return convex;
    });
}

bool edges_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto on = [](Vec2 p, Vec2 q, Vec2 r) { return cross(q - p, r - p) == 0 && dot(r - p, r - q) <= 0; };
    return on(a, b, c) || on(a, b, d) || on(c, d, a) || on(c, d, b) ||
           (cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0);
}

bool is_simple(const Points& points) {
    const std::size_t count = points.size();
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 2; j < count && j + 1 < count + i; ++j) {
            if (edges_meet(points[i], points[i + 1], points[j], points[(j + 1) % count])) {
                return false;
            }
        }
    }
    return true;
}

// Grows a maze-like outline on a grid, one point at a time.
Points random_simple_outline(Dice& dice, std::uint32_t grid, int tries) {
    Points points{{1, 1}, {static_cast<float>(grid - 2), 2}, {2, static_cast<float>(grid - 2)}};
    for (int i = 0; i < tries; ++i) {
        Points grown = points;
        const std::uint32_t place = dice.below(points.size());
        grown.insert(grown.begin() + place, dice.grid_point(grid));
        if (is_simple(grown)) {
            points = grown;
        }
    }
    return points;
}

const Points cup{{0, 0}, {100, 0}, {100, 100}, {80, 100}, {80, 20}, {20, 20}, {20, 100}, {0, 100}};

TEST(Orientation, IsExactWhereDoublesRound) {
    EXPECT_EQ(orientation({1e-30F, 0}, {1e9F, 1e9F}, {-1e9F, -1e9F}), 1);
    EXPECT_EQ(orientation({0, 1e-30F}, {1e9F, 1e9F}, {-1e9F, -1e9F}), -1);
    EXPECT_EQ(orientation({1e-30F, 1e-30F}, {1e9F, 1e9F}, {-1e9F, -1e9F}), 0);
}

TEST(Cook, NamesTheCauseOfARefusal) {
    const float nan = std::nanf("");
    EXPECT_THAT(refusal(Circle{0}), HasSubstr("radius must be positive"));
    EXPECT_THAT(refusal(Circle{nan}), HasSubstr("NaN"));
    EXPECT_THAT(refusal(Circle{2e9F}), HasSubstr("1e+09"));
    EXPECT_THAT(refusal(Box{1, -1}), HasSubstr("height must be positive"));
    EXPECT_THAT(refusal(Box{1, 1, -1}), HasSubstr("radius"));
    EXPECT_THAT(refusal(Box{1, 1}, {{unlimited, 0}}), HasSubstr("offset"));
    EXPECT_THAT(refusal(Capsule{{0, 0}, {1, 0}, 0}), HasSubstr("radius"));
    EXPECT_THAT(refusal(Segment{{1, 2}, {1, 2}}), HasSubstr("no length"));
    EXPECT_THAT(refusal(Chain{{{1, 2}, {1, 2}}}), HasSubstr("no length"));
    EXPECT_THAT(refusal(Chain{{{0, 0}, {1, 0}, {0, 0}}, true}), HasSubstr("3 distinct"));
    EXPECT_THAT(refusal(Polygon{{{0, 0}, {1, 0}}}), HasSubstr("at least 3"));
    EXPECT_THAT(refusal(Polygon{{{0, 0}, {1, 0}, {0, nan}}}), HasSubstr("point 2"));
    EXPECT_THAT(refusal(Polygon{{{0, 0}, {0.1F, 0.3F}, {0.3F, 0.9F}}}), HasSubstr("collinear"));
    EXPECT_THAT(refusal(Polygon{{{1, 1}, {1, 1}, {1, 1}}}), HasSubstr("coincide"));
    EXPECT_THAT(refusal(Polygon{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}), HasSubstr("crosses or touches itself at (1, 1)"));
    EXPECT_THAT(refusal(Polygon{{{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 0}, {0, 1}}}), HasSubstr("itself"));
    EXPECT_THAT(refusal(Polygon{cup, 1}), HasSubstr("concave"));
    EXPECT_THAT(refusal(Polygon{ellipse(100'001, 1, 1)}), HasSubstr("at most 100000"));
}

TEST(Cook, WeldsRepeatedAndCollinearPointsAtAnyScale) {
    for (const float scale : {1e-6F, 1.0F, 1e8F}) {
        Points points;
        for (const Vec2 point : Points{{1, 0}, {2, 0}, {2, 0}, {2, 0.7F}, {2, 2}, {0.3F, 2}, {0, 2}, {0, 0}, {1, 0}}) {
            points.push_back(scale * rotate(Rotation::from_angle(0.3F), point));
        }
        for (int winding = 0; winding < 2; ++winding) {
            const CookedShape shape = cooked(Polygon{points});
            EXPECT_EQ(shape.vertices.size(), 4U);
            EXPECT_NEAR(shape.area / scale / scale, 4, 1e-5);
            EXPECT_TRUE(pieces_are_convex(shape));
            std::reverse(points.begin(), points.end());
        }
    }
    EXPECT_FLOAT_EQ(cooked(Polygon{{{0, 0}, {1000, 0}, {1000, 0.001F}, {0, 0.001F}}}).area, 1);
}

TEST(Cook, ConvexPolygonOfAnyCountIsOneHull) {
    for (const std::size_t count : {3U, 9U, 200U, 5000U, 100'000U}) {
        const CookedShape shape = cooked(Polygon{ellipse(count, 3, 2), 0.1F});
        EXPECT_EQ(shape.pieces.size(), 1U);
        EXPECT_TRUE(pieces_are_convex(shape));
        EXPECT_GE(shape.vertices.size(), std::min<std::size_t>(count, 200));
    }
}

TEST(Cook, LinesAndDegenerateCapsules) {
    const Points corner{{0, 0}, {2, 0}, {2, 0}, {2, 2}};
    EXPECT_EQ(cooked(Chain{corner}).pieces.size(), 2U);
    EXPECT_EQ(cooked(Chain{corner, true}).pieces.size(), 3U);
    EXPECT_EQ(cooked(Chain{corner}).centroid, (Vec2{1.5F, 0.5F}));
    const CookedShape rod = cooked(Segment{{1, 1}, {7, 1}});
    EXPECT_EQ(rod.area, 0);
    EXPECT_FLOAT_EQ(rod.gyration, 6.0F * 6 / 12);
    const CookedShape ball = cooked(Capsule{{1, 2}, {1, 2}, 3});
    EXPECT_EQ(ball.vertices.size(), 1U);
    EXPECT_EQ(ball.centroid, (Vec2{1, 2}));
    EXPECT_FLOAT_EQ(ball.area, 9 * pi);
    EXPECT_FLOAT_EQ(ball.gyration, 4.5F);
}

TEST(Cook, MassMatchesIntegration) {
    constexpr int cells = 150;
    constexpr float cell = 3.0F / cells;
    const Transform placement{{0.1F, -0.2F}, Rotation::from_angle(0.4F)};
    for (const Geometry& geometry :
         {Geometry{Box{2, 1.5F}}, Geometry{Box{1, 0.6F, 0.5F}}, Geometry{Capsule{{-0.6F, 0}, {0.4F, 0.3F}, 0.6F}},
          Geometry{Polygon{{{-0.7F, 0}, {0.6F, -0.3F}, {0.5F, 0.6F}}, 0.5F}}}) {
        const CookedShape shape = cooked(geometry, placement);
        double area = 0;
        double second = 0;
        Vec2d first;
        for (int i = 0; i < cells * cells; ++i) {
            const std::div_t place = std::div(i, cells);
            const Vec2 point =
                cell * Vec2{static_cast<float>(place.rem), static_cast<float>(place.quot)} - Vec2{1.5F, 1.5F};
            const double cover =
                std::clamp(0.5 - brute_distance(only_hull(shape), {}, point) / cell, 0.0, 1.0) * cell * cell;
            area += cover;
            first = first + cover * widened(point - shape.centroid);
            second += cover * dot(point - shape.centroid, point - shape.centroid);
        }
        EXPECT_NEAR(shape.area, area, 1e-3);
        EXPECT_NEAR(length(first), 0, 1e-3);
        EXPECT_NEAR(shape.gyration, second / area, 1e-3);
    }
}

TEST(Cook, CupIsThreePieces) {
    const CookedShape shape = cooked(Polygon{cup});
    EXPECT_EQ(shape.pieces.size(), 3U);
    EXPECT_FLOAT_EQ(shape.area, 5200);
    EXPECT_FLOAT_EQ(shape.centroid.y, (10000.0F * 50 - 4800.0F * 60) / 5200);
}

TEST(Cook, PiecesTileTheOutlineExactly) {
    Dice dice(1);
    for (int round = 0; round < 100; ++round) {
        SCOPED_TRACE(round);
        const std::uint32_t grid = 6 + dice.below(25);
        Points points = random_simple_outline(dice, grid, 300);
        if (round % 2 == 0) {
            std::reverse(points.begin(), points.end());
        }
        const CookedShape shape = cooked(Polygon{points});
        ASSERT_TRUE(pieces_are_convex(shape));
        ASSERT_FLOAT_EQ(shape.area, static_cast<float>(outline_area(points)));
        for (int sample = 0; sample < 100; ++sample) {
            const Vec2 point = dice.grid_point(grid) + Vec2{0.31831F, 0.70711F};
            ASSERT_EQ(pieces_containing(shape, point), outline_contains(points, point) ? 1 : 0);
        }
    }
}

TEST(Cook, RefusesExactlyTheOutlinesThatMeetThemselves) {
    Dice dice(2);
    int refused = 0;
    for (int round = 0; round < 8000; ++round) {
        const std::uint32_t grid = 5 + dice.below(6);
        Points points = random_simple_outline(dice, grid, 25);
        const std::uint32_t moved = dice.below(points.size());
        points[moved] = dice.grid_point(grid);
        bool has_flat_corner = false;
        for (std::size_t i = 0; i < points.size(); ++i) {
            has_flat_corner |=
                orientation(points[i], points[(i + 1) % points.size()], points[(i + 2) % points.size()]) == 0;
        }
        const bool accepted = refusal(Polygon{points}).empty();
        ASSERT_TRUE(has_flat_corner || accepted == is_simple(points)) << round;
        refused += accepted ? 0 : 1;
    }
    EXPECT_GT(refused, 1000);
}

TEST(Cook, SplitsTheLargestOutlines) {
    constexpr std::size_t count = max_outline_points;
    Dice dice(3);
    Points star = ellipse(count, 1000, 1000);
    Points hills{{count - 3, -50}, {0, -50}};
    Points spiral(count);
    for (std::size_t i = 0; i < count; ++i) {
        star[i] = dice.between(0.5F, 1) * star[i];
        const auto x = static_cast<float>(i);
        if (i + 2 < count) {
            hills.push_back({x, 20 * std::sin(x / 9)});
        }
        if (i < count / 2) {
            const Vec2 direction{std::cos(x / 16), std::sin(x / 16)};
            spiral[i] = (10 + x / 16) * direction;
            spiral[count - 1 - i] = (13 + x / 16) * direction;
        }
    }
    for (const Points& points : {star, hills, spiral}) {
        const CookedShape shape = cooked(Polygon{points});
        EXPECT_TRUE(pieces_are_convex(shape));
        EXPECT_NEAR(shape.area / outline_area(points), 1, 1e-3);
    }
}

}  // namespace
}  // namespace carom::detail::test
