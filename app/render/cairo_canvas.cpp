#include "render/cairo_canvas.hpp"

#include <cmath>

#include "render/projection.hpp"

namespace carom::app {
namespace {

Error cairo_error(cairo_status_t status) {
    return {ErrorCode::io, std::string("Cairo could not draw: ") + cairo_status_to_string(status)};
}

}  // namespace

CairoCanvas::CairoCanvas(int width, int height)
    : pixels_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height)),
      surface_(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels_.data()), CAIRO_FORMAT_RGB24,
                                                   width, height, 4 * width),
               cairo_surface_destroy),
      context_(cairo_create(surface_.get()), cairo_destroy) {
    cairo_t* context = context_.get();
    cairo_set_line_width(context, line_width);
    cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
    cairo_select_font_face(context, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(context, font_size);
    // The desktop's settings may ask for coloured fringes, which suit only the screen that they were chosen for.
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(context, options);
    cairo_font_options_destroy(options);
    clear();
}

void CairoCanvas::clear() {
    use(background_color);
    cairo_paint(context_.get());
}

void CairoCanvas::line(Vec2 from, Vec2 to, DebugColor color) {
    cairo_move_to(context_.get(), from.x, from.y);
    cairo_line_to(context_.get(), to.x, to.y);
    paint_path({}, color);
}

void CairoCanvas::polygon(std::span<const Vec2> points, DebugColor fill, DebugColor edge) {
    for (const Vec2 point : points) {
        cairo_line_to(context_.get(), point.x, point.y);
    }
    cairo_close_path(context_.get());
    paint_path(fill, edge);
}

void CairoCanvas::circle(Vec2 center, float radius, DebugColor fill, DebugColor edge) {
    cairo_arc(context_.get(), center.x, center.y, radius, 0, 2 * pi);
    cairo_close_path(context_.get());
    paint_path(fill, edge);
}

void CairoCanvas::text(Vec2 center, std::string_view name, DebugColor color) {
    const std::string terminated(name);
    cairo_text_extents_t extents{};
    cairo_text_extents(context_.get(), terminated.c_str(), &extents);
    cairo_move_to(context_.get(), std::round(center.x - extents.x_advance / 2), std::round(center.y + baseline_drop));
    use(color);
    cairo_show_text(context_.get(), terminated.c_str());
    cairo_new_path(context_.get());
}

Result<std::span<const std::uint32_t>> CairoCanvas::pixels() {
    cairo_surface_flush(surface_.get());
    if (const cairo_status_t status = cairo_status(context_.get()); status != CAIRO_STATUS_SUCCESS) {
        return cairo_error(status);
    }
    return std::span<const std::uint32_t>(pixels_);
}

Result<std::string> CairoCanvas::png() {
    if (const auto drawn = pixels(); !drawn) {
        return drawn.error();
    }
    const auto append = [](void* file, const unsigned char* data, unsigned size) {
        static_cast<std::string*>(file)->append(data, data + size);
        return CAIRO_STATUS_SUCCESS;
    };
    std::string bytes;
    const cairo_status_t status = cairo_surface_write_to_png_stream(surface_.get(), append, &bytes);
    if (status != CAIRO_STATUS_SUCCESS) {
        return cairo_error(status);
    }
    return bytes;
}

void CairoCanvas::use(DebugColor color) {
    cairo_set_source_rgba(context_.get(), color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                          color.alpha / 255.0);
}

void CairoCanvas::paint_path(DebugColor fill, DebugColor edge) {
    if (fill.alpha > 0) {
        use(fill);
        cairo_fill_preserve(context_.get());
    }
    if (edge.alpha > 0) {
        use(edge);
        cairo_stroke_preserve(context_.get());
    }
    cairo_new_path(context_.get());
}

}  // namespace carom::app
