#include "render/camera.hpp"

#include <algorithm>

namespace carom::app {
namespace {

// Wide enough for any scene, and narrow enough that a pixel's size is a normal float.
double clamp_scale(double scale) { return std::clamp(scale, 1e-30, 1e9); }

}  // namespace

Point Camera::to_pixel(Vec2 point) const {
    return {width / 2.0 + (point.x - center.x) * scale,
            height / 2.0 + (point.y - center.y) * (y_down ? scale : -scale)};
}

Vec2 Camera::to_world(Point pixel) const {
    return {static_cast<float>(center.x + (pixel.x - width / 2.0) / scale),
            static_cast<float>(center.y + (pixel.y - height / 2.0) / (y_down ? scale : -scale))};
}

Bounds Camera::visible() const {
    const Vec2 a = to_world({0, 0});
    const Vec2 b = to_world({static_cast<double>(width), static_cast<double>(height)});
    return {{a.x, std::min(a.y, b.y)}, {b.x, std::max(a.y, b.y)}};
}

void Camera::fit(const Bounds& region, int header) {
    const Point min{region.min.x, region.min.y};
    const Point max{region.max.x, region.max.y};
    scale = clamp_scale(std::min(width / (max.x - min.x), std::max(height - header, 1) / (max.y - min.y)));
    look_at({(min.x + max.x) / 2, (min.y + max.y) / 2}, header);
}

void Camera::look_at(Point point, int header) {
    center = point;
    pan({0, header / 2.0});
}

void Camera::pan(Point pixels) {
    center.x -= pixels.x / scale;
    center.y -= pixels.y / (y_down ? scale : -scale);
}

void Camera::zoom(Point pixel, double factor) {
    const Point from_middle{pixel.x - width / 2.0, pixel.y - height / 2.0};
    pan({-from_middle.x, -from_middle.y});
    scale = clamp_scale(scale * factor);
    pan(from_middle);
}

}  // namespace carom::app
