// Hard landings and jams. Nothing here has restitution, so nothing may come back up.
#include "support.hpp"

namespace carom::test {
namespace {

/// The highest that the lowest of the bodies gets, once it has come down to `landed`.
float rebound(World& world, const std::vector<BodyId>& bodies, float landed, int steps) {
    bool down = false;
    float highest = 0;
    for (int step = 0; step < steps; ++step) {
        world.step(dt);
        float lowest = unlimited;
        for (const BodyId body : bodies) {
            lowest = std::min(lowest, world.position(body).y);
        }
        down = down || lowest < landed;
        highest = std::max(highest, down ? lowest - landed : 0);
    }
    EXPECT_TRUE(down);
    return highest;
}

/// Five thin links, one above the other.
std::vector<BodyId> add_upright_chain(World& world, float height) {
    std::vector<BodyId> links;
    for (int i = 0; i < 5; ++i) {
        const float y = height + 0.3F * static_cast<float>(i);
        links.push_back(
            add(world, {.position = {0, y}}, Capsule{{0, -0.15F}, {0, 0.15F}, 0.045F}, {.filter = {.group = -1}}));
        if (i > 0) {
            world.create_joint(links[links.size() - 2], links.back(), PinJoint{.anchor = Vec2{0, y - 0.15F}});
        }
    }
    return links;
}

TEST(Impacts, AJointedFigureStaysDownAfterAHardLanding) {
    for (const float height : {10.0F, 20.0F, 30.0F, 40.0F, 41.0F, 42.0F}) {
        World world = strict_world();
        add_floor(world);
        EXPECT_LT(rebound(world, add_upright_chain(world, height), 0.25F, 300), 0.02F * height) << "from " << height;
    }
}

TEST(Impacts, ASweepOpensNoJoint) {
    for (const bool listening : {false, true}) {
        World world = strict_world({.report_when = listening ? ReportWhen::colliding : ReportWhen::either});
        add_floor(world);
        const std::vector<BodyId> links = add_upright_chain(world, 40);
        for (int step = 0; step < 200; ++step) {
            world.step(dt);
            for (std::size_t i = 1; i < links.size(); ++i) {
                ASSERT_TRUE(within(to_world(world.transform(links[i]), {0, -0.15F}),
                                   to_world(world.transform(links[i - 1]), {0, 0.15F}), 0.02F));
            }
        }
    }
}

TEST(Impacts, CargoStopsWithItsCart) {
    World world = strict_world(weightless);
    add_static(world, {10, 0}, Box{1, 10});
    const Vec2 velocity{50, 0};
    const BodyId bumper = add(world, {.position = {0.3F, 0}, .velocity = velocity}, Box{0.6F, 1});
    const BodyId cart = add(world, {.position = {-0.5F, 0}, .velocity = velocity});
    const BodyId cargo = add(world, {.position = {-1.5F, 0}, .velocity = velocity});
    world.create_joint(cart, bumper, FixedJoint{.anchor = Vec2{}});
    while (world.velocity(bumper).x > 49) {
        ASSERT_NEAR(world.position(cart).x - world.position(cargo).x, 1, 0.01);
        world.step(dt);
    }
}

TEST(Impacts, ADroppedPyramidDoesNotSpringBack) {
    constexpr int rows = 8;
    for (const float height : {0.3F, 0.75F, 1.0F, 1.5F, 3.0F}) {
        World world = strict_world();
        add_floor(world);
        BodyId top;
        for (int row = 0; row < rows; ++row) {
            for (int column = row; column < 2 * rows - row - 1; ++column) {
                const Vec2 place{0.25F * static_cast<float>(column), 0.2F + 0.4F * static_cast<float>(row)};
                top = add(world, {.position = place + Vec2{0, height}}, Box{0.25F, 0.4F});
            }
        }
        EXPECT_LT(rebound(world, {top}, 0.4F * rows - 0.195F, 120), 0.05F * height) << "from " << height;
    }
}

// Its columns only touch, so nothing should push them sideways.
TEST(Impacts, AStackOfColumnsLandsSquarely) {
    for (int drop = 0; drop < repeats(24, 8); ++drop) {
        World world = strict_world({.gravity = {0, 1000}, .units_per_meter = 100});
        add_static(world, {400, 600}, Box{1000, 50});
        std::vector<std::pair<BodyId, float>> boxes;
        for (int row = 4; row >= 0; --row) {
            for (int column = row; column < 9 - row; ++column) {
                const Vec2 place{512.5F + 25 * static_cast<float>(column),
                                 505 - 40 * static_cast<float>(row) - 3.7F * static_cast<float>(drop)};
                boxes.emplace_back(add(world, {.position = place}, Box{25, 40}, {.friction = 1}), place.x);
            }
        }
        run(world, 90);
        for (const auto& [box, x] : boxes) {
            ASSERT_NEAR(world.position(box).x, x, 0.5) << "drop " << drop;
        }
    }
}

// It could bounce between them for ever, faster each time.
TEST(Impacts, APinchedBallBouncesOnlySoOftenInAStep) {
    World world = strict_world(weightless);
    add_static(world, {1, 0}, Box{1, 9});
    add(world, {.type = BodyType::kinematic, .position = {-1, 0}, .velocity = {2, 0}}, Box{1, 9});
    const BodyId ball = add(world, {}, Circle{0.5F}, {.friction = 0, .restitution = 1});
    world.step(dt);
    EXPECT_LE(length(world.velocity(ball)), 8 * 2 * 2) << "each of 8 returns adds twice the paddle's speed";
    EXPECT_NEAR(world.position(ball).x, 0, 2 * dt) << "it stays between the two";
}

// Friction tips a square only if it is over 1.
TEST(Impacts, ABoxThatIsThrownDownFlatSlidesAndDoesNotTip) {
    for (const float friction : {0.2F, 0.4F, 0.6F}) {
        for (const float fall : {2.0F, 5.0F, 10.0F}) {
            for (const float steps_away : {1.0F, 1.3F, 1.7F}) {
                World world = strict_world();
                add_floor(world, {.friction = friction});
                const BodyDef def{.position = {0, 0.5F + steps_away * fall * dt}, .velocity = {10, -fall}};
                const BodyId box = add(world, def, Box{1, 1}, {.friction = friction});
                for (int step = 0; step < 40; ++step) {
                    world.step(dt);
                    ASSERT_NEAR(world.angle(box), 0, 0.03) << "at " << fall << " m/s, with friction " << friction;
                }
            }
        }
    }
}

TEST(Impacts, AnOverlapFadesAsSlowlyWithAnyNumberOfSubsteps) {
    for (const int substeps : {4, 8, 16, 64}) {
        World world = strict_world({.gravity = {}, .substeps = substeps, .sleep = false});
        const BodyId left = add(world, {});
        const BodyId right = add(world, {.position = {0.96F, 0}});
        run(world, 12);
        const float overlap = 1 - (world.position(right).x - world.position(left).x);
        EXPECT_NEAR(overlap, 0.04F * std::exp(-1.0F), 0.003) << "after 0.2 s, with " << substeps;
    }
}

// Overlap is pushed out at 3 m/s at most, and that is all that the jam has to give.
TEST(Impacts, AJamThatLetsGoFlingsNothing) {
    for (const float speed : {1.0F, 3.0F}) {
        for (const int pressed_steps : {3, 6, 12}) {
            World world = strict_world({.sleep = false});
            add_floor(world);
            const BodyId crate = add(world, {.position = {0, 0.5F}});
            const BodyId ram =
                add(world, {.type = BodyType::kinematic, .position = {0, 2}, .velocity = {0, -speed}}, Box{0.4F, 2});
            run(world, pressed_steps);
            world.destroy(ram);

            BodyId pebble;
            for (const float above : {0.55F, 0.65F, 0.75F}) {
                pebble = add(world, {.position = world.position(crate) + Vec2{0, above}}, Box{0.1F, 0.1F});
            }
            for (int step = 0; step < 10; ++step) {
                world.step(dt);
                ASSERT_LT(length(world.velocity(pebble)), 3) << pressed_steps << " steps at " << speed << " m/s";
            }
        }
    }
}

}  // namespace
}  // namespace carom::test
