// Which shapes touch, where and how deeply, against brute force.
#include "random_worlds.hpp"

#include <set>

namespace carom::test {
namespace {

/// Everything within `radius` of the hull of `points`.
struct Convex {
    std::vector<Vec2> points;
    float radius = 0;
};

Convex convex(const Circle& circle) { return {{Vec2{}}, circle.radius}; }
Convex convex(const Polygon& polygon) { return {polygon.points, polygon.radius}; }
Convex convex(const Capsule& capsule) { return {{capsule.a, capsule.b}, capsule.radius}; }
Convex convex(const Segment& segment) { return {{segment.a, segment.b}, 0}; }
Convex convex(const Chain& chain) { return {chain.points, 0}; }
Convex convex(const Box& box) {
    const Vec2 half{box.width / 2, box.height / 2};
    return {{half, {-half.x, half.y}, -half, {half.x, -half.y}}, box.radius};
}

Convex placed(const World& world, BodyId body) {
    Convex shape = std::visit([](const auto& form) { return convex(form); }, world.geometry(shape_of(world, body)));
    for (Vec2& point : shape.points) {
        point = to_world(world.transform(body), point);
    }
    return shape;
}

float reach_along(const Convex& shape, Vec2 axis) {
    float farthest = -unlimited;
    for (const Vec2 point : shape.points) {
        farthest = std::max(farthest, dot(point, axis));
    }
    return farthest + shape.radius;
}

float gap_along(const Convex& a, const Convex& b, Vec2 axis) { return -reach_along(b, -axis) - reach_along(a, axis); }

struct Gap {
    float size = -unlimited;
    Vec2 axis{};
};

/// The signed distance is the widest gap along any axis. That axis is normal to an edge or joins two vertices.
Gap brute_force_gap(const Convex& a, const Convex& b) {
    Gap widest;
    const auto try_axis = [&](Vec2 along) {
        for (const Vec2 axis : {normalized(along), -normalized(along)}) {
            if (axis != Vec2{} && gap_along(a, b, axis) > widest.size) {
                widest = {gap_along(a, b, axis), axis};
            }
        }
    };
    for (const Convex* shape : {&a, &b}) {
        for (std::size_t i = 0; i < shape->points.size(); ++i) {
            try_axis(perpendicular(shape->points[(i + 1) % shape->points.size()] - shape->points[i]));
        }
    }
    for (const Vec2 from : a.points) {
        for (const Vec2 to : b.points) {
            try_axis(to - from);
        }
    }
    return widest;
}

void expect_true_contact(const Contact& contact, const Convex& a, const Convex& b) {
    const float gap = brute_force_gap(a, b).size;
    EXPECT_TRUE(contact.solid);
    EXPECT_NEAR(contact.gap, gap, 0.003);
    EXPECT_NEAR(length(contact.normal), 1, 1e-4);
    EXPECT_NEAR(gap_along(a, b, contact.normal), gap, 0.003) << contact.normal;
    ASSERT_TRUE(contact.point_count == 1 || contact.point_count == 2);
    for (std::size_t i = 0; i < static_cast<std::size_t>(contact.point_count); ++i) {
        const Convex point{{contact.points.at(i)}, 0};
        EXPECT_LT(brute_force_gap(a, point).size, 0.03) << contact.points.at(i);
        EXPECT_LT(brute_force_gap(b, point).size, 0.03) << contact.points.at(i);
    }
}

TEST(ContactPoints, MatchBruteForceForEveryPairOfConvexShapes) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(1500, 200) && !HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        World world = strict_world(weightless);
        const Geometry first = dice.one_in(6) ? Segment{{-1, 0}, {1, 0}} : random_convex(dice, 2);
        const Geometry second = random_convex(dice, 2);
        const BodyType type = trial % 2 == 0 ? BodyType::fixed : BodyType::dynamic;
        const BodyId a = add(world, {.type = type, .angle = dice.between(-pi, pi)}, first);
        const BodyId b =
            add(world, {.position = 3 * direction(dice.between(-pi, pi)), .angle = dice.between(-pi, pi)}, second);
        const Gap apart = brute_force_gap(placed(world, a), placed(world, b));
        const float aim = trial % 5 != 0 ? dice.between(-0.04F, 0.004F) : dice.between(0.008F, 0.04F);
        world.teleport(b, world.position(b) + (aim - apart.size) * apart.axis, world.angle(b));
        const Convex shape_a = placed(world, a);
        const Convex shape_b = placed(world, b);
        const float gap = brute_force_gap(shape_a, shape_b).size;  // Two sharp tips may have slid past each other.
        const bool touching = gap <= 0.005F;
        world.step(1e-6F);  // Too short for the overlap to be pushed out.
        const std::vector<Contact> contacts = world.contacts(a);
        ASSERT_EQ(contacts.size(), touching ? 1U : 0U) << "at a gap of " << gap;
        if (touching) {
            expect_true_contact(contacts[0], shape_a, shape_b);
            EXPECT_EQ(world.contacts(b).at(0).normal, -contacts[0].normal);
        }
    }
}

// As when a box slides off a ledge. Two axes then separate about as well, and the corners' own line may point anywhere.
TEST(ContactPoints, CornersThatAllButCoincideHaveANormalThatSeparatesThem) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(6000, 300) && !HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        World world = strict_world({.gravity = 1e-3F * direction(real(dice.below(4)) * pi / 2), .sleep = false});
        const auto add_polygon = [&](BodyType type) {
            const float tilt = dice.between(-1, 1) * std::pow(1e-3F, dice.between(0, 1));
            const Geometry polygon = trial % 2 == 0 ? Geometry{Box{dice.between(0.5F, 2), dice.between(0.5F, 2)}}
                                                    : regular_polygon(3 + dice.below(4), dice.between(0.3F, 1));
            return add(world, {.type = type, .angle = tilt}, polygon);
        };
        const BodyId a = add_polygon(dice.one_in(2) ? BodyType::fixed : BodyType::dynamic);
        const BodyId b = add_polygon(BodyType::dynamic);
        const Vec2 corner = dice.pick(placed(world, a).points);
        const Vec2 facing = std::ranges::min(placed(world, b).points, {}, [&](Vec2 of_b) { return dot(of_b, corner); });
        world.teleport(b, corner - facing + dice.vector(0.0012F), world.angle(b));
        const Convex shape_a = placed(world, a);
        const Convex shape_b = placed(world, b);
        world.step(1e-6F);
        const std::vector<Contact> contacts = world.contacts(a);
        ASSERT_EQ(contacts.size(), 1U);
        EXPECT_NEAR(gap_along(shape_a, shape_b, contacts[0].normal), brute_force_gap(shape_a, shape_b).size, 0.003);
    }
}

TEST(ContactPoints, ABoxOnAFloorTouchesAtItsCorners) {
    World world = strict_world();
    const BodyId floor = add_floor(world);
    const BodyId box = add(world, {.position = {3, 0.5F}}, Box{2, 1});
    run(world, 10);
    const Contact contact = world.contacts(box).at(0);
    EXPECT_EQ(contact.b.body, floor);
    EXPECT_TRUE(within(contact.normal, {0, -1}, 1e-4F));
    ASSERT_EQ(contact.point_count, 2);
    const auto [left, right] =
        std::minmax(contact.points[0], contact.points[1], [](Vec2 p, Vec2 q) { return p.x < q.x; });
    EXPECT_TRUE(within(left, {2, 0}, 0.01F));
    EXPECT_TRUE(within(right, {4, 0}, 0.01F));
}

/// Kinematic, so that they overlap freely. Their sizes span a factor of a hundred.
BodyId add_drifter(World& world, Dice& dice) {
    const Geometry geometry = random_convex(dice, dice.pick(std::array{0.2F, 1.0F, 1.0F, 2.0F, 2.0F, 20.0F}));
    BodyDef def{.type = dice.one_in(4) ? BodyType::fixed : BodyType::kinematic, .position = dice.vector(12)};
    def.angle = dice.between(-pi, pi);
    if (def.type == BodyType::kinematic && !dice.one_in(3)) {
        def.velocity = dice.vector(2);
    }
    return add(world, def, geometry, {.filter = reports_all});
}

void disturb(World& world, Dice& dice) {
    const BodyId body = dice.pick(world.bodies());
    const int choice = dice.below(5);
    if (choice == 0) {
        world.destroy(body);
        add_drifter(world, dice);
    } else if (choice == 1) {
        world.teleport(body, dice.vector(12), 1);
    } else if (choice == 2) {
        world.set_enabled(body, !world.is_enabled(body));
    } else if (choice == 3) {
        world.set_geometry(shape_of(world, body), random_convex(dice, 3));
    } else {
        world.set_type(body, world.type(body) == BodyType::fixed ? BodyType::kinematic : BodyType::fixed);
    }
}

void expect_the_overlaps_of_brute_force(World& world) {
    const std::vector<BodyId> bodies = world.bodies();
    std::vector<Convex> before(bodies.size());
    std::transform(bodies.begin(), bodies.end(), before.begin(), [&](BodyId body) { return placed(world, body); });
    run(world, 1);
    std::set<std::pair<BodyId, BodyId>> found;
    for (const Contact& contact : world.contacts()) {
        ASSERT_TRUE(found.insert(std::minmax(contact.a.body, contact.b.body)).second) << "listed twice";
    }
    EXPECT_GT(found.size(), 20U);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const bool eligible =
                world.is_enabled(bodies[i]) && world.is_enabled(bodies[j]) &&
                (world.type(bodies[i]) != BodyType::fixed || world.type(bodies[j]) != BodyType::fixed);
            const float at_least =
                gap_along(before[i], before[j], normalized(before[j].points[0] - before[i].points[0]));
            const float gap = at_least > 1 ? at_least : brute_force_gap(before[i], before[j]).size;
            const float travel = dt * length(world.velocity(bodies[i]) - world.velocity(bodies[j]));
            if (std::abs(gap) > travel + 0.002F) {
                ASSERT_EQ(found.contains(std::minmax(bodies[i], bodies[j])), eligible && gap < 0)
                    << bodies[i] << " and " << bodies[j] << " at a gap of " << gap;
            }
        }
    }
}

TEST(Broadphase, FindsThePairsOfBruteForceWhileTheWorldChanges) {
    World world = strict_world();
    Dice dice(4);
    for (int i = 0; i < repeats(130, 60); ++i) {
        add_drifter(world, dice);
    }
    for (int round = 0; round < repeats(25, 6) && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        run(world, dice.below(20));
        for (int i = 0; i < 8; ++i) {
            disturb(world, dice);
        }
        expect_the_overlaps_of_brute_force(world);
    }
}

TEST(Broadphase, WorksFarFromTheOriginAndAcrossEmptySpace) {
    World world = strict_world();
    std::vector<BodyId> balls;
    const std::array places{Vec2{0, 0}, Vec2{-9000, 4000}, Vec2{9000, -4000}};
    for (const Vec2 place : places) {
        add_static(world, place, Box{4, 1});
        balls.push_back(add(world, {.position = place + Vec2{0, 2}}, Circle{0.5F}));
    }
    run(world, 60);
    for (std::size_t i = 0; i < places.size(); ++i) {
        EXPECT_TRUE(within(world.position(balls[i]), places.at(i) + Vec2{0, 1}, 0.02F));
    }
}

TEST(Broadphase, OneBodyMayCarryHundreds) {
    World world = strict_world();
    add_floor(world);
    add(world, {.position = {0, 0.5F}}, Box{150, 1});
    std::vector<BodyId> load;
    load.reserve(200);
    for (int i = 0; i < 200; ++i) {
        load.push_back(add(world, {.position = {0.7F * static_cast<float>(i - 100), 1.3F}}, Box{0.5F, 0.5F}));
    }
    run(world, 60);
    EXPECT_EQ(world.contacts().size(), 201U);
    for (const BodyId box : load) {
        ASSERT_NEAR(world.position(box).y, 1.25, 0.01);
    }
}

}  // namespace
}  // namespace carom::test
