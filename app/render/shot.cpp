#include "render/shot.hpp"

#include "render/projection.hpp"
#include "render/svg_canvas.hpp"
#include "render/text.hpp"

namespace carom::app {
namespace {

constexpr float legend_row_height = 19;
constexpr float swatch_width = 14;

float entry_width(const Legend::Entry& entry) { return swatch_width + estimate_width(entry.label, font_size); }

// The middle of the left end of each entry that fits in three rows, and then of the count of those that do not.
std::vector<Vec2> place_legend(const std::vector<Legend::Entry>& legend, int picture_width) {
    constexpr Vec2 start{14, 17};
    constexpr float room_for_count = 48;
    std::vector<Vec2> places{start};
    int rows = 1;
    for (const Legend::Entry& entry : legend) {
        const float width = entry_width(entry) + 16;
        if (places.back().x + width + (rows == 3 ? room_for_count : 0) > static_cast<float>(picture_width)) {
            if (rows == 3 || places.size() == 1) {
                break;
            }
            ++rows;
            places.back() = {start.x, places.back().y + legend_row_height};
        }
        places.push_back(places.back() + Vec2{width, 0});
    }
    return places;
}

void draw_legend(const std::vector<Legend::Entry>& legend, int picture_width, DebugCanvas& pixels) {
    constexpr DebugColor label_color{203, 211, 224, 255};
    const std::vector<Vec2> places = place_legend(legend, picture_width);
    const std::size_t shown = places.size() - 1;
    for (std::size_t i = 0; i < shown; ++i) {
        const auto& [name, color] = legend[i];
        pixels.circle(places[i] + Vec2{5, 0}, 5, {color.red, color.green, color.blue, 150}, color);
        pixels.text(places[i] + Vec2{(swatch_width + entry_width(legend[i])) / 2, 0}, name, label_color);
    }
    if (shown > 0 && shown < legend.size()) {
        pixels.text(places.back() + Vec2{16, 0}, "+" + std::to_string(legend.size() - shown), label_color);
    }
}

}  // namespace

int Shot::header() const {
    const std::vector<Vec2> places = place_legend(legend, camera.width);
    return places.size() > 1 ? static_cast<int>(places.back().y + legend_row_height / 2) : 0;
}

void Shot::draw(const World& world, DebugCanvas& pixels) const {
    Camera aimed = camera;
    if (!path.empty()) {
        // It waits where the body will appear, and stays where the body was last.
        const Vec2 target = std::prev(path.upper_bound(std::max(world.step_count(), path.begin()->first)))->second;
        aimed.look_at({target.x, target.y}, header());
    }
    if (strips) {
        strips->draw(aimed, header(), world, options, pixels);
    } else {
        draw_through(aimed, world, options, pixels);
    }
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
