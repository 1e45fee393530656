#include "chart.hpp"

#include "report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

namespace carom::bench {
namespace {

constexpr double width = 720;
constexpr double left = 120;
constexpr double plot_width = 540;
constexpr double top = 64;
constexpr double bar_height = 13;
constexpr double row_gap = 9;

const char* colour_of(std::size_t series) {
    constexpr std::array colours{"#1f6fb2", "#f0a030", "#3a9d6b", "#8b5fb0"};
    return colours[series % colours.size()];
}

void draw_text(std::ostream& svg, double x, double y, std::string_view text, std::string_view attributes = "") {
    svg << "<text x='" << x << "' y='" << y << "' " << attributes << ">" << text << "</text>\n";
}

void draw_bar(std::ostream& svg, double x, double y, double length, const char* colour) {
    svg << "<rect x='" << x << "' y='" << y << "' width='" << length << "' height='" << bar_height - 1 << "' fill='"
        << colour << "'/>\n";
}

/// The line at 1, where the engines are level, is darker.
void draw_axis(std::ostream& svg, int largest, double bottom) {
    const int spacing = 1 + largest / 12;
    for (int tick = 0; tick <= largest; ++tick) {
        if (tick == 1 || tick % spacing == 0) {
            const double x = left + plot_width * tick / largest;
            svg << "<path d='M" << x << " " << top - 4 << "V" << bottom << "' stroke='" << (tick == 1 ? "#444" : "#ddd")
                << "'/>\n";
            draw_text(svg, x, bottom + 15, std::to_string(tick) + "×", "text-anchor='middle'");
        }
    }
}

}  // namespace

std::string draw_chart(std::span<const NamedWorkload> scenes, std::span<const SpeedUps> series, const Engine& peer) {
    int largest = 2;
    for (const SpeedUps& speed_ups : series) {
        const double best = *std::max_element(speed_ups.by_scene.begin(), speed_ups.by_scene.end());
        largest = std::max(largest, static_cast<int>(std::ceil(best)));
    }
    const double row_height = bar_height * static_cast<double>(series.size()) + row_gap;
    const double bottom = top + row_height * static_cast<double>(scenes.size());

    std::ostringstream svg;
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << bottom + 28
        << "' font-family='sans-serif' font-size='12' fill='#222'>\n<rect width='100%' height='100%' fill='#fff'/>\n";
    draw_text(svg, left, 24, "Speed of carom, relative to " + peer.name + " " + peer.version,
              "font-size='15' font-weight='bold'");
    draw_axis(svg, largest, bottom);
    for (std::size_t s = 0; s < series.size(); ++s) {
        const double key = left + 130 * static_cast<double>(s);
        draw_bar(svg, key, 36, bar_height, colour_of(s));
        draw_text(svg, key + 18, 46, threads_in_words(series[s].threads) + " each");
        for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
            const double y = top + row_height * static_cast<double>(scene) + bar_height * static_cast<double>(s);
            const double length = plot_width * series[s].by_scene[scene] / largest;
            draw_bar(svg, left, y, length, colour_of(s));
            draw_text(svg, left + length + 4, y + 10, ratio(series[s].by_scene[scene]), "font-size='11'");
        }
    }
    for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
        const double middle = top + row_height * (static_cast<double>(scene) + 0.5) - row_gap / 2;
        draw_text(svg, left - 8, middle + 4, scenes[scene].name, "text-anchor='end'");
    }
    svg << "</svg>\n";
    return svg.str();
}

}  // namespace carom::bench
