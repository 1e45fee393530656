// Water, gravity, pulleys, blasts and a game.
#include <array>
#include <cmath>

#include "demos/scenes.hpp"
#include "demos/sketch.hpp"

namespace carom::app::demo {
namespace {

void add_tower(Sketch& scene, const std::string& name, float x, int height) {
    for (int i = 0; i < 2 * height; ++i) {
        const int level = i / 2;
        const Vec2 position{x + (i % 2 == 0 ? -0.32F : 0.32F), 0.3F + 0.6F * static_cast<float>(level)};
        scene.add({.name = numbered(name, i), .position = position}, Box{0.6F, 0.6F}, {.filter = scene.on(name)});
    }
}

// The table's outline runs anticlockwise, so its inside is its left. Only the two slings are lively.
void add_table(Sketch& scene) {
    Chain rim{.points = {{-3, 10}, {-3, 3.2F}, {-1.75F, 2.2F}, {-1.75F, 0.6F}, {4, 0.2F}, {4, -0.4F}, {4.6F, -0.4F}},
              .loop = true,
              .solid_side = Side::left};
    for (int i = 0; i < 24; ++i) {
        rim.points.push_back(Vec2{0.8F, 10} + polar(3.8F, static_cast<float>(i) * pi / 24));
    }
    scene.add_static("table", {}, rim, {.friction = 0.05F, .restitution = 0.2F});
    scene.add_shape(Chain{{{1.75F, 1.3F}, {1.75F, 2.2F}, {3, 3.2F}, {4, 4.2F}}}, {.friction = 0.05F});
    scene.add_shape(Segment{{4, 1.3F}, {4, 10}}, {.friction = 0.05F});
    // The ball leaves the lane through the back of the gate, and cannot return.
    scene.add_static("gate", {}, Chain{{{4, 10}, {4.5F, 10.8F}}, false, Side::left}, {.filter = scene.on("gate")});
    const SegmentMaterial dull{.friction = 0.05F};
    for (const float side : {-1.0F, 1.0F}) {
        scene.add_static(side < 0 ? "left_sling" : "right_sling", {},
                         Chain{{{2.2F * side, 5.4F}, {1.5F * side, 3.4F}, {2.2F * side, 3.9F}}, true},
                         {.filter = scene.on("bumper"), .materials = {{.restitution = 1.3F}, dull, dull}});
    }
}

// A spring holds it down, and the script strikes it up.
void add_flipper(Sketch& scene, const std::string& name, float side) {
    const Vec2 pivot{1.6F * side, 2};
    scene.add({.name = name, .position = pivot}, Capsule{{}, {-1.15F * side, -0.55F}, 0.15F},
              {.density = 30, .friction = 0.3F, .filter = scene.on("flipper")});
    scene.join("", name,
               PinJoint{.anchor = pivot,
                        .min_angle = side < 0 ? 0 : -0.9F,
                        .max_angle = side < 0 ? 0.9F : 0,
                        .stiffness = 400,
                        .damping = 10,
                        .target_angle = 0.3F * side});
    scene.ignored.push_back({name, "table"});
}

}  // namespace

std::string raft() {
    Sketch scene;
    scene.add_static("pool", {},
                     Polygon{{{-9, -4}, {9, -4}, {9, 1}, {8, 1}, {6.5F, -3.5F}, {-6.5F, -3.5F}, {-8, 1}, {-9, 1}}});
    scene.add_static("water", {}, Polygon{{{-6.5F, -3.5F}, {6.5F, -3.5F}, {7.67F, 0}, {-7.67F, 0}}},
                     {.field = Field{.density = 1, .drag = 2.5F}});
    scene.add({.name = "raft", .position = {-1.5F, 0.2F}}, Box{6, 0.7F},
              {.density = 0.35F, .friction = 0.9F, .filter = scene.on("raft")});
    const std::array<float, 5> places{-2.4F, -0.5F, -1.45F, -1.9F, -0.9F};
    for (int i = 0; i < std::ssize(places); ++i) {
        const Vec2 position{places.at(static_cast<std::size_t>(i)), i < 3 ? 2.5F : 3};
        scene.add_later(1 + 45 * i, {.name = numbered("crate", i), .position = position}, Box{0.8F, 0.8F},
                        {.density = 0.4F, .filter = scene.on("crate")});
    }
    scene.add({.name = "log", .position = {3.2F, 2}, .angle = 1.3F}, Capsule{{-0.7F, 0}, {0.7F, 0}, 0.25F},
              {.density = 0.6F, .filter = scene.on("raft")});
    scene.add({.name = "buoy", .position = {5.6F, -2.5F}}, Circle{0.5F}, {.density = 0.2F, .filter = scene.on("buoy")});
    scene.add({.name = "stone", .position = {-5.8F, 3}, .angle = 0.4F}, regular_polygon(7, 0.5F),
              {.density = 2.5F, .filter = scene.on("stone")});
    return scene.text();
}

std::string orbit() {
    constexpr float attraction = 200;
    Sketch scene{.world = {.gravity = {}}};
    scene.add_static("planet", {}, Circle{2}, {.rolling_resistance = 0.2F});
    scene.add_shape(Circle{12}, {.name = "gravity", .field = Field{.attraction = attraction}});
    // The speed at one end of an ellipse, by the vis-viva equation.
    const auto launch = [&](const std::string& name, float angle, float near, float far) {
        const float speed = std::sqrt(2 * attraction * far / (near * (near + far)));
        scene.add({.name = name, .position = polar(near, angle), .velocity = polar(speed, angle + pi / 2)},
                  Circle{0.3F}, {.filter = scene.on(name)});
    };
    launch("moon", 0, 4, 4);
    launch("comet", pi, 5, 11);
    for (int i = 0; i < 6; ++i) {
        const float angle = static_cast<float>(i) * pi / 3;
        scene.add({.name = numbered("crate", i), .position = polar(2.9F, angle), .angle = angle + 0.3F},
                  Box{0.5F, 0.5F}, {.filter = scene.on("crate")});
    }
    return scene.text();
}

std::string crane() {
    Sketch scene;
    scene.add_static("ground", {0, -0.25F}, Box{18, 0.5F});
    const Filter steel = scene.on("steel");
    scene.add_static("crane", {-1, 4.5F}, Box{0.4F, 9}, {.filter = steel});
    scene.add_shape(Box{11, 0.3F}, {.offset = {1, 4.65F}, .filter = steel});

    // The load hangs on two falls of rope, so it rises half as far as the counterweight sinks, and may weigh twice as
    // much.
    scene.add({.name = "counterweight", .position = {-5, 7.3F}, .linear_damping = 0.5F, .mass = 30.0F}, Box{1.2F, 1.2F},
              {.filter = scene.on("counterweight")});
    scene.add({.name = "hook", .position = {4, 3.2F}, .mass = 4.0F}, Circle{0.2F}, {.filter = steel});
    scene.join(
        "counterweight", "hook",
        LimitJoint{.anchor_a = {0, 0.6F}, .pulley = Pulley{.ground_a = {-5, 8.8F}, .ground_b = {4, 8.8F}, .ratio = 2}},
        {.name = "rope"});
    scene.add({.name = "pallet", .position = {4, 0.125F}, .mass = 10.0F}, Box{3, 0.25F},
              {.filter = scene.on("pallet")});
    for (const float end : {-1.45F, 1.45F}) {
        scene.join("hook", "pallet", LimitJoint{.anchor_b = {end, 0.125F}});
    }
    const std::array<Vec2, 3> places{{{3.55F, 0.65F}, {4.45F, 0.65F}, {4, 1.45F}}};
    for (int i = 0; i < std::ssize(places); ++i) {
        scene.add({.name = numbered("crate", i), .position = places.at(static_cast<std::size_t>(i)), .mass = 12.0F},
                  Box{0.8F, 0.8F}, {.filter = scene.on("crate")});
    }
    // Then the counterweight is the lighter, and the load comes down again.
    scene.add_later(300, {.name = "anvil", .position = {4, 5.6F}, .mass = 25.0F}, Box{0.7F, 0.4F},
                    {.filter = scene.on("anvil")});
    return scene.text();
}

std::string blast() {
    Sketch scene;
    scene.add_room({{-12, 0}, {12, 11}}, 0.4F);
    scene.add_static("shield", {-4.5F, 1.75F}, Box{0.5F, 3.5F});
    add_tower(scene, "sheltered", -6, 5);
    add_tower(scene, "exposed", 3, 7);
    add_tower(scene, "far", 6, 5);
    scene.add({.name = "plank", .position = {-2, 1.5F}}, Box{0.2F, 3}, {.density = 4, .filter = scene.on("plank")});
    scene.add({.name = "bomb", .position = {0, 0.3F}}, Circle{0.3F}, {.filter = scene.on("bomb")});
    scene.at(45, scene_file::Removal{"bomb"});
    scene.at(45, Explosion{.position = {0, 0.3F}, .radius = 10, .impulse = 24});
    return scene.text();
}

std::string pinball() {
    Sketch scene{.world = {.gravity = {0, -7}}};
    add_table(scene);
    const std::array<Vec2, 3> bumpers{{{-0.9F, 10}, {1.9F, 10.2F}, {0.5F, 8.2F}}};
    for (int i = 0; i < std::ssize(bumpers); ++i) {
        scene.add_static(numbered("bumper", i), bumpers.at(static_cast<std::size_t>(i)), Circle{0.6F},
                         {.restitution = 1.2F, .filter = scene.on("bumper")});
    }
    add_flipper(scene, "left_flipper", -1);
    add_flipper(scene, "right_flipper", 1);
    for (int step = 150; step < 900; step += 40) {
        scene.at(step, Change{.body = "left_flipper", .angular_velocity = 24.0F});
        scene.at(step, Change{.body = "right_flipper", .angular_velocity = -24.0F});
    }
    // A drained ball rolls to the foot of the lane, where a jet sends it up again.
    scene.add_static("jet", {4.3F, 0.8F}, Box{0.6F, 2.4F}, {.field = Field{.gravity = Vec2{0, 60}}});
    scene.add({.name = "ball", .position = {4.3F, -0.15F}, .bullet = true, .can_sleep = false}, Circle{0.22F},
              {.density = 8, .filter = scene.on("ball")});
    return scene.text();
}

}  // namespace carom::app::demo
