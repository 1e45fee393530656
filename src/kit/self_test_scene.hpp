// The scene that self_test() plays. It is small, and goes through each kind of arithmetic that a step has.
#pragma once

#include <carom/world.hpp>

#include <cstdint>

namespace carom::detail {

inline void build_self_test_scene(World& world) {
    const BodyId ground = world.create_body({.type = BodyType::fixed});
    world.add_shape(ground, Box{12, 1}, {.offset = {0, -0.5F}});
    world.add_shape(ground, Segment{{6, 0}, {6, 8}});

    // More than the widest kernels take at once.
    for (int i = 0; i < 12; ++i) {
        const auto n = static_cast<float>(i);
        const Vec2 place{0.9F * static_cast<float>(i % 4) + 0.03F * n, 0.5F + 0.25F * n};
        const BodyId body = world.create_body({.position = place, .angle = 0.7F * n, .angular_velocity = n - 5});
        const Geometry shapes[]{Box{0.6F, 0.4F}, Circle{0.3F}, Capsule{{-0.2F, 0}, {0.2F, 0}, 0.15F}};
        world.add_shape(body, shapes[i % 3], {.density = 1 + n, .restitution = i % 2 == 0 ? 0.5F : 0});
    }

    // Joints are solved in doubles.
    BodyId last = ground;
    for (int i = 0; i < 3; ++i) {
        const Vec2 pin{-1 - static_cast<float>(i), 3.5F};
        const BodyId link = world.create_body({.position = pin - Vec2{0.5F, 0}});
        world.add_shape(link, Box{1, 0.2F});
        world.create_joint(last, link, PinJoint{.anchor = pin, .min_angle = -2, .max_angle = 2});
        last = link;
    }

    const BodyId bullet = world.create_body({.position = {-5, 1}, .velocity = {90, -3}, .bullet = true});
    world.add_shape(bullet, Circle{0.1F}, {.density = 20});
}

inline std::uint64_t play_self_test_scene(Simd simd) {
    World world({.simd = simd});
    build_self_test_scene(world);
    for (int step = 0; step < 60; ++step) {
        world.step(1.0F / 60);
    }
    return world.state_hash();
}

}  // namespace carom::detail
