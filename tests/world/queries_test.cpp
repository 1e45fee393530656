#include <carom/carom.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <thread>
#include <vector>

namespace carom {
namespace {

constexpr float close_enough = 2e-4F;

// A shape as it was drawn, to be measured without the engine's hulls or trees.
struct Figure {
    Geometry geometry;
    std::vector<Vec2> path;  // Returns to its start if it is filled.
    float radius = 0;
    bool filled = false;

    [[nodiscard]] Figure at(const Transform& frame) const {
        Figure moved = *this;
        for (Vec2& point : moved.path) {
            point = to_world(frame, point);
        }
        return moved;
    }

    [[nodiscard]] bool encloses(Vec2 point) const {
        bool inside = false;
        for (std::size_t i = 1; filled && i < path.size(); ++i) {
            const Vec2 a = path[i - 1];
            const Vec2 b = path[i];
            inside ^= (a.y > point.y) != (b.y > point.y) && (cross(b - a, point - a) > 0) == (b.y > a.y);
        }
        return inside;
    }
};

Figure line(Vec2 from, Vec2 to) { return {Segment{from, to}, {from, to}}; }

Figure rectangle(Vec2 half, float radius) {
    return {
        Box{2 * half.x, 2 * half.y, radius}, {half, {-half.x, half.y}, -half, {half.x, -half.y}, half}, radius, true};
}

float point_gap(Vec2 point, Vec2 a, Vec2 b) {
    const float along = a == b ? 0 : std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0F, 1.0F);
    return length(point - lerp(a, b, along));
}

// Exact while it is positive, and negative for any overlap.
float gap(const Figure& first, const Figure& second) {
    float least = first.encloses(second.path[0]) || second.encloses(first.path[0]) ? -1 : unlimited;
    for (std::size_t i = 1; i < first.path.size(); ++i) {
        for (std::size_t j = 1; j < second.path.size(); ++j) {
            const Vec2 a = first.path[i - 1];
            const Vec2 b = first.path[i];
            const Vec2 c = second.path[j - 1];
            const Vec2 d = second.path[j];
            const bool crosses =
                cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
            const float apart =
                std::min({point_gap(a, c, d), point_gap(b, c, d), point_gap(c, a, b), point_gap(d, a, b)});
            least = std::min(least, crosses ? -apart : apart);
        }
    }
    return least - first.radius - second.radius;
}

// Sixty shapes of every kind, on static, sleeping and moving bodies.
class Queries : public testing::Test {
  protected:
    struct Entry {
        ShapeId shape;
        Figure local;
        Figure placed;
    };

    Queries() {
        for (int i = 0; i < 60; ++i) {
            add(i);
        }
        churn();
    }

    float between(float low, float high) { return low + (high - low) * static_cast<float>(random() % 100000) / 100000; }
    Vec2 point() { return {between(-12, 12), between(-12, 12)}; }
    Transform pose() { return {point(), Rotation::from_angle(between(-3, 3))}; }

    Figure figure() {
        const Vec2 size{between(0.2F, 1.5F), between(0.2F, 1.5F)};
        std::vector<Vec2> star;
        star.reserve(10);
        for (int i = 0; i < 9; ++i) {
            star.push_back(rotate(Rotation::from_angle(0.69F * static_cast<float>(i)), {between(0.4F, 2), 0}));
        }
        switch (random() % 7) {
            case 0:
                return {Circle{size.x}, {{}, {}}, size.x};
            case 1:
                return rectangle(size, 0);
            case 2:
                return rectangle(size, 0.2F);
            case 3:
                return {Capsule{{}, size, 0.3F}, {{}, size}, 0.3F};
            case 4:
                return line(-size, size);
            case 5:
                return {Chain{star}, star};
            default:
                star.push_back(star[0]);
                return {Polygon{star}, star, 0, true};
        }
    }

    void add(int kind) {
        const bool moves = kind % 3 == 0;
        const BodyId body = world.create_body({.type = kind % 3 == 1 ? BodyType::fixed : BodyType::dynamic,
                                               .position = point(),
                                               .angle = between(-3, 3),
                                               .velocity = moves ? point() : Vec2{},
                                               .angular_velocity = moves ? 4.0F : 0.0F,
                                               .awake = moves});
        const Figure local = figure();
        entries.push_back({world.add_shape(body, local.geometry, {.filter = {.group = -1}}), local, {}});
    }

    // Changes the world in one of the ways that a query has to notice.
    void churn() {
        const auto entry = entries.begin() + static_cast<std::ptrdiff_t>(random() % entries.size());
        const BodyId body = world.body(entry->shape);
        switch (random() % 6) {
            case 0:
                world.destroy(body);
                entries.erase(entry);
                add(static_cast<int>(random() % 3));
                break;
            case 1:
                world.teleport(body, point(), 1);
                break;
            case 2:
                entry->local = figure();
                world.set_geometry(entry->shape, entry->local.geometry);
                break;
            case 3:
                world.set_type(body, world.type(body) == BodyType::fixed ? BodyType::dynamic : BodyType::fixed);
                break;
            default:
                world.step(1.0F / 60);
        }
        std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.shape < b.shape; });
        for (Entry& each : entries) {
            each.placed = each.local.at(world.transform(world.body(each.shape)));
        }
    }

    void expect_overlaps(const std::vector<ShapeId>& found, const Figure& probe) {
        EXPECT_TRUE(std::adjacent_find(found.begin(), found.end(), std::greater_equal<>{}) == found.end());
        for (const Entry& entry : entries) {
            const float distance = gap(entry.placed, probe);
            const bool listed = std::find(found.begin(), found.end(), entry.shape) != found.end();
            EXPECT_TRUE(listed ? distance < close_enough : distance > -close_enough) << distance;
        }
        matches += found.size();
    }

    std::mt19937 random{1};
    World world{{.gravity = {}}};
    std::vector<Entry> entries;
    std::size_t matches = 0;
};

TEST_F(Queries, OverlapsMatchBruteForce) {
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        churn();
        const Transform at = pose();
        const Vec2 half{between(0, 4), between(0, 4)};
        const Figure probe = figure();
        expect_overlaps(world.overlap_point(at.position), line(at.position, at.position));
        expect_overlaps(world.overlap_box({at.position - half, at.position + half}),
                        rectangle(half, 0).at({at.position}));
        expect_overlaps(world.overlap_shape(probe.geometry, at), probe.at(at));
    }
    EXPECT_GT(matches, 500U);
    EXPECT_EQ(world.overlap_box({{-unlimited, -unlimited}, {unlimited, unlimited}}).size(), entries.size());
}

TEST_F(Queries, RaysMatchBruteForce) {
    for (int round = 0; round < 400 && !HasFailure(); ++round) {
        churn();
        const Vec2 from = point();
        const Vec2 to = point();
        const std::vector<CastHit> hits = world.cast_ray_all(from, to);
        for (const Entry& entry : entries) {
            const auto is_this = [&](const CastHit& hit) { return hit.shape == entry.shape; };
            const auto hit = std::find_if(hits.begin(), hits.end(), is_this);
            if (hit == hits.end()) {
                EXPECT_TRUE(gap(entry.placed, line(from, from)) < close_enough ||
                            gap(entry.placed, line(from, to)) > -close_enough);
                continue;
            }
            EXPECT_EQ(std::count_if(hits.begin(), hits.end(), is_this), 1);
            EXPECT_NEAR(length(hit->point - lerp(from, to, hit->fraction)), 0, close_enough);
            EXPECT_LT(gap(entry.placed, line(hit->point, hit->point)), close_enough);
            EXPECT_GT(gap(entry.placed, line(from, lerp(from, to, 0.999F * hit->fraction))), -close_enough);
            EXPECT_LT(dot(hit->normal, to - from), 0);
        }
        EXPECT_TRUE(std::is_sorted(hits.begin(), hits.end(), [](auto& a, auto& b) { return a.fraction < b.fraction; }));
        EXPECT_EQ(world.cast_ray(from, to).value_or(CastHit{}).shape, hits.empty() ? ShapeId{} : hits[0].shape);
        matches += hits.size();
    }
    EXPECT_GT(matches, 400U);
}

TEST_F(Queries, ShapeCastsMatchBruteForce) {
    for (int round = 0; round < 150 && !HasFailure(); ++round) {
        churn();
        const Figure probe = figure();
        const Transform from{1.5F * point(), pose().rotation};
        const Vec2 translation = point() - from.position;
        const std::optional<CastHit> hit = world.cast_shape(probe.geometry, from, translation);
        const float end = hit ? hit->fraction : 1;
        const auto probe_at = [&](float fraction) {
            return probe.at({from.position + fraction * translation, from.rotation});
        };
        for (const Entry& entry : entries) {
            for (int sample = 0; end > 0 && sample < 8; ++sample) {
                EXPECT_GT(gap(entry.placed, probe_at(sample == 0 ? end : between(0, end))), -close_enough);
            }
            if (hit && hit->shape == entry.shape) {
                EXPECT_LT(gap(entry.placed, probe_at(end)), close_enough);
                EXPECT_LT(gap(entry.placed, line(hit->point, hit->point)), close_enough);
                matches += end > 0 ? 1 : 0;
            }
        }
    }
    EXPECT_GT(matches, 50U);
}

TEST_F(Queries, ClosestPointsMatchBruteForce) {
    for (int round = 0; round < 150 && !HasFailure(); ++round) {
        churn();
        const Figure probe = figure();
        const Transform at = pose();
        const std::vector<ClosestPoints> found = world.closest_points(probe.geometry, at, 3);
        EXPECT_TRUE(
            std::is_sorted(found.begin(), found.end(), [](auto& a, auto& b) { return a.distance < b.distance; }));
        for (const Entry& entry : entries) {
            const auto near =
                std::find_if(found.begin(), found.end(), [&](auto& each) { return each.shape == entry.shape; });
            const float expected = std::clamp(gap(probe.at(at), entry.placed), 0.0F, 3.0F);
            EXPECT_NEAR(near == found.end() ? 3 : std::max(near->distance, 0.0F), expected, close_enough);

            const std::optional<ClosestPoints> pair = world.closest_points(entries[0].shape, entry.shape);
            ASSERT_TRUE(pair);
            const float rounding = close_enough * (1 + std::abs(pair->distance));
            EXPECT_NEAR(std::max(pair->distance, 0.0F), std::max(gap(entries[0].placed, entry.placed), 0.0F), rounding);
            EXPECT_NEAR(length(pair->point_a + pair->distance * pair->normal - pair->point_b), 0, rounding);
            EXPECT_LT(gap(entry.placed, line(pair->point_b, pair->point_b)), rounding);
        }
        matches += found.size();
    }
    EXPECT_GT(matches, 300U);
}

TEST_F(Queries, AreSafeFromSeveralThreads) {
    const auto survey = [&] {
        std::vector<ShapeId> seen = world.overlap_shape(Circle{6}, {});
        for (int i = 0; i < 20; ++i) {
            const Vec2 from = rotate(Rotation::from_angle(static_cast<float>(i)), {15, 0});
            seen.push_back(world.cast_ray(from, -from).value_or(CastHit{}).shape);
            seen.push_back(world.cast_shape(Box{1, 1}, {from}, -from).value_or(CastHit{}).shape);
        }
        return seen;
    };
    for (int round = 0; round < 20; ++round) {
        churn();
        std::vector<std::vector<ShapeId>> results(4);
        std::vector<std::thread> threads;
        threads.reserve(results.size());
        for (std::vector<ShapeId>& result : results) {
            threads.emplace_back([&] { result = survey(); });
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
        EXPECT_EQ(results, std::vector(4, survey()));
    }
}

ShapeId place(World& world, const Geometry& geometry, Vec2 position, const ShapeDef& def = {}) {
    return world.add_shape(world.create_body({.type = BodyType::fixed, .position = position}), geometry, def);
}

PreparedGeometry prepared(const Geometry& geometry) { return *PreparedGeometry::from(geometry); }

// Whatever the room, `read(out)` must write the start of `whole`, and leave the rest of the buffer alone.
template <class T, class Read, class Key>
void expect_start_of(const std::vector<T>& whole, Read read, Key key) {
    for (const std::size_t room : {std::size_t{0}, whole.size() / 2, whole.size() + 1}) {
        std::vector<T> buffer(whole.size() + 2);
        ASSERT_EQ(read(std::span(buffer).first(room)), whole.size());
        for (std::size_t i = 0; i < buffer.size(); ++i) {
            EXPECT_EQ(key(buffer[i]), i < std::min(room, whole.size()) ? key(whole[i]) : ShapeId{});
        }
    }
}

TEST_F(Queries, BuffersGetTheStartOfEachList) {
    const auto itself = [](ShapeId shape) { return shape; };
    const auto its_shape = [](const auto& answer) { return answer.shape; };
    for (int round = 0; round < 100; ++round) {
        churn();
        const Transform at = pose();
        const Vec2 from = at.position;
        const Vec2 to = point();
        const Bounds box{from, from + Vec2{8, 8}};
        const Geometry probe = figure().geometry;
        const PreparedGeometry ready = prepared(probe);
        expect_start_of(
            world.cast_ray_all(from, to), [&](auto out) { return world.cast_ray_all(from, to, {}, out); }, its_shape);
        expect_start_of(
            world.overlap_point(to), [&](auto out) { return world.overlap_point(to, {}, out); }, itself);
        expect_start_of(
            world.overlap_box(box), [&](auto out) { return world.overlap_box(box, {}, out); }, itself);
        expect_start_of(
            world.overlap_shape(probe, at), [&](auto out) { return world.overlap_shape(ready, at, {}, out); }, itself);
        expect_start_of(
            world.closest_points(probe, at, 30), [&](auto out) { return world.closest_points(ready, at, 30, {}, out); },
            its_shape);

        EXPECT_EQ(world.ray_hits_any(from, lerp(from, to, 0.2F)),
                  world.cast_ray(from, lerp(from, to, 0.2F)).has_value());
        EXPECT_EQ(world.cast_shape(ready, at, to).value_or(CastHit{}).fraction,
                  world.cast_shape(probe, at, to).value_or(CastHit{}).fraction);
    }
}

TEST_F(Queries, TwoGeometriesNeedNoWorld) {
    for (int round = 0; round < 1000; ++round) {
        const Figure a = figure();
        const Figure b = figure();
        const Transform at_a{0.3F * point(), pose().rotation};
        const Transform at_b{0.3F * point(), pose().rotation};
        const float apart = gap(a.at(at_a), b.at(at_b));
        const float distance = closest_points(prepared(a.geometry), at_a, prepared(b.geometry), at_b)->distance;
        EXPECT_NEAR(std::max(distance, 0.0F), std::max(apart, 0.0F), close_enough);
        if (apart <= close_enough) {
            continue;
        }

        const Vec2 way = 2 * (at_b.position - at_a.position) + 0.1F * point();
        const auto gap_at = [&](const Figure& moved, float fraction) {
            return gap(moved.at({at_a.position + fraction * way, at_a.rotation}), b.at(at_b));
        };
        const auto expect_first_touch = [&](const Figure& moved, const std::optional<CastHit>& hit) {
            for (int i = 0; i < 20; ++i) {
                EXPECT_GT(gap_at(moved, (hit ? hit->fraction : 1) * static_cast<float>(i) / 20), -close_enough);
            }
            EXPECT_NEAR(hit ? gap_at(moved, hit->fraction - 2e-5F / length(way)) : 0, 0, close_enough);
            matches += hit ? 1 : 0;
        };
        expect_first_touch(a, *cast_shape(prepared(a.geometry), at_a, way, prepared(b.geometry), at_b));
        if (const Figure dot = line({}, {}); gap_at(dot, 0) > close_enough) {
            expect_first_touch(dot, *cast_ray(at_a.position, at_a.position + way, prepared(b.geometry), at_b));
        }
    }
    EXPECT_GT(matches, 500U);
}

TEST(QueryRules, WithNoWorldBadArgumentsComeBackAsErrors) {
    EXPECT_EQ(PreparedGeometry::from(Circle{-1}).error().message, "a circle's radius must be positive, but is -1");
    const PreparedGeometry ball = prepared(Circle{1});
    EXPECT_EQ(closest_points(ball, {}, ball, {.rotation = {2, 0}}).error().message,
              "closest_points: the rotation must be the cosine and sine of an angle");
    EXPECT_EQ(cast_ray({NAN, 0}, {}, ball, {}).error().message,
              "cast_ray: the ray's start must be finite and within 1e9");
    EXPECT_EQ(cast_shape(ball, {}, {0, unlimited}, ball, {}).error().message,
              "cast_shape: the translation must be finite and within 1e9");
}

TEST(QueryRules, HitsNameAChainsSegmentByItsFirstPoint) {
    const Chain steps{{{0, 0}, {1, 0}, {1, 0}, {2, 0}, {2, -2}, {0, -2}}, true};  // Segment 1 has no length.
    World world;
    const BodyId level = world.create_body({.type = BodyType::fixed});
    const ShapeId chain = world.add_shape(level, steps);
    const ShapeId ball = world.add_shape(level, Circle{0.1F}, {.offset = {3, -1}});
    EXPECT_EQ(world.cast_ray({0.5F, 1}, {0.5F, -1})->segment, 0);
    EXPECT_EQ(world.cast_ray_all({1.5F, 1}, {1.5F, -3}).at(0).segment, 2);
    EXPECT_EQ(world.cast_shape(Circle{0.1F}, {.position = {-1, -1}}, {2, 0})->segment, 5);
    EXPECT_EQ(world.closest_points(ball, chain)->segment, 3);
    EXPECT_EQ(world.closest_points(chain, ball)->segment, -1);
    EXPECT_EQ(world.closest_points(Circle{0.1F}, {.position = {1, -3}}, 1).at(0).segment, 4);
    EXPECT_EQ((*cast_ray({1.5F, 1}, {1.5F, -1}, prepared(steps), {}))->segment, 2);
}

TEST(QueryRules, OnRequestCastsPassOneWayShapesFromBehind) {
    World world;
    const BodyId level = world.create_body({.type = BodyType::fixed});
    world.add_shape(level, Box{2, 0.2F}, {.offset = {10, 0}, .one_way = Vec2{0, 1}});
    world.add_shape(level, Chain{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, true, Side::left});  // Solid from inside.
    const QueryFilter one_way{.one_way = true};
    EXPECT_TRUE(world.ray_hits_any({10, -1}, {10, 1}));
    EXPECT_FALSE(world.ray_hits_any({10, -1}, {10, 1}, one_way));
    EXPECT_TRUE(world.ray_hits_any({10, 1}, {10, -1}, one_way));
    EXPECT_FALSE(world.cast_shape(Circle{0.5F}, {.position = {10, 0.5F}}, {0, -2}, one_way));

    EXPECT_EQ(world.cast_ray({-2, 0}, {2, 0})->segment, 3);
    EXPECT_EQ(world.cast_ray({-2, 0}, {2, 0}, one_way)->segment, 1);
    EXPECT_EQ(world.cast_shape(Circle{0.5F}, {.position = {-2, 0}}, {4, 0}, one_way)->segment, 1);
}

TEST(QueryRules, PosesAndContactsAreReadIntoBuffers) {
    World world;
    std::vector<std::string> errors;
    world.set_error_handler([&](const Error& error) { errors.push_back(error.message); });
    const BodyId floor = world.create_body({.type = BodyType::fixed});
    world.add_shape(floor, Box{1000, 1});
    std::vector<BodyId> balls;
    for (int i = 0; i < 300; ++i) {
        balls.push_back(world.create_body({.position = {static_cast<float>(i), 0.75F}}));
        world.add_shape(balls.back(), Circle{0.25F});
    }
    world.step(1.0F / 60);
    ASSERT_EQ(world.contacts(floor).size(), balls.size());
    expect_start_of(
        world.contacts(floor), [&](auto out) { return world.contacts(floor, out); },
        [](const Contact& contact) { return contact.b.shape; });

    std::vector<Transform> poses(balls.size());
    EXPECT_FALSE(world.transforms(balls, std::span(poses).first(10)));
    world.destroy(balls.back());
    EXPECT_FALSE(world.transforms(balls, poses));
    EXPECT_EQ(poses, std::vector<Transform>(balls.size()));
    EXPECT_EQ(errors, (std::vector<std::string>{"transforms: the buffer must have room for every body",
                                                "transforms: the body does not exist (it may have been removed)"}));
    balls.pop_back();
    EXPECT_TRUE(world.transforms(balls, poses));
    for (std::size_t i = 0; i < balls.size(); ++i) {
        EXPECT_EQ(poses[i], world.transform(balls[i]));
    }
}

TEST(QueryRules, RayGivesTheNearestHitWithPointNormalAndFraction) {
    World world;
    const ShapeId far = place(world, Box{20, 20}, {300, 0});
    const ShapeId near = place(world, Box{20, 20}, {100, 0});
    place(world, Box{20, 20}, {100, 0});
    const std::optional<CastHit> hit = world.cast_ray({0, 0}, {500, 0});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->shape, near);
    EXPECT_EQ(hit->body, world.body(near));
    EXPECT_EQ(hit->point, (Vec2{90, 0}));
    EXPECT_EQ(hit->normal, (Vec2{-1, 0}));
    EXPECT_EQ(hit->fraction, 0.18F);
    EXPECT_EQ(world.cast_ray({100, 0}, {500, 0}).value().shape, far);
    EXPECT_FALSE(world.cast_ray({0, 0}, {0, 0}));
}

TEST(QueryRules, RaysNeverMeetTheInnerEdgesOfAConcavePolygon) {
    World world;
    place(world, Polygon{{{0, 0}, {10, 0}, {10, 10}, {8, 10}, {8, 2}, {2, 2}, {2, 10}, {0, 10}}}, {});
    EXPECT_FALSE(world.cast_ray({1, 9}, {9, 1}));
    EXPECT_FALSE(world.cast_ray({1, 9}, {9, 9}));
    EXPECT_EQ(world.cast_ray_all({-1, 9}, {11, 9}).size(), 1U);
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{10, 0}, Vec2{8, 2}, Vec2{2, 2}}) {
        for (int i = -12; i <= 12; ++i) {
            const auto shift = static_cast<float>(i);
            const Vec2 from = corner.y == 0 ? Vec2{corner.x + shift, -4} : Vec2{5 + shift / 8, 6};
            const std::optional<CastHit> hit = world.cast_ray(from, corner + (corner - from));
            ASSERT_TRUE(hit);
            EXPECT_EQ(hit->point, corner);
            EXPECT_EQ(hit->normal.x * hit->normal.y, 0);
        }
    }
}

TEST(QueryRules, ShapeCastFromATouchOrAnOverlap) {
    World world;
    place(world, Box{20, 2}, {0, -1});
    EXPECT_FALSE(world.cast_shape(Box{1, 1}, {{0, 0.5F}}, {3, 0}));
    EXPECT_FALSE(world.cast_shape(Box{1, 1}, {{0, 0.5F}}, {0, 3}));
    EXPECT_EQ(world.cast_shape(Box{1, 1}, {{0, 0.5F}}, {0, -3}).value().fraction, 0);
    const CastHit inside = world.cast_shape(Box{1, 1}, {{0, 0.4F}}, {0, 3}).value();
    EXPECT_EQ(inside.fraction, 0);
    EXPECT_EQ(inside.normal, (Vec2{0, 1}));
    EXPECT_NEAR(world.closest_points(Box{1, 1}, {{0, 0.4F}}, 0).at(0).distance, -0.1, 1e-6);
}

TEST(QueryRules, Filters) {
    using Shapes = std::vector<ShapeId>;
    World world;
    const ShapeId plain = place(world, Circle{1}, {});
    const ShapeId ghost = place(world, Circle{1}, {}, {.filter = {.category = 0, .mask = 0, .group = 5}});
    const ShapeId picky = place(world, Circle{1}, {}, {.filter = {.category = 2, .mask = 4, .group = -5}});
    const ShapeId sensor = place(world, Circle{1}, {}, {.sensor = true});
    world.set_enabled(world.body(place(world, Circle{1}, {})), false);
    EXPECT_EQ(world.overlap_point({}), (Shapes{plain, ghost, picky}));
    EXPECT_EQ(world.overlap_point({}, {.sensors = true}), (Shapes{plain, ghost, picky, sensor}));
    EXPECT_EQ(world.overlap_point({}, {.mask = 2}), Shapes{picky});
    EXPECT_EQ(world.overlap_point({}, {.category = 1}), Shapes{plain});
    EXPECT_EQ(world.overlap_point({}, {.mask = 0, .group = 5}), Shapes{ghost});
    EXPECT_EQ(world.overlap_point({}, {.group = -5}), (Shapes{plain, ghost}));
    EXPECT_EQ(world.overlap_point({}, {.ignore = world.body(plain)}), (Shapes{ghost, picky}));
    const QueryFilter last_word{.accept = [&](ShapeId shape) { return shape == picky; }};
    EXPECT_EQ(world.cast_ray({-3, 0}, {3, 0}, last_word).value().shape, picky);
    EXPECT_EQ(world.cast_shape(Circle{1}, {{-3, 0}}, {3, 0}, last_word).value().shape, picky);
    EXPECT_EQ(world.closest_points(Circle{1}, {}, 1, last_word).size(), 1U);
}

TEST(QueryRules, AFilterMayItselfMakeQueries) {
    World world;
    const ShapeId ball = place(world, Circle{1}, {5, 0});
    const QueryFilter nested{.accept = [&](ShapeId) { return !world.overlap_shape(Box{50, 50}, {}).empty(); }};
    const CastHit hit = world.cast_shape(Circle{1}, {}, {6, 0}, nested).value();
    EXPECT_EQ(hit.shape, ball);
    EXPECT_NEAR(hit.fraction, 0.5, 1e-5);
}

TEST(QueryRules, BadArgumentsAreRefusedByName) {
    World world;
    const ShapeId ball = place(world, Circle{1}, {});
    std::string last;
    world.set_error_handler([&](const Error& error) { last = error.message; });
    const auto said = [&](const char* words) { return last.find(words) != std::string::npos; };
    const Vec2 nan{std::nanf(""), 0};
    EXPECT_TRUE(!world.cast_ray(nan, {}) && said("cast_ray"));
    EXPECT_TRUE(world.cast_ray_all({}, {unlimited, 0}).empty() && said("cast_ray_all"));
    EXPECT_TRUE(!world.cast_shape(Circle{-1}, {}, {1, 0}) && said("radius"));
    EXPECT_TRUE(!world.cast_shape(Circle{1}, {}, nan) && said("translation"));
    EXPECT_TRUE(world.overlap_point(nan).empty() && said("overlap_point"));
    EXPECT_TRUE(world.overlap_box({{1, 1}, {0, 0}}).empty() && said("overlap_box"));
    EXPECT_TRUE(world.overlap_shape(Circle{1}, {{}, {2, 0}}).empty() && said("rotation"));
    EXPECT_TRUE(world.closest_points(Circle{1}, {}, -1).empty() && said("max_distance"));
    last.clear();
    EXPECT_TRUE(!world.closest_points(ball, ShapeId{}) && said("shape"));
}

}  // namespace
}  // namespace carom
