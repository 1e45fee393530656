#include "animation.hpp"

#include <carom/debug_draw.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include "terminal.hpp"
#include "verb.hpp"

namespace carom::app {
namespace {

// A character cell is about twice as tall as it is wide, so its 2 by 4 dots are square.
constexpr int dots_across = 2;
constexpr int dots_down = 4;

// The nearest of the 216 colours that any terminal has, darkened so that it also shows on white.
int palette_index(DebugColor color) {
    const auto level = [](int channel) { return std::clamp((channel - 55) / 42, 0, 4); };
    return 16 + 36 * level(color.red) + 6 * level(color.green) + level(color.blue);
}

class BrailleCanvas final : public DebugCanvas {
  public:
    BrailleCanvas(const Bounds& view, bool y_down, TerminalSize room) : view_(view), y_down_(y_down) {
        const Vec2 size = view.max - view.min;
        scale_ = std::min(static_cast<float>(room.columns * dots_across - 1) / size.x,
                          static_cast<float>(room.rows * dots_down - 1) / size.y);
        columns_ = std::min(static_cast<int>(size.x * scale_ + 1) / dots_across + 1, room.columns);
        rows_ = std::min(static_cast<int>(size.y * scale_ + 1) / dots_down + 1, room.rows);
        cells_.resize(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_));
    }

    [[nodiscard]] float dot_size() const { return 1 / scale_; }
    [[nodiscard]] int rows() const { return rows_; }

    void line(Vec2 from, Vec2 to, DebugColor color) override {
        constexpr float max_dots = 4096;
        const Vec2 start = to_dots(from);
        const Vec2 end = to_dots(to);
        const float span = std::max(std::abs(end.x - start.x), std::abs(end.y - start.y));
        const int count = 1 + static_cast<int>(std::min(span, max_dots));
        for (int i = 0; i <= count; ++i) {
            plot(lerp(start, end, static_cast<float>(i) / static_cast<float>(count)), palette_index(color));
        }
    }

    [[nodiscard]] std::string picture(bool colored) const {
        std::string text;
        int color = 0;
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            const Cell& cell = cells_[i];
            if (cell.dots == 0) {
                text += ' ';
            } else {
                if (colored && cell.color != color) {
                    color = cell.color;
                    text.append("\x1b[38;5;").append(std::to_string(color)).append("m");
                }
                // U+2800 plus the dots, in UTF-8.
                text += {'\xE2', static_cast<char>(0xA0U | cell.dots >> 6U),
                         static_cast<char>(0x80U | (cell.dots & 0x3FU))};
            }
            text += (i + 1) % static_cast<std::size_t>(columns_) == 0 ? "\x1b[K\n" : "";
        }
        return colored ? text + "\x1b[0m" : text;
    }

  private:
    struct Cell {
        unsigned dots = 0;
        int color = 0;
    };

    [[nodiscard]] Vec2 to_dots(Vec2 point) const {
        const Vec2 from_corner{point.x - view_.min.x, y_down_ ? point.y - view_.min.y : view_.max.y - point.y};
        return scale_ * from_corner + Vec2{0.5F, 0.5F};
    }

    void plot(Vec2 dot, int color) {
        constexpr std::array<std::array<unsigned, dots_across>, dots_down> bits{{{1, 8}, {2, 16}, {4, 32}, {64, 128}}};
        if (dot.x >= 0 && dot.y >= 0 && dot.x < static_cast<float>(columns_ * dots_across) &&
            dot.y < static_cast<float>(rows_ * dots_down)) {
            const auto x = static_cast<std::size_t>(dot.x);
            const auto y = static_cast<std::size_t>(dot.y);
            Cell& cell = cells_[y / dots_down * static_cast<std::size_t>(columns_) + x / dots_across];
            cell = {.dots = cell.dots | bits[y % dots_down][x % dots_across], .color = color};
        }
    }

    Bounds view_;
    bool y_down_;
    float scale_ = 1;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Cell> cells_;
};

Bounds extent_of(const World& world) {
    Bounds all{{unlimited, unlimited}, {-unlimited, -unlimited}};
    for (const BodyId body : world.bodies()) {
        for (const ShapeId shape : world.shapes(body)) {
            const Bounds box = world.bounds(shape);
            all = {{std::min(all.min.x, box.min.x), std::min(all.min.y, box.min.y)},
                   {std::max(all.max.x, box.max.x), std::max(all.max.y, box.max.y)}};
        }
    }
    return all.min.x < all.max.x && all.min.y < all.max.y ? all : Bounds{{-1, -1}, {1, 1}};
}

}  // namespace

Animation::Animation(const Scene& scene, std::string_view caption)
    : view_(extent_of(scene.world())), caption_(caption) {}

void Animation::show(const Scene& scene) {
    constexpr auto frame_time = std::chrono::milliseconds(30);
    constexpr int max_columns = 160;
    due_ += std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>(scene.settings().dt));
    std::this_thread::sleep_until(due_);
    if (Clock::now() < next_frame_) {
        return;
    }
    next_frame_ = Clock::now() + frame_time;

    const TerminalSize terminal = terminal_size(stdout);
    const TerminalSize room{std::clamp(terminal.columns - 1, 1, max_columns), std::max(terminal.rows - 2, 1)};
    BrailleCanvas canvas(view_, scene.settings().y_down, room);
    debug_draw(scene.world(), canvas, {.color_by = ColorBy::layer, .pixel_size = canvas.dot_size() / 3, .view = view_});

    // Each frame is drawn over the last and sets no terminal mode, so an interrupt leaves nothing to undo.
    const std::string rewind = lines_drawn_ > 0 ? "\x1b[" + std::to_string(lines_drawn_) + 'A' : "";
    const double seconds = static_cast<double>(scene.world().step_count()) * scene.settings().dt;
    const std::string status = fixed(seconds, 1) + " s  " + std::string(caption_);
    print(rewind + canvas.picture(std::getenv("NO_COLOR") == nullptr) +
          status.substr(0, static_cast<std::size_t>(room.columns)) + "\x1b[K\n\x1b[J");
    static_cast<void>(std::fflush(stdout));
    lines_drawn_ = canvas.rows() + 1;
}

}  // namespace carom::app
