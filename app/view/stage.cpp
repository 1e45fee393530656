#include "view/stage.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "render/projection.hpp"

namespace carom::app {
namespace {

ImVec2 place(Vec2 point) { return {point.x, point.y}; }

ImU32 pack(DebugColor color) { return ImColor(color.red, color.green, color.blue, color.alpha); }

class ListCanvas final : public DebugCanvas {
  public:
    explicit ListCanvas(ImDrawList& list) : list_(list) {}

    void line(Vec2 from, Vec2 to, DebugColor color) override {
        list_.PathLineTo(place(from));
        list_.PathLineTo(place(to));
        list_.PathStroke(pack(color), ImDrawFlags_None, line_width);
    }

    // Not smoothed, or the seams between a polygon's triangles would show.
    void triangle(Vec2 a, Vec2 b, Vec2 c, DebugColor color) override {
        list_.PrimReserve(3, 3);
        for (const Vec2 corner : {a, b, c}) {
            list_.PrimVtx(place(corner), blank_texel_, pack(color));
        }
    }

    void polygon(std::span<const Vec2> points, DebugColor fill, DebugColor edge) override {
        DebugCanvas::polygon(points, fill, {});
        if (edge.alpha == 0) {
            return;
        }
        // One stroke must fit ImGui's 16-bit indices.
        if (points.size() > 4096) {
            DebugCanvas::polygon(points, {}, edge);
            return;
        }
        for (const Vec2 point : points) {
            list_.PathLineTo(place(point));
        }
        list_.PathStroke(pack(edge), ImDrawFlags_Closed, line_width);
    }

    void circle(Vec2 center, float radius, DebugColor fill, DebugColor edge) override {
        list_.AddCircleFilled(place(center), radius, pack(fill));
        // ImGui strokes a circle half a pixel inside its radius.
        list_.AddCircle(place(center), radius + 0.5F, pack(edge), 0, line_width);
    }

    void text(Vec2 center, std::string_view name, DebugColor color) override {
        const char* end = name.data() + name.size();
        const ImVec2 size = ImGui::CalcTextSize(name.data(), end);
        list_.AddText({center.x - size.x / 2, center.y - size.y / 2}, pack(color), name.data(), end);
    }

  private:
    ImDrawList& list_;
    ImVec2 blank_texel_ = ImGui::GetFontTexUvWhitePixel();
};

// The smallest of 1, 2 or 5 times a power of ten that is at least 48 pixels long.
double grid_spacing(const Camera& camera) {
    const double least = 48 / camera.scale;
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) {
            return factor * power;
        }
    }
    return 10 * power;
}

void draw_grid(ImDrawList& list, const Camera& camera) {
    const ImU32 color = pack({255, 255, 255, 9});
    const double cell = grid_spacing(camera) * camera.scale;
    const Point origin = camera.to_pixel({});
    const auto width = static_cast<float>(camera.width);
    const auto height = static_cast<float>(camera.height);
    for (int i = 0; (i - 1) * cell < std::max(width, height); ++i) {
        const auto x = static_cast<float>(std::floor(std::fmod(origin.x, cell) + i * cell));
        const auto y = static_cast<float>(std::floor(std::fmod(origin.y, cell) + i * cell));
        list.AddRectFilled({x, 0}, {x + 1, height}, color);
        list.AddRectFilled({0, y}, {width, y + 1}, color);
    }
}

void draw_scale_bar(ImDrawList& list, const Camera& camera, bool in_meters) {
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    const double spacing = grid_spacing(camera);
    const float left = 16;
    const float right = left + std::round(static_cast<float>(spacing * camera.scale));
    const float y = static_cast<float>(camera.height) - 18;
    list.AddRectFilled({left, y}, {right, y + 1}, color);
    list.AddRectFilled({left, y - 3}, {left + 1, y + 4}, color);
    list.AddRectFilled({right, y - 3}, {right + 1, y + 4}, color);
    std::ostringstream text;
    text << spacing << (in_meters ? " m" : " units");
    list.AddText({right + 8, y - ImGui::GetFontSize() / 2}, color, text.str().c_str());
}

}  // namespace

void draw_stage(const Session& session) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    draw_grid(list, session.camera);
    ListCanvas canvas(list);
    draw_through(session.camera, session.world(), session.options, canvas);
    draw_scale_bar(list, session.camera, session.world().def().units_per_meter == 1);
}

}  // namespace carom::app
