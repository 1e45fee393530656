#include "render/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "render/text.hpp"

namespace carom::app {
namespace {

constexpr double margin = 32;  // In pixels: cuts are made this far outside the picture, where they do not show.

Vec2 narrow(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

// One side of the picture.
struct Border {
    double Point::*axis;
    double limit;
    double outwards;

    [[nodiscard]] bool excludes(Point point) const { return (point.*axis - limit) * outwards > 0; }

    [[nodiscard]] Point crossing(Point a, Point b) const {
        const double along = (limit - a.*axis) / (b.*axis - a.*axis);
        Point point{std::lerp(a.x, b.x, along), std::lerp(a.y, b.y, along)};
        point.*axis = limit;
        return point;
    }
};

class Projection final : public DebugCanvas {
  public:
    Projection(const Camera& camera, DebugCanvas& pixels)
        : camera_(camera),
          pixels_(pixels),
          borders_{{&Point::x, -margin, -1},
                   {&Point::x, camera.width + margin, 1},
                   {&Point::y, -margin, -1},
                   {&Point::y, camera.height + margin, 1}} {}

    void line(Vec2 from, Vec2 to, DebugColor color) override {
        Point a = camera_.to_pixel(from);
        Point b = camera_.to_pixel(to);
        for (const Border& border : borders_) {
            if (border.excludes(a) && border.excludes(b)) {
                return;
            }
            if (border.excludes(a) || border.excludes(b)) {
                (border.excludes(a) ? a : b) = border.crossing(a, b);
            }
        }
        if (std::isfinite(a.x + a.y + b.x + b.y)) {
            pixels_.line(narrow(a), narrow(b), color);
        }
    }

    void polygon(std::span<const Vec2> points, DebugColor fill, DebugColor edge) override {
        outline_.clear();
        for (const Vec2 point : points) {
            outline_.push_back(camera_.to_pixel(point));
        }
        clip_and_draw(fill, edge);
    }

    void circle(Vec2 center, float radius, DebugColor fill, DebugColor edge) override {
        const Point middle = camera_.to_pixel(center);
        const double size = radius * camera_.scale;
        if (!reaches_picture(middle, size)) {
            return;
        }
        if (size < 500) {
            pixels_.circle(narrow(middle), static_cast<float>(size), fill, edge);
            return;
        }
        constexpr int corners = 1024;
        outline_.clear();
        for (int i = 0; i < corners; ++i) {
            const double angle = 2 * std::numbers::pi * i / corners;
            outline_.push_back({middle.x + size * std::cos(angle), middle.y + size * std::sin(angle)});
        }
        clip_and_draw(fill, edge);
    }

    void text(Vec2 center, std::string_view name, DebugColor color) override {
        if (!reaches_picture(camera_.to_pixel(center), 0)) {
            return;
        }
        const std::string label = legible(name);
        const Vec2 half{estimate_width(label, font_size) / 2 + 4, 0.58F * font_size};
        for (const float lines : {0.0F, -1.0F, 1.0F}) {
            const Vec2 middle = narrow(camera_.to_pixel(center)) + Vec2{0, lines * 1.2F * font_size};
            const Bounds box{middle - half, middle + half};
            const auto overlaps = [&](const Bounds& other) {
                return box.min.x < other.max.x && other.min.x < box.max.x && box.min.y < other.max.y &&
                       other.min.y < box.max.y;
            };
            if (std::none_of(labels_.begin(), labels_.end(), overlaps)) {
                labels_.push_back(box);
                const std::array plate{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
                pixels_.polygon(plate, {background_color.red, background_color.green, background_color.blue, 190}, {});
                pixels_.text(middle, label, color);
                return;
            }
        }
    }

  private:
    [[nodiscard]] bool reaches_picture(Point middle, double radius) const {
        return middle.x > -radius - line_width && middle.x < camera_.width + radius + line_width &&
               middle.y > -radius - line_width && middle.y < camera_.height + radius + line_width;
    }

    // Sutherland and Hodgman's clipping, one border at a time.
    void clip_and_draw(DebugColor fill, DebugColor edge) {
        for (const Border& border : borders_) {
            clipped_.clear();
            for (std::size_t i = 0; i < outline_.size(); ++i) {
                const Point from = outline_[i];
                const Point to = outline_[(i + 1) % outline_.size()];
                if (!border.excludes(from)) {
                    clipped_.push_back(from);
                }
                if (border.excludes(from) != border.excludes(to)) {
                    clipped_.push_back(border.crossing(from, to));
                }
            }
            outline_.swap(clipped_);
        }
        const auto is_finite = [](Point point) { return std::isfinite(point.x + point.y); };
        if (outline_.size() >= 3 && std::all_of(outline_.begin(), outline_.end(), is_finite)) {
            narrowed_.resize(outline_.size());
            std::transform(outline_.begin(), outline_.end(), narrowed_.begin(), narrow);
            pixels_.polygon(narrowed_, fill, edge);
        }
    }

    const Camera& camera_;
    DebugCanvas& pixels_;
    std::vector<Border> borders_;
    std::vector<Bounds> labels_;
    // Kept between calls for their memory.
    std::vector<Point> outline_;
    std::vector<Point> clipped_;
    std::vector<Vec2> narrowed_;
};

}  // namespace

void draw_through(const Camera& camera, const World& world, DebugDrawOptions options, DebugCanvas& pixels) {
    options.pixel_size = static_cast<float>(1 / camera.scale);
    options.view = options.view.value_or(camera.visible());
    Projection projection(camera, pixels);
    debug_draw(world, projection, options);
}

}  // namespace carom::app
