// Mechanisms that are built alike are solved side by side where the lanes allow. None may feel its neighbours.
#include "random_mechanisms.hpp"

#include <map>

namespace carom::test {
namespace {

/// What every copy gets beyond the model, since random mechanisms have none of these.
struct Extras {
    bool pulley = false;
    bool strong_motor = false;
};

/// It has the model's joints, but masses, speeds and locks of its own, and it may start out of joint.
void add_copy(World& world, const World& model, Categories own, Extras extras, Dice& dice) {
    std::map<BodyId, BodyId> copies;
    const float speed = dice.pick(std::array{0.0F, 1.0F, 8.0F});
    const float misplacement = dice.one_in(3) ? 0.3F : 0;
    BodyId last;
    for (const BodyId body : model.bodies()) {
        BodyDef def = model.def(body);
        if (def.type != BodyType::dynamic) {
            continue;
        }
        def.position += dice.vector(misplacement);
        def.velocity = dice.vector(speed);
        def.mass = *def.mass * dice.between(0.2F, 5);
        def.lock_x = dice.one_in(20);
        def.fixed_rotation = dice.one_in(20);
        ShapeDef shape = model.def(shape_of(model, body));
        shape.filter = {.category = own, .mask = own | 1U};
        copies[body] = last = add(world, def, model.geometry(shape_of(model, body)), shape);
    }
    const BodyId first = copies.begin()->second;
    for (const JointId joint : model.joints()) {
        const auto [a, b] = model.bodies(joint);
        world.create_joint(copies[a], copies[b], model.joint(joint), model.def(joint));
    }
    if (extras.pulley) {
        world.create_joint(first, last, LimitJoint{.pulley = Pulley{{-3, 20}, {3, 20}, dice.between(0.5F, 2)}});
    }
    if (extras.strong_motor) {
        world.create_joint(first, last, MotorJoint{dice.between(-3, 3)});
    }
}

Record play_copies(std::uint64_t seed, Simd simd) {
    const RandomMechanism model(seed);
    Dice dice(seed);
    World world({.simd = simd});
    world.set_error_handler([](const Error&) {});
    add_static(world, {0, model.floor() - 50}, Box{400, 100});
    const Extras extras{dice.one_in(4), dice.one_in(4)};
    for (int copy = 2 + dice.below(8); copy > 0; --copy) {
        add_copy(world, model.world(), Categories{1} << copy, extras, dice);
    }
    Record record = record_steps(world, 80);
    for (const JointId joint : world.joints()) {
        record.add(world.reaction(joint).force);
    }
    return record;
}

// Plain arithmetic takes them one at a time.
TEST(Bundles, EachMechanismGetsTheBitsThatItWouldAlone) {
    for (std::uint64_t seed = 0; seed < repeats(40, 3); ++seed) {
        EXPECT_EQ(play_copies(seed, Simd::automatic), play_copies(seed, Simd::scalar)) << "seed " << seed;
    }
}

/// Light blocks between heavy loads, on ropes that are taut enough to need their geometric stiffness.
Record play_tackle(std::uint64_t seed, Simd simd) {
    Dice dice(seed);
    World world = strict_world({.simd = simd});
    BodyId last{};
    for (int i = 0; i < 7; ++i) {
        const Vec2 place{2 * real(i), 0};
        const BodyId body = add(world, {.position = place, .velocity = dice.vector(10), .mass = i % 3 == 0 ? 1e4F : 1},
                                Box{0.5F, 0.5F});
        if (last) {
            const Pulley pulley{place + Vec2{-2, 1}, place + Vec2{0, 1}, dice.between(0.5F, 2)};
            world.create_joint(
                last, body, LimitJoint{.anchor_a = dice.vector(0.2F), .anchor_b = dice.vector(0.2F), .pulley = pulley});
        }
        last = body;
    }
    return record_steps(world, 120);
}

TEST(Bundles, PulleysThatShareBodiesGiveTheSameBitsAtAnyWidth) {
    for (std::uint64_t seed = 0; seed < repeats(20, 2); ++seed) {
        EXPECT_EQ(play_tackle(seed, Simd::automatic), play_tackle(seed, Simd::scalar)) << "seed " << seed;
    }
}

}  // namespace
}  // namespace carom::test
