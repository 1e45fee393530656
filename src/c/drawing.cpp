// Debug drawing.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

carom_color packed(DebugColor color) {
    return carom_color{color.red} << 24U | carom_color{color.green} << 16U | carom_color{color.blue} << 8U |
           color.alpha;
}

carom_vec2 c_point(Vec2 point) { return to_c<carom_vec2>(point); }

class CallbackCanvas final : public DebugCanvas {
  public:
    carom_debug_canvas c{};

    void line(Vec2 from, Vec2 to, DebugColor color) override {
        const std::array ends{c_point(from), c_point(to)};
        c.line(c.context, &ends[0], &ends[1], packed(color));
    }

    void triangle(Vec2 first, Vec2 second, Vec2 third, DebugColor color) override {
        if (c.triangle != nullptr) {
            const std::array corners{c_point(first), c_point(second), c_point(third)};
            c.triangle(c.context, corners.data(), packed(color));
        }
    }

    void polygon(std::span<const Vec2> points, DebugColor inside, DebugColor edge) override {
        if (c.polygon == nullptr) {
            DebugCanvas::polygon(points, inside, edge);
            return;
        }
        points_.resize(points.size());
        std::transform(points.begin(), points.end(), points_.begin(), c_point);
        c.polygon(c.context, points_.data(), points_.size(), packed(inside), packed(edge));
    }

    void circle(Vec2 center, float radius, DebugColor inside, DebugColor edge) override {
        if (c.circle == nullptr) {
            DebugCanvas::circle(center, radius, inside, edge);
            return;
        }
        const carom_vec2 place = c_point(center);
        c.circle(c.context, &place, radius, packed(inside), packed(edge));
    }

    void text(Vec2 center, std::string_view name, DebugColor color) override {
        if (c.text != nullptr) {
            const carom_vec2 place = c_point(center);
            c.text(c.context, &place, String(name).c_str(), packed(color));
        }
    }

  private:
    Vector<carom_vec2> points_;
};

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_debug_canvas_init(carom_debug_canvas* canvas, size_t size) {
    return compute(__func__, one(canvas, size), [] { return carom_debug_canvas{}; });
}

carom_status carom_debug_draw_options_init(carom_debug_draw_options* options, size_t size) {
    return write_defaults(__func__, options, size);
}

carom_status carom_world_debug_draw(const carom_world* world, const carom_debug_canvas* canvas,
                                    const carom_debug_draw_options* options) {
    const auto draw = [&](const World& self, const DebugDrawOptions& chosen) {
        CallbackCanvas cpp;
        if (overlay(canvas, cpp.c) && require(cpp.c.line != nullptr, "the canvas has no line callback") &&
            is_constant(static_cast<int32_t>(chosen.color_by), ColorBy::group, "color_by")) {
            debug_draw(self, cpp, chosen);
        }
    };
    return tell(__func__, world, draw, or_defaults(options));
}

carom_status carom_shape_get_debug_color(const carom_world* world, carom_shape_id shape, carom_color_by color_by,
                                         carom_color* color) {
    const auto color_of = [&](const World& self, ShapeId known) {
        return is_constant(color_by, ColorBy::group, "color_by")
                   ? packed(debug_color(self, known, static_cast<ColorBy>(color_by)))
                   : 0;
    };
    return ask(__func__, world, one(color), color_of, shape);
}
