// A canvas of pixels in memory, drawn by Cairo.
#pragma once

#include <cairo.h>
#include <carom/debug_draw.hpp>
#include <carom/error.hpp>

#include <cstdint>
#include <memory>
#include <string>

namespace carom::app {

// Coordinates are pixels.
class CairoCanvas final : public DebugCanvas {
  public:
    CairoCanvas(int width, int height);

    void clear();
    void line(Vec2 from, Vec2 to, DebugColor color) override;
    void polygon(std::span<const Vec2> points, DebugColor fill, DebugColor edge) override;
    void circle(Vec2 center, float radius, DebugColor fill, DebugColor edge) override;
    // The text must be legible().
    void text(Vec2 center, std::string_view name, DebugColor color) override;

    // Row by row from the top, with red, green and blue in the low three bytes. Valid until the next drawing.
    Result<std::span<const std::uint32_t>> pixels();
    Result<std::string> png();

  private:
    void use(DebugColor color);
    void paint_path(DebugColor fill, DebugColor edge);

    std::vector<std::uint32_t> pixels_;
    std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_;
};

}  // namespace carom::app
