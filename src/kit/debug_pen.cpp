#include "debug_pen.hpp"

#include <algorithm>
#include <cstddef>

namespace carom::detail {

void DebugPen::dot(Vec2 center, float radius_in_pixels, DebugColor color) const {
    canvas.circle(center, radius_in_pixels * pixel, color, {});
}

void DebugPen::arrow(Vec2 from, Vec2 to, DebugColor color) const {
    const float size = length(to - from);
    if (size < 2 * pixel) {
        return;
    }
    const Vec2 back = std::min(6 * pixel / size, 0.5F) * (from - to);
    canvas.line(from, to, color);
    canvas.line(to, to + back + 0.5F * perpendicular(back), color);
    canvas.line(to, to + back - 0.5F * perpendicular(back), color);
}

void DebugPen::path(std::span<const Vec2> points, bool closed, DebugColor color) const {
    for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
        canvas.line(points[i], points[(i + 1) % points.size()], color);
    }
}

void DebugPen::dashed_path(std::span<const Vec2> points, bool closed, DebugColor color) const {
    constexpr float most_dashes_a_side = 1000;
    constexpr float inked = 0.55F;
    float phase = 0;  // In dashes. It runs on round corners, so that the short sides of a curve are dashed too.
    for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
        const Vec2 from = points[i];
        const Vec2 to = points[(i + 1) % points.size()];
        const float dashes = std::min(most_dashes_a_side, length(to - from) / (9 * pixel));
        for (int dash = 0; dashes > 0 && static_cast<float>(dash) < phase + dashes; ++dash) {
            const float start = std::max(static_cast<float>(dash) - phase, 0.0F);
            const float end = std::min(static_cast<float>(dash) - phase + inked, dashes);
            if (start < end) {
                canvas.line(lerp(from, to, start / dashes), lerp(from, to, end / dashes), color);
            }
        }
        phase = phase + dashes - std::floor(phase + dashes);
    }
}

void DebugPen::append_arc(std::vector<Vec2>& points, Vec2 center, Vec2 first_spoke, float sweep) const {
    // A chord over the angle t strays r t^2 / 8 from its arc. This keeps that to an eighth of a pixel.
    const float wanted = std::abs(sweep) * std::sqrt(length(first_spoke) / pixel);
    const int chords = 1 + static_cast<int>(std::min(255.0F, wanted));
    for (int i = 0; i <= chords; ++i) {
        const float angle = sweep * static_cast<float>(i) / static_cast<float>(chords);
        points.push_back(center + rotate(Rotation::from_angle(angle), first_spoke));
    }
}

Vec2 drawn_center(const World& world, BodyId body) {
    const std::vector<ShapeId> shapes = world.shapes(body);
    if (world.type(body) == BodyType::dynamic || shapes.empty()) {
        return to_world(world.transform(body), world.mass_properties(body).center);
    }
    // The origin of a body without mass is often far from its shapes.
    const Bounds box = world.bounds(shapes.front());
    return lerp(box.min, box.max, 0.5F);
}

}  // namespace carom::detail
