#include "demos/sketch.hpp"

#include <algorithm>

#include "scene/write_parts.hpp"

namespace carom::app::demo {

Filter Sketch::on(std::string_view layer, std::int32_t group) {
    const auto bit = static_cast<std::size_t>(std::ranges::find(layers, layer) - layers.begin());
    if (bit == layers.size()) {
        layers.emplace_back(layer);
    }
    return {.category = Categories{1} << bit, .group = group};
}

std::string Sketch::add(const BodyDef& def, const Geometry& geometry, const ShapeDef& shape) {
    bodies.push_back({.def = def});
    add_shape(geometry, shape);
    return def.name;
}

std::string Sketch::add_static(const std::string& name, Vec2 position, const Geometry& geometry,
                               const ShapeDef& shape) {
    return add({.name = name, .type = BodyType::fixed, .position = position}, geometry, shape);
}

std::string Sketch::add_room(const Bounds& inside, float thickness, const ShapeDef& shape) {
    bodies.push_back(
        {.def = {.name = "room", .type = BodyType::fixed, .position = lerp(inside.min, inside.max, 0.5F)}});
    const Vec2 size = inside.max - inside.min;
    ShapeDef wall = shape;
    for (const float side : {-0.5F, 0.5F}) {
        wall.offset = {0, side * (size.y + thickness)};
        add_shape(Box{size.x + 2 * thickness, thickness}, wall);
        wall.offset = {side * (size.x + thickness), 0};
        add_shape(Box{thickness, size.y}, wall);
    }
    return bodies.back().def.name;
}

void Sketch::add_later(int step, const BodyDef& def, const Geometry& geometry, const ShapeDef& shape) {
    Addition addition;
    addition.bodies.push_back({.def = def});
    addition.bodies.back().shapes.push_back({geometry, shape});
    at(step, std::move(addition));
}

void Sketch::add_shape(const Geometry& geometry, const ShapeDef& shape) {
    bodies.back().shapes.push_back({geometry, shape});
}

void Sketch::join(const std::string& a, const std::string& b, const Joint& joint, JointDef def) {
    def.collide = a.empty();
    joints.push_back({a, b, joint, std::move(def)});
}

void Sketch::at(int step, decltype(scene_file::ScriptEntry::action) action) {
    const auto when = static_cast<std::uint64_t>(step);
    const auto place = std::ranges::upper_bound(script, when, {}, &scene_file::ScriptEntry::step);
    script.insert(place, {.step = when, .action = std::move(action)});
}

std::string Sketch::text() const {
    scene_file::SceneWriter writer(world, settings, layers);
    for (const BodyPart& body : bodies) {
        writer.add(body);
    }
    for (const JointPart& joint : joints) {
        writer.add(joint);
    }
    for (const scene_file::IgnoredPart& pair : ignored) {
        writer.add(pair);
    }
    for (const scene_file::ScriptEntry& entry : script) {
        writer.add(entry);
    }
    return writer.finish();
}

std::string numbered(std::string_view stem, int number) { return std::string(stem) + std::to_string(number); }

Vec2 polar(float radius, float angle) { return rotate(Rotation::from_angle(angle), {radius, 0}); }

// Corners are rounded to thousandths, as in Matter.js, which also keeps the text short.
Polygon regular_polygon(int sides, float radius) {
    const auto rounded = [](float value) { return std::round(1000 * value) / 1000 + 0.0F; };
    Polygon polygon;
    for (int i = 0; i < sides; ++i) {
        const Vec2 corner = polar(radius, static_cast<float>(2 * i + 1) * pi / static_cast<float>(sides));
        polygon.points.push_back({rounded(corner.x), rounded(corner.y)});
    }
    return polygon;
}

double Random::between(double min, double max) {
    constexpr std::uint32_t period = 233280;
    state_ = (9301 * state_ + 49297) % period;
    return min + (max - min) * state_ / period;
}

}  // namespace carom::app::demo
