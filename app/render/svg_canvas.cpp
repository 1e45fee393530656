#include "render/svg_canvas.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "render/projection.hpp"

namespace carom::app {
namespace {

std::string number(float value) {
    std::array<char, 32> digits{};
    const float rounded = std::round(value * 100) / 100;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), rounded).ptr};
}

std::string attribute(const std::string& name, const std::string& value) { return " " + name + "=\"" + value + "\""; }

std::string attribute(const std::string& name, float value) { return attribute(name, number(value)); }

// `role` is "fill" or "stroke".
std::string paint(const std::string& role, DebugColor color) {
    if (color.alpha == 0) {
        return attribute(role, "none");
    }
    constexpr std::string_view hex = "0123456789abcdef";
    std::string code = "#";
    for (const unsigned channel : {color.red, color.green, color.blue}) {
        code += {hex[channel / 16], hex[channel % 16]};
    }
    const float opacity = static_cast<float>(color.alpha) / 255;
    return attribute(role, code) + (color.alpha < 255 ? attribute(role + "-opacity", opacity) : "");
}

std::string escaped(std::string_view text) {
    std::string result;
    for (const char character : text) {
        if (character == '<') {
            result += "&lt;";
        } else if (character == '>') {
            result += "&gt;";
        } else if (character == '&') {
            result += "&amp;";
        } else {
            result += character;
        }
    }
    return result;
}

}  // namespace

SvgCanvas::SvgCanvas(int width, int height) {
    const std::string across = std::to_string(width);
    const std::string down = std::to_string(height);
    const std::string size = attribute("width", across) + attribute("height", down);
    elements_ = R"(<svg xmlns="http://www.w3.org/2000/svg")" + size +
                attribute("viewBox", "0 0 " + across + " " + down) + attribute("stroke-width", line_width) +
                R"( stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" text-anchor="middle")" +
                attribute("font-size", font_size) + ">\n<rect" + size + paint("fill", background_color) + "/>\n";
}

void SvgCanvas::line(Vec2 from, Vec2 to, DebugColor color) {
    elements_ += "<line" + attribute("x1", from.x) + attribute("y1", from.y) + attribute("x2", to.x) +
                 attribute("y2", to.y) + paint("stroke", color) + "/>\n";
}

void SvgCanvas::polygon(std::span<const Vec2> points, DebugColor fill, DebugColor edge) {
    std::string list;
    for (const Vec2 point : points) {
        list += (list.empty() ? "" : " ") + number(point.x) + "," + number(point.y);
    }
    elements_ += "<polygon" + attribute("points", list) + paint("fill", fill) + paint("stroke", edge) + "/>\n";
}

void SvgCanvas::circle(Vec2 center, float radius, DebugColor fill, DebugColor edge) {
    elements_ += "<circle" + attribute("cx", center.x) + attribute("cy", center.y) + attribute("r", radius) +
                 paint("fill", fill) + paint("stroke", edge) + "/>\n";
}

void SvgCanvas::text(Vec2 center, std::string_view name, DebugColor color) {
    elements_ += "<text" + attribute("x", center.x) + attribute("y", center.y + baseline_drop) + paint("fill", color) +
                 ">" + escaped(name) + "</text>\n";
}

}  // namespace carom::app
