// Laws that every mechanism obeys, each over a family of sizes, ratios and speeds, with default settings.
#include "random_mechanisms.hpp"

#include <cstdlib>
#include <numeric>

namespace carom::test {
namespace {

const ShapeDef intangible{.filter = {.group = -1}};

float fastest_of(const World& world) {
    float fastest = 0;
    for (const BodyId body : world.bodies()) {
        fastest = std::max({fastest, length(world.velocity(body)), std::abs(world.angular_velocity(body))});
    }
    return fastest;
}

float widest_opening(const World& world) {
    float widest = 0;
    for (const JointId joint : world.joints()) {
        widest = std::max(widest, opening(world, joint, 1));
    }
    return widest;
}

/// A bar from one point to another.
BodyId add_bar(World& world, Vec2 from, Vec2 to, float mass = 1) {
    const Vec2 half = (to - from) / 2;
    return add(world, {.position = from + half, .mass = mass}, Capsule{-half, half, 0.05F}, intangible);
}

/// Bars of 1 kg from the world at `start`, each held to the last by a joint of this kind. Returns the last.
template <class Kind>
BodyId add_bars(World& world, int count, Vec2 start, Vec2 pitch) {
    BodyId last;
    for (int i = 0; i < count; ++i) {
        const BodyId bar = add_bar(world, start + real(i) * pitch, start + real(i + 1) * pitch);
        world.create_joint(std::exchange(last, bar), bar, Kind{.anchor = start + real(i) * pitch});
    }
    return last;
}

// CAROM_RANDOM_MECHANISMS asks for a long hunt.
TEST(Mechanisms, RandomOnesGainNoEnergyStayClosedAndKeepMoving) {
    const char* const asked = std::getenv("CAROM_RANDOM_MECHANISMS");
    std::vector<int> seeds(static_cast<std::size_t>(asked != nullptr ? std::atoi(asked) : repeats(50, 6)));
    std::iota(seeds.begin(), seeds.end(), 0);
    // A limb that a sweep stops, an impact that meets a stop, and loops that start at odds with their joints.
    seeds.insert(seeds.end(), {437, 4789, 1512, 1812, 2883});
    // A light member that the others press into the ground.
    seeds.insert(seeds.end(), {1059, 2362, 3315, 4312, 8909});
    for (const int seed : seeds) {
        for (const BodyType room : {BodyType::kinematic, BodyType::fixed}) {
            const Conduct worst = RandomMechanism(static_cast<std::uint64_t>(seed), room).play(3);
            EXPECT_LT(worst.energy_gain, 0.02) << "seed " << seed;
            EXPECT_LT(worst.opening, 0.01) << "seed " << seed;
            EXPECT_LT(worst.stall, 0.25) << "seed " << seed;
        }
    }
}

TEST(Mechanisms, ASwingingChainKeepsItsLengthAndItsEnergyUnderAnyLoad) {
    for (const auto& [links, load] : {std::pair{3, 1e4F}, {30, 1e2F}, {30, 1e4F}, {repeats(1100, 120), 1e3F}}) {
        World world = strict_world({.sleep = false});
        const Vec2 pitch = 0.4F * direction(degrees(-50));
        const BodyId last = add_bars<PinJoint>(world, links, {}, pitch);
        const BodyId weight = add(world, {.position = real(links) * pitch, .mass = load}, Circle{0.5F}, intangible);
        world.create_joint(last, weight, PinJoint{.anchor = real(links) * pitch});

        const double start = total_energy(world);
        const double swing = 10 * (load + real(links) / 2) * real(links) * (0.4 + pitch.y);
        for (int i = 0; i < 180; ++i) {
            world.step(dt);
            ASSERT_LT(length(world.position(weight)), 1.002F * 0.4F * real(links)) << links << " links";
        }
        EXPECT_NEAR((total_energy(world) - start) / swing, 0, 0.03) << links << " links under " << load;
    }
}

TEST(Mechanisms, AWeldedBeamStaysLevelAndReportsItsLoad) {
    for (const auto& [pieces, load] : {std::pair{2, 1e4F}, {20, 100.0F}, {150, 1.0F}}) {
        World world = strict_world();
        const float span = 0.5F * real(pieces);
        const BodyId tip = add_bars<FixedJoint>(world, pieces, {}, {0.5F, 0});
        world.create_joint(tip, add(world, {.position = {span, 0}, .mass = load}, Circle{0.2F}, intangible),
                           FixedJoint{.anchor = Vec2{span, 0}});
        run(world, 60);
        EXPECT_NEAR(world.position(tip).y, 0, 1e-3F * span) << pieces;
        EXPECT_FALSE(world.is_awake(tip));
        const float moment = 10 * span * (load + real(pieces) / 2);
        EXPECT_NEAR(world.reaction(world.joints().front()).torque, moment, 0.01F * moment) << pieces;
    }
}

TEST(Mechanisms, AWheelOfWeldedOrBracedSpokesKeepsItsSpin) {
    for (const bool braced : {false, true}) {
        for (const float spin : {0.5F, 8.0F, 30.0F}) {
            World world = strict_world(weightless);
            const BodyId hub = add(world, {.angular_velocity = spin}, Circle{0.3F}, intangible);
            world.create_joint({}, hub, PinJoint{});
            std::vector<BodyId> rim;
            for (int i = 0; i < 7; ++i) {
                const Vec2 place = 2 * direction(2 * pi * real(i) / 7);
                const BodyDef def{.position = place, .velocity = spin * perpendicular(place), .angular_velocity = spin};
                rim.push_back(add(world, def, Box{1, 0.5F}, intangible));
                world.create_joint(hub, rim.back(), FixedJoint{.anchor = 0.5F * place});
            }
            for (std::size_t i = 0; braced && i < rim.size(); ++i) {
                world.create_joint(rim[i], rim[(i + 1) % rim.size()], DistanceJoint{});
            }
            run(world, 300);
            EXPECT_NEAR(world.angular_velocity(hub), spin, 0.02F * spin) << (braced ? "braced" : "welded");
        }
    }
}

TEST(Mechanisms, JointsThatRepeatEachOtherDoNotStrainAFrameThatSpins) {
    Dice dice(22);
    for (int trial = 0; trial < repeats(60, 6); ++trial) {
        const float radius = std::exp(dice.between(-0.5F, 1.5F));
        const float spin = dice.between(1, 12);
        const int spokes = 3 + dice.below(6);
        World world = strict_world(weightless);
        const BodyId hub = add(world, {.angular_velocity = spin}, Circle{0.2F * radius}, intangible);
        world.create_joint({}, hub, PinJoint{});
        std::vector<BodyId> rim;
        for (int i = 0; i < spokes; ++i) {
            const Vec2 place = radius * direction(2 * pi * real(i) / real(spokes));
            const BodyDef def{
                .position = place, .velocity = spin * perpendicular(place), .angular_velocity = spin, .mass = 1};
            rim.push_back(add(world, def, Box{0.5F * radius, 0.25F * radius}, intangible));
            const Vec2 anchor = dice.between(0.3F, 1) * place;
            world.create_joint(hub, rim.back(),
                               dice.one_in(2)
                                   ? Joint{FixedJoint{.anchor = anchor}}
                                   : SliderJoint{.anchor = anchor, .axis = normalized(place), .min = 0, .max = 0});
        }
        for (std::size_t i = 0; i < rim.size(); ++i) {
            world.create_joint(
                rim[i], rim[(i + 1) % rim.size()],
                DistanceJoint{.anchor_a = dice.vector(0.1F * radius), .anchor_b = dice.vector(0.1F * radius)});
        }
        for (int i = 0; i < 300; ++i) {
            world.step(dt);
            for (const JointId joint : world.joints()) {
                ASSERT_LT(length(world.reaction(joint).force), 2 * spin * spin * radius) << trial << " at " << i;
            }
        }
        EXPECT_NEAR(world.angular_velocity(hub), spin, 0.005F * spin) << trial;
    }
}

TEST(Mechanisms, AWheelThatIsOutOfBalanceKeepsItsSpinAndNeverGains) {
    Dice dice(21);
    for (int trial = 0; trial < repeats(100, 10); ++trial) {
        const float radius = std::exp(dice.between(-1.2F, 0.7F));
        const float offset = radius * std::exp(dice.between(-3, 2));
        const float spin = dice.between(5, trial % 2 == 0 ? 45 : 120);
        World world = strict_world(weightless);
        const BodyId wheel = add(
            world, {.position = {offset, 0}, .velocity = {0, spin * offset}, .angular_velocity = spin}, Circle{radius});
        world.create_joint({}, wheel, PinJoint{.anchor = Vec2{}});
        run(world, 600);
        EXPECT_LT(world.angular_velocity(wheel), 1.02F * spin) << trial;
        EXPECT_GT(world.angular_velocity(wheel), spin < 45 ? 0.98F * spin : 0) << trial;
    }
}

// The third bar says nothing that the other two do not, as in a locomotive's coupling rods.
TEST(Mechanisms, ALinkageWithJointsToSpareSwingsFreely) {
    for (const Vec2 origin : {Vec2{}, Vec2{300, 0}}) {
        World world = strict_world({.sleep = false});
        const Vec2 arm = 1.5F * direction(degrees(-30));
        const BodyId beam = add_bar(world, origin + arm, origin + arm + Vec2{4, 0}, 20);
        for (const float x : {0.0F, 1.3F, 4.0F}) {
            const Vec2 hook = origin + Vec2{x, 0};
            world.create_joint(add_bars<PinJoint>(world, 1, hook, arm), beam, PinJoint{.anchor = hook + arm});
        }
        const double start = total_energy(world);
        run(world, 300);
        EXPECT_NEAR((total_energy(world) - start) / (10 * 21.5 * 0.75), 0, 0.03) << origin;
    }
}

TEST(Mechanisms, ATrussSharesItsLoadAsStaticsSays) {
    World world = strict_world();
    const BodyId apex = add(world, {.position = {0, -4}, .mass = 1000}, Circle{0.1F}, intangible);
    const JointId left = world.create_joint({}, apex, DistanceJoint{.anchor_a = {-3, 0}});
    const JointId right = world.create_joint({}, apex, DistanceJoint{.anchor_a = {3, 0}});
    const JointId twin = world.create_joint({}, apex, DistanceJoint{.anchor_a = {3, 0}});
    run(world, 10);
    EXPECT_NEAR(length(world.reaction(left).force), 6250, 10);
    EXPECT_NEAR(length(world.reaction(right).force), 3125, 10);
    EXPECT_NEAR(length(world.reaction(twin).force), 3125, 10);
}

TEST(Mechanisms, AStopWinsOverAnyMotorWhichThenSleeps) {
    enum class Stop { own, separate, geared, rope };
    for (const Stop stop : {Stop::own, Stop::separate, Stop::geared, Stop::rope}) {
        for (const float torque : {50.0F, 1e7F, unlimited}) {
            for (const float rate : {0.6F, 40.0F}) {
                World world = strict_world();
                const BodyId arm = add_bar(world, {}, {2, 0});
                const PinJoint motor{.motor_rate = rate, .max_motor_torque = torque};
                PinJoint hinge = stop == Stop::geared ? PinJoint{} : motor;
                hinge.anchor = Vec2{};
                hinge.max_angle = stop == Stop::own || stop == Stop::geared ? 1 : unlimited;
                world.create_joint({}, arm, hinge);
                if (stop == Stop::separate) {
                    world.create_joint({}, arm, RotaryLimitJoint{.max = 1});
                } else if (stop == Stop::rope) {
                    world.create_joint({}, arm, LimitJoint{{0, -1}, {}, 0, length(direction(1) - Vec2{0, -1})});
                } else if (stop == Stop::geared) {
                    const BodyId pinion = add(world, {}, Circle{0.2F}, intangible);
                    world.create_joint({}, pinion, PinJoint{.motor_rate = 30 * rate, .max_motor_torque = torque});
                    world.create_joint(pinion, arm, GearJoint{.ratio = 30});
                }
                SCOPED_TRACE(::testing::Message()
                             << "stop " << static_cast<int>(stop) << ", " << torque << " N m at " << rate);
                for (int i = 0; i < 180; ++i) {
                    world.step(dt);
                    ASSERT_LT(world.angle(arm), 1.01);
                }
                EXPECT_GT(world.angle(arm), 0.99);
                EXPECT_FALSE(world.is_awake(arm));
            }
        }
    }
}

TEST(Mechanisms, AMotorThatIsGettingSomewhereStaysAwake) {
    for (const auto& [rate, torque] : {std::pair{1e-3F, unlimited}, {50.0F, 0.01F}}) {
        World world = strict_world();
        const BodyId wheel = add(world, {.inertia = 1}, Circle{0.5F});
        world.create_joint({}, wheel, PinJoint{.motor_rate = rate, .max_motor_torque = torque});
        run(world, 120);
        EXPECT_NEAR(world.angular_velocity(wheel), std::min(rate, 2 * torque), 1e-4);
    }
}

TEST(Mechanisms, AJointThatStartsOutOfPlaceClosesAndThrowsNothing) {
    Dice dice(3);
    for (int trial = 0; trial < 40; ++trial) {
        World world = strict_world(weightless);
        const float error = trial % 2 == 0 ? 0.3F : 20;
        BodyId last;
        for (int i = 0; i < 4; ++i) {
            const BodyId body =
                add(world, {.position = dice.vector(error), .mass = dice.one_in(2) ? 1 : 1e3F}, Box{1, 1}, intangible);
            const Vec2 a = dice.vector(1);
            const Vec2 b = dice.vector(1);
            const std::vector<Joint> kinds{FixedJoint{.anchor_a = a, .anchor_b = b, .reference_angle = 2},
                                           PinJoint{.anchor_a = a, .anchor_b = b, .min_angle = 1, .max_angle = 2},
                                           DistanceJoint{a, b, 1}, SliderJoint{.anchor_a = a, .min = -1, .max = 1}};
            world.create_joint(std::exchange(last, body), body, dice.pick(kinds));
        }
        run(world, 45);
        EXPECT_LT(widest_opening(world), 0.005) << "trial " << trial;
        EXPECT_LT(fastest_of(world), 0.01) << "trial " << trial;
    }
}

// Each knock is too slight to be worth a second solve, and together they would take the drum half a millimetre off.
TEST(Mechanisms, AnAxleDoesNotCreepUnderATumblingLoad) {
    for (const auto& [side, boxes] : {std::pair{6.0F, 8}, {12.0F, repeats(20, 8)}}) {
        World world = strict_world();
        const BodyId drum = world.create_body({});
        for (int wall = 0; wall < 4; ++wall) {
            const float angle = real(wall) * pi / 2;
            world.add_shape(drum, Box{1, side}, {.offset = side / 2 * direction(angle), .angle = angle, .density = 50});
        }
        world.create_joint({}, drum, PinJoint{.motor_rate = 0.5F, .max_motor_torque = 1e8F});
        for (int i = 0; i < boxes * boxes; ++i) {
            add(world, {.position = 0.3F * Vec2{real(i % boxes - boxes / 2), real(i / boxes - boxes / 2)}},
                Box{0.25F, 0.25F});
        }
        float farthest = 0;
        for (int i = 0; i < repeats(600, 100); ++i) {
            world.step(dt);
            farthest = std::max(farthest, length(world.position(drum)));
        }
        EXPECT_LT(farthest, 1e-4F) << side;
    }
}

TEST(Mechanisms, AChainThatIsTooShortForItsSpanStaysCalm) {
    for (const int links : {1, 2, 9, 40}) {
        for (const float shortfall : {0.01F, 0.5F}) {
            World world = strict_world();
            const BodyId last = add_bars<PinJoint>(world, links, {}, {0.5F, 0.05F});
            const Vec2 hook{0.5F * real(links) * (1.005F + shortfall), 0};
            world.create_joint({}, last, PinJoint{.anchor_a = hook, .anchor_b = {0.25F, 0.025F}});
            for (int i = 0; i < 180; ++i) {
                world.step(dt);
                ASSERT_LT(fastest_of(world), i < 60 ? 10 : 0.5) << links << " links, " << shortfall << " short";
            }
            EXPECT_FALSE(world.is_awake(last)) << links << " links, " << shortfall << " short";
        }
    }
}

TEST(Mechanisms, MotorsThatDisagreeSettleBetweenTheirRates) {
    World world = strict_world();
    const BodyId wheel = add_bar(world, {}, {2, 0});
    world.create_joint({}, wheel, PinJoint{.anchor = Vec2{}, .motor_rate = 5});
    world.create_joint({}, wheel, MotorJoint{-1});
    for (int i = 0; i < 120; ++i) {
        world.step(dt);
        ASSERT_NEAR(world.angular_velocity(wheel), 2, 3);
        ASSERT_LT(widest_opening(world), 0.005);
    }
}

// With e the restitution and r the ball's mass over the paddle's effective mass, it leaves at (e - r) / (1 + r).
// Slack springs between all of 20 bodies make too many loops for the exact solve, and change nothing else.
TEST(Nets, EveryKindOfJointMovesAsItDoesInAMechanism) {
    for (const Joint& kind : every_joint({1, 0})) {
        const auto play = [&](int knots) {
            World world = strict_world({.sleep = false});
            std::vector<BodyId> bodies{
                add(world, {.position = {1, 0}, .velocity = {1, 1}, .angular_velocity = -2}, Box{1, 1}, intangible)};
            world.create_joint({}, bodies[0], kind, {.max_torque = 3});
            for (int i = 1; i < knots; ++i) {
                const BodyId knot = add(world, {}, Box{1, 1}, intangible);
                for (const BodyId other : bodies) {
                    world.create_joint(other, knot, SpringJoint{});
                }
                bodies.push_back(knot);
            }
            run(world, 45);
            return std::pair(world.position(bodies[0]), world.angle(bodies[0]));
        };
        const auto [exact_place, exact_angle] = play(1);
        const auto [place, angle] = play(20);
        EXPECT_TRUE(within(place, exact_place, 0.02F)) << "kind " << kind.index();
        EXPECT_NEAR(angle, exact_angle, 0.02) << "kind " << kind.index();
    }
}

// A grid of 24 by 24 is a net too.
TEST(Nets, GainNoEnergy) {
    constexpr int side = 24;
    for (int seed = 0; seed < repeats(15, 2); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        World world = strict_world({.sleep = false});
        const float size = 0.05F * std::pow(16.0F, dice.between(0, 1));
        std::vector<BodyId> knots;
        const auto tie = [&](BodyId a, BodyId b, Vec2 anchor) {
            const std::vector<Joint> kinds{PinJoint{.anchor = anchor}, FixedJoint{.anchor = anchor}, DistanceJoint{},
                                           SpringJoint{.stiffness = 1e7F}};
            world.create_joint(
                a, b, a ? kinds[static_cast<std::size_t>(seed % 5 == 4 ? dice.below(4) : seed % 5)] : kinds[0]);
        };
        for (int i = 0; i < side * side; ++i) {
            const Vec2 place{real(i % side), -real(i / side)};
            const float mass = dice.one_in(20) ? std::pow(100.0F, real(seed / 5)) : 1;
            knots.push_back(
                add(world, {.position = place, .velocity = dice.vector(3), .mass = mass}, Box{size, size}, intangible));
            if (i % side > 0) {
                tie(knots[knots.size() - 2], knots.back(), place - Vec2{0.5F, 0});
            }
            if (i >= side || i % 4 == 0) {
                tie(i >= side ? knots[knots.size() - 1 - side] : BodyId{}, knots.back(), place + Vec2{0, 0.5F});
            }
        }
        const double start = total_energy(world);
        double moving = 0;
        for (const BodyId knot : knots) {
            moving += kinetic_energy(world, knot);
        }
        for (int i = 0; i < repeats(150, 20); ++i) {
            world.step(dt);
            ASSERT_LT(total_energy(world) - start, 0.02 * moving) << "seed " << seed << ", step " << i;
        }
    }
}

}  // namespace
}  // namespace carom::test
