// Things made of joints.
#include <array>

#include "demos/scenes.hpp"
#include "demos/sketch.hpp"

namespace carom::app::demo {
namespace {

// Flat at both ends, with two hills between.
Polygon hills() {
    Polygon ground{.points = {{0, -1}, {0, 0}}};
    for (int i = 0; i <= 36; ++i) {
        const float height = i < 18 ? 0.5F : 0.8F;
        const float wave = Rotation::from_angle(static_cast<float>(i) * pi / 9).cos;
        ground.points.push_back({5 + static_cast<float>(i) / 2, height * (1 - wave)});
    }
    ground.points.insert(ground.points.end(), {{33, 0}, {33, 8}, {33.5F, 8}, {33.5F, -1}});
    return ground;
}

struct Bone {
    std::string_view name;
    std::string_view parent;
    Vec2 root;  // Where it hangs from its parent.
    Vec2 tip;
    float radius;
    float min_angle;
    float max_angle;
};

// Seen from the front, with its feet at the origin.
constexpr auto skeleton = std::to_array<Bone>({
    {"hips", "", {0, 0.95F}, {0, 1.1F}, 0.13F, 0, 0},
    {"chest", "hips", {0, 1.15F}, {0, 1.38F}, 0.15F, -0.5F, 0.5F},
    {"head", "chest", {0, 1.64F}, {0, 1.7F}, 0.12F, -0.6F, 0.6F},
    {"left_arm", "chest", {-0.17F, 1.42F}, {-0.42F, 1.28F}, 0.055F, -1.6F, 1},
    {"left_hand", "left_arm", {-0.42F, 1.28F}, {-0.68F, 1.14F}, 0.05F, -2, 0.2F},
    {"right_arm", "chest", {0.17F, 1.42F}, {0.42F, 1.28F}, 0.055F, -1, 1.6F},
    {"right_hand", "right_arm", {0.42F, 1.28F}, {0.68F, 1.14F}, 0.05F, -0.2F, 2},
    {"left_thigh", "hips", {-0.08F, 0.88F}, {-0.14F, 0.48F}, 0.075F, -1.2F, 0.5F},
    {"left_shin", "left_thigh", {-0.14F, 0.48F}, {-0.16F, 0.07F}, 0.06F, -0.1F, 1.8F},
    {"right_thigh", "hips", {0.08F, 0.88F}, {0.14F, 0.48F}, 0.075F, -0.5F, 1.2F},
    {"right_shin", "right_thigh", {0.14F, 0.48F}, {0.16F, 0.07F}, 0.06F, -1.8F, 0.1F},
});

void add_doll(Sketch& scene, const std::string& name, std::int32_t group, Vec2 feet, Vec2 velocity) {
    const auto named = [&](std::string_view bone) { return name + '.' + std::string(bone); };
    for (const Bone& bone : skeleton) {
        scene.add({.name = named(bone.name), .position = feet + bone.root, .velocity = bone.root.y * velocity},
                  Capsule{{}, bone.tip - bone.root, bone.radius}, {.friction = 0.15F, .filter = scene.on(name, group)});
        if (!bone.parent.empty()) {
            // A motor that is told to stand still is friction in the hinge.
            scene.join(named(bone.parent), named(bone.name),
                       PinJoint{.anchor = feet + bone.root,
                                .min_angle = bone.min_angle,
                                .max_angle = bone.max_angle,
                                .motor_rate = 0.0F,
                                .max_motor_torque = 0.01F});
        }
    }
}

}  // namespace

std::string car() {
    Sketch scene;
    scene.add_static("ground", {}, hills(), {.friction = 0.9F});
    const Polygon outline{
        {{-1.5F, -0.3F}, {1.5F, -0.3F}, {1.5F, 0.1F}, {0.7F, 0.25F}, {0.2F, 0.8F}, {-1, 0.8F}, {-1.5F, 0.25F}}};
    const std::string chassis =
        scene.add({.name = "chassis", .position = {2.2F, 1.05F}}, outline, {.filter = scene.on("chassis")});
    for (const auto& [name, x] : {std::pair("rear_wheel", 1.25F), std::pair("front_wheel", 3.15F)}) {
        const Vec2 axle{x, 0.45F};
        scene.add({.name = name, .position = axle}, Circle{0.45F}, {.friction = 1.2F, .filter = scene.on("wheel")});
        scene.join(chassis, name,
                   WheelJoint{.anchor = axle,
                              .stiffness = 120,
                              .damping = 10,
                              .min = -0.2F,
                              .max = 0.25F,
                              .motor_rate = -11.0F,
                              .max_motor_torque = 6});
    }
    for (int i = 0; i < 12; ++i) {
        const int level = i / 2;
        const Vec2 position{27 + 0.7F * static_cast<float>(i % 2), 0.3F + 0.6F * static_cast<float>(level)};
        scene.add({.name = numbered("crate", i), .position = position}, Box{0.6F, 0.6F},
                  {.density = 0.15F, .filter = scene.on("crate")});
    }
    return scene.text();
}

std::string ragdoll() {
    constexpr int stair_count = 9;
    constexpr Vec2 stair{0.6F, -0.5F};
    Sketch scene;
    Polygon staircase{.points = {{0, -0.3F}, {0, 4.5F}}};
    Vec2 edge{2.4F, 4.5F};
    for (int i = 0; i < stair_count; ++i, edge += stair) {
        staircase.points.insert(staircase.points.end(), {edge, edge + Vec2{0, stair.y}});
    }
    staircase.points.insert(staircase.points.end(), {{12, 0}, {12, 2}, {12.3F, 2}, {12.3F, -0.3F}});
    scene.add_static("stairs", {}, staircase, {.friction = 0.15F});
    add_doll(scene, "first", -1, {2.2F, 4.5F}, {1.6F, 0});
    add_doll(scene, "second", -2, {0.8F, 5}, {3.2F, 1});
    return scene.text();
}

std::string bridge() {
    constexpr int plank_count = 16;
    constexpr float half_span = 8;
    constexpr float sag = 1.2F;
    Sketch scene;
    scene.add_static("gorge", {},
                     Polygon{{{-12, -8},
                              {12, -8},
                              {12, 0},
                              {8.15F, 0},
                              {8.3F, -4},
                              {6, -7},
                              {-6, -7},
                              {-8.3F, -4},
                              {-8.15F, 0},
                              {-12, 0}}});
    const auto hinge = [&](int i) {
        const float along = 2 * static_cast<float>(i) / plank_count - 1;
        return Vec2{half_span * along, sag * (along * along - 1)};
    };
    const auto plank = [](int i) { return numbered("plank", i); };
    for (int i = 0; i < plank_count; ++i) {
        const Vec2 half = (hinge(i + 1) - hinge(i)) * 0.4F;
        scene.add({.name = plank(i), .position = lerp(hinge(i), hinge(i + 1), 0.5F), .linear_damping = 0.3F},
                  Capsule{-half, half, 0.14F}, {.density = 10, .filter = scene.on("plank")});
    }
    for (int i = 0; i <= plank_count; ++i) {
        // Joined bodies ignore each other, so the ends hang from the world and the planks still meet the gorge.
        const bool is_last = i == plank_count;
        scene.join(i == 0 || is_last ? "" : plank(i - 1), plank(is_last ? i - 1 : i), PinJoint{.anchor = hinge(i)},
                   {.name = numbered("hinge", i), .break_force = i == plank_count / 2 ? 15000.0F : 200000.0F});
    }
    for (int i = 0; i < 5; ++i) {
        const auto n = static_cast<float>(i);
        scene.add({.name = numbered("crate", i), .position = {2.4F * n - 5, 1 + 0.8F * n}, .angle = 0.3F * n},
                  Box{0.9F, 0.9F}, {.density = 3, .filter = scene.on("crate")});
    }
    scene.add_later(150, {.name = "boulder", .position = {1, 4}, .angular_velocity = 1}, regular_polygon(9, 1.3F),
                    {.density = 40, .filter = scene.on("boulder")});
    return scene.text();
}

}  // namespace carom::app::demo
