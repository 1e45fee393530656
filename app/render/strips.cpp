#include "render/strips.hpp"

#include <algorithm>
#include <cmath>

#include "render/projection.hpp"

namespace carom::app {

Strips::Strips(const Bounds& region, double tallness)
    : region_(region),
      rows_(region.max.x - region.min.x > region.max.y - region.min.y),
      size_(region.max - region.min) {
    constexpr double most_strips = 32;
    const double ratio = tallness * size_.x / size_.y;
    count_ = static_cast<int>(std::clamp(std::round(std::sqrt(rows_ ? ratio : 1 / ratio)), 1.0, most_strips));
    (rows_ ? size_.x : size_.y) /= static_cast<float>(count_);
}

Bounds Strips::sheet() const {
    Vec2 size = size_;
    (rows_ ? size.y : size.x) *= static_cast<float>(count_);
    return {{}, size};
}

void Strips::draw(const Camera& camera, int header, const World& world, DebugDrawOptions options,
                  DebugCanvas& pixels) const {
    constexpr DebugColor rule_color{255, 255, 255, 40};
    const auto width = static_cast<float>(camera.width);
    const auto height = static_cast<float>(camera.height);
    const Vec2 middle{width / 2, (height + static_cast<float>(header)) / 2};
    const Vec2 across = static_cast<float>(camera.scale) * (rows_ ? Vec2{0, size_.y} : Vec2{size_.x, 0});
    const Vec2 along = rows_ ? Vec2{width, 0} : Vec2{0, height};
    for (int strip = 0; strip < count_; ++strip) {
        // A tower starts at its foot.
        const auto place = static_cast<float>(!rows_ && camera.y_down ? count_ - 1 - strip : strip);
        const Vec2 corner = region_.min + place * (rows_ ? Vec2{size_.x, 0} : Vec2{0, size_.y});
        const Vec2 shift = (static_cast<float>(strip) - static_cast<float>(count_ - 1) / 2) * across;
        Camera aimed = camera;
        aimed.look_at({corner.x + size_.x / 2, corner.y + size_.y / 2}, header);
        aimed.pan({shift.x, shift.y});
        options.view = {corner, corner + size_};
        draw_through(aimed, world, options, pixels);
        if (strip > 0) {
            const Vec2 edge = middle + shift - across / 2;
            pixels.line(edge - along / 2, edge + along / 2, rule_color);
        }
    }
}

}  // namespace carom::app
