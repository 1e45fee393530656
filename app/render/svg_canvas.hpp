// A canvas that writes SVG. Cairo's own SVG would turn names into outlines, which cannot be searched or copied.
#pragma once

#include <carom/debug_draw.hpp>

#include <string>

namespace carom::app {

// Coordinates are pixels.
class SvgCanvas final : public DebugCanvas {
  public:
    SvgCanvas(int width, int height);

    void line(Vec2 from, Vec2 to, DebugColor color) override;
    void polygon(std::span<const Vec2> points, DebugColor fill, DebugColor edge) override;
    void circle(Vec2 center, float radius, DebugColor fill, DebugColor edge) override;
    // The text must be legible(). Markup in it is escaped.
    void text(Vec2 center, std::string_view name, DebugColor color) override;

    [[nodiscard]] std::string document() const { return elements_ + "</svg>\n"; }

  private:
    std::string elements_;
};

}  // namespace carom::app
