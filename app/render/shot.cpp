#include "render/shot.hpp"

#include "render/projection.hpp"
#include "render/svg_canvas.hpp"
#include "render/text.hpp"

namespace carom::app {
namespace {

constexpr int legend_height = 26;

void draw_legend(const std::vector<Legend::Entry>& legend, int picture_width, DebugCanvas& pixels) {
    constexpr DebugColor label_color{203, 211, 224, 255};
    constexpr float middle = 17;
    constexpr float room_for_count = 60;
    float left = 14;
    for (std::size_t i = 0; i < legend.size(); ++i) {
        const auto& [label, color] = legend[i];
        const float width = estimate_width(label, font_size);
        const float needed = 14 + width + (i + 1 < legend.size() ? room_for_count : 0);
        if (left + needed > static_cast<float>(picture_width)) {
            pixels.text({left + 16, middle}, "+" + std::to_string(legend.size() - i), label_color);
            return;
        }
        pixels.circle({left + 5, middle}, 5, {color.red, color.green, color.blue, 150}, color);
        pixels.text({left + 14 + width / 2, middle}, label, label_color);
        left += 14 + width + 16;
    }
}

}  // namespace

int Shot::header() const { return legend.empty() ? 0 : legend_height; }

void Shot::draw(const World& world, DebugCanvas& pixels) const {
    draw_through(camera, world, options, pixels);
    draw_legend(legend, camera.width, pixels);
}

std::optional<Error> advance(Scene& scene, int steps) {
    for (int i = 0; i < steps; ++i) {
        if (auto error = scene.step()) {
            return error;
        }
    }
    return std::nullopt;
}

std::string encode_svg(const World& world, const Shot& shot) {
    SvgCanvas canvas(shot.camera.width, shot.camera.height);
    shot.draw(world, canvas);
    return canvas.document();
}

}  // namespace carom::app
