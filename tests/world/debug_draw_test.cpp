#include <gtest/gtest.h>
#include <carom/carom.hpp>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

namespace carom {
namespace {

// Takes only what a plain triangle renderer would.
struct Recorder final : DebugCanvas {
    std::vector<Vec2> line_ends;
    std::vector<std::string> names;
    double area = 0;
    double ink = 0;  // The area, weighted by opacity.

    void line(Vec2 from, Vec2 to, DebugColor /*color*/) override { line_ends.insert(line_ends.end(), {from, to}); }

    void triangle(Vec2 a, Vec2 b, Vec2 c, DebugColor color) override {
        const double size = std::abs(cross(b - a, c - a)) / 2.0;
        area += size;
        ink += size * color.alpha;
    }

    void text(Vec2 /*center*/, std::string_view name, DebugColor /*color*/) override { names.emplace_back(name); }

    [[nodiscard]] float distance_to(Vec2 point) const {
        float nearest = unlimited;
        for (const Vec2 end : line_ends) {
            nearest = std::min(nearest, length(end - point));
        }
        return nearest;
    }
};

Recorder record(const World& world, DebugDrawOptions options = {}) {
    Recorder recorder;
    options.pixel_size = 0.001F;
    debug_draw(world, recorder, options);
    return recorder;
}

TEST(DebugDraw, EveryGeometryHasItsAreaAndFillsItsBounds) {
    const std::vector<std::pair<Geometry, double>> cases{
        {Circle{2}, 4 * pi},
        {Box{3, 2}, 6},
        {Box{3, 2, 0.5F}, 6 + 10 * 0.5 + pi / 4},
        {Capsule{{-1, 0}, {2, 4}, 1}, 10 + pi},
        {Polygon{{{0, 0}, {0, 3}, {4, 0}}, 1}, 6 + 12 + pi},
        {Polygon{{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}}, 7},
        {Segment{{0, 0}, {1, 2}}, 0},
        {Chain{{{0, 0}, {1, 2}, {3, 0}}, true}, 0},
    };
    for (const auto& [geometry, area] : cases) {
        SCOPED_TRACE(geometry.index());
        World world;
        const BodyId body = world.create_body({.position = {5, -3}, .angle = 0.7F});
        const Bounds box = world.bounds(world.add_shape(body, geometry, {.offset = {1, 2}, .angle = 1.9F}));
        const Recorder drawn = record(world);
        EXPECT_NEAR(drawn.area, area, 0.01 * area);
        ASSERT_FALSE(drawn.line_ends.empty());
        for (float Vec2::*axis : {&Vec2::x, &Vec2::y}) {
            const auto [low, high] = std::minmax_element(drawn.line_ends.begin(), drawn.line_ends.end(),
                                                         [&](Vec2 a, Vec2 b) { return a.*axis < b.*axis; });
            EXPECT_NEAR((*low).*axis, box.min.*axis, 0.02);
            EXPECT_NEAR((*high).*axis, box.max.*axis, 0.02);
        }
    }
}

TEST(DebugDraw, TrianglesCoverAConcavePolygonOnce) {
    std::mt19937 random(8);
    for (int trial = 0; trial < 300; ++trial) {
        // A star with whole coordinates, so that many corners are level with each other.
        std::vector<Vec2> star(3 + random() % 20);
        for (std::size_t i = 0; i < star.size(); ++i) {
            const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(star.size());
            const Vec2 spoke = rotate(Rotation::from_angle(angle), {static_cast<float>(8 + random() % 16), 0});
            star[i] = {std::round(spoke.x), std::round(trial % 2 == 0 ? spoke.y : -spoke.y)};
        }
        double twice_area = 0;
        for (std::size_t i = 0; i < star.size(); ++i) {
            twice_area += cross(star[i], star[(i + 1) % star.size()]);
        }
        Recorder drawn;
        drawn.polygon(star, {.alpha = 255}, {.alpha = 255});
        ASSERT_NEAR(drawn.area, std::abs(twice_area) / 2, 0.01) << "trial " << trial;
        ASSERT_EQ(drawn.line_ends.size(), 2 * star.size());
    }
}

TEST(DebugDraw, EveryJointIsMarkedAtItsBody) {
    const Vec2 place{3, 4};
    const std::vector<Joint> joints{FixedJoint{.anchor = place},
                                    PinJoint{.anchor = place},
                                    DistanceJoint{},
                                    LimitJoint{},
                                    SpringJoint{.stiffness = 1},
                                    RotarySpringJoint{.stiffness = 1},
                                    RotaryLimitJoint{},
                                    RatchetJoint{.tooth = 1},
                                    GearJoint{},
                                    MotorJoint{},
                                    GrooveJoint{.end = {6, 8}},
                                    SliderJoint{.anchor = place},
                                    WheelJoint{.anchor = place},
                                    MouseJoint{.target = place}};
    ASSERT_EQ(joints.size(), std::variant_size_v<Joint>);
    for (const Joint& joint : joints) {
        SCOPED_TRACE(joint.index());
        World world;
        const BodyId body = world.create_body({.position = place});
        world.add_shape(body, Circle{1});
        ASSERT_TRUE(world.create_joint({}, body, joint));
        const Recorder drawn = record(world, {.shapes = false});
        EXPECT_LT(drawn.distance_to(place), 0.02);
        for (const Vec2 end : drawn.line_ends) {
            ASSERT_LT(length(end), 11);
        }
        EXPECT_TRUE(record(world, {.shapes = false, .joints = false}).line_ends.empty());
    }
}

TEST(DebugDraw, OverlaysMarkWhatTheyName) {
    World world;
    world.add_shape(world.create_body({.type = BodyType::fixed, .position = {0, -1}}), Box{10, 2});
    const BodyId ball = world.create_body({.name = "ball", .position = {2, 1}});
    world.add_shape(ball, Circle{1});
    world.step(1.0F / 60);
    world.set_velocity(ball, {8, 4});

    EXPECT_LT(record(world, {.shapes = false, .contacts = true}).distance_to({2, 0}), 0.02);
    EXPECT_LT(record(world, {.shapes = false, .normals = true}).distance_to({2, 0}), 0.02);
    EXPECT_LT(record(world, {.shapes = false, .velocities = true}).distance_to({4, 2}), 0.02);
    EXPECT_LT(record(world, {.shapes = false, .angles = true}).distance_to({2, 1}), 0.02);
    EXPECT_LT(record(world, {.shapes = false, .bounds = true}).distance_to({3, 2}), 0.02);
    EXPECT_EQ(record(world, {.names = true}).names, std::vector<std::string>{"ball"});
}

TEST(DebugDraw, SleepDimsAndDisabledOrDistantBodiesAreLeftOut) {
    World world;
    const BodyId body = world.create_body({.awake = false});
    world.add_shape(body, Box{1, 1});
    EXPECT_LT(record(world, {.sleep = true}).ink, record(world).ink / 2);
    EXPECT_GT(record(world, {.highlight = {body}}).ink, record(world).ink);
    EXPECT_EQ(record(world, {.view = Bounds{{0.4F, 0}, {2, 2}}}).area, 1);
    EXPECT_EQ(record(world, {.view = Bounds{{0.6F, 0}, {2, 2}}}).area, 0);

    world.set_enabled(body, false);
    EXPECT_TRUE(record(world).line_ends.empty());
    EXPECT_FALSE(record(world, {.sleep = true}).line_ends.empty());
}

TEST(DebugDraw, AFieldsArrowsLieInsideItAndPointItsWay) {
    struct Shafts final : DebugCanvas {
        std::vector<std::pair<Vec2, Vec2>> all;

        // Dashes and arrowheads are shorter.
        void line(Vec2 from, Vec2 to, DebugColor /*color*/) override {
            if (length(to - from) > 0.13F) {
                all.emplace_back(lerp(from, to, 0.5F), normalized(to - from));
            }
        }
    };
    const Vec2 center{7, -2};
    for (const Field& field :
         {Field{.gravity = Vec2{3, 4}}, Field{.attraction = 5}, Field{.drag = 1, .flow = {3, 4}}}) {
        World world;
        world.add_shape(world.create_body({.type = BodyType::fixed, .position = center}), Circle{2}, {.field = field});
        Shafts shafts;
        debug_draw(world, shafts, {.pixel_size = 0.01F});
        EXPECT_GT(shafts.all.size(), 30U);
        for (const auto& [middle, direction] : shafts.all) {
            EXPECT_LE(length(middle - center), 2.001F);
            const Vec2 expected = field.attraction > 0 ? normalized(center - middle) : Vec2{0.6F, 0.8F};
            EXPECT_NEAR(dot(direction, expected), 1, 1e-3);
        }
    }
}

TEST(DebugDraw, AOneSidedChainIsMarkedOnItsSolidSide) {
    for (const auto& [side, up] : {std::pair(Side::left, 1.0F), std::pair(Side::right, -1.0F)}) {
        World world;
        world.add_shape(world.create_body({.type = BodyType::fixed}), Chain{{{0, 0}, {1, 0}, {2, 0}}, false, side});
        const Recorder drawn = record(world);
        EXPECT_EQ(std::ranges::count_if(drawn.line_ends, [up = up](Vec2 end) { return up * end.y > 0; }), 2);
        EXPECT_EQ(std::ranges::count_if(drawn.line_ends, [up = up](Vec2 end) { return up * end.y < 0; }), 0);
    }
}

TEST(DebugDraw, ARopeRunsOverItsPulleysAndAnIgnoredPairIsLinked) {
    World world;
    const BodyId a = world.create_body({.position = {-1, 0}});
    const BodyId b = world.create_body({.position = {1, 0}});
    world.create_joint(a, b, LimitJoint{.pulley = Pulley{{-1, 3}, {1, 3}}});
    for (const Vec2 on_rope : {Vec2{-1, 1}, Vec2{0, 3}, Vec2{1, 2}}) {
        EXPECT_LT(record(world).distance_to(on_rope), 0.01);
    }
    EXPECT_GT(record(world).distance_to({}), 0.9);
    world.set_ignored(a, b, true);
    EXPECT_LT(record(world).distance_to({}), 0.01);
}

}  // namespace
}  // namespace carom
