// The classic lessons on collision filters: Matter.js's groups, and Cocos2d-x's masks and contact listener.
#include <algorithm>

#include "demos/scenes.hpp"
#include "demos/sketch.hpp"

namespace carom::app::demo {
namespace {

struct Piece {
    Geometry geometry{};
    Bounds bounds{};
};

Piece random_piece(Random& random) {
    if (random.between(0, 1) < 0.5) {
        const float width = random.pick(20, 50);
        const float height = random.pick(20, 50);
        return {Box{width, height}, {{-width / 2, -height / 2}, {width / 2, height / 2}}};
    }
    const auto sides = static_cast<int>(std::lround(random.between(3, 8)));
    const Polygon polygon = regular_polygon(sides, random.pick(20, 50));
    Bounds bounds;
    for (const Vec2 point : polygon.points) {
        bounds.min = {std::min(bounds.min.x, point.x), std::min(bounds.min.y, point.y)};
        bounds.max = {std::max(bounds.max.x, point.x), std::max(bounds.max.y, point.y)};
    }
    return {polygon, bounds};
}

// Laid out as Matter.js's Composites.stack does it, in its pixels and with its materials.
std::string stack_in_group(std::int32_t group) {
    constexpr int rows = 4;
    constexpr int columns = 12;
    constexpr float air_drag = 0.603F;
    Sketch scene{.world = {.gravity = {0, 1000}, .units_per_meter = 100, .friction_mix = Mix::min},
                 .settings = {.y_down = true}};
    scene.add_room({{20, 20}, {780, 480}}, 40, {.friction = 1});
    Random random;
    Vec2 cursor{20, 20};
    for (int row = 0; row < rows; ++row) {
        float tallest = 0;
        for (int column = 0; column < columns; ++column) {
            const Piece piece = random_piece(random);
            random.between(0, 1);  // Matter.js spends one on the body's colour.
            const Vec2 size = piece.bounds.max - piece.bounds.min;
            const Vec2 position = cursor + size / 2;
            const char* layer = std::holds_alternative<Box>(piece.geometry) ? "rectangle" : "polygon";
            scene.add({.name = numbered("b", row * columns + column),
                       .position = position,
                       .linear_damping = air_drag,
                       .angular_damping = air_drag},
                      piece.geometry, {.density = 0.001F, .friction = 0.1F, .filter = scene.on(layer, group)});
            cursor.x = position.x + piece.bounds.max.x;
            tallest = std::max(tallest, size.y);
        }
        cursor = {20, cursor.y + tallest};
    }
    return scene.text();
}

Sketch cocos_scene() { return {.world = {.gravity = {0, -98}, .units_per_meter = 50}}; }

}  // namespace

std::string negative_group() { return stack_in_group(-1); }
std::string positive_group() { return stack_in_group(1); }

std::string masks() {
    Sketch scene = cocos_scene();
    scene.layers = {"crate", "ghost"};
    scene.add_room({{-300, -180}, {300, 180}}, 12, {.filter = {.category = 0b11}});
    const auto add_sprite = [&](const std::string& name, Vec2 position, float size, Categories category,
                                Categories mask) {
        scene.add({.name = name, .position = position}, Box{size - 16, size - 16, 8},
                  {.density = 0.1F, .restitution = 0.25F, .filter = {.category = category, .mask = mask}});
    };
    add_sprite("ghost1", {-150, 0}, 90, 0b10, 0b01);
    add_sprite("ghost2", {-150, 100}, 60, 0b10, 0b01);
    add_sprite("crate", {150, 0}, 90, 0b01, 0b10);
    add_sprite("both", {150, 100}, 60, 0b11, 0b11);
    return scene.text();
}

std::string kill_zone() {
    constexpr int steps_between_balls = 18;
    constexpr int ball_count = 40;
    Sketch scene = cocos_scene();
    scene.add_room({{-520, -330}, {520, 330}}, 20);
    scene.add({.name = "zone", .type = BodyType::fixed, .tag = 10}, Box{140, 140}, {.filter = scene.on("zone")});
    scene.bodies.back().on_begin = scene_file::OnBegin::remove_other;
    Random random;
    for (int i = 0; i < ball_count; ++i) {
        const Vec2 position{random.pick(-300, 300), random.pick(-300, 300)};
        const Vec2 velocity{random.pick(-500, 500), random.pick(-500, 500)};
        const ShapeDef shape{.density = 0.1F, .friction = 0.1F, .restitution = 0.9F, .filter = scene.on("ball")};
        scene.add_later(1 + steps_between_balls * i,
                        {.name = numbered("ball", i), .position = position, .velocity = velocity}, Circle{22}, shape);
    }
    return scene.text();
}

}  // namespace carom::app::demo
