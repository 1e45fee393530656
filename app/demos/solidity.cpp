// Heavy loads, fast shots and moving ground, all with the default settings.
#include <algorithm>
#include <utility>

#include "demos/scenes.hpp"
#include "demos/sketch.hpp"

namespace carom::app::demo {
namespace {

// Every other row starts and ends with half a brick.
void add_wall(Sketch& scene, Vec2 corner, int columns, int rows, Vec2 brick) {
    constexpr float gap = 0.04F;
    int count = 0;
    for (int row = 0; row < rows; ++row) {
        for (int half = -(row % 2); half < 2 * columns; half += 2) {
            const float left = brick.x / 2 * static_cast<float>(std::max(half, 0));
            const float right = brick.x / 2 * static_cast<float>(std::min(half + 2, 2 * columns));
            const Vec2 position{(left + right) / 2, brick.y * (static_cast<float>(row) + 0.5F)};
            scene.add({.name = numbered("brick", count++), .position = corner + position},
                      Box{right - left - gap, brick.y}, {.filter = scene.on("brick")});
        }
    }
}

}  // namespace

std::string wrecking_ball() {
    constexpr int link_count = 16;
    constexpr Vec2 link{-0.6F, 0};
    constexpr Vec2 pivot{0, 13};
    constexpr float radius = 1.3F;
    Sketch scene;
    scene.add_static("yard", {}, Polygon{{{-14, -0.5F}, {18, -0.5F}, {18, 14}, {17.5F, 14}, {17.5F, 0}, {-14, 0}}});
    std::string holder = scene.add_static("crane", pivot, Circle{0.35F});
    Vec2 end = pivot;
    for (int i = 0; i < link_count; ++i, end += link) {
        const std::string name =
            scene.add({.name = numbered("link", i), .position = end + link / 2},
                      Capsule{link * -0.4F, link * 0.4F, 0.09F}, {.density = 4, .filter = scene.on("chain", -1)});
        scene.join(holder, name, PinJoint{.anchor = end});
        holder = name;
    }
    scene.add({.name = "ball", .position = end - Vec2{radius, 0}}, Circle{radius},
              {.density = 20, .filter = scene.on("ball", -1)});
    scene.join(holder, "ball", PinJoint{.anchor = end});
    add_wall(scene, {2, 0}, 4, 11, {1.5F, 0.9F});
    return scene.text();
}

std::string cradle() {
    constexpr int ball_count = 5;
    constexpr float string_length = 4;
    Sketch scene{.world = {.sleep = false, .restitution_threshold = 0.0F}};
    const std::string beam = scene.add_static("beam", {0, string_length}, Box{6, 0.2F});
    scene.add_static("table", {0, -1.2F}, Box{12, 0.2F});
    for (int i = 0; i < ball_count; ++i) {
        const Vec2 hook{static_cast<float>(i) - 2, 0};
        const Vec2 position =
            hook + Vec2{0, string_length} + (i == 0 ? polar(string_length, -2.4F) : Vec2{0, -string_length});
        const std::string ball = scene.add({.name = numbered("ball", i), .position = position}, Circle{0.5F},
                                           {.friction = 0, .restitution = 1, .filter = scene.on("ball")});
        scene.join(beam, ball, DistanceJoint{.anchor_a = hook, .length = string_length});
    }
    return scene.text();
}

std::string bullets() {
    constexpr int shot_count = 24;
    constexpr float speed = 400;
    Sketch scene;
    scene.add_room({{0, 0}, {20, 9}}, 0.1F);
    for (int i = 0; i < 3; ++i) {
        const Vec2 hook{11 + 2.5F * static_cast<float>(i), 8.5F};
        const std::string plank =
            scene.add({.name = numbered("plank", i), .position = hook - Vec2{0, 2}, .angular_damping = 1}, Box{0.1F, 4},
                      {.density = 40, .filter = scene.on("plank")});
        scene.join("", plank, PinJoint{.anchor = hook});
    }
    add_wall(scene, {12, 0}, 4, 5, {1, 0.7F});
    Random random;
    for (int i = 0; i < shot_count; ++i) {
        const Vec2 muzzle{0.5F, random.pick(0.5F, 7)};
        scene.add_later(30 + 14 * i,
                        {.name = numbered("shot", i), .position = muzzle, .velocity = {speed, 0}, .bullet = true},
                        Circle{0.12F}, {.density = 0.5F, .restitution = 0.02F, .filter = scene.on("shot")});
    }
    return scene.text();
}

std::string platforms() {
    Sketch scene;
    scene.add_room({{0, 0}, {18, 10}}, 0.3F);
    const auto add_belt = [&](const std::string& name, Vec2 position, float length, float speed) {
        scene.add_static(name, position, Capsule{{-length / 2, 0}, {length / 2, 0}, 0.2F},
                         {.friction = 0.9F, .filter = scene.on("belt"), .surface_velocity = {speed, 0}});
    };
    add_belt("upper_belt", {4.5F, 7.5F}, 8, 2.5F);
    add_belt("middle_belt", {7.5F, 5}, 8, -2.5F);
    add_belt("lower_belt", {4.5F, 2.5F}, 8, 2.5F);
    for (int i = 0; i < 14; ++i) {
        const Geometry geometry = i % 3 == 2 ? Geometry(regular_polygon(5, 0.45F)) : Box{0.8F, 0.6F};
        scene.add_later(1 + 45 * i, {.name = numbered("parcel", i), .position = {1.2F, 9}}, geometry,
                        {.filter = scene.on("parcel")});
    }

    // The lift takes the crate up through the shelf, and cannot bring it back down.
    scene.add_static("shelf", {15.5F, 5}, Box{4, 0.15F}, {.filter = scene.on("shelf"), .one_way = Vec2{0, 1}});
    scene.add({.name = "lift", .type = BodyType::kinematic, .position = {15.5F, 0.6F}}, Box{2.6F, 0.3F},
              {.filter = scene.on("lift")});
    scene.add({.name = "crate", .position = {15.5F, 1.35F}}, Box{1.2F, 1.2F}, {.filter = scene.on("parcel")});
    for (const auto& [step, speed] : {std::pair(60, 1.5F), std::pair(300, -1.5F), std::pair(540, 0.0F)}) {
        scene.at(step, Change{.body = "lift", .velocity = Vec2{0, speed}});
    }
    return scene.text();
}

}  // namespace carom::app::demo
