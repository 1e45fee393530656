// The marks that debug drawing is made of. Their sizes are in pixels, so they look the same at any zoom.
#pragma once

#include <carom/debug_draw.hpp>
#include <carom/world.hpp>

namespace carom::detail {

constexpr DebugColor with_alpha(DebugColor color, std::uint8_t alpha) {
    return {color.red, color.green, color.blue, alpha};
}

struct DebugPen {
    DebugCanvas& canvas;
    float pixel = 0;  // In world units.

    void dot(Vec2 center, float radius_in_pixels, DebugColor color) const;
    void arrow(Vec2 from, Vec2 to, DebugColor color) const;
    void path(std::span<const Vec2> points, bool closed, DebugColor color) const;
    void dashed_path(std::span<const Vec2> points, bool closed, DebugColor color) const;
    // Adds points along an arc, both ends included, close enough together to look round.
    void append_arc(std::vector<Vec2>& points, Vec2 center, Vec2 first_spoke, float sweep) const;
};

// Where a body's name and joint symbols go, in the world.
[[nodiscard]] Vec2 drawn_center(const World& world, BodyId body);

struct DrawnShape {
    ShapeId id;
    ShapeDef def;
    Geometry geometry;
    Transform frame;  // Of the geometry.
    DebugColor edge;
};

void draw_marks(const World& world, const DrawnShape& shape, const std::optional<Bounds>& view, const DebugPen& pen);

// Its locks, and the bodies that it is set to ignore.
void draw_restraints(const World& world, BodyId body, const DebugPen& pen);

void draw_joint(const World& world, JointId joint, const DebugPen& pen);

}  // namespace carom::detail
