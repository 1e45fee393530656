// Where the world lies in a picture. Pixels count from the top left corner.
#pragma once

#include <carom/math.hpp>

namespace carom::app {

// Doubles, because a scene may be far from the origin, or much larger than the part in view.
struct Point {
    double x = 0;
    double y = 0;
};

struct Camera {
    int width = 0;
    int height = 0;
    bool y_down = false;
    Point center{};
    double scale = 1;  // Pixels in one world unit.

    [[nodiscard]] Point to_pixel(Vec2 point) const;
    [[nodiscard]] Vec2 to_world(Point pixel) const;
    [[nodiscard]] Bounds visible() const;

    // Shows all of `region` as large as it will go, clear of the picture's top `header` rows.
    void fit(const Bounds& region, int header = 0);
    // Puts a point in the middle of what is below the header.
    void look_at(Point point, int header = 0);
    // Moves the world by this many pixels.
    void pan(Point pixels);
    // What lies under `pixel` stays there.
    void zoom(Point pixel, double factor);
};

}  // namespace carom::app
