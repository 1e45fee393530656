// A span that is built straight bears many times its load as tension, and a hair of slack lets it sag by far more.
#include "terrain.hpp"

namespace carom::test {
namespace {

enum class Hinge { free, stopped, braked, rod };

struct Span {
    std::vector<BodyId> links{};
    float width = 0;
};

/// Links of 1 kg in a level line between two points of the world. Their tops are at y = 0.125.
Span add_span(World& world, Dice& dice, Hinge hinge) {
    const int count = 6 + dice.below(30);
    const float pitch = spread(dice, 0.3F, 1.5F);
    Span span{.width = real(count) * pitch};
    BodyId last;
    for (int i = 0; i <= count; ++i) {
        const Vec2 end{real(i) * pitch, 0};
        const BodyId link =
            i < count ? add(world, {.position = end + Vec2{pitch / 2, 0}, .mass = 1}, Box{pitch, 0.25F}) : BodyId{};
        Joint joint = PinJoint{.anchor = end};
        if (hinge == Hinge::stopped) {
            joint = PinJoint{.anchor = end, .min_angle = -0.5F, .max_angle = 0.5F};
        } else if (hinge == Hinge::braked) {
            joint = PinJoint{.anchor = end, .motor_rate = 0, .max_motor_torque = 0.1F};
        } else if (hinge == Hinge::rod && last && link) {
            joint = DistanceJoint{.anchor_a = {0.4F * pitch, 0}, .anchor_b = {-0.4F * pitch, 0}};
        }
        world.create_joint(link ? last : link, link ? link : last, joint, {.collide = false});
        span.links.push_back(last = link);
    }
    span.links.pop_back();
    return span;
}

BodyId add_load(World& world, const Span& span, float mass) {
    return add(world, {.position = {span.width / 2, 0.375F}, .mass = mass}, Box{1, 0.5F});
}

TEST(Spans, AStraightBridgeBearsItsLoadAndSleeps) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(80, 4); ++trial) {
        World world = strict_world();
        const Span span = add_span(world, dice, static_cast<Hinge>(trial % 4));
        const BodyId load = add_load(world, span, spread(dice, 0.3F, 30));
        run(world, 240);
        EXPECT_FALSE(world.is_awake(load)) << trial;
        EXPECT_GT(world.position(load).y, 0.375F - 0.01F * span.width) << trial;
        for (const Contact& contact : world.contacts(load)) {
            EXPECT_GT(contact.gap, -0.01F) << trial;
        }
    }
}

TEST(Spans, AStraightBridgePullsAsItsSagSays) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(20, 2); ++trial) {
        World world = strict_world();
        const Span span = add_span(world, dice, Hinge::free);
        run(world, 120);
        const float sag = -world.position(span.links[span.links.size() / 2]).y;
        const float weight = 10 * static_cast<float>(span.links.size());
        const float tension = weight * span.width / (8 * sag);
        EXPECT_NEAR(length(world.reaction(world.joints().front()).force), tension, 0.15F * tension) << trial;
        EXPECT_GT(tension, 100 * weight) << trial;
    }
}

// A second pin in its first link repeats the first, and its joints are then softer.
TEST(Spans, ABridgeThatIsKeptAwakeNeverJumps) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(24, 2); ++trial) {
        World world = strict_world({.sleep = false});
        const Span span = add_span(world, dice, static_cast<Hinge>(trial / 2 % 4));
        if (trial % 2 == 1) {
            world.create_joint({}, span.links[0], PinJoint{.anchor = world.position(span.links[0])});
        }
        add_load(world, span, spread(dice, 0.3F, 10));
        run(world, 60);
        const BodyId middle = span.links[span.links.size() / 2];
        for (int i = 0; i < 300; ++i) {
            const float height = world.position(middle).y;
            const float speed = world.velocity(middle).y;
            world.step(dt);
            const float rise = world.position(middle).y - height;
            ASSERT_LT(rise - dt * std::max(speed, world.velocity(middle).y), 0.005F) << trial << " at " << i;
        }
    }
}

}  // namespace
}  // namespace carom::test
