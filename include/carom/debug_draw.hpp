/// @file
/// A picture of a world, through the game's own renderer.
#pragma once

#include <carom/api.hpp>
#include <carom/ids.hpp>
#include <carom/math.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace carom {

class World;

/// sRGB, not premultiplied. The colours that carom picks suit a dark background.
struct DebugColor {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;  ///< 0 is invisible.

    friend constexpr bool operator==(DebugColor, DebugColor) = default;
};

/// What debug_draw draws on, in world coordinates. Only `line` is required: that gives a wireframe.
class CAROM_API DebugCanvas {
  public:
    virtual ~DebugCanvas() = default;

    virtual void line(Vec2 from, Vec2 to, DebugColor color) = 0;
    /// Filled, with no edge, in either winding. By default it draws nothing.
    virtual void triangle(Vec2 a, Vec2 b, Vec2 c, DebugColor color);
    /// Convex or concave, in either winding. By default it is cut into triangles and lines.
    virtual void polygon(std::span<const Vec2> points, DebugColor fill, DebugColor edge);
    /// By default it becomes a polygon.
    virtual void circle(Vec2 center, float radius, DebugColor fill, DebugColor edge);
    /// A body's name, byte for byte. By default it draws nothing.
    virtual void text(Vec2 center, std::string_view name, DebugColor color);
};

/// Which shapes share a colour.
enum class ColorBy {
    body,   ///< Those of one body. Static bodies are grey.
    layer,  ///< Those with the same lowest category. The default category is grey.
    group,  ///< Those of one group. Group 0 is grey.
};

struct DebugDrawOptions {
    bool shapes = true;       ///< Sensors are dashed. Marks show solid sides, belts and fields.
    bool joints = true;       ///< Anchors and what links them, locks, and pairs that ignore each other.
    bool contacts = false;    ///< The points of World::contacts.
    bool normals = false;     ///< From each contact point, towards shape B.
    bool velocities = false;  ///< To where each centre of mass would be in a quarter of a second.
    bool angles = false;      ///< Each moving body's x axis (red) and y axis (green), at its centre of mass.
    bool bounds = false;      ///< The box around each shape.
    bool sleep = false;       ///< Dims sleeping bodies, and shows disabled ones as faint outlines.
    bool names = false;       ///< Of bodies.
    ColorBy color_by = ColorBy::body;
    std::vector<BodyId> highlight{};  ///< Bodies to pick out in white.
    /// A pixel's width in world units, which sizes marks and dashes and sets how smooth curves are.
    /// Unless it is positive and finite, 2 cm is used.
    float pixel_size = 0;
    std::optional<Bounds> view{};  ///< Shapes wholly outside it are skipped.
};

/// Draws from back to front. It only reads the world, and the canvas must not change the world either.
CAROM_API void debug_draw(const World& world, DebugCanvas& canvas, const DebugDrawOptions& options = {});

/// The colour that debug_draw gives a shape, for a legend.
[[nodiscard]] CAROM_API DebugColor debug_color(const World& world, ShapeId shape, ColorBy color_by);

}  // namespace carom
